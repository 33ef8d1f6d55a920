"""The rules of a game, one attempt at it, and how that attempt is stored.

A *move* goes to a neighbour. Blocks and rooms are treated alike, and both are called cells here.
"""

import re
import zlib
from cmath import phase
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist, radians

from mazepy.drawing.geometry import offset, tiling_for
from mazepy.maze import DIRECTIONS, Cell, Maze
from mazepy.rooms import AnyMaze, RoomMaze

Heading = complex  # a direction on the screen: 1 is to the right, and 1j is down
Moves = Sequence[Cell]  # the cells entered, in order, without the one that is left

COMPASS = tuple(complex(across, down) for down, across in DIRECTIONS)
WIDEST_MISS = radians(61)  # between a key or a swipe and the way that it is taken to mean
WIDEST_BEND = radians(35)  # in a passage that still counts as straight
LONGEST_GLIDE = 200  # moves; a corridor may be millions of cells long
SIGHT = 3  # moves along a straight passage
LONGEST_TICK = 2.5  # seconds between two ticks; after a longer gap, the game was out of sight

_VERSION = 1
_STORED = re.compile(rf"{_VERSION} ([0-9]{{1,9}}) ([0-9]{{1,9}}) ([0-7.]*)")


def angle(heading: Heading, other: Heading) -> float:
    """Return the angle between two headings, rounded so that a tie is exact."""
    return round(abs(phase(heading / other)), 6)


class Course:
    """A maze as a player meets it."""

    def __init__(self, maze: AnyMaze) -> None:
        self.maze, self.tiling = maze, tiling_for(maze)
        has_few_sides = self.tiling.has_columns and len(self.tiling.around(maze.start)) <= 4
        self.headings = COMPASS[:4] if has_few_sides and not maze.diagonal else COMPASS

    def ways_from(self, cell: Cell) -> dict[Cell, Heading]:
        """Return each neighbour with its heading: in a room, that of the door."""
        maze, tiling = self.maze, self.tiling
        if isinstance(maze, Maze):
            return {other: offset(tiling, cell, other) for other in maze.neighbors(cell)}
        sides = dict(zip(tiling.around(cell), tiling.outline(cell), strict=True))
        centre = complex(*tiling.centre(cell))
        return {other: complex(*sides[other].middle) - centre for other in maze.neighbors(cell)}

    def nearest_heading(self, way: Heading) -> Heading:
        return min(self.headings, key=lambda heading: angle(heading, way))

    def glide(self, origin: Cell, first: Cell) -> Moves:
        """Make a move, and go on round the bends for as long as there is no choice to make."""
        cells = [origin, first]
        while len(cells) <= LONGEST_GLIDE and cells[-1] not in (origin, self.maze.goal):
            onward = [cell for cell in self.maze.neighbors(cells[-1]) if cell != cells[-2]]
            if len(onward) != 1 or self.is_in_the_open(cells[-1]):
                break
            cells += onward
        return cells[1:]

    def is_in_the_open(self, cell: Cell) -> bool:
        """Tell whether a cell lies on a loop of three or four cells, and so in no corridor."""
        near = self.maze.neighbors(cell)
        near += [far for each in near for far in self.maze.neighbors(each) if far != cell]
        return len(set(near)) < len(near)

    def seen_from(self, origin: Cell) -> list[Cell]:
        """Return a cell and those a short way down its passages, with the walls of all."""
        cells, tips = [origin], list(self.ways_from(origin).items())
        for _ in range(SIGHT):
            cells += [cell for cell, _ in tips]
            tips = [
                (onward, way)
                for cell, heading in tips
                for onward, way in self.ways_from(cell).items()
                if angle(way, heading) <= WIDEST_BEND
            ]
        if isinstance(self.maze, Maze):  # whose walls are cells too
            cells += [(row + down, col + by) for row, col in cells for down, by in DIRECTIONS]
        return [cell for cell in cells if cell in self.tiling]

    def cost(self, cells: Sequence[Cell]) -> float:
        """Add up a route as the solvers do: each move's length, times the cost of its cell."""
        if isinstance(self.maze, RoomMaze):
            return len(cells) - 1
        return sum(dist(cell, onto) * self.maze.cost(onto) for cell, onto in pairwise(cells))

    def beyond(self, cell: Cell) -> Sequence[Cell]:
        """Return what lies in each direction, or behind each side, by a stored move's digit."""
        if isinstance(self.maze, RoomMaze):
            return self.tiling.around(cell)
        return [(cell[0] + down, cell[1] + across) for down, across in DIRECTIONS]


