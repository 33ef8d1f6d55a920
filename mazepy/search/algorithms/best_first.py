"""Dijkstra, A* and greedy search: one loop, which always expands the most promising cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from mazepy.search.grid import UNREACHED, Entry, Grid, Move
from mazepy.search.heuristics import estimator
from mazepy.search.protocol import Found, Options

WIDE = 200  # from this many entries on, Dijkstra's frontier is quicker to expand in NumPy


class BestFirst:
    """The shared loop. A cell's priority is its cost so far plus an estimate, each weighted."""

    cost_weight = 1

    def __init__(self, grid: Grid, options: Options) -> None:
        self.grid, self.trace = grid, options.trace
        self.weight = options.weight if self.cost_weight else 1  # alone, it would change no order
        self.estimate = self.estimator(options)
        self.prices = grid.cells  # of entering each cell, for each unit of a move's length
        self.costs = grid.table("q", UNREACHED)
        self.parents = grid.table("i", grid.start)
        self.expanded = grid.table()
        self.explored = 0
        self._exits, self._moves = grid.exits, grid.moves

    def moves_from(self, at: int) -> Iterable[Move]:
        return self._moves[self._exits[at]]

    def estimator(self, options: Options) -> Callable[[int], float] | None:
        """Return a function that guesses the cost from a cell to the goal."""
        return estimator(self.grid, options.heuristic)

    def path_through(self, stops: array[int]) -> array[int]:
        return stops

    def run(self, goal: int | None) -> None:
        """Expand cells up to and including `goal`; with None, all that can be reached."""
        self.expand(self.begin(), goal)

    def begin(self) -> list[Entry]:
        start, unit = self.grid.start, self.grid.straight
        left = self.estimate(start) if self.estimate else 0
        self.costs[start] = 0
        if self.trace:
            self.trace.begin(start)
            self.trace.rank(self.weight * left / unit, left / unit)
        return [(self.weight * left, left, start)]

    def expand(self, frontier: list[Entry], goal: int | None, turns: int = -1) -> None:
        """Take cells off the heap for so many turns, or to the end, which leaves it empty."""
        costs, parents, prices, expanded = self.costs, self.parents, self.prices, self.expanded
        estimate, cost_weight, weight = self.estimate, self.cost_weight, self.weight
        trace, unit, last = self.trace, self.grid.straight, self.explored + turns
        while frontier and self.explored != last:
            at = heappop(frontier)[2]
            if expanded[at]:  # an entry that a cheaper one overtook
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
    def search(cls, grid: Grid, options: Options) -> Found:
        self = cls(grid, options)
        self.run(grid.goal)
        if not self.expanded[grid.goal]:
            return Found([], self.explored)
        stops = array("i", [grid.goal])
        while stops[-1] != grid.start:
            stops.append(self.parents[stops[-1]])
        stops.reverse()
        return Found(self.path_through(stops), self.explored)


class Dijkstra(BestFirst):
    """Goes by the cost alone."""

    def estimator(self, options: Options) -> None:
        return None

    def run(self, goal: int | None) -> None:
        grid, frontier = self.grid, self.begin()
        vectorise = grid.is_large and not grid.is_sparse and not self.trace
        while frontier:
            if vectorise and len(frontier) >= WIDE:
                from mazepy.search.algorithms.wavefront import expand_cheapest

                tables = self.costs, self.parents, self.expanded
                frontier, explored = expand_cheapest(grid, tables, frontier, goal, WIDE // 2)
                self.explored += explored
            self.expand(frontier, goal, turns=max(WIDE, len(frontier)))


class AStar(BestFirst):
    """Goes by the sum of the two."""


class Greedy(BestFirst):
    """Goes by the estimate alone."""

    cost_weight = 0
