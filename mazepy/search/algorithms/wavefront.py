"""The fast paths: when a frontier is wide, NumPy expands many cells at once.

Each leaves the search in exactly the state that its plain loop would, and hands it back when the
frontier narrows. Where several cells claim one neighbour, the claims are written in such an order
that the plain loop's winner comes last.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any

import numpy as np

from mazepy.search.grid import UNREACHED, Entry, Grid


def expand_queue(
    grid: Grid, link_table: Any, cells: list[int], narrow: int
) -> Generator[Sequence[int], None, list[int]]:
    """Expand whole queues, and yield each; return the first that is shorter than `narrow`."""
    links, steps = np.frombuffer(link_table, np.uint8), grid.strides[:4]
    strides = np.array(steps)
    new_links = np.array([grid.links[stride] for stride in steps], np.uint8)
    queue = np.array(cells)
    while len(queue) >= narrow:
        # The four steps, repeated for every cell: broadcasting rows this short is slower.
        while len(strides) < 4 * len(queue):
            strides, new_links = np.tile(strides, 4), np.tile(new_links, 4)
        neighbours = queue.repeat(4)
        neighbours += strides[: len(neighbours)]
        unseen = np.logical_not(links[neighbours]).nonzero()[0]
        found, claims = neighbours[unseen], new_links[unseen]
        links[found[::-1]] = claims[::-1]
        yield queue.data
        queue = found[(links[found] == claims).nonzero()]
    return list(queue.data)


def expand_cheapest(
    grid: Grid, tables: tuple[Any, Any, Any], heap: list[Entry], goal: int | None, narrow: int
) -> tuple[list[Entry], int]:
    """Expand bands of cells until the goal is in the next one; return the heap, and their count.

    A band is all that costs less than one step more than the cheapest cell. No step is cheaper
    than that, so its cells cannot better each other, and their order does not matter.
    """
    cost_table, parent_table, done = tables
    explored = 0
    costs, parents = np.frombuffer(cost_table, np.int64), np.frombuffer(parent_table, np.intc)
    exits, prices, expanded = (
        np.frombuffer(table, np.uint8) for table in (grid.layout.exits, grid.cells, done)
    )
    # Of equal claims the plain loop keeps the cheaper cell's, which is the one with the longer
    # step, and then that of the cell with the lower number, which has the greater stride.
    moves = sorted((length, stride, 1 << k) for k, (stride, length) in enumerate(grid.all_moves))
    lengths, strides, bits = (
        np.array(column, dtype)
        for column, dtype in zip(
            zip(*moves, strict=True), (np.int64, np.intp, np.uint8), strict=True
        )
    )
    frontier = np.array([*{at for _, _, at in heap if not done[at]}], np.intp)
    while len(frontier) >= narrow:
        held = costs[frontier]
        limit = held.min() + grid.straight
        if goal is not None and costs[goal] < limit:
            break
        band, frontier = frontier[(held < limit).nonzero()], frontier[held >= limit]
        expanded[band] = True
        explored += len(band)
        move, source = (exits[band] & bits[:, None] != 0).nonzero()
        at = band[source]
        to = at + strides[move]
        cost = costs[at] + lengths[move] * prices[to]
        better = (cost < costs[to]).nonzero()
        at, to, cost = at[better], to[better], cost[better]
        is_new = costs[to] == UNREACHED
        np.minimum.at(costs, to, cost)
        best = (cost == costs[to]).nonzero()
        parents[to[best]] = at[best]
        frontier = np.concatenate([frontier, to[is_new & (parents[to] == at)]])
    return sorted((cost_table[at], 0, at) for at in frontier.tolist()), explored


def count_steps(grid: Grid, link_table: Any, cost_table: Any, batch: Any) -> None:
    """Give each cell of a batch from `expand_queue` one step more than its parent has."""
    links, costs = np.frombuffer(link_table, np.uint8), np.frombuffer(cost_table, np.int64)
    cells, back = np.asarray(batch), np.array([0, *grid.strides, 0])
    costs[cells] = costs[cells + back[links[cells]]] + 1
