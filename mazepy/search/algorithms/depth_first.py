"""Depth-first search: always go on from the cell that was seen last."""

from __future__ import annotations

from array import array

from mazepy.search.grid import Grid
from mazepy.search.marks import ORIGIN
from mazepy.search.protocol import Found, Options


def depth_first(grid: Grid, options: Options) -> Found:
    """Find the first route that brute force would complete, expanding no cell twice."""
    trace = options.trace
    exits, linked, explored = grid.exits, grid.linked, 0
    links = grid.table()
    stack = array("i", [grid.start << 4 | ORIGIN])  # cells with their links; it can hold millions
    if trace:
        trace.begin(grid.start)
    while stack:
        at, link = divmod(stack.pop(), 16)
        if links[at]:
            continue
        links[at] = link
        explored += 1
        if trace:
            trace.expand(at)
        if at == grid.goal:
            return Found(grid.follow(links, at), explored)
        for stride, link in reversed(linked[exits[at]]):  # so that the first move ends up on top
            if not links[to := at + stride]:
                stack.append(to << 4 | link)
                if trace:
                    trace.offer(to, trace.distance(at) + 1)
    return Found([], explored)
