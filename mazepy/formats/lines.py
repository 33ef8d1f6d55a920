"""Bytes as text, and text as numbered lines."""

import re
import unicodedata
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_LINES
from mazepy.messages import msg

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_ENCODINGS += ["gb18030", "cp932", "big5", "cp949", "euc_jp", "cp1252", "cp1255", "cp437"]
_USUAL_IN_MAZES = re.compile("[\t\r\n -~\xa0·─│┼═║█▓▒░■□●○\u3000-\u3002\uff03\uff0e\uff10-\uff19\uff21-\uff3a]")
_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_MOST_COLOURS = 2_000_000


class Line(NamedTuple):
    number: int  # from one, as editors count
    text: str


def decode(data: bytes) -> str:
    """Return the text.

    The library ranks its decodings as prose, and finds none, or a wrong one, for many a drawing.
    So it is asked for all that are valid, and they are ranked as mazes.
    """
    from charset_normalizer import CharsetMatch, from_bytes

    def likeness(match: CharsetMatch) -> tuple[bool, float]:
        sample = str(match)[:2048]
        is_unicode = match.bom or (match.encoding == "utf_8" and "\0" not in sample)
        return is_unicode, len(_USUAL_IN_MAZES.findall(sample)) / (len(sample) or 1)

    matches = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        threshold=100,
        cp_isolation=["ascii"] if data.isascii() and 0 not in data else _ENCODINGS,
        preemptive_behaviour=False,
    )
    text = str(max(matches, key=likeness, default="\0"))
    if "\0" in text:
        raise MazeError(msg("this file is neither text nor a picture that mazepy can read"))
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
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("\u2212", "-")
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
