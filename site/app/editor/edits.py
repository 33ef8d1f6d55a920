"""Edits to a whole maze. Each returns a new one."""

from dataclasses import replace

from mazepy.maze import FLOOR, WALL, Cell, Maze, check_size

_OPEN = bytes([FLOOR])
_WALL_MASK = bytes([255]).ljust(256, b"\0")


def blank(rows: int, cols: int) -> Maze:
    return Maze(rows, cols, _OPEN * (rows * cols), (0, 0), (rows - 1, cols - 1))


def cleared(maze: Maze) -> Maze:
    return replace(maze, cells=_OPEN * len(maze.cells))


def inverted(maze: Maze, covered: bytes = b"") -> Maze:
    """Swap walls and floor. A wall that opens gets its cost from `covered`, if that has one."""
    size = len(maze.cells)
    ground = covered.replace(bytes([WALL]), _OPEN) or _OPEN * size
    walls = int.from_bytes(maze.cells.translate(_WALL_MASK))
    return replace(maze, cells=(walls & int.from_bytes(ground)).to_bytes(size))


def resized(maze: Maze, rows: int, cols: int) -> Maze:
    """Crop or extend at the bottom and the right. An end in the far corner stays in it."""
    check_size(rows, cols)
    kept = min(cols, maze.cols)
    starts = range(0, min(rows, maze.rows) * maze.cols, maze.cols)
    lines = [maze.cells[at : at + kept].ljust(cols, _OPEN) for at in starts]
    cells = bytearray(b"".join(lines).ljust(rows * cols, _OPEN))

    def carried(end: Cell) -> Cell:
        in_corner = end == (maze.rows - 1, maze.cols - 1) != (0, 0)
        row = rows - 1 if in_corner else min(end[0], rows - 1)
        col = cols - 1 if in_corner else min(end[1], cols - 1)
        if (row, col) != end and cells[row * cols + col] == WALL:
            cells[row * cols + col] = FLOOR
        return row, col

    start, goal = carried(maze.start), carried(maze.goal)
    return Maze(rows, cols, bytes(cells), start, goal, maze.diagonal)


def with_end(maze: Maze, end: str, cell: Cell) -> Maze:
    """Move the "start" or the "goal" to `cell`, if that is open."""
    if not maze.is_open(cell):
        return maze
    return replace(maze, start=cell) if end == "start" else replace(maze, goal=cell)
