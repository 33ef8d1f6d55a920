"""What the Play view draws over the maze: routes, the player, and the fog."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from app.board.thin_walls import shows_thin_walls, wall_stroke
from app.editor.viewport import Pane, marker_side, pixel
from app.views.play.sight import Seen
from mazepy.drawing.shapes import Path, Place, Shape
from mazepy.maze import DIRECTIONS, Cell, Maze

THINNEST_LINE, THICKEST_LINE = 2, 8  # CSS pixels

_LINES = {ord(str(at)): f"l{across} {down}" for at, (down, across) in enumerate(DIRECTIONS)}
_UNSEEN = re.compile("0+")


class _Undescribed:
    """The cell cursor does not come to this view, so a layer has no cell to describe."""

    def facts(self, maze: Maze, cell: Cell) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True)
class Line(_Undescribed):
    """A route. Two that are shifted opposite ways lie side by side in a corridor."""

    origin: Cell
    steps: str
    colour: str
    side: int = 0  # -1, 0 or 1
    is_dotted: bool = False
    tip: Place | None = None  # where it ends, part of the way through a further step

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        data = f"M{self.origin[1]} {self.origin[0]}{self.steps.translate(_LINES)}"
        if self.tip:
            data += f"L{self.tip[1]:.2f} {self.tip[0]:.2f}"
        natural = 0.3 if pane.rooms else 0.18
        width = min(max(natural, THINNEST_LINE * pixel(pane)), THICKEST_LINE * pixel(pane))
        shift = self.side * width * 0.8
        if self.is_dotted:  # evenly in each cell, so that dots fall together on the way back
            yield Path(data, self.colour, width * 1.25, shift, (0.001, 0.499))
        else:
            yield Path(data, self.colour, width, shift)


@dataclass(frozen=True)
class Token(_Undescribed):
    """The player."""

    place: Place

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        if self.place in (maze.start, maze.goal):  # a ring round the letter, which lies on top
            width = max(1.12 if pane.rooms else 0.72, marker_side(pane)) + 8 * pixel(pane)
        else:
            width = max(1.2 if pane.rooms else 0.7, 12 * pixel(pane))
        dot = f"M{self.place[1]:.2f} {self.place[0]:.2f}h.001"
        yield Path(dot, "floor", width + 3 * pixel(pane), is_cover=True)
        yield Path(dot, "player", width, is_cover=True)


@dataclass(frozen=True)
class Fog(_Undescribed):
    seen: Seen

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        window = pane.window
        if pane.rooms and shows_thin_walls(pane):
            rooms, wall = pane.rooms, wall_stroke("", pane)
            rows = _Axis.of_rooms(window.rows, rooms.top, rooms.rows, wall.width)
            cols = _Axis.of_rooms(window.cols, rooms.left, rooms.cols, wall.width)
            yield Path(_fog_outline(self.seen, rows, cols), "fog", shift=wall.shift, is_cover=True)
        else:
            outline = _fog_outline(self.seen, _Axis(window.rows), _Axis(window.cols))
            yield Path(outline, "fog", is_cover=True)


class _Axis(NamedTuple):
    """The rows, or the columns, that the fog may cover.

    A thin wall's row is as narrow as it is drawn, so that it does not show what joins it behind.
    """

    lines: range
    first_room: int = 0
    wall_width: float = 1

    @staticmethod
    def of_rooms(shown: range, first: int, count: int, wall_width: float) -> "_Axis":
        lines = range(max(shown.start - 2, first - 1), min(shown.stop + 2, first + 2 * count))
        return _Axis(lines, first, wall_width)

    def beginning(self, line: int) -> float:
        is_wall = (line - self.first_room) % 2
        return line - self.wall_width / 2 if is_wall else line - 1 + self.wall_width / 2


@lru_cache(maxsize=1)
def _fog_outline(seen: Seen, rows: _Axis, cols: _Axis) -> str:
    """Return a rectangle for each run of unseen cells. Rows that are alike share theirs."""
    first, count = cols.lines.start, len(cols.lines)

    def seen_in_view(row: int) -> int:
        return (seen[row + 1] >> (first + 1)) & ((1 << count) - 1)

    rectangles = []
    for bits, alike in groupby(rows.lines, seen_in_view):
        lines = list(alike)
        top, bottom = rows.beginning(lines[0]), rows.beginning(lines[-1] + 1)
        for run in _UNSEEN.finditer(f"{bits:0{count}b}"[::-1]):
            left, right = (cols.beginning(first + at) for at in run.span())
            rectangles.append(f"M{left:.3f} {top:.3f}H{right:.3f}V{bottom:.3f}H{left:.3f}z")
    return "".join(rectangles)
