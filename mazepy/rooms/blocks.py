"""The rooms that a grid of blocks may have, and turning it into a `RoomMaze` and back.

Along a row or a column, *rooms* take turns with wall lines. The cell between two rooms is a *door*,
open or shut, and the cell where two wall lines cross is a *post*. Each side of the maze may have an
outer wall or not. A room that is itself a wall is *solid*: it lies outside the maze's shape.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import FLOOR, MAX_SIDE, WALL, WITHOUT_COSTS, Cell, Maze, has_terrain, split_rows
from mazepy.messages import msg
from mazepy.rooms.maze import AnyMaze, RoomMaze, check_blocks, needs_blocks
from mazepy.rooms.tiling import Room
from mazepy.rooms.tilings.square import Square

MOST_ROOMS = MAX_SIDE // 2  # along a side

_DOOR_VALUES = bytes([WALL, FLOOR])  # a thin door has no space to show a cost
_OPEN_TO_THE_RIGHT, _OPEN_BELOW = (bytes(doors >> k & 1 for doors in range(256)) for k in (1, 2))
_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Rooms(NamedTuple):
    """How many rooms a maze has each way, and the row and column of the first: 0, or 1."""

    rows: int
    cols: int
    top: int
    left: int

    def is_room(self, cell: Cell) -> bool:
        return (cell[0] - self.top) % 2 == 0 and (cell[1] - self.left) % 2 == 0

    def beside(self, door: Cell) -> tuple[Cell, Cell]:
        """Return the two rooms that a door joins. In an outer wall, one lies outside the maze."""
        (row, col), down = door, (door[0] - self.top) % 2
        return (row - down, col - 1 + down), (row + down, col + 1 - down)

    def in_plan(self, cell: Cell) -> Cell:
        """Return where one of the maze's cells lies in its `plan`."""
        return cell[0] + 1 - self.top, cell[1] + 1 - self.left


def size_in_cells(rows: int, cols: int) -> tuple[int, int]:
    """Return the size of a maze of so many rooms that has no outer wall, or refuse it."""
    if not (1 <= rows <= MOST_ROOMS and 1 <= cols <= MOST_ROOMS):
        raise MazeError(
            msg(
                "a side has from 1 to {limit} rooms, so {rows}x{cols} is not possible",
                limit=MOST_ROOMS,
                rows=rows,
                cols=cols,
            )
        )
    return 2 * rows - 1, 2 * cols - 1


