"""Guesses at the cost from a cell to the goal, for A* and greedy search."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot, isfinite
from numbers import Real
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.rooms.tilings.square import Square, needs_squares
from mazepy.search.grid import DIAGONAL, STRAIGHT, SearchGrid

MAX_WEIGHT = 1_000_000

Heuristic = str | Callable[[Cell, Cell], float] | None


class Distance(NamedTuple):
    """`of(far, near)` takes the greater and the lesser of the rows and the columns to go."""

    title: str
    of: Callable[[int, int], float]
    allows_for_diagonals: bool = True


HEURISTICS = {
    "manhattan": Distance(msg("Manhattan"), lambda far, near: far + near, False),
    "octile": Distance(msg("Octile"), lambda far, near: far + near * (DIAGONAL / STRAIGHT - 1)),
    "euclidean": Distance(msg("Euclidean"), hypot),
    "chebyshev": Distance(msg("Chebyshev"), lambda far, near: far),
    "zero": Distance(msg("Zero"), lambda far, near: 0),
}


def _usual_heuristic(maze: AnyMaze) -> str:
    """Name the distance that is exact where there are no walls and no terrain."""
    return "octile" if maze.diagonal else "manhattan"


def check_heuristic(heuristic: object, weight: object) -> None:
    is_named = isinstance(heuristic, str) and heuristic in HEURISTICS
    if not (heuristic is None or is_named or callable(heuristic)):
        problem = msg(
            "there is no heuristic {given}; choose from {names}, or give a function",
            given=repr(heuristic),
            names=listed(HEURISTICS),
        )
        raise MazeError(problem)
    if not (isinstance(weight, Real) and weight <= MAX_WEIGHT and not weight < 0):
        problem = msg(
            "the weight must be a number from 0 to {most:,}, not {given}",
            most=MAX_WEIGHT,
            given=repr(weight),
        )
        raise MazeError(problem)


def overestimation(maze: AnyMaze, heuristic: Heuristic, weight: float) -> str | None:
    """Say why the weighted guess may be too high, which costs A* its guarantee; or None."""
    if weight == 0:
        return None
    if callable(heuristic):
        return msg("your own heuristic may guess too high, so the route may not be the best")
    if heuristic == "zero":
        return None
    if maze.diagonal and heuristic and not HEURISTICS[heuristic].allows_for_diagonals:
        return msg(
            "this heuristic guesses too high where steps can be diagonal, "
            "so the route may not be the best"
        )
    if weight > 1:
        return msg(
            "a weight above 1 can make the guess too high, "
            "so the route may cost up to {weight:g} times as much as the best",
            weight=weight,
        )
    return None


def estimator(grid: SearchGrid, heuristic: Heuristic) -> Callable[[int], float]:
    """Return the guess as a function of a cell's number, in the grid's units of length."""
    width, straight = grid.width, grid.straight
    goal_row, goal_col = divmod(grid.goal, width)
    saving = 2 * straight - DIAGONAL if grid.maze.diagonal else 0

    def usual(at: int) -> int:
        down, across = abs(at // width - goal_row), abs(at % width - goal_col)
        return (down + across) * straight - (down if down < across else across) * saving

    if callable(heuristic):
        return lambda at: _checked(heuristic, grid.cell(at), grid.maze.goal) * straight
    if isinstance(maze := grid.maze, RoomMaze) and not isinstance(maze.tiling, Square):
        if heuristic is None:
            return lambda at: maze.tiling.distance(divmod(at, width), maze.goal)
        if heuristic != "zero":
            raise needs_squares(heuristic, maze.tiling)
    if heuristic is None or heuristic == _usual_heuristic(grid.maze):
        return usual
    distance = HEURISTICS[heuristic].of

    def named(at: int) -> float:
        down, across = abs(at // width - goal_row), abs(at % width - goal_col)
        return distance(max(down, across), min(down, across)) * straight

    return named


def _checked(heuristic: Callable[[Cell, Cell], float], cell: Cell, goal: Cell) -> float:
    guess = heuristic(cell, goal)
    if not isinstance(guess, Real) or not isfinite(guess):
        problem = msg(
            "the heuristic gave {given} for {cell}, not a finite number",
            given=repr(guess),
            cell=cell,
        )
        raise MazeError(problem)
    return float(guess)
