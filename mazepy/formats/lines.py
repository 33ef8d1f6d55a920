"""Text as numbered lines, and telling a maze's lines from the words around them."""

import re
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.grid import CELL_WORDS, MAZE_LETTERS
from mazepy.formats.limits import MAX_LINES, TOO_LARGE

# From web pages and East Asian keyboards: wide ASCII, other spaces, and what takes no room.
_PLAIN = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
_PLAIN |= dict.fromkeys([0xA0, 0x2007, 0x202F, 0x3000], " ") | {0x2212: "-"}
_PLAIN |= dict.fromkeys([0x200B, 0xFE0E, 0xFE0F, 0xFEFF], "")
_LOOKALIKE = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_SMALL_NUMBER = re.compile(r'(?<![^\s,;"])-?[0-3](?:\.0*+)?(?![^\s,;"])')
_WORD = re.compile(r"[^\W\d_]+")
_RULER = re.compile(r"(?:={3,}+|-{3,}+|`{3}|'{3}|\"{3})[,;]*+")
_MOST_TITLES = 200
_MOST_TITLES_OF_A_ROW = 6  # a line or two among more is a rule or a table in a document
_MOST_COLOURS = 2_000_000


class Line(NamedTuple):
    number: int  # from one, as editors count
    text: str


def split_lines(text: str) -> list[Line]:
    """Split at any line ending, leaving out the blank lines at the top and the bottom."""
    if text.count("\x1b") > _MOST_COLOURS:
        raise MazeError(f"this text is too large: the limit is {_MOST_COLOURS:,} colour codes")
    if not text.isascii() and _LOOKALIKE.search(text):
        text = text.translate(_PLAIN)
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if max(text.count("\n"), text.count("\r") // 2) > MAX_LINES:
        raise MazeError(f"{TOO_LARGE}, and this text has more than {MAX_LINES:,} lines")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = trimmed([Line(*pair) for pair in enumerate(text.split("\n"), 1)])
    if not lines:
        raise MazeError("there is no maze here: the input is empty")
    return lines


def trimmed(lines: list[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def without_titles(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the maze's lines, and the titles and captions that stood above and below them."""
    top = _count_titles(lines)
    bottom = top + len(without_captions(lines[top:]))
    body = trimmed(lines[top:bottom])
    if not body or (len(body) < 3 and len(lines) > len(body) + _MOST_TITLES_OF_A_ROW):
        number, text = lines[0]
        raise MazeError(f"there is no maze here: line {number}, {quoted(text)}, is no row of cells")
    return body, [line for line in lines[:top] + lines[bottom:] if line.text.strip(" \t,;")]


def without_captions(lines: list[Line]) -> list[Line]:
    return lines[: len(lines) - _count_titles(lines[::-1])]


def quoted(text: str) -> str:
    """Show a piece of the user's text in a message: short, and with control characters escaped."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def _count_titles(lines: list[Line]) -> int:
    count = 0
    for at, (_, text) in enumerate(lines[:_MOST_TITLES]):
        text = text[:200].strip()
        is_ruler = _RULER.fullmatch(text) and (count or text[0] not in "=-")
        if is_ruler or _is_prose(text):
            count = at + 1
        elif text.strip(' \t,;"') and not (count and text in ("#", "//")):
            break
    return count


def _is_prose(text: str) -> bool:
    """Tell words from cells. A row with one bad cell is not words: it must be refused."""
    words = _WORD.findall(text)
    if all(word.lower() in CELL_WORDS for word in words) and not re.search("[=:(]", text):
        return text.startswith("//")
    if len(_SMALL_NUMBER.findall(text)) > 2 * len(words):
        return False
    strange = [word for word in words if not MAZE_LETTERS.issuperset(word)]
    if any(len(set(word)) >= 3 for word in strange) or text.startswith(("sep=", "//")):
        return True
    letters = {letter for word in strange for letter in word} - MAZE_LETTERS
    return len(letters) > 1 and not re.search(r"[#%*@█]{2}", text)
