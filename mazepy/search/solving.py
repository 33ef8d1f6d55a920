"""From a maze and a solver, built in or the user's own, to a `Route`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import isclose, isfinite, sqrt
from numbers import Integral, Real

from mazepy.errors import MazeError, check_callback
from mazepy.maze import Maze, check_maze, has_terrain, is_plain
from mazepy.messages import listed, msg
from mazepy.search.grid import Grid
from mazepy.search.protocol import Found, Options, Progress
from mazepy.search.route import Route
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.verify import checked_path

SolverFunction = Callable[[Maze], Iterable[Sequence[int]] | None]
Algorithm = str | SolverFunction | None


def solve(
    maze: Maze,
    algorithm: Algorithm = None,
    *,
    diagonal: bool | None = None,
    budget: float | None = None,
    progress: Progress | None = None,
) -> Route:
    """Find a route from start to goal; with no algorithm named, a cheapest one.

    The algorithm may be a function that takes the maze and returns the cells from start to goal,
    or None; its path is verified. `diagonal` overrides the maze's own setting. Brute force gives
    up after entering `budget` cells, and now and then calls `progress` with the number entered.
    """
    check_maze(maze)
    if diagonal is not None:
        maze = replace(maze, diagonal=diagonal)
    name, solver = choose(maze, algorithm)
    return run(Grid(maze), name, solver, checked_options(budget, progress))


def route_from(maze: Maze, cells: object, name: str) -> Route:
    """Verify what the solver called `name` returned, and measure it against a cheapest route.

    An impossible path raises MazeError. With None where there is a route, the solver `gave_up`.
    """
    grid = Grid(maze)
    return _route(grid, name, _judged(grid, cells, name))


def choose(maze: Maze, algorithm: Algorithm) -> tuple[str, Solver]:
    """Return the solver that an `algorithm` argument stands for, and its name."""
    if callable(algorithm):
        name = getattr(algorithm, "__name__", type(algorithm).__name__)
        return name, _solver_of(algorithm, name)
    if algorithm is None:
        # Over terrain A*'s estimate is too low to save much, and Dijkstra has a fast path.
        algorithm = "dijkstra" if has_terrain(maze) else "astar" if maze.diagonal else "bfs"
    if not isinstance(algorithm, str) or algorithm not in SOLVERS:
        problem = msg(
            "there is no solver {given}; choose from {names}",
            given=repr(algorithm),
            names=listed(SOLVERS),
        )
        raise MazeError(problem)
    return algorithm, SOLVERS[algorithm]


def checked_options(budget: float | None, progress: Progress | None) -> Options:
    check_callback(progress)
    if budget is None:
        return Options(None, progress)
    is_finite = isinstance(budget, Integral) or (isinstance(budget, Real) and isfinite(budget))
    if not is_finite or budget != int(budget) or budget < 1:
        problem = msg(
            "the budget must be a whole number of cells, 1 or more, not {given}", given=repr(budget)
        )
        raise MazeError(problem)
    return Options(int(budget), progress)


def run(grid: Grid, name: str, solver: Solver, options: Options) -> Route:
    """Run a search, unless an end is walled, and put what it found into a Route."""
    if _walled_ends(grid.maze):
        found = Found([], 0, 0 if solver.counts_routes else None)
    else:
        found = solver.search(grid, options)
    if found.shortest is None:
        found = found._replace(shortest=not found.gave_up and solver.is_shortest(grid.maze))
    return _route(grid, name, found)


def _solver_of(function: SolverFunction, name: str) -> Solver:
    return Solver(
        name,
        msg("It is a function of your own."),
        msg("Its route is checked against a best one."),
        lambda grid, _: _judged(grid, function(grid.maze), name),
        lambda maze: False,
    )


def _judged(grid: Grid, cells: object, name: str) -> Found:
    path = [grid.number(cell) for cell in checked_path(grid.maze, cells)]
    best = solve(grid.maze).cost
    if best is None:
        return Found([], 0, shortest=True)
    if not path:
        missed = msg("{solver} found no route, but there is one", solver=name)
        return Found([], 0, gave_up=missed, shortest=False)
    return Found(path, 0, shortest=isclose(_cost(grid, path), best, rel_tol=1e-14))


def _route(grid: Grid, name: str, found: Found) -> Route:
    cut_off = None if found.path else msg("walls cut the goal off from the start")
    return Route(
        maze=grid.maze,
        algorithm=name,
        path=grid.cells_at(found.path),
        steps=len(found.path) - 1 if found.path else None,
        cost=_cost(grid, found.path) if found.path else None,
        explored=found.explored,
        routes=found.routes,
        shortest=bool(found.shortest),
        gave_up=found.gave_up is not None,
        reason=_walled_ends(grid.maze) or found.gave_up or cut_off,
    )


def _walled_ends(maze: Maze) -> str | None:
    start, goal = maze.start, maze.goal
    if maze.is_open(start):
        return None if maze.is_open(goal) else msg("the goal {goal} is a wall", goal=goal)
    if maze.is_open(goal):
        return msg("the start {start} is a wall", start=start)
    return msg("the start {start} and the goal {goal} are walls", start=start, goal=goal)


def _cost(grid: Grid, path: Sequence[int]) -> float:
    """Add up a path's cost, which is an int unless it has a diagonal step."""
    if is_plain(grid.maze):
        return len(path) - 1
    diagonals = grid.strides[4:]
    total = sum(grid.cells[at] for at in path[1:])
    slanted = sum(grid.cells[to] for at, to in pairwise(path) if to - at in diagonals)
    return total - slanted + slanted * sqrt(2) if slanted else total
