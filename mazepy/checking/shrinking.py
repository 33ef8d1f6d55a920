"""Makes a failing maze smaller and plainer for as long as it still fails."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mazepy.maze import FLOOR, Cell, Maze, split_rows


def shrink(maze: Maze, still_fails: Callable[[Maze], bool]) -> Maze:
    """Return a maze that fails, and from which no single simplification does."""
    while simpler := next(filter(still_fails, _simplifications(maze)), None):
        maze = simpler
    return maze


def transposed(maze: Maze) -> Maze:
    cells = b"".join(maze.cells[col :: maze.cols] for col in range(maze.cols))
    return Maze(maze.cols, maze.rows, cells, maze.start[::-1], maze.goal[::-1], maze.diagonal)


def _simplifications(maze: Maze) -> Iterator[Maze]:
    """Yield the boldest first. An end that was open stays open."""
    turned, count = transposed(maze), max(maze.rows, maze.cols)
    while count := count // 2:
        yield from _without_rows(maze, count)
        yield from map(transposed, _without_rows(turned, count))
    if maze.diagonal:
        yield replace(maze, diagonal=False)
    for at, cell in enumerate(maze.cells):
        for plainer in range(FLOOR, cell) if cell else [FLOOR]:
            yield replace(maze, cells=maze.cells[:at] + bytes([plainer]) + maze.cells[at + 1 :])


def _without_rows(maze: Maze, count: int) -> Iterator[Maze]:
    rows, left = split_rows(maze.cells, maze.cols), maze.rows - count

    def moved(end: Cell, first: int) -> Cell:
        row = end[0] if end[0] < first else max(end[0] - count, first)
        return min(row, left - 1), end[1]

    for first in sorted({*range(0, left, count), left}) if left > 0 else ():
        cells = b"".join(rows[:first] + rows[first + count :])
        start, goal = moved(maze.start, first), moved(maze.goal, first)
        smaller = Maze(left, maze.cols, cells, start, goal, maze.diagonal)
        if smaller.is_open(start) and smaller.is_open(goal):
            yield smaller
