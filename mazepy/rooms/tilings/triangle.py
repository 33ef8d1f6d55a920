"""Triangles that point up and down in turn. Room (0, 0) points up.

The sides are right, down and left; or, in a room that points down, up, right and left.
"""

from math import sqrt
from typing import Self

from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.rooms.tiling import Point, Room, Side, Tiling, polygon

_HALF_SIDE = 0.75  # so that a room has about the area of a unit square
_HEIGHT = _HALF_SIDE * sqrt(3)
_UP, _DOWN = ((1, 0), (2, 1), (0, 1)), ((0, 0), (2, 0), (1, 1))  # in half sides and heights


class Triangle(Tiling):
    name = "triangle"
    is_periodic = True

    @classmethod
    def of_size(cls, rows: int, cols: int | None) -> Self:
        tiling = super().of_size(rows, cols)
        if tiling.cols == 1 and tiling.rows > 2:
            raise MazeError(msg("one column of triangles falls apart; give it two or more"))
        return tiling

    def around(self, room: Room) -> list[Room]:
        row, col = room
        if _points_up(room):
            return [(row, col + 1), (row + 1, col), (row, col - 1)]
        return [(row - 1, col), (row, col + 1), (row, col - 1)]

    def outline(self, room: Room) -> list[Side]:
        (row, col), corners = room, _UP if _points_up(room) else _DOWN
        return polygon([((col + x) * _HALF_SIDE, (row + y) * _HEIGHT) for x, y in corners])

    @property
    def extent(self) -> Point:
        return (self.cols + 1) * _HALF_SIDE, self.rows * _HEIGHT

    def distance(self, room: Room, other: Room) -> int:
        """The walls lie on lines of three directions, and each step crosses one line."""
        (row, col), (to_row, to_col) = room, other
        rising = (col + row) // 2 - (to_col + to_row) // 2
        falling = (col - row + 1) // 2 - (to_col - to_row + 1) // 2
        return abs(row - to_row) + abs(rising) + abs(falling)


def _points_up(room: Room) -> bool:
    return (room[0] + room[1]) % 2 == 0
