"""Watch a solver: the picture at any step of its search, in any order."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Maze, check_maze
from mazepy.messages import msg
from mazepy.search.grid import Grid
from mazepy.search.marks import route_marks
from mazepy.search.players import Player
from mazepy.search.route import Route
from mazepy.search.solving import Algorithm, checked_options, choose, run
from mazepy.search.trace import Trace

_WITHOUT_LINKS = bytes(mark & 15 for mark in range(256))


class Frame(NamedTuple):
    """A mark for each cell, and the cell being worked on; both by `row * cols + col`."""

    marks: bytes
    head: int | None


class Replay:
    """A finished search. Each of its `length` steps expands, fills or enters one cell."""

    def __init__(self, route: Route, grid: Grid, player: Player, adds: str) -> None:
        self.route = route
        self.length = route.explored
        self._grid, self._player, self._adds = grid, player, adds
        self._step = 0
        self._rows = grid.rows()
        self._answer = int.from_bytes(route_marks(route))

    def frame(self, step: int) -> Frame:
        """Return the picture after `step` steps. The last one shows the answer as its route."""
        if step not in range(self.length + 1):
            raise MazeError(
                msg(
                    "this search has steps 0 to {last}, not {given}",
                    last=self.length,
                    given=repr(step),
                )
            )
        self._player.seek(step)
        self._step = step
        with memoryview(self._player.marks) as ringed:
            marks = b"".join([ringed[row] for row in self._rows])
        if step == self.length:
            progress = int.from_bytes(marks.translate(_WITHOUT_LINKS))
            marks = (progress | self._answer).to_bytes(len(marks))
        if step == 0:
            return Frame(marks, None)
        has_arrived = step == self.length and self.route.path
        ((row, col),) = self._grid.cells_at([self._grid.goal if has_arrived else self._player.head])
        return Frame(marks, row * self.route.maze.cols + col)

    def distance(self, index: int) -> float | None:
        """Return the distance that the solver holds for a cell at the step last framed.

        It is a cost for the solvers that weigh costs, and otherwise a number of steps. In
        the last frame, the answer's cells count up from the start.
        """
        if self._step == self.length and (index in self._along_route or not self._player.remembers):
            return self._along_route.get(index)
        return self._player.distance(self._grid.number(divmod(index, self.route.maze.cols)))

    @cached_property
    def _along_route(self) -> dict[int, float]:
        maze, path = self.route.maze, self.route.path
        total = 0.0
        totals = {row * maze.cols + col: total for row, col in path[:1]}
        for (last_row, last_col), (row, col) in pairwise(path):
            index = row * maze.cols + col
            length = 1 if self._adds == "steps" else hypot(row - last_row, col - last_col)
            total += length * maze.cells[index] if self._adds == "cost" else length
            totals[index] = total
        return totals


def replay(
    maze: Maze,
    algorithm: Algorithm,
    *,
    budget: float | None = None,
    progress: Callable[[int], object] | None = None,
) -> Replay:
    """Solve as `solve` does, and keep what is needed to watch it."""
    check_maze(maze)
    name, solver = choose(maze, algorithm)
    grid = Grid(maze)
    trace = Trace(len(grid.cells))
    route = run(grid, name, solver, checked_options(budget, progress)._replace(trace=trace))
    return Replay(route, grid, solver.player(grid, trace), solver.adds)
