"""The layout and the colours of a thin-wall PNG, from which it reads back exactly.

The picture is the maze's plan inside a margin. The first pixel of each cell's tile tells that cell,
and the margin's shade of white tells which outer walls are the maze's own. This is version 1; a
later one must tell itself apart by other shades for the margin.
"""

from __future__ import annotations

from typing import NamedTuple

from mazepy.drawing import palette
from mazepy.drawing.png import SIDE

_LARGEST_PITCH = 48
_SMALLEST_PITCH = 2

BLANK = len(palette.PALETTE)  # a wall that is not drawn, since it touches no open room
FIRST_MARGIN = BLANK + 1


class Margin(NamedTuple):
    """Whether the maze has a wall of its own on each side, and whether steps may be diagonal."""

    top: int
    left: int
    bottom: int
    right: int
    diagonal: int

    @property
    def colour(self) -> int:
        return FIRST_MARGIN + sum(flag << place for place, flag in enumerate(self))

    @classmethod
    def of_colour(cls, colour: int) -> Margin:
        return cls(*(colour - FIRST_MARGIN >> place & 1 for place in range(5)))


PALETTE = [
    *palette.PALETTE,
    bytes([254, 254, 254]),
    *(bytes([255 - flags % 4, 255 - flags // 4 % 4, 253 - flags // 16]) for flags in range(32)),
]


class Tiles(NamedTuple):
    """Lengths in pixels. The `pitch` is from one wall to the next."""

    pitch: int

    @classmethod
    def for_rooms(cls, rows: int, cols: int) -> Tiles:
        return cls(min(max(SIDE // max(rows, cols), _SMALLEST_PITCH), _LARGEST_PITCH))

    @property
    def wall(self) -> int:
        return max(self.pitch // 10, 1)

    @property
    def room(self) -> int:
        return self.pitch - self.wall

    @property
    def margin(self) -> int:
        return self.pitch // 2

    @property
    def mark(self) -> int:
        return self.room - 2 * (self.room // 8)

    def length(self, rooms: int) -> int:
        return rooms * self.pitch + self.wall + 2 * self.margin

    def first(self, line: int) -> int:
        """Return where a row or a column of the plan begins."""
        return self.margin + line // 2 * self.pitch + line % 2 * self.wall

    def centred(self, line: int, side: int) -> int:
        """Return where a square begins that is centred on a row or a column of the plan."""
        return (line * self.pitch + 2 * self.margin + self.wall - side) // 2
