"""Makes a failing maze smaller and plainer for as long as it still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from mazepy.maze import FLOOR, Cell, Maze, split_rows

_LARGEST_THOROUGH = 900  # cells


def shrink(maze: Maze, still_fails: Callable[[Maze], bool]) -> Maze:
    """Return a simpler maze that fails. `still_fails` may refuse those that a task rules out.

    First, ever fewer rows and columns are cut out at a time, which finds about the least size that
    fails in some dozens of calls. A small maze then goes on until no single simplification fails.
    """
    fails = cache(still_fails)
    for power in reversed(range(max(maze.rows, maze.cols).bit_length())):
        while smaller := next(filter(fails, _cuts(maze, 2**power)), None):
            maze = smaller
    earlier = None
    while maze != earlier and len(maze.cells) <= _LARGEST_THOROUGH:
        earlier = maze
        while smaller := next(filter(fails, _fine_cuts(maze)), None):
            maze = smaller
        if maze.diagonal and fails(replace(maze, diagonal=False)):
            maze = replace(maze, diagonal=False)
        for at in range(len(maze.cells)):
            maze = next(filter(fails, _plainer(maze, at)), maze)
    return maze


def transposed(maze: Maze) -> Maze:
    cells = b"".join(maze.cells[col :: maze.cols] for col in range(maze.cols))
    return Maze(maze.cols, maze.rows, cells, maze.start[::-1], maze.goal[::-1], maze.diagonal)


def _cuts(maze: Maze, count: int) -> Iterator[Maze]:
    """Cut out so many rows and columns, or either alone: in the middle, or at one end.

    Cutting both keeps a square maze square, and a cut in the middle keeps its border.
    """
    for down, across in ((count, count), (count, 0), (0, count)):
        if down < maze.rows and across < maze.cols:
            for share in (0.5, 1, 0):
                row, col = int(share * (maze.rows - down)), int(share * (maze.cols - across))
                yield _without(maze, range(row, row + down), range(col, col + across))


def _fine_cuts(maze: Maze) -> Iterator[Maze]:
    """Cut out one or two rows or columns anywhere; or one of each, if the maze is square."""
    for count in (2, 1):
        rows, cols = (
            [range(first, first + count) for first in range(side - count + 1) if count < side]
            for side in (maze.rows, maze.cols)
        )
        yield from (_without(maze, cut, range(0)) for cut in rows)
        yield from (_without(maze, range(0), cut) for cut in cols)
    if maze.rows == maze.cols:
        yield from (_without(maze, *cut) for cut in product(rows, cols))


def _plainer(maze: Maze, at: int) -> Iterator[Maze]:
    """Open a wall, or lower a cost."""
    cell = maze.cells[at]
    for plainer in range(FLOOR, cell) if cell else [FLOOR]:
        yield replace(maze, cells=maze.cells[:at] + bytes([plainer]) + maze.cells[at + 1 :])


def _without(maze: Maze, rows: range, cols: range) -> Maze:
    """An end that is cut out moves to the next cell. It stays open, or stays a wall."""
    lines = split_rows(maze.cells, maze.cols)
    del lines[rows.start : rows.stop]
    cells = bytearray().join(line[: cols.start] + line[cols.stop :] for line in lines)
    height, width = maze.rows - len(rows), maze.cols - len(cols)

    def place(at: int, cut: range, side: int) -> int:
        return min(at if at < cut.start else max(at - len(cut), cut.start), side - 1)

    def moved(end: Cell) -> Cell:
        row, col = place(end[0], rows, height), place(end[1], cols, width)
        cells[row * width + col] = maze.cost(end)
        return row, col

    start, goal = moved(maze.start), moved(maze.goal)
    return Maze(height, width, bytes(cells), start, goal, maze.diagonal)
