"""The way to the goal, as far as it is worked out: for hints, and to know that there is one."""

from dataclasses import replace
from itertools import pairwise

from mazepy.maze import Cell, Maze
from mazepy.search import route_cells, solve

MOST_CELLS = 5_000  # of a route, to bring back from a worker


def way_from(maze: Maze, cell: Cell) -> tuple[Cell, ...]:
    """Return the beginning of a cheapest route from a cell, or nothing. This is the slow part."""
    return tuple(route_cells(solve(replace(maze, start=cell)))[:MOST_CELLS])


class Guide:
    def __init__(self) -> None:
        self.is_cut_off = False
        self._onward: dict[Cell, Cell] = {}

    def learn(self, way: tuple[Cell, ...]) -> None:
        """Keep what `way_from` returned. Any step can be retraced, so one failure is final."""
        self._onward.update(pairwise(way))
        self.is_cut_off = not way

    def knows(self, cell: Cell) -> bool:
        return self.is_cut_off or cell in self._onward

    def ahead_of(self, cell: Cell, steps: int) -> list[Cell]:
        """Return a cell and up to so many more."""
        cells = [cell]
        while len(cells) <= steps and cells[-1] in self._onward:
            cells.append(self._onward[cells[-1]])
        return cells
