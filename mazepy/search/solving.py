"""From a maze and a solver, built in or the user's own, to a `Route`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from math import isclose, isfinite, sqrt
from numbers import Integral, Real

from mazepy.errors import MazeError, check_callback
from mazepy.maze import Cell, Maze, check_maze, with_named_ends
from mazepy.messages import listed, msg
from mazepy.search.grid import Grid, OutOfEffortError, layout_of
from mazepy.search.heuristics import Heuristic, check_heuristic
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
    start: Cell | None = None,
    goal: Cell | None = None,
    heuristic: Heuristic = None,
    weight: float = 1,
) -> Route:
    """Find a route from start to goal; with no algorithm named, a cheapest one.

    The algorithm may be a function that takes the maze and returns the cells from start to goal,
    or None; its path is verified. `diagonal`, `start` and `goal` override the maze's own. Brute
    force gives up after entering `budget` cells, and now and then calls `progress` with the
    number entered. A* and greedy search take a `heuristic`, and A* multiplies it by `weight`.
    """
    maze = overridden(maze, diagonal, start, goal)
    options = checked_options(budget, progress, heuristic, weight)
    name, solver = choose(maze, algorithm, options.is_tuned)
    grid = Grid(maze)
    if not grid.is_large:
        return run(grid, name, solver, options)
    if algorithm is None and not options.is_tuned and not grid.layout.is_plain:
        return _quick_answer(grid) or run(grid, "dijkstra", SOLVERS["dijkstra"], options)
    # Tables of the whole map would cost more than a near query does.
    effort = len(maze.cells) // 512
    if _gap(maze) < effort // 4:
        with suppress(OutOfEffortError):
            return run(Grid(maze, effort), name, solver, options)
    return run(grid, name, solver, options)


def _quick_answer(grid: Grid) -> Route | None:
    """Try the solvers that are far quicker than Dijkstra's when they are lucky.

    A* is for a near goal, a search from both ends for an end that is shut in, and jump point
    search for open ground. Together they get a small part of the time that Dijkstra's may take.
    """
    size = len(grid.cells)
    efforts = {"astar": 128} if _gap(grid.maze) < 128 else {}
    efforts["bidirectional"] = 128 + size // 1024
    if not grid.layout.has_terrain:
        efforts["jump-point"] = 2000 + size // 512
    for name, effort in efforts.items():
        with suppress(OutOfEffortError):
            trial, solver = Grid(grid.maze, effort), SOLVERS[name]
            found = _search(trial, solver, Options())
            if not found.path or solver.suits(grid.maze):
                return route_of(trial, name, found._replace(shortest=True))
    return None


def route_from(maze: Maze, cells: object, name: str) -> Route:
    """Verify what the solver called `name` returned, and measure it against a cheapest route.

    An impossible path raises MazeError. With None where there is a route, the solver `gave_up`.
    """
    grid = Grid(maze)
    return route_of(grid, name, _judged(grid, cells, name))


def overridden(maze: Maze, diagonal: bool | None, start: Cell | None, goal: Cell | None) -> Maze:
    check_maze(maze)
    if diagonal is not None and diagonal != maze.diagonal:
        maze = replace(maze, diagonal=diagonal)
    return maze if start is None and goal is None else with_named_ends(maze, start, goal)


def choose(maze: Maze, algorithm: Algorithm, is_tuned: bool = False) -> tuple[str, Solver]:
    """Return the solver that an `algorithm` argument stands for, and its name.

    A search `is_tuned` if it was given a heuristic or a weight.
    """
    if algorithm is None:
        algorithm = "astar" if is_tuned else _usual_solver(maze)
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


def run(grid: Grid, name: str, solver: Solver, options: Options) -> Route:
    found = _search(grid, solver, options)
    if found.shortest is None:
        promise = grid.maze, options.heuristic, options.weight
        found = found._replace(shortest=not found.gave_up and solver.is_shortest(*promise))
    return route_of(grid, name, found)


def _search(grid: Grid, solver: Solver, options: Options) -> Found:
    if grid.cells[grid.start] and grid.cells[grid.goal]:
        return solver.search(grid, options)
    return Found([], 0, 0 if solver.counts_routes else None)


def _gap(maze: Maze) -> int:
    """Return the fewest steps that could lead from the start to the goal."""
    return max(abs(maze.start[0] - maze.goal[0]), abs(maze.start[1] - maze.goal[1]))


def _usual_solver(maze: Maze) -> str:
    if layout_of(maze).has_terrain:  # there A*'s estimate is too low to save much
        return "dijkstra"
    return "astar" if maze.diagonal else "bfs"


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


def route_of(grid: Grid, name: str, found: Found, cells: tuple[Cell, ...] | None = None) -> Route:
    """Put what a search found into a Route. `cells` is its path, where that is at hand."""
    reason = found.gave_up
    if not found.path:
        reason = _walled_ends(grid.maze) or reason or msg("walls cut the goal off from the start")
    return Route(
        maze=grid.maze,
        algorithm=name,
        path=grid.cells_at(found.path) if cells is None else cells,
        steps=len(found.path) - 1 if found.path else None,
        cost=_cost(grid, found.path) if found.path else None,
        explored=found.explored,
        routes=found.routes,
        shortest=bool(found.shortest),
        gave_up=found.gave_up is not None,
        reason=reason,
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
    if grid.layout.is_plain:
        return len(path) - 1
    prices, diagonals = grid.cells, frozenset(grid.strides[4:])
    total = sum(map(prices.__getitem__, path[1:]))
    if not grid.maze.diagonal:
        return total
    slanted = sum(prices[to] for at, to in pairwise(path) if to - at in diagonals)
    return total - slanted + slanted * sqrt(2) if slanted else total
