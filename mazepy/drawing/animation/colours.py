"""The palette of an animation. A cell's colour is its `Tint` times `GROUNDS`, plus its cost."""

from enum import IntEnum

from mazepy.drawing.palette import GROUNDS
from mazepy.drawing.scene import (
    GOAL_COLOUR,
    GROUND_COLOURS,
    LINE_COLOURS,
    MEETING_COLOUR,
    START_COLOUR,
)


class Tint(IntEnum):
    """What has happened on a cell. The first four are a search's marks."""

    NONE = 0
    FRONTIER = 1
    VISITED = 2
    FILLED = 3
    A = 4
    B = 5
    BOTH = 6


_TINTS = {  # each a colour, and how much of it lies over the ground
    Tint.NONE: ("#ffffff", 0),
    Tint.FRONTIER: ("#fbbf24", 0.8),
    Tint.VISITED: ("#5b9cf5", 0.3),
    Tint.FILLED: ("#7d869a", 0.5),
    Tint.A: (LINE_COLOURS["a"], 0.3),
    Tint.B: ("#f59e0b", 0.4),
    Tint.BOTH: (MEETING_COLOUR, 0.25),
}
_SOLIDS = (LINE_COLOURS["route"], START_COLOUR, GOAL_COLOUR, LINE_COLOURS["b"], MEETING_COLOUR)
ROUTE, GREEN, RED, BROWN, PURPLE, UNCHANGED = range(len(Tint) * GROUNDS, len(Tint) * GROUNDS + 6)


def _over(ground: str, colour: str, share: float) -> bytes:
    pairs = zip(bytes.fromhex(ground[1:]), bytes.fromhex(colour[1:]), strict=True)
    return bytes(round(below + share * (above - below)) for below, above in pairs)


PALETTE = [
    *(_over(GROUND_COLOURS[cell], *_TINTS[tint]) for tint in Tint for cell in range(GROUNDS)),
    *(bytes.fromhex(colour[1:]) for colour in _SOLIDS),
]
