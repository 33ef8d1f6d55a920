"""The Solve view's own layers: what a search holds for each cell, its next cells, and rulers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app import words
from app.editor.viewport import Pane, pixel, shows_numbers
from mazepy.drawing.shapes import Badge, Labels, Path, Shape
from mazepy.maze import DIRECTIONS, Cell, Maze, has_terrain
from mazepy.messages import msg
from mazepy.search.explanations import Figures, figure

SUMS_FROM = 44  # a cell's side in CSS pixels, as are the rest
RULERS_FROM = 10
EVERY_NUMBER_FROM = 18
RULER_WIDTH, RULER_TYPE = 12, 9
LARGEST_LABELLED_CELL = 52  # as the painter has it


def _arrowhead(down: int, across: int) -> str:
    """Return a triangle on a cell's edge or corner, in steps from its centre."""
    size = 0.16 / (down * down + across * across) ** 0.5
    x, y = across * size, down * size
    tip = f"m{across * 0.45 + x / 2:.2f} {down * 0.45 + y / 2:.2f}"
    return f"{tip}l{-x - 0.7 * y:.2f} {-y + 0.7 * x:.2f}l{1.4 * y:.2f} {-1.4 * x:.2f}z"


_ARROWHEADS = {direction: _arrowhead(*direction) for direction in DIRECTIONS}


class Workings(NamedTuple):
    """The figures of the cells in view, or of the one pointed at, by `row * cols + col`."""

    figures: Mapping[int, Figures]
    shows: tuple[str, ...]  # which of g, h and f the solver uses
    is_drawn: bool  # as arrows to parents, and sums under the numbers

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        if not (self.is_drawn and shows_numbers(pane)):
            return
        yield Path("".join(map(_arrow_to_parent, self.figures.values())), "muted")
        if "f" in self.shows and pane.cell >= SUMS_FROM * pane.ratio:
            sums = {
                at: f"g{words.label(each.g)} h{words.label(each.h)}"
                for at, each in self.figures.items()
                if each.h is not None
            }
            down = -0.26 if has_terrain(maze) else 0.25  # a cell's cost is written at its foot
            yield Labels(sums, size=0.17, shift=(down, 0), weight=400)

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        if held := self.figures.get(cell[0] * maze.cols + cell[1]):
            for name in self.shows:
                if (value := getattr(held, name)) is not None:
                    yield f"{name} = {figure(value)}"
            if held.parent:
                yield msg("reached from {cell}", cell=held.parent)


def _arrow_to_parent(held: Figures) -> str:
    if held.parent is None:
        return ""
    (row, col), (to_row, to_col) = held.cell, held.parent
    direction = (to_row > row) - (to_row < row), (to_col > col) - (to_col < col)
    return f"M{col} {row}{_ARROWHEADS[direction]}"


class Turns(NamedTuple):
    """The first cells of the frontier, numbered as its table numbers them."""

    cells: tuple[Cell, ...]

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        radius = max(0.16, 7 * pixel(pane))
        aside = 0.36 if shows_numbers(pane) else 0
        for turn, (row, col) in reversed(list(enumerate(self.cells, 1))):
            yield Badge((row - aside, col - aside), radius, str(turn), "turn")

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        if cell in self.cells:
            yield msg("number {turn} in line", turn=self.cells.index(cell) + 1)


class Rulers(NamedTuple):
    """Row and column numbers: in the margin, or along the pane's edge where that is out of view."""

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        side = pane.cell / pane.ratio
        if side < RULERS_FROM:
            return
        rows, cols = pane.window
        every = 1 if side >= EVERY_NUMBER_FROM else 5
        high = RULER_WIDTH / side
        wide = high * max(len(str(rows[-1])) / 2, 1)
        edge, (top, left) = -0.5 - pane.overhang - pixel(pane), pane.place_at(pane.x, pane.y)
        top, left = max(top, edge - high), max(left, edge - wide)
        across, down = cols.stop - 0.5 - left, rows.stop - 0.5 - top
        yield Path(f"M{left} {top}h{across}v{high}h{wide - across}v{down - high}h{-wide}z", "card")
        size = RULER_TYPE / min(side, LARGEST_LABELLED_CELL)
        over = {col: str(col) for col in cols if col % every == 0}
        beside = {row * maze.cols: str(row) for row in rows if row % every == 0}
        yield Labels(over, size, (top + high / 2, 0), "muted", 400)
        yield Labels(beside, size, (0, left + wide / 2), "muted", 400)

    def facts(self, maze: Maze, cell: Cell) -> tuple[str, ...]:
        return ()
