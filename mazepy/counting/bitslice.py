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

from mazepy.walker import DELTAS, DOWN, HEADINGS, TRANSITIONS, UP

Plane = NDArray[np.uint64]
Planes = NDArray[np.uint64]  # one row for each cell
# walker[cell][heading] is set in the grids where the walker stands on that cell, facing that way.
Walker = dict[int, dict[int, Plane]]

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
    order = list(range(1, len(floor)))
    planes, before = list(wet), None
    while True:
        for cell in order + order[::-1]:
            beside = reduce(or_, [planes[other] for other in neighbours[cell].values()])
            np.bitwise_and(beside, floor[cell], out=planes[cell])
        open_question = wet & ~wet[-1]
        if before is not None and np.array_equal(open_question, before):
            return planes[-1]
        before = open_question


def meetings(floor: Planes, cols: int, walking: Plane) -> Iterator[Meetings]:
    """Walk the grids in `walking`, which must be solvable, until each has met or missed."""
    goal, neighbours = len(floor) - 1, _neighbours(len(floor), cols)
    words = np.arange(len(walking))
    a: Walker = {0: {DOWN: walking}}
    b: Walker = {goal: {UP: walking}}
    for step in count():
        if cells := sorted(a.keys() & b.keys()):
            met = np.array([_on(a, cell) & _on(b, cell) for cell in cells]) & walking
            yield Meetings(step, cells, words, met)
            walking = walking ^ np.bitwise_or.reduce(met)
        for walker, far_end in (a, goal), (b, 0):
            if far_end in walker:
                walking = walking & ~_on(walker, far_end)
        busy = np.flatnonzero(walking)
        if not len(busy):
            return
        if 2 * len(busy) <= len(walking):
            floor, words, walking = floor.take(busy, axis=1), words[busy], walking[busy]
            a, b = _compact(a, busy, walking), _compact(b, busy, walking)
        planes = list(floor)
        a, b = _step(a, planes, neighbours), _step(b, planes, neighbours)


def _step(walker: Walker, floor: list[Plane], neighbours: list[dict[int, int]]) -> Walker:
    """Move a walker in every grid.

    Whichever way it came in, it tries a cell's sides in the same circular order. So go round the
    sides, picking up the grids that begin at each, and setting down those in which it is open.
    """
    moved: Walker = {}
    for cell, facing in walker.items():
        joining = {_FIRST_TRY[heading]: grids for heading, grids in facing.items()}
        side, trying, sides_left = next(iter(joining)), None, 4
        while sides_left:
            if side in joining:
                grids, sides_left = joining.pop(side), 4
                trying = grids if trying is None else trying | grids
            sides_left -= 1
            if (ahead := neighbours[cell].get(side)) is not None:
                leaving = trying & floor[ahead] if sides_left else trying
                if sides_left:
                    trying = trying ^ leaving
                arrivals = moved.setdefault(ahead, {})
                arrivals[side] = arrivals[side] | leaving if side in arrivals else leaving
            side = _NEXT_TRY[side]
    return moved


def _on(walker: Walker, cell: int) -> Plane:
    return reduce(or_, walker[cell].values())


def _compact(walker: Walker, busy: NDArray[np.intp], walking: Plane) -> Walker:
    """Keep only the `busy` words, and forget the places where the walker is in no grid."""
    kept: Walker = {}
    for cell, facing in walker.items():
        for heading, grids in facing.items():
            if np.count_nonzero(grids := grids[busy] & walking):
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
