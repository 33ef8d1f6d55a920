"""Two ways to get back to any step of a search: play its trace, or run it again."""

from __future__ import annotations

import zlib
from array import array
from bisect import bisect_right
from itertools import pairwise
from operator import attrgetter
from typing import Protocol

from mazepy.search.algorithms.brute_force import Backtracker
from mazepy.search.explanations import Figures
from mazepy.search.grid import Grid
from mazepy.search.marks import ORIGIN
from mazepy.search.trace import NOWHERE, Position, Trace

_KEYFRAMES = 16
_NEAR = 2048  # steps; going this far takes about a millisecond


class Player(Protocol):
    """The state of a search at one step. Cells go by their numbers in the grid."""

    marks: bytearray
    head: int
    step: int
    remembers: bool  # whether it holds distances for cells off the current route

    def __init__(self, grid: Grid, trace: Trace) -> None: ...

    def seek(self, step: int) -> None: ...

    def figures(self, at: int) -> Figures | None: ...

    @staticmethod
    def heads(grid: Grid, trace: Trace, steps: int) -> array[int]:
        """Return the cell that each step works on."""


def figures_of(grid: Grid, trace: Trace, offer: int) -> Figures:
    at, parent = trace.cells[offer], trace.parents[offer]
    is_ranked = bool(trace.priorities)
    return Figures(
        cell=grid.cell(at),
        g=trace.distances[offer],
        parent=None if parent == NOWHERE else grid.cell(trace.cells[parent]),
        h=trace.estimates[offer] if is_ranked else None,
        f=trace.priorities[offer] if is_ranked else None,
        from_goal=bool(trace.sides[at]),
    )


class TracePlayer:
    """Applies or undoes a trace's changes, from where it is or from the nearest keyframe."""

    remembers = True

    def __init__(self, grid: Grid, trace: Trace) -> None:
        self.marks, self.head = bytearray(len(grid.cells)), NOWHERE
        self._grid, self._trace = grid, trace
        self.step, self._changes, self._tip = 0, 0, NOWHERE
        self._keyframes: dict[int, tuple[bytes, int, int]] = {}
        length = len(trace.heads)
        for step in range(0, length + 1, max(_NEAR, length // _KEYFRAMES)):
            self.seek(step)
            self._keyframes[step] = bytes(self.marks), self._changes, self._tip
        self.seek(0)

    def seek(self, step: int) -> None:
        trace = self._trace
        nearest = min([self.step, *self._keyframes], key=lambda known: abs(known - step))
        if nearest != self.step:
            self.marks[:], self._changes, self._tip = self._keyframes[nearest]
        self._apply(trace.changes_after(step))
        self._reroute(trace.tips[step - 1] if step else NOWHERE)
        self.step, self.head = step, trace.heads[step - 1] if step else NOWHERE

    def figures(self, at: int) -> Figures | None:
        offer = self._trace.offer_to(at, self.step)
        return None if offer == NOWHERE else figures_of(self._grid, self._trace, offer)

    @staticmethod
    def heads(grid: Grid, trace: Trace, steps: int) -> array[int]:
        return trace.heads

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
        links, kinds, line = self._grid.layout.steps.links, self._grid.kinds, self._grid.line
        old, new, branch = self._tip, tip, []
        while old != new:  # a parent comes before its children, so the later one is past the fork
            if new > old:
                branch.append(cells[new])
                new = parents[new]
                continue
            at, old = cells[old], parents[old]
            marks[at] &= 15
            if old != NOWHERE and cells[old] - at not in links[kinds[at]]:
                for jumped in line(cells[old], at):
                    marks[jumped] &= 15
        if new != NOWHERE:
            branch.append(cells[new])
        elif branch:
            marks[branch[-1]] |= ORIGIN << 4
        for at, to in pairwise(reversed(branch)):
            if link := links[kinds[at]].get(to - at):
                marks[to] |= link << 4
            else:
                for jumped in (jump := line(at, to)):
                    marks[jumped] |= self._grid.links[jump.step] << 4
        self._tip = tip


class BruteForcePlayer:
    """Runs brute force again from the last position that was kept before the step.

    On the way it notes more positions, so that stepping backwards seldom starts from afar.
    """

    remembers = False

    def __init__(self, grid: Grid, trace: Trace) -> None:
        self.marks, self.head = bytearray(len(grid.cells)), NOWHERE
        self._grid, self._tracker = grid, Backtracker(grid)
        self.step = 0
        self._kept = trace.positions
        self._near: list[Position] = []  # the latest few
        self._route: dict[int, Figures] | None = {}

    def seek(self, step: int) -> None:
        tracker, self.step = self._tracker, step
        if step == 0:
            self.marks, self._route = bytearray(len(self.marks)), {}
            return
        self._rewind(step)
        gap = max(_NEAR, len(self.marks) // 256)
        while tracker.entered + gap < step:
            tracker.run(tracker.entered + gap)
            self._near = [*self._near[-_KEYFRAMES:], tracker.position()]
        tracker.run(step)
        self.marks, self.head, self._route = tracker.marks, tracker.at, None

    def figures(self, at: int) -> Figures | None:
        """Brute force holds a cost only for the cells of its current route."""
        if self._route is None:
            grid, lengths, cost = self._grid, dict(self._grid.all_moves), 0
            self._route = {grid.start: Figures(grid.maze.start, 0.0)}
            for last, to in pairwise(self._tracker.route()):
                cost += lengths.get(to - last, 1) * grid.cells[to]
                self._route[to] = Figures(grid.cell(to), cost / grid.straight, grid.cell(last))
        return self._route.get(at)

    @staticmethod
    def heads(grid: Grid, trace: Trace, steps: int) -> array[int]:
        tracker, heads = Backtracker(grid), array("i")
        for step in range(1, steps + 1):
            tracker.run(step)
            heads.append(tracker.at)
        return heads

    def _rewind(self, step: int) -> None:
        """Put the tracker at the latest known position that is not past `step`."""
        tracker, entered = self._tracker, attrgetter("entered")
        kept = self._kept[bisect_right(self._kept, step, key=entered) - 1]
        best = max([kept, *(near for near in self._near if near.entered <= step)], key=entered)
        if not best.entered <= tracker.entered <= step:
            marks = zlib.decompress(best.marks) if best is kept else best.marks
            tracker.restore(best._replace(marks=marks))
