"""The layers that draw a program's variables, and the path that it returned."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from mazepy.checking.tracing.recording import NO_CELL, Item, Variable
from mazepy.drawing.geometry import move_to, offset, outline, step, through
from mazepy.drawing.layers import Walkers, ring
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Labels, Path, Pixels, Shape
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, Tiling
from mazepy.walker import DELTAS

COLOURS = 8  # --variable-N and --shade-N in the style sheet

_SMALLEST_DETAIL = 9  # a cell's side in CSS pixels, below which arrows are only noise
# The first set of numbers has the middle of each cell, and the next two a corner.
_LABEL_PLACES = (((0.0, 0.0), 0.42), ((-0.26, -0.32), 0.27), ((-0.26, 0.34), 0.27))
_MARKER_SIDES = (0.84, 0.6, 0.36)
_ARROW_GAP = 0.3  # of the way between two centres, at each end
_BARB = -0.14 + 0.11j  # from the tip of an arrow that points right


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
            arrows = _arrows(_in_view(items, pane), pane.tiling)
            yield Path(arrows, colour, max(0.045, 1.1 * pane.pixel), 0.1 * self.rank)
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
        figure = move_to(pane.tiling.centre(cell)) + outline(pane.tiling, cell, scale=side)
        return Path(figure, colour, max(0.06, 2 * pane.pixel))


class Returned(NamedTuple):
    """A path as a program gave it, which may jump, cross walls or leave the maze."""

    path: Sequence[Cell]
    colour: str = "route"

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if pane.is_blocks:
            line = "".join([f"L{col + 0.5} {row + 0.5}" for row, col in self.path])
            line = line.replace("L", "M", 1)
        else:
            line = through(pane.tiling, [room for room in self.path if room in pane.tiling])
        if line:
            yield Path(f"{line}h.001", self.colour, max(0.14, min(3 * pane.pixel, 0.6), pane.pixel))

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if cell in self.path:
            yield msg("on the route")


def walkers(maze: AnyMaze, trails: Sequence[Sequence[Cell]], last: int | None = None) -> Walkers:
    """Draw trails up to step `last`. A jump, or a step outside the maze, is left out."""
    lanes, poses = bytearray(len(maze.cells)), []
    for shift, whole in zip((0, 4), trails, strict=False):
        trail, heading = whole if last is None else whole[: last + 1], 0 if shift else 2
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
    if not pane.is_blocks:
        return items
    (rows, cols), width = pane.window, pane.cols
    return [item for item in items if item.cell // width in rows and item.cell % width in cols]


def _arrows(items: list[Item], tiling: Tiling) -> str:
    figures = []
    for _, at, _, target in items:
        if target not in (NO_CELL, at):
            cell, other = divmod(at, tiling.cols), divmod(target, tiling.cols)
            figures.append(move_to(tiling.centre(cell)) + _arrow(offset(tiling, cell, other)))
    return "".join(figures)


@lru_cache(maxsize=256)
def _arrow(way: complex) -> str:
    """Return an arrow from a cell's centre, which leaves both cells' centres free for numbers."""
    forward = way / abs(way)
    left, right = forward * _BARB, forward * _BARB.conjugate()
    shaft = step("m", _ARROW_GAP * way) + step("l", (1 - 2 * _ARROW_GAP) * way)
    return shaft + step("m", left) + step("l", -left) + step("l", right)
