"""Watch a solver: the picture at any step of its search, in any order."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Maze, check_maze
from mazepy.search.grid import Grid
from mazepy.search.marks import route_marks
from mazepy.search.players import BruteForcePlayer, Player, TracePlayer
from mazepy.search.route import Route
from mazepy.search.solvers import answer, choose
from mazepy.search.trace import Trace

_WITHOUT_LINKS = bytes(mark & 15 for mark in range(256))


class Frame(NamedTuple):
    """A mark for each cell, and the cell being worked on; both by `row * cols + col`."""

    marks: bytes
    head: int | None


class Replay:
    """A finished search. Each of its `length` steps expands, fills or enters one cell."""

    def __init__(self, route: Route, grid: Grid, player: Player) -> None:
        self.route = route
        self.length = route.explored
        self._grid, self._player = grid, player
        self._rows = grid.rows()
        self._answer = int.from_bytes(route_marks(route))

    def frame(self, step: int) -> Frame:
        """Return the picture after `step` steps. The last one shows the answer as its route."""
        if step not in range(self.length + 1):
            raise MazeError(f"this search has steps 0 to {self.length}, not {step!r}")
        self._player.seek(step)
        with memoryview(self._player.marks) as ringed:
            marks = b"".join([ringed[row] for row in self._rows])
        if step == self.length:
            progress = int.from_bytes(marks.translate(_WITHOUT_LINKS))
            marks = (progress | self._answer).to_bytes(len(marks))
        if step == 0:
            return Frame(marks, None)
        ((row, col),) = self._grid.cells_at([self._player.head])
        return Frame(marks, row * self.route.maze.cols + col)

    def distance(self, index: int) -> float | None:
        """Return the distance that the solver holds for a cell at the step last framed.

        It is a cost for the solvers that weigh costs, and otherwise a number of steps.
        """
        return self._player.distance(self._grid.number(divmod(index, self.route.maze.cols)))


def replay(
    maze: Maze,
    algorithm: str | None,
    *,
    budget: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Replay:
    """Solve as `solve` does, and keep what is needed to watch it."""
    check_maze(maze)
    name, search = choose(maze, algorithm, budget, progress)
    grid = Grid(maze)
    if name == "brute-force":
        player = BruteForcePlayer(grid)
        return Replay(answer(grid, name, partial(search, keep=player.keep)), grid, player)
    trace = Trace(len(grid.cells))
    route = answer(grid, name, partial(search, trace=trace))
    return Replay(route, grid, TracePlayer(grid, trace))
