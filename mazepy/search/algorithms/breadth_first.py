"""Breadth-first search: cells leave a queue in the order in which they joined it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import indexOf

from mazepy.search.grid import Grid
from mazepy.search.marks import ORIGIN
from mazepy.search.protocol import Found, Options
from mazepy.search.trace import Trace

BLOCKED = 255
WIDE = 64  # a queue this long is quicker to expand all at once, in NumPy
BATCH = 1024

_WALLS_BLOCKED = bytes([BLOCKED] + [0] * 255)


class Flood:
    """The cells that the start leads to, in batches, in the order in which they are expanded.

    `links` is the visited set and the way home in one: 0 for a cell not seen yet, BLOCKED for a
    wall, and otherwise the link to the cell from which it was first seen.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.links = bytearray(grid.cells.translate(_WALLS_BLOCKED))
        self.links[grid.start] = ORIGIN

    def __iter__(self) -> Iterator[Sequence[int]]:
        maze = self.grid.maze
        expand = self._expand_diagonally if maze.diagonal else self._expand
        vectorise = self.grid.is_large and not maze.diagonal
        queue = [self.grid.start]
        while queue:
            if vectorise and len(queue) >= WIDE:
                from mazepy.search.algorithms.wavefront import expand_queue

                queue = yield from expand_queue(self.grid, self.links, queue, WIDE // 2)
            else:
                expand(queue)
                yield queue[:BATCH]
                del queue[:BATCH]

    def _expand(self, queue: list[int]) -> None:
        """Expand a batch. The four steps are spelled out because this is the hottest loop."""
        links, width = self.links, self.grid.width
        up, left, right, down = list(self.grid.links.values())[:4]
        for at in islice(queue, BATCH):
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

    def _expand_diagonally(self, queue: list[int]) -> None:
        links, grid, moves = self.links, self.grid, self.grid.moves
        for at in islice(queue, BATCH):
            for stride, _ in moves[grid.exits[at]]:
                if not links[to := at + stride]:
                    links[to] = grid.links[stride]
                    queue.append(to)


def breadth_first(grid: Grid, options: Options) -> Found:
    """Find a route of fewest steps: of several, the one that brute force would keep."""
    trace = options.trace
    flood, explored = Flood(grid), 0
    if trace:
        trace.begin(grid.start)
    for batch in flood:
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
    grid, links, moves = flood.grid, flood.links, flood.grid.moves
    for at in batch:
        trace.expand(at)
        if at != grid.goal:
            steps = trace.distances[trace.latest[at]] + 1
            for stride, _ in moves[grid.exits[at]]:
                if links[at + stride] == grid.links[stride]:
                    trace.offer(at + stride, steps)
