"""Rings. A room is (ring, number): ring 0 is the one central room, and numbers run clockwise.

The sides are the one or two outer ones, then clockwise, inwards and anticlockwise. The central
room has six outer sides and no others.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, cos, floor, hypot, remainder, sin, sqrt, tau
from typing import Self

from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.messages import msg
from mazepy.rooms.tiling import Point, Room, Side, Tiling, Window

MOST_RINGS = 384


class Round(Tiling):
    name = "round"
    has_columns = False
    filled = sqrt(1 / 2)

    @classmethod
    def of_size(cls, rows: int, cols: int | None) -> Self:
        """The rings alone give the size. As `cols`, they or the true number may be repeated."""
        rings, _ = check_size(rows, 1)
        if rings > MOST_RINGS:
            raise MazeError(msg("a round maze has {limit} rings at most", limit=MOST_RINGS))
        if cols not in (None, rings, _rooms_in(rings - 1)):
            raise MazeError(
                msg("a round maze has rings and no columns: give its size as one number")
            )
        return cls(rings, _rooms_in(rings - 1))

    def length(self, row: int) -> int:
        return _rooms_in(row)

    def around(self, room: Room) -> list[Room]:
        ring, number = room
        count, outer = _rooms_in(ring), [(ring + 1, each) for each in _outer_numbers(room)]
        if ring == 0:
            return outer
        inner = ring - 1, number * _rooms_in(ring - 1) // count
        return [*outer, (ring, (number + 1) % count), inner, (ring, (number - 1) % count)]

    def outline(self, room: Room) -> list[Side]:
        ring, number = room
        count, outer_count, outer = _rooms_in(ring), _rooms_in(ring + 1), _outer_numbers(room)
        rim = [self._point(ring + 1, each / outer_count) for each in (*outer, outer.stop)]
        arcs = [Side(begin, end, tau / outer_count) for begin, end in pairwise(rim)]
        if ring == 0:
            return arcs
        first, last = (self._point(ring, each / count) for each in (number, number + 1))
        return [*arcs, Side(rim[-1], last), Side(last, first, -tau / count), Side(first, rim[0])]

    @property
    def extent(self) -> Point:
        return 2 * self.rows, 2 * self.rows

    @property
    def ends(self) -> tuple[Room, Room]:
        return (self.rows - 1, 0), (0, 0)

    def centre(self, room: Room) -> Point:
        ring, number = room
        return self._point(ring + 0.5 if ring else 0, (number + 0.5) / _rooms_in(ring))

    def window(self, left: float, top: float, right: float, bottom: float) -> Window:
        """Its columns are numbers in the outermost ring, and may pass the top in either way."""
        xs, ys = (left - self.rows, right - self.rows), (top - self.rows, bottom - self.rows)
        nearest = hypot(*(max(low, -high, 0) for low, high in (xs, ys)))
        farthest = max(hypot(x, y) for x in xs for y in ys)
        rings = range(min(int(nearest), self.rows - 1), min(int(farthest) + 1, self.rows))
        if not nearest:
            return Window(rings, range(self.cols))
        middle = atan2(sum(xs), -sum(ys))
        angles = [middle + remainder(atan2(x, -y) - middle, tau) for x in xs for y in ys]
        first, last = (floor(angle / tau * self.cols) for angle in (min(angles), max(angles)))
        return Window(rings, range(first, last + 1))

    def runs(self, window: Window) -> Iterator[range]:
        for ring in window.rows:
            count, start = _rooms_in(ring), ring * self.cols
            first, last = (window.cols[end] * count // self.cols for end in (0, -1))
            first, stop = first % count, first % count + min(last - first + 1, count)
            yield range(start + first, start + min(stop, count))
            if stop > count:
                yield range(start, start + stop - count)

    def _point(self, radius: float, turns: float) -> Point:
        """Return the point that lies so many whole turns clockwise from straight up."""
        angle = turns % 1 * tau
        return self.rows + radius * sin(angle), self.rows - radius * cos(angle)


def _rooms_in(ring: int) -> int:
    """The number doubles at rings 2, 3, 6, 12, 24..., which keeps rooms about one unit wide."""
    return (1, 6)[ring] if ring < 2 else 12 << (ring // 3).bit_length()


def _outer_numbers(room: Room) -> range:
    ring, number = room
    each = _rooms_in(ring + 1) // _rooms_in(ring)
    return range(number * each, (number + 1) * each)
