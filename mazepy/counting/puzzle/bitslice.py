"""Solve and walk many grids at once, 64 to a machine word.

A *plane* is an array with one bit for each grid. A batch of grids is a plane for each cell, set
where that cell is open, so one AND or OR of two planes asks a question of every grid. Cells are
numbered row by row, and both corners are taken to be open.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.walker import DELTAS, DOWN, HEADINGS, TRANSITIONS

Plane = NDArray[np.uint64]
Planes = NDArray[np.uint64]  # one row for each cell
# walker[cell][heading] is set in the grids where the walker stands on that cell, facing that way.
Walker = dict[int, dict[int, Plane]]

WORDS_AT_ONCE = 3000  # so that a walker's planes stay in the processor's cache

_RULE = TRANSITIONS["right"]
_ALL_OPEN = 0b1111
# The side that a walker tries first, and the side that it tries next if that one is a wall.
_FIRST_TRY = [_RULE[heading][_ALL_OPEN] for heading in HEADINGS]
_NEXT_TRY = {side: _RULE[way][_ALL_OPEN ^ 1 << side] for way, side in enumerate(_FIRST_TRY)}


class Meetings(NamedTuple):
    """The grids whose walkers meet at one step: a plane for each of `cells`, cut to `words`."""

    step: int
    cells: list[int]
    words: NDArray[np.intp]
    grids: Planes


def solvable(floor: Planes, cols: int) -> Plane:
    """Flood each grid from the start, and return those in which the water reaches the goal."""
    neighbours = _neighbours(len(floor), cols)
    wet = np.zeros_like(floor)
    wet[0] = floor[0]
    planes: list[Plane] = list(wet)
    there_and_back = [*range(1, len(floor)), *range(len(floor) - 2, 0, -1)]
    pours = [
        (planes[cell], floor[cell], [planes[other] for other in neighbours[cell].values()])
        for cell in there_and_back
    ]
    while True:
        before = wet.copy()
        for water, is_open, beside in pours:
            np.bitwise_and(reduce(or_, beside), is_open, out=water)
        if not (np.bitwise_or.reduce(wet ^ before) & ~planes[-1]).any():
            return planes[-1]


def meetings(floor: Planes, cols: int, walking: Plane) -> Iterator[Meetings]:
    """Walk the grids in `walking`, which must be solvable, until each has met or missed."""
    # Once it has freed a large block, the GNU allocator stops handing small ones back to the
    # system. Without this, half of the time goes into taking the same pages again.
    np.empty(16 << 20, np.uint8)
    for words in np.array_split(np.arange(len(walking)), len(walking) // WORDS_AT_ONCE + 1):
        yield from _walk(floor.take(words, axis=1), cols, words, walking[words])


def _walk(floor: Planes, cols: int, words: NDArray[np.intp], walking: Plane) -> Iterator[Meetings]:
    """Take steps until no grid is left, dropping finished words whenever half of them are.

    B walks as A does in the grid turned by half a turn. So there is one walker, and each of its
    planes has two rows: A in the grids as they are, and B in the turned ones.
    """
    goal, neighbours = len(floor) - 1, _neighbours(len(floor), cols)
    both_ways = np.stack([floor, floor[::-1]], axis=1)
    walker: Walker = {0: {DOWN: np.stack([walking, walking])}}
    for step in count():
        on = {cell: reduce(or_, facing.values()) for cell, facing in walker.items()}
        if cells := [cell for cell in sorted(on) if goal - cell in on]:
            met = np.array([on[cell][0] & on[goal - cell][1] for cell in cells]) & walking
            yield Meetings(step, cells, words, met)
            walking = walking ^ np.bitwise_or.reduce(met)
        if goal in on:
            walking = walking & ~(on[goal][0] | on[goal][1])
        busy = np.flatnonzero(walking)
        if not len(busy):
            return
        if 2 * len(busy) <= len(walking):
            both_ways, words, walking = both_ways.take(busy, axis=2), words[busy], walking[busy]
            walker = _compact(walker, busy, walking)
        walker = _step(walker, list(both_ways), neighbours)


def pack(flags: NDArray[np.bool_]) -> Planes:
    """Turn rows of booleans, one for each grid, into planes."""
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


def unpack(planes: Planes) -> NDArray[np.bool_]:
    """Undo `pack`, but for its padding."""
    return np.unpackbits(np.ascontiguousarray(planes).view(np.uint8), axis=-1).view(bool)


def _step(walker: Walker, floor: list[Plane], neighbours: list[dict[int, int]]) -> Walker:
    """Move a walker in every grid, using up the old one so that its memory serves the new.

    Whichever way it came in, it tries a cell's sides in the same circular order. So go round the
    sides, picking up the grids that begin at each, and setting down those in which it is open.
    """
    moved: Walker = {}
    while walker:
        cell, facing = walker.popitem()
        joining = {_FIRST_TRY[heading]: grids for heading, grids in facing.items()}
        (side, trying), walls = joining.popitem(), 0
        while walls < 4:
            if (ahead := neighbours[cell].get(side)) is not None:
                leaving = trying  # After three walls, the way back is sure to be open.
                if walls < 3:
                    leaving = trying & floor[ahead]
                    trying = trying ^ leaving
                arrivals = moved.setdefault(ahead, {})
                arrivals[side] = arrivals[side] | leaving if side in arrivals else leaving
            side, walls = _NEXT_TRY[side], walls + 1
            if side in joining:
                trying, walls = trying | joining.pop(side), 0
    return moved


def _compact(walker: Walker, busy: NDArray[np.intp], walking: Plane) -> Walker:
    """Keep only the `busy` words, and forget the places where the walker is in no grid."""
    kept: Walker = {}
    for cell, facing in walker.items():
        for heading, grids in facing.items():
            if np.count_nonzero(grids := grids.take(busy, axis=1) & walking):
                kept.setdefault(cell, {})[heading] = grids
    return kept


@cache
def _neighbours(cells: int, cols: int) -> list[dict[int, int]]:
    """Return, for each cell, the cell on each side that is not the outside."""
    return [
        {
            side: cell + down * cols + across
            for side, (down, across) in enumerate(DELTAS)
            if 0 <= cell + down * cols < cells and 0 <= cell % cols + across < cols
        }
        for cell in range(cells)
    ]
