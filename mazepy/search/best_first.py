"""Dijkstra, A* and greedy search: one loop, which always expands the most promising cell."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import TYPE_CHECKING

from mazepy.search.grid import DIAGONAL, UNREACHED, Found, Grid, Move

if TYPE_CHECKING:
    from mazepy.search.trace import Trace


class BestFirst:
    """Dijkstra's search, whose priority is the cost so far. Subclasses add an estimate."""

    cost_weight = 1

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.prices = grid.cells  # of entering each cell, for each unit of a move's length
        self.costs = array("q", [UNREACHED]) * len(grid.cells)
        self.parents = array("i", [grid.start]) * len(grid.cells)
        self.explored = 0
        self._exits, self._moves = grid.exits, grid.moves

    def moves_from(self, at: int) -> Iterable[Move]:
        return self._moves[self._exits[at]]

    def estimator(self) -> Callable[[int], int] | None:
        """Return a function that never overstates the cost from a cell to the goal."""
        return None

    def run(self, goal: int | None, trace: Trace | None = None) -> bool:
        """Expand cells up to `goal`, or all with None; tell whether it was reached.

        Ties go to the lower estimate, then to the cell that comes first in reading order.
        """
        costs, parents, prices, start = self.costs, self.parents, self.prices, self.grid.start
        estimate, weight, unit = self.estimator(), self.cost_weight, self.grid.straight
        frontier, expanded = [(0, 0, start)], bytearray(len(costs))
        costs[start] = 0
        if trace:
            trace.begin(start)
        while frontier:
            at = heappop(frontier)[2]
            if expanded[at]:  # an entry that a cheaper one overtook
                continue
            expanded[at] = True
            self.explored += 1
            if trace:
                trace.expand(at)
            if at == goal:
                return True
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
        return False

    @classmethod
    def search(cls, grid: Grid, trace: Trace | None = None) -> Found:
        self = cls(grid)
        if not self.run(grid.goal, trace):
            return Found([], self.explored)
        corners = [grid.goal]
        while corners[-1] != grid.start:
            corners.append(self.parents[corners[-1]])
        return Found(grid.joined(corners[::-1]), self.explored)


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
