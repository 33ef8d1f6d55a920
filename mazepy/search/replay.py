"""Watch a solver: the picture at any step of its search, in any order, and the reason for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from heapq import nsmallest
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, check_any_maze
from mazepy.search.explanations import Choice, Figures
from mazepy.search.grid import Grid
from mazepy.search.heuristics import Heuristic
from mazepy.search.marks import FROM_GOAL, FRONTIER, route_marks
from mazepy.search.players import figures_of
from mazepy.search.protocol import Progress
from mazepy.search.route import Route, route_cells
from mazepy.search.solvers import Solver
from mazepy.search.solving import Algorithm, checked_options, choose, overridden, solve
from mazepy.search.solving.routes import run
from mazepy.search.trace import NOWHERE, Trace

_WITHOUT_LINKS = bytes(mark & 15 for mark in range(256))
_FROM_GOAL_IF_SEEN = bytes(FROM_GOAL if mark & 15 else 0 for mark in range(256))


class Frame(NamedTuple):
    """A mark for each cell, and the cell being worked on; both by `row * cols + col`."""

    marks: bytes
    head: int | None


class Explanation(NamedTuple):
    """Why a step took its cell, and the first cells of the frontier after it, the next first."""

    why: str
    taken: Figures | None
    frontier: tuple[Figures, ...]
    waiting: int  # on the whole frontier


class Replay:
    """A finished search. Each of its `length` steps expands, fills or enters one cell."""

    def __init__(
        self, route: Route, grid: Grid, solver: Solver, trace: Trace, weight: float
    ) -> None:
        self.route = route
        self.length = route.explored
        self._grid, self._trace, self._weight = grid, trace, weight
        self._player = solver.player(grid, trace)
        self._adds, self._frontier, self._why = solver.adds, solver.frontier, solver.why
        self._rows = grid.rows()
        self._answer = int.from_bytes(route_marks(route))

    def frame(self, step: int, *, sides: bool = False) -> Frame:
        """Return the picture after `step` steps. The last one shows the answer as its route.

        With `sides`, the cells that were reached from the goal have FROM_GOAL in their marks.
        """
        self._seek(step)
        marks = self._without_ring(self._player.marks)
        if step == self.length:
            progress = int.from_bytes(marks.translate(_WITHOUT_LINKS))
            marks = (progress | self._answer).to_bytes(len(marks))
        if sides and self._goal_side:
            far = int.from_bytes(marks.translate(_FROM_GOAL_IF_SEEN)) & self._goal_side
            marks = (int.from_bytes(marks) | far).to_bytes(len(marks))
        if step == 0:
            return Frame(marks, None)
        has_arrived = step == self.length and self.route.steps is not None
        row, col = self._grid.cell(self._grid.goal if has_arrived else self._player.head)
        return Frame(marks, row * self.route.maze.cols + col)

    def figures(self, index: int) -> Figures | None:
        """Return what the solver holds for a cell at the step last framed or explained.

        Its `g` is a cost for the solvers that weigh costs, and otherwise a number of steps. At
        the last step, the answer's cells count up from the start.
        """
        cell = divmod(index, self.route.maze.cols)
        held = self._player.figures(self._grid.number(cell))
        if self._player.step < self.length:
            return held
        if not self._player.remembers:
            held = None
        if cell not in self._along_route:
            return held
        g, parent = self._along_route[cell]
        return held._replace(g=g, parent=parent) if held else Figures(cell, g, parent)

    def distance(self, index: int) -> float | None:
        figures = self.figures(index)
        return figures.g if figures else None

    def explain(self, step: int, most: int = 10) -> Explanation:
        """Say why `step` took its cell, and list at most so many cells of the frontier."""
        self._seek(step)
        why, taken = self._reason(step) if step else ("", None)
        waiting = self._waiting()
        first = nsmallest(most, waiting, key=self._turn())
        return Explanation(why, taken, tuple(map(self._offered, first)), len(waiting))

    def _reason(self, step: int) -> tuple[str, Figures | None]:
        player, grid, earlier = self._player, self._grid, list[Cell]()
        head, taken = player.head, player.figures(player.head)
        for before in range(max(step - 2, 0), step):
            player.seek(before)
            earlier[:0] = [grid.cell(player.head)] if before else []
        others = [offer for offer in self._waiting() if self._trace.cells[offer] != head]
        runner_up = cheapest = None
        if others:
            runner_up = self._offered(min(others, key=self._turn()))
            cheapest = self._offered(min(others, key=self._trace.distances.__getitem__))
        player.seek(step)
        known = grid.maze, self._weight, grid.cell(head), taken, tuple(earlier)
        return self._why(Choice(*known, runner_up, cheapest)), taken

    def _waiting(self) -> list[int]:
        """Return the offer by which each cell of the frontier waits."""
        states, offers, at = self._player.marks.translate(_WITHOUT_LINKS), [], NOWHERE
        while (at := states.find(FRONTIER, at + 1)) >= 0:
            offers.append(self._trace.offer_to(at, self._player.step))
        return offers

    def _offered(self, offer: int) -> Figures:
        return figures_of(self._grid, self._trace, offer)

    def _turn(self) -> Callable[[int], Any]:
        """Return the key that sorts offers in the order in which they will be taken."""
        trace = self._trace
        if self._frontier == "heap":
            return lambda n: (trace.priorities[n], trace.estimates[n], trace.cells[n])
        return (lambda offer: -offer) if self._frontier == "stack" else (lambda offer: offer)

    def _seek(self, step: int) -> None:
        if step not in range(self.length + 1):
            problem = msg(
                "this search has steps 0 to {last}, not {given}", last=self.length, given=repr(step)
            )
            raise MazeError(problem)
        self._player.seek(step)

    def _without_ring(self, table: bytes | bytearray) -> bytes:
        with memoryview(table) as ringed:
            return b"".join([ringed[row] for row in self._rows])

    @cached_property
    def _goal_side(self) -> int:
        return int.from_bytes(self._without_ring(self._trace.sides))

    @cached_property
    def _along_route(self) -> dict[Cell, tuple[float, Cell | None]]:
        """Each cell of the answer, with its distance along it and the cell before it."""
        maze, path, total = self.route.maze, route_cells(self.route), 0.0
        along: dict[Cell, tuple[float, Cell | None]] = dict.fromkeys(path[:1], (total, None))
        for last, (row, col) in pairwise(path):
            is_one = self._adds == "steps" or not maze.diagonal
            length = 1 if is_one else hypot(row - last[0], col - last[1])
            total += length * maze.cells[row * maze.cols + col] if self._adds == "cost" else length
            along[row, col] = total, last
        return along


def replay(
    maze: AnyMaze,
    algorithm: Algorithm,
    *,
    budget: float | None = None,
    progress: Progress | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> Replay:
    """Solve as `solve` does, and keep what is needed to watch it."""
    return Replay(*_traced(maze, algorithm, budget, progress, heuristic, weight), weight)


def search_order(
    maze: AnyMaze,
    algorithm: str | None = None,
    *,
    diagonal: bool | None = None,
    budget: float | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> tuple[Cell, ...]:
    """Return the cells that `solve` counts as `explored`, in the order in which it takes them."""
    maze = overridden(maze, diagonal, start, goal)
    route, grid, solver, trace = _traced(maze, algorithm, budget, None, heuristic, weight)
    return tuple(grid.cells_at(solver.player.heads(grid, trace, route.explored)))


def _traced(
    maze: AnyMaze,
    algorithm: Algorithm,
    budget: float | None,
    progress: Progress | None,
    heuristic: Heuristic,
    weight: float,
) -> tuple[Route, Grid, Solver, Trace]:
    check_any_maze(maze)
    options = checked_options(budget, progress, heuristic, weight)
    if algorithm is None:  # in a large maze, which solver that is depends on which succeeds
        algorithm = solve(maze, heuristic=heuristic, weight=weight).algorithm
    name, solver = choose(maze, algorithm, options.is_tuned)
    grid = Grid(maze)
    trace = Trace(len(grid.cells))
    return run(grid, name, solver, options._replace(trace=trace)), grid, solver, trace
