"""What a table's shape says for one choice of walls, in points."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from math import inf

from mazepy.formats.ends import openings, rim
from mazepy.formats.table import Table
from mazepy.guessing.vocabulary import leaning
from mazepy.maze import WALL, Cell, Maze
from mazepy.search import flat_distances

CLOSED = 12.0  # a large border of walls, with two openings at most
_ROUTE = 3.0  # joins the ends
_UNMARKED_ROUTE = 3.5  # joins two corners or openings, which must first be open
_BY_WALL = 0.75  # for each cell of a small border
_BY_CHANCE = {0: 15, 1: 17, 2: 15}  # cells of a border of floor that prove nothing, by its gaps
_ENDS_ON_WALLS = 10.0
_SPARSE_WALLS = 1.5
MOST_SEARCHED = 300_000  # cells; a larger table is judged without a search


class Outline:
    """A table's counts and its border, which all of its legends share."""

    def __init__(self, table: Table) -> None:
        self.table, self.size = table, len(table.cells)
        self.side = min(table.rows, table.cols)

    @cached_property
    def counts(self) -> dict[str, int]:
        return self.table.counts()

    @cached_property
    def rim(self) -> list[str]:
        table = self.table
        return [table.symbols[table.cells[at]] for at in rim(table.rows, table.cols)]

    @cached_property
    def on_rim(self) -> Counter[str]:
        return Counter(self.rim)

    def symbol(self, cell: Cell) -> str:
        return self.table.symbols[self.table.cells[cell[0] * self.table.cols + cell[1]]]

    def is_only_on_rim(self, symbols: list[str]) -> bool:
        on_rim = sum(self.on_rim[symbol] for symbol in symbols)
        return self.side > 2 and 0.8 * len(self.rim) <= on_rim == sum(
            self.counts[s] for s in symbols
        )

    def inner_share(self, walls: Collection[str]) -> float:
        """Return the share of walls, leaving out the border of all but a small table."""
        count = sum(self.counts[symbol] for symbol in walls)
        if self.side < 5:
            return count / self.size
        return (count - sum(self.on_rim[symbol] for symbol in walls)) / (self.size - len(self.rim))


def closed_border(outline: Outline, walls: Collection[str]) -> float:
    """A small border can be closed by chance, and an open field has one that is all floor.

    So a symbol that usually means floor needs a longer border, and no usual wall beside it.
    """
    table = outline.table
    corners = [(row, col) for row in (0, table.rows - 1) for col in (0, table.cols - 1)]
    length, count = len(outline.rim), sum(outline.on_rim[symbol] for symbol in walls)
    if outline.side < 3 or count < 0.75 * length:
        return 0
    gaps = len(re.findall(b"\1\0", bytes(symbol in walls for symbol in outline.rim)))
    is_closed = count >= length - 2 or (gaps <= 2 and count >= 0.9 * length)
    is_closed &= all(outline.symbol(corner) in walls for corner in corners)
    is_solid = outline.side >= 5 and outline.inner_share(walls) > 0.68
    if any((leaning(symbol) or 0) >= 0 for symbol in walls):
        points = min(CLOSED, _BY_WALL * count) / (4 if is_solid else 1)
        is_nearly = count >= 0.85 * length >= 25
    elif is_solid or any((leaning(s) or 0) > 1 and n > 1 for s, n in outline.counts.items()):
        return 0
    else:
        points = min(CLOSED, max(2 * (count - _BY_CHANCE.get(gaps, 0)), 0))
        is_nearly = count >= 0.9 * length >= 90
    return points if is_closed else points / 3 if is_nearly else 0


def open_ends(outline: Outline, walls: Collection[str]) -> float:
    """Ends that the file gives as coordinates should be open, best as they are usually meant."""
    fitting = [
        ends.is_usual
        for ends in outline.table.ends
        if all(outline.symbol(cell) not in walls for cell in (ends.start, ends.goal) if cell)
    ]
    if any(fitting) or not outline.table.ends:
        return 0
    return -_ENDS_ON_WALLS / 2 if fitting else -_ENDS_ON_WALLS


def sparse_walls(outline: Outline, walls: Collection[str]) -> float:
    """With no outer wall, less than half of a maze is usually wall."""
    return _SPARSE_WALLS * min(max((0.55 - outline.inner_share(walls)) / 0.1, 0), 1)


def route(maze: Maze, ends: tuple[Cell, Cell] | None) -> float:
    """Count a route between the ends.

    Unknown ends are tried at two openings, or at the corners unless the floor rings the rest, as
    an outer wall would.
    """
    if (size := len(maze.cells)) > MOST_SEARCHED:
        return 0
    points = _ROUTE if ends else _UNMARKED_ROUTE
    if ends is None and len(gaps := openings(maze)) == 2:
        ends = gaps[0], gaps[1]
    elif ends is None:
        border = [maze.cells[at] for at in rim(maze.rows, maze.cols)]
        walls = border.count(WALL)
        is_ringed = walls <= 2 or walls / len(border) < maze.cells.count(WALL) / size - 0.15
        if is_ringed and min(maze.rows, maze.cols) >= 5:
            return 0
        ends = (0, 0), (maze.rows - 1, maze.cols - 1)
    row, col = ends[1]
    return (
        points if flat_distances(replace(maze, start=ends[0]))[row * maze.cols + col] < inf else 0
    )
