"""What a grid of walls looks like as a whole: enclosed, joined up, made of rooms."""

from typing import NamedTuple

import numpy as np

from mazepy.formats.ends import rim
from mazepy.guessing.pictures.colours import Mask
from mazepy.maze import Cell, Maze
from mazepy.search import flat_distances

_MOST_OPENINGS = 4
CLOSED = 0.75  # of the border, from which there is an outer wall
_MOST_SEARCHED = 300_000  # cells
_FEWEST_CELLS = 7  # on a side; less may look like anything by chance


class Shaped(NamedTuple):
    walls: Mask  # with all that lies outside the outline
    openings: list[Cell]


def closure(walls: Mask) -> float:
    """Return the share of the border that is wall."""
    return float(walls.ravel()[rim(*walls.shape)].mean())


def has_outer_wall(walls: Mask) -> bool:
    border = walls.ravel()[rim(*walls.shape)]
    gaps = np.count_nonzero(border & ~np.roll(border, 1))
    return bool(min(walls.shape) > 2 and border.mean() >= CLOSED and gaps <= _MOST_OPENINGS)


def is_of_rooms(walls: Mask) -> bool:
    """Tell whether rooms and posts take turns, with doors enough to join the rooms."""
    rows, cols = walls.shape
    if min(rows, cols) < _FEWEST_CELLS or not rows % 2 or not cols % 2:
        return False
    rooms, posts = walls[1::2, 1::2], walls[::2, ::2]
    doors = np.count_nonzero(~walls[1:-1, 1:-1]) - rooms.size
    is_regular = not rooms.any() and posts.mean() > 0.98
    return bool(is_regular and doors >= rooms.size - 1 and closure(walls) > CLOSED)


def has_line_through_rooms(walls: Mask) -> bool:
    """Tell a maze of rooms twice as large, with a route drawn like a wall through their middles."""
    is_bare = ~beside(walls)[::2, ::2]
    is_halved = len(walls) % 4 == walls.shape[1] % 4 == 1 and not is_bare[::2, ::2].any()
    return bool(is_halved and is_bare.sum() >= max(16, 0.1 * is_bare.size))


def is_joined(walls: Mask) -> bool:
    """Tell whether nearly all the floor is one piece. A huge grid is taken to be."""
    if walls.size > _MOST_SEARCHED:
        return True
    floor = np.argwhere(~walls)
    seeds = floor[len(floor) // 4 :: len(floor) // 2 + 1]
    return any(_reached(~walls, at).sum() > 0.98 * len(floor) for at in seeds)


def shaped(walls: Mask) -> Shaped | None:
    """Find an outer wall that is no rectangle, such as a disc's or a heart's.

    The outside is what a square of 3x3 cells can sweep, for that cannot pass through an opening.
    """
    is_tight = all(side.any() for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]))
    if min(walls.shape) < _FEWEST_CELLS or walls.size > _MOST_SEARCHED or not is_tight:
        return None
    padded = np.pad(walls, 3)
    floor = ~(padded & beside(padded))  # a post that no wall meets is not drawn
    middles = _reached(~_grown(~floor), (0, 0))
    outside = _grown(middles)
    corners = outside[np.ix_([3, -4], [3, -4])]
    if not middles[4:-4, 4:-4].any() and corners.sum() < 2:
        return None  # a rectangle, perhaps with a wide opening
    inside = ~padded & ~outside
    gaps, openings = np.argwhere(inside & beside(outside)), []
    if len(gaps) > 4 * _MOST_OPENINGS:
        return None
    for row, col in gaps.tolist():
        part = _reached(inside, (row, col))
        if part.sum() > 0.3 * inside.sum():
            openings.append((row - 3, col - 3))
        elif part.sum() > 0.03 * inside.sum():
            return None
        else:
            outside |= part  # a narrow bay, as at the top of a heart
    is_maze = len(openings) <= _MOST_OPENINGS and (inside & ~outside).sum() > max(
        25, 0.1 * walls.size
    )
    if not is_maze or not (openings or is_joined(~inside | outside)):
        return None
    return Shaped(walls | outside[3:-3, 3:-3], openings)


def _reached(floor: Mask, start: Cell) -> Mask:
    cell = int(start[0]), int(start[1])
    maze = Maze(len(floor), floor.shape[1], floor.tobytes(), cell, cell)
    return np.isfinite(flat_distances(maze)).reshape(floor.shape)


def beside(mask: Mask) -> Mask:
    """Tell the cells that have a side in common with one of the mask."""
    wide = np.pad(mask, 1)
    return wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def _grown(mask: Mask) -> Mask:
    """Add the eight cells round each one."""
    wide = np.pad(mask, 1)
    tall = wide[:-2] | wide[1:-1] | wide[2:]
    return tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:]
