"""Getting the input from a link, a file or a stream, and turning it into lines of text.

Each limit on the input is here. It is checked before the work that it bounds.
"""

import io
import os
import re
import unicodedata
from pathlib import Path
from typing import IO, NamedTuple

from mazepy.errors import MazeError
from mazepy.files import check_path, reason
from mazepy.formats.link import is_link
from mazepy.maze import MAX_SIDE
from mazepy.messages import msg

MAX_BYTES = 64 * 2**20  # the largest maze takes 50 million bytes as a -1/0 matrix
MAX_PIXELS = 25_000_000
MAX_PICTURE_SIDE = 8 * MAX_SIDE
MAX_LINES = 32 * MAX_SIDE  # leaves room for blank lines, and for rows that wrap
MAX_LINE_LENGTH = 32 * MAX_SIDE  # numpy.savetxt takes 26 characters a cell
MAX_DEPTH = 32  # of JSON and of XML
MAX_JSON_ARRAYS = 1_000_000
MAX_SHAPES = 100_000  # of another program's SVG; four numbers in a path count as one
MAX_SHEET_CELLS = 2**20

TOO_LARGE = msg("this maze is too large: the limit is {side}x{side} cells", side=MAX_SIDE)

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "gb18030", "cp437"]
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
# Only these are normalised. Others, such as "…" and "½", would turn from one cell into several.
_WIDE_ASCII_AND_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000\uff01-\uff5e]++")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MOST_COLOURS = 2_000_000  # a terminal's colour codes
_LONGEST_QUOTE = 30  # characters


def check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise MazeError(
            msg("this input is too large: the limit is {limit} MiB", limit=MAX_BYTES >> 20)
        )


def check_pixels(width: int, height: int) -> None:
    size = msg("{width} by {height} pixels", width=width, height=height)
    if width < 1 or height < 1:
        raise MazeError(msg("this picture is empty: it is {size}", size=size))
    if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        too_large = msg(
            "this picture is too large: it is {size}, "
            "and the limit is {pixels:,} pixels, or {side:,} on a side",
            size=size,
            pixels=MAX_PIXELS,
            side=MAX_PICTURE_SIDE,
        )
        raise MazeError(too_large)


def fetch(name: str | os.PathLike[str]) -> str | bytes:
    """Return a share link as it is, or else the bytes of the file of that name."""
    if isinstance(name, str) and is_link(name) and not _exists(name):
        return name
    return read_file(name)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Return a file's bytes, refusing one past MAX_BYTES without reading it."""
    try:
        with check_path(path).open("rb") as file:
            check_length(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(
            msg("cannot read {file}: {why}", file=os.fspath(path)[:200], why=reason(error))
        ) from None


def read_stream(file: IO[bytes]) -> bytes:
    """Read to the end, or refuse as soon as more than MAX_BYTES have come."""
    chunks, length = [], 0
    try:
        while chunk := file.read(1 << 20):
            length += len(chunk)
            check_length(length)
            chunks.append(chunk)
    except OSError as error:
        raise MazeError(msg("cannot read the input: {why}", why=reason(error))) from None
    return b"".join(chunks)


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # a link is often longer than a file name may be
        return False


class Line(NamedTuple):
    number: int  # from one, as editors count
    text: str


def decode(data: bytes) -> str:
    """Return the text. In a wrong encoding a wall is still a symbol, and a title still a title."""
    from charset_normalizer import from_bytes

    # The library rates how much a text looks like prose. A drawing does not, so that is turned off.
    found = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS)
    text = str(found.best())
    if "\0" in text:
        raise MazeError(
            msg("this file is no picture that mazepy can read; if it is text, save it as UTF-8")
        )
    return text


def normalised(text: str) -> str:
    """Return the text as it is seen: with plain line ends, and nothing that takes no room."""
    limits = {"\n": MAX_LINES, "\r": 2 * MAX_LINES, "\x1b": _MOST_COLOURS}
    if any(sign in text and text.count(sign) > limit for sign, limit in limits.items()):
        too_long = msg(
            "this text is too large: the limit is {lines:,} lines and {colours:,} colour codes",
            lines=MAX_LINES,
            colours=_MOST_COLOURS,
        )
        raise MazeError(too_long)
    if not text.isascii():
        text = _INVISIBLE.sub("", text).replace("\u2212", "-")
        text = _WIDE_ASCII_AND_SPACES.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\x1a")  # DOS ended a file with this


def split_lines(text: str, first: int = 1) -> list[Line]:
    return [Line(*pair) for pair in enumerate(text.removesuffix("\n").split("\n"), first)]


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text and not line.text.isspace()]


def quoted(text: str) -> str:
    """Show a piece of the user's text in a message: short, and with control characters escaped."""
    return repr(
        text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - len("...")] + "..."
    )


def check_xml(text: str | bytes, most_elements: int) -> None:
    """Refuse XML that is damaged, declares entities, or is too deep or too long."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, iterparse

    if (text.count("<") if isinstance(text, str) else text.count(b"<")) > 2 * most_elements:
        raise MazeError(
            msg("this file is too large: the limit is {limit:,} elements", limit=most_elements)
        )
    file = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
    depth = 0
    try:
        for event, element in iterparse(file, ("start", "end")):
            depth += 1 if event == "start" else -1
            element.clear()
            if depth > MAX_DEPTH:
                break
    except DefusedXmlException:
        raise MazeError(msg("this XML declares entities, which mazepy does not expand")) from None
    except (ParseError, ValueError, LookupError):
        raise MazeError(msg("this XML is damaged or cut off")) from None
    if depth:
        raise MazeError(
            msg("this is nested too deeply: the limit is {limit} levels", limit=MAX_DEPTH)
        )
