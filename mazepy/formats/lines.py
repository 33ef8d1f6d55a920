"""Text as numbered lines, and telling a maze's lines from the words around them."""

import re
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.grid import CELL_WORDS, MAZE_LETTERS
from mazepy.formats.limits import MAX_LINES, TOO_LARGE

# Spaces from web pages and East Asian keyboards; then characters that take no room.
_LOOKALIKES = {"\xa0": " ", "\u3000": " ", "\u2007": " ", "\u202f": " ", "\u2212": "-"}
_LOOKALIKES |= dict.fromkeys("\ufeff\ufe0e\ufe0f\u200b", "")
_WORD = re.compile(r"[^\W\d_]+")
_RULER = re.compile(r"(?:={3,}+|-{3,}+|`{3}|'{3}|\"{3})[,;]*+")
_MOST_TITLES = 200


class Line(NamedTuple):
    number: int  # from one, as editors count
    text: str


def split_lines(text: str) -> list[Line]:
    """Split at any line ending, leaving out the blank lines at the top and the bottom."""
    for lookalike, plain in () if text.isascii() else _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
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
    if top == len(lines):
        number, text = lines[0]
        raise MazeError(f"there is no maze here: line {number}, {quoted(text)}, is no row of cells")
    bottom = len(lines) - _count_titles(lines[top:][::-1])
    titles = [line for line in lines[:top] + lines[bottom:] if line.text.strip(" \t,;")]
    return trimmed(lines[top:bottom]), titles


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
    """Tell words from cells. A row of walls with one mistyped letter is not words."""
    words = [word for word in _WORD.findall(text) if word.lower() not in CELL_WORDS]
    strange = [word for word in words if not MAZE_LETTERS.issuperset(word)]
    if any(len(set(word)) >= 3 for word in strange) or text.startswith(("sep=", "//")):
        return True
    letters = {letter for word in strange for letter in word} - MAZE_LETTERS
    return len(letters) > 1 and not re.search(r"[#%*@█]{2}", text)
