"""Edits to a whole maze. Each returns a new one."""

from collections.abc import Iterable
from dataclasses import replace

from mazepy.maze import FLOOR, WALL, Cell, Maze, check_size
from mazepy.rooms import AnyMaze, RoomMaze, Tiling
from mazepy.rooms.maze import SomeMaze, with_ends
from mazepy.rooms.tiling import adjacency

Wall = tuple[Cell, Cell]  # a room, and what lies behind one of its sides

_OPEN = bytes([FLOOR])
_WALL_MASK = bytes([255]).ljust(256, b"\0")


def blank(rows: int, cols: int) -> Maze:
    return Maze(rows, cols, _OPEN * (rows * cols), (0, 0), (rows - 1, cols - 1))


def cleared(maze: AnyMaze) -> AnyMaze:
    """Open every cell, or every door."""
    if isinstance(maze, Maze):
        return replace(maze, cells=_OPEN * len(maze.cells))
    return _open_rooms(maze.tiling, maze.start, maze.goal)


def _open_rooms(tiling: Tiling, start: Cell, goal: Cell) -> RoomMaze:
    kinds, ways = adjacency(tiling)
    lines = ((_OPEN * tiling.length(row)).ljust(tiling.cols, b"\0") for row in range(tiling.rows))
    doors = [sum(1 << way.side for way in each) for each in ways]
    return RoomMaze(tiling, b"".join(lines), bytes(doors[kind] for kind in kinds), start, goal)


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


def resized_rooms(maze: RoomMaze, tiling: Tiling) -> RoomMaze:
    """Keep the rooms that another size of the tiling has too. Its new rooms have no walls."""
    old = maze.tiling
    new = _open_rooms(tiling, *tiling.ends)
    cells, doors = bytearray(new.cells), bytearray(new.doors)
    for room in filter(tiling.__contains__, old):
        at, was_at = tiling.place(room), old.place(room)
        cells[at] = maze.cells[was_at]
        for side, beyond in enumerate(tiling.around(room)):
            is_shut = not maze.doors[was_at] >> side & 1 if beyond in old else not cells[at]
            if is_shut and beyond in tiling:
                doors[at] &= ~(1 << side)
                doors[tiling.place(beyond)] &= ~(1 << tiling.around(beyond).index(room))

    def carried(end: Cell, was_usual: Cell, usual: Cell) -> Cell:
        """An end in its usual place stays in that. One that is cut off goes to the edge."""
        if end == was_usual:
            end = usual
        elif end not in tiling:
            row = min(end[0], tiling.rows - 1)
            end = row, min(end[1], tiling.length(row) - 1)
        cells[tiling.place(end)] = FLOOR
        return end

    start, goal = map(carried, (maze.start, maze.goal), old.ends, tiling.ends)
    return RoomMaze(tiling, bytes(cells), bytes(doors), start, goal)


def with_walls(maze: RoomMaze, walls: Iterable[Wall], *, is_open: bool) -> RoomMaze:
    """Build or remove walls. Removing one at the edge of a shape adds the room behind it."""
    tiling = maze.tiling
    inner = [wall for wall in walls if all(room in tiling for room in wall)]
    inner = [wall for wall in inner if (any if is_open else all)(map(maze.is_open, wall))]
    if added := [room for wall in inner for room in wall if not maze.is_open(room)]:
        cells = bytearray(maze.cells)
        for room in added:
            cells[tiling.place(room)] = FLOOR
        maze = replace(maze, cells=bytes(cells))
    return maze.with_doors(inner, is_open) if inner else maze


def with_end(maze: SomeMaze, end: str, cell: Cell) -> SomeMaze:
    """Move the "start" or the "goal" to `cell`, if that is open."""
    if not maze.is_open(cell):
        return maze
    return with_ends(maze, cell, None) if end == "start" else with_ends(maze, None, cell)
