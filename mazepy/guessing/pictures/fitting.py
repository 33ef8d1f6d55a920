"""Cutting a part of a picture into cells, each of them wall or floor."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.ends import rim
from mazepy.guessing.candidate import Doubt
from mazepy.guessing.pictures.colours import Bytes, Mask
from mazepy.guessing.pictures.framing import Box, outer_wall
from mazepy.guessing.pictures.lattice import (
    Lattice,
    block_lattices,
    even_cuts,
    line_cuts,
    ruled_lattice,
    sample_cells,
    stroke_width,
    thin_lattice,
)
from mazepy.maze import MAX_SIDE, check_size
from mazepy.messages import Message, msg

# Darkness, out of 255, from which a pixel is ink. Smoothing makes thin lines pale.
LINE_INK, BLOCK_INK, FULL_INK = 90, 128, 170
_NO_GRID = msg(
    "there seems to be no maze in this picture: it must be an upright grid of blocks or lines"
)


class Fit(NamedTuple):
    walls: Mask
    lattice: Lattice  # in the whole picture's pixels
    how: str
    unclear: int = 0  # cells that are neither clearly wall nor clearly floor
    doubt: Doubt | None = None
    objection: Message | None = None
    is_by_pixel: bool = False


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


def fit_cells(darkness: Bytes, box: Box) -> Fit | None:
    """Return the coarsest grid in the box that leaves its cells clearly wall or floor."""
    inside = darkness[box.slices]
    is_sharp = _is_sharp(inside)
    for fit in _candidates(inside):
        is_fine = np.diff(fit.lattice[1]).max() < 6  # so fine a grid can nearly fit by chance
        if fit.unclear <= (0 if is_fine and is_sharp else 0.03 * fit.walls.size):
            is_sign = fit.walls.size < 20 and max(inside.shape) > 40 * max(fit.walls.shape)
            return _moved(fit._replace(objection=_NO_GRID if is_sign else None), box)
    return None


def fit_pixels(darkness: Bytes, box: Box) -> Fit:
    """Make each pixel a cell. That is right only for a sharp picture with detail all over it."""
    inside = darkness[box.slices]
    if max(inside.shape) > MAX_SIDE:
        raise MazeError(_NO_GRID)
    ink = inside >= BLOCK_INK
    edges = np.diff(ink, axis=0, prepend=ink[:1]) | np.diff(ink, axis=1, prepend=ink[:, :1])
    tiles = [np.array_split(band, 6, axis=1) for band in np.array_split(edges, 6)]
    is_fine = max(ink.shape) <= 32 or (
        edges.mean() > 0.1
        and stroke_width(~ink) <= 6
        and all(tile.mean() > edges.mean() / 4 for band in tiles for tile in band if tile.size > 99)
    )
    is_walled = max(ink.shape) <= 128 and min(ink.shape) > 2 and closure(ink) > 0.9
    is_grid = _is_sharp(inside) and (is_fine or is_walled)
    lattice = np.arange(ink.shape[0] + 1), np.arange(ink.shape[1] + 1)
    fit = Fit(ink, lattice, msg("each pixel is a cell"), is_by_pixel=True)
    return _moved(fit._replace(objection=None if is_grid else _NO_GRID), box)


def fit_size(darkness: Bytes, box: Box, size: tuple[int, int]) -> Fit:
    """Cut the box into so many rows and columns, in the way that is most like the picture."""
    inside = darkness[box.slices]
    ink = inside >= BLOCK_INK
    rows, cols = check_size(*size)
    if rows > ink.shape[0] or cols > ink.shape[1]:
        raise MazeError(msg("the picture has fewer pixels than that many cells"))
    lattices = [(even_cuts(ink.shape[0], rows), even_cuts(ink.shape[1], cols))]
    if rows % 2 and cols % 2 and min(rows, cols) > 1:
        stroke = stroke_width(ink)
        lattices += [(line_cuts(ink.shape[0], rows, stroke), line_cuts(ink.shape[1], cols, stroke))]
    fits = [fit for fit in _candidates(inside) if fit.walls.shape == size]
    fits += [_block_fit(ink, each) for each in lattices if min(np.diff(c).min() for c in each) > 0]

    def errors(fit: Fit) -> int:
        ys, xs = fit.lattice
        redrawn = fit.walls.repeat(np.diff(ys), 0).repeat(np.diff(xs), 1)
        return int(np.count_nonzero(redrawn != ink[ys[0] : ys[-1], xs[0] : xs[-1]]))

    return _moved(min(fits, key=errors)._replace(how=msg("the size is as given")), box)


def _is_sharp(darkness: Bytes) -> bool:
    return bool(np.count_nonzero((darkness > 60) & (darkness < 195)) <= 0.03 * darkness.size)


def _moved(fit: Fit, box: Box) -> Fit:
    return fit._replace(lattice=(fit.lattice[0] + box.top, fit.lattice[1] + box.left))


def _candidates(darkness: Bytes) -> Iterator[Fit]:
    ink, faint = darkness >= BLOCK_INK, darkness >= LINE_INK
    if ruled := ruled_lattice(faint) or ruled_lattice(~ink):
        yield _block_fit(ink, ruled)
    for lines, is_dark in ((faint, True), (darkness >= FULL_INK, True), (~ink, False)):
        if (lattice := thin_lattice(lines)) and (fit := _thin_fit(lines, lattice, is_dark)):
            yield fit
    for lattice in block_lattices(ink):
        yield _block_fit(ink, lattice)
    ruled = ruled_lattice((darkness > 40) & (darkness < 215), coverage=0.8)  # in a smoothed grey
    if ruled and min(map(len, ruled)) > 5:
        yield _block_fit(ink, ruled)


def _block_fit(ink: Mask, lattice: Lattice) -> Fit:
    hits = sample_cells(ink, lattice)
    how = msg("each block of {side:.3g} pixels is a cell", side=ink.shape[1] / hits.shape[1])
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
    return Fit(walls, lattice, msg("each thin line and each room is a cell"), unclear)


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
    if max(top + rows + bottom, left + cols + right) > MAX_SIDE:
        return fit
    walls = np.pad(fit.walls, ((top, bottom), (left, right)))
    ys, xs = map(even_cuts, shape, walls.shape)
    margin = Doubt(
        msg("the blank margin was taken as open cells"), f"--format picture:{rows}x{cols}"
    )
    doubt = margin if counts.min() > 0.5 else None
    return fit._replace(walls=walls, lattice=(ys, xs), doubt=fit.doubt or doubt)
