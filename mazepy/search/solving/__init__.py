"""From a maze and a solver, built in or the user's own, to a `Route`."""

from __future__ import annotations

from dataclasses import replace
from math import isfinite
from numbers import Integral, Real
from typing import cast

from mazepy.errors import MazeError, check_callback
from mazepy.maze import Cell
from mazepy.messages import listed, msg
from mazepy.rooms.maze import AnyMaze, SomeMaze, check_any_maze, check_blocks, with_ends
from mazepy.search.heuristics import Heuristic, check_heuristic
from mazepy.search.protocol import Options, Progress
from mazepy.search.route import Route
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.solving.default import cheapest_route, usual_solver
from mazepy.search.solving.own import SolverFunction, solver_of
from mazepy.search.solving.routes import route_by

Algorithm = str | SolverFunction | None


def solve(
    maze: SomeMaze,
    algorithm: Algorithm = None,
    *,
    diagonal: bool | None = None,
    budget: float | None = None,
    progress: Progress | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> Route[SomeMaze]:
    """Find a route from start to goal; with no algorithm named, a cheapest one.

    The algorithm may be a function that takes the maze and returns the cells from start to goal,
    or None; its path is verified. `diagonal`, `start` and `goal` override the maze's own. Brute
    force gives up after entering `budget` cells, and now and then calls `progress` with the
    number entered. A* and greedy search take a `heuristic`, and A* multiplies it by `weight`.
    """
    maze = overridden(maze, diagonal, start, goal)
    options = checked_options(budget, progress, heuristic, weight)
    if algorithm is None and not options.is_tuned:
        return cheapest_route(maze, options)
    return route_by(maze, *choose(maze, algorithm, options.is_tuned), options)


def overridden(
    maze: SomeMaze, diagonal: bool | None, start: Cell | None, goal: Cell | None
) -> SomeMaze:
    check_any_maze(maze)
    if diagonal is not None and diagonal != maze.diagonal:
        maze = cast(SomeMaze, replace(check_blocks(maze, "diagonal"), diagonal=diagonal))
    return maze if start is None and goal is None else with_ends(maze, start, goal)


def choose(maze: AnyMaze, algorithm: Algorithm, is_tuned: bool = False) -> tuple[str, Solver]:
    """Return the solver that an `algorithm` argument stands for, and its name.

    A search `is_tuned` if it was given a heuristic or a weight.
    """
    if algorithm is None:
        algorithm = "astar" if is_tuned else usual_solver(maze)
    if callable(algorithm):
        name = getattr(algorithm, "__name__", type(algorithm).__name__)
        solver = solver_of(algorithm, name)
    elif isinstance(algorithm, str) and algorithm in SOLVERS:
        name, solver = algorithm, SOLVERS[algorithm]
    else:
        problem = msg(
            "there is no solver {given}; choose from {names}",
            given=repr(algorithm),
            names=listed(SOLVERS),
        )
        raise MazeError(problem)
    if solver.needs_blocks:
        check_blocks(maze, name)
    if is_tuned and not solver.takes_heuristic:
        problem = msg(
            "{solver} takes no heuristic or weight; these do: {names}",
            solver=name,
            names=listed(name for name, each in SOLVERS.items() if each.takes_heuristic),
        )
        raise MazeError(problem)
    return name, solver


def checked_options(
    budget: float | None, progress: Progress | None, heuristic: Heuristic, weight: float
) -> Options:
    check_callback(progress)
    check_heuristic(heuristic, weight)
    # A whole weight keeps the priorities whole numbers, so that ties stay exact.
    weight = int(weight) if weight == int(weight) else float(weight)
    return Options(_checked_budget(budget), progress, None, heuristic, weight)


def _checked_budget(budget: float | None) -> int | None:
    if budget is None:
        return None
    is_finite = isinstance(budget, Integral) or (isinstance(budget, Real) and isfinite(budget))
    if not is_finite or budget != int(budget) or budget < 1:
        problem = msg(
            "the budget must be a whole number of cells, 1 or more, not {given}", given=repr(budget)
        )
        raise MazeError(problem)
    return int(budget)
