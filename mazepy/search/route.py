"""A solver's answer, and the classic ways to write it down."""

from __future__ import annotations

from array import array
from dataclasses import dataclass, field
from itertools import pairwise

from mazepy.errors import read_only
from mazepy.maze import DIRECTIONS, WALL, Cell, Maze, split_rows
from mazepy.search.long_path import LongPath
from mazepy.search.verify import complain_of

_ARROWS = dict(zip(DIRECTIONS, "↑←→↓↖↗↙↘", strict=True))


@read_only
@dataclass(frozen=True, slots=True)
class Route:
    """What a solver found. With no route, `path` is empty and `steps` and `cost` are None.

    `explored` is the work done: cells expanded, or cells entered by a solver that walks. `routes`
    is the number that brute force completed. `shortest` tells whether the solver guarantees
    that no route in this maze is cheaper. A solver that `gave_up` proves nothing: there may be
    a route that it missed. `reason` says, in words, why it gave up or why there is no route.
    """

    maze: Maze = field(repr=False)
    algorithm: str
    path: tuple[Cell, ...] = field(repr=False)
    steps: int | None
    cost: float | None
    explored: int
    routes: int | None
    shortest: bool
    gave_up: bool
    reason: str | None

    def matrix(self) -> list[list[int]]:
        """Return -1 for each wall and 0 for floor, with the route's cells numbered from 1."""
        complain_of(self.maze, self.path)
        rows = split_rows(self.maze.cells, self.maze.cols)
        matrix = [[-(cell == WALL) for cell in row] for row in rows]
        for number, (row, col) in enumerate(self.path, 1):
            matrix[row][col] = number
        return matrix

    def drawing(self) -> str:
        """Draw █ for walls, ☺ at the start, X at the goal, and arrows along the route."""
        complain_of(self.maze, self.path, needs_neighbours=True)
        rows = split_rows(self.maze.cells, self.maze.cols)
        lines = [["█" if cell == WALL else " " for cell in row] for row in rows]
        for (row, col), (next_row, next_col) in pairwise(self.path):
            lines[row][col] = _ARROWS[next_row - row, next_col - col]
        for (row, col), sign in ((self.maze.goal, "X"), (self.maze.start, "☺")):
            if self.maze.is_open((row, col)):
                lines[row][col] = sign
        return "\n".join(map("".join, lines))


def route_indices(route: Route) -> array[int]:
    """Return `row * cols + col` along a route, to draw or save; complain of an impossible path."""
    complain_of(route.maze, route.path)
    cols = route.maze.cols
    if isinstance(route.path, LongPath) and route.path.cols == cols:
        return route.path.indices[:]
    return array("i", (row * cols + col for row, col in route.path))
