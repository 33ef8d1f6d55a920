"""The fast paths, in which NumPy expands a whole wave of cells at once.

`expand_queue` and `expand_cheapest` take one search over while its frontier is wide, and leave it
exactly as its plain loop would. Where several cells claim one neighbour, the claims are written in
such an order that the plain loop's winner comes last. `solve_together` runs many queries at once.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepy.maze import DIRECTIONS, MAX_COST
from mazepy.search.grid import UNREACHED, HeapEntry, Layout, Lookup, SearchGrid
from mazepy.search.protocol import Found
from mazepy.search.route import ORIGIN

MEMORY = 2**27  # bytes of copies, which limits how many queries run at once
FEWEST = 8  # queries at once; fewer are quicker to solve one by one
WIDE = 4000  # places; no query joins a wider frontier, which would outgrow the processor's cache
JOINING = 2  # queries that may begin in one wave
WAVES_A_CHECK = 32  # how often to look for queries that have no route
# A wave takes as long as NARROW cells take in a plain loop, and a corridor can need a million
# waves. So after FREE_WAVES, the queries that remain are left unanswered if waves average less.
NARROW, FREE_WAVES = 50, 500

Places = NDArray[np.intp]


def expand_queue(
    grid: SearchGrid, link_table: Any, cells: list[int], narrow: int
) -> Generator[Sequence[int], None, list[int]]:
    """Expand whole queues, and yield each; return the first that is shorter than `narrow`."""
    links, steps = np.frombuffer(link_table, np.uint8), grid.strides[:4]
    strides = np.array(steps)
    new_links = np.array([grid.links[stride] for stride in steps], np.uint8)
    queue = np.array(cells)
    while len(queue) >= narrow:
        # The four steps, repeated for every cell: broadcasting rows this short is slower.
        while len(strides) < 4 * len(queue):
            strides, new_links = np.tile(strides, 4), np.tile(new_links, 4)
        neighbours = queue.repeat(4)
        neighbours += strides[: len(neighbours)]
        unseen = np.logical_not(links[neighbours]).nonzero()[0]
        found, claims = neighbours[unseen], new_links[unseen]
        links[found[::-1]] = claims[::-1]
        yield queue.data
        queue = found[(links[found] == claims).nonzero()]
    return list(queue.data)


def expand_cheapest(
    grid: SearchGrid,
    tables: tuple[Any, Any, Any],
    heap: list[HeapEntry],
    goal: int | None,
    narrow: int,
) -> tuple[list[HeapEntry], int]:
    """Expand bands of cells until the goal is in the next one; return the heap, and their count.

    A band is all that costs less than one step more than the cheapest cell. No step is cheaper
    than that, so no cell of the band gives another a cheaper way, and their order
    does not matter.
    """
    cost_table, parent_table, done = tables
    explored = 0
    costs, parents = np.frombuffer(cost_table, np.int64), np.frombuffer(parent_table, np.intc)
    exits, prices, expanded = (
        np.frombuffer(table, np.uint8) for table in (grid.layout.exits, grid.cells, done)
    )
    # Of equal claims the plain loop keeps the cheaper cell's, which is the one with the longer
    # step, and then that of the cell with the lower number, which has the greater stride.
    moves = sorted((length, stride, 1 << k) for k, (stride, length) in enumerate(grid.all_moves))
    table = np.array(moves, np.int64)
    lengths, strides, bits = table[:, 0], table[:, 1].astype(np.intp), table[:, 2].astype(np.uint8)
    frontier = np.array([*{at for _, _, at in heap if not done[at]}], np.intp)
    while len(frontier) >= narrow:
        held = costs[frontier]
        limit = held.min() + grid.straight
        if goal is not None and costs[goal] < limit:
            break
        band, frontier = frontier[(held < limit).nonzero()], frontier[held >= limit]
        expanded[band] = True
        explored += len(band)
        move, source = (exits[band] & bits[:, None] != 0).nonzero()
        at = band[source]
        to = at + strides[move]
        cost = costs[at] + lengths[move] * prices[to]
        better = (cost < costs[to]).nonzero()
        at, to, cost = at[better], to[better], cost[better]
        is_new = costs[to] == UNREACHED
        np.minimum.at(costs, to, cost)
        best = (cost == costs[to]).nonzero()
        parents[to[best]] = at[best]
        frontier = np.concatenate([frontier, to[is_new & (parents[to] == at)]])
    return sorted((cost_table[at], 0, at) for at in frontier.tolist()), explored


def solve_together(layout: Layout, grids: dict[int, SearchGrid]) -> Iterator[tuple[int, Found]]:
    """Yield a query's index and a cheapest path, for each query for which a wavefront pays."""
    kind = _Steps if layout.is_plain else _Costs
    copies = min(len(grids), MEMORY // (2 * len(layout.cells) * kind.bytes_a_place))
    if copies < FEWEST:
        return
    wavefront, waves, places = kind(layout, copies), 0, 0
    free, waiting = list(range(copies))[::-1], list(grids.items())[::-1]
    running: dict[int, tuple[int, SearchGrid]] = {}
    while (waiting or running) and places >= (waves - FREE_WAVES) * NARROW:
        if len(wavefront.frontier) < WIDE:
            for _ in range(min(JOINING, len(free), len(waiting))):
                copy = free.pop()
                running[copy] = waiting.pop()
                wavefront.begin(copy, running[copy][1])
        waves, places = waves + 1, places + len(wavefront.frontier)
        finished = wavefront.advance()
        if waves % WAVES_A_CHECK == 0:
            finished |= wavefront.exhausted(set(running))
        if finished:
            wavefront.drop(finished)
        for copy in finished:
            index, grid = running.pop(copy)
            free.append(copy)
            yield index, wavefront.answer(copy, grid)


class _Wavefront(ABC):
    """Each running query has a copy of the map, and is searched from both ends.

    The copies lie end to end, so one array operation moves every query on. A *place* is
    `2 * (copy * size + at) + side`, where side 0 spreads from the start and side 1 from the goal.
    So `place ^ 1` is the same cell as the other side sees it.
    """

    bytes_a_place: int

    def __init__(self, layout: Layout, copies: int) -> None:
        self.layout, self.span = layout, 2 * len(layout.cells)
        self.frontier: Places = np.empty(0, np.intp)
        self.meetings = np.zeros(copies, np.intp)  # the place where the sides met; 0 until then

    def begin(self, copy: int, grid: SearchGrid) -> Places:
        """Start a query in a copy, and return its first two places."""
        origins = np.array([2 * grid.start, 2 * grid.goal + 1], np.intp) + copy * self.span
        self.frontier = np.concatenate([self.frontier, origins])
        self.meetings[copy] = 0
        return origins

    @abstractmethod
    def advance(self) -> set[int]:
        """Move every query on by a wave; return the copies in which a best route is now known."""

    @abstractmethod
    def links(self, copy: int, side: int) -> Lookup: ...

    @abstractmethod
    def explored(self, copy: int) -> int: ...

    def exhausted(self, copies: set[int]) -> set[int]:
        """Return the copies in which a side has run out of cells, so that no more can be learnt."""
        sides = set(
            np.bincount(self.frontier // self.span * 2 + (self.frontier & 1)).nonzero()[0].tolist()
        )
        return {copy for copy in copies if not {2 * copy, 2 * copy + 1} <= sides}

    def drop(self, copies: set[int]) -> Places:
        """Take some queries off the frontier, and return where the others stood on it."""
        goes_on = np.ones(len(self.meetings), bool)
        goes_on[list(copies)] = False
        kept = goes_on[self.frontier // self.span].nonzero()[0]
        self.frontier = self.frontier[kept]
        return kept

    def answer(self, copy: int, grid: SearchGrid) -> Found:
        path: Sequence[int] = []
        if at := int(self.meetings[copy]) % self.span // 2:
            first, second = (grid.follow(self.links(copy, side), at) for side in (0, 1))
            path = first + second[-2::-1]
        return Found(path, self.explored(copy), shortest=True)


class _Steps(_Wavefront):
    """Breadth-first waves, for a map on which every step costs the same."""

    bytes_a_place = 1

    def __init__(self, layout: Layout, copies: int) -> None:
        super().__init__(layout, copies)
        self._blank = np.frombuffer(layout.blocked, np.uint8).repeat(2)
        self._walls = np.count_nonzero(self._blank)
        self._copies = np.empty((copies, self.span), np.uint8)
        self._links = self._copies.ravel()

    def begin(self, copy: int, grid: SearchGrid) -> Places:
        self._copies[copy] = self._blank
        self._links[origins := super().begin(copy, grid)] = ORIGIN
        return origins

    def advance(self) -> set[int]:
        """Wherever the sides first overlap is on a route of fewest steps.

        That holds because, between two cells of a grid, all routes are even or all are odd.
        """
        links, wave, found = self._links, self.frontier, []
        met = wave[links[wave ^ 1] != 0]
        # Looking through a shifted view of the links spares adding the stride to every place.
        above = wave - (reach := 2 * self.layout.width)
        for stride in self.layout.strides[:4]:  # one at a time, so that no place is found twice
            is_unseen = links[reach + 2 * stride :][above] == 0
            to = wave[is_unseen.nonzero()[0]] + 2 * stride
            links[to] = self.layout.links[stride]
            found.append(to)
        self.frontier = np.concatenate(found)
        self.meetings[copies := met // self.span] = met
        return set(copies.tolist())

    def links(self, copy: int, side: int) -> Lookup:
        return self._copies[copy, side::2].data

    def explored(self, copy: int) -> int:
        return int(np.count_nonzero(self._copies[copy]) - self._walls)


class _Costs(_Wavefront):
    """Dijkstra's search, a band of costs at a time, as in `expand_cheapest`.

    A *label* is `cost << 8 | link`. A query's costs count from the band in which it began.
    """

    bytes_a_place = 8

    def __init__(self, layout: Layout, copies: int) -> None:
        super().__init__(layout, copies)
        self._copies = np.empty((copies, self.span), "<i8")
        self._labels = self._copies.ravel()
        self._offered = np.empty(0, np.int64)  # the label of each place on the frontier
        self._best = np.full(copies, UNREACHED, np.int64)  # the two sides' costs at the meeting
        self._explored = np.zeros(copies, np.int64)
        self._settled = 0  # every cost below this is final
        self._exits = np.frombuffer(layout.exits, np.uint8).repeat(2)
        self._prices = np.frombuffer(layout.cells, np.uint8).repeat(2)
        self._onward = _onward_exits(layout)
        moves = [(2 * step, length << 8, layout.links[step]) for step, length in layout.all_moves]
        self._strides, self._lengths, self._new_links = np.array(moves, np.int64).T.copy()
        self._strides = self._strides.astype(np.intp)
        self._dearest_step = layout.all_moves[-1][1] * (MAX_COST if layout.has_terrain else 1)

    def begin(self, copy: int, grid: SearchGrid) -> Places:
        label = self._settled << 8 | ORIGIN
        self._copies[copy], self._explored[copy] = UNREACHED, 0
        self._labels[origins := super().begin(copy, grid)] = label
        self._offered = np.append(self._offered, np.array([label, label], np.int64))
        return origins

    def advance(self) -> set[int]:
        self._settled += self.layout.straight
        is_due = self._offered < self._settled << 8
        due, later = is_due.nonzero()[0], (~is_due).nonzero()[0]
        band, labels = self.frontier[due], self._offered[due]
        current = (self._labels[band] == labels).nonzero()[0]  # the rest have a cheaper way by now
        band, labels = band[current], labels[current]
        copies = band // self.span
        self._explored += np.bincount(copies, minlength=len(self._explored))
        self._note_meetings(band, labels)
        to, offered = self._expand(band, labels, band - copies * self.span)
        self.frontier = np.concatenate([self.frontier[later], to])
        self._offered = np.concatenate([self._offered[later], offered])
        # A route as cheap as this has a cell that both sides have settled, so none was missed.
        is_sure = self._best < 2 * self._settled - self._dearest_step
        return set(is_sure.nonzero()[0].tolist())

    def drop(self, copies: set[int]) -> Places:
        self._best[list(copies)] = UNREACHED
        self._offered = self._offered[kept := super().drop(copies)]
        return kept

    def links(self, copy: int, side: int) -> Lookup:
        low_bytes: Lookup = self._copies[copy].view(np.uint8)[8 * side :: 16].data
        return low_bytes

    def explored(self, copy: int) -> int:
        return int(self._explored[copy])

    def _note_meetings(self, band: Places, labels: NDArray[np.int64]) -> None:
        others = self._labels[band ^ 1]
        if len(shared := (others != UNREACHED).nonzero()[0]):
            met, totals = band[shared], (labels[shared] >> 8) + (others[shared] >> 8)
            copies = met // self.span
            np.minimum.at(self._best, copies, totals)
            is_best = totals == self._best[copies]
            self.meetings[copies[is_best]] = met[is_best]

    def _expand(self, band: Places, labels: NDArray[Any], on_map: Places) -> tuple[Places, Any]:
        """Offer each place's neighbours a way through it; return those that gained, with labels."""
        exits = self._onward[((labels & 255) << 8).astype(np.intp) | self._exits[on_map]]
        steps = np.unpackbits(exits, bitorder="little").view(bool).nonzero()[0]
        source, move = steps >> 3, steps & 7
        strides, lengths = self._strides[move], self._lengths[move]
        if self.layout.has_terrain:  # the goal's side goes backwards, so it pays for what it leaves
            at = on_map[source]
            lengths *= self._prices[at + strides * (~at & 1)]
        to = band[source] + strides
        offered = (labels & ~255)[source] + lengths + self._new_links[move]
        better = (offered < self._labels[to]).nonzero()[0]
        to, offered = to[better], offered[better]
        np.minimum.at(self._labels, to, offered)
        return to, offered


def _onward_exits(layout: Layout) -> NDArray[np.uint8]:
    """Tabulate, by `link << 8 | exits`, the exits worth trying from a cell.

    That is never the way back. With diagonals and no terrain, it is only those that jump point
    search would try: a route needs no others, unless the end of a wall forces it to turn.
    """
    bit = {direction: 1 << k for k, direction in enumerate(DIRECTIONS)}
    exits = np.arange(256, dtype=np.uint8)
    table = np.tile(exits, (ORIGIN + 1, 1))
    for link, (up, left) in enumerate(DIRECTIONS, 1):
        down, across = -up, -left  # the heading on which the cell was entered
        if layout.has_terrain:
            table[link] &= 255 - bit[up, left]
        elif down and across:
            table[link] &= bit[down, across] | bit[down, 0] | bit[0, across]
        else:
            table[link] &= bit[down, across]
            for row, col in ((across, down), (-across, -down)):
                is_forced = exits & bit[up + row, left + col] == 0
                turns = bit[row, col] | bit[down + row, across + col]
                table[link, is_forced] |= exits[is_forced] & turns
    return table.ravel()
