"""Many queries in a maze without loops, where one search from any cell answers them all."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence

from mazepy.search.grid import Grid
from mazepy.search.protocol import Found

MOST_CELLS_A_QUERY = 50_000  # with fewer queries, searching all of a large maze may not pay


def solve_in_tree(grids: Sequence[Grid]) -> Iterator[tuple[int, Found]]:
    """If the first query's region has no loop, yield the index and path of each query in it."""
    if len(grids) < 2 or len(grids[0].cells) > MOST_CELLS_A_QUERY * len(grids):
        return
    if (tree := _rooted(grids[0])) is None:
        return
    parents, depths = tree
    for index, grid in enumerate(grids):
        if depths[grid.start] and depths[grid.goal]:
            path = _climb(parents, depths, grid.start, grid.goal)
            yield index, Found(path, len(path), shortest=True)


def _rooted(grid: Grid) -> tuple[array[int], array[int]] | None:
    """Return each cell's parent and its depth, counted from 1; or None on finding a loop."""
    exits, moves = grid.layout.exits, grid.moves
    parents, depths = (array("i", [0]) * len(grid.cells) for _ in range(2))
    depths[grid.start], queue = 1, array("i", [grid.start])
    for at in queue:
        parent, depth = parents[at], depths[at] + 1
        for stride, _ in moves[exits[at]]:
            if (to := at + stride) != parent:
                if depths[to]:
                    return None
                parents[to], depths[to] = at, depth
                queue.append(to)
    return parents, depths


def _climb(parents: array[int], depths: array[int], start: int, goal: int) -> array[int]:
    """Go up from both ends to the same depth, and then together until they meet."""
    up, down = [start], [goal]
    up += [start := parents[start] for _ in range(depths[start] - depths[goal])]
    down += [goal := parents[goal] for _ in range(depths[goal] - depths[start])]
    while start != goal:
        up.append(start := parents[start])
        down.append(goal := parents[goal])
    return array("i", up + down[-2::-1])
