"""The wall follower as a solver: walker A of the meeting, on its own."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from mazepy.maze import DIRECTIONS, Maze
from mazepy.messages import msg
from mazepy.search.grid import Grid
from mazepy.search.protocol import Found, Options
from mazepy.walker import A_HEADINGS, DELTAS, STUCK, TRANSITIONS, first_heading, lap

_CIRCLING = msg("the wall follower came full circle without passing the goal").with_aside(
    msg("there may be a route")
)
# Turns a cell's exits into its open sides, as the walker's table numbers them.
_OPEN_SIDES = [
    sum(
        1 << heading for heading, delta in enumerate(DELTAS) if exits >> DIRECTIONS.index(delta) & 1
    )
    for exits in range(16)
]


def wall_follower(grid: Grid, options: Options) -> Found:
    """Walk by the right hand, and erase each loop of the walk as it closes."""
    trace = options.trace
    maze, heading = grid.maze, first_heading(grid.maze, grid.maze.start, "right", A_HEADINGS)
    if isinstance(maze, Maze):
        steps = _lap_of_blocks(grid, heading)
    else:
        steps = (at for at, _ in lap(maze, maze.start, heading, "right"))
    path, on_path, explored = array("i", [grid.start]), grid.table(), 1
    on_path[grid.start] = True
    if trace:
        trace.enter(grid.start, 0)
    while path[-1] != grid.goal:
        if (at := next(steps, None)) is None:
            return Found([], explored, gave_up=_CIRCLING if explored > 1 else None)
        explored += 1
        if on_path[at]:
            while path[-1] != at:
                on_path[path.pop()] = False
            if trace:
                trace.expand(at)
        else:
            on_path[at] = True
            path.append(at)
            if trace:
                trace.enter(at, len(path) - 1)
    return Found(path, explored)


def _lap_of_blocks(grid: Grid, heading: int) -> Iterator[int]:
    """Yield the cell after each step, until the first step comes round again."""
    at, exits, turns = grid.start, grid.exits, TRANSITIONS["right"]
    strides = [down * grid.width + across for down, across in DELTAS]
    first = heading = turns[heading][_OPEN_SIDES[exits[at] & 15]]
    while heading != STUCK:
        yield (at := at + strides[heading])
        heading = turns[heading][_OPEN_SIDES[exits[at] & 15]]
        if at == grid.start and heading == first:
            return
