"""Checks that a path from a user's solver can really be walked."""

import operator
import reprlib
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import chain, islice, pairwise, starmap

from mazepy.errors import MazeError, MazeWarning, message_of
from mazepy.maze import DIRECTIONS, Cell, Maze
from mazepy.messages import msg
from mazepy.rooms.maze import AnyMaze, RoomMaze, check_room

# A solver may return a generator that never ends, so a path has a limit.
_MOST_VISITS = 8  # to each cell, on average; a wall follower makes at most 4
_ALWAYS_ALLOWED = 1_000_000  # cells, however small the maze


def checked_path(maze: AnyMaze, cells: object) -> Iterator[Cell]:
    """Yield the cells of a solver's answer, or raise an error that names its first fault."""
    if cells is None:
        return
    if not isinstance(cells, Iterable) or isinstance(cells, str | bytes | Set | Mapping):
        problem = msg(
            "a solver returns the cells from start to goal, in order, or None; not {given}",
            given=reprlib.repr(cells),
        )
        raise MazeError(problem)
    most = max(_MOST_VISITS * len(maze.cells), _ALWAYS_ALLOWED)
    path = starmap(_as_cell, enumerate(islice(cells, most + 1)))
    if (first := next(path, None)) is None:
        return
    if first != maze.start:
        raise MazeError(_wrong_beginning(maze, first, *deque(chain([first], path), maxlen=1)))
    for step, cell in enumerate(_walked(maze, chain([first], path))):
        if step == most:
            raise MazeError(msg("the path goes on for more than {most:,} cells", most=most))
        yield cell
    if cell != maze.goal:
        problem = msg("the path ends at {cell}, not at the goal {goal}", cell=cell, goal=maze.goal)
        raise MazeError(problem)


def warn_if_impossible(
    maze: AnyMaze, path: Sequence[Cell], *, needs_neighbours: bool = False
) -> None:
    """Warn before an impossible path is drawn or saved. Refuse one that cannot even be drawn."""
    try:
        deque(_walked(maze, path), maxlen=0)
    except MazeError as error:
        if not all(0 <= row < maze.rows and 0 <= col < maze.cols for row, col in path):
            raise
        steps = ((row - last[0], col - last[1]) for last, (row, col) in pairwise(path))
        if needs_neighbours and not all(step in DIRECTIONS for step in steps):
            raise
        problem = msg("this route cannot be walked: {fault}", fault=message_of(error))
        warnings.warn(problem, MazeWarning, stacklevel=3)


def _walked(maze: AnyMaze, path: Iterable[Cell]) -> Iterator[Cell]:
    """Yield the cells, and raise an error at the first step that cannot be taken."""
    return _through_doors(maze, path) if isinstance(maze, RoomMaze) else _over_blocks(maze, path)


def _through_doors(maze: RoomMaze, path: Iterable[Cell]) -> Iterator[Cell]:
    last = None
    for step, room in enumerate(path):
        if last is None:
            check_room(maze, room)
        elif room not in maze.neighbors(last):
            problem = msg(
                "step {step}, from {last} to {cell}, goes through no door",
                step=step,
                last=last,
                cell=room,
            )
            raise MazeError(problem)
        yield (last := room)


def _over_blocks(maze: Maze, path: Iterable[Cell]) -> Iterator[Cell]:
    rows, cols, cells = maze.rows, maze.cols, maze.cells
    last_row = last_col = 0
    for step, (row, col) in enumerate(path):
        if not (0 <= row < rows and 0 <= col < cols and cells[row * cols + col]):
            raise MazeError(_off_the_floor(maze, step, (last_row, last_col), (row, col)))
        is_straight = abs(row - last_row) + abs(col - last_col) == 1
        if step and not is_straight:
            _check_slanted(maze, step, (last_row, last_col), (row, col))
        last_row, last_col = row, col
        yield row, col


def _as_cell(step: int, item: object) -> Cell:
    try:
        row, col = map(operator.index, item)  # type: ignore[call-overload]
    except (TypeError, ValueError):
        problem = msg(
            "item {step} of the path is {given}, not a cell as (row, column)",
            step=step,
            given=reprlib.repr(item),
        )
        raise MazeError(problem) from None
    return row, col


def _wrong_beginning(maze: AnyMaze, first: Cell, last: Cell) -> str:
    if (first, last) == (maze.goal, maze.start):
        return msg(
            "the path is backwards: it begins at the goal {goal}, not at the start {start}",
            goal=maze.goal,
            start=maze.start,
        )
    return msg("the path begins at {cell}, not at the start {start}", cell=first, start=maze.start)


def _off_the_floor(maze: Maze, step: int, last: Cell, cell: Cell) -> str:
    if step == 0:
        return msg("the path begins at {cell}, which is not an open cell", cell=cell)
    values = {"step": step, "last": last, "cell": cell}
    if 0 <= cell[0] < maze.rows and 0 <= cell[1] < maze.cols:
        return msg("step {step}, from {last} to {cell}, goes into a wall", **values)
    return msg("step {step}, from {last} to {cell}, leaves the maze", **values)


def _check_slanted(maze: Maze, step: int, last: Cell, cell: Cell) -> None:
    """Refuse a step that is not straight, unless it is a diagonal one that the maze allows."""
    (last_row, last_col), (row, col) = last, cell
    values = {"step": step, "last": last, "cell": cell}
    if cell == last:
        raise MazeError(msg("step {step} stays on {cell}", step=step, cell=cell))
    if max(abs(row - last_row), abs(col - last_col)) > 1:
        raise MazeError(msg("step {step}, from {last} to {cell}, jumps over cells", **values))
    if not maze.diagonal:
        problem = msg(
            "step {step}, from {last} to {cell}, is diagonal, which this maze does not allow",
            **values,
        )
        raise MazeError(problem)
    if not (maze.cells[row * maze.cols + last_col] and maze.cells[last_row * maze.cols + col]):
        raise MazeError(msg("step {step}, from {last} to {cell}, cuts a wall's corner", **values))
