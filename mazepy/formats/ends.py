"""Where the ends are in a maze that does not mark them."""

import re

from mazepy.maze import WALL, Cell, Maze
from mazepy.messages import msg

_WIDEST_OPENING = 4


def unmarked_ends(maze: Maze) -> tuple[Cell, Cell, str]:
    """Return the start, the goal, and the rule that chose them."""
    gaps = openings(maze)
    if len(gaps) == 2:
        return gaps[0], gaps[1], msg("the two openings in the border")
    size, wall = len(maze.cells), bytes([WALL])
    first, last = size - len(maze.cells.lstrip(wall)), len(maze.cells.rstrip(wall)) - 1
    if last < 0 or (first, last) == (0, size - 1):
        return (0, 0), (maze.rows - 1, maze.cols - 1), msg("the corners")
    return divmod(first, maze.cols), divmod(last, maze.cols), msg("the first and last open cells")


def openings(maze: Maze) -> list[Cell]:
    """Return a cell of each gap in reading order, if the border is closed but for one or two."""
    border = rim(maze.rows, maze.cols)
    runs = re.finditer(b"[^\0]+", bytes(map(maze.cells.__getitem__, border)))
    gaps = [border[run.start() : run.end()] for run in runs]
    widest = min(_WIDEST_OPENING, max(1, len(border) // 16))
    if len(gaps) > 2 or any(len(gap) > widest for gap in gaps):
        return []
    return sorted(divmod(min(gap), maze.cols) for gap in gaps)


def rim(rows: int, cols: int) -> list[int]:
    """Return the flat index of each cell on the border, clockwise from the top left."""
    size = rows * cols
    if rows == 1 or cols == 1:
        return list(range(size))
    return [
        *range(cols - 1),
        *range(cols - 1, size - 1, cols),
        *range(size - 1, size - cols, -1),
        *range(size - cols, 0, -cols),
    ]
