"""Cutting a part of a picture into cells, each of them wall or floor."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.colours import Bytes, Mask
from mazepy.formats.draft import rim
from mazepy.formats.framing import Box, outer_wall
from mazepy.formats.lattice import (
    Lattice,
    block_lattices,
    even_cuts,
    ruled_lattice,
    sample_cells,
    stroke_width,
    thin_lattice,
)
from mazepy.maze import check_size

# Darkness, out of 255, from which a pixel is ink. Smoothing makes thin lines pale.
LINE_INK, BLOCK_INK, FULL_INK = 90, 128, 170


class Fit(NamedTuple):
    walls: Mask
    lattice: Lattice  # in the whole picture's pixels
    how: str
    unclear: int = 0  # cells that are neither clearly wall nor clearly floor
    doubt: str = ""


def wall_box(darkness: Bytes) -> Box | None:
    """Return the box of the maze's outer wall, if it has one."""
    wall = outer_wall(darkness >= BLOCK_INK) or outer_wall(darkness >= LINE_INK)
    return _without_grey_frame(darkness, wall) if wall else None


def _without_grey_frame(darkness: Bytes, box: Box) -> Box:
    """Shrink the box past a band of grey that is too wide to be a smoothed edge."""
    dark = outer_wall(darkness[box.slices] >= FULL_INK)
    if dark is None or min(dark.margins(darkness[box.slices].shape)) < 2:
        return box
    return dark.within(box)


def fit_cells(darkness: Bytes, box: Box) -> Fit:
    """Return the first way of cutting the box into cells that leaves them clearly wall or floor."""
    inside = darkness[box.slices]
    is_sharp = np.count_nonzero((inside > 60) & (inside < 195)) <= 0.03 * inside.size
    for fit in _candidates(inside):
        is_fine = np.diff(fit.lattice[1]).max() < 6  # so fine a grid can nearly fit by chance
        if fit.unclear <= (0 if is_fine and is_sharp else 0.03 * fit.walls.size):
            return fit._replace(lattice=(fit.lattice[0] + box.top, fit.lattice[1] + box.left))
    ink = inside >= BLOCK_INK
    if not is_sharp:
        raise MazeError(
            "found no grid in this picture: the maze must be upright and rectangular, "
            "in square blocks or straight lines, and not a photograph"
        )
    is_coarse = max(ink.shape) > 64 and (ink.mean() < 0.2 or stroke_width(~ink) > 4)
    doubt = "no grid of blocks or lines was found, so each pixel became a cell"
    lattice = np.arange(box.top, box.bottom + 1), np.arange(box.left, box.right + 1)
    return Fit(ink, lattice, "each pixel is a cell", doubt=doubt if is_coarse else "")


def _candidates(darkness: Bytes) -> Iterator[Fit]:
    ink, faint = darkness >= BLOCK_INK, darkness >= LINE_INK
    if ruled := ruled_lattice(faint) or ruled_lattice(~ink):
        yield _block_fit(ink, ruled)
    for lines, is_dark in ((faint, True), (darkness >= FULL_INK, True), (~ink, False)):
        if (lattice := thin_lattice(lines)) and (fit := _thin_fit(lines, lattice, is_dark)):
            yield fit
    for lattice in block_lattices(ink):
        yield _block_fit(ink, lattice)


def _block_fit(ink: Mask, lattice: Lattice) -> Fit:
    hits = sample_cells(ink, lattice)
    how = f"each block of {ink.shape[1] / hits.shape[1]:.3g} pixels is a cell"
    return Fit(hits > 4, lattice, how, _unclear(hits))


def _thin_fit(lines: Mask, lattice: Lattice, is_dark: bool) -> Fit | None:
    """Read dark lines as walls between rooms, or light ones as corridors between thick walls."""
    starts_with_line = [cuts[1] - cuts[0] < cuts[2] - cuts[1] for cuts in lattice]
    if not is_dark and any(starts_with_line):
        return None
    hits = sample_cells(lines, lattice)
    drawn = hits > 4
    (line_y, room_y), (line_x, room_x) = (
        (slice(0, None, 2), slice(1, None, 2))[:: 1 if first else -1] for first in starts_with_line
    )
    is_post = np.zeros_like(drawn)
    is_post[line_y, line_x] = True
    # With no inner wall and no door as wide as a room, this is rather a hall of small blocks.
    is_hall = not (drawn & ~is_post)[1:-1, 1:-1].any() and closure(drawn | is_post) == 1
    if is_hall or drawn[room_y, room_x].mean() > 0.1:
        return None
    unclear = _unclear(hits[line_y, room_x]) + _unclear(hits[room_y, line_x])
    unclear += int(drawn[room_y, room_x].sum())
    walls = drawn | is_post if is_dark else ~drawn  # a post is drawn only where a wall meets it
    return Fit(walls, lattice, "each thin line and each room is a cell", unclear)


def closure(walls: Mask) -> float:
    """Return the share of the border that is wall."""
    return float(walls.ravel()[rim(*walls.shape)].mean())


def _unclear(hits: Bytes) -> int:
    return int(np.count_nonzero((hits > 2) & (hits < 7)))


def with_open_margin(fit: Fit, box: Box, shape: tuple[int, ...]) -> Fit:
    """Give a maze with no outer wall the open cells that reach to the picture's edge."""
    rows, cols = fit.walls.shape
    pitches = [(box.bottom - box.top) / rows] * 2 + [(box.right - box.left) / cols] * 2
    counts = np.array(box.margins(shape)) / pitches
    if np.abs(counts - counts.round()).max() > 0.15:
        return fit
    top, bottom, left, right = counts.round().astype(int).tolist()
    check_size(top + rows + bottom, left + cols + right)
    walls = np.pad(fit.walls, ((top, bottom), (left, right)))
    ys, xs = map(even_cuts, shape, walls.shape)
    doubt = "the blank margin was taken as open cells" if counts.min() > 0.5 else ""
    return fit._replace(walls=walls, lattice=(ys, xs), doubt=fit.doubt or doubt)
