"""Dijkstra, A*, greedy and jump point search: one loop that takes the most promising cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from mazepy.search.grid import UNREACHED, HeapEntry, Move, SearchGrid
from mazepy.search.heuristics import estimator
from mazepy.search.protocol import Found, SearchOptions

WIDE = 200  # from this many entries on, Dijkstra's frontier is quicker to expand in NumPy


class AStar:
    """A cell's priority is its cost so far plus an estimate. The other searches vary this one."""

    cost_weight = 1

    def __init__(self, grid: SearchGrid, options: SearchOptions) -> None:
        self.grid, self.trace = grid, options.trace
        self.weight = options.weight if self.cost_weight else 1  # greedy search has no use for it
        self.estimate = self.estimator(options)
        self.prices = grid.cells  # of entering each cell, for each unit of a move's length
        self.costs = grid.table("q", UNREACHED)
        self.parents = grid.table("i", grid.start)
        self.expanded = grid.table()
        self.explored = 0
        self._exits, self._moves = grid.exits, grid.moves

    def moves_from(self, at: int) -> Iterable[Move]:
        return self._moves[self._exits[at]]

    def estimator(self, options: SearchOptions) -> Callable[[int], float] | None:
        """Return a function that guesses the cost from a cell to the goal."""
        return estimator(self.grid, options.heuristic)

    def path_through(self, stops: array[int]) -> array[int]:
        return stops

    def run(self, goal: int | None) -> None:
        """Expand cells up to and including `goal`; with None, all that can be reached."""
        self.expand(self.begin(), goal)

    def begin(self) -> list[HeapEntry]:
        start, unit = self.grid.start, self.grid.straight
        left = self.estimate(start) if self.estimate else 0
        self.costs[start] = 0
        if self.trace:
            self.trace.begin(start)
            self.trace.rank(self.weight * left / unit, left / unit)
        return [(self.weight * left, left, start)]

    def expand(self, frontier: list[HeapEntry], goal: int | None, turns: int = -1) -> None:
        """Take cells off the heap for so many turns, or to the end, which leaves it empty."""
        costs, parents, prices, expanded = self.costs, self.parents, self.prices, self.expanded
        estimate, cost_weight, weight = self.estimate, self.cost_weight, self.weight
        trace, unit, last = self.trace, self.grid.straight, self.explored + turns
        while frontier and self.explored != last:
            at = heappop(frontier)[2]
            if expanded[at]:  # a cheaper entry for this cell came first
                continue
            expanded[at] = True
            self.explored += 1
            if trace:
                trace.expand(at)
            if at == goal:
                frontier.clear()
                return
            so_far = costs[at]
            for stride, length in self.moves_from(at):
                if not expanded[to := at + stride]:
                    cost = so_far + length * prices[to]
                    if cost < costs[to]:
                        costs[to], parents[to] = cost, at
                        left = estimate(to) if estimate else 0
                        priority = cost_weight * cost + weight * left
                        heappush(frontier, (priority, left, to))
                        if trace:
                            trace.offer(to, cost / unit)
                            trace.rank(priority / unit, left / unit)

    @classmethod
    def search(cls, grid: SearchGrid, options: SearchOptions) -> Found:
        self = cls(grid, options)
        self.run(grid.goal)
        if not self.expanded[grid.goal]:
            return Found([], self.explored)
        stops = array("i", [grid.goal])
        while stops[-1] != grid.start:
            stops.append(self.parents[stops[-1]])
        stops.reverse()
        return Found(self.path_through(stops), self.explored)


