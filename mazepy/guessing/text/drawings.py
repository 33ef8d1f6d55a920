"""Drawings of rooms with thin walls: `+--+` with posts, or `|_ _|` with underscores."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import gcd
from operator import itemgetter

from mazepy.errors import MazeError
from mazepy.formats.sources import TOO_LARGE, Line
from mazepy.formats.table import BLANK, Table, table_of_characters
from mazepy.guessing.text.regions import GLANCE, SAMPLE
from mazepy.maze import MAX_SIDE, check_size
from mazepy.messages import msg

Posts = Sequence[int]  # the lines, or the columns of characters, in which posts stand

_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+")
_BOX_DRAWING |= dict.fromkeys(map(ord, "─━═"), "-") | dict.fromkeys(map(ord, "│┃║"), "|")
_TOP = re.compile(r"\s*+(?=.*?-|\+ ++\+$)[-+o.*·][-+o.*· \t\w↓@]*+")
_MARK = re.compile(r"[^-|+o.*·• <>^v←↑→↓x]")  # the others draw walls, posts or routes
_ONLY = {
    wall: bytes(ord("#") if byte == ord(wall) else ord(BLANK) for byte in range(256))
    for wall in "-|"
}
_UNDERSCORE_TOP = re.compile(r"(?=.*?_)[_ .,SGE]++")
_NOT_MARKS = "_| .,"
_WIDEST_ROOM = 8  # characters
_MOST_ABOVE = 2  # lines over the top wall, which may point to an opening
_TAB = 4  # spaces


def read_thin_walls(lines: list[Line]) -> Table | None:
    """Return None unless the lines draw rooms on a lattice of posts."""
    opening = [_plain(line.text[:GLANCE]) for line in lines[: _MOST_ABOVE + 1]]
    tops = (y for y, line in enumerate(opening) if _TOP.fullmatch(line))
    if (top := next(tops, None)) is None:
        return None
    if "-" not in opening[top] and not any("|" in _plain(text) for _, text in lines[:SAMPLE]):
        return None  # a top that is all opening needs side walls to show it
    if max(len(line.text) for line in lines) > _WIDEST_ROOM * MAX_SIDE:
        raise MazeError(TOO_LARGE)
    lines = [Line(number, _plain(text).rstrip()) for number, text in lines]
    xs = _post_columns([text for _, text in lines[top:]])
    ys = _post_lines(lines, top, xs) if len(xs) > 1 else []
    if not ys:
        return None
    check_size(2 * len(ys) - 1, 2 * len(xs) - 1)
    _check_lines(lines, ys, xs)
    rows = _walls(lines, ys, xs)
    _add_marks(rows, lines, ys, xs)
    table = table_of_characters(rows, msg("thin-wall drawing"))
    table.has_rooms, table.roles = True, {"#": "wall", BLANK: "floor"}
    return table


def _plain(text: str) -> str:
    return (text if text.isascii() else text.translate(_BOX_DRAWING)).expandtabs(_TAB)


def _post_columns(texts: list[str]) -> Posts:
    """Find the posts of the top line and of those below. Box drawing shows only some of them."""
    post = texts[0].lstrip()[0]
    below = {bar.start() for text in texts[:SAMPLE] for bar in re.finditer("[|+]", text)}
    xs = sorted(below) if post == "-" else [x for x, char in enumerate(texts[0]) if char == post]
    if post == "-":  # no posts are drawn, but a lone space between two walls shows one
        below.update(gap.start() for t in texts[:SAMPLE] for gap in re.finditer("(?<=-) -", t))
    for columns in (below.union(xs), xs) if xs else ():
        if (pitch := gcd(*(x - xs[0] for x in columns))) > 1:
            return range(min(columns), max(columns) + 1, pitch)
    is_apart = all(right - left > 2 for left, right in pairwise(xs))
    return xs if is_apart else []  # drawn by hand, with some rooms wider than others


def _post_lines(lines: list[Line], top: int, xs: Posts) -> Posts:
    post = lines[top].text.lstrip()[0]
    insides = [text[xs[0] : xs[-1] + 1] for _, text in lines[top:]]
    ys = [
        y
        for y, inside in enumerate(insides)
        if "-" in inside or inside.startswith(post) or (y % 2 == 0 and "+" in inside)
    ]
    down = gcd(*ys)
    if down == 1 and ys[:2] == [0, 2]:
        stray = lines[top + next(y for y in ys if y % 2)].number
        raise MazeError(msg("line {line}: a row of rooms is missing, or is doubled", line=stray))
    if post == "-" and down > 2 and "|" not in insides[2]:
        down = 2  # no posts are drawn, so a line with no walls is blank
    return range(top, top + ys[-1] + 1, down) if down > 1 else []


def _check_lines(lines: list[Line], ys: Posts, xs: Posts) -> None:
    end, under_posts = xs[-1] + 1, itemgetter(*xs)
    for y, (number, text) in enumerate(lines):
        if y > ys[-1] and "|" in text:
            raise MazeError(msg("line {line}: the drawing has no bottom wall", line=number))
        if y < ys[0] and text.count("|") > 1:
            raise MazeError(msg("line {line}: the drawing has no top wall", line=number))
        is_astray = under_posts(text.ljust(end)).count("|") != text.count("|")
        is_cut = y == ys[-1] and len(text) < len(lines[ys[0]].text) - (xs[1] - xs[0])
        if is_astray or (is_cut and not text.endswith("+")) or "+" in text[end:]:
            raise MazeError(msg("line {line}: the walls do not line up", line=number))


def _walls(lines: list[Line], ys: Posts, xs: Posts) -> list[str]:
    """Read each wall at its middle character."""
    pick, rows = itemgetter(*_with_middles(xs)), []
    for at, y in enumerate(_with_middles(ys)):
        chars = "".join(pick(lines[y].text.ljust(xs[-1] + 1))).encode("ascii", "replace")
        row = bytearray(chars.translate(_ONLY["|" if at % 2 else "-"]))
        if at % 2 == 0:
            row[::2] = b"#" * len(xs)  # a post is a wall, drawn or not
        rows.append(row.decode())
    return rows


def _with_middles(posts: Posts) -> list[int]:
    return [at for a, b in pairwise(posts) for at in (a, (a + b) // 2)] + [posts[-1]]


def _add_marks(rows: list[str], lines: list[Line], ys: Posts, xs: Posts) -> None:
    """Put each other character in its cell. Above or below the drawing, it marks an opening."""
    for y, (_, text) in enumerate(lines):
        if not _MARK.search(text):
            continue
        row = _nearest(y, ys)
        cells = list(rows[row])
        for mark in reversed(list(_MARK.finditer(text))):
            col = _nearest(mark.start(), xs)
            if not ys[0] <= y <= ys[-1]:
                gaps = rows[row].rfind(BLANK, 0, col), rows[row].find(BLANK, col)
                col = min((at for at in gaps if at >= 0), key=lambda at: abs(at - col), default=col)
            cells[col] = mark[0]
        rows[row] = "".join(cells)


def _nearest(at: int, posts: Posts) -> int:
    index = bisect_left(posts, at) + bisect_right(posts, at) - 1
    return min(max(index, 0), 2 * len(posts) - 2)


def read_underscores(lines: list[Line]) -> Table | None:
    """Return None unless underscores have evenly spaced bars below. `_` is a south wall."""
    texts = [text.rstrip() for _, text in lines]
    if len(texts) < 2 or not _UNDERSCORE_TOP.fullmatch(texts[0]) or "_" not in texts[-1]:
        return None
    bars = {bar.start() for text in texts[1:] for bar in re.finditer(r"\|", text)}
    posts = bars | {
        gap.start() for text in texts[1:SAMPLE] for gap in re.finditer("(?<=_) _", text)
    }
    if len(bars) < 2:
        return None
    with_top = posts | {gap.start() for gap in re.finditer("(?<=_) _", texts[0])}
    pitches = [gcd(*(x - min(bars) for x in columns)) for columns in (with_top, posts, bars)]
    if not (pitch := next((pitch for pitch in pitches if pitch > 1), 0)):
        return None
    if pitch == max(bars) - min(bars) and pitch % 2 == 0:  # only the outer wall has bars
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
