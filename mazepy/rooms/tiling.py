"""What a tiling tells: which rooms exist, which adjoin in clockwise order, and their outlines.

A room is (row, column), and its *place* in a flat table is `row * cols + col`. Rows may differ in
length, so `cols` is that of the longest. A room's *sides* are numbered clockwise from 0.

On the page, x runs right and y down from the top left, and a room is about one unit across.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from cmath import exp
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, dist, floor, fsum, tan
from typing import ClassVar, NamedTuple, Self

from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.messages import msg

Room = tuple[int, int]
Point = tuple[float, float]

MOST_SIDES = 8  # a room's doors fit in a byte
MOST_PLACES = 1024 * 1024
_FINEST_TURN = 0.05  # radians; an arc that is drawn in such steps looks smooth


class Side(NamedTuple):
    """A straight line, or an arc that turns by so many radians: clockwise if they are positive."""

    begin: Point
    end: Point
    turn: float = 0.0

    @property
    def middle(self) -> Point:
        (x, y), (to_x, to_y), bulge = self.begin, self.end, tan(self.turn / 4) / 2
        return (x + to_x) / 2 + (to_y - y) * bulge, (y + to_y) / 2 - (to_x - x) * bulge

    def points(self) -> list[Point]:
        """Return points along it, both ends included, that straight lines may join."""
        if not self.turn:
            return [self.begin, self.end]
        begin, end = complex(*self.begin), complex(*self.end)
        radius = (end - begin) / (exp(1j * self.turn) - 1)  # from the arc's centre to `begin`
        steps = ceil(abs(self.turn) / _FINEST_TURN)
        inner = (begin + radius * (exp(1j * self.turn * n / steps) - 1) for n in range(1, steps))
        return [self.begin, *((point.real, point.imag) for point in inner), self.end]


class Window(NamedTuple):
    """A part of a tiling, such as that in view. `Tiling.runs` gives its places."""

    rows: range
    cols: range


class Way(NamedTuple):
    """A side of a room that has another room beyond it."""

    stride: int  # what a step through it adds to the place
    side: int
    back: int  # the same side, as the other room numbers it
    down: int  # what a step through it adds to the row


class Adjacency(NamedTuple):
    """The ways out of the room at a place are `ways[kinds[place]]`, clockwise.

    Rooms with the same ways are of one *kind*. Kind 0 has no ways, and is also that of a place
    with no room.
    """

    kinds: Sequence[int]
    ways: tuple[tuple[Way, ...], ...]


@dataclass(frozen=True)
class Tiling(ABC):
    """So many rows of rooms. Each room adjoins the next in its row, and none two rows away."""

    name: ClassVar[str]
    filled: ClassVar[float] = 1  # a central rectangle of this share of the extent is all rooms
    is_periodic: ClassVar[bool] = False  # rooms that are two rows or two columns apart are alike
    has_columns: ClassVar[bool] = True  # or else its rows alone give its size
    overlap: ClassVar[int] = 1  # how many rows or columns a room may reach into
    rows: int
    cols: int

    @classmethod
    def of_size(cls, rows: int, cols: int | None) -> Self:
        """Return the tiling of a size that a user gave, or refuse that size."""
        if cols is None:
            raise MazeError(msg("a {name} maze needs both its rows and its columns", name=cls.name))
        rows, cols = check_size(rows, cols)
        if rows * cols > MOST_PLACES:
            problem = msg(
                "{rows}x{cols} is too large: with a tiling, the limit is {limit:,} rooms",
                rows=rows,
                cols=cols,
                limit=MOST_PLACES,
            )
            raise MazeError(problem)
        return cls(rows, cols)

    @abstractmethod
    def around(self, room: Room) -> Sequence[Room]:
        """Return what lies beyond each side, even where the tiling has ended and lacks it."""

    @abstractmethod
    def outline(self, room: Room) -> Sequence[Side]:
        """Return the sides, in the order of `around`. Each ends where the next begins."""

    @property
    @abstractmethod
    def extent(self) -> Point:
        """The width and the height of all the rooms together."""

    @property
    def ends(self) -> tuple[Room, Room]:
        """The usual start and goal."""
        return (0, 0), (self.rows - 1, self.cols - 1)

    def length(self, row: int) -> int:
        """Return the number of rooms in a row."""
        return self.cols

    def centre(self, room: Room) -> Point:
        xs, ys = zip(*(side.begin for side in self.outline(room)), strict=True)
        return fsum(xs) / len(xs), fsum(ys) / len(ys)

    def distance(self, room: Room, other: Room) -> int:
        """Guess the steps between two rooms, for A*. One step may change the guess by 1 at most."""
        return abs(room[0] - other[0])

    def window(self, left: float, top: float, right: float, bottom: float) -> Window:
        """Return a part that holds every room in a rectangle, and at least one room."""

        def span(low: float, high: float, count: int, length: float) -> range:
            first = floor(low * count / length) - self.overlap
            last = floor(high * count / length) + self.overlap
            return range(min(max(first, 0), count - 1), min(max(last, 0), count - 1) + 1)

        width, height = self.extent
        return Window(span(top, bottom, self.rows, height), span(left, right, self.cols, width))

    def runs(self, window: Window) -> Iterator[range]:
        """Yield the places in a window, as runs along the rows."""
        for row in window.rows:
            yield range(row * self.cols + window.cols.start, row * self.cols + window.cols.stop)

    def near(self, point: Point, reach: float) -> list[Room]:
        """Return all the rooms within `reach` of a point, and perhaps a few more."""
        window = self.window(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)
        return [divmod(at, self.cols) for run in self.runs(window) for at in run]

    def nearest(self, point: Point) -> Room:
        """Return the room that a point is in; for a point outside, a room at the edge."""
        return min(self.near(point, 0), key=lambda room: dist(self.centre(room), point))

    def __contains__(self, room: Room) -> bool:
        return 0 <= room[0] < self.rows and 0 <= room[1] < self.length(room[0])

    def __iter__(self) -> Iterator[Room]:
        return ((row, col) for row in range(self.rows) for col in range(self.length(row)))

    def place(self, room: Room) -> int:
        return room[0] * self.cols + room[1]


def polygon(corners: Sequence[Point]) -> list[Side]:
    """Return the straight sides that join corners, which are in clockwise order."""
    return list(map(Side, corners, [*corners[1:], corners[0]]))


@lru_cache(maxsize=4)
def adjacency(tiling: Tiling) -> Adjacency:
    """Put `around` into tables, for whatever has to visit many rooms."""
    cols, kinds = tiling.cols, array("i", [0]) * (tiling.rows * tiling.cols)
    found: dict[tuple[tuple[int, int, int, int], ...], int] = {(): 0}

    @lru_cache(maxsize=3)
    def row_of(row: int) -> dict[Room, Sequence[Room]]:
        length = tiling.length(row) if 0 <= row < tiling.rows else 0
        return {(row, col): tiling.around((row, col)) for col in range(length)}

    for row in range(tiling.rows):
        if tiling.is_periodic and 3 <= row < tiling.rows - 1:  # it is like the row two above
            kinds[row * cols : (row + 1) * cols] = kinds[(row - 2) * cols : (row - 1) * cols]
            continue
        above, here, below = row_of(row - 1), row_of(row), row_of(row + 1)
        near = above | here | below
        for room, others in here.items():
            at = row * cols + room[1]
            ways = [
                (other[0] * cols + other[1] - at, side, near[other].index(room), other[0] - row)
                for side, other in enumerate(others)
                if other in near
            ]
            kinds[at] = found.setdefault(tuple(ways), len(found))
    return Adjacency(kinds, tuple(tuple(map(Way._make, ways)) for ways in found))
