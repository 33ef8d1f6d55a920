"""Two ways to get back to any step of a search: play its trace, or run it again."""

from __future__ import annotations

import zlib
from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter
from typing import Protocol

from mazepy.search.algorithms.brute_force import Backtracker
from mazepy.search.grid import Grid
from mazepy.search.marks import ORIGIN
from mazepy.search.trace import NOWHERE, Position, Trace

_KEYFRAMES = 16
_NEAR = 2048  # steps; going this far takes about a millisecond


class Player(Protocol):
    """The state of a search at one step. Cells go by their numbers in the grid."""

    marks: bytearray
    head: int
    remembers: bool  # whether it holds distances for cells off the current route

    def seek(self, step: int) -> None: ...

    def distance(self, at: int) -> float | None: ...


class TracePlayer:
    """Applies or undoes a trace's changes, from where it is or from the nearest keyframe."""

    remembers = True

    def __init__(self, grid: Grid, trace: Trace) -> None:
        self.marks, self.head = bytearray(len(grid.cells)), NOWHERE
        self._grid, self._trace = grid, trace
        self._step, self._changes, self._tip = 0, 0, NOWHERE
        self._keyframes: dict[int, tuple[bytes, int, int]] = {}
        length = len(trace.heads)
        for step in range(0, length + 1, max(_NEAR, length // _KEYFRAMES)):
            self.seek(step)
            self._keyframes[step] = bytes(self.marks), self._changes, self._tip
        self.seek(0)

    def seek(self, step: int) -> None:
        trace = self._trace
        nearest = min([self._step, *self._keyframes], key=lambda known: abs(known - step))
        if nearest != self._step:
            self.marks[:], self._changes, self._tip = self._keyframes[nearest]
        self._apply(trace.changes_after(step))
        self._reroute(trace.tips[step - 1] if step else NOWHERE)
        self._step, self.head = step, trace.heads[step - 1] if step else NOWHERE

    def distance(self, at: int) -> float | None:
        trace = self._trace
        offer, made = trace.latest[at], trace.offers_after(self._step)
        while offer >= made:
            offer = trace.earlier[offer]
        return None if offer == NOWHERE else trace.distances[offer]

    def _apply(self, changes: int) -> None:
        marks, trace = self.marks, self._trace
        span = slice(*sorted((self._changes, changes)))
        sign = 1 if changes > self._changes else -1
        for at, amount in zip(trace.changed[span], trace.amounts[span], strict=True):
            marks[at] += sign * amount
        self._changes = changes

    def _reroute(self, tip: int) -> None:
        """Rub the old route out as far back as the fork, and draw the new one from there."""
        marks, cells, parents = self.marks, self._trace.cells, self._trace.parents
        links, line = self._grid.links, self._grid.line
        old, new, branch = self._tip, tip, []
        while old != new:  # a parent comes before its children, so the later one is past the fork
            if new > old:
                branch.append(cells[new])
                new = parents[new]
                continue
            at, old = cells[old], parents[old]
            marks[at] &= 15
            if old != NOWHERE and at - cells[old] not in links:
                for jumped in line(cells[old], at):
                    marks[jumped] &= 15
        if new != NOWHERE:
            branch.append(cells[new])
        elif branch:
            marks[branch[-1]] |= ORIGIN << 4
        for at, to in pairwise(reversed(branch)):
            if link := links.get(to - at):
                marks[to] |= link << 4
            else:
                for jumped in (jump := line(at, to)):
                    marks[jumped] |= links[jump.step] << 4
        self._tip = tip


class BruteForcePlayer:
    """Runs brute force again from the last position that was kept before the step.

    On the way it notes more positions, so that stepping backwards seldom starts from afar.
    """

    remembers = False

    def __init__(self, grid: Grid, trace: Trace) -> None:
        self.marks, self.head = bytearray(len(grid.cells)), NOWHERE
        self._grid, self._tracker = grid, Backtracker(grid)
        self._kept = trace.positions
        self._near: list[Position] = []  # the latest few
        self._costs: dict[int, float] | None = {}

    def seek(self, step: int) -> None:
        tracker = self._tracker
        if step == 0:
            self.marks, self._costs = bytearray(len(self.marks)), {}
            return
        self._rewind(step)
        gap = max(_NEAR, len(self.marks) // 256)
        while tracker.entered + gap < step:
            tracker.run(tracker.entered + gap)
            self._near = [*self._near[-_KEYFRAMES:], tracker.position()]
        tracker.run(step)
        self.marks, self.head, self._costs = tracker.marks, tracker.at, None

    def distance(self, at: int) -> float | None:
        """Return the cost so far of a cell on the current route: brute force holds no others."""
        if self._costs is None:
            grid, route = self._grid, self._tracker.route_to(self.head, self.marks)
            lengths, cost = dict(grid.all_moves), 0
            self._costs = {grid.start: 0.0}
            for last, cell in pairwise(route):
                cost += lengths[cell - last] * grid.cells[cell]
                self._costs[cell] = cost / grid.straight
        return self._costs.get(at)

    def _rewind(self, step: int) -> None:
        """Put the tracker at the latest known position that is not past `step`."""
        tracker, entered = self._tracker, attrgetter("entered")
        kept = self._kept[bisect_right(self._kept, step, key=entered) - 1]
        best = max([kept, *(near for near in self._near if near.entered <= step)], key=entered)
        if not best.entered <= tracker.entered <= step:
            marks = zlib.decompress(best.marks) if best is kept else best.marks
            tracker.restore(best._replace(marks=marks))
