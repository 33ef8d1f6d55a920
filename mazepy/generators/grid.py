"""A maze under construction."""

from __future__ import annotations

from mazepy.maze import FLOOR, WALL, Cell, Maze

OUTSIDE = 16  # neither wall nor floor, so no generator digs through it


class MutableGrid:
    """Cells that can be changed, with a margin two deep. Each is known by a number, `at`."""

    def __init__(self, rows: int, cols: int, cells: bytes | None = None) -> None:
        self.rows, self.cols, self.width = rows, cols, cols + 2
        self.cells = bytearray([OUTSIDE]) * (self.width * (rows + 4))
        self.strides = (-self.width, -1, 1, self.width)
        self.start, self.goal = self.number(0, 0), self.number(rows - 1, cols - 1)
        cells = cells or bytes([WALL]) * (rows * cols)
        for row in range(rows):
            self.cells[self._row(row)] = cells[row * cols : (row + 1) * cols]

    def number(self, row: int, col: int) -> int:
        return (row + 2) * self.width + col

    def cell(self, at: int) -> Cell:
        return at // self.width - 2, at % self.width

    def lines(self) -> list[bytes]:
        """Return the rows. What lies outside a shape becomes wall."""
        cells = bytes(self.cells).replace(bytes([OUTSIDE]), bytes([WALL]))
        return [cells[self._row(row)] for row in range(self.rows)]

    def rooms(self) -> list[int]:
        """Return the cells in an even row and an even column, but none outside the shape."""
        cells, firsts = self.cells, [self.number(row, 0) for row in range(0, self.rows, 2)]
        places = (at for first in firsts for at in range(first, first + self.cols, 2))
        return [at for at in places if cells[at] != OUTSIDE]

    def open_sides(self, at: int) -> int:
        cells, width = self.cells, self.width
        return (cells[at - width], cells[at - 1], cells[at + 1], cells[at + width]).count(FLOOR)

    def maze(self) -> Maze:
        ends = self.cell(self.start), self.cell(self.goal)
        return Maze(self.rows, self.cols, b"".join(self.lines()), *ends)

    def _row(self, row: int) -> slice:
        return slice(self.number(row, 0), self.number(row, self.cols))
