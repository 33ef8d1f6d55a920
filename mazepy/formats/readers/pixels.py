"""Picture files: their size from the header alone, and their pixels through Pillow."""

import io
import re
import struct
import warnings
from typing import NamedTuple

from mazepy.drawing.png import PNG_SIGNATURE
from mazepy.errors import MazeError
from mazepy.formats.sources import check_pixels
from mazepy.messages import msg

_BMP_HEADER_SIZES = {struct.pack("<I", size) for size in (12, 40, 52, 56, 64, 108, 124)}
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000
_DAMAGED = msg("this picture is damaged or cut off")
_GAP = rb"(?:\s|#[^\n]*+)++"
_NETPBM = re.compile(rb"P[1-6]%b([0-9]{1,9})%b([0-9]{1,9})\s" % (_GAP, _GAP))


class Label(NamedTuple):
    """A text in an SVG, or with no text an image, and the place of its middle."""

    text: str
    x: float
    y: float


class SourcePicture(NamedTuple):
    rgba: bytes
    width: int
    height: int
    labels: tuple[Label, ...] = ()
    is_svg: bool = False


def picture_size(data: bytes) -> tuple[int, int] | None:
    """Return (width, height), or None if `data` is no picture. Refuse one that is too large."""
    try:
        size = _stated_size(data)
    except struct.error:
        raise MazeError(_DAMAGED) from None
    if size is not None:
        check_pixels(*size)
    return size


def decode_picture(data: bytes) -> tuple[bytes, int, int]:
    """Return RGBA bytes, width and height, as a browser would show the picture."""
    if header := _NETPBM.match(data):
        from mazepy.formats.readers.arrays import decode_netpbm

        return decode_netpbm(data, int(header[1]), int(header[2]), header.end())
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise MazeError(
            msg("reading a picture file needs Pillow, which is not installed")
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            formats = ["PNG", "GIF", "BMP", "JPEG", "WEBP"]
            with Image.open(io.BytesIO(data), formats=formats) as file:
                check_pixels(*file.size)
                image = ImageOps.exif_transpose(file)
            if image.mode.startswith("I"):  # 16 bits of grey, which convert() would clip
                image = image.point(lambda grey: grey / 257)
            return image.convert("RGBA").tobytes(), *image.size
    except (MazeError, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise many kinds for a bad file
        raise MazeError(_DAMAGED) from None


def _stated_size(data: bytes) -> tuple[int, int] | None:
    if data.startswith(PNG_SIGNATURE):
        return struct.unpack_from(">II", data, 16)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM") and data[14:18] in _BMP_HEADER_SIZES:
        width, height = struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
        return width, abs(height)  # a negative height means that rows run from the top
    if data.startswith(b"\xff\xd8\xff"):
        return _jpeg_size(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_size(data)
    if header := _NETPBM.match(data):
        return int(header[1]), int(header[2])
    return None


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead == 0xFF and marker in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, at + 5)
            return width, height
        at += 1 if lead != 0xFF or marker == 0xFF else 2 + length  # padding, or a segment
    raise MazeError(_DAMAGED)


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data[12:16] == b"VP8X":
        width, height = struct.unpack_from("3s3s", data, 24)
        return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF
