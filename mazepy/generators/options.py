"""What every generator is given, besides a size."""

from collections.abc import Sequence
from typing import NamedTuple

from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.rooms.tiling import Tiling

Mask = Sequence[bytes]  # a line for each row of rooms: 1 for a room inside the shape, else 0


class Options(NamedTuple):
    rng: Randomness
    braid: float = 0.0
    mask: Mask | None = None
    log: Recording | None = None
    tiling: Tiling | None = None  # in place of the size; None for rooms in a grid of blocks
