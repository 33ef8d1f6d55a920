"""A maze under construction: a table of cells, some of which are rooms and some doors."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from typing import Self

from mazepy.maze import DIRECTIONS, FLOOR, WALL, Cell, Maze
from mazepy.rooms.maze import RoomMaze
from mazepy.rooms.tiling import MOST_SIDES, Point, Room, Tiling, adjacency

Mask = Sequence[bytes]  # a line for each row of rooms: 1 for a room inside the shape, else 0

OUTSIDE = 16  # neither wall nor floor, so no generator digs through it

_CELLS_A_ROOM = 1 + MOST_SIDES


class MutableGrid:
    """Cells that can be changed, with a margin two deep. Each is known by a number, `at`.

    The rooms are the cells in an even row and an even column, with a door between each two.
    A generator does not rely on that. It finds the ways out of a room in `ways[kinds[at]]`, in
    reading order, each as what to add to `at` to get the door and the room behind it.
    """

    def __init__(self, rows: int, cols: int, cells: bytes | None = None) -> None:
        self.rows, self.cols, self.width = rows, cols, cols + 2
        self.cells = bytearray([OUTSIDE]) * (self.width * (rows + 4))
        self.strides = (-self.width, -1, 1, self.width)
        self.start, self.goal = self.number(0, 0), self.number(rows - 1, cols - 1)
        cells = cells or bytes([WALL]) * (rows * cols)
        for row in range(rows):
            self.cells[self._row(row)] = cells[row * cols : (row + 1) * cols]
        self.kinds: Sequence[int] = bytes(len(self.cells))
        self.ways = [[(stride, 2 * stride) for stride in self.strides]]
        self._directions = [list(DIRECTIONS[:4])]  # of each way, in rows and columns of rooms

    def blank(self) -> Self:
        """Return a new grid of this size, with no shape and no open door."""
        return type(self)(self.rows, self.cols)

    def number(self, row: int, col: int) -> int:
        return (row + 2) * self.width + col

    def cell(self, at: int) -> Cell:
        return at // self.width - 2, at % self.width

    def room(self, at: int) -> Room | None:
        """Return a room's row and column among the rooms; None for any other cell."""
        row, col = self.cell(at)
        return None if row % 2 or col % 2 else (row // 2, col // 2)

    def lines(self) -> list[bytes]:
        """Return the rows. What lies outside a shape becomes wall."""
        cells = bytes(self.cells).replace(bytes([OUTSIDE]), bytes([WALL]))
        return [cells[self._row(row)] for row in range(self.rows)]

    def room_rows(self) -> list[range]:
        """Return each row's rooms, even those outside the shape."""
        firsts = (self.number(row, 0) for row in range(0, self.rows, 2))
        return [range(first, first + self.cols, 2) for first in firsts]

    def rooms(self) -> list[int]:
        cells = self.cells
        return [at for row in self.room_rows() for at in row if cells[at] != OUTSIDE]

    def ways_towards(self, down: int, across: int | None = None) -> list[list[tuple[int, int]]]:
        """Return, by kind, the ways that lead so many rows down and, if given, columns across."""
        return [
            [
                way
                for way, (rows, cols) in zip(ways, directions, strict=True)
                if rows == down and across in (None, cols)
            ]
            for ways, directions in zip(self.ways, self._directions, strict=True)
        ]

    def door_between(self, at: int, other: int) -> int:
        return next(at + door for door, room in self.ways[self.kinds[at]] if at + room == other)

    def rooms_beside(self, door: int) -> tuple[int, int]:
        stride = self.width if door // self.width % 2 else 1
        return door - stride, door + stride

    def beside(self, at: int) -> Sequence[int]:
        """Return the cells that a step from any cell would lead to, were they open."""
        return at - self.width, at - 1, at + 1, at + self.width

    def open_sides(self, at: int) -> int:
        cells, width = self.cells, self.width
        return (cells[at - width], cells[at - 1], cells[at + 1], cells[at + width]).count(FLOOR)

    def centre(self, room: int) -> Point:
        return room % self.width, room // self.width

    def maze(self) -> Maze:
        ends = self.cell(self.start), self.cell(self.goal)
        return Maze(self.rows, self.cols, b"".join(self.lines()), *ends)

    def room_maze(self, tiling: Tiling) -> RoomMaze:
        """Return the maze over the tiling whose rooms these are."""
        (kinds, ways), cells = adjacency(tiling), self.cells
        numbers = _in_table(self.room_rows(), tiling.cols)
        inside, doors = bytearray(len(numbers)), bytearray(len(numbers))
        for place, at in enumerate(numbers):
            if cells[at] == FLOOR:
                inside[place] = FLOOR
                reached = [
                    at + to for door, to in self.ways[self.kinds[at]] if cells[at + door] == FLOOR
                ]
                for way in ways[kinds[place]]:
                    if numbers[place + way.stride] in reached:
                        doors[place] |= 1 << way.side
        ends = (divmod(numbers.index(end), tiling.cols) for end in (self.start, self.goal))
        return RoomMaze(tiling, bytes(inside), bytes(doors), *ends)

    def _row(self, row: int) -> slice:
        return slice(self.number(row, 0), self.number(row, self.cols))


class TiledGrid(MutableGrid):
    """The rooms of any tiling. Each is followed by a cell for each side that it may have.

    A door is the cell for that side of the earlier of its two rooms.
    """

    def __init__(self, tiling: Tiling) -> None:
        rows, cols = tiling.rows, tiling.cols * _CELLS_A_ROOM
        super().__init__(rows, cols, bytes([OUTSIDE]) * (rows * cols))
        self._tiling, (kinds, ways) = tiling, adjacency(tiling)
        self.start, self.goal = (self.room_rows()[row][col] for row, col in tiling.ends)
        self.ways, self._directions = [], []
        for each in map(sorted, ways):
            directions = [(way.down, way.stride - way.down * tiling.cols) for way in each]
            rooms = [down * self.width + across * _CELLS_A_ROOM for down, across in directions]
            doors = [
                1 + way.side if room > 0 else room + 1 + way.back
                for way, room in zip(each, rooms, strict=True)
            ]
            self.ways.append(list(zip(doors, rooms, strict=True)))
            self._directions.append(directions)
        self.kinds = own_kinds = array("i", [0]) * len(self.cells)
        for row, numbers in enumerate(self.room_rows()):
            for place, at in enumerate(numbers, row * tiling.cols):
                own_kinds[at], self.cells[at] = kinds[place], WALL
                for door, _ in self.ways[kinds[place]]:
                    self.cells[at + door] = WALL

    def blank(self) -> Self:
        return type(self)(self._tiling)

    def room(self, at: int) -> Room | None:
        row, col = self.cell(at)
        return None if col % _CELLS_A_ROOM else (row, col // _CELLS_A_ROOM)

    def room_rows(self) -> list[range]:
        ends = ((row, self._tiling.length(row) * _CELLS_A_ROOM) for row in range(self.rows))
        return [
            range(self.number(row, 0), self.number(row, end), _CELLS_A_ROOM) for row, end in ends
        ]

    def rooms_beside(self, door: int) -> tuple[int, int]:
        at = door - door % self.width % _CELLS_A_ROOM
        return at, next(at + room for each, room in self.ways[self.kinds[at]] if at + each == door)

    def beside(self, at: int) -> Sequence[int]:
        if at % self.width % _CELLS_A_ROOM:
            return self.rooms_beside(at)
        return [at + door for door, _ in self.ways[self.kinds[at]]]

    def open_sides(self, at: int) -> int:
        return [self.cells[each] for each in self.beside(at)].count(FLOOR)

    def centre(self, room: int) -> Point:
        row, col = self.cell(room)
        return self._tiling.centre((row, col // _CELLS_A_ROOM))


def _in_table(rows: Iterable[range], cols: int) -> array[int]:
    """Fill short rows out with cell 0, which is in the margin."""
    table = array("i")
    for row in rows:
        table.extend([*row, *[0] * (cols - len(row))])
    return table
