"""What a generator writes down when it is being watched, and the picture at any of its steps."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.maze import FLOOR
from mazepy.rooms import AnyMaze, Room, RoomMaze, Tiling
from mazepy.timeline import FRONTIER, UNSEEN, Timeline

MOST_STEPS = 1_000_000  # past this, a recording skips to the finished maze

# A place's state is one byte: its cell in the low four bits, and its mark in the high four.
_CELL = bytes(state & 15 for state in range(256))
_MARK = bytes(state >> 4 for state in range(256))


class PartlyMade(NamedTuple):
    """A maze part of the way to being made. All of it goes by place, `row * cols + col`."""

    cells: bytes  # FLOOR where the generator has dug
    marks: bytes  # FRONTIER where it means to come back to
    head: int | None
    doors: bytes  # as in a RoomMaze; a grid of blocks has none


class GeneratorLog:
    """A generator's timeline. It holds each place's state and then, over a tiling, its doors."""

    def __init__(self, rows: int, cols: int, tiling: Tiling | None = None) -> None:
        self._rows, self._cols, self._places, self._tiling = rows, cols, rows * cols, tiling
        self._timeline = Timeline(self._places * (2 if tiling else 1))
        self._shape: MutableGrid | None = None

    @property
    def length(self) -> int:
        return self._timeline.length

    def keep_within(self, shape: MutableGrid) -> None:
        """From now on, leave out whatever is done outside the shape."""
        self._shape = shape

    def step(
        self, grid: MutableGrid, head: int, done: Iterable[int] = (), waiting: Iterable[int] = ()
    ) -> None:
        """Note a step at `head`: the generator is done with some cells, and will revisit others."""
        if self.length >= MOST_STEPS:
            return
        shape = (self._shape or grid).cells
        marks = [(at, UNSEEN) for at in done if shape[at] != OUTSIDE]
        marks += [(at, FRONTIER) for at in waiting if shape[at] != OUTSIDE]
        if shape[head] != OUTSIDE or marks:
            head = head if shape[head] != OUTSIDE else marks[0][0]
            self._timeline.begin_step(self._place(grid, head))
        for at, mark in marks:
            if self._tiling and grid.room(at) is None:
                self._note_door(self._tiling, grid, at)
            else:
                self._timeline.mark(self._place(grid, at), grid.cells[at] | mark << 4)

    def sweep(self, grid: MutableGrid) -> None:
        """Note all that has changed in a grid of blocks. Of a larger grid, take the middle."""
        margin = (grid.rows - self._rows) // 2
        lines = grid.lines()[margin : margin + self._rows]
        self._catch_up(b"".join(line[margin : margin + self._cols] for line in lines))

    def end_with(self, maze: AnyMaze) -> None:
        """Note whatever the finished maze has that no step has noted."""
        self._catch_up(maze.cells + maze.doors if isinstance(maze, RoomMaze) else maze.cells)

    def stage(self, step: int) -> PartlyMade:
        """Return the picture after `step` steps, from 0 to `length`."""
        states = self._timeline.seek(step)
        head = self._timeline.head(step) if step < self.length else None
        places, doors = bytes(states[: self._places]), bytes(states[self._places :])
        return PartlyMade(places.translate(_CELL), places.translate(_MARK), head, doors)

    def _catch_up(self, table: bytes) -> None:
        """Change the table into another, a row a step."""
        timeline = self._timeline
        for first in range(0, len(table), self._cols):
            row = slice(first, first + self._cols)
            if table[row] != timeline.marks[row]:
                timeline.begin_step((row.stop - 1) % self._places)
                for index, state in enumerate(table[row], first):
                    timeline.mark(index, state)

    def _note_door(self, tiling: Tiling, grid: MutableGrid, door: int) -> None:
        rooms = _rooms_beside(grid, door)
        for room, other in (rooms, rooms[::-1]):
            index, bit = self._places + tiling.place(room), 1 << tiling.around(room).index(other)
            doors = self._timeline.marks[index]
            self._timeline.mark(index, doors | bit if grid.cells[door] == FLOOR else doors & ~bit)

    def _place(self, grid: MutableGrid, at: int) -> int:
        """Return a cell's place. Over a tiling, a door counts as the first of its rooms."""
        row, col = (grid.room(at) or _rooms_beside(grid, at)[0]) if self._tiling else grid.cell(at)
        return row * self._cols + col


def _rooms_beside(grid: MutableGrid, door: int) -> list[Room]:
    return [room for at in grid.rooms_beside(door) if (room := grid.room(at))]
