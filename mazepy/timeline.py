"""A recording that can be played forwards and backwards: a search, a generator or a walk."""

from __future__ import annotations

from array import array
from bisect import bisect_right

# What the low four bits of a mark mean, in a search and in a generator.
UNSEEN, FRONTIER, VISITED, FILLED = range(4)

# A copy of all marks is kept now and then, so that a long jump need not play every change.
_CELLS_A_CHANGE = 8  # so the copies take about 8 bytes for each change
_FEWEST_CHANGES = 2048  # between two copies


class Timeline:
    """A byte for each cell, its *mark*, at every step from 0 to `length`.

    Record first: call `begin_step`, then `mark` for each cell that changes in that step. Marks
    made before the first step belong to step 0. After that, `seek` any step in any order.

    A change is stored as the exclusive or of the old and the new mark, so making it a second
    time undoes it.
    """

    def __init__(self, size: int) -> None:
        self.marks = bytearray(size)  # at the latest step recorded or sought
        self.heads = array("i")  # the cell that each step works on, from step 1
        self._cells, self._differences = array("i"), bytearray()  # by change
        self._ends = array("i")  # by step: the number of changes up to its end
        self._played: int | None = None  # the number of changes in `marks`; None while recording
        self._gap = max(size // _CELLS_A_CHANGE, _FEWEST_CHANGES)
        self._copies, self._copied_after = [bytes(size)], [0]

    @property
    def length(self) -> int:
        return len(self.heads)

    def begin_step(self, head: int) -> None:
        changes = len(self._cells)
        self.heads.append(head)
        self._ends.append(changes)
        if changes - self._copied_after[-1] >= self._gap:
            self._copies.append(bytes(self.marks))
            self._copied_after.append(changes)

    def mark(self, cell: int, mark: int) -> None:
        if difference := self.marks[cell] ^ mark:
            self.marks[cell] = mark
            self._cells.append(cell)
            self._differences.append(difference)

    def head(self, step: int) -> int | None:
        """Return the cell that a step works on; None for step 0, or past the end."""
        return self.heads[step - 1] if 0 < step <= self.length else None

    def seek(self, step: int) -> bytearray:
        """Return the marks after `step` steps. A step past the end shows the end.

        A short move changes the same bytearray in place, and a long one makes a new one.
        """
        played = len(self._cells) if self._played is None else self._played
        wanted = self._ends[step] if step < self.length else len(self._cells)
        if abs(wanted - played) > self._gap:
            copy = bisect_right(self._copied_after, wanted) - 1
            self.marks, played = bytearray(self._copies[copy]), self._copied_after[copy]
        marks, between = self.marks, slice(*sorted((played, wanted)))
        for cell, difference in zip(self._cells[between], self._differences[between], strict=True):
            marks[cell] ^= difference
        self._played = wanted
        return marks
