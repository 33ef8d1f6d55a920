"""What the player has seen: all round each cell entered, and a short way down each passage."""

from collections.abc import Sequence

from app.views.play.course import Course, stepped
from mazepy.maze import DIRECTIONS, Cell

REACH = 3  # moves, in a straight line

# A number for each row, with a bit for each column. Both count from -1, where a thin outer wall is.
Seen = tuple[int, ...]


class Sight:
    """Follows a route as it grows, and forgets what was seen from a part that is taken back."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._rows = [0] * (course.maze.rows + 2)
        self._replaced: list[dict[int, int]] = []  # for each cell looked from, the rows before

    def along(self, cells: Sequence[Cell], count: int) -> Seen:
        """Return what is seen from the first `count` cells of the route."""
        self.forget_after(count)
        for cell in cells[len(self._replaced) : count]:
            self._look_from(cell)
        return tuple(self._rows)

    def forget_after(self, count: int) -> None:
        while len(self._replaced) > count:
            for row, bits in self._replaced.pop().items():
                self._rows[row] = bits

    def _look_from(self, origin: Cell) -> None:
        replaced: dict[int, int] = {}
        for row, col in self._in_line_with(origin):
            for around in range(row, row + 3):
                if (bits := self._rows[around] | 0b111 << col) != self._rows[around]:
                    replaced.setdefault(around, self._rows[around])
                    self._rows[around] = bits
        self._replaced.append(replaced)

    def _in_line_with(self, origin: Cell) -> list[Cell]:
        course, cells = self._course, [origin]
        for heading in () if course.is_door(origin) else DIRECTIONS[:4]:
            cell = origin
            for _ in range(REACH * course.stride):
                if not course.maze.is_open(cell := stepped(cell, heading)):
                    break
                cells.append(cell)
        return cells
