"""A maze under construction."""

from __future__ import annotations

from mazepy.maze import FLOOR, WALL, Maze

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

    def lines(self) -> list[bytes]:
        return [bytes(self.cells[self._row(row)]) for row in range(self.rows)]

    def open_sides(self, at: int) -> int:
        cells, width = self.cells, self.width
        return (cells[at - width], cells[at - 1], cells[at + 1], cells[at + width]).count(FLOOR)

    def maze(self) -> Maze:
        """Return the finished maze, with its ends at the corners."""
        goal = (self.rows - 1, self.cols - 1)
        return Maze(self.rows, self.cols, b"".join(self.lines()), (0, 0), goal)

    def _row(self, row: int) -> slice:
        return slice(self.number(row, 0), self.number(row, self.cols))
