"""Two wall followers set off from opposite ends of a maze. Do they meet?"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product, zip_longest
from math import gcd
from typing import Literal, overload

from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze, check_maze
from mazepy.messages import msg
from mazepy.search import solve
from mazepy.walker import A_HEADINGS, B_HEADINGS, TURNS, Hand, first_heading, lap

Outcome = Literal["meet", "miss", "loop", "blocked"]


@dataclass(frozen=True, slots=True)
class Trail(Sequence[Cell]):
    """The cell that one walker stands on at step 0, 1, 2... up to the end of the walk.

    A walk can last millions of laps, so only one is stored.
    """

    steps: int
    _cols: int = field(repr=False)
    # Index * 4 + heading: at step 0, then after each step of the first lap.
    _poses: array[int] = field(repr=False, hash=False)

    def __len__(self) -> int:
        return self.steps + 1

    @overload
    def __getitem__(self, step: int) -> Cell: ...
    @overload
    def __getitem__(self, step: slice) -> list[Cell]: ...
    def __getitem__(self, step: int | slice) -> Cell | list[Cell]:
        if isinstance(step, slice):
            return [self[each] for each in range(self.steps + 1)[step]]
        return divmod(self._pose(step) >> 2, self._cols)

    def heading(self, step: int) -> int:
        """Return the way that the walker faces after `step`: 0 up, 1 right, 2 down, 3 left."""
        return self._pose(step) & 3

    def _pose(self, step: int) -> int:
        step = range(self.steps + 1)[step]
        period = len(self._poses) - 1
        return self._poses[(step - 1) % period + 1 if step and period else 0]


def first_lap(trail: Trail) -> array[int]:
    """Return index * 4 + heading from step 0 until the trail ends or starts to repeat."""
    return trail._poses


@dataclass(frozen=True, slots=True)
class Walk:
    """How a walk ended. `step` is that of the meeting or the miss, `cell` that of the meeting.

    After a loop, or in a blocked maze, the trails run until both walkers have come full circle.
    """

    maze: Maze = field(repr=False)
    outcome: Outcome
    step: int | None
    cell: Cell | None
    trail_a: Trail = field(repr=False)
    trail_b: Trail = field(repr=False)


def meet(maze: Maze, *, hands: tuple[Hand, Hand] = ("right", "right")) -> Walk:
    """Walk A from the start and B from the goal, each with one hand on the wall."""
    check_maze(maze)
    if not isinstance(hands, tuple | list) or tuple(hands) not in product(TURNS, repeat=2):
        raise MazeError(
            msg("give two hands, each 'right' or 'left', not {given}", given=repr(hands))
        )
    a, steps_of_a = _set_off(maze, maze.start, hands[0], A_HEADINGS)
    b, steps_of_b = _set_off(maze, maze.goal, hands[1], B_HEADINGS)

    def ended(outcome: Outcome, step: int | None) -> Walk:
        steps = max(len(a), len(b)) - 1 if step is None else step
        trail_a, trail_b = Trail(steps, maze.cols, a), Trail(steps, maze.cols, b)
        cell = trail_a[-1] if outcome == "meet" else None
        return Walk(maze, outcome, step, cell, trail_a, trail_b)

    if not (maze.is_open(maze.start) and maze.is_open(maze.goal)):
        return ended("blocked", None)
    if maze.start == maze.goal:
        return ended("meet", 0)

    start, goal = a[0] >> 2, b[0] >> 2
    for step, (move_a, move_b) in enumerate(zip_longest(steps_of_a, steps_of_b), 1):
        at_a, at_b = _advance(a, move_a, step), _advance(b, move_b, step)
        if at_a == at_b:
            return ended("meet", step)
        if at_a == goal or at_b == start:
            return ended("miss", step)

    # Both have come full circle without reaching the other's end, so neither ever will.
    if solve(maze, "bfs", diagonal=False).steps is None:
        return ended("blocked", None)
    meeting_step = _first_coincidence(a[1:], b[1:])
    return ended("loop" if meeting_step is None else "meet", meeting_step)


def _set_off(
    maze: Maze, cell: Cell, hand: Hand, choices: tuple[int, ...]
) -> tuple[array[int], Iterator[tuple[int, int]]]:
    heading = first_heading(maze, cell, hand, choices)
    poses = array("i", [(cell[0] * maze.cols + cell[1]) << 2 | heading])
    return poses, lap(maze, cell, heading, hand)


def _advance(poses: array[int], move: tuple[int, int] | None, step: int) -> int:
    """Record a move of the first lap, or look up a later one; return the walker's index."""
    if move is not None:
        poses.append(move[0] << 2 | move[1])
        return move[0]
    period = len(poses) - 1
    return poses[(step - 1) % period + 1 if period else 0] >> 2


def _first_coincidence(lap_a: array[int], lap_b: array[int]) -> int | None:
    """Return the first step at which two endlessly repeated laps stand on one cell.

    If a cell is at place i of A's lap and place j of B's, both are there after 1 + t steps
    when t = i (mod p) and t = j (mod q), which the Chinese remainder theorem solves.
    """
    p, q = len(lap_a), len(lap_b)
    if not p or not q:
        return None
    common = gcd(p, q)
    inverse = pow(p // common, -1, q // common)
    place_in_b = {pose: j for j, pose in enumerate(lap_b)}
    times = (
        i + p * ((j - i) // common * inverse % (q // common))
        for i, pose in enumerate(lap_a)
        for heading in range(4)
        if (j := place_in_b.get(pose & ~3 | heading)) is not None and (j - i) % common == 0
    )
    return min((1 + time for time in times), default=None)
