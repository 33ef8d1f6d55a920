"""Drawings of rooms with thin walls, such as `+--+`. h x w rooms become (2h+1) x (2w+1) cells."""

import re
from itertools import islice
from math import gcd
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
_TOP = re.compile(r"\s*+([+o.*·])(?=.*?-)[-+o.*· \t\w↓]++")
_MARK = re.compile(f"[{START_MARKS}{GOAL_MARKS}X]")
_STRANGE = re.compile(f"[^-|+o.*·• <>^v←↑→↓x{START_MARKS}{GOAL_MARKS}X]")
_IS_WALL = {
    wall: bytes(WALL if byte == ord(wall) else FLOOR for byte in range(256)) for wall in "-|"
}
_WIDEST_ROOM = 8
_CONTEST_SIDES = (33, 65)  # 16 and 32 rooms


class _Frame(NamedTuple):
    """Where the drawing's posts are, in characters and lines."""

    top: int
    left: int
    down: int
    across: int
    rooms_down: int
    rooms_across: int

    def cell(self, y: int, x: int) -> Cell:
        """Return the cell under a character, or the nearest if that is outside the drawing."""

        def along(offset: int, pitch: int, rooms: int) -> int:
            return min(max(2 * (offset // pitch) + (offset % pitch > 0), 0), 2 * rooms)

        row = along(y - self.top, self.down, self.rooms_down)
        return row, along(x - self.left, self.across, self.rooms_across)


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
    _check_lines(lines, frame)
    rows, cols = 2 * frame.rooms_down + 1, 2 * frame.rooms_across + 1
    draft = Draft("thin-wall drawing", rows, cols, _cells(lines, frame))
    draft.notes.append(
        f"{frame.rooms_down}x{frame.rooms_across} rooms and their walls make {rows}x{cols} cells"
    )
    _take_marks(draft, lines, frame)
    if not draft.starts and not draft.goals and _is_contest(draft):
        draft.starts = [(rows - 2, 1)]
        centre = (rows // 2 - 1, rows // 2 + 1)
        draft.goals = [(row, col) for row in centre for col in centre]
        draft.ends_from = "the micromouse rules: from the bottom left to the centre"
    header.apply(draft, (frame.rooms_down, frame.rooms_across))
    return draft


def _plain(text: str) -> str:
    return (text if text.isascii() else text.translate(_BOX_DRAWING)).expandtabs(4)


def _find_frame(lines: list[Line]) -> _Frame | None:
    texts = [text for _, text in lines]
    top = next((y for y, text in enumerate(texts[:3]) if _TOP.fullmatch(text[:200])), None)
    if top is None:
        return None
    post = texts[top].lstrip()[0]
    left = texts[top].find(post)
    width = texts[top].rfind(post) - left
    post_rows = [
        y
        for y, inside in enumerate(text[left : left + width + 1] for text in texts)
        if y >= top and ("-" in inside or inside.startswith(post))
    ]
    across = gcd(*(x for x, char in enumerate(texts[top][left:]) if char == post))
    if post == "+":  # box drawing shows a post only where walls meet or end
        shown = {bar.start() for text in texts[:40] for bar in re.finditer("[|+]", text[left:])}
        across = gcd(across, *shown) if gcd(across, *shown) > 1 else across
        post_rows += [y for y in range(top, len(texts), 2) if "+" in texts[y]]
    down = gcd(*(y - top for y in post_rows))
    if down == 1 and across > 1 and top + 2 in post_rows and top + 1 not in post_rows:
        stray = next(y for y in post_rows if (y - top) % 2)
        raise MazeError(f"line {lines[stray].number}: a row of rooms is missing, or is doubled")
    if across < 2 or down < 2:
        return None
    frame = _Frame(top, left, down, across, (max(post_rows) - top) // down, width // across)
    check_size(2 * frame.rooms_down + 1, 2 * frame.rooms_across + 1)
    return frame


def _check_lines(lines: list[Line], frame: _Frame) -> None:
    bottom = frame.top + frame.rooms_down * frame.down
    end = frame.left + frame.rooms_across * frame.across + 1
    for y, (number, text) in enumerate(lines):
        if y > bottom and "|" in text:
            raise MazeError(f"line {number}: the drawing has no bottom wall; it may be cut off")
        is_astray = text[frame.left : end : frame.across].count("|") != text.count("|")
        if is_astray or (y == bottom and len(text) < end) or "+" in text[end:]:
            raise MazeError(f"line {number}: the walls do not line up with the top row's posts")
        if strange := _STRANGE.search(text):
            raise MazeError(
                f"line {number}, column {strange.start() + 1}: "
                f"{strange[0]!r} is not a wall, floor, or the mark of an end"
            )


def _cells(lines: list[Line], frame: _Frame) -> bytes:
    def sample(y: int, offset: int, count: int, wall: str) -> bytes:
        text = lines[frame.top + y].text[frame.left + offset :: frame.across][:count].ljust(count)
        return text.encode("ascii", "replace").translate(_IS_WALL[wall])

    rooms, cells = frame.rooms_across, bytearray()
    for room in range(frame.rooms_down + 1):
        row = bytearray([WALL]) * (2 * rooms + 1)
        row[1::2] = sample(room * frame.down, frame.across // 2, rooms, "-")
        cells += row
        if room < frame.rooms_down:
            row = bytearray([FLOOR]) * (2 * rooms + 1)
            row[::2] = sample(room * frame.down + frame.down // 2, 0, rooms + 1, "|")
            cells += row
    return bytes(cells)


def _take_marks(draft: Draft, lines: list[Line], frame: _Frame) -> None:
    found = (
        (mark[0], frame.cell(y, mark.start()))
        for y, (_, text) in enumerate(lines)
        for mark in _MARK.finditer(text)
    )
    marks: dict[str, dict[Cell, None]] = {}  # a dict keeps the order, and each cell once
    for mark, cell in islice(found, MAX_SIDE):
        marks.setdefault(mark, {})[cell] = None
    if len(marks.get("X", ())) > 1:  # a route, not a goal
        del marks["X"]
    draft.starts = next((list(marks.pop(mark)) for mark in START_MARKS if mark in marks), [])
    draft.goals = next((list(marks.pop(mark)) for mark in GOAL_MARKS + "X" if mark in marks), [])
    if marks:
        draft.ends_doubt = f"cells marked {next(iter(marks))!r} were taken as plain floor"
    cells = bytearray(draft.cells)
    for row, col in draft.starts + draft.goals:
        cells[row * draft.cols + col] = FLOOR
    draft.cells = bytes(cells)


def _is_contest(draft: Draft) -> bool:
    """Tell a micromouse maze: closed, of a contest's size, with one hall at its centre."""
    side, middle = draft.rows, draft.rows // 2
    if side != draft.cols or side not in _CONTEST_SIDES:
        return False
    doors = [(middle - 1, middle), (middle + 1, middle), (middle, middle - 1), (middle, middle + 1)]
    return all(map(draft.is_open, doors)) and not any(draft.cells[at] for at in rim(side, side))
