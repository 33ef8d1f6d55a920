"""The fine detail of a picture, as SVG path data in which a cell is a unit and (0, 0) a centre.

One path costs the canvas one call from Python, where a call for each cell would cost the frame.
"""

import re
from collections.abc import Iterator

from app.editor.viewport import Window
from mazepy.maze import DIRECTIONS, Cell
from mazepy.search.marks import FILLED, FRONTIER, ORIGIN
from mazepy.walker import DELTAS


def _any_of(values: range) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % re.escape(bytes(values)))


_STROKES = [f"l{across} {down}" for down, across in DIRECTIONS]
_LINKED = _any_of(range(1 << 4, ORIGIN << 4))
_FRONTIER = _any_of(range(FRONTIER, 256, 16))
_FILLED = _any_of(range(FILLED, 256, 16))
_NOT_ZERO = re.compile(b"[^\0]")
_TERRAIN = re.compile(b"[^\0\1]")


def route(marks: bytes, cols: int, window: Window) -> str:
    found = _scan(_LINKED, marks, cols, window)
    return "".join([f"M{col} {row}{_STROKES[(mark >> 4) - 1]}" for row, col, mark in found])


def outline(marks: bytes, cols: int, end: Cell) -> str:
    """Follow the whole route back from `end`, whether it is in view or not."""
    strides = [down * cols + across for down, across in DIRECTIONS]
    at, path = end[0] * cols + end[1], [f"M{end[1]} {end[0]}"]
    while 0 < (link := marks[at] >> 4) < ORIGIN:
        path.append(_STROKES[link - 1])
        at += strides[link - 1]
    return "".join(path)


def frontier_rings(marks: bytes, cols: int, window: Window) -> str:
    found = _scan(_FRONTIER, marks, cols, window)
    return "".join([f"M{col} {row}m-.4 -.4h.8v.8h-.8z" for row, col, _ in found])


def filled_hatching(marks: bytes, cols: int, window: Window) -> str:
    found = _scan(_FILLED, marks, cols, window)
    return "".join([f"M{col} {row}m-.3 .3l.6 -.6" for row, col, _ in found])


def trail(lanes: bytes, cols: int, window: Window, walker: int) -> str:
    """Trace walker 0 (A) or 1 (B)."""
    return "".join(
        [
            f"M{col} {row}l{across} {down}"
            for row, col, lane in _scan(_NOT_ZERO, lanes, cols, window)
            for heading, (down, across) in enumerate(DELTAS)
            if lane >> 4 * walker + heading & 1
        ]
    )


def grid_lines(window: Window, size: int) -> str:
    """Unlike the rest, this is in pixels from the maze's corner, so that the lines are sharp."""
    rows, cols = window
    top, bottom, left, right = (size * at for at in (rows.start, rows.stop, cols.start, cols.stop))
    across = [f"M{left} {row * size + 0.5}H{right}" for row in rows[1:]]
    return "".join(across + [f"M{col * size + 0.5} {top}V{bottom}" for col in cols[1:]])


def terrain(cells: bytes, cols: int, window: Window) -> Iterator[tuple[int, int, int]]:
    """Yield the row, column and cost of each costly cell in view."""
    return _scan(_TERRAIN, cells, cols, window)


def _scan(
    wanted: re.Pattern[bytes], plane: bytes, cols: int, window: Window
) -> Iterator[tuple[int, int, int]]:
    """Search the window and a cell around it, since a line may reach in from there."""
    left, right = max(window.cols.start - 1, 0), min(window.cols.stop + 1, cols)
    for row in range(max(window.rows.start - 1, 0), window.rows.stop + 1):
        for match in wanted.finditer(plane, row * cols + left, row * cols + right):
            yield row, match.start() - row * cols, plane[match.start()]
