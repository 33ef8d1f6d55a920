"""Writing an animated GIF."""

from __future__ import annotations

import struct

import numpy as np

from mazepy.drawing.animation.changes import Patch, runs
from mazepy.drawing.animation.colours import PALETTE, UNCHANGED
from mazepy.drawing.animation.playbacks import Plane

_DEPTH = 7  # bits to a palette index
_CLEAR, _END = 1 << _DEPTH, (1 << _DEPTH) + 1
_LONGEST_CODE = 12  # bits
_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_AND_SEE_THROUGH = 0b101  # a frame stays under the next, which has a transparent colour


class GifWriter:
    def __init__(self, width: int, height: int) -> None:
        screen = struct.pack("<HHBBB", width, height, 0xF0 | _DEPTH - 1, 0, 0)
        colours = b"".join(PALETTE).ljust(3 << _DEPTH, b"\0")
        self.opening = b"GIF89a" + screen + colours + _LOOP_FOR_EVER
        self.closing = b";"

    def frame(self, patch: Patch, begins: int, ends: int) -> bytes:
        """Write a frame that shows between two times, in hundredths of a second."""
        height, width = patch.pixels.shape
        control = struct.pack("<BHBx", _KEEP_AND_SEE_THROUGH, ends - begins, UNCHANGED)
        place = struct.pack("<HHHHxB", patch.left, patch.top, width, height, _DEPTH)
        data = _compressed(patch.pixels.ravel())
        blocks = (data[at : at + 255] for at in range(0, len(data), 255))
        body = b"".join(bytes([len(block)]) + block for block in blocks)
        return b"\x21\xf9\x04" + control + b"," + place + body + b"\0"


def _compressed(pixels: Plane) -> bytes:
    """Code pixels by LZW, but use only those table entries that are a run of one colour.

    That is nearly as small for flat colours, and takes a turn of the loop a run, not a pixel.
    """
    starts, lengths = runs(pixels[1:] != pixels[:-1])
    codes, widths = [_CLEAR], [_DEPTH + 1]
    free = _END + 1  # the decoder makes an entry for every code, useful or not
    by_length: dict[int, list[int]] = {}  # for each colour, the codes of runs of 1, 2, 3...
    for colour, left in zip(pixels[starts].tolist(), lengths, strict=True):
        while left:
            known = by_length.setdefault(colour, [colour])
            length = min(left, len(known))
            codes.append(known[length - 1])
            widths.append((free - 1).bit_length())
            left -= length
            if left:
                known.append(free)
            free += 1
            if free == 1 << _LONGEST_CODE:
                codes.append(_CLEAR)
                widths.append(_LONGEST_CODE)
                free, by_length = _END + 1, {}
    codes.append(_END)
    widths.append((free - 1).bit_length())
    places = np.arange(_LONGEST_CODE, dtype=np.uint16)
    bits = np.array(codes, np.uint16)[:, None] >> places & 1
    return np.packbits(bits[places < np.array(widths)[:, None]], bitorder="little").tobytes()
