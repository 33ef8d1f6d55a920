"""Mazes in which the two walkers meet.

In a small maze that is common, so random ones are tried. In a large one it is rare, so it is
arranged. Both walkers pass every cell of a perfect maze's one route, each with detours into the
dead ends on its right. Walling off some detours brings the later walker to a cell just in time.
"""

from array import array
from functools import partial
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.generators.carving import MazeRequest, carved, open_dead_ends
from mazepy.generators.grid import MutableGrid
from mazepy.generators.perfect import backtracker
from mazepy.generators.scattered import random_fill
from mazepy.maze import WALL, Cell, Maze
from mazepy.meeting import meet
from mazepy.messages import msg
from mazepy.walker import DOWN, UP, lap

_SMALL = 100  # cells
_TRIES = 200
_CELLS_TO_TRY = 40_000  # in all


class _Tour(NamedTuple):
    """One walker's way to the other's end of a perfect maze. Cells are `row * cols + col`."""

    trail: "array[int]"  # by step
    arrivals: list[int]  # the step at which it first stands on each cell of the route
    detours: list[tuple[int, int]]  # (steps taken, the first of them), for every dead-end branch


def meeting_maze(rows: int, cols: int, request: MazeRequest) -> MutableGrid:
    if (rows + cols) % 2:
        raise MazeError(
            msg(
                "the walkers never meet in a {rows}x{cols} maze: when rows + columns is odd, they "
                "are always on opposite colours of a chessboard; add or remove a row or a column",
                rows=rows,
                cols=cols,
            )
        )
    size = rows * cols
    unwatched = request._replace(log=None)  # most tries are thrown away
    candidate = random_fill if size <= _SMALL else partial(carved, backtracker)
    for _ in range(min(_TRIES, _CELLS_TO_TRY // size)):
        grid = candidate(rows, cols, unwatched)
        walk = meet(grid.maze())
        if walk.outcome == "meet" and len(walk.trail_a) > (rows + cols) // 2:  # not head-on
            return grid
    grid = carved(backtracker, rows, cols, unwatched._replace(braid=0))
    walked = _arrange_meeting(grid)
    if request.braid:
        spare = {grid.number(*divmod(index, cols)) for index in walked}
        open_dead_ends(grid, request.rng, request.braid, None, spare)
    return grid


def _arrange_meeting(grid: MutableGrid) -> "array[int]":
    """Make the walkers meet in a perfect maze; return every cell that they may walk till then."""
    maze = grid.maze()
    a, b = _tour(maze, maze.start, DOWN, maze.goal), _tour(maze, maze.goal, UP, maze.start)
    length = len(a.arrivals) - 1
    # A walker cannot be hurried to a cell in fewer steps than the route takes to get there.
    times = [
        (time_a, time_b)
        for place, (time_a, time_b) in enumerate(zip(a.arrivals, b.arrivals[::-1], strict=True))
        if place <= time_b and length - place <= time_a
    ]
    time_a, time_b = min(times, key=lambda pair: abs(pair[0] - pair[1]))
    late = a if time_a > time_b else b
    for index in _shortcuts(late, max(time_a, time_b), abs(time_a - time_b)):
        grid.cells[grid.number(*divmod(index, maze.cols))] = WALL
    return a.trail[: time_a + 1] + b.trail[: time_b + 1]


def _tour(maze: Maze, home: Cell, heading: int, end: Cell) -> _Tour:
    first, last = (row * maze.cols + col for row, col in (home, end))
    tour = trail, arrivals, detours = _Tour(array("i", [first]), [0], [])
    for step, (index, _) in enumerate(lap(maze, home, heading, "right"), 1):
        trail.append(index)
        if len(arrivals) > 1 and index == trail[arrivals[-2]]:  # it has stepped back
            entered = arrivals.pop()
            detours.append((step + 1 - entered, entered))
        else:
            arrivals.append(step)
        if index == last:
            break
    return tour


def _shortcuts(tour: _Tour, arrival: int, lateness: int) -> list[int]:
    """Pick cells to wall, few and so of long detours, that save just `lateness` steps."""
    saved, cells = bytearray(arrival), []
    for steps, first in sorted((each for each in tour.detours if each[1] < arrival), reverse=True):
        if steps <= lateness and not saved[first]:
            saved[first : first + steps] = b"\1" * steps
            cells.append(tour.trail[first])
            lateness -= steps
    return cells
