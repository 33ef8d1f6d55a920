"""Drawings of rooms with thin walls, such as `+--+`. h x w rooms become (2h+1) x (2w+1) cells."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import islice, pairwise
from math import gcd
from operator import itemgetter
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft, rim
from mazepy.formats.grid import GOAL_MARKS, START_MARKS
from mazepy.formats.header import Header
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line
from mazepy.maze import FLOOR, MAX_SIDE, WALL, Cell, check_size

_BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+")
_BOX_DRAWING |= dict.fromkeys(map(ord, "─━═"), "-") | dict.fromkeys(map(ord, "│┃║"), "|")
_TOP = re.compile(r"\s*+([+o.*·])(?=.*?-)[-+o.*· \t\w↓@]++")
_MARK = re.compile(f"(?![ovx])[A-Za-z@{START_MARKS}{GOAL_MARKS}]")  # o, v, x draw posts or routes
_STRANGE = re.compile(f"[^-|+o.*·• <>^v←↑→↓A-Za-z@{START_MARKS}{GOAL_MARKS}]")
_IS_WALL = {
    wall: bytes(WALL if byte == ord(wall) else FLOOR for byte in range(256)) for wall in "-|"
}
_WIDEST_ROOM = 8
_CONTEST_SIDES = (33, 65)  # 16 and 32 rooms


class _Frame(NamedTuple):
    """The lines and the columns of characters in which the drawing's posts stand."""

    ys: Sequence[int]
    xs: Sequence[int]

    def cell(self, y: int, x: int) -> Cell:
        """Return the cell under a character, or the nearest if that is outside the drawing."""

        def along(at: int, posts: Sequence[int]) -> int:
            index = bisect_left(posts, at) + bisect_right(posts, at) - 1
            return min(max(index, 0), 2 * len(posts) - 2)

        return along(y, self.ys), along(x, self.xs)


