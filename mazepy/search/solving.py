"""From a maze and a solver, built in or the user's own, to a `Route`."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import isclose, isfinite, sqrt
from numbers import Integral, Real
from typing import Any, cast

from mazepy.errors import MazeError, check_callback
from mazepy.maze import Cell
from mazepy.messages import listed, msg
from mazepy.rooms.maze import AnyMaze, SomeMaze, check_any_maze, check_blocks, with_ends
from mazepy.search.grid import OutOfEffortError, SearchGrid, layout_of
from mazepy.search.heuristics import Heuristic, check_heuristic
from mazepy.search.protocol import Found, Progress, SearchOptions
from mazepy.search.route import Route
from mazepy.search.solvers import SOLVERS, Solver
from mazepy.search.verify import checked_path

SolverFunction = Callable[[Any], Iterable[Sequence[int]] | None]
Algorithm = str | SolverFunction | None

# A sparse search of this share of a map's cells takes about as long as setting up full tables.
SPARSE_SHARE = 1 / 512
CELLS_A_STEP = 4  # the fewest that a search is likely to look at for each step to the goal

# The default solver's short tries. Each may look at so many cells, plus a share of the map.
# Together they take a small part of the time that Dijkstra's search needs for the whole map.
NEAR_EFFORT = 128  # for a near goal
SHUT_IN_EFFORT, SHUT_IN_SHARE = 128, 1 / 1024  # for an end that is shut in
OPEN_GROUND_EFFORT, OPEN_GROUND_SHARE = 2000, 1 / 512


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
    grid, is_default = SearchGrid(maze), algorithm is None and not options.is_tuned
    if is_default and grid.is_large and not grid.layout.is_plain:
        return _by_a_short_try(grid) or run(grid, "dijkstra", SOLVERS["dijkstra"], options)
    name, solver = choose(maze, algorithm, options.is_tuned)
    effort = int(len(maze.cells) * SPARSE_SHARE)
    if grid.is_large and _gap(maze) * CELLS_A_STEP < effort:  # too near to be worth full tables
        with suppress(OutOfEffortError):
            return run(SearchGrid(maze, effort), name, solver, options)
    return run(grid, name, solver, options)


def run(grid: SearchGrid, name: str, solver: Solver, options: SearchOptions) -> Route[Any]:
    found = Found([], 0, 0 if solver.counts_routes else None)
    if grid.has_open_ends:
        found = solver.search(grid, options)
    if found.shortest is None:
        is_sure = not found.gave_up and solver.is_shortest(
            grid.maze, options.heuristic, options.weight
        )
        found = found._replace(shortest=is_sure)
    return route_of(grid, name, found)


def _by_a_short_try(grid: SearchGrid) -> Route[Any] | None:
    """Try the solvers that are very quick on some large maps. Return the first sure answer."""
    maze, size = grid.maze, len(grid.cells)
    tries = (
        ("astar", NEAR_EFFORT, _gap(maze) < NEAR_EFFORT),
        ("bidirectional", SHUT_IN_EFFORT + size * SHUT_IN_SHARE, True),
        ("jump-point", OPEN_GROUND_EFFORT + size * OPEN_GROUND_SHARE, not grid.layout.has_terrain),
    )
    for name, effort, may_help in tries:
        if may_help and grid.has_open_ends:
            with suppress(OutOfEffortError):
                found = SOLVERS[name].search(SearchGrid(maze, int(effort)), SearchOptions())
                if not found.path or SOLVERS[name].suits(maze):
                    return route_of(grid, name, found._replace(shortest=True))
    return None


def _gap(maze: AnyMaze) -> int:
    """Return the fewest steps that could lead from the start to the goal."""
    return max(abs(maze.start[0] - maze.goal[0]), abs(maze.start[1] - maze.goal[1]))


# Reading the arguments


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
        # Over terrain, A*'s estimate is too low to save much work.
        usual = "dijkstra" if layout_of(maze).has_terrain else "astar" if maze.diagonal else "bfs"
        algorithm = "astar" if is_tuned else usual
    if callable(algorithm):
        name = getattr(algorithm, "__name__", type(algorithm).__name__)
        solver = _solver_of(algorithm, name)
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
) -> SearchOptions:
    check_callback(progress)
    check_heuristic(heuristic, weight)
    # A whole weight keeps the priorities whole numbers, so that ties stay exact.
    weight = int(weight) if weight == int(weight) else float(weight)
    return SearchOptions(_checked_budget(budget), progress, None, heuristic, weight)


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


# Making the route


def route_of(
    grid: SearchGrid, name: str, found: Found, cells: Sequence[Cell] | None = None
) -> Route[Any]:
    """Put what a search found into a Route. `cells` is its path, where that is at hand."""
    reason = found.gave_up
    if not found.path:
        reason = _walled_ends(grid.maze) or reason or msg("walls cut the goal off from the start")
    return Route(
        maze=grid.maze,
        algorithm=name,
        path=cast("tuple[Cell, ...]", grid.cells_at(found.path) if cells is None else cells),
        steps=len(found.path) - 1 if found.path else None,
        cost=_cost_of(grid, found.path) if found.path else None,
        explored=found.explored,
        routes=found.routes,
        shortest=bool(found.shortest),
        gave_up=found.gave_up is not None,
        reason=reason,
    )


def _walled_ends(maze: AnyMaze) -> str | None:
    start, goal = maze.start, maze.goal
    if maze.is_open(start):
        return None if maze.is_open(goal) else msg("the goal {goal} is a wall", goal=goal)
    if maze.is_open(goal):
        return msg("the start {start} is a wall", start=start)
    return msg("the start {start} and the goal {goal} are walls", start=start, goal=goal)


def _cost_of(grid: SearchGrid, path: Sequence[int]) -> float:
    """Add up a path's cost, which is an int unless it has a diagonal step."""
    if grid.layout.is_plain:
        return len(path) - 1
    prices, diagonals = grid.cells, frozenset(grid.strides[4:])
    total = sum(map(prices.__getitem__, path[1:]))
    if not grid.maze.diagonal:
        return total
    slanted = sum(prices[to] for at, to in pairwise(path) if to - at in diagonals)
    return total - slanted + slanted * sqrt(2) if slanted else total


# A user's own solver


def route_from(maze: SomeMaze, cells: object, name: str) -> Route[SomeMaze]:
    """Verify what the solver called `name` returned, and measure it against a cheapest route.

    An impossible path raises MazeError. With None where there is a route, the solver `gave_up`.
    """
    grid = SearchGrid(maze)
    return route_of(grid, name, _judged(grid, cells, name))


def _solver_of(function: SolverFunction, name: str) -> Solver:
    return Solver(
        name,
        msg("It is a function of your own."),
        msg("Its route is checked against a best one."),
        lambda grid, _: _judged(grid, function(grid.maze), name),
        lambda maze: False,
    )


def _judged(grid: SearchGrid, cells: object, name: str) -> Found:
    path = array("i", map(grid.number, checked_path(grid.maze, cells)))
    best = solve(grid.maze).cost
    if best is None:
        return Found([], 0, shortest=True)
    if not path:
        missed = msg("{solver} found no route, but there is one", solver=name)
        return Found([], 0, gave_up=missed, shortest=False)
    return Found(path, 0, shortest=isclose(_cost_of(grid, path), best, rel_tol=1e-14))
