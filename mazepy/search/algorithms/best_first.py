"""Dijkstra, A* and greedy search: one loop, which always expands the most promising cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from mazepy.search.grid import DIAGONAL, UNREACHED, Entry, Grid, Move
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Trace

WIDE = 200  # from this many entries on, Dijkstra's frontier is quicker to expand in NumPy


class BestFirst:
    """The shared loop. A cell's priority is its cost so far, weighted, plus an estimate."""

    cost_weight = 1

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.prices = grid.cells  # of entering each cell, for each unit of a move's length
        self.costs = array("q", [UNREACHED]) * len(grid.cells)
        self.parents = array("i", [grid.start]) * len(grid.cells)
        self.expanded = bytearray(len(grid.cells))
        self.explored = 0
        self._exits, self._moves = grid.exits, grid.moves

    def moves_from(self, at: int) -> Iterable[Move]:
        return self._moves[self._exits[at]]

    def estimator(self) -> Callable[[int], int] | None:
        """Return a function that never overstates the cost from a cell to the goal."""
        return None

    def path_through(self, stops: list[int]) -> list[int]:
        return stops

    def run(self, goal: int | None, trace: Trace | None = None) -> None:
        """Expand cells up to and including `goal`; with None, all that can be reached."""
        self.expand(self.begin(trace), goal, trace)

    def begin(self, trace: Trace | None) -> list[Entry]:
        self.costs[self.grid.start] = 0
        if trace:
            trace.begin(self.grid.start)
        return [(0, 0, self.grid.start)]

    def expand(
        self, frontier: list[Entry], goal: int | None, trace: Trace | None, turns: int = -1
    ) -> None:
        """Take cells off the heap for so many turns, or to the end, which leaves it empty."""
        costs, parents, prices, expanded = self.costs, self.parents, self.prices, self.expanded
        estimate, weight, unit = self.estimator(), self.cost_weight, self.grid.straight
        last = self.explored + turns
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
                        heappush(frontier, (weight * cost + left, left, to))
                        if trace:
                            trace.offer(to, cost / unit)

    @classmethod
    def search(cls, grid: Grid, options: Options) -> Found:
        self = cls(grid)
        self.run(grid.goal, options.trace)
        if not self.expanded[grid.goal]:
            return Found([], self.explored)
        stops = [grid.goal]
        while stops[-1] != grid.start:
            stops.append(self.parents[stops[-1]])
        return Found(self.path_through(stops[::-1]), self.explored)


class Dijkstra(BestFirst):
    """Goes by the cost alone."""

    def run(self, goal: int | None, trace: Trace | None = None) -> None:
        frontier = self.begin(trace)
        while frontier:
            if self.grid.is_large and len(frontier) >= WIDE and not trace:
                from mazepy.search.algorithms.wavefront import expand_cheapest

                tables = self.costs, self.parents, self.expanded
                frontier, explored = expand_cheapest(self.grid, *tables, frontier, goal, WIDE // 2)
                self.explored += explored
            self.expand(frontier, goal, trace, turns=max(WIDE, len(frontier)))


class AStar(BestFirst):
    """Adds what the rest of the way would cost with no walls and no terrain."""

    def estimator(self) -> Callable[[int], int]:
        width, straight = self.grid.width, self.grid.straight
        goal_row, goal_col = divmod(self.grid.goal, width)
        saving = 2 * straight - DIAGONAL if self.grid.maze.diagonal else 0

        def estimate(at: int) -> int:
            down, across = abs(at // width - goal_row), abs(at % width - goal_col)
            return (down + across) * straight - (down if down < across else across) * saving

        return estimate


class Greedy(AStar):
    """Goes by the estimate alone."""

    cost_weight = 0
