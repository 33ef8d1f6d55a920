"""Which blank rows and columns belong to a maze."""

from collections import Counter
from typing import NamedTuple

from mazepy.guessing.request import Request

_EDITORS_DOING = 4  # points against a margin, or the want of one, that may be an accident
_TRIMMED_AWAY = 10  # against a last column that left no trace; a route or a size makes up for it
_MOST_ROWS_OPEN = 40  # a taller column is not all floor by chance


class Crop(NamedTuple):
    rows: list[str]
    formats: tuple[str, ...]
    weight: float = 0


def crops(
    rows: list[str], blank: str, request: Request, *, is_floor: bool, is_stated: bool
) -> list[Crop]:
    """Return the likely ways to crop rows of one character a cell.

    Where `blank` is the floor, a margin is floor too, unless it lies outside a closed wall.
    Separators or quotes make a margin `is_stated`; in plain text it may be an editor's doing.
    """
    drawn = [at for at, row in enumerate(rows) if row.strip(blank)]
    if not drawn:
        return []
    top, bottom, lengths = drawn[0], drawn[-1] + 1, {len(rows[at]) for at in drawn}
    verbatim = [row.ljust(max(lengths), blank) for row in rows]
    if request.format == "verbatim":
        return [Crop(verbatim, ("verbatim",))]
    indent = min(len(rows[at]) - len(rows[at].lstrip(blank)) for at in drawn)
    width = max(len(rows[at].rstrip(blank)) for at in drawn)
    wall = _wall_length([verbatim[at][indent:width] for at in drawn], blank)
    is_walled = wall >= 14 or (wall and not is_stated)
    trimmed = [
        row[indent:width]
        for row in rows[top:bottom]
        if row.strip(blank) or (is_floor and (len(row) >= width or not is_walled))
    ]
    if not is_floor or is_walled or request.format == "trimmed":
        return [Crop(trimmed, ("trimmed",))]
    full = max(lengths) if is_stated or len(lengths) == 1 else width
    while top and len(rows[top - 1]) == full:
        top -= 1
    while bottom < len(rows) and len(rows[bottom]) == full:
        bottom += 1
    usual = [row[:full] for row in verbatim[top:bottom]]
    found = [Crop(verbatim, ("verbatim",), -_EDITORS_DOING)] if usual != verbatim else []
    found.append(Crop(usual, () if found else ("verbatim",)))
    if not is_stated and indent >= 4:
        found.append(Crop(trimmed, ("trimmed",), _EDITORS_DOING))
    elif wall or (not is_stated and full > width):
        found.append(Crop(trimmed, ("trimmed",), -_EDITORS_DOING))
    is_trimmed = not is_stated and not any(row.endswith(blank) for row in rows)
    if is_trimmed and len(rows) <= _MOST_ROWS_OPEN and blank in "".join(usual):
        widths = {full + 1, max(full + 1, request.size[1] if request.size else 0)}
        found += [Crop([row.ljust(each) for row in usual], (), -_TRIMMED_AWAY) for each in widths]
    return found


def _wall_length(rows: list[str], blank: str) -> int:
    """Return how many cells the outer wall has, or 0 if there is none."""
    if min(len(rows), len(rows[0])) < 3:
        return 0
    corners = {rows[y][x] for y in (0, -1) for x in (0, -1)}
    is_spaced = len(corners) == 1 and not (rows[0][1::2] + rows[-1][1::2]).strip(blank)
    step = 2 if is_spaced else 1
    rim = rows[0][::step] + rows[-1][::step] + "".join(row[0] + row[-1] for row in rows[1:-1])
    symbol, count = Counter(rim).most_common(1)[0]
    is_closed = corners == {symbol} and count >= min(len(rim) - 2, 0.8 * len(rim))
    is_drawn = len(rim) >= 24 and rim.count(blank) <= 0.15 * len(rim)
    return len(rim) - rim.count(blank) if symbol != blank and (is_closed or is_drawn) else 0
