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
from mazepy.maze import Cell, Maze
from mazepy.search import flat_distances

CLOSED = 12.0  # a large border of walls, with two openings at most
_SHORT_ROUTE, _LONG_ROUTE = 2.0, 3.5  # that joins the ends; a short one is likelier by chance
_ENDS_ON_WALLS = 10.0
_SPARSE_WALLS = 1.5
_MOST_SEARCHED = 300_000  # cells; a larger table is judged without a search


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
        points = min(CLOSED, 0.75 * count) / (4 if is_solid else 1)
        is_nearly = count >= 0.85 * length >= 25
    elif is_solid or any((leaning(s) or 0) > 1 and n > 1 for s, n in outline.counts.items()):
        return 0
    else:
        points = min(CLOSED, max(2 * (count - (17 if gaps == 1 else 15)), 0))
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


def joined_up(maze: Maze, ends: tuple[Cell, Cell] | None) -> float:
    """Count a route between the ends or, failing that, corridors that all join up.

    Unknown ends are tried at two openings, or at the corners unless the floor rings the rest, as an
    outer wall would.
    """
    size = len(maze.cells)
    if size > _MOST_SEARCHED or not (floor := size - maze.cells.count(0)):
        return 0
    border = [maze.cells[at] for at in rim(maze.rows, maze.cols)]
    is_unmarked = ends is None
    is_ringed = border.count(0) <= 2 or 1 - border.count(0) / len(border) > floor / size + 0.15
    is_field = is_ringed and min(maze.rows, maze.cols) >= 5
    if ends is None and len(gaps := openings(maze)) == 2:
        ends = gaps[0], gaps[1]
    elif ends is None and maze.cells[0] and maze.cells[-1] and not is_field:
        ends = (0, 0), (maze.rows - 1, maze.cols - 1)
    first = divmod(size - len(maze.cells.lstrip(b"\0")), maze.cols)
    distances = flat_distances(replace(maze, start=ends[0] if ends else first))
    if ends:
        steps = distances[ends[1][0] * maze.cols + ends[1][1]]
        return (
            min(_SHORT_ROUTE + steps / 10 + (1 if is_unmarked else 0), _LONG_ROUTE)
            if steps < inf
            else 0
        )
    is_joined = (
        size - distances.count(inf) >= 0.9 * floor and 64 <= size <= 4 * floor and not is_field
    )
    return _LONG_ROUTE if is_joined else 0
