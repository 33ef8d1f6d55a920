"""The layers that draw a program's variables, and the path that it returned."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from mazepy.checking.tracing.recording import NO_CELL, Item, Variable
from mazepy.drawing.layers import Walkers, ring
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Labels, Path, Pixels, Shape
from mazepy.maze import Cell, Maze
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.walker import DELTAS

COLOURS = 8  # --variable-N and --shade-N in the style sheet

_SMALLEST_DETAIL = 9  # a cell's side in CSS pixels, below which arrows are only noise
# The first set of numbers has the middle of each cell, and the next two a corner.
_LABEL_PLACES = (((0.0, 0.0), 0.42), ((-0.26, -0.32), 0.27), ((-0.26, 0.34), 0.27))
_MARKER_SIDES = (0.84, 0.6, 0.36)


class Drawn(NamedTuple):
    """A variable on the board. It makes way for the `rank` earlier ones of its style."""

    variable: Variable
    colour: int
    rank: int

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        items = self.variable.marks
        style, colour = self.variable.style, f"variable-{self.colour}"
        has_room = pane.is_detailed and pane.pixel <= 1 / _SMALLEST_DETAIL
        if style == "marker":
            yield self._marker(divmod(items[0].cell, maze.cols), pane, has_room)
        elif style == "numbers" and pane.shows_numbers and self.rank < len(_LABEL_PLACES):
            shift, size = _LABEL_PLACES[self.rank]
            yield Labels(
                {item.cell: item.label for item in _in_view(items, pane)}, size, shift, colour
            )
        elif style == "arrows" and has_room:
            arrows = _arrows(_in_view(items, pane), maze.cols)
            yield Path(arrows, colour, max(0.045, 1.1 * pane.pixel), 0.5 + 0.1 * self.rank)
        else:
            plane = bytearray(len(maze.cells))
            for item in items:
                plane[item.cell] = 1
            yield Pixels(bytes(plane), (None, f"shade-{self.colour}"))

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        index, name = cell[0] * maze.cols + cell[1], self.variable.name
        for item in self.variable.marks:
            if item.cell == index:
                yield msg("{variable} has {entry}", variable=name, entry=item.text)
                return

    def _marker(self, cell: Cell, pane: Pane, has_room: bool) -> Shape:
        colour = f"variable-{self.colour}"
        if not has_room:
            return ring(pane, cell, colour)
        side = _MARKER_SIDES[self.rank % len(_MARKER_SIDES)]
        square = f"M{cell[1] - side / 2} {cell[0] - side / 2}h{side}v{side}h{-side}z"
        return Path(square, colour, max(0.06, 2 * pane.pixel), 0.5)


class Returned(NamedTuple):
    """A path as a program gave it, which may jump, cross walls or leave the maze."""

    path: Sequence[Cell]
    colour: str = "route"

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if self.path:
            points = " ".join([f"{col} {row}" for row, col in self.path])
            yield Path(
                f"M{points}h0", self.colour, max(0.14, min(3 * pane.pixel, 0.6), pane.pixel), 0.5
            )

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if cell in self.path:
            yield msg("on the route")


def walkers(maze: Maze, trails: Sequence[Sequence[Cell]], step: int | None = None) -> Walkers:
    """Draw trails as far as `step`. Whatever in them is no step inside the maze is left out."""
    lanes, poses = bytearray(len(maze.cells)), []
    for shift, whole in zip((0, 4), trails, strict=False):
        trail, heading = whole if step is None else whole[: step + 1], 0 if shift else 2
        for (row, col), (next_row, next_col) in dict.fromkeys(pairwise(trail)):
            move = next_row - row, next_col - col
            if move in DELTAS and 0 <= row < maze.rows and 0 <= col < maze.cols:
                lanes[row * maze.cols + col] |= 1 << DELTAS.index(move) + shift
        if trail:
            for cell in reversed(trail):
                if (move := (trail[-1][0] - cell[0], trail[-1][1] - cell[1])) in DELTAS:
                    heading = DELTAS.index(move)
                    break
            poses.append((trail[-1], heading))
    return Walkers(bytes(lanes), tuple(poses), len(poses) == 2 and poses[0][0] == poses[1][0])


def _in_view(items: list[Item], pane: Pane) -> list[Item]:
    (rows, cols), width = pane.window, pane.cols
    return [item for item in items if item.cell // width in rows and item.cell % width in cols]


def _arrows(items: list[Item], cols: int) -> str:
    figures = []
    for _, cell, _, target in items:
        if target not in (NO_CELL, cell):
            row, col = divmod(cell, cols)
            figures.append(f"M{col} {row}{_arrow(target // cols - row, target % cols - col)}")
    return "".join(figures)


@lru_cache(maxsize=256)
def _arrow(down: int, across: int) -> str:
    """Return an arrow from a cell's centre, which leaves both cells' centres free for numbers."""
    length = hypot(down, across)
    x, y = across / length, down / length

    def along(forward: float, sideways: float = 0) -> str:
        return f"{x * forward - y * sideways:.3f} {y * forward + x * sideways:.3f}"

    head = f"m{along(-0.14, 0.11)}l{along(0.14, -0.11)}l{along(-0.14, -0.11)}"
    return f"m{along(0.3)}l{along(length - 0.6)}{head}"
