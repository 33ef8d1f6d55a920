"""Finding the maze in a picture's pixels, whoever decoded them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.errors import MazeError
from mazepy.formats.colours import GREEN, RED, Bytes, Mask, Tones, separate
from mazepy.formats.draft import Draft, rim
from mazepy.formats.framing import Box, bounds, has_light_walls, outer_wall
from mazepy.formats.lattice import (
    Lattice,
    block_lattices,
    even_cuts,
    ruled_lattice,
    sample_cells,
    stroke_width,
    thin_lattice,
)
from mazepy.formats.limits import check_pixels
from mazepy.formats.palette import GROUNDS, PALETTE, Layer
from mazepy.maze import Cell, check_size

_FORMAT = "picture"
# Darkness, out of 255, from which a pixel is ink. Smoothing makes thin lines pale.
_LINE_INK, _BLOCK_INK, _FULL_INK = 90, 128, 170


class _Fit(NamedTuple):
    walls: Mask
    lattice: Lattice  # in the whole picture's pixels
    how: str
    unclear: int = 0  # cells that are neither clearly wall nor clearly floor
    is_doubtful: bool = False


def find_maze(rgba: bytes, width: int, height: int) -> Draft:
    check_pixels(width, height)
    if len(rgba) != 4 * width * height:
        raise MazeError(f"a picture of {width} by {height} pixels needs {4 * width * height} bytes")
    pixels = np.frombuffer(rgba, np.uint8).reshape(height, width, 4)
    return _read_our_own(pixels) or _read_foreign(separate(pixels))


def _read_our_own(pixels: Bytes) -> Draft | None:
    """Return None unless the picture is exactly as the palette module describes."""
    words = pixels.view("<u4")[..., 0]
    palette = np.frombuffer(b"".join(colour + b"\xff" for colour in PALETTE), "<u4")
    margins = palette[Layer.MARGIN * GROUNDS :]
    size = int((words.diagonal() != words[0, 0]).argmax())
    if words[0, 0] not in margins or not size or len(words) % size or words.shape[1] % size:
        return None
    tiles = words[::size, ::size]
    if (tiles[-1] != tiles[0, 0]).any() or (tiles[:, -1] != tiles[0, 0]).any():
        return None
    order = np.argsort(palette).astype(np.uint8)
    inner = tiles[1:-1, 1:-1]
    indices = np.array([order[np.searchsorted(palette[order], row) % len(order)] for row in inner])
    if not inner.size or (palette[indices] != inner).any():
        return None
    layers = indices // GROUNDS
    starts, goals = (
        np.argwhere((layers == end) | (layers == Layer.BOTH_ENDS))[:2].tolist()
        for end in (Layer.START, Layer.GOAL)
    )
    if len(starts) != 1 or len(goals) != 1:
        return None
    draft = Draft("mazepy picture", *check_size(*inner.shape), (indices % GROUNDS).tobytes())
    draft.state_ends(tuple(starts[0]), tuple(goals[0]), "the green and red blocks")
    draft.diagonal = bool(words[0, 0] == margins[1])
    return draft


def _read_foreign(tones: Tones) -> Draft:
    darkness = tones.darkness
    is_light = has_light_walls((darkness >= _BLOCK_INK) | tones.coloured)
    if is_light:
        darkness = np.where(tones.coloured, np.uint8(0), ~darkness)
    wall = outer_wall(darkness >= _BLOCK_INK) or outer_wall(darkness >= _LINE_INK)
    wall = _without_grey_frame(darkness, wall) if wall else None
    box = wall or bounds((darkness >= _BLOCK_INK) | tones.coloured)
    if box is None:
        raise MazeError("there is no maze in this picture: it has no walls")
    fit = _fit(darkness, box)
    if min(fit.walls.shape) < 3 or _closure(fit.walls) < 0.75:
        fit = _with_open_margin(fit, box, darkness.shape)
    rows, cols = check_size(*fit.walls.shape)
    draft = Draft(_FORMAT, rows, cols, (~fit.walls).astype(np.uint8).tobytes())
    draft.notes += [f"{'light' if is_light else 'dark'} is wall", fit.how]
    if (
        fit.lattice[0][-1] - fit.lattice[0][0],
        fit.lattice[1][-1] - fit.lattice[1][0],
    ) != darkness.shape:
        draft.notes.append("what lies round the maze was cropped")
    if is_light:
        draft.wall_doubt = "the light lines were taken as walls, since they enclose the rest"
    if fit.unclear:
        draft.warnings.append(
            f"{fit.unclear:,} of the cells may be misread: compare the maze with the picture"
        )
    if fit.is_doubtful:
        draft.warnings.append("no grid of blocks or lines was found, so each pixel became a cell")
    _take_marks(draft, tones.hues, fit)
    return draft


def _without_grey_frame(darkness: Bytes, box: Box) -> Box:
    """Shrink the box past a band of grey that is too wide to be a smoothed edge."""
    dark = outer_wall(darkness[box.slices] >= _FULL_INK)
    if dark is None or min(dark.margins(darkness[box.slices].shape)) < 2:
        return box
    return Box(
        box.top + dark.top, box.top + dark.bottom, box.left + dark.left, box.left + dark.right
    )


def _fit(darkness: Bytes, box: Box) -> _Fit:
    """Return the first way of cutting the box into cells that leaves them clearly wall or floor."""
    inside = darkness[box.slices]
    is_sharp = np.count_nonzero((inside > 60) & (inside < 195)) <= 0.03 * inside.size
    for fit in _candidates(inside):
        is_fine = np.diff(fit.lattice[1]).max() < 6  # so fine a grid can nearly fit by chance
        if fit.unclear <= (0 if is_fine and is_sharp else 0.03 * fit.walls.size):
            return fit._replace(lattice=(fit.lattice[0] + box.top, fit.lattice[1] + box.left))
    ink = inside >= _BLOCK_INK
    if not is_sharp:
        raise MazeError(
            "found no grid in this picture: the maze must be upright and rectangular, "
            "in square blocks or straight lines, and not a photograph"
        )
    is_coarse = max(ink.shape) > 64 and (ink.mean() < 0.2 or stroke_width(~ink) > 4)
    lattice = np.arange(box.top, box.bottom + 1), np.arange(box.left, box.right + 1)
    return _Fit(ink, lattice, "each pixel is a cell", is_doubtful=bool(is_coarse))


def _candidates(darkness: Bytes) -> Iterator[_Fit]:
    ink, faint = darkness >= _BLOCK_INK, darkness >= _LINE_INK
    if ruled := ruled_lattice(faint) or ruled_lattice(~ink):
        yield _block_fit(ink, ruled)
    for lines, is_dark in ((faint, True), (darkness >= _FULL_INK, True), (~ink, False)):
        if (lattice := thin_lattice(lines)) and (fit := _thin_fit(lines, lattice, is_dark)):
            yield fit
    for lattice in block_lattices(ink):
        yield _block_fit(ink, lattice)


def _block_fit(ink: Mask, lattice: Lattice) -> _Fit:
    hits = sample_cells(ink, lattice)
    how = f"each block of {ink.shape[1] / hits.shape[1]:.3g} pixels is a cell"
    return _Fit(hits > 4, lattice, how, _unclear(hits))


def _thin_fit(lines: Mask, lattice: Lattice, is_dark: bool) -> _Fit | None:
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
    is_hall = not (drawn & ~is_post)[1:-1, 1:-1].any() and _closure(drawn | is_post) == 1
    if is_hall or drawn[room_y, room_x].mean() > 0.1:
        return None
    unclear = _unclear(hits[line_y, room_x]) + _unclear(hits[room_y, line_x])
    unclear += int(drawn[room_y, room_x].sum())
    walls = drawn | is_post if is_dark else ~drawn  # a post is drawn only where a wall meets it
    return _Fit(walls, lattice, "each thin line and each room is a cell", unclear)


def _closure(walls: Mask) -> float:
    """Return the share of the border that is wall."""
    return float(walls.ravel()[rim(*walls.shape)].mean())


def _unclear(hits: Bytes) -> int:
    return int(np.count_nonzero((hits > 2) & (hits < 7)))


def _with_open_margin(fit: _Fit, box: Box, shape: tuple[int, ...]) -> _Fit:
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
    return fit._replace(walls=walls, lattice=(ys, xs))


def _take_marks(draft: Draft, hues: Bytes, fit: _Fit) -> None:
    draft.ends_from = "the green and red marks"
    for hue, ends in ((GREEN, draft.starts), (RED, draft.goals)):
        if cell := _marked_cell(hues == hue, fit):
            ends.append(cell)
    if not draft.starts and not draft.goals and (hues == GREEN).any() and (hues == RED).any():
        draft.ends_doubt = "the picture's green and red were taken as floor, not as the ends"


def _marked_cell(mark: Mask, fit: _Fit) -> Cell | None:
    """Return the open cell nearest to a compact spot of colour."""
    box = bounds(mark)
    if box is None:
        return None
    room = max(np.diff(cuts).max() for cuts in fit.lattice)
    height, width = box.bottom - box.top, box.right - box.left
    if max(height, width) > 1.6 * room:  # a line, which may end in a block of its own colour
        filled = np.argwhere(sample_cells(mark, fit.lattice) > 6)
        return (int(filled[0, 0]), int(filled[0, 1])) if len(filled) == 1 else None
    if np.count_nonzero(mark) < 0.02 * room**2:
        return None
    centres = [(cuts[:-1] + cuts[1:]) / 2 for cuts in fit.lattice]
    down = np.abs(centres[0] - (box.top + box.bottom) / 2)
    across = np.abs(centres[1] - (box.left + box.right) / 2)
    near = [
        (row, col) for row in down.argsort()[:3].tolist() for col in across.argsort()[:3].tolist()
    ]
    distances = {
        cell: np.hypot(down[cell[0]], across[cell[1]]) for cell in near if not fit.walls[cell]
    }
    cell = min(distances, key=distances.__getitem__, default=None)
    return cell if cell and distances[cell] < 2.5 * room else None
