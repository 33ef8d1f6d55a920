"""Pictures whose pixels are indices into a palette: our own palette, and writing one as a PNG.

In our own palette, each colour tells both a cell and what lies on it, so a picture reads back.
"""

import struct
import zlib
from collections.abc import Sequence
from enum import IntEnum

from mazepy.drawing.scene import COLOURS, GROUND_COLOURS
from mazepy.maze import MAX_COST

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
GROUNDS = MAX_COST + 1  # the kinds of cell
_LARGE_PICTURE = 1_000_000  # pixels; such a picture is compressed less, to save time


class Overlay(IntEnum):
    """What lies on a cell. A pixel's palette index is `overlay * GROUNDS + cell`."""

    NONE = 0
    ROUTE = 1
    TRAIL_A = 2
    TRAIL_B = 3
    MEETING = 4
    START = 5
    GOAL = 6
    BOTH_ENDS = 7

    @classmethod
    def named(cls, name: str) -> "Overlay":
        return cls[name.upper().replace("-", "_")]


def _shades(name: str, redder: int = 0) -> list[bytes]:
    """Return an overlay's colour on each ground: darker on a wall, and else alike to the eye."""
    red, green, blue = bytes.fromhex(COLOURS[name][1:])
    on_wall = bytes([red // 2 + redder, green // 2, blue // 2])
    return [on_wall, *(bytes([red + redder, green, blue + step]) for step in range(MAX_COST))]


PALETTE = [
    *(bytes.fromhex(GROUND_COLOURS[cell][1:]) for cell in range(GROUNDS)),
    *_shades("route"),
    *_shades("trail-a", redder=1),  # or it would be the start's colour
    *_shades("trail-b"),
    *_shades("meeting"),
    *_shades("start"),
    *_shades("goal"),
    *_shades("start", redder=2),
]


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def encode_png(lines: Sequence[bytes | bytearray], palette: Sequence[bytes]) -> bytes:
    """Write rows of palette indices as a PNG."""
    header = struct.pack(">IIBBBBB", len(lines[0]), len(lines), 8, 3, 0, 0, 0)  # 8-bit palette
    unfiltered = b"\0" + b"\0".join(lines)
    level = 6 if len(unfiltered) < _LARGE_PICTURE else 3
    return b"".join(
        [
            PNG_SIGNATURE,
            png_chunk(b"IHDR", header),
            png_chunk(b"PLTE", b"".join(palette)),
            png_chunk(b"IDAT", zlib.compress(unfiltered, level)),
            png_chunk(b"IEND", b""),
        ]
    )
