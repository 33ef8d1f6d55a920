"""The maze inside a picture that is made for showing.

That is an animation, the page's board, a PDF, or any picture of a maze with a tiling. Its
pixels would be read as some other maze, so the file ends with the maze's link, in a part that
viewers skip:

    mazepy 1 CHECKSUM LINK

The checksum is of the picture before it. A copy that was edited therefore holds no link.
"""

import re
import zlib

from mazepy.drawing.png import PNG_SIGNATURE, png_chunk
from mazepy.formats.link import link
from mazepy.rooms import AnyMaze

_MARK = b"mazepy 1 "
_LINK = re.compile(rb"#m[\w.-]++/crc=[0-9a-f]{8}")
_GIF, _SVG, _PDF = b"GIF8", b"<svg", b"%PDF"
# How each kind of file opens, and how its ending begins.
_ENDINGS = {
    PNG_SIGNATURE: png_chunk(b"IEND", b""),
    _GIF: b";",
    _SVG: b"</svg>\n",
    _PDF: b"startxref",
}
_PDF_ENDING = re.compile(rb"startxref\n[0-9]+\n%%EOF\n")
_LONGEST_PDF_ENDING = 32  # bytes
_GIF_BLOCK = 255  # bytes, each after a byte that gives its length


def enclose(picture: bytes, maze: AnyMaze) -> bytes:
    """Return a PNG, a GIF, an SVG or a PDF with the maze inside it."""
    kind = next(filter(picture.startswith, _ENDINGS))
    ending = _ending(kind, picture)
    return _closed(kind, picture.removesuffix(ending), link(maze).encode()) + ending


def enclosed_link(file: str | bytes) -> str:
    """Return the link in a file that is just as `enclose` left it; else an empty string."""
    data = file.encode(errors="replace") if isinstance(file, str) else file
    kind = next(filter(data.startswith, _ENDINGS), None)
    if kind == _SVG:  # it is text, so Windows, git or the clipboard may change its line endings
        data = data.replace(b"\r\n", b"\n").rstrip() + b"\n"
    if kind is None or (at := data.rfind(_MARK)) < 0:
        return ""
    words = bytearray(data[at:])
    if kind == _GIF:
        del words[_GIF_BLOCK :: _GIF_BLOCK + 1]
    found, picture = _LINK.search(words), data[: at - _skipped_part(kind, _MARK).index(_MARK)]
    if not found or _closed(kind, picture, found[0]) + _ending(kind, data) != data:
        return ""
    return found[0].decode()


def _ending(kind: bytes, file: bytes) -> bytes:
    """A PDF ends by saying where its index is, so its ending varies."""
    if kind == _PDF and (ending := _PDF_ENDING.search(file[-_LONGEST_PDF_ENDING:])):
        return ending[0]
    return _ENDINGS[kind]


def _closed(kind: bytes, picture: bytes, address: bytes) -> bytes:
    words = b"%b%08x %b" % (_MARK, zlib.crc32(picture), address)
    return picture + _skipped_part(kind, words)


def _skipped_part(kind: bytes, words: bytes) -> bytes:
    if kind == PNG_SIGNATURE:
        return png_chunk(b"maZE", words)  # these capitals mean: optional, private, not to be copied
    if kind == _SVG:
        return b"<metadata>%b</metadata>" % words
    if kind == _PDF:
        return b"%%%b\n" % words
    blocks = (words[at : at + _GIF_BLOCK] for at in range(0, len(words), _GIF_BLOCK))
    comment = b"".join(bytes([len(block)]) + block for block in blocks)
    return b"\x21\xfe%b\0" % comment
