"""The classic brute force: try every route that does not cross itself.

`Backtracker` goes a cell at a time, and can be paused to be watched. `CorridorSearch` tries the
same routes in the same order, about seven times as fast in a maze of corridors: it walks each
corridor once, and after that adds its cells and its cost in one go.
"""

from __future__ import annotations

import sys
from array import array

from mazepy.messages import msg, plural
from mazepy.search.grid import BITS_SET, UNREACHED, Move, SearchGrid
from mazepy.search.protocol import Found, Position, SearchOptions
from mazepy.search.route import ORIGIN
from mazepy.timeline import VISITED

DEFAULT_BUDGET = 12_000_000  # cells entered
STINT = 16_384  # cells entered between two reports, in a small maze
STINTS_A_MAZE = 16  # in a large one, where each report copies many marks
LONGEST = 1024  # a longer corridor is cut in parts, since a search can report only between them
DEEPEST = 500  # corridors on one route; each takes a level of the call stack

_LINK_OF_MARK = bytes(mark >> 4 for mark in range(256))


class Backtracker:
    """Brute force that can stop after any cell, and go on from there.

    It has no stack. Each cell of the current route links to the one before it, and the link
    that leads back to a cell also tells which of that cell's moves were tried.
    """

    def __init__(self, grid: SearchGrid) -> None:
        self.grid = grid
        self.marks = bytearray(len(grid.cells))
        self.marks[grid.start] = ORIGIN << 4 | VISITED
        self.entered, self.at, self.cost = 1, grid.start, 0
        self.finished = False
        self.routes, self.best_cost = 0, UNREACHED
        self.best_entered = 0  # how many cells had been entered when the best route was complete
        steps, choices = grid.layout.steps, grid.layout.choices
        self._exits = bytearray(choices) if grid.ring else array("i", choices)
        self._exits[grid.goal] = 0  # a route ends at the goal
        self._advances = steps.by_choice(
            lambda step: (step.stride, step.length, step.link << 4 | VISITED)
        )
        # By kind and stride: a move's length, and a mask that drops it and the moves before it.
        self._retreats = [
            {
                step.stride: (step.length, ~sum(1 << tried.side for tried in each[: k + 1]))
                for k, step in enumerate(each)
            }
            for each in steps.by_kind
        ]
        if grid.start == grid.goal:
            self._complete(0, 1)

    def position(self) -> Position:
        return Position(self.entered, self.at, self.cost, bytes(self.marks))

    def restore(self, position: Position) -> None:
        self.entered, self.at, self.cost, self.marks[:] = position

    def run(self, until: int) -> None:
        """Go on until `until` cells have been entered in all, or every route has been tried."""
        marks, exits, advances, retreats = self.marks, self._exits, self._advances, self._retreats
        entered, at, cost = self.entered, self.at, self.cost
        prices, goal, untried = self.grid.cells, self.grid.goal, exits[at]
        backs, kinds = self.grid.layout.steps.backs, self.grid.kinds
        while entered < until:
            for stride, length, mark in advances[untried]:
                if marks[at + stride] <= VISITED:  # it has no link, so it is off the route
                    at += stride
                    marks[at], untried = mark, exits[at]
                    cost += length * prices[at]
                    entered += 1
                    if at == goal:
                        self._complete(cost, entered)
                    break
            else:
                if (link := marks[at] >> 4) == ORIGIN:
                    self.finished = True
                    break
                marks[at], price, back = VISITED, prices[at], backs[kinds[at]][link]
                at += back
                length, later = retreats[kinds[at]][-back]
                cost -= length * price
                untried = exits[at] & later
        self.entered, self.at, self.cost = entered, at, cost

    def route(self) -> array[int]:
        return self.grid.follow(self.marks.translate(_LINK_OF_MARK), self.at)

    def _complete(self, cost: int, entered: int) -> None:
        self.routes += 1
        if cost < self.best_cost:
            self.best_cost, self.best_entered = cost, entered


def brute_force(grid: SearchGrid, options: SearchOptions) -> Found:
    """Return the first of the cheapest routes among those completed within the budget.

    A trace is given the first position and then one now and then, to play the search again from.
    """
    budget = options.budget or DEFAULT_BUDGET
    stint = max(STINT, len(grid.cells) // STINTS_A_MAZE)
    if suits_corridors(grid):
        found, is_finished = CorridorSearch(grid, options, budget, stint).run()
    else:
        found, is_finished = _cell_by_cell(grid, options, budget, stint)
    return found if is_finished else found._replace(gave_up=_spent(budget, bool(found.path)))


def _cell_by_cell(
    grid: SearchGrid, options: SearchOptions, budget: int, stint: int
) -> tuple[Found, bool]:
    tracker = Backtracker(grid)
    position = before_best = tracker.position()
    for until in range(1, budget + stint, stint):
        tracker.run(min(until, budget))
        if tracker.best_entered > position.entered:
            before_best = position
        if tracker.finished:
            break
        position = tracker.position()
        if options.trace:
            options.trace.keep(position)
        if options.progress:
            options.progress(tracker.entered)
    entered, routes, best_entered = tracker.entered, tracker.routes, tracker.best_entered
    if not tracker.finished:
        tracker.run(entered + 1)  # the budget may have been just enough
    is_finished = tracker.finished
    # It is quicker to find the best route again than to copy each route that was the best so far.
    tracker.restore(before_best)
    tracker.run(best_entered)
    return Found(tracker.route() if routes else [], entered, routes), is_finished


def _spent(budget: int, has_route: bool) -> str:
    outlook = msg("there may be a shorter route") if has_route else msg("there may be a route")
    return plural(
        "brute force used up its budget of {count:,} cell",
        "brute force used up its budget of {count:,} cells",
        budget,
    ).with_aside(outlook)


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


def suits_corridors(grid: SearchGrid) -> bool:
    """Tell whether the call stack has room for the corridors of any route."""
    junctions = len(grid.layout.exits.translate(BITS_SET).translate(None, bytes([0, 1, 2])))
    deepest = junctions + len(grid.cells) // LONGEST
    return grid.start != grid.goal and deepest < min(sys.getrecursionlimit() // 2, DEEPEST)


class CorridorSearch:
    def __init__(self, grid: SearchGrid, options: SearchOptions, budget: int, stint: int) -> None:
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
