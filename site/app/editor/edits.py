"""Edits to a whole maze. Each returns a new one."""

from dataclasses import replace

from mazepy.maze import FLOOR, WALL, Cell, Maze, check_size, split_rows
from mazepy.rooms import Rooms

_OPEN = bytes([FLOOR])
_WALL_MASK = bytes([255]).ljust(256, b"\0")


def blank(rows: int, cols: int) -> Maze:
    return Maze(rows, cols, _OPEN * (rows * cols), (0, 0), (rows - 1, cols - 1))


def cleared(maze: Maze, rooms: Rooms | None = None) -> Maze:
    """Open every cell; in a maze of rooms, all but the posts and any outer wall."""
    if rooms is None:
        return replace(maze, cells=_OPEN * len(maze.cells))
    cells = _open_rooms(maze.rows, maze.cols, rooms)
    for row, col in (maze.start, maze.goal):
        if rooms.is_door((row, col)):
            cells[row * maze.cols + col] = FLOOR
    return replace(maze, cells=bytes(cells))


def _open_rooms(rows: int, cols: int, rooms: Rooms) -> bytearray:
    def line(between: bytes) -> bytes:
        return (bytes(rooms.left) + between.join([_OPEN] * rooms.cols)).ljust(cols, b"\0")

    lines = line(bytes([WALL])).join([line(_OPEN)] * rooms.rows)
    return bytearray((bytes(rooms.top * cols) + lines).ljust(rows * cols, b"\0"))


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


def resized_in_rooms(maze: Maze, old: Rooms, room_rows: int, room_cols: int) -> Maze:
    """Crop or extend a maze of rooms at the bottom and the right, keeping any outer wall."""
    rooms = old._replace(rows=room_rows, cols=room_cols)
    if rooms == old:
        return maze
    rows, cols = check_size(
        maze.rows + 2 * (room_rows - old.rows), maze.cols + 2 * (room_cols - old.cols)
    )
    cells = _open_rooms(rows, cols, rooms)
    height, width = (1 + min(pair) for pair in zip(_last_room(old), _last_room(rooms), strict=True))
    for row, line in enumerate(split_rows(maze.cells, maze.cols)[:height]):
        cells[row * cols : row * cols + width] = line[:width]
    # The new rooms must not open onto solid ones.
    seam = [(row * cols + width - 1, 1) for row in range(old.top, height, 2) if width < cols]
    seam += [
        ((height - 1) * cols + col, cols) for col in range(old.left, width, 2) if height < rows
    ]
    for at, stride in seam:
        if cells[at] == WALL:
            cells[at + stride] = WALL

    def carried(end: Cell) -> Cell:
        row, col = _last_room(rooms)
        if end != _last_room(old):
            row, col = min(end[0], height - 1), min(end[1], width - 1)
        if rooms.is_room((row, col)) and (row, col) != end:
            cells[row * cols + col] = cells[row * cols + col] or FLOOR
        return row, col

    start, goal = carried(maze.start), carried(maze.goal)
    return Maze(rows, cols, bytes(cells), start, goal, maze.diagonal)


def _last_room(rooms: Rooms) -> Cell:
    return rooms.top + 2 * rooms.rows - 2, rooms.left + 2 * rooms.cols - 2


def with_end(maze: Maze, end: str, cell: Cell) -> Maze:
    """Move the "start" or the "goal" to `cell`, if that is open."""
    if not maze.is_open(cell):
        return maze
    return replace(maze, start=cell) if end == "start" else replace(maze, goal=cell)