class Dijkstra(AStar):
    """Goes by the cost alone."""

    def estimator(self, options: SearchOptions) -> None:
        return None

    def run(self, goal: int | None) -> None:
        grid, frontier = self.grid, self.begin()
        suits_numpy = grid.is_large and not grid.is_sparse and not self.trace
        while frontier:
            if suits_numpy and len(frontier) >= WIDE:
                from mazepy.search.wavefronts import expand_cheapest

                tables = self.costs, self.parents, self.expanded
                frontier, explored = expand_cheapest(grid, tables, frontier, goal, WIDE // 2)
                self.explored += explored
            self.expand(frontier, goal, turns=max(WIDE, len(frontier)))


class Greedy(AStar):
    """Goes by the estimate alone."""

    cost_weight = 0


class JumpPoint(AStar):
    """A* whose moves are jumps (Harabor and Grastien, 2011). Every open cell costs 1 to it.

    Of the many equally short ways across open floor it tries just one: the way that takes its
    *leading* steps first. Those are the diagonal steps or, in a maze without them, the vertical
    ones. Only the end of a wall can force a route to break that order, so the search jumps to the
    next such place, and keeps the cells in between off its frontier.
    """

    def __init__(self, grid: SearchGrid, options: SearchOptions) -> None:
        super().__init__(grid, options)
        self.prices = grid.layout.floor
        width = grid.width
        self._height = len(grid.cells) // width
        self._goal_by_column = self._by_column(grid.goal)
        # The plain steps that branch off each leading step, and the sides of each plain step.
        self._branches: dict[int, tuple[int, int]]
        self._sides = dict.fromkeys((-1, 1), (-width, width))
        if grid.maze.diagonal:
            self._branches = {a + b: (a, b) for a in (-width, width) for b in (-1, 1)}
            self._sides |= dict.fromkeys((-width, width), (-1, 1))
        else:
            self._branches = dict.fromkeys((-width, width), (-1, 1))

    def moves_from(self, at: int) -> Iterator[Move]:
        headings = self._headings(at)
        for stride, length in super().moves_from(at):
            if stride in headings:
                jump = self._lead if stride in self._branches else self._scan
                if (to := jump(at, stride)) is not None:
                    yield to - at, length * ((to - at) // stride)

    def path_through(self, stops: array[int]) -> array[int]:
        path = stops[:1]
        for jump in pairwise(stops):
            path.extend(self.grid.line(*jump))
        return path

    def _headings(self, at: int) -> list[int]:
        """Return the strides worth trying from `at`, given the way by which it was reached."""
        if at == self.grid.start:
            return self.grid.strides
        ahead = self.grid.heading(self.parents[at], at)
        if ahead in self._branches:
            return [ahead, *self._branches[ahead]]
        forced = [side for side in self._sides[ahead] if not self.prices[at - ahead + side]]
        return [ahead, *forced, *(ahead + side for side in forced)]

    def _scan(self, at: int, stride: int) -> int | None:
        """Take plain steps as far as the goal, or a cell where a wall to one side has ended."""
        scan = _scan_forwards if stride > 0 else _scan_backwards
        if stride in (-1, 1):
            steps = scan(self.prices, at, self.grid.width, self.grid.goal)
        else:
            columns = self.grid.layout.floor_by_column
            steps = scan(columns, self._by_column(at), self._height, self._goal_by_column)
        return at + steps * stride if steps else None

    def _by_column(self, at: int) -> int:
        return at % self.grid.width * self._height + at // self.grid.width

    def _lead(self, at: int, stride: int) -> int | None:
        """Take leading steps as far as the goal, or a cell from which a scan finds something."""
        exit_bit = 1 << self.grid.strides.index(stride)
        one, other = self._branches[stride]
        while self._exits[at] & exit_bit:
            at += stride
            if at == self.grid.goal or self._scan(at, one) or self._scan(at, other):
                return at
        return None


# Many jump points can scan the same long line, so a Python loop over its cells would be slow.
# `bytes.find` crosses the longest line in about the time of one turn of such a loop.


def _scan_forwards(floor: bytes, at: int, width: int, goal: int) -> int:
    """Return the steps along a line of `floor` to the next stop, or 0 if a wall comes first."""
    if not floor[at + 1]:
        return 0
    stop = wall = floor.find(0, at)
    if at < goal < stop:
        stop = goal
    for side in (-width, width):
        closed = floor.find(0, at + side, stop + side)
        if closed >= 0 and (opening := floor.find(1, closed, stop + side)) >= 0:
            stop = opening - side
    return 0 if stop == wall else stop - at


def _scan_backwards(floor: bytes, at: int, width: int, goal: int) -> int:
    if not floor[at - 1]:
        return 0
    stop = wall = floor.rfind(0, 0, at)
    if stop < goal < at:
        stop = goal
    for side in (-width, width):
        closed = floor.rfind(0, stop + side + 1, at + side + 1)
        if closed >= 0 and (opening := floor.rfind(1, stop + side + 1, closed)) >= 0:
            stop = opening - side
    return 0 if stop == wall else at - stop
