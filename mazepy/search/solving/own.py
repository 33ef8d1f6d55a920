"""A user's function as a solver: its path is verified, and measured against a best one."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from math import isclose
from typing import Any

from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.search.grid import Grid
from mazepy.search.protocol import Found, Options
from mazepy.search.route import Route
from mazepy.search.solvers import Solver
from mazepy.search.solving.default import cheapest_route
from mazepy.search.solving.routes import cost_of, route_of
from mazepy.search.verify import checked_path

SolverFunction = Callable[[Any], Iterable[Sequence[int]] | None]


def route_from(maze: Maze, cells: object, name: str) -> Route:
    """Verify what the solver called `name` returned, and measure it against a cheapest route.

    An impossible path raises MazeError. With None where there is a route, the solver `gave_up`.
    """
    grid = Grid(maze)
    return route_of(grid, name, _judged(grid, cells, name))


def solver_of(function: SolverFunction, name: str) -> Solver:
    return Solver(
        name,
        msg("It is a function of your own."),
        msg("Its route is checked against a best one."),
        lambda grid, _: _judged(grid, function(grid.maze), name),
        lambda maze: False,
    )


def _judged(grid: Grid, cells: object, name: str) -> Found:
    path = array("i", map(grid.number, checked_path(grid.maze, cells)))
    best = cheapest_route(grid.maze, Options()).cost
    if best is None:
        return Found([], 0, shortest=True)
    if not path:
        missed = msg("{solver} found no route, but there is one", solver=name)
        return Found([], 0, gave_up=missed, shortest=False)
    return Found(path, 0, shortest=isclose(cost_of(grid, path), best, rel_tol=1e-14))
