"""The parts of a picture that may be the maze, without its margin, frame or captions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazepy.guessing.pictures.colours import FAINT_INK, FULL_INK, LINE_INK, Bytes, Mask
from mazepy.guessing.pictures.lattice import runs, stroke_width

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
