"""What a generator writes down when it is being watched, and the picture at any of its steps."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import NamedTuple

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.timeline import FRONTIER, UNSEEN

MOST_STEPS = 1_000_000  # past this, a recording skips to the finished maze

_CELL = bytes(state & 15 for state in range(256))
_MARK = bytes(state >> 4 for state in range(256))


class Stage(NamedTuple):
    """A maze part of the way to being made. All three go by `row * cols + col`."""

    cells: bytes
    marks: bytes  # FRONTIER on the cells that the generator means to come back to
    head: int | None


class Recording:
    """A log of changes to cells that can be played in either direction.

    A cell's state is its value plus 16 times its mark. A change is logged as the exclusive or of
    the old state and the new, so that making it again undoes it.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols
        self._states = bytearray(rows * cols)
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
                if shape[at] != OUTSIDE:
                    self._change(self._index(grid, at), grid.cells[at] | mark << 4)
        if shape[head] != OUTSIDE:
            self._end_step(self._index(grid, head))

    def sweep(self, grid: MutableGrid) -> None:
        """Note all that has changed, a row a step. Of a larger grid, the middle is taken."""
        margin, cols = (grid.rows - self._rows) // 2, self._cols
        for row, line in enumerate(grid.lines()[margin : margin + self._rows]):
            first, cells = row * cols, line[margin : margin + cols]
            if cells != self._states[first : first + cols]:
                for index, cell in enumerate(cells, first):
                    self._change(index, cell)
                self._end_step(self._changed[-1])

    def stage(self, step: int) -> Stage:
        """Return the picture after `step` steps, from 0 to `length`."""
        span = slice(*sorted(self._changes_after[each] for each in (self._step, step)))
        states = self._states
        for index, difference in zip(self._changed[span], self._differences[span], strict=True):
            states[index] ^= difference
        self._step = step
        head = self._heads[step - 1] if 0 < step < self.length else None
        return Stage(bytes(states.translate(_CELL)), bytes(states.translate(_MARK)), head)

    def _index(self, grid: MutableGrid, at: int) -> int:
        row, col = grid.cell(at)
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
