"""What stands round a drawing's rows and is no part of the maze: quotes, a frame, short labels."""

import re

from mazepy.formats.grid import CELL_WORDS, GOAL_MARKS, START_MARKS
from mazepy.formats.lines import Line, trimmed

_QUOTED_ROW = re.compile(r"""\s*+(?:"([^"]{2,}+)"|'([^']{2,}+)')[ \t,;+]*+""")
_TRIPLE_QUOTE = re.compile(r"""^\w{1,40} ?= ?(?:"{3}|'{3})|(?:"{3}|'{3})\s*+$""")
_FRAME = re.compile(r"\+-{3,}+\+")
_SOLID_WALL = re.compile(r"([#█%*X@])(?:\1|[^#█%*X@]{1,4}+\1){4,}+|\+(?:[- ]{1,7}+\+){2,}+")
_POINTER = re.compile(f"[ v^↑↓{START_MARKS}{GOAL_MARKS}]*+")
_MOST_LABELS = 3


def unquoted(lines: list[Line]) -> list[Line]:
    """Take the rows out of the strings that they were in a program."""
    if all(_QUOTED_ROW.fullmatch(text) for _, text in lines):
        rows = [Line(number, text.strip(" \t,;+")[1:-1]) for number, text in lines]
    else:
        rows = list(lines)
        for at in (0, -1):
            rows[at] = rows[at]._replace(text=_TRIPLE_QUOTE.sub("", rows[at].text))
    return trimmed(rows) or lines


def inside_frame(lines: list[Line]) -> list[Line] | None:
    """Return the rows of a character grid that is printed in a box of `+`, `-` and `|`."""
    top, *rows, bottom = [text.strip() for _, text in lines] if len(lines) > 2 else ["", ""]
    if top != bottom or not _FRAME.fullmatch(top) or not any("#" in r or "█" in r for r in rows):
        return None
    if not all(len(row) == len(top) and row[0] == row[-1] == "|" for row in rows):
        return None
    return [Line(line.number, row[1:-1]) for line, row in zip(lines[1:], rows, strict=False)]


def without_labels(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return a walled maze's lines, and the labels above and below it, such as `#1` or `Start`.

    These have too few letters to pass for words. It is the outer wall that gives them away.
    """
    top, bottom = _count_labels(lines), _count_labels(lines[::-1])
    if top is None or bottom is None or len(lines) - top - bottom < 3:
        return lines, []
    end = len(lines) - bottom
    labels = [line for line in lines[:top] + lines[end:] if line.text.strip()]
    return trimmed(lines[top:end]), labels


def _count_labels(lines: list[Line]) -> int | None:
    """Count the lines before the outer wall, or return None if there is no such wall."""
    texts = [text[:400].strip() for _, text in lines[: _MOST_LABELS + 1]]
    at = next((at for at, text in enumerate(texts) if _is_outer_wall(text)), None)
    if at is None:
        return None
    for count, text in enumerate(texts[:at]):
        is_as_wide = len(lines[count].text) >= len(lines[at].text.rstrip())
        is_row = is_as_wide and text.strip("=") and text.lower() not in CELL_WORDS
        if is_row or (text and _POINTER.fullmatch(text)):  # the latter marks an end
            return count
    return at


def _is_outer_wall(text: str) -> bool:
    is_closed = text.startswith("+") or text.count(text[:1]) >= max(len(text) - 4, 0.8 * len(text))
    return is_closed and _SOLID_WALL.fullmatch(text) is not None
