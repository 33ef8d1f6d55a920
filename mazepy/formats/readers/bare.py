"""The four forms of text that mazepy writes with no first line to explain them.

They are read here, before anything is guessed, so that they always stay the same mazes. What a
person would take for another maze, such as cells drawn two wide, is not among them.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from mazepy.formats.table import NUMBER_MATRIX, Table, numbered_route, table_of_characters
from mazepy.maze import MAX_SIDE

_DRAWING = re.compile(r"[#.SG\n]++")
_SOLVED = re.compile("[█ ☺X←↑→↓↖↗↘↙\n]++")
_MATRIX = re.compile(r"(?![0-9]{9})[-0-9,\n]++")


def read_bare(text: str) -> Table | None:
    """Return None unless the text is exactly in one of the forms."""
    rows = text.removesuffix("\n").split("\n", MAX_SIDE)
    if len(rows) > MAX_SIDE or not 0 < max(map(len, rows)) < 9 * MAX_SIDE:
        return None
    if _is_marked(text, "#", "SG") and _DRAWING.fullmatch(text):
        is_wide = any(_is_drawn_wide(rows, size) for size in (2, 3))
        return None if is_wide else _table(rows, "#", "SG")
    if _is_marked(text, "█", "☺X") and _SOLVED.fullmatch(text):
        return None if _has_margin(rows) else _table(rows, "█", "☺X")
    return _matrix(rows) if _MATRIX.fullmatch(text) else None


def _is_marked(text: str, wall: str, marks: str) -> bool:
    """Tell whether each end is marked once, or there is no floor to mark."""
    return all(0 <= text.find(m) == text.rfind(m) for m in marks) or not text.strip(wall + "\n")


def _table(rows: list[str], wall: str, marks: str) -> Table | None:
    if len(set(map(len, rows))) > 1 or len(rows[0]) > MAX_SIDE:
        return None
    return table_of_characters(rows).fixed([wall], {marks[0]: "start", marks[1]: "goal"})


def _matrix(rows: list[str]) -> Table | None:
    spaced = [row.replace("-1", "#") for row in rows]
    if all(len(row) % 2 and not row[1::2].strip(",") for row in spaced):
        table = _table([row[::2] for row in spaced], "#", "23")
        is_marked = _is_marked("".join(spaced), "#,", "23")
        if table and is_marked and "#" in table.symbols and set(table.symbols) <= set("#023"):
            table.kind, table.symbols[0] = NUMBER_MATRIX, "-1"
            return table.fixed(["-1"], {"2": "start", "3": "goal"})
    return numbered_route(row.split(",") for row in rows)


def _is_drawn_wide(rows: list[str], size: int) -> bool:
    """Tell whether a drawing of some size keeps to cells of `size` characters."""
    width, spare = len(rows[0]), -len(rows[0]) % size
    if (
        len(rows) < (3 if spare else 7)
        or width < 3 * size
        or rows[::size] == rows[size - 1 :: size]
    ):
        return False
    plain: Iterable[str] = (row.replace("S", ".").replace("G", ".") + "." * spare for row in rows)
    if spare and "#" not in rows[0]:  # a last cell that is cut short needs more to show it
        plain = chain([re.sub("[SG]", " ", rows[0]) + " " * spare], plain)
    if any(row[offset::size] != row[::size] for row in plain for offset in range(1, size)):
        return False
    starts = {run.start() for row in rows[:40] for run in re.finditer("[^.]+", row[:400])}
    return len(starts) >= 6 or _is_wall("".join(row[:1] for row in rows))


def _has_margin(rows: list[str]) -> bool:
    """Tell whether a drawing has an outer wall, and blanks that a person would not count."""
    top, bottom = rows[0].strip(), rows[-1].strip()
    if min(len(rows), len(top)) < 5 or not (_is_wall(top) and _is_wall(bottom)):
        return False
    indent = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    if not _is_wall("".join(row[indent : indent + 1] or " " for row in rows)):
        return False
    is_spaced = not any(row[indent + 1 :: 2].strip() for row in rows)
    is_padded = all(row.endswith(" ") for row in rows) or not all(map(str.strip, rows))
    return indent > 0 or is_spaced or is_padded


def _is_wall(side: str) -> bool:
    symbol, count = Counter(side or " ").most_common(1)[0]
    return symbol not in " ." and count >= max(len(side) - 2, 0.6 * len(side))