class Game:
    """The route so far, the time and the hints."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.cells = [course.maze.start]  # every cell entered, dead ends too
        self.turns: list[str] = []  # what each Undo takes back, with a digit for each move
        self.visits = Counter(self.cells)
        self.cost = 0.0
        self.seconds = 0.0
        self.hints = 0
        self._ticked_at: float | None = None

    @property
    def here(self) -> Cell:
        return self.cells[-1]

    @property
    def moves(self) -> int:
        return len(self.cells) - 1

    @property
    def is_over(self) -> bool:
        return self.here == self.course.maze.goal

    @property
    def has_begun(self) -> bool:
        return bool(self.moves or self.seconds or self.hints)

    @property
    def is_running(self) -> bool:
        return self.has_begun and not self.is_over

    def way_towards(self, heading: Heading) -> Cell | None:
        """Return the neighbour that a key or a swipe means; of two as near, the less visited."""
        ways = self.course.ways_from(self.here)
        misses = [(angle(way, heading), self.visits[cell], cell) for cell, way in ways.items()]
        return min(misses)[-1] if misses and min(misses)[0] <= WIDEST_MISS else None

    def go(self, moves: Moves) -> None:
        cells = (self.here, *moves)
        digits = (self.course.beyond(cell).index(onto) for cell, onto in pairwise(cells))
        self.turns.append("".join(map(str, digits)))
        self.cost += self.course.cost(cells)
        self.cells += moves
        self.visits.update(moves)

    def take_back(self) -> None:
        """Undo the last turn. The time and the hints stay spent."""
        count = len(self.turns.pop())
        self.cost = max(self.cost - self.course.cost(self.cells[-count - 1 :]), 0)
        self.visits.subtract(self.cells[-count:])
        del self.cells[-count:]

    def tick(self, now: float) -> None:
        if self._ticked_at is not None and self.is_running:
            gap = now - self._ticked_at
            self.seconds += gap if gap <= LONGEST_TICK else 0
        self._ticked_at = now if self.is_running else None


# A side of a square room, as two moves on its grid of blocks.
_ON_THE_GRID = str.maketrans({"0": "00", "1": "22", "2": "33", "3": "11"})


class GameSlot:
    """The key under which a maze's game is stored, and the text that is stored there.

    Square rooms use the slot of their grid of blocks, so a game lasts when Thin walls is switched.
    """

    def __init__(self, course: Course, stored_as: AnyMaze) -> None:
        self._course, self._maze = course, stored_as
        maze = stored_as
        kind, doors = (
            (maze.diagonal, b"") if isinstance(maze, Maze) else (maze.tiling.name, maze.doors)
        )
        rest = f"{maze.rows} {maze.cols} {maze.start} {maze.goal} {kind}".encode()
        self.key = f"mazepy.play.{zlib.crc32(doors + rest, zlib.crc32(maze.cells)):08x}"
        self._is_doubled = type(maze) is not type(course.maze)

    def write(self, game: Game) -> str:
        turns = ".".join(game.turns)
        turns = turns.translate(_ON_THE_GRID) if self._is_doubled else turns
        return f"{_VERSION} {int(game.seconds)} {game.hints} {turns}"

    def read(self, text: str) -> Game | None:
        """Return None unless the text is a game that this maze allows."""
        stored = _STORED.fullmatch(text)
        if stored is None:
            return None
        game, course, here = Game(self._course), Course(self._maze), self._maze.start
        game.seconds, game.hints = int(stored[1]), int(stored[2])
        for turn in stored[3].split("."):
            moves = []
            for digit in map(int, turn):
                onto = dict(enumerate(course.beyond(here))).get(digit)
                if here == self._maze.goal or onto not in self._maze.neighbors(here):
                    return None
                moves.append(here := onto)
            if moves := self._in_rooms(game.here, moves) if self._is_doubled else moves:
                game.go(moves)
        return game

    def _in_rooms(self, origin: Cell, cells: Moves) -> list[Cell]:
        """Keep the cells that are rooms. A step into a door and back again is no move."""
        rim = self._maze.start[0] % 2  # 1 if the grid has an outer wall
        rooms = [(row // 2, col // 2) for row, col in cells if row % 2 == col % 2 == rim]
        return [room for room, _ in groupby([origin, *rooms])][1:]
