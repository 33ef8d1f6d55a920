"""The classic brute force: backtrack over every self-avoiding route, with no pruning."""

from __future__ import annotations

from mazepy.messages import msg, plural
from mazepy.search.grid import UNREACHED, Grid
from mazepy.search.marks import ORIGIN, VISITED
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Position

DEFAULT_BUDGET = 12_000_000  # cells entered

_LINK_OF_MARK = bytes(mark >> 4 for mark in range(256))


class Backtracker:
    """Brute force that can stop after any cell, and go on from there.

    It has no stack. Each cell of the current route links to the one before it, and the link
    that leads back to a cell also tells which of that cell's moves were tried.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.marks = bytearray(len(grid.cells))
        self.marks[grid.start] = ORIGIN << 4 | VISITED
        self.entered, self.at, self.cost = 1, grid.start, 0
        self.finished = False
        self.routes, self.best_cost, self.best_marks = 0, UNREACHED, b""
        self._exits = bytearray(grid.exits)
        self._exits[grid.goal] = 0  # a route ends at the goal
        moves = [(stride, length, grid.links[stride]) for stride, length in grid.all_moves]
        # By link: the move that made it, and the exits that come after that move.
        self._retreats = {
            link: (stride, length, -2 << k) for k, (stride, length, link) in enumerate(moves)
        }
        self._advances = [
            tuple((stride, length, grid.links[stride] << 4 | VISITED) for stride, length in each)
            for each in grid.moves
        ]
        if grid.start == grid.goal:
            self._complete(0)

    def position(self) -> Position:
        return Position(self.entered, self.at, self.cost, bytes(self.marks))

    def restore(self, position: Position) -> None:
        self.entered, self.at, self.cost, self.marks[:] = position

    def run(self, until: int) -> None:
        """Go on until `until` cells have been entered in all, or every route has been tried."""
        marks, exits, advances, retreats = self.marks, self._exits, self._advances, self._retreats
        entered, at, cost = self.entered, self.at, self.cost
        prices, goal, untried = self.grid.cells, self.grid.goal, exits[at]
        while entered < until:
            for stride, length, mark in advances[untried]:
                if marks[at + stride] <= VISITED:  # it has no link, so it is off the route
                    at += stride
                    marks[at], untried = mark, exits[at]
                    cost += length * prices[at]
                    entered += 1
                    if at == goal:
                        self._complete(cost)
                    break
            else:
                if (link := marks[at] >> 4) == ORIGIN:
                    self.finished = True
                    break
                stride, length, later = retreats[link]
                marks[at] = VISITED
                cost -= length * prices[at]
                at -= stride
                untried = exits[at] & later
        self.entered, self.at, self.cost = entered, at, cost

    def route_to(self, at: int, marks: bytes | bytearray) -> list[int]:
        return self.grid.follow(marks.translate(_LINK_OF_MARK), at)

    def _complete(self, cost: int) -> None:
        self.routes += 1
        if cost < self.best_cost:
            self.best_cost, self.best_marks = cost, bytes(self.marks)


def brute_force(grid: Grid, options: Options) -> Found:
    """Return the first of the cheapest routes among those completed within the budget.

    A trace is given the first position and then one now and then, to play the search again from.
    """
    budget, progress, trace = options.budget or DEFAULT_BUDGET, options.progress, options.trace
    tracker = Backtracker(grid)
    stint = max(16_384, len(grid.cells) // 16)  # long enough to outweigh copying the marks
    for until in range(1, budget + stint, stint):
        tracker.run(min(until, budget))
        if tracker.finished:
            break
        if trace:
            trace.keep(tracker.position())
        if progress:
            progress(tracker.entered)
    entered, routes, best = tracker.entered, tracker.routes, tracker.best_marks
    if not tracker.finished:
        tracker.run(entered + 1)  # the budget may have been just enough
    path = tracker.route_to(grid.goal, best) if best else []
    return Found(path, entered, routes, None if tracker.finished else _spent(budget, bool(best)))


def _spent(budget: int, has_route: bool) -> str:
    outlook = msg("there may be a shorter route") if has_route else msg("there may be a route")
    return plural(
        "brute force used up its budget of {count:,} cell",
        "brute force used up its budget of {count:,} cells",
        budget,
    ).with_aside(outlook)