def read_thin_walls(lines: list[Line], header: Header) -> Draft | None:
    """Return None unless the lines draw rooms on a regular lattice of posts."""
    if not any(_TOP.fullmatch(_plain(line.text[:200])) for line in lines[:3]):
        return None
    if max(len(line.text) for line in lines) > _WIDEST_ROOM * MAX_SIDE:
        raise MazeError(TOO_LARGE)
    lines = [Line(number, _plain(text).rstrip()) for number, text in lines]
    if len(lines) > 3 and not any(text for _, text in lines[1::2]):  # double spacing
        lines = lines[::2]
    frame = _find_frame(lines)
    if frame is None:
        return None
    rooms = len(frame.ys) - 1, len(frame.xs) - 1
    rows, cols = check_size(2 * rooms[0] + 1, 2 * rooms[1] + 1)
    _check_lines(lines, frame)
    draft = Draft("thin-wall drawing", rows, cols, _cells(lines, frame))
    draft.notes.append(f"{rooms[0]}x{rooms[1]} rooms and their walls make {rows}x{cols} cells")
    _take_marks(draft, lines, frame)
    if not draft.starts and not draft.goals and _is_contest(draft):
        draft.starts = [(rows - 2, 1)]
        centre = (rows // 2 - 1, rows // 2 + 1)
        draft.goals = [(row, col) for row in centre for col in centre]
        draft.ends_from = "the micromouse rules: from the bottom left to the centre"
    header.apply(draft, rooms)
    return draft


def _plain(text: str) -> str:
    return (text if text.isascii() else text.translate(_BOX_DRAWING)).expandtabs(4)


def _find_frame(lines: list[Line]) -> _Frame | None:
    texts = [text for _, text in lines]
    top = next((y for y, text in enumerate(texts[:3]) if _TOP.fullmatch(text[:200])), None)
    if top is None:
        return None
    xs = _post_columns(texts[top:])
    if len(xs) < 2:
        return None
    post = texts[top][xs[0]]
    insides = [text[xs[0] : xs[-1] + 1] for text in texts[top:]]
    ys = [
        y
        for y, inside in enumerate(insides)
        if "-" in inside or inside.startswith(post) or (y % 2 == 0 and "+" in inside)
    ]
    down = gcd(*ys)
    if down == 1 and ys[:2] == [0, 2]:
        stray = top + next(y for y in ys if y % 2)
        raise MazeError(f"line {lines[stray].number}: a row of rooms is missing, or is doubled")
    return _Frame(range(top, top + ys[-1] + 1, down), xs) if down > 1 else None


def _post_columns(texts: list[str]) -> Sequence[int]:
    """Return the columns of the posts, of which the first line shows at least the outer two."""
    post = texts[0].lstrip()[0]
    xs = [x for x, char in enumerate(texts[0]) if char == post]
    # Box drawing shows a post only where walls meet or end, so the lines below have a say.
    below = {bar.start() for text in texts[:40] for bar in re.finditer("[|+]", text)}
    for columns in (below.union(xs), xs):
        if (pitch := gcd(*(x - xs[0] for x in columns))) > 1:
            return range(xs[0], xs[-1] + 1, pitch)
    is_apart = all(right - left > 2 for left, right in pairwise(xs))
    return xs if is_apart else []  # drawn by hand, with some rooms wider than others


def _check_lines(lines: list[Line], frame: _Frame) -> None:
    bottom, end = frame.ys[-1], frame.xs[-1] + 1
    under_posts = itemgetter(*frame.xs)
    for y, (number, text) in enumerate(lines):
        if y > bottom and "|" in text:
            raise MazeError(f"line {number}: the drawing has no bottom wall; it may be cut off")
        if y < frame.ys[0] and text.count("|") > 1:
            raise MazeError(f"line {number}: the drawing has no top wall; it may be cut off")
        is_astray = under_posts(text.ljust(end)).count("|") != text.count("|")
        if is_astray or (y == bottom and len(text) < end) or "+" in text[end:]:
            raise MazeError(f"line {number}: the walls do not line up with the top row's posts")
        if strange := _STRANGE.search(text):
            raise MazeError(
                f"line {number}, column {strange.start() + 1}: "
                f"{strange[0]!r} is not a wall, floor, or the mark of an end"
            )


def _cells(lines: list[Line], frame: _Frame) -> bytes:
    """Read each wall at its middle character."""
    ys, xs = map(_with_middles, frame)
    pick, cells = itemgetter(*xs), bytearray()
    for at, y in enumerate(ys):
        chars = "".join(pick(lines[y].text.ljust(xs[-1] + 1))).encode("ascii", "replace")
        row = bytearray(chars.translate(_IS_WALL["|" if at % 2 else "-"]))
        if at % 2 == 0:
            row[::2] = bytes([WALL]) * len(frame.xs)  # a post is a wall, drawn or not
        cells += row
    return bytes(cells)


def _with_middles(posts: Sequence[int]) -> list[int]:
    return [at for a, b in pairwise(posts) for at in (a, (a + b) // 2)] + [posts[-1]]


def _take_marks(draft: Draft, lines: list[Line], frame: _Frame) -> None:
    found = (
        (mark[0], _marked_cell(draft, frame, y, mark.start()))
        for y, (_, text) in enumerate(lines)
        for mark in _MARK.finditer(text)
    )
    marks: dict[str, dict[Cell, None]] = {}  # a dict keeps the order, and each cell once
    for mark, cell in islice(found, MAX_SIDE):
        marks.setdefault(mark, {})[cell] = None
    if len(marks.get("X", ())) > 1:  # a route, not a goal
        del marks["X"]
    draft.starts = next((list(marks.pop(mark)) for mark in START_MARKS + "@" if mark in marks), [])
    draft.goals = next((list(marks.pop(mark)) for mark in GOAL_MARKS + "X" if mark in marks), [])
    if marks:
        draft.ends_doubt = f"cells marked {next(iter(marks))!r} were taken as plain floor"
    cells = bytearray(draft.cells)
    for row, col in draft.starts + draft.goals:
        cells[row * draft.cols + col] = FLOOR
    draft.cells = bytes(cells)


def _marked_cell(draft: Draft, frame: _Frame, y: int, x: int) -> Cell:
    """A mark above or below the drawing stands for the nearest opening on that side."""
    row, col = frame.cell(y, x)
    if frame.ys[0] <= y <= frame.ys[-1]:
        return row, col
    side = draft.cells[row * draft.cols : (row + 1) * draft.cols]
    openings = [at for at in (side.rfind(FLOOR, 0, col), side.find(FLOOR, col)) if at >= 0]
    return row, min(openings, key=lambda at: abs(at - col), default=col)


def _is_contest(draft: Draft) -> bool:
    """Tell a micromouse maze: closed, of a contest's size, with one hall at its centre."""
    side, middle = draft.rows, draft.rows // 2
    if side != draft.cols or side not in _CONTEST_SIDES:
        return False
    doors = [(middle - 1, middle), (middle + 1, middle), (middle, middle - 1), (middle, middle + 1)]
    return all(map(draft.is_open, doors)) and not any(draft.cells[at] for at in rim(side, side))
