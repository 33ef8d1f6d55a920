"""What the Play view draws over the maze: routes, the player, and the fog."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from app.views.play.course import Place
from app.views.play.sight import Seen
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Path, Shape
from mazepy.maze import DIRECTIONS, Cell
from mazepy.rooms import AnyMaze

THINNEST_LINE, THICKEST_LINE = 2, 8  # CSS pixels

_LINES = {ord(str(at)): f"l{across} {down}" for at, (down, across) in enumerate(DIRECTIONS)}
_UNSEEN = re.compile("0+")


class _Undescribed:
    """The cell cursor does not come to this view, so a layer has no cell to describe."""

    def facts(self, maze: AnyMaze, cell: Cell) -> tuple[str, ...]:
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

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        data = f"M{self.origin[1]} {self.origin[0]}{self.steps.translate(_LINES)}"
        if self.tip:
            data += f"L{self.tip[1]:.2f} {self.tip[0]:.2f}"
        natural = 0.18
        width = min(max(natural, THINNEST_LINE * pane.pixel), THICKEST_LINE * pane.pixel)
        shift = 0.5 + self.side * width * 0.8
        if self.is_dotted:  # evenly in each cell, so that dots fall together on the way back
            yield Path(data, self.colour, width * 1.25, shift, (0.001, 0.499))
        else:
            yield Path(data, self.colour, width, shift)


@dataclass(frozen=True)
class Token(_Undescribed):
    """The player."""

    place: Place

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if self.place in (maze.start, maze.goal):  # a ring round the letter, which lies on top
            width = max(0.72, pane.marker_side) + 8 * pane.pixel
        else:
            width = max(0.7, 12 * pane.pixel)
        dot = f"M{self.place[1]:.2f} {self.place[0]:.2f}h.001"
        yield Path(dot, "floor", width + 3 * pane.pixel, 0.5, is_cover=True)
        yield Path(dot, "player", width, 0.5, is_cover=True)


@dataclass(frozen=True)
class Fog(_Undescribed):
    seen: Seen

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        window = pane.window
        yield Path(_fog_outline(self.seen, window.rows, window.cols), "fog", is_cover=True)


@lru_cache(maxsize=1)
def _fog_outline(seen: Seen, rows: range, cols: range) -> str:
    """Return a rectangle for each run of unseen cells. Rows that are alike share theirs."""
    first, count = cols.start, len(cols)

    def seen_in_view(row: int) -> int:
        return (seen[row + 1] >> (first + 1)) & ((1 << count) - 1)

    rectangles = []
    for bits, alike in groupby(rows, seen_in_view):
        lines = list(alike)
        top, bottom = lines[0], lines[-1] + 1
        for run in _UNSEEN.finditer(f"{bits:0{count}b}"[::-1]):
            left, right = (first + at for at in run.span())
            rectangles.append(f"M{left:.3f} {top:.3f}H{right:.3f}V{bottom:.3f}H{left:.3f}z")
    return "".join(rectangles)
