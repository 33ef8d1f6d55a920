"""Notes the cells that a user's solver works on, so that it can race the built-in ones."""

from typing import Any, NamedTuple

from mazepy.checking.answers import Answer
from mazepy.checking.program import RUN_SECONDS, Program
from mazepy.maze import Cell, Maze

MOST_VISITS = 500_000  # that are kept


class Race(NamedTuple):
    """`visits` holds the first of the `explored` cells, in order, by `row * cols + col`."""

    answer: Answer
    explored: int
    visits: list[int]


def race(program: Program, maze: Maze) -> Race:
    """A solver explores a cell by asking for its neighbours, as the built-in ones expand it.

    For one that never asks, each open cell counts when it is first looked at.
    """
    expanded: list[int] = []
    looked_at: dict[int, None] = {}

    def index(cell: Cell) -> int:
        return int(cell[0]) * maze.cols + int(cell[1])

    class WatchedCells(bytes):
        def __getitem__(self, at: Any) -> Any:
            if (cell := maze.cells[at]) and not isinstance(at, slice):
                looked_at[int(at) % len(self)] = None
            return cell

    class Watched(Maze):
        def neighbors(self, cell: Cell) -> list[Cell]:
            if maze.is_open(cell) and expanded[-1:] != [index(cell)]:
                expanded.append(index(cell))
            return maze.neighbors(cell)

        def cost(self, cell: Cell) -> int:
            if cost := maze.cost(cell):
                looked_at[index(cell)] = None
            return cost

    if failure := program.load().failure:
        return Race(Answer([], failure=failure), 0, [])
    watched = Watched(maze.rows, maze.cols, maze.cells, maze.start, maze.goal, maze.diagonal)
    object.__setattr__(watched, "cells", WatchedCells(maze.cells))
    answer = program.answer(watched, None, RUN_SECONDS)
    visits = expanded or list(looked_at)
    if answer.path and visits and index(maze.goal) not in visits:
        visits.append(index(maze.goal))  # a search stops at the goal without expanding it
    return Race(answer, len(visits), visits[:MOST_VISITS])
