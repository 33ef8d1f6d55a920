"""What a solver writes down when it is being watched."""

import zlib
from array import array
from typing import NamedTuple

from mazepy.search.marks import FILLED, FRONTIER, UNSEEN, VISITED

NOWHERE = -1


class Position(NamedTuple):
    """All that a backtracker needs to go on from the moment at which it entered a cell."""

    entered: int
    at: int
    cost: int
    marks: bytes


class Trace:
    """A log of a search, in flat arrays, that can be played in either direction.

    Each time the solver finds a way to a cell it makes an *offer*: the cell, its distance, and
    the offer that it extends. Offers never change, and they form a tree in which a parent comes
    before its children, so the route at any step is one branch of that tree.

    A search with too many steps to log keeps only some `positions`, and is run again from those.
    """

    def __init__(self, size: int) -> None:
        # By offer. `earlier` is the offer for the same cell that this one replaces.
        self.cells, self.parents, self.earlier = array("i"), array("i"), array("i")
        self.distances = array("d")
        # By offer too, from a search that keeps a heap.
        self.priorities, self.estimates = array("d"), array("d")
        # By change of a mark: the cell, and what is added to its mark.
        self.changed, self.amounts = array("i"), bytearray()
        # By step: the cell worked on, the offer at the tip of the route, and how long the two
        # logs above were when the step began.
        self.heads, self.tips = array("i"), array("i")
        self._offers_before, self._changes_before = array("i"), array("i")
        # By cell.
        self.latest = array("i", [NOWHERE]) * size
        self.sides, self._marks = bytearray(size), bytearray(size)
        self._tip, self._side = NOWHERE, 0
        self.positions: list[Position] = []  # their marks are compressed

    def keep(self, position: Position) -> None:
        self.positions.append(position._replace(marks=zlib.compress(position.marks, 1)))

    def begin(self, at: int, side: int = 0) -> None:
        """Put a cell that a search starts from on the frontier. The goal's side is FROM_GOAL."""
        self._tip, self._side = NOWHERE, side
        self.offer(at, 0)

    def offer(self, at: int, distance: float) -> None:
        """Note a way to `at` from the cell that is being expanded."""
        self.earlier.append(self.latest[at])
        self.latest[at] = len(self.cells)
        self.cells.append(at)
        self.parents.append(self._tip)
        self.distances.append(distance)
        if self._marks[at] == UNSEEN:
            self._mark(at, FRONTIER)
            self.sides[at] = self._side

    def rank(self, priority: float, estimate: float) -> None:
        """Note where the last offer stands on the heap."""
        self.priorities.append(priority)
        self.estimates.append(estimate)

    def distance(self, at: int) -> float:
        return self.distances[self.latest[at]]

    def expand(self, at: int) -> None:
        """Take a step: work on `at`, by the latest way that was offered to it."""
        self._tip, self._side = self.latest[at], self.sides[at]
        self._step(at, self._tip, VISITED)

    def enter(self, at: int, distance: float) -> None:
        """Take a step: walk on to `at`, with no frontier in between."""
        self._step(at, len(self.cells), VISITED)
        self.offer(at, distance)
        self._tip = self.latest[at]

    def fill(self, at: int) -> None:
        """Take a step: fill a dead end, which is on no route."""
        self._step(at, NOWHERE, FILLED)

    def offer_to(self, at: int, steps: int) -> int:
        """Return the offer that stood for a cell after so many steps, or NOWHERE."""
        offer, made = self.latest[at], self.offers_after(steps)
        while offer >= made:
            offer = self.earlier[offer]
        return offer

    def offers_after(self, steps: int) -> int:
        return self._offers_before[steps] if steps < len(self.heads) else len(self.cells)

    def changes_after(self, steps: int) -> int:
        return self._changes_before[steps] if steps < len(self.heads) else len(self.changed)

    def _step(self, at: int, tip: int, mark: int) -> None:
        self._offers_before.append(len(self.cells))
        self._changes_before.append(len(self.changed))
        self.heads.append(at)
        self.tips.append(tip)
        self._mark(at, mark)

    def _mark(self, at: int, mark: int) -> None:
        self.changed.append(at)
        self.amounts.append(mark - self._marks[at])
        self._marks[at] = mark
