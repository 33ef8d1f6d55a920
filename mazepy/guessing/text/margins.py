"""Which blank rows and columns belong to a maze."""

from collections import Counter
from typing import NamedTuple

from mazepy.guessing.candidate import Doubt
from mazepy.messages import msg


class Layout(NamedTuple):
    rows: list[str]
    formats: tuple[str, ...]
    weight: float = 0
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def layouts(
    rows: list[str], blank: str, *, is_floor: bool, is_stated: bool, wanted: str
) -> list[Layout]:
    """Return the likely ways to crop rows of one character a cell.

    Where `blank` is the floor, a margin is floor too, unless it lies outside a closed wall.
    Separators or quotes make a margin `is_stated`; in plain text it may be an editor's doing.
    """
    drawn = [at for at, row in enumerate(rows) if row.strip(blank)]
    if not drawn:
        return []
    top, bottom = drawn[0], drawn[-1] + 1
    indent = min(len(rows[at]) - len(rows[at].lstrip(blank)) for at in drawn)
    width = max(len(rows[at].rstrip(blank)) for at in drawn)
    core = [rows[at][indent:width].ljust(width - indent, blank) for at in drawn]
    wall = _wall_length(core, blank)
    is_walled = wall >= 14 or (wall and not is_stated)
    body = [
        row
        for row in rows[top:bottom]
        if row.strip(blank) or (is_floor and (len(row) >= width or not is_walled))
    ]
    trimmed = Layout([row[indent:width] for row in body], ("trimmed",))
    if len(body) < bottom - top:
        trimmed = trimmed._replace(notes=(msg("blank lines within the maze were skipped"),))
    if not is_floor and (gap := _first_gap(trimmed.rows, width - indent, blank)):
        short = msg("row {row} has missing cells, which were taken as open", row=gap)
        trimmed = trimmed._replace(doubts=(Doubt(short),))
    lengths = {len(rows[at]) for at in drawn}
    full = max(lengths) if is_stated or len(lengths) == 1 else width
    verbatim = Layout([row.ljust(max(lengths), blank) for row in rows], ("verbatim",))
    if wanted == "verbatim":
        return [verbatim]
    if not is_floor or is_walled or wanted == "trimmed":
        return [trimmed]
    while top and len(rows[top - 1]) == full:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) == full:
        bottom += 1
    usual = [row[:full].ljust(full, blank) for row in rows[top:bottom]]
    found = [verbatim._replace(weight=-4)] if usual != verbatim.rows else []
    found.append(Layout(usual, () if found else ("verbatim",)))
    if wall or (not is_stated and (full > width or indent >= 4)):
        is_indent = not is_stated and indent >= 4
        found.append(trimmed._replace(weight=4 if is_indent else -4))
    return found


def _wall_length(rows: list[str], blank: str) -> int:
    """Return how many cells the outer wall has, or 0 if there is none."""
    if min(len(rows), len(rows[0])) < 3:
        return 0
    sides = "".join(row[0] + row[-1] for row in rows[1:-1])
    rim = rows[0] + rows[-1] + sides
    corners = {rows[y][x] for y in (0, -1) for x in (0, -1)}
    if len(corners) == 1 and not (rows[0][1::2] + rows[-1][1::2]).strip(blank):  # spaced out
        rim = rows[0][::2] + rows[-1][::2] + sides
    symbol, count = Counter(rim).most_common(1)[0]
    is_closed = corners == {symbol} and count >= min(len(rim) - 2, 0.8 * len(rim))
    is_drawn = len(rim) >= 24 and rim.count(blank) <= 0.15 * len(rim)
    return len(rim) - rim.count(blank) if symbol != blank and (is_closed or is_drawn) else 0


def _first_gap(rows: list[str], width: int, blank: str) -> int:
    """Return the first row, from one, that lacks a cell. Among characters a space may be floor."""
    has_spaces = blank == " " and any(blank in row.strip() for row in rows)
    for number, row in enumerate(rows, 1):
        if not has_spaces and (len(row) < width or blank in row) and blank + row[-1:] != "  ":
            return number
    return 0
