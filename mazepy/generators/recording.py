"""What a generator writes down when it is being watched, and the picture at any of its steps."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.maze import FLOOR, split_rows
from mazepy.rooms import AnyMaze, Room, RoomMaze, Tiling
from mazepy.search.marks import FRONTIER, UNSEEN

MOST_STEPS = 1_000_000  # past this, a recording skips to the finished maze

# A place's state is one byte: its cell in the low four bits, and its mark in the high four.
_CELL = bytes(state & 15 for state in range(256))
_MARK = bytes(state >> 4 for state in range(256))


class Stage(NamedTuple):
    """A maze part of the way to being made. All of it goes by place, `row * cols + col`."""

    cells: bytes  # FLOOR where the generator has dug
    marks: bytes  # FRONTIER where it means to come back to
    head: int | None
    doors: bytes  # as in a RoomMaze; a grid of blocks has none


class Recording:
    """A log of changes that can be played in either direction.

    Its table holds each place's state and then, over a tiling, each room's doors. A change is
    logged as the exclusive or of the old byte and the new, so that making it again undoes it.
    """

    def __init__(self, rows: int, cols: int, tiling: Tiling | None = None) -> None:
        self._rows, self._cols, self._places, self._tiling = rows, cols, rows * cols, tiling
        self._states = bytearray(self._places * (2 if tiling else 1))
        self._changed, self._differences = array("i"), bytearray()
        self._heads, self._changes_after = array("i"), array("i", [0])
        self._step = 0
        self._shape: MutableGrid | None = None

    @property
    def length(self) -> int:
        return len(self._heads)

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
        for cells, mark in ((done, UNSEEN), (waiting, FRONTIER)):
            for at in cells:
                if shape[at] == OUTSIDE:
                    continue
                if self._tiling and grid.room(at) is None:
                    self._note_door(self._tiling, grid, at)
                else:
                    self._change(self._place(grid, at), grid.cells[at] | mark << 4)
        if shape[head] != OUTSIDE:
            self._end_step(self._place(grid, head))

    def sweep(self, grid: MutableGrid) -> None:
        """Note all that has changed in a grid of blocks. Of a larger grid, take the middle."""
        margin = (grid.rows - self._rows) // 2
        lines = grid.lines()[margin : margin + self._rows]
        self._catch_up(b"".join(line[margin : margin + self._cols] for line in lines))

    def end_with(self, maze: AnyMaze) -> None:
        """Note whatever the finished maze has that no step has noted."""
        self._catch_up(maze.cells + maze.doors if isinstance(maze, RoomMaze) else maze.cells)

    def stage(self, step: int) -> Stage:
        """Return the picture after `step` steps, from 0 to `length`."""
        span = slice(*sorted(self._changes_after[each] for each in (self._step, step)))
        states = self._states
        for index, difference in zip(self._changed[span], self._differences[span], strict=True):
            states[index] ^= difference
        self._step = step
        head = self._heads[step - 1] if 0 < step < self.length else None
        places, doors = bytes(states[: self._places]), bytes(states[self._places :])
        return Stage(places.translate(_CELL), places.translate(_MARK), head, doors)

    def _catch_up(self, table: bytes) -> None:
        """Change the table into another, a row a step."""
        for row, line in enumerate(split_rows(table, self._cols)):
            first = row * self._cols
            if line != self._states[first : first + self._cols]:
                for index, state in enumerate(line, first):
                    self._change(index, state)
                self._end_step(self._changed[-1] % self._places)

    def _note_door(self, tiling: Tiling, grid: MutableGrid, door: int) -> None:
        rooms = _rooms_beside(grid, door)
        for room, other in (rooms, rooms[::-1]):
            index, bit = self._places + tiling.place(room), 1 << tiling.around(room).index(other)
            doors = self._states[index]
            self._change(index, doors | bit if grid.cells[door] == FLOOR else doors & ~bit)

    def _place(self, grid: MutableGrid, at: int) -> int:
        """Return a cell's place. Over a tiling, a door counts as the first of its rooms."""
        row, col = (grid.room(at) or _rooms_beside(grid, at)[0]) if self._tiling else grid.cell(at)
        return row * self._cols + col

    def _change(self, index: int, state: int) -> None:
        if difference := self._states[index] ^ state:
            self._states[index] = state
            self._changed.append(index)
            self._differences.append(difference)

    def _end_step(self, head: int) -> None:
        self._heads.append(head)
        self._changes_after.append(len(self._changed))
        self._step += 1


def _rooms_beside(grid: MutableGrid, door: int) -> list[Room]:
    return [room for at in grid.rooms_beside(door) if (room := grid.room(at))]
