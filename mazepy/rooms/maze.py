"""A maze of rooms and doors: an immutable value over a tiling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Self, cast

from mazepy.errors import MazeError, read_only
from mazepy.maze import FLOOR, WALL, Maze, as_cell, check_maze, with_named_ends
from mazepy.messages import msg
from mazepy.rooms.tiling import Room, Side, Tiling, adjacency

if TYPE_CHECKING:
    from typing_extensions import TypeVar  # only type checkers read its `default`
else:
    from typing import TypeVar


@read_only
@dataclass(frozen=True, slots=True)
class RoomMaze:
    """Rooms with thin walls. It is a value: equal mazes hash alike, and an edit makes a new one.

    `cells` and `doors` hold a byte for each place, `row * cols + col`. A cell is 1 for a room of
    the maze, and 0 outside its shape. Bit k of a room's doors is set if its side k is open.
    """

    tiling: Tiling
    cells: bytes = field(repr=False)
    doors: bytes = field(repr=False)
    start: Room
    goal: Room
    diagonal: ClassVar[bool] = False  # every step goes through a door

    def __post_init__(self) -> None:
        tables = self.cells, self.doors
        if not isinstance(self.tiling, Tiling) or not all(
            isinstance(each, bytes) for each in tables
        ):
            raise MazeError(msg("a RoomMaze takes a tiling, then its cells and doors as bytes"))
        _check_rooms(self.tiling, self.cells, self.doors)
        for name in ("start", "goal"):
            object.__setattr__(self, name, check_room(self, getattr(self, name)))

    @property
    def rows(self) -> int:
        return self.tiling.rows

    @property
    def cols(self) -> int:
        return self.tiling.cols

    def rooms(self) -> list[Room]:
        """Return every room of the maze, row by row."""
        return [divmod(at, self.cols) for at, cell in enumerate(self.cells) if cell]

    def is_open(self, room: Room) -> bool:
        """Tell whether the maze has this room."""
        room = as_cell("cell", room)
        return room in self.tiling and self.cells[self.tiling.place(room)] == FLOOR

    def cost(self, room: Room) -> int:
        """Return the cost of stepping into `room`: 1, or 0 where there is no room."""
        return int(self.is_open(room))

    def neighbors(self, room: Room) -> list[Room]:
        """Return the rooms that an open door leads to from `room`, in clockwise order."""
        if not self.is_open(room := as_cell("cell", room)):
            return []
        doors = self.doors[self.tiling.place(room)]
        return [other for side, other in enumerate(self.tiling.around(room)) if doors >> side & 1]

    def walls(self) -> Iterator[Side]:
        """Yield each wall once, the outer ones too."""
        tiling, rooms = self.tiling, dict.fromkeys(self.rooms())
        for room in rooms:
            doors, outline = self.doors[tiling.place(room)], tiling.outline(room)
            for side, other in enumerate(tiling.around(room)):
                if not doors >> side & 1 and (other > room or other not in rooms):
                    yield outline[side]

    def with_doors(self, pairs: Iterable[tuple[Room, Room]], is_open: bool = True) -> Self:
        """Return the maze with the door between each pair of rooms opened, or shut."""
        doors, tiling = bytearray(self.doors), self.tiling
        for pair in pairs:
            one, other = (check_room(self, room) for room in pair)
            if other not in tiling.around(one):
                raise MazeError(msg("{one} and {other} do not adjoin", one=one, other=other))
            for room, beyond in ((one, other), (other, one)):
                at, bit = tiling.place(room), 1 << tiling.around(room).index(beyond)
                doors[at] = doors[at] | bit if is_open else doors[at] & ~bit
        return self._with(doors=bytes(doors))

    def _with(self, **fields: object) -> Self:
        """Change fields that are known to be right. `replace` would check every door again."""
        changed = copy(self)
        for name, value in fields.items():
            object.__setattr__(changed, name, value)
        return changed


AnyMaze = Maze | RoomMaze
SomeMaze = TypeVar("SomeMaze", bound=AnyMaze)

# A plain `Route`, `Walk` or `Reading` in an annotation is one of a `Maze`.
if TYPE_CHECKING:
    Maze_co = TypeVar("Maze_co", bound=AnyMaze, default=Maze, covariant=True)
else:
    Maze_co = TypeVar("Maze_co", covariant=True)


def check_room(maze: RoomMaze, room: Room) -> Room:
    """Return `room` as a tuple of plain integers, or refuse it if the maze lacks it."""
    if not maze.is_open(room := as_cell("cell", room)):
        raise MazeError(msg("this maze has no room {room}", room=room))
    return room


def with_ends(maze: SomeMaze, start: Room | None, goal: Room | None) -> SomeMaze:
    """Move the ends that the user named, in either kind of maze."""
    if isinstance(maze, Maze):
        return cast(SomeMaze, with_named_ends(maze, start, goal))
    start, goal = maze.start if start is None else start, maze.goal if goal is None else goal
    return maze._with(start=check_room(maze, start), goal=check_room(maze, goal))


def check_any_maze(maze: object) -> None:
    if not isinstance(maze, RoomMaze):
        check_maze(maze)


def check_blocks(maze: object, needer: str) -> Maze:
    """Return a `Maze`. Refuse anything else, in the name of the function or format that asks."""
    if isinstance(maze, RoomMaze):
        raise needs_blocks(needer, maze.tiling)
    return check_maze(maze)


def needs_blocks(needer: str, tiling: Tiling) -> MazeError:
    problem = msg(
        "{name} needs the square grid of blocks, not a maze of rooms with the {tiling} tiling",
        name=needer,
        tiling=tiling.name,
    )
    advice = msg("save it as text, which opens as that grid")
    return MazeError(problem.with_aside(advice) if tiling.name == "square" else problem)


def _check_rooms(tiling: Tiling, cells: bytes, doors: bytes) -> None:
    """Refuse a room that the tiling lacks, and a door that is not open from both of its sides."""
    cols, size = tiling.cols, tiling.rows * tiling.cols
    if len(cells) != size or len(doors) != size or cells.translate(None, bytes([WALL, FLOOR])):
        problem = msg("the cells and the doors must be {size} bytes, and a cell 0 or 1", size=size)
        raise MazeError(problem)
    for row in range(tiling.rows):
        if (at := cells.find(FLOOR, row * cols + tiling.length(row), (row + 1) * cols)) >= 0:
            raise MazeError(msg("this maze has no room {room}", room=divmod(at, cols)))
    kinds, ways = adjacency(tiling)
    for at, unmatched in enumerate(doors):
        for stride, side, back, _ in ways[kinds[at]] if cells[at] else ():
            if doors[at + stride] >> back & 1:
                unmatched &= ~(1 << side)
        if unmatched:
            problem = msg(
                "room {room} has a door that is not open from the other side", room=divmod(at, cols)
            )
            raise MazeError(problem)
