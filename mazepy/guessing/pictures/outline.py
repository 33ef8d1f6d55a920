"""Where a maze lies in a picture, inside any margin or frame, and the shape of its outer wall."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.formats.table import rim
from mazepy.guessing.evidence import MOST_SEARCHED, largest_piece
from mazepy.guessing.pictures.colours import FAINT_INK, FULL_INK, LINE_INK, Bytes, Mask
from mazepy.guessing.pictures.lattice import runs, stroke_width
from mazepy.maze import Cell, Maze
from mazepy.search import flat_distances

_MOST_OPENINGS = 4
CLOSED = 0.75  # of the border, from which there is an outer wall
FEWEST_CELLS = 7  # on a side; fewer may look like anything by chance
_NEARLY_ALL = 0.98
_BARE_CELLS, _BARE_SHARE = 16, 0.1  # so many posts that no wall meets show a grid twice too fine
# A shape.
_CLEAR = 3  # cells of margin, in which a square of 3x3 cells can go round it
_MOST_GAPS = 4 * _MOST_OPENINGS  # cells
_MAIN_PART, _BAY = 0.3, 0.03  # the shares of the floor behind an opening, and in a mere dent
_LEAST_FLOOR, _LEAST_FLOOR_SHARE = 25, 0.1
# What lies round a maze.
_MOST_LAYERS = 4  # of frames, captions and axes
_LONG_LINE = 0.6  # beside the longest
_LEAST_PART = 1 / 9  # of a picture
_INK_TO_EDGE = 50  # so many pixels of ink count as one edge
_LONGEST_TICK, _TICK_SHARE = 8, 0.02  # of an axis, in pixels and beside the maze
_RUNS_ON = 0.8  # of a room's width
_WIDE_LINE, _DARK_MARGIN = 0.2, 0.9  # shares of a side
_WIDE_FLOOR = 0.3  # beside the widest row of floor; an opening is narrower
_FRAME, _MOSTLY_INK, _HOLE = 0.8, 0.6, 0.2  # shares of a frame's side, of the picture, of a row
_LIKE_A_CORRIDOR = 0.2  # by how much a gap may differ from the width of the corridors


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
    if min(rows, cols) < FEWEST_CELLS or not rows % 2 or not cols % 2:
        return False
    rooms, posts = walls[1::2, 1::2], walls[::2, ::2]
    doors = np.count_nonzero(~walls[1:-1, 1:-1]) - rooms.size
    is_regular = not rooms.any() and posts.mean() > _NEARLY_ALL
    return bool(is_regular and doors >= rooms.size - 1 and closure(walls) > CLOSED)


def has_line_through_rooms(walls: Mask) -> bool:
    """Tell whether the true rooms are twice as large, with a route drawn through their middles."""
    is_bare = ~beside(walls)[::2, ::2]
    is_halved = len(walls) % 4 == walls.shape[1] % 4 == 1 and not is_bare[::2, ::2].any()
    return bool(is_halved and is_bare.sum() >= max(_BARE_CELLS, _BARE_SHARE * is_bare.size))


def is_joined(walls: Mask) -> bool:
    """Tell whether nearly all the floor is one piece. A huge grid is taken to be."""
    return walls.size > MOST_SEARCHED or largest_piece(_maze(~walls, (0, 0))) > _NEARLY_ALL


def shaped(walls: Mask) -> Shaped | None:
    """Find an outer wall that is no rectangle, such as a disc's or a heart's.

    The outside is what a square of 3x3 cells can sweep, for that cannot pass through an opening.
    """
    is_tight = all(side.any() for side in (walls[0], walls[-1], walls.T[0], walls.T[-1]))
    if min(walls.shape) < FEWEST_CELLS or walls.size > MOST_SEARCHED or not is_tight:
        return None
    padded, within = np.pad(walls, _CLEAR), np.s_[_CLEAR:-_CLEAR, _CLEAR:-_CLEAR]
    floor = ~(padded & beside(padded))  # a post that no wall meets is not drawn
    middles = _reached(~_grown(~floor), (0, 0))
    outside = _grown(middles)
    corners = outside[within][np.ix_([0, -1], [0, -1])]
    if not middles[within][1:-1, 1:-1].any() and corners.sum() < 2:
        return None  # a rectangle, perhaps with a wide opening
    inside = ~padded & ~outside
    gaps, openings = np.argwhere(inside & beside(outside)), []
    if len(gaps) > _MOST_GAPS:
        return None
    for row, col in gaps.tolist():
        part = _reached(inside, (row, col))
        if part.sum() > _MAIN_PART * inside.sum():
            openings.append((row - _CLEAR, col - _CLEAR))
        elif part.sum() > _BAY * inside.sum():
            return None
        else:
            outside |= part  # a narrow bay, as at the top of a heart
    has_floor = (inside & ~outside).sum() > max(_LEAST_FLOOR, _LEAST_FLOOR_SHARE * walls.size)
    is_maze = has_floor and len(openings) <= _MOST_OPENINGS
    if not is_maze or not (openings or is_joined(~inside | outside)):
        return None
    return Shaped(walls | outside[within], openings)


def _maze(floor: Mask, start: Cell) -> Maze:
    return Maze(len(floor), floor.shape[1], floor.tobytes(), start, start)


def _reached(floor: Mask, start: Cell) -> Mask:
    return np.isfinite(flat_distances(_maze(floor, start))).reshape(floor.shape)


def beside(mask: Mask) -> Mask:
    """Tell the cells that have a side in common with one of the mask."""
    wide = np.pad(mask, 1)
    return wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:]


def _grown(mask: Mask) -> Mask:
    """Add the eight cells round each one."""
    wide = np.pad(mask, 1)
    tall = wide[:-2] | wide[1:-1] | wide[2:]
    return tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:]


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
        for each in filter(None, _parts(part, darkness[box.slices])):
            if inside := _inside_frame(part[each.slices]):
                yield inside.within(each).within(box)
            yield each.within(box)
        smaller = busiest_part(part) or _inside_frame(part) or heavy(part)
        box = smaller.within(box) if smaller else None
    drawn = (darkness > FAINT_INK) | coloured
    yield from filter(None, [bounds(drawn), busiest_part(drawn)])


def _parts(ink: Mask, darkness: Bytes) -> Iterator[Box | None]:
    yield Box(0, len(ink), 0, ink.shape[1])
    yield heavy(ink)
    yield heavy(darkness >= FULL_INK)
    yield _less_dark_margin(ink)
    yield bounds(~ink)


def busiest_part(drawn: Mask) -> Box | None:
    """Return the part with most edges among those that blank gutters set apart."""
    edges = np.diff(drawn, axis=0, prepend=False) | np.diff(drawn, axis=1, prepend=False)
    box = whole = Box(0, drawn.shape[0], 0, drawn.shape[1])
    for axis in (1, 0, 1, 0):
        starts, ends = runs(np.asarray(drawn[box.slices].any(axis=axis)))
        if not len(starts):
            return None
        activity = edges[box.slices].sum(axis) + drawn[box.slices].sum(axis) / _INK_TO_EDGE
        at = np.add.reduceat(activity, starts).argmax()
        height, width = box.bottom - box.top, box.right - box.left
        first, last = int(starts[at]), int(ends[at])
        box = (Box(first, last, 0, width) if axis else Box(0, height, first, last)).within(box)
    return box if box != whole else None


def heavy(ink: Mask, share: float = _LONG_LINE) -> Box | None:
    """Return the box of the outermost long lines, if ticks or arrows stand out from them."""
    across, down = np.count_nonzero(ink, axis=1), np.count_nonzero(ink, axis=0)
    box = _span(across > share * across.max(), down > share * down.max())
    return box if box and _LEAST_PART * ink.size < ink[box.slices].size < ink.size else None


def is_cut_out(ink: Mask, box: Box, room: float) -> bool:
    """Tell whether lines run on out of the box, further than the ticks of an axis."""
    far = int(max(_RUNS_ON * room, _LONGEST_TICK, _TICK_SHARE * max(ink[box.slices].shape)))
    (top, bottom, left, right), (rows, cols) = box, box.slices
    above, below = ink[max(top - far, 0) : top, cols], ink[bottom : bottom + far, cols]
    before, after = ink[rows, max(left - far, 0) : left].T, ink[rows, right : right + far].T
    for side in above, below, before, after:
        lines = np.asarray(side.all(axis=0) & (len(side) == far))
        # One line may be an arrow, and a side that is all ink is a dark margin.
        if (len(runs(lines)[0]) > 1 or lines.mean() > _WIDE_LINE) and lines.mean() < _DARK_MARGIN:
            return True
    return False


def _span(rows: Mask, cols: Mask) -> Box | None:
    ys, xs = np.flatnonzero(rows), np.flatnonzero(cols)
    if not (len(ys) and len(xs)):
        return None
    return Box(int(ys[0]), int(ys[-1]) + 1, int(xs[0]), int(xs[-1]) + 1)


def _less_dark_margin(ink: Mask) -> Box | None:
    """Return the box of the floor and one wall round it, where that wall runs into the margin.

    An opening ends at the wall's outer face, or runs on to the picture's edge. Any other floor
    that stands out is the tip of a shape.
    """
    wide = heavy(~ink, _WIDE_FLOOR)
    if wide is None or min(wide.margins(ink.shape)) <= (wall := stroke_width(ink[wide.slices])):
        return None
    whole = busiest_part(~ink) or Box(0, len(ink), 0, ink.shape[1])
    top, bottom, left, right = (
        max((of_all if of_all and of_wide - of_all > wall + 1 else of_wide) - wall, 0)
        for of_wide, of_all in zip(wide.margins(ink.shape), whole.margins(ink.shape), strict=True)
    )
    return Box(top, len(ink) - bottom, left, ink.shape[1] - right)


def _inside_frame(ink: Mask) -> Box | None:
    """Return the box of what is inside, if the outermost ink is a line drawn well clear of it."""
    if np.count_nonzero(ink) >= _MOSTLY_INK * ink.size:
        return None
    frame = _span(ink.mean(axis=1) > _FRAME, ink.mean(axis=0) > _FRAME)
    hole = frame and heavy(~ink[frame.slices], _HOLE)
    if not frame or not hole or min((hole := hole.within(frame)).margins(ink.shape)) == 0:
        return None
    hole = hole.grown(-1)  # a smoothed line has a ragged edge
    within = ink[hole.slices]
    inner = bounds(within)
    if inner is None or min(gaps := inner.margins(within.shape)) <= max(hole.margins(ink.shape)):
        return None
    maze = within[inner.slices]
    is_like_wall = min(hole.margins(ink.shape)) > stroke_width(maze) / 2 and maze[0].mean() > 1 / 2
    is_corridor = is_like_wall and abs(np.mean(gaps) / stroke_width(~maze) - 1) < _LIKE_A_CORRIDOR
    return None if is_corridor else inner.within(hole)
