"""The maze as solvers see it: each cell is a number, and each step adds a stride to it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from mazepy.maze import DIRECTIONS, WITHOUT_COSTS, Cell, Maze, bordered
from mazepy.search.marks import LINKS, ORIGIN

# Costs are whole numbers, so that ties are exact. DIAGONAL / STRAIGHT is a continued-fraction
# convergent of the root of 2: it ranks any two costs a + b * sqrt(2) rightly while b is less
# than STRAIGHT, and in the largest maze b is at most 9 * 4096 * 4096.
STRAIGHT, DIAGONAL = 225_058_681, 318_281_039
UNREACHED = 2**62

NUMPY_FROM = 40_000  # cells; a smaller maze is solved in less time than NumPy takes to import

Move = tuple[int, int]  # (stride, length)
Entry = tuple[int, int, int]  # on a heap: (priority, estimate, cell), which also breaks ties


class Grid:
    """A maze inside a ring of wall. A cell's number, usually called `at`, counts the ring too."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.cells = bordered(maze)
        self.width = maze.cols + 2
        self.start, self.goal = self.number(maze.start), self.number(maze.goal)
        self.straight = STRAIGHT if maze.diagonal else 1  # the length of a straight step
        self.links = {down * self.width + across: link for (down, across), link in LINKS.items()}
        self.strides = list(self.links)  # in the order of DIRECTIONS
        lengths = [self.straight] * 4 + [DIAGONAL] * 4 * maze.diagonal
        self.all_moves: tuple[Move, ...] = tuple(zip(self.strides, lengths, strict=False))
        self.is_large = len(maze.cells) >= NUMPY_FROM

    def number(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.width + cell[1] + 1

    def cells_at(self, numbers: Iterable[int]) -> tuple[Cell, ...]:
        width, first = self.width, self.number((0, 0))
        return tuple([divmod(at - first, width) for at in numbers])

    def rows(self) -> list[slice]:
        """Return where each row of the maze lies in a table that includes the ring."""
        starts = range(self.number((0, 0)), self.number((self.maze.rows, 0)), self.width)
        return [slice(at, at + self.maze.cols) for at in starts]

    @cached_property
    def floor(self) -> bytes:
        """1 for each open cell, whatever it costs, and 0 for each wall."""
        return self.cells.translate(WITHOUT_COSTS)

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

    @property
    def moves(self) -> list[tuple[Move, ...]]:
        """The moves from cell `at` are `moves[exits[at]]`."""
        return _subsets(self.all_moves)

    def follow(self, links: Sequence[int], at: int) -> list[int]:
        """Return the path that the links trace from their origin to `at`."""
        back, path = [0, *self.strides], [at]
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


@lru_cache(maxsize=8)
def _subsets(moves: tuple[Move, ...]) -> list[tuple[Move, ...]]:
    table: list[tuple[Move, ...]] = [()]
    for move in moves:
        table += [(*subset, move) for subset in table]
    return table
