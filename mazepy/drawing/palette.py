"""The colours of our own PNGs, from which they read back exactly.

A picture is the maze in square tiles, inside a margin one tile wide. The first pixel of each
tile tells its cell, and the margin's shade tells whether steps may be diagonal. Nothing rests on
metadata, which a browser's decoder drops and an editor leaves stale.
"""

from enum import IntEnum

from mazepy.drawing.scene import (
    GOAL_COLOUR,
    GROUND_COLOURS,
    LINE_COLOURS,
    MEETING_COLOUR,
    START_COLOUR,
)
from mazepy.maze import MAX_COST

GROUNDS = MAX_COST + 1


class Layer(IntEnum):
    """What lies on a cell. A pixel's palette index is `layer * GROUNDS + cell`."""

    NONE = 0
    ROUTE = 1
    A = 2
    B = 3
    MEETING = 4
    START = 5
    GOAL = 6
    BOTH_ENDS = 7
    MARGIN = 8  # in place of the cell stands the diagonal flag


def _rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _shades(colour: str, nudge: int = 0) -> list[bytes]:
    """Return a layer's colour on each ground: darker on a wall, else alike to the eye."""
    red, green, blue = _rgb(colour)
    on_wall = bytes([red // 2 + nudge, green // 2, blue // 2])
    return [on_wall, *(bytes([red + nudge, green, blue + step]) for step in range(MAX_COST))]


PALETTE = [
    *(_rgb(GROUND_COLOURS[cell]) for cell in range(GROUNDS)),
    *_shades(LINE_COLOURS["route"]),
    *_shades(LINE_COLOURS["a"], nudge=1),  # or it would be the start's colour
    *_shades(LINE_COLOURS["b"]),
    *_shades(MEETING_COLOUR),
    *_shades(START_COLOUR),
    *_shades(GOAL_COLOUR),
    *_shades(START_COLOUR, nudge=2),
    _rgb("#e8ecf1"),
    _rgb("#e8ecf2"),
]
