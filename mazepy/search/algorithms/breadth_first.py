"""Breadth-first search: cells leave a queue in the order in which they joined it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import indexOf

from mazepy.search.grid import Grid, Table
from mazepy.search.marks import ORIGIN
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Trace

WIDE = 64  # a queue this long is quicker to expand all at once, in NumPy
BATCH = 1024
SPARSE_FROM = 2_000_000  # cells; a table of fewer bytes is copied in less time than a dict wastes


class Flood:
    """Spreads over the cells, and keeps `links`: the visited set and the way home in one.

    A link is 0 for a cell not seen yet, BLOCKED for a wall, and otherwise leads to the cell from
    which this one was first seen. A sparse table does not hold the walls.
    """

    def __init__(self, grid: Grid, links: Table | None = None) -> None:
        self.grid = grid
        self._is_sparse = links is None and grid.is_sparse and len(grid.cells) >= SPARSE_FROM
        if links is None:
            links = grid.table() if self._is_sparse else bytearray(grid.layout.blocked)
        self.links = links
        self._first_links = tuple(grid.links.values())[:4]

    def spread(self, origin: int) -> Iterator[Sequence[int]]:
        """Yield the cells that `origin` leads to, in batches, in the order of their expansion."""
        by_exits = self.grid.maze.diagonal or self._is_sparse or not self.grid.ring
        expand = self._expand_by_exits if by_exits else self._expand
        vectorise = self.grid.is_large and not by_exits
        self.links[origin] = ORIGIN
        queue, done = [origin], 0
        while queue:
            if vectorise and len(queue) >= WIDE:
                from mazepy.search.algorithms.wavefront import expand_queue

                queue = yield from expand_queue(self.grid, self.links, queue, WIDE // 2)
            else:
                batch = min(16 + done // 4, BATCH)  # so that little is expanded past a near goal
                expand(queue, batch)
                yield queue[:batch]
                del queue[:batch]
                done += batch

    def _expand(self, queue: list[int], batch: int) -> None:
        """The four steps are spelled out because this is the hottest loop."""
        links, width = self.links, self.grid.width
        up, left, right, down = self._first_links
        for at in islice(queue, batch):
            if not links[to := at - width]:
                links[to] = up
                queue.append(to)
            if not links[to := at - 1]:
                links[to] = left
                queue.append(to)
            if not links[to := at + 1]:
                links[to] = right
                queue.append(to)
            if not links[to := at + width]:
                links[to] = down
                queue.append(to)

    def _expand_by_exits(self, queue: list[int], batch: int) -> None:
        links, grid, linked = self.links, self.grid, self.grid.linked
        exits = grid.exits if self._is_sparse else grid.layout.choices
        for at in islice(queue, batch):
            for stride, link in linked[exits[at]]:
                if not links[to := at + stride]:
                    links[to] = link
                    queue.append(to)


def breadth_first(grid: Grid, options: Options) -> Found:
    """Find a route of fewest steps: of several, the one that brute force would keep."""
    return flood_to_goal(Flood(grid), options.trace)


def flood_to_goal(flood: Flood, trace: Trace | None) -> Found:
    grid, explored = flood.grid, 0
    if trace:
        trace.begin(grid.start)
    for batch in flood.spread(grid.start):
        arrived = flood.links[grid.goal] and grid.goal in batch
        if arrived:
            batch = batch[: indexOf(batch, grid.goal) + 1]
        explored += len(batch)
        if trace:
            _record(flood, batch, trace)
        if arrived:
            return Found(grid.follow(flood.links, grid.goal), explored)
    return Found([], explored)


def _record(flood: Flood, batch: Sequence[int], trace: Trace) -> None:
    """Read a batch's trace off the links: each cell offered the neighbours that link to it."""
    grid, links, linked = flood.grid, flood.links, flood.grid.linked
    for at in batch:
        trace.expand(at)
        if at != grid.goal:
            steps = trace.distance(at) + 1
            for stride, link in linked[grid.exits[at]]:
                if links[at + stride] == link:
                    trace.offer(at + stride, steps)
