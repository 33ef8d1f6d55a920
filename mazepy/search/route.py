"""A solver's answer, and the ways to write it down."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise, repeat
from typing import Generic, cast, overload

from mazepy.errors import read_only
from mazepy.maze import DIRECTIONS, WALL, Cell, split_rows
from mazepy.rooms.maze import AnyMaze, Maze_co, RoomMaze, check_blocks
from mazepy.search.verify import warn_if_impossible

LONG = 1_000_000  # cells; from this length on, a path is kept as a LongPath

# In a picture of a search each cell has a byte, its *mark*. The low four bits are its state, as
# in `mazepy.timeline`. The high four are its *link*: 0 off the route, ORIGIN at the route's first
# cell, and 1 + k where the cell before it lies at `DIRECTIONS[k]`, or behind side k of a room.
ORIGIN = 9
FROM_GOAL = 4  # added to the state, on request, where a two-sided search came from the goal
# The link of a cell that was entered by a step in each direction.
LINKS = {(down, across): 1 + DIRECTIONS.index((-down, -across)) for down, across in DIRECTIONS}
_ARROWS = dict(zip(DIRECTIONS, "↑←→↓↖↗↙↘", strict=True))


class LongPath(Sequence[Cell]):
    """A path in 4 bytes a cell, where a tuple of tuples takes over 100.

    It holds each cell's `row * cols + col`. Users never see one: `Route.path` makes it a tuple.
    """

    def __init__(self, indices: array[int], cols: int) -> None:
        self.indices, self.cols = indices, cols

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Cell]:
        return map(divmod, self.indices, repeat(self.cols))

    @overload
    def __getitem__(self, place: int) -> Cell: ...
    @overload
    def __getitem__(self, place: slice) -> LongPath: ...
    def __getitem__(self, place: int | slice) -> Cell | LongPath:
        if isinstance(place, slice):
            return LongPath(self.indices[place], self.cols)
        return divmod(self.indices[place], self.cols)


@read_only
@dataclass(frozen=True, slots=True)
class Route(Generic[Maze_co]):
    """What a solver found. With no route, `path` is empty and `steps` and `cost` are None.

    `explored` is the work done: cells expanded, or cells entered by a solver that walks. `routes`
    is the number that brute force completed. `shortest` tells whether the solver guarantees
    that no route in this maze is cheaper. A solver that `gave_up` proves nothing: there may be
    a route that it missed. `reason` says, in words, why it gave up or why there is no route.
    """

    maze: Maze_co = field(repr=False)
    algorithm: str
    path: tuple[Cell, ...] = field(repr=False)
    steps: int | None
    cost: float | None
    explored: int
    routes: int | None
    shortest: bool
    gave_up: bool
    reason: str | None

    def __getstate__(self) -> list[object]:
        """Pickle the inner forms: a route crosses from a worker to the page this way."""
        inner = {"path": route_cells(self), "reason": route_reason(self)}
        names = (each.name for each in fields(self))
        return [inner[name] if name in inner else getattr(self, name) for name in names]

    def matrix(self) -> list[list[int]]:
        """Return -1 for each wall and 0 for floor, with the route's cells numbered from 1."""
        path = route_cells(self)
        warn_if_impossible(check_blocks(self.maze, "matrix"), path)
        rows = split_rows(self.maze.cells, self.maze.cols)
        matrix = [[-(cell == WALL) for cell in row] for row in rows]
        for number, (row, col) in enumerate(path, 1):
            matrix[row][col] = number
        return matrix

    def drawing(self) -> str:
        """Draw █ for walls, ☺ at the start, X at the goal, and arrows along the route."""
        path = route_cells(self)
        warn_if_impossible(check_blocks(self.maze, "drawing"), path, needs_neighbours=True)
        rows = split_rows(self.maze.cells, self.maze.cols)
        lines = [["█" if cell == WALL else " " for cell in row] for row in rows]
        for (row, col), (next_row, next_col) in pairwise(path):
            lines[row][col] = _ARROWS[next_row - row, next_col - col]
        for (row, col), sign in ((self.maze.goal, "X"), (self.maze.start, "☺")):
            if self.maze.is_open((row, col)):
                lines[row][col] = sign
        return "\n".join(map("".join, lines))


# Two fields have an inner form, which mazepy uses, and a plain form, which users get.
_PATH, _REASON = vars(Route)["path"], vars(Route)["reason"]  # the slots, with the inner forms


def route_cells(route: Route[AnyMaze]) -> Sequence[Cell]:
    """Return the cells of `route.path`, without making a tuple of a long one."""
    return cast("Sequence[Cell]", _PATH.__get__(route))


def route_reason(route: Route[AnyMaze]) -> str | None:
    """Return `route.reason` as a message, which the page can translate."""
    return cast("str | None", _REASON.__get__(route))


def _plain_path(route: Route[AnyMaze]) -> Sequence[Cell]:
    if isinstance(cells := route_cells(route), LongPath):
        _PATH.__set__(route, tuple(cells))  # kept, so that `route.path[n]` in a loop is quick
    return route_cells(route)


def _plain_reason(route: Route[AnyMaze]) -> str | None:
    reason = route_reason(route)
    return None if reason is None else str(reason)


Route.path = property(_plain_path, _PATH.__set__)  # type: ignore[assignment, misc]
Route.reason = property(_plain_reason, _REASON.__set__)  # type: ignore[assignment, misc]


def route_indices(route: Route[AnyMaze]) -> array[int]:
    """Return `row * cols + col` along a route, to draw or save it."""
    path, cols = route_cells(route), route.maze.cols
    warn_if_impossible(route.maze, path)
    if isinstance(path, LongPath) and path.cols == cols:
        return path.indices[:]
    return array("i", (row * cols + col for row, col in path))


def route_marks(route: Route[AnyMaze]) -> bytes:
    """Return marks that show the route and nothing else, by `row * cols + col`."""
    path, cols = route_cells(route), route.maze.cols
    marks = bytearray(route.maze.rows * cols)
    for row, col in path[:1]:
        marks[row * cols + col] = ORIGIN << 4
    if isinstance(route.maze, RoomMaze):
        tiling = route.maze.tiling
        for last, room in pairwise(path):
            marks[tiling.place(room)] = (1 + tiling.around(room).index(last)) << 4
        return bytes(marks)
    for (last_row, last_col), (row, col) in pairwise(path):
        marks[row * cols + col] = LINKS[row - last_row, col - last_col] << 4
    return bytes(marks)
