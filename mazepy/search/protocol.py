"""What every search is given, what it returns, and what it records on the way."""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazepy.search.heuristics import Heuristic
from mazepy.timeline import FILLED, FRONTIER, UNSEEN, VISITED, Timeline

NOWHERE = -1

Progress = Callable[[int], object]


class SearchOptions(NamedTuple):
    """Every search gets all of these, and ignores those that it has no use for."""

    budget: int | None = None
    progress: Progress | None = None
    trace: Trace | None = None  # where to log the search, when it is being watched
    heuristic: Heuristic = None
    weight: float = 1

    @property
    def is_tuned(self) -> bool:
        return self.heuristic is not None or self.weight != 1


class Found(NamedTuple):
    """A path of cell numbers, empty with no route, and the work that it took."""

    path: Sequence[int]
    explored: int
    routes: int | None = None
    gave_up: str | None = None  # why it stopped before it was sure
    shortest: bool | None = None  # None: whatever the solver guarantees for this maze


class Position(NamedTuple):
    """All that brute force needs to go on from the moment at which it entered a cell."""

    entered: int
    at: int
    cost: int
    marks: bytes


class Trace:
    """What a solver writes down when it is being watched.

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
        # By step: the offer at the tip of the route, and the number of offers before the step.
        self.tips, self._offers_before = array("i"), array("i")
        # By cell: its latest offer, and FROM_GOAL if the goal's side of the search found it.
        self.latest, self.sides = array("i", [NOWHERE]) * size, bytearray(size)
        self.timeline = Timeline(size)  # of each cell's state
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
        if self.timeline.marks[at] == UNSEEN:
            self.timeline.mark(at, FRONTIER)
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
        offer = self.latest[at]
        while steps < len(self.tips) and offer >= self._offers_before[steps]:
            offer = self.earlier[offer]
        return offer

    def _step(self, at: int, tip: int, mark: int) -> None:
        self._offers_before.append(len(self.cells))
        self.tips.append(tip)
        self.timeline.begin_step(at)
        self.timeline.mark(at, mark)
