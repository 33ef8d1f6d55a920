"""One attempt at a maze: the route so far, the time and the hints, and how that is stored."""

import re
import zlib
from collections import Counter
from itertools import pairwise

from app.views.play.course import Course, Walk, cells_along, steps_along
from mazepy.maze import Cell, Maze

# The page looks in on a game each second. After a longer gap it was out of sight, and so paused.
LONGEST_TICK = 2.5

_VERSION = 1
_STORED = re.compile(rf"{_VERSION} ([0-9]{{1,9}}) ([0-9]{{1,9}}) ([0-7.]*)")


class Game:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.cells = [course.maze.start]  # every cell entered, dead ends too
        self.steps = ""  # the same route
        self.visits = Counter(self.cells)
        self.cost = 0.0
        self.seconds = 0.0
        self.hints = 0
        self._turns: list[str] = []  # the steps of each glide or drag, to be taken back as one
        self._ticked_at: float | None = None

    @property
    def here(self) -> Cell:
        return self.cells[-1]

    @property
    def moves(self) -> int:
        return self.course.count_moves(len(self.steps), self.here)

    @property
    def is_over(self) -> bool:
        return self.here == self.course.maze.goal

    @property
    def has_begun(self) -> bool:
        return bool(self.steps or self.seconds or self.hints)

    @property
    def is_running(self) -> bool:
        return self.has_begun and not self.is_over

    def go(self, walk: Walk) -> None:
        cells = (self.here, *walk)
        self._turns.append(steps_along(cells))
        self.steps += self._turns[-1]
        self.cost += self.course.cost(cells)
        self.cells += walk
        self.visits.update(walk)

    def take_back(self) -> None:
        """Undo the last turn. The time and the hints stay spent."""
        count = len(self._turns.pop())
        self.cost = max(self.cost - self.course.cost(self.cells[-count - 1 :]), 0)
        self.visits.subtract(self.cells[-count:])
        self.steps = self.steps[:-count]
        del self.cells[-count:]

    def tick(self, now: float) -> None:
        if self._ticked_at is not None and self.is_running:
            gap = now - self._ticked_at
            self.seconds += gap if gap <= LONGEST_TICK else 0
        self._ticked_at = now if self.is_running else None

    def as_text(self) -> str:
        return f"{_VERSION} {int(self.seconds)} {self.hints} {'.'.join(self._turns)}"


def from_text(course: Course, text: str) -> Game | None:
    """Read what `Game.as_text` wrote; None unless it is a game that this maze allows."""
    stored = _STORED.fullmatch(text)
    if stored is None:
        return None
    game, maze = Game(course), course.maze
    game.seconds, game.hints = int(stored[1]), int(stored[2])
    for turn in filter(None, stored[3].split(".")):
        cells = cells_along(game.here, turn)
        if any(at == maze.goal or to not in maze.neighbors(at) for at, to in pairwise(cells)):
            return None
        game.go(tuple(cells[1:]))
    return game


def storage_key(maze: Maze) -> str:
    rest = f"{maze.rows} {maze.cols} {maze.start} {maze.goal} {maze.diagonal}".encode()
    return f"mazepy.play.{zlib.crc32(rest, zlib.crc32(maze.cells)):08x}"
