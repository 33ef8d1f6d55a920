"""Two breadth-first searches, one from each end, that take turns until they touch."""

from __future__ import annotations

from mazepy.search.grid import Grid
from mazepy.search.marks import FROM_GOAL, ORIGIN
from mazepy.search.protocol import Found, Options


class _Half:
    """One of the two searches. Its `wave` is every cell that is `steps` from its end."""

    def __init__(self, grid: Grid, end: int) -> None:
        self.links = grid.table()
        self.links[end] = ORIGIN
        self.wave = [end]
        self.steps = 0


def bidirectional(grid: Grid, options: Options) -> Found:
    """Find a route of fewest steps. A turn is a whole wave, so the first touch is a best one."""
    trace = options.trace
    exits, linked, explored = grid.exits, grid.linked, 0
    near, far = _Half(grid, grid.start), _Half(grid, grid.goal)
    if trace:
        trace.begin(grid.start)
        trace.begin(grid.goal, FROM_GOAL)
    while near.wave:
        wave, near.wave, near.steps = near.wave, [], near.steps + 1
        for at in wave:
            explored += 1
            if trace:
                trace.expand(at)
            if far.links[at]:  # the start is the goal
                return Found([at], explored)
            for stride, link in linked[exits[at]]:
                if far.links[to := at + stride]:
                    path = grid.follow(near.links, at) + grid.follow(far.links, to)[::-1]
                    return Found(path if path[0] == grid.start else path[::-1], explored)
                if not near.links[to]:
                    near.links[to] = link
                    near.wave.append(to)
                    if trace:
                        trace.offer(to, near.steps)
        if near.wave:
            near, far = far, near
    return Found([], explored)
