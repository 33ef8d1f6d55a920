"""Runs one solver on one query, and makes a `Route` of what it found."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import sqrt
from typing import Any, cast

from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search.grid import Grid, OutOfEffortError
from mazepy.search.protocol import Found, Options
from mazepy.search.route import Route
from mazepy.search.solvers import Solver

# A sparse search of this share of a map's cells takes about as long as setting up full tables.
SPARSE_SHARE = 1 / 512
CELLS_A_STEP = 4  # the fewest that a search is likely to look at for each step to the goal


def route_by(maze: AnyMaze, name: str, solver: Solver, options: Options) -> Route[Any]:
    """Run a solver. Tables of a whole large map would cost more than a near query does."""
    grid, effort = Grid(maze), int(len(maze.cells) * SPARSE_SHARE)
    if grid.is_large and gap(maze) * CELLS_A_STEP < effort:
        with suppress(OutOfEffortError):
            return run(Grid(maze, effort), name, solver, options)
    return run(grid, name, solver, options)


def gap(maze: AnyMaze) -> int:
    """Return the fewest steps that could lead from the start to the goal."""
    return max(abs(maze.start[0] - maze.goal[0]), abs(maze.start[1] - maze.goal[1]))


def run(grid: Grid, name: str, solver: Solver, options: Options) -> Route[Any]:
    found = found_by(grid, solver, options)
    if found.shortest is None:
        promise = grid.maze, options.heuristic, options.weight
        found = found._replace(shortest=not found.gave_up and solver.is_shortest(*promise))
    return route_of(grid, name, found)


def found_by(grid: Grid, solver: Solver, options: Options) -> Found:
    if grid.cells[grid.start] and grid.cells[grid.goal]:
        return solver.search(grid, options)
    return Found([], 0, 0 if solver.counts_routes else None)


def route_of(
    grid: Grid, name: str, found: Found, cells: Sequence[Cell] | None = None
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
        cost=cost_of(grid, found.path) if found.path else None,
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


def cost_of(grid: Grid, path: Sequence[int]) -> float:
    """Add up a path's cost, which is an int unless it has a diagonal step."""
    if grid.layout.is_plain:
        return len(path) - 1
    prices, diagonals = grid.cells, frozenset(grid.strides[4:])
    total = sum(map(prices.__getitem__, path[1:]))
    if not grid.maze.diagonal:
        return total
    slanted = sum(prices[to] for at, to in pairwise(path) if to - at in diagonals)
    return total - slanted + slanted * sqrt(2) if slanted else total
