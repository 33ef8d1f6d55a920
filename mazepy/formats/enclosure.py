"""The maze inside a picture that is made for showing: an animation, or the page's board.

Its pixels would be read as some other maze, so the file ends with the maze's link, in a part
that viewers skip:

    mazepy 1 CHECKSUM LINK

The checksum is of the picture before it. A copy that was edited therefore holds no link.
"""

import re
import zlib

from mazepy.drawing.png import PNG_SIGNATURE, png_chunk
from mazepy.formats.link import link
from mazepy.maze import Maze

_MARK = b"mazepy 1 "
_LINK = re.compile(rb"#m[\w.-]++/crc=[0-9a-f]{8}")
_GIF, _SVG = b"GIF8", b"<svg"
_ENDINGS = {PNG_SIGNATURE: png_chunk(b"IEND", b""), _GIF: b";", _SVG: b"</svg>\n"}
_GIF_BLOCK = 255  # bytes, each after a byte that gives its length


def enclose(picture: bytes, maze: Maze) -> bytes:
    """Return a PNG, a GIF or an SVG with the maze inside it."""
    kind = next(filter(picture.startswith, _ENDINGS))
    return _closed(kind, picture.removesuffix(_ENDINGS[kind]), link(maze).encode())


def enclosed_link(file: str | bytes) -> str:
    """Return the link in a file that is just as `enclose` left it; else an empty string."""
    data = file.encode(errors="replace") if isinstance(file, str) else file
    kind = next(filter(data.startswith, _ENDINGS), None)
    if kind is None or (at := data.rfind(_MARK)) < 0:
        return ""
    words = bytearray(data[at:])
    if kind == _GIF:
        del words[_GIF_BLOCK :: _GIF_BLOCK + 1]
    found, picture = _LINK.search(words), data[: at - _skipped_part(kind, _MARK).index(_MARK)]
    return found[0].decode() if found and _closed(kind, picture, found[0]) == data else ""


def _closed(kind: bytes, picture: bytes, address: bytes) -> bytes:
    words = b"%b%08x %b" % (_MARK, zlib.crc32(picture), address)
    return picture + _skipped_part(kind, words) + _ENDINGS[kind]


def _skipped_part(kind: bytes, words: bytes) -> bytes:
    if kind == PNG_SIGNATURE:
        return png_chunk(b"maZE", words)  # these capitals mean: optional, private, not to be copied
    if kind == _SVG:
        return b"<metadata>%b</metadata>" % words
    blocks = (words[at : at + _GIF_BLOCK] for at in range(0, len(words), _GIF_BLOCK))
    comment = b"".join(bytes([len(block)]) + block for block in blocks)
    return b"\x21\xfe%b\0" % comment
