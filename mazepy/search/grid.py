"""The maze as solvers see it: each cell is a number, and each step adds a stride to it."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import Protocol

from mazepy.maze import DIRECTIONS, WITHOUT_COSTS, Cell, Maze, bordered, has_terrain
from mazepy.search.long_path import LONG, LongPath
from mazepy.search.marks import LINKS, ORIGIN

# Costs are whole numbers, so that ties are exact. DIAGONAL / STRAIGHT is a continued-fraction
# convergent of the root of 2: it ranks any two costs a + b * sqrt(2) rightly while b is less
# than STRAIGHT, and in the largest maze b is at most 9 * 4096 * 4096.
STRAIGHT, DIAGONAL = 225_058_681, 318_281_039
UNREACHED = 2**62
BLOCKED = 255  # a wall, in a table of links

NUMPY_FROM = 40_000  # cells; a smaller maze is solved in less time than NumPy takes to import

BITS_SET = bytes(byte.bit_count() for byte in range(256))  # translates exits to their number

Move = tuple[int, int]  # (stride, length)
Entry = tuple[float, float, int]  # on a heap: (priority, estimate, cell), which also breaks ties


class Lookup(Protocol):
    def __getitem__(self, at: int, /) -> int: ...


class Table(Lookup, Protocol):
    """A number for each cell."""

    def __setitem__(self, at: int, value: int, /) -> None: ...


class OutOfEffortError(Exception):
    """A search needed more cells than its grid allows."""


class Layout:
    """A maze inside a ring of wall, whatever its ends. The queries on one map share it.

    A cell's number, usually called `at`, counts the ring too.
    """

    def __init__(self, maze: Maze) -> None:
        self.cells = bordered(maze)
        self.width = maze.cols + 2
        self.has_terrain = has_terrain(maze)
        self.is_plain = not (self.has_terrain or maze.diagonal)
        self.straight = STRAIGHT if maze.diagonal else 1  # the length of a straight step
        self.links = {down * self.width + across: link for (down, across), link in LINKS.items()}
        self.strides = list(self.links)  # in the order of DIRECTIONS
        lengths = [self.straight] * 4 + ([DIAGONAL] * 4 if maze.diagonal else [])
        self.all_moves: tuple[Move, ...] = tuple(zip(self.strides, lengths, strict=False))
        self.moves = _subsets(self.all_moves)  # those from cell `at` are `moves[exits[at]]`
        self.loopless: Lookup = defaultdict(int)  # marks the last region found to have no loop

    @cached_property
    def floor(self) -> bytes:
        """1 for each open cell, whatever it costs, and 0 for each wall."""
        return self.cells.translate(WITHOUT_COSTS) if self.has_terrain else self.cells

    @cached_property
    def floor_by_column(self) -> bytes:
        return b"".join([self.floor[col :: self.width] for col in range(self.width)])

    @cached_property
    def blocked(self) -> bytes:
        """BLOCKED for each wall, and 0 for each open cell."""
        return self.cells.translate(bytes([BLOCKED] + [0] * 255))

    @cached_property
    def exits(self) -> bytes:
        """For each cell, bit k is set if a step to `DIRECTIONS[k]` is allowed.

        The grid is read as one huge integer, so that a shift looks at every cell's neighbour.
        """
        floor = int.from_bytes(self.floor, "little")

        def open_at(stride: int) -> int:
            return floor >> 8 * stride if stride > 0 else floor << -8 * stride

        exits = 0
        for k, (down, across) in enumerate(DIRECTIONS[: len(self.all_moves)]):
            allowed = floor & open_at(self.strides[k])
            if down and across:
                allowed &= open_at(down * self.width) & open_at(across)  # never cut a corner
            exits |= allowed << k
        return exits.to_bytes(len(self.cells), "little")


def layout_of(maze: Maze) -> Layout:
    """Return the maze's layout, which is kept for the latest four maps, or one huge one."""
    kept = _one_layout if len(maze.cells) > 2048 * 2048 else _four_layouts
    return kept(maze.cells, maze.cols, maze.diagonal)


def _new_layout(cells: bytes, cols: int, diagonal: bool) -> Layout:
    return Layout(Maze(len(cells) // cols, cols, cells, (0, 0), (0, 0), diagonal))


_one_layout, _four_layouts = lru_cache(1)(_new_layout), lru_cache(4)(_new_layout)


class Grid:
    """One query: a layout with the two ends.

    With an `effort`, the grid is *sparse*: its tables are dictionaries, which cost nothing to set
    up however large the map, and it raises OutOfEffortError after so many looks at `exits`.
    """

    def __init__(self, maze: Maze, effort: int | None = None) -> None:
        self.maze = maze
        self.layout = layout = layout_of(maze)
        self.cells, self.width, self.straight = layout.cells, layout.width, layout.straight
        self.links, self.strides = layout.links, layout.strides
        self.all_moves, self.moves = layout.all_moves, layout.moves
        self.start, self.goal = self.number(maze.start), self.number(maze.goal)
        self.is_large = len(maze.cells) >= NUMPY_FROM
        self.is_sparse = effort is not None
        self._effort = effort

    @cached_property
    def exits(self) -> Lookup:
        exits = self.layout.exits
        return exits if self._effort is None else _Limited(exits, self._effort)

    def table(self, typecode: str = "B", value: int = 0) -> Table:
        """Return a new table in which every cell has `value`."""
        if self.is_sparse:
            return defaultdict(partial(int, value))
        if typecode == "B":
            return bytearray([value]) * len(self.cells)
        return array(typecode, [value]) * len(self.cells)

    def number(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.width + cell[1] + 1

    def cell(self, at: int) -> Cell:
        return divmod(at - self.width - 1, self.width)

    def cells_at(self, numbers: Sequence[int]) -> Sequence[Cell]:
        width, first = self.width, self.number((0, 0))
        if len(numbers) < LONG:
            return tuple([divmod(at - first, width) for at in numbers])
        indices = (at - first - 2 * (at // width - 1) for at in numbers)
        return LongPath(array("i", indices), self.maze.cols)

    def rows(self) -> list[slice]:
        """Return where each row of the maze lies in a table that includes the ring."""
        starts = range(self.number((0, 0)), self.number((self.maze.rows, 0)), self.width)
        return [slice(at, at + self.maze.cols) for at in starts]

    def follow(self, links: Lookup, at: int) -> array[int]:
        """Return the path that the links trace from their origin to `at`."""
        back, path = [0, *self.strides], array("i", [at])
        while (link := links[at]) != ORIGIN:
            at += back[link]
            path.append(at)
        path.reverse()
        return path

    def heading(self, at: int, to: int) -> int:
        """Return the stride from `at` towards `to`, which lies in a straight or diagonal line."""
        (row, col), (to_row, to_col) = divmod(at, self.width), divmod(to, self.width)
        return ((to_row > row) - (to_row < row)) * self.width + (to_col > col) - (to_col < col)

    def line(self, at: int, to: int) -> range:
        """Return the cells of a jump: those after `at`, up to and including `to`."""
        stride = self.heading(at, to)
        return range(at + stride, to + stride, stride)


class _Limited:
    def __init__(self, table: bytes, looks: int) -> None:
        self._table, self._looks = table, looks

    def __getitem__(self, at: int) -> int:
        self._looks -= 1
        if self._looks < 0:
            raise OutOfEffortError
        return self._table[at]


@lru_cache(maxsize=8)
def _subsets(moves: tuple[Move, ...]) -> list[tuple[Move, ...]]:
    table: list[tuple[Move, ...]] = [()]
    for move in moves:
        table += [(*subset, move) for subset in table]
    return table
