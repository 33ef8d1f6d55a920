"""Squares. The sides are up, right, down and left."""

from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.rooms.tiling import Point, Room, Side, Tiling, polygon


class Square(Tiling):
    name = "square"
    is_periodic = True
    overlap = 0

    def around(self, room: Room) -> list[Room]:
        row, col = room
        return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]

    def outline(self, room: Room) -> list[Side]:
        y, x = room
        return polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])

    @property
    def extent(self) -> Point:
        return self.cols, self.rows

    def centre(self, room: Room) -> Point:
        return room[1] + 0.5, room[0] + 0.5

    def distance(self, room: Room, other: Room) -> int:
        return abs(room[0] - other[0]) + abs(room[1] - other[1])


def needs_squares(name: str, other: Tiling) -> MazeError:
    """Return the refusal of a generator or a heuristic that goes by rows and columns."""
    return MazeError(
        msg("{name} needs the square tiling, not {tiling}", name=name, tiling=other.name)
    )
