"""Jump point search (Harabor and Grastien, 2011), for steps that never cut a corner.

Of the many equally short ways across open floor it tries just one: the way that takes its
*leading* steps first. Those are the diagonal steps or, in a maze without them, the vertical ones.
Only the end of a wall can force a route to break that order, so the search jumps to the next
such place and keeps the cells in between off its frontier.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import pairwise

from mazepy.search.algorithms.best_first import AStar
from mazepy.search.grid import Grid, Move
from mazepy.search.protocol import Options


class JumpPoint(AStar):
    """A* whose moves are jumps. It takes every open cell to cost 1."""

    def __init__(self, grid: Grid, options: Options) -> None:
        super().__init__(grid, options)
        self.prices = grid.layout.floor
        width = grid.width
        self._height = len(grid.cells) // width
        self._goal_by_column = self._by_column(grid.goal)
        # The plain steps that branch off each leading step, and the sides of each plain step.
        self._branches: dict[int, tuple[int, int]]
        self._sides = dict.fromkeys((-1, 1), (-width, width))
        if grid.maze.diagonal:
            self._branches = {a + b: (a, b) for a in (-width, width) for b in (-1, 1)}
            self._sides |= dict.fromkeys((-width, width), (-1, 1))
        else:
            self._branches = dict.fromkeys((-width, width), (-1, 1))

    def moves_from(self, at: int) -> Iterator[Move]:
        headings = self._headings(at)
        for stride, length in super().moves_from(at):
            if stride in headings:
                jump = self._lead if stride in self._branches else self._scan
                if (to := jump(at, stride)) is not None:
                    yield to - at, length * ((to - at) // stride)

    def path_through(self, stops: array[int]) -> array[int]:
        path = stops[:1]
        for jump in pairwise(stops):
            path.extend(self.grid.line(*jump))
        return path

    def _headings(self, at: int) -> list[int]:
        """Return the strides worth trying from `at`, given the way by which it was reached."""
        if at == self.grid.start:
            return self.grid.strides
        ahead = self.grid.heading(self.parents[at], at)
        if ahead in self._branches:
            return [ahead, *self._branches[ahead]]
        forced = [side for side in self._sides[ahead] if not self.prices[at - ahead + side]]
        return [ahead, *forced, *(ahead + side for side in forced)]

    def _scan(self, at: int, stride: int) -> int | None:
        """Take plain steps as far as the goal, or a cell where a wall to one side has ended."""
        scan = _scan_forwards if stride > 0 else _scan_backwards
        if stride in (-1, 1):
            steps = scan(self.prices, at, self.grid.width, self.grid.goal)
        else:
            columns = self.grid.layout.floor_by_column
            steps = scan(columns, self._by_column(at), self._height, self._goal_by_column)
        return at + steps * stride if steps else None

    def _by_column(self, at: int) -> int:
        return at % self.grid.width * self._height + at // self.grid.width

    def _lead(self, at: int, stride: int) -> int | None:
        """Take leading steps as far as the goal, or a cell from which a scan finds something."""
        exit_bit = 1 << self.grid.strides.index(stride)
        one, other = self._branches[stride]
        while self._exits[at] & exit_bit:
            at += stride
            if at == self.grid.goal or self._scan(at, one) or self._scan(at, other):
                return at
        return None


# Many jump points can scan the same long line, so a loop over its cells would make the search
# cubic. `bytes.find` crosses the longest line in about the time of one turn of such a loop.


def _scan_forwards(floor: bytes, at: int, width: int, goal: int) -> int:
    """Return the steps along a line of `floor` to the next stop, or 0 if a wall comes first."""
    if not floor[at + 1]:
        return 0
    stop = wall = floor.find(0, at)
    if at < goal < stop:
        stop = goal
    for side in (-width, width):
        closed = floor.find(0, at + side, stop + side)
        if closed >= 0 and (opening := floor.find(1, closed, stop + side)) >= 0:
            stop = opening - side
    return 0 if stop == wall else stop - at


def _scan_backwards(floor: bytes, at: int, width: int, goal: int) -> int:
    if not floor[at - 1]:
        return 0
    stop = wall = floor.rfind(0, 0, at)
    if stop < goal < at:
        stop = goal
    for side in (-width, width):
        closed = floor.rfind(0, stop + side + 1, at + side + 1)
        if closed >= 0 and (opening := floor.rfind(1, stop + side + 1, closed)) >= 0:
            stop = opening - side
    return 0 if stop == wall else at - stop
