"""Solve and walk many grids at once, 64 to a machine word.

A *plane* is an array with one bit for each grid. A batch of grids is a plane for each cell, set
where that cell is open, so one AND or OR of two planes asks a question of every grid. Cells are
numbered row by row, and both corners are taken to be open.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import count
from operator import and_, or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.meeting import BOOK, Rule
from mazepy.walker import DELTAS, DOWN, HEADINGS, TRANSITIONS, Hand

Plane = NDArray[np.uint64]
Planes = NDArray[np.uint64]  # one row for each cell
# walker[cell][heading] is set in the grids where the walker stands on that cell, facing that way.
Walker = dict[int, dict[int, Plane]]

WORDS_AT_ONCE = 4000  # so that a walker's planes stay in the processor's cache

_ALL_OPEN = 0b1111
# For each hand: the side that a walker tries first, and the side that it tries after each wall.
_FIRST_TRY = {
    hand: [table[way][_ALL_OPEN] for way in HEADINGS] for hand, table in TRANSITIONS.items()
}
_NEXT_TRY = {
    hand: {side: table[way][_ALL_OPEN ^ 1 << side] for way, side in enumerate(_FIRST_TRY[hand])}
    for hand, table in TRANSITIONS.items()
}


class Meetings(NamedTuple):
    """The grids whose walkers meet at one step: a plane for each place, cut down to `words`."""

    step: int
    cells_of_a: list[int]
    cells_of_b: list[int]  # the same, but where the walkers swap cells
    words: NDArray[np.intp]
    grids: Planes
    over: Plane  # the grids in which the walk is over at this step

    def counted(self, rule: Rule) -> Planes:
        return self.grids if rule.tie == "meet" else self.grids & ~self.over


def solvable(floor: Planes, cols: int) -> Plane:
    """Flood each grid from the start, and return those in which the water reaches the goal."""
    return _flood(floor, {0: floor[0].copy()}, _neighbours(len(floor), cols))


def _flood(floor: Planes, wet: dict[int, Plane], neighbours: list[dict[int, int]]) -> Plane:
    """Pour from the start to the goal and back. Go on in the words in which more may come of it."""

    def pour(cell: int) -> Plane:
        beside = [wet[other] for other in neighbours[cell].values() if other in wet]
        water: Plane = reduce(or_, beside) & floor[cell]
        return water

    for cell in range(1, len(floor)):
        wet[cell] = pour(cell)
    spreading = np.zeros_like(wet[0])
    for cell in range(len(floor) - 2, 0, -1):
        before, wet[cell] = wet[cell], pour(cell)
        spreading |= before ^ wet[cell]
    through = wet[len(floor) - 1]
    if len(busy := np.flatnonzero(spreading & ~through)):
        wet = {cell: water[busy] for cell, water in wet.items()}
        through[busy] = _flood(floor.take(busy, axis=1), wet, neighbours)
    return through


def meetings(floor: Planes, cols: int, walking: Plane, rule: Rule = BOOK) -> Iterator[Meetings]:
    """Walk the grids in `walking`, which must be solvable, until each has met or missed."""
    # Once it has freed a large block, the GNU allocator stops handing small ones back to the
    # system. Without this, half of the time goes into taking the same pages again.
    np.empty(16 << 20, np.uint8)
    at_once = WORDS_AT_ONCE if rule.hands[0] == rule.hands[1] else 2 * WORDS_AT_ONCE
    for words in np.array_split(np.arange(len(walking)), len(walking) // at_once + 1):
        yield from _walk(floor.take(words, axis=1), cols, words, walking[words], rule)


class _Crew:
    """Walkers that use one hand, and all set off from the start. Each plane has a row for each.

    B walks as A does in the grid turned by half a turn, so with like hands one crew does for both.
    """

    def __init__(self, hand: Hand, floors: list[Planes], cols: int, walking: Plane) -> None:
        self._hand, self._floor = hand, np.stack(floors, axis=1)
        self._neighbours = _neighbours(len(self._floor), cols)
        self.walker: Walker = {0: {DOWN: np.stack([walking] * len(floors))}}
        self.on = {0: self.walker[0][DOWN]}  # where they stand, whichever way they face
        self.arrived = np.zeros_like(self.on[0])

    def step(self, rule: Rule) -> None:
        goal = len(self._floor) - 1
        if rule.until != "both":  # Those who have arrived either wait or are done.
            self.walker.pop(goal, None)
        self.on = {}  # so that the step can use its memory
        self.walker = _step(self.walker, list(self._floor), self._neighbours, self._hand)
        self.on = {cell: reduce(or_, facing.values()) for cell, facing in self.walker.items()}
        if goal in self.on:
            self.arrived |= self.on[goal]
        if rule.until == "wait":
            self.on[goal] = self.arrived

    def keep(self, busy: NDArray[np.intp], walking: Plane) -> None:
        """Keep only the `busy` words, and forget the places where the crew is in no grid."""
        self._floor, self.arrived = self._floor.take(busy, axis=2), self.arrived.take(busy, axis=1)
        before, self.walker = self.walker, {}
        for cell, facing in before.items():
            for heading, grids in facing.items():
                if np.count_nonzero(grids := grids.take(busy, axis=1) & walking):
                    self.walker.setdefault(cell, {})[heading] = grids


def _walk(
    floor: Planes, cols: int, words: NDArray[np.intp], walking: Plane, rule: Rule
) -> Iterator[Meetings]:
    """Take steps until no grid is left, dropping finished words whenever half of them are."""
    if len(floor) == 1:
        yield Meetings(0, [0], [0], words, walking[None], np.zeros_like(walking))
        return
    floors = floor, floor[::-1]
    crews = [
        _Crew(
            hand,
            [own for own, used in zip(floors, rule.hands, strict=True) if used == hand],
            cols,
            walking,
        )
        for hand in dict.fromkeys(rule.hands)
    ]
    a, b = crews[0], crews[-1]  # A is the first row of the one, and B the last row of the other.
    for step in count(1):
        for crew in crews:
            crew.step(rule)
        over = _over(a, b, rule)
        if together := list(_together(a, b, len(floor) - 1, cols, rule.passing)):
            cells_of_a, cells_of_b, pairs = map(list, zip(*together, strict=True))
            met = np.empty((len(pairs), len(walking)), np.uint64)
            for row, (of_a, of_b) in zip(met, pairs, strict=True):
                np.bitwise_and(of_a, of_b, out=row)
            met &= walking
            yield Meetings(step, cells_of_a, cells_of_b, words, met, over)
            walking = walking ^ np.bitwise_or.reduce(met)
        walking = walking & ~over
        busy = np.flatnonzero(walking)
        if not len(busy):
            return
        if 2 * len(busy) <= len(walking):
            words, walking = words[busy], walking[busy]
            for crew in crews:
                crew.keep(busy, walking)


def _over(a: _Crew, b: _Crew, rule: Rule) -> Plane:
    combine = and_ if rule.until in ("both", "wait") else or_
    over: Plane = combine(a.arrived[0], b.arrived[-1])
    for crew, row in (a, 0), (b, -1):
        if rule.until == "home" and 0 in crew.on:
            over |= crew.on[0][row]
    return over


def _together(
    a: _Crew, b: _Crew, goal: int, cols: int, passing: bool
) -> Iterator[tuple[int, int, tuple[Plane, Plane]]]:
    """Yield A's cell, B's cell, and the grids in which each is there to meet."""
    for cell, grids in a.on.items():
        if goal - cell in b.on:
            yield cell, cell, (grids[0], b.on[goal - cell][-1])
    for cell, facing in a.walker.items() if passing else ():
        for heading, grids in facing.items():
            # B is where A was, and faces the other way: in its turned grid, the same way.
            behind = cell - DELTAS[heading][0] * cols - DELTAS[heading][1]
            if (opposite := b.walker.get(goal - behind, {}).get(heading)) is not None:
                yield cell, behind, (grids[0], opposite[-1])


def pack(flags: NDArray[np.bool_]) -> Planes:
    """Turn rows of booleans, one for each grid, into planes."""
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


def unpack(planes: Planes) -> NDArray[np.bool_]:
    """Undo `pack`, but for its padding."""
    return np.unpackbits(np.ascontiguousarray(planes).view(np.uint8), axis=-1).view(bool)


def _step(
    walker: Walker, floor: list[Plane], neighbours: list[dict[int, int]], hand: Hand
) -> Walker:
    """Move a walker in every grid, using up the old one so that its memory serves the new.

    Whichever way it came in, it tries a cell's sides in the same circular order. So go round the
    sides, picking up the grids that begin at each, and setting down those in which it is open.
    """
    moved: Walker = {}
    first_try, next_try = _FIRST_TRY[hand], _NEXT_TRY[hand]
    while walker:
        cell, facing = walker.popitem()
        joining = {first_try[heading]: grids for heading, grids in facing.items()}
        (side, trying), walls = joining.popitem(), 0
        while walls < 4:
            if (ahead := neighbours[cell].get(side)) is not None:
                leaving = trying  # After three walls, the way back is sure to be open.
                if walls < 3:
                    leaving = trying & floor[ahead]
                    trying = trying ^ leaving
                arrivals = moved.setdefault(ahead, {})
                arrivals[side] = arrivals[side] | leaving if side in arrivals else leaving
            side, walls = next_try[side], walls + 1
            if side in joining:
                trying, walls = trying | joining.pop(side), 0
    return moved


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
