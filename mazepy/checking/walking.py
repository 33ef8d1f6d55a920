"""Walkers that see only which of their four sides are open, alone or two at once."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from mazepy.checking.answers import Cause
from mazepy.maze import Cell, Maze
from mazepy.walker import A_HEADINGS, B_HEADINGS, DELTAS, TURNS, first_heading

Role = Literal["alone", "a", "b", "both"]  # the part that the user's walker plays
Choose = Callable[[list[str], dict[Any, Any]], object]

SIDES = ("ahead", "right", "back", "left")  # clockwise, as headings are
STAY = "stay"


class MisstepError(Exception):
    """A walker chose a step that it cannot take."""

    def __init__(self, cause: Cause, choice: object) -> None:
        self.cause, self.choice = cause, choice


def step_limit(maze: Maze) -> int:
    return min(max(1000, 20 * len(maze.cells)), 200_000)


def right_hand(open_sides: list[str], memory: dict[Any, Any]) -> str:
    """The puzzle's own walker, which plays the part that the user's does not."""
    return next((SIDES[turn] for turn in TURNS["right"] if SIDES[turn] in open_sides), STAY)


def walk(maze: Maze, choosers: Sequence[Choose], trails: Sequence[list[Cell]]) -> None:
    """Move A, and B if there are two choosers, until the walk is over or the limit is reached.

    The cells go into `trails` as they are reached, so an exception loses none of them.
    """
    homes = [(maze.start, A_HEADINGS), (maze.goal, B_HEADINGS)]
    walkers = [_cells(maze, choose, *home) for choose, home in zip(choosers, homes, strict=False)]
    for _ in range(step_limit(maze) + 1):
        for walker, trail in zip(walkers, trails, strict=True):
            trail.append(next(walker))
        if ending(maze, trails):
            return


def ending(maze: Maze, trails: Sequence[Sequence[Cell]]) -> Literal["meet", "arrive"] | None:
    """Tell whether the last step ends a walk: in a meeting, or with a walker at the far end."""
    a, *b = (trail[-1] for trail in trails)
    if b == [a]:
        return "meet"
    return "arrive" if a == maze.goal or b == [maze.start] else None


def _cells(maze: Maze, choose: Choose, cell: Cell, headings: tuple[int, ...]) -> Iterator[Cell]:
    heading = first_heading(maze, cell, "right", headings)
    memory: dict[Any, Any] = {}
    while True:
        yield cell
        around = [(cell[0] + down, cell[1] + across) for down, across in DELTAS]
        beyond = dict(zip(SIDES, around[heading:] + around[:heading], strict=True))
        open_sides = [side for side in SIDES if maze.is_open(beyond[side])]
        choice = choose(open_sides.copy(), memory)
        if not isinstance(choice, str) or choice not in (*SIDES, STAY):
            raise MisstepError("form", choice)
        if choice != STAY:
            if choice not in open_sides:
                raise MisstepError("wall", choice)
            cell, heading = beyond[choice], (heading + SIDES.index(choice)) % 4
