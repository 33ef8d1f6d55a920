"""The classic brute force: backtrack over every self-avoiding route, with no pruning."""

from __future__ import annotations

from array import array

from mazepy.messages import msg, plural
from mazepy.search.algorithms.corridors import CorridorSearch, suits_corridors
from mazepy.search.grid import UNREACHED, Grid
from mazepy.search.marks import ORIGIN, VISITED
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Position

DEFAULT_BUDGET = 12_000_000  # cells entered
STINT = 16_384  # cells entered between two reports, in a small maze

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


def brute_force(grid: Grid, options: Options) -> Found:
    """Return the first of the cheapest routes among those completed within the budget.

    A trace is given the first position and then one now and then, to play the search again from.
    """
    budget = options.budget or DEFAULT_BUDGET
    stint = max(STINT, len(grid.cells) // 16)  # long enough to outweigh copying the marks
    if suits_corridors(grid):
        found, is_finished = CorridorSearch(grid, options, budget, stint).run()
    else:
        found, is_finished = _cell_by_cell(grid, options, budget, stint)
    return found if is_finished else found._replace(gave_up=_spent(budget, bool(found.path)))


def _cell_by_cell(grid: Grid, options: Options, budget: int, stint: int) -> tuple[Found, bool]:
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
    # Copying each better route as it turned up would cost more than going back for the last.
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
