"""Finding the part of a picture that is the maze, without its margin, frame or captions."""

from typing import NamedTuple

import numpy as np

from mazepy.guessing.pictures.colours import Mask
from mazepy.guessing.pictures.lattice import runs, stroke_width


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


def outer_wall(ink: Mask) -> Box | None:
    """Return the box of a nearly closed wall that nothing much is joined to from outside."""
    across, down = np.count_nonzero(ink, axis=1), np.count_nonzero(ink, axis=0)
    for box in (_span(across > 0.6 * across.max(), down > 0.6 * down.max()), bounds(ink)):
        if (
            box
            and min(side.mean() for side in _sides(ink[box.slices])) > 0.45
            and _is_free(ink, box)
        ):
            return _inside_frame(ink, box) or box
    return None


def busiest_part(drawn: Mask) -> Box | None:
    """Return the part with most edges among those that blank gutters set apart, less its ticks."""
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
    across, down = (np.count_nonzero(drawn[box.slices], axis=axis) for axis in (1, 0))
    heavy = _span(across > 0.6 * across.max(), down > 0.6 * down.max())
    return heavy.within(box) if heavy and heavy != whole else None


def has_light_walls(ink: Mask) -> bool:
    """Tell whether the light parts are the walls: a closed shape, drawn on a dark ground."""
    box = bounds(~ink)
    if box is None or min(box.bottom - box.top, box.right - box.left) < 9:
        return False
    light = ~ink[box.slices]
    ring = np.concatenate(_sides(light))
    gaps = np.count_nonzero(ring[:-1] & ~ring[1:])
    if ring.mean() < 0.85 or gaps > 2:
        return False
    margin = min(box.margins(ink.shape))
    if margin == 0:
        return bool(gaps > 0 and light.mean() < 0.4)
    return bool(light.mean() < 0.62 and margin > 1.4 * stroke_width(light))


def _span(rows: Mask, cols: Mask) -> Box | None:
    ys, xs = np.flatnonzero(rows), np.flatnonzero(cols)
    return Box(int(ys[0]), int(ys[-1]) + 1, int(xs[0]), int(xs[-1]) + 1) if len(ys) else None


def _sides(mask: Mask) -> list[Mask]:
    return [mask[0], mask[:, -1], mask[-1], mask[:, 0]]


def _is_free(ink: Mask, box: Box) -> bool:
    """Tell whether what lies outside the box, if anything, is a caption and not more maze."""
    maze = ink[box.slices]
    inside, total = np.count_nonzero(maze), np.count_nonzero(ink)
    if inside == total:
        return True
    if inside < 0.3 * total or maze.mean() > 0.75 or np.concatenate(_sides(maze)).mean() < 0.8:
        return False
    near, nearer = (np.count_nonzero(ink[box.grown(by).slices]) for by in (2, 1))
    is_scaled = max(stroke_width(maze), stroke_width(~maze)) > 3
    return is_scaled and bool(near - nearer < 0.04 * sum(maze.shape))


def _inside_frame(ink: Mask, box: Box) -> Box | None:
    """Return the maze's box if `box` is only a line drawn round it, well clear of it."""
    framed = ink[box.slices]
    hole = bounds(~framed)
    if hole is None or not min(hole.margins(framed.shape)):
        return None
    within = framed[hole.slices]
    inner = bounds(within)
    if inner is None or min(inner.margins(within.shape)) <= 2 * max(hole.margins(framed.shape)):
        return None
    maze = within[inner.slices]
    if maze.size < within.size / 2 or min(side.mean() for side in _sides(maze)) < 0.8:
        return None
    if stroke_width(~maze) * 0.8 < np.mean(inner.margins(within.shape)) < stroke_width(~maze) * 1.2:
        return None  # it is a corridor that runs all the way round
    return inner.within(hole).within(box)