@lru_cache(maxsize=2)
def rooms_of(maze: Maze) -> Rooms | None:
    """Return the maze's lattice of rooms, or None if thin walls could not show all of it.

    Every post must be a wall, no door may have a cost, and none may open onto a solid room.
    """
    fitting = (
        Rooms((maze.rows + 1 - top) // 2, (maze.cols + 1 - left) // 2, top, left)
        for top, left in ((0, 0), (1, 1), (0, 1), (1, 0))
        if top < maze.rows and left < maze.cols and _fits(maze, top, left)
    )
    return next(fitting, None)


def as_rooms(maze: Maze) -> RoomMaze | None:
    """Return a grid's rooms and doors, or None if it has none, or has terrain or a walled end.

    An outer wall is left out with any gaps in it, and an end in a door goes into its room.
    """
    rooms = rooms_of(maze)
    if rooms is None or has_terrain(maze) or not all(map(maze.is_open, (maze.start, maze.goal))):
        return None
    lines = plan(maze, rooms, has_gaps=False)
    for line in lines:
        line[0] = line[-1] = WALL
    lines[0] = lines[-1] = bytearray(len(lines[0]))

    def beside_rooms(down: int, across: int) -> bytes:
        rows = lines[1 + down :: 2][: rooms.rows]
        return b"".join(line[1 + across :: 2][: rooms.cols] for line in rows)

    def room_of(end: Cell) -> Room:
        row, col = end if rooms.is_room(end) else next(filter(maze.is_open, rooms.beside(end)))
        return (row - rooms.top) // 2, (col - rooms.left) // 2

    tiling, cells = Square(rooms.rows, rooms.cols), beside_rooms(0, 0)
    sides = enumerate(tiling.around((0, 0)))
    doors = sum(int.from_bytes(beside_rooms(*step)) << side for side, step in sides)
    ends = room_of(maze.start), room_of(maze.goal)
    return RoomMaze(tiling, cells, doors.to_bytes(len(cells)), *ends)


def as_blocks(maze: RoomMaze, has_outer_wall: bool = False) -> Maze:
    """Return a square maze as a grid. Without an outer wall, room (r, c) is cell (2r, 2c)."""
    if not isinstance(maze.tiling, Square):
        raise needs_blocks(msg("this"), maze.tiling)
    rim = int(has_outer_wall)
    rows, cols = (size + 2 * rim for size in size_in_cells(maze.rows, maze.cols))
    lines = [bytearray(cols) for _ in range(rows + 1)]  # with one to spare, below the last rooms
    rooms_and_doors = (split_rows(each, maze.cols) for each in (maze.cells, maze.doors))
    for row, (cells, doors) in enumerate(zip(*rooms_and_doors, strict=True)):
        line, below = lines[rim + 2 * row : rim + 2 * row + 2]
        line[rim : cols - rim : 2] = cells
        line[rim + 1 : cols - rim : 2] = doors[:-1].translate(_OPEN_TO_THE_RIGHT)
        below[rim : cols - rim : 2] = doors.translate(_OPEN_BELOW)
    start, goal = ((rim + 2 * row, rim + 2 * col) for row, col in (maze.start, maze.goal))
    return Maze(rows, cols, b"".join(lines[:rows]), start, goal)


def as_grid(maze: AnyMaze, needer: str) -> Maze:
    """Return a grid, or the grid of square rooms. Refuse any other tiling, in `needer`'s name."""
    if isinstance(maze, RoomMaze) and isinstance(maze.tiling, Square):
        return as_blocks(maze)
    return check_blocks(maze, needer)


def moves(maze: Maze, steps: int) -> int | None:
    """Return the moves between rooms on a route of so many steps; None if there are no rooms."""
    rooms = rooms_of(maze)
    if rooms is None:
        return None
    ends_in_doors = sum(not rooms.is_room(end) for end in (maze.start, maze.goal))
    return max(steps - ends_in_doors, 0) // 2


def rooms_in_use(maze: Maze, rooms: Rooms) -> tuple[range, range]:
    """Return the rows and the columns of rooms that the maze's shape, and its ends, span."""
    lines = split_rows(maze.cells.translate(WITHOUT_COSTS), maze.cols)[rooms.top :: 2]
    spots = [
        (row, (col - rooms.left) // 2)
        for row, line in enumerate(lines)
        if FLOOR in line
        for col in (line.index(FLOOR), line.rindex(FLOOR))
    ]
    spots += [
        ((row - rooms.top) // 2, (col - rooms.left) // 2) for row, col in (maze.start, maze.goal)
    ]
    rows, cols = zip(*spots, strict=True)
    return (
        range(max(min(rows), 0), min(max(rows) + 1, rooms.rows)),
        range(max(min(cols), 0), min(max(cols) + 1, rooms.cols)),
    )


def plan(maze: Maze, rooms: Rooms, *, has_gaps: bool = True) -> list[bytearray]:
    """Return the rows of cells with an outer wall all round, so that rooms are at odd places.

    Where that wall is added, it gets a gap beside each end. A maze's own wall stays as it is.
    """
    width = 2 * rooms.cols + 1
    margin = bytes(1 - rooms.left)
    lines = [bytearray(width) for _ in range(2 * rooms.rows + 1)]
    for line, cells in zip(lines[1 - rooms.top :], split_rows(maze.cells, maze.cols), strict=False):
        line[:] = (margin + cells).ljust(width, b"\0")
    for end, sides in ((maze.start, _SIDES), (maze.goal, _SIDES[::-1])):
        if has_gaps and rooms.is_room(end) and maze.is_open(end):
            row, col = rooms.in_plan(end)
            for down, across in (side for side in sides if _faces_out(maze, rooms, end, side)):
                lines[row + down][col + across] = FLOOR
                break
    return lines


def cells_in_plan(
    lines: list[bytearray], first_room: Cell, size: tuple[int, int], ends: Iterable[Cell]
) -> bytes:
    """Undo `plan`: shut the gaps that it made, in `lines`, and leave out the wall that it added."""
    (top, left), (rows, cols) = first_room, size
    for row, col in ((row + 1 - top, col + 1 - left) for row, col in ends):
        for down, across in _SIDES if row % 2 and col % 2 else ():
            y, x = row + 2 * down, col + 2 * across
            if 0 < y < len(lines) and 0 < x < len(lines[0]) and lines[y][x] == WALL:
                lines[row + down][col + across] = WALL  # no door opens onto a solid room
    return b"".join(line[1 - left :][:cols] for line in lines[1 - top :][:rows])


def _faces_out(maze: Maze, rooms: Rooms, room: Cell, side: Cell) -> bool:
    """Tell whether only solid rooms lie that way, up to an edge that has no wall of its own."""
    row, col = room
    while 0 <= row + side[0] < maze.rows and 0 <= col + side[1] < maze.cols:
        row, col = row + side[0], col + side[1]
        if maze.cells[row * maze.cols + col] != WALL:
            return False
    return rooms.is_room((row, col))


def _fits(maze: Maze, top: int, left: int) -> bool:
    cells, cols = maze.cells, maze.cols
    has_open_room = False
    for row in range(maze.rows):
        line = cells[row * cols : (row + 1) * cols]
        if (row - top) % 2:
            doors, posts = line[left::2], line[1 - left :: 2]
            if posts.count(WALL) != len(posts):
                return False
        else:
            doors, rooms = line[1 - left :: 2], line[left::2]
            if WALL in rooms and _opens_onto_solid(maze, row, left):
                return False
            has_open_room = has_open_room or rooms.count(WALL) != len(rooms)
        if doors.translate(None, _DOOR_VALUES):
            return False
    return has_open_room


def _opens_onto_solid(maze: Maze, row: int, left: int) -> bool:
    """Check one row of rooms. Rows are read as integers, a byte a cell, to test all at once."""

    def open_cells(row: int) -> int:
        line = maze.cells[max(row, 0) * maze.cols : (row + 1) * maze.cols]
        return int.from_bytes(line.translate(WITHOUT_COSTS), "little")

    here = open_cells(row)
    beside_open = here << 8 | here >> 8 | open_cells(row - 1) | open_cells(row + 1)
    rooms = int.from_bytes(b"\1\0" * ((maze.cols + 1 - left) // 2), "little") << 8 * left
    return bool(rooms & ~here & beside_open)
