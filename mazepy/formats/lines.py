"""Bytes as text, and text as numbered lines."""

import re
import unicodedata
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_LINES
from mazepy.messages import msg

_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
# The lines and blocks of DOS: in a run, or alone before a space or a line's end.
_DOS_DRAWING = re.compile(rb"([\xb0-\xdf])\1\1|\xdb\xdb|(?<![\x80-\xff])[\xb0-\xdf][\n-/]")
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
# Only these are normalised. Others, such as "…" and "½", would turn from one cell into several.
_WIDE_ASCII_AND_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000\uff01-\uff5e]++")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_OPENING = 1 << 16  # bytes
_MOST_COLOURS = 2_000_000


class Line(NamedTuple):
    number: int  # from one, as editors count
    text: str


def decode(data: bytes) -> str:
    """Return the text. A wrongly decoded wall is still a symbol, and a title still a title.

    A drawing fails the library's tests of prose, so they are given a single byte to look at.
    It knows nothing of drawings either, and would take the walls of DOS for Japanese letters.
    """
    from charset_normalizer import from_bytes

    others = ["cp437"] if _DOS_DRAWING.search(data, 0, _OPENING) else ["gb18030", "cp932", "cp437"]
    text = str(
        from_bytes(
            data, steps=1, chunk_size=1, threshold=100, cp_isolation=_UNICODE + others
        ).best()
    )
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
    return text.rstrip("\x1a")  # with which DOS ended a file


def split_lines(text: str, first: int = 1) -> list[Line]:
    return [Line(*pair) for pair in enumerate(text.removesuffix("\n").split("\n"), first)]


def filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text and not line.text.isspace()]


def quoted(text: str) -> str:
    """Show a piece of the user's text in a message: short, and with control characters escaped."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
