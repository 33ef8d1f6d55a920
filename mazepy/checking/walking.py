"""A body that senses a maze and moves in it, and the walkers that see only their own four sides.

A walker and a micromouse have the same `Body`. They differ in how they are asked to move.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

from mazepy.checking.answers import Cause
from mazepy.maze import Cell, Maze
from mazepy.rooms import AnyMaze
from mazepy.walker import A_HEADINGS, B_HEADINGS, TURNS, first_heading

Role = Literal["alone", "a", "b", "both"]  # the part that the user's walker plays
Choose = Callable[[list[str], dict[Any, Any]], object]

# Headings and turns count eighths of a circle, clockwise from up.
STEPS: tuple[Cell, ...] = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
QUARTER = 2
SIDES = ("ahead", "right", "back", "left")
STAY = "stay"

_STEPS_A_CELL, _FEWEST_STEPS, _MOST_STEPS = 20, 1000, 200_000  # that a walk may take


class Body:
    """Stands on one cell of a maze of blocks, and faces one of eight ways."""

    def __init__(self, maze: Maze, cell: Cell, heading: int = 0) -> None:
        self._maze, self.cell, self.heading = maze, cell, heading

    def open_cells(self, turn: int = 0, most: int = 1) -> list[Cell]:
        """Return the cells in a line to one side, up to the first wall or the `most`."""
        maze, (row, col) = self._maze, self.cell
        down, across = STEPS[(self.heading + turn) % len(STEPS)]
        cells: list[Cell] = []
        while len(cells) < most:
            row, col = row + down, col + across
            is_inside = 0 <= row < maze.rows and 0 <= col < maze.cols
            if not (is_inside and maze.cells[row * maze.cols + col]):
                break
            cells.append((row, col))
        return cells

    def turn(self, turn: int) -> None:
        self.heading = (self.heading + turn) % len(STEPS)

    def advance(self, steps: int = 1) -> list[Cell]:
        """Go ahead, but not into a wall. Return the cells that were stepped on."""
        cells = self.open_cells(0, steps)
        self.cell = cells[-1] if cells else self.cell
        return cells


class MisstepError(Exception):
    """A walker chose a step that it cannot take."""

    def __init__(self, cause: Cause, choice: object) -> None:
        self.cause, self.choice = cause, choice


def step_limit(maze: AnyMaze) -> int:
    return min(max(_FEWEST_STEPS, _STEPS_A_CELL * len(maze.cells)), _MOST_STEPS)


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


def ending(maze: AnyMaze, trails: Sequence[Sequence[Cell]]) -> Literal["meet", "arrive"] | None:
    """Tell whether the last step ends a walk: in a meeting, or with a walker at the far end."""
    a, *b = (trail[-1] for trail in trails)
    if b == [a]:
        return "meet"
    return "arrive" if a == maze.goal or b == [maze.start] else None


def _cells(maze: Maze, choose: Choose, cell: Cell, headings: tuple[int, ...]) -> Iterator[Cell]:
    body = Body(maze, cell, QUARTER * first_heading(maze, cell, "right", headings))
    memory: dict[Any, Any] = {}
    while True:
        yield body.cell
        open_sides = [side for at, side in enumerate(SIDES) if body.open_cells(QUARTER * at)]
        choice = choose(open_sides.copy(), memory)
        if not isinstance(choice, str) or choice not in (*SIDES, STAY):
            raise MisstepError("form", choice)
        if choice != STAY:
            if choice not in open_sides:
                raise MisstepError("wall", choice)
            body.turn(QUARTER * SIDES.index(choice))
            body.advance()
