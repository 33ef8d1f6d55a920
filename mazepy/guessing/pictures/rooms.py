"""Second readings of a picture, taken only if they give an unmistakable maze of rooms.

In such a maze, rooms and posts take turns, the rooms are joined, and a wall runs all the way round.
A picture that is read the wrong way does not look like that by chance.
"""

import numpy as np

from mazepy.formats.ends import rim
from mazepy.guessing.candidate import Doubt
from mazepy.guessing.pictures.colours import Bytes, Mask, Tones
from mazepy.guessing.pictures.fitting import (
    BLOCK_INK,
    LINE_INK,
    Fit,
    closure,
    fit_cells,
    fit_pixels,
)
from mazepy.guessing.pictures.framing import Box, bounds
from mazepy.guessing.pictures.lattice import sample_cells
from mazepy.messages import msg

_BLACK = 215  # darkness, out of 255


def with_light_walls(tones: Tones, box: Box, dark: Fit) -> Fit | None:
    """Read the picture the other way round. Its outer wall may be lost in a light margin."""
    if _is_on_dark_ground(dark.walls):
        lightness = np.where(tones.hues > 0, np.uint8(0), ~tones.darkness)
        inner = bounds(lightness[box.slices] >= BLOCK_INK)
        fit = _clear_fit(lightness, inner.within(box)) if inner else None
        if fit and _is_of_rooms(fit.walls):
            return fit
    # Any maze of rooms looks like another when it is swapped and given a new outer wall. What
    # tells them apart is that only one of the two has its rooms joined, and few openings.
    if (_openings(dark.walls) <= 2 and closure(dark.walls) > 0.5) or _is_of_rooms(dark.walls):
        return None
    marks = sample_cells(tones.hues > 0, dark.lattice) > 4
    fit = _with_outer_wall(dark._replace(walls=~dark.walls & ~marks), tones.darkness)
    return fit if _is_of_rooms(fit.walls) else None


def without_grey_route(darkness: Bytes, box: Box, first: Fit) -> Fit | None:
    """Read a black maze without the lines of one flat grey that run through its rooms."""
    levels = np.bincount(darkness[box.slices][::3].ravel(), minlength=256)
    greys, black = levels[LINE_INK:_BLACK], levels[_BLACK:].sum()
    if greys.max() < max(0.7 * greys.sum(), 0.02 * black):
        return None
    fit = _clear_fit(np.where(darkness < _BLACK, np.uint8(0), darkness), box)
    if fit is None or fit.walls.size >= first.walls.size or not _is_of_rooms(fit.walls):
        return None
    route = msg("the grey lines were taken as a drawn route, and not as walls")
    return fit._replace(doubt=Doubt(route, about="cut"))


def _clear_fit(darkness: Bytes, box: Box) -> Fit | None:
    fit = fit_cells(darkness, box) or fit_pixels(darkness, box)
    return None if fit.objection or min(fit.walls.shape) < 5 else fit


def _with_outer_wall(fit: Fit, darkness: Bytes) -> Fit:
    """Add a wall on each side that has none, with an opening wherever the dark reaches out."""
    walls = fit.walls
    top, bottom, left, right = (
        int(np.count_nonzero(~side) > 2) for side in (walls[0], walls[-1], walls.T[0], walls.T[-1])
    )
    pads = (top, bottom), (left, right)
    ys, xs = (
        np.pad(cuts, pad, "reflect", reflect_type="odd").clip(0, length)
        for cuts, pad, length in zip(fit.lattice, pads, darkness.shape, strict=True)
    )
    has_pixels = np.outer(np.diff(ys) > 0, np.diff(xs) > 0)
    outer = ~(has_pixels & (sample_cells(darkness >= BLOCK_INK, (ys, xs)) > 4))
    outer[top : top + len(walls), left : left + walls.shape[1]] = walls
    return fit._replace(walls=outer, lattice=(ys, xs))


def _is_of_rooms(walls: Mask) -> bool:
    rows, cols = walls.shape
    if min(rows, cols) < 7 or not rows % 2 or not cols % 2:
        return False
    rooms, posts = walls[1::2, 1::2], walls[::2, ::2]
    doors = np.count_nonzero(~walls[1:-1, 1:-1]) - rooms.size
    is_regular = not rooms.any() and posts.mean() > 0.98
    return bool(is_regular and doors >= rooms.size - 1 and closure(walls) > 0.8)


def _openings(walls: Mask) -> int:
    """Count the gaps in the border."""
    border = walls.ravel()[rim(*walls.shape)]
    return int(np.count_nonzero(border & ~np.roll(border, 1)))


def _is_on_dark_ground(walls: Mask) -> bool:
    """Tell whether the border is dark, and the next thing inside it a light ring."""
    inner = bounds(~walls)
    return closure(walls) == 1 and inner is not None and closure(walls[inner.slices]) < 0.1
