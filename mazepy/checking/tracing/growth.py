"""Judges whether some numbers are cells, by where they would fall in the maze.

A search spreads over the floor from one of the maze's ends, each cell next to an earlier one.
Numbers that do this under some way of reading them are cells. Other numbers soon go astray.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazepy.checking.tracing.items import Numbers
from mazepy.maze import DIRECTIONS, WALL, Cell, Maze

_STRAYS_A_CELL = 0.1  # that a search may have, since a variable can be put to a second use
_FIRST_STRAYS = 4  # that are borne before that share is asked for
_WALLS_A_CELL = 3  # that a search may look at
_SHARE_OF_A_COUNTER = 0.75  # of its new values, that are one more than the last
_SHORTEST_SCAN = 7

Sighting = tuple[int, Numbers]  # a step, and what was held at it


class Axes(NamedTuple):
    """How numbers name a cell. With a `width`, one number counts cells row by row."""

    is_swapped: bool = False  # (x, y)
    first: int = 0  # the number of the first row and column: 1 if one-based or padded
    width: int = 0

    def cell(self, numbers: Numbers) -> Cell:
        row, col = divmod(numbers[0], self.width) if self.width else numbers
        row, col = row - self.first, col - self.first
        return (col, row) if self.is_swapped else (row, col)


class Growth(NamedTuple):
    """`cells` has the step at which each was first held."""

    cells: dict[Cell, int]
    walls: int
    begins_at_an_end: bool


def all_axes(maze: Maze, count: int) -> list[Axes]:
    """Return the ways to read `count` numbers, the most usual first."""
    if count == 2:
        return [Axes(is_swapped, first) for first in (0, 1) for is_swapped in (False, True)]
    paddings = (0, 0), (0, 1), (1, 1), (1, 2)  # the second is text with line ends
    return [Axes(False, first, maze.cols + extra) for first, extra in paddings]


def growth(maze: Maze, axes: Axes, first_held: dict[Numbers, int]) -> Growth | None:
    """Follow the numbers as a search, or return None if they are not one."""
    rows, cols, floor = maze.rows, maze.cols, maze.cells
    ends = maze.start, maze.goal
    reached, walls, strays = set(ends), 0, 0
    cells: dict[Cell, int] = {}
    for numbers, step in first_held.items():
        row, col = cell = axes.cell(numbers)
        if cell not in reached and not is_beside(cell, reached):
            strays += 1
            if strays > _FIRST_STRAYS + _STRAYS_A_CELL * len(cells):
                return None
        elif 0 <= row < rows and 0 <= col < cols and floor[row * cols + col]:
            reached.add(cell)
            cells[cell] = step
        elif row < 0 or col < 0:  # Python allows such an index, so a faulty search goes on there
            reached.add(cell)
        else:
            walls += 1
    if strays > _STRAYS_A_CELL * len(cells) or walls > _WALLS_A_CELL * len(cells):
        return None
    return Growth(cells, walls + strays, axes.cell(next(iter(first_held))) in ends)


def is_beside(cell: Cell, others: set[Cell]) -> bool:
    row, col = cell
    for down, across in DIRECTIONS:  # noqa: SIM110 (`any` is twice as slow)
        if (row + down, col + across) in others:
            return True
    return False


def is_walk(cells: Iterable[Numbers]) -> bool:
    return all(abs(a[0] - b[0]) <= 1 >= abs(a[1] - b[1]) for a, b in pairwise(cells))


def could_be_cells(maze: Maze, held: Sequence[Numbers]) -> bool:
    """Rule out what spreads by its nature: directions, counters, and one coordinate alone."""
    if len(held[0]) == 2:
        are_steps = all(abs(row) <= 1 >= abs(col) for row, col in held)
        has_an_end = maze.start in held or maze.goal in held
        return not are_steps or (has_an_end and min(map(min, held)) >= 0)
    gaps = [after[0] - before[0] for before, after in pairwise(held)]
    is_counter = len(set(gaps)) <= 1 or gaps.count(1) >= _SHARE_OF_A_COUNTER * len(gaps)
    is_counter = is_counter or (min(gaps) > 0 and len(held) >= floor_count(maze))
    return not is_counter and max(held)[0] - min(held)[0] > max(maze.rows, maze.cols) + 1


def floor_count(maze: Maze) -> int:
    return len(maze.cells) - maze.cells.count(WALL)


def scans(maze: Maze, sightings: Sequence[Sighting]) -> Iterator[range]:
    """Yield the steps during which two numbers go through the grid, or its floor, line by line."""
    floor, (short, long) = floor_count(maze), sorted((maze.rows, maze.cols))
    for way in 1, -1:
        for run in _rising(sorted((step, numbers[::way]) for step, numbers in sightings)):
            held = [numbers for _, numbers in run]
            if is_walk(held) or max(map(max, held)) > long + 1:
                continue
            # A scan that looks for the start or the goal may stop before the end.
            ends = [(a, b) for a, b in pairwise(held) if b != (a[0], a[1] + 1)]
            has_whole_lines = all(
                a[1] >= short - 2 and b == (a[0] + 1, held[0][1]) for a, b in ends
            )
            if len(held) >= floor or (has_whole_lines and held[0][1] <= 1):
                yield range(run[0][0], run[-1][0] + 1)


def _rising(sightings: list[Sighting]) -> Iterator[list[Sighting]]:
    run: list[Sighting] = []
    for sighting in sightings:
        if run and sighting[1] < run[-1][1]:
            if len(run) >= _SHORTEST_SCAN:
                yield run
            run = []
        if not run or sighting[1] != run[-1][1]:
            run.append(sighting)
    if len(run) >= _SHORTEST_SCAN:
        yield run
