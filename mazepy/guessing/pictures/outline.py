"""What a grid of walls looks like as a whole: enclosed, joined up, made of rooms."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.formats.table import rim
from mazepy.guessing.pictures.colours import FAINT_INK, FULL_INK, LINE_INK, Bytes, Mask
from mazepy.guessing.pictures.lattice import runs, stroke_width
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


_LONGEST_TICK = 8  # pixels
_MOST_LAYERS = 4  # of frames, captions and axes round a maze


class Box(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def margins(self, shape: tuple[int, ...]) -> tuple[int, int, int, int]:
        return self.top, shape[0] - self.bottom, self.left, shape[1] - self.right

    def within(self, outer: "Box") -> "Box":
        """Return this box, which was found inside `outer`, in the whole picture's pixels."""
        top, left = outer.top, outer.left
        return Box(top + self.top, top + self.bottom, left + self.left, left + self.right)

    def grown(self, by: int) -> "Box":
        return Box(max(self.top - by, 0), self.bottom + by, max(self.left - by, 0), self.right + by)


def bounds(mask: Mask) -> Box | None:
    """Return the smallest box round all that is True."""
    return _span(np.asarray(mask.any(axis=1)), np.asarray(mask.any(axis=0)))


def boxes(darkness: Bytes, coloured: Mask) -> Iterator[Box]:
    """Yield the box round all the ink, and then what is left as each layer is taken off."""
    ink = darkness >= LINE_INK
    box = bounds(ink)
    for _ in range(_MOST_LAYERS):
        if box is None:
            break
        part = ink[box.slices]
        walled, dark = heavy(part), heavy(darkness[box.slices] >= FULL_INK)
        whole = Box(0, len(part), 0, part.shape[1])
        for each in filter(None, [whole, walled, dark, _less_dark_margin(part), bounds(~part)]):
            if inside := _inside_frame(part[each.slices]):
                yield inside.within(each).within(box)
            yield each.within(box)
        smaller = busiest_part(part) or _inside_frame(part) or walled
        box = smaller.within(box) if smaller else None
    drawn = (darkness > FAINT_INK) | coloured
    yield from filter(None, [bounds(drawn), busiest_part(drawn)])


def busiest_part(drawn: Mask) -> Box | None:
    """Return the part with most edges among those that blank gutters set apart."""
    edges = np.diff(drawn, axis=0, prepend=False) | np.diff(drawn, axis=1, prepend=False)
    box = whole = Box(0, drawn.shape[0], 0, drawn.shape[1])
    for axis in (1, 0, 1, 0):
        starts, ends = runs(np.asarray(drawn[box.slices].any(axis=axis)))
        if not len(starts):
            return None
        activity = np.count_nonzero(edges[box.slices], axis=axis) + drawn[box.slices].sum(axis) / 50
        at = np.add.reduceat(activity, starts).argmax()
        height, width = box.bottom - box.top, box.right - box.left
        first, last = int(starts[at]), int(ends[at])
        box = (Box(first, last, 0, width) if axis else Box(0, height, first, last)).within(box)
    return box if box != whole else None


def heavy(ink: Mask, share: float = 0.6) -> Box | None:
    """Return the box of the outermost long lines, if ticks or arrows stand out from them."""
    across, down = np.count_nonzero(ink, axis=1), np.count_nonzero(ink, axis=0)
    box = _span(across > share * across.max(), down > share * down.max())
    return box if box and ink.size / 9 < ink[box.slices].size < ink.size else None


def is_cut_out(ink: Mask, box: Box, room: float) -> bool:
    """Tell whether lines run on out of the box, further than the ticks of an axis."""
    far = int(max(0.8 * room, _LONGEST_TICK, max(ink[box.slices].shape) / 50))
    (top, bottom, left, right), (rows, cols) = box, box.slices
    above, below = ink[max(top - far, 0) : top, cols], ink[bottom : bottom + far, cols]
    before, after = ink[rows, max(left - far, 0) : left].T, ink[rows, right : right + far].T
    for side in above, below, before, after:
        lines = np.asarray(side.all(axis=0) & (len(side) == far))
        # One line may be an arrow, and a side that is all ink is a dark margin.
        if (len(runs(lines)[0]) > 1 or lines.mean() > 0.2) and lines.mean() < 0.9:
            return True
    return False


def _span(rows: Mask, cols: Mask) -> Box | None:
    ys, xs = np.flatnonzero(rows), np.flatnonzero(cols)
    return (
        Box(int(ys[0]), int(ys[-1]) + 1, int(xs[0]), int(xs[-1]) + 1)
        if len(ys) and len(xs)
        else None
    )


def _less_dark_margin(ink: Mask) -> Box | None:
    """Return the box of the floor and one wall round it, where that wall runs into the margin."""
    floor = heavy(~ink, 0.3)  # which leaves out the openings
    if floor is None:
        return None
    wall = stroke_width(ink[floor.slices])
    return floor.grown(wall) if min(floor.margins(ink.shape)) > wall else None


def _inside_frame(ink: Mask) -> Box | None:
    """Return the box of what is inside, if the outermost ink is a line drawn well clear of it."""
    frame = _span(ink.mean(axis=1) > 0.8, ink.mean(axis=0) > 0.8) if ink.mean() < 0.6 else None
    hole = frame and heavy(~ink[frame.slices], 0.2)
    if not frame or not hole or min((hole := hole.within(frame)).margins(ink.shape)) == 0:
        return None
    hole = hole.grown(-1)  # a smoothed line has a ragged edge
    within = ink[hole.slices]
    inner = bounds(within)
    if inner is None or min(gaps := inner.margins(within.shape)) <= max(hole.margins(ink.shape)):
        return None
    maze = within[inner.slices]
    is_like_wall = min(hole.margins(ink.shape)) > stroke_width(maze) / 2 and maze[0].mean() > 0.5
    is_corridor = is_like_wall and 0.8 < np.mean(gaps) / stroke_width(~maze) < 1.2
    return None if is_corridor else inner.within(hole)
