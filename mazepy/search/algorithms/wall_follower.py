"""The wall follower as a solver: walker A of the meeting, on its own."""

from __future__ import annotations

from mazepy.messages import msg
from mazepy.search.grid import Grid
from mazepy.search.protocol import Found, Options
from mazepy.walker import A_HEADINGS, first_heading, lap

_CIRCLING = msg("the wall follower came full circle without passing the goal").with_aside(
    msg("there may be a route")
)


def wall_follower(grid: Grid, options: Options) -> Found:
    """Walk by the right hand, and erase each loop of the walk as it closes."""
    trace = options.trace
    maze = grid.maze
    steps = lap(maze, maze.start, first_heading(maze, maze.start, "right", A_HEADINGS), "right")
    path, on_path, explored = [grid.start], bytearray(len(grid.cells)), 1
    on_path[grid.start] = True
    if trace:
        trace.enter(grid.start, 0)
    while path[-1] != grid.goal:
        if (step := next(steps, None)) is None:
            return Found([], explored, gave_up=_CIRCLING if explored > 1 else None)
        at = grid.number(divmod(step[0], maze.cols))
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
