"""Hexagons with a corner at the top. Odd rows lie half a room to the right.

The sides begin with the upper right one.
"""

from math import sqrt

from mazepy.rooms.tiling import Point, Room, Side, Tiling, polygon

_HALF_SIDE = 1 / sqrt(12)  # so that a room is one unit wide
_CORNERS = ((1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1))  # in half widths and half sides


class Hex(Tiling):
    name = "hex"
    is_periodic = True

    def around(self, room: Room) -> list[Room]:
        row, col = room
        right = col + row % 2  # in the rows above and below
        up, down, left = row - 1, row + 1, right - 1
        return [
            (up, right),
            (row, col + 1),
            (down, right),
            (down, left),
            (row, col - 1),
            (up, left),
        ]

    def outline(self, room: Room) -> list[Side]:
        left, top = 2 * room[1] + room[0] % 2, 3 * room[0]
        return polygon([((left + x) / 2, (top + y) * _HALF_SIDE) for x, y in _CORNERS])

    @property
    def extent(self) -> Point:
        return self.cols + (self.rows > 1) / 2, (3 * self.rows + 1) * _HALF_SIDE

    def distance(self, room: Room, other: Room) -> int:
        """Each step to another row also goes half a room sideways."""
        rows = abs(room[0] - other[0])
        halves = abs(2 * (room[1] - other[1]) + room[0] % 2 - other[0] % 2)
        return rows + max(halves - rows, 0) // 2
