"""Drawings with a line for each row of rooms, in which `_` is a room's south wall."""

import re
from math import gcd

from mazepy.formats.lines import Line
from mazepy.formats.table import BLANK, Table, table_of_characters
from mazepy.maze import check_size
from mazepy.messages import msg

_TOP = re.compile(r"(?=.*?_)[_ .,SGE]++")
_NOT_MARKS = "_| .,"


def read_underscores(lines: list[Line]) -> Table | None:
    """Return None unless a line of underscores has bars below it, in evenly spaced columns."""
    texts = [text.rstrip() for _, text in lines]
    if len(texts) < 2 or not _TOP.fullmatch(texts[0]) or "_" not in texts[-1]:
        return None
    bars = {bar.start() for text in texts[1:] for bar in re.finditer(r"\|", text)}
    posts = bars | {gap.start() for text in texts[1:40] for gap in re.finditer("(?<=_) _", text)}
    if len(bars) < 2:
        return None
    with_top = posts | {gap.start() for gap in re.finditer("(?<=_) _", texts[0])}
    pitches = [gcd(*(x - min(bars) for x in columns)) for columns in (with_top, posts, bars)]
    if not (pitch := next((pitch for pitch in pitches if pitch > 1), 0)):
        return None
    if pitch == max(bars) - min(bars) and pitch % 2 == 0:  # only the outer wall shows
        pitch = 2
    # A lone row of rooms may be open at either end, which the top wall then shows.
    left = min(bars) - max(min(bars) - texts[0].index("_") + 1, 0) // pitch * pitch
    right = max(max(bars), len(texts[0]) - 1)
    xs = range(left, right + 2, pitch)
    step = _lines_a_room(texts)
    check_size(2 * (len(texts) // step) + 1, 2 * len(xs) - 1)
    texts = [text.ljust(xs[-1] + 1) for text in texts]
    rows = [_south_walls(texts[0], xs)]
    for y in range(step, len(texts), step):
        rows += [_rooms(texts[y - step + 1 : y + 1], xs), _south_walls(texts[y], xs)]
    table = table_of_characters(rows, msg("underscore drawing"))
    table.has_rooms, table.roles = True, {"#": "wall", BLANK: "floor"}
    return table


def _lines_a_room(texts: list[str]) -> int:
    """Taller rooms have lines of bars alone between those with underscores."""
    step = gcd(*(y for y, text in enumerate(texts) if "_" in text))
    bars = [re.sub("[^|]", " ", text).rstrip() for text in texts]
    is_repeated = all(bars[y] == bars[y + 1] for y in range(1, len(texts) - 1) if y % step)
    return step if is_repeated and len(texts) > step + 1 else 1


def _south_walls(text: str, xs: range) -> str:
    insides = (text[x + 1 : x + xs.step] for x in xs[:-1])
    return "#" + "".join("##" if "_" in inside else " #" for inside in insides)


def _rooms(texts: list[str], xs: range) -> str:
    cells = []
    for x in xs:
        side = texts[-1][x] if x >= 0 else BLANK
        inside = "".join(text[x + 1 : x + xs.step] for text in texts).strip(_NOT_MARKS)
        cells += ["#" if side == "|" else side.strip(_NOT_MARKS) or BLANK, inside[:1] or BLANK]
    return "".join(cells[:-1])
