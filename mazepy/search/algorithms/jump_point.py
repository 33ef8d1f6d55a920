"""Jump point search (Harabor and Grastien, 2011), for steps that never cut a corner.

Of the many equally short ways across open floor it tries just one: the way that takes its
*leading* steps first. Those are the diagonal steps or, in a maze without them, the vertical ones.
Only the end of a wall can force a route to break that order, so the search jumps to the next
such place and keeps the cells in between off its frontier.
"""

from collections.abc import Iterator
from itertools import pairwise

from mazepy.search.algorithms.best_first import AStar
from mazepy.search.grid import Grid, Move


class JumpPoint(AStar):
    """A* whose moves are jumps. It takes every open cell to cost 1."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self.prices = grid.floor
        width = grid.width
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

    def path_through(self, stops: list[int]) -> list[int]:
        return [stops[0], *(at for jump in pairwise(stops) for at in self.grid.line(*jump))]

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
        floor, goal, side = self.prices, self.grid.goal, self._sides[stride][0]
        while floor[to := at + stride]:
            if (
                to == goal
                or floor[to + side] > floor[at + side]
                or floor[to - side] > floor[at - side]
            ):
                return to
            at = to
        return None

    def _lead(self, at: int, stride: int) -> int | None:
        """Take leading steps as far as the goal, or a cell from which a scan finds something."""
        exit_bit = 1 << self.grid.strides.index(stride)
        one, other = self._branches[stride]
        while self.grid.exits[at] & exit_bit:
            at += stride
            if at == self.grid.goal or self._scan(at, one) or self._scan(at, other):
                return at
        return None
