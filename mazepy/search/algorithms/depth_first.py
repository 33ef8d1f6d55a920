"""Depth-first search: always go on from the cell that was seen last."""

from __future__ import annotations

from mazepy.search.grid import Grid
from mazepy.search.marks import ORIGIN
from mazepy.search.protocol import Found, Options


def depth_first(grid: Grid, options: Options) -> Found:
    """Find the first route that brute force would complete, expanding no cell twice."""
    trace = options.trace
    exits, moves, explored = grid.exits, grid.moves, 0
    links = bytearray(len(exits))
    stack = [(grid.start, ORIGIN, 0)]
    if trace:
        trace.begin(grid.start)
    while stack:
        at, link, steps = stack.pop()
        if links[at]:
            continue
        links[at] = link
        explored += 1
        if trace:
            trace.expand(at)
        if at == grid.goal:
            return Found(grid.follow(links, at), explored)
        for stride, _ in reversed(moves[exits[at]]):  # so that the first move ends up on top
            if not links[to := at + stride]:
                stack.append((to, grid.links[stride], steps + 1))
                if trace:
                    trace.offer(to, steps + 1)
    return Found([], explored)
