"""Brute force a corridor at a time: the same routes in the same order, in far fewer turns.

A route that enters a corridor has no choice until the far end, so each corridor is walked once,
and after that its cells and its cost are added up in one go.
"""

from __future__ import annotations

import sys
from array import array

from mazepy.search.grid import BITS_SET, UNREACHED, Grid, Move
from mazepy.search.marks import ORIGIN, VISITED
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Position

LONGEST = 1024  # a longer corridor is cut in parts, since a search can report only between them


class Junction:
    """A cell at which a corridor ends. While it is on the route, `via` is the way that led in."""

    __slots__ = ("at", "leaving", "via")

    def __init__(self, at: int, moves: tuple[Move, ...]) -> None:
        self.at = at
        self.via: Corridor | None = None
        self.leaving = [Corridor(self, move) for move in moves]


class Corridor:
    """The cells that follow one move: as far as a junction, a dead end or an end of the maze."""

    __slots__ = ("cells", "cost", "end", "inner", "length", "move", "onward", "origin")

    # These are set when it is first walked.
    end: Junction
    cells: array[int]
    length: int
    inner: int  # the cells entered when no route can go on from its end
    cost: int
    onward: tuple[Corridor, ...]  # those that leave its end, but for the way back

    def __init__(self, origin: Junction, move: Move) -> None:
        self.origin, self.move = origin, move


class _BudgetSpentError(Exception):
    pass


def suits_corridors(grid: Grid) -> bool:
    """Tell whether a route has too few corridors to exhaust the call stack."""
    junctions = len(grid.layout.exits.translate(BITS_SET).translate(None, bytes([0, 1, 2])))
    deepest = junctions + len(grid.cells) // LONGEST
    return grid.start != grid.goal and deepest < min(sys.getrecursionlimit(), 1000) // 2


class CorridorSearch:
    def __init__(self, grid: Grid, options: Options, budget: int, stint: int) -> None:
        self._grid, self._options, self._budget, self._stint = grid, options, budget, stint
        self._junctions: dict[int, Junction] = {}
        self._start, self._goal = self._junction(grid.start), self._junction(grid.goal)
        self._start.via = Corridor(self._start, (0, 0))  # it is always on the route
        self._seen = bytearray(len(grid.cells))
        self._seen[grid.start] = ORIGIN << 4 | VISITED
        self._reported = 0

    def run(self) -> tuple[Found, bool]:
        """Return what was found, and whether every route was tried within the budget."""
        goal, budget, until = self._goal, self._budget, self._report(self._start, 0, 1)
        routes, best_cost, best = 0, UNREACHED, list[Corridor]()

        def try_each(corridors: tuple[Corridor, ...], cost: int, entered: int) -> int:
            """Try every way on, and return how many cells have been entered by then."""
            nonlocal routes, best_cost, best, until
            for corridor in corridors:
                try:
                    end = corridor.end
                except AttributeError:  # unlike an `if`, this costs nothing once it is walked
                    end = self._walk(corridor)
                if end.via is not None:
                    entered += corridor.inner
                elif end is not goal:
                    end.via = corridor
                    entered += corridor.length
                    if entered >= until:
                        until = self._report(end, cost + corridor.cost, entered)
                    entered = try_each(corridor.onward, cost + corridor.cost, entered)
                    end.via = None
                elif (entered := entered + corridor.length) <= budget:
                    routes += 1
                    if cost + corridor.cost < best_cost:
                        best_cost = cost + corridor.cost
                        best = [*self._route_to(corridor.origin), corridor]
            return entered

        try:
            entered = try_each(tuple(self._start.leaving), 0, 1)
        except _BudgetSpentError:
            entered = budget + 1
        if entered > budget > self._reported and self._options.progress:
            self._options.progress(budget)
        path = array("i", [self._grid.start] if best else [])
        for corridor in best:
            path += corridor.cells
        return Found(path, min(entered, budget), routes), entered <= budget

    def _report(self, head: Junction, cost: int, entered: int) -> int:
        """Tell the trace and the caller how far the search has got; return when to tell next."""
        if entered > self._budget:
            raise _BudgetSpentError
        if self._options.trace:
            self._options.trace.keep(Position(entered, head.at, cost, self._marks(head)))
        if self._options.progress:
            self._options.progress(entered)
        self._reported = entered
        return min(entered + self._stint, self._budget + 1)

    def _marks(self, head: Junction) -> bytes:
        marks, last = self._seen.copy(), self._grid.start
        links, kinds = self._grid.layout.steps.links, self._grid.kinds
        for corridor in self._route_to(head):
            for at in corridor.cells:
                marks[at], last = links[kinds[last]][at - last] << 4 | VISITED, at
        return bytes(marks)

    def _route_to(self, junction: Junction) -> list[Corridor]:
        route = []
        while junction is not self._start and junction.via:
            route.append(junction.via)
            junction = junction.via.origin
        return route[::-1]

    def _junction(self, at: int) -> Junction:
        if at not in self._junctions:
            self._junctions[at] = Junction(at, self._grid.moves[self._grid.layout.choices[at]])
        return self._junctions[at]

    def _walk(self, corridor: Corridor) -> Junction:
        grid, moves, exits = self._grid, self._grid.moves, self._grid.layout.choices
        at, (stride, length), cells, cost = corridor.origin.at, corridor.move, array("i"), 0
        while True:
            at += stride
            cells.append(at)
            cost += length * grid.cells[at]
            self._seen[at] |= VISITED
            ways = moves[exits[at]]
            if len(ways) != 2 or at == grid.goal or at == grid.start or len(cells) == LONGEST:
                break
            stride, length = ways[1] if ways[0][0] == -stride else ways[0]
        corridor.end = end = self._junction(at)
        corridor.cells, corridor.cost = cells, cost
        corridor.length, corridor.inner = len(cells), len(cells) - 1
        corridor.onward = tuple(way for way in end.leaving if way.move[0] != -stride)
        if not corridor.onward and end is not self._goal and end is not self._start:
            end.via, corridor.inner = corridor, len(cells)  # a dead end needs no call of its own
        return end
