"""One gesture on the board, from press to release."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from app.editor.edits import with_end
from mazepy.maze import FLOOR, WALL, Cell, Maze

Run = tuple[int, int, int]  # row, first column, last column


class Tool(NamedTuple):
    brush: str = "wall"  # or "erase", "terrain"
    shape: str = "free"  # or "line", "rectangle"; "pan" moves the view and makes no stroke
    cost: int = 5  # what the terrain brush paints


class Stroke:
    """A gesture in progress. `maze` is what it would leave, were it to end now.

    One that begins near the "start" or the "goal" is `carrying` that end, once it moves.
    """

    def __init__(self, maze: Maze, tool: Tool, cell: Cell, carrying: str | None = None) -> None:
        self.maze = self._before = maze
        self.carrying = carrying
        self.tool = tool
        self._first = self._last = cell
        self.has_moved = False
        if not carrying:
            self._draw([cell])

    def extend(self, cells: Sequence[Cell]) -> None:
        """Follow the pointer through `cells`, which may be far apart, or outside the maze."""
        if any(cell != self._last for cell in cells):
            self.has_moved = True
            self._draw(cells)

    def finish(self) -> Maze:
        """Return the result. A click always paints; with the wall brush it removes a wall too."""
        if self.has_moved:
            return self.maze
        removes = self.tool.brush == "wall" and not self._before.is_open(self._first)
        tool = Tool("erase") if removes else self.tool
        return _painted(self._before, line_between(self._first, self._first), tool)

    def _draw(self, cells: Sequence[Cell]) -> None:
        tool, last = self.tool, cells[-1]
        if self.carrying:
            self.maze = with_end(self.maze, self.carrying, last)
        elif tool.shape == "line":
            self.maze = _painted(self._before, line_between(self._first, last), tool)
        elif tool.shape == "rectangle":
            runs = rectangle_between(self._first, last, filled=tool.brush != "wall")
            self.maze = _painted(self._before, runs, tool)
        else:
            runs = (run for a, b in pairwise([self._last, *cells]) for run in line_between(a, b))
            self.maze = _painted(self.maze, runs, tool)
        self._last = last


def line_between(first: Cell, last: Cell) -> Iterator[Run]:
    """Join two cells side to side, never corner to corner, so that an erased line is walkable."""
    row, col = first
    height, width = abs(last[0] - row), abs(last[1] - col)
    down = across = 0
    yield row, col, col
    while down < height or across < width:
        if (2 * across + 1) * height < (2 * down + 1) * width:
            across, col = across + 1, col + (1 if last[1] > col else -1)
        else:
            down, row = down + 1, row + (1 if last[0] > row else -1)
        yield row, col, col


def rectangle_between(first: Cell, last: Cell, *, filled: bool) -> Iterator[Run]:
    (top, bottom), (left, right) = (sorted(pair) for pair in zip(first, last, strict=True))
    for row in range(top, bottom + 1):
        if filled or row in (top, bottom):
            yield row, left, right
        else:
            yield from ((row, left, left), (row, right, right))


def _painted(maze: Maze, runs: Iterable[Run], tool: Tool) -> Maze:
    """Apply a brush. Terrain leaves walls alone, and walls leave the two ends alone."""
    on_wall, on_floor = {
        "wall": (WALL, WALL),
        "erase": (FLOOR, FLOOR),
        "terrain": (WALL, tool.cost),
    }[tool.brush]
    table = bytes([on_wall] + [on_floor] * 255)
    cells, cols = bytearray(maze.cells), maze.cols
    for row, left, right in runs:
        if 0 <= row < maze.rows and left < cols and right >= 0:
            span = slice(row * cols + max(left, 0), row * cols + min(right + 1, cols))
            cells[span] = cells[span].translate(table)
    if tool.brush == "wall":
        for row, col in (maze.start, maze.goal):
            cells[row * cols + col] = maze.cost((row, col))
    return maze if cells == maze.cells else replace(maze, cells=bytes(cells))
