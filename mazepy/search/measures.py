"""Facts about all the routes of a maze, not just one."""

from __future__ import annotations

from array import array
from dataclasses import replace
from heapq import heappop, heappush
from math import inf

from mazepy.maze import Maze, check_maze, is_plain
from mazepy.search.algorithms.best_first import Dijkstra
from mazepy.search.algorithms.breadth_first import Flood
from mazepy.search.grid import UNREACHED, Grid
from mazepy.search.marks import ORIGIN

_SEEN_AS_MASK = bytes(255 * (0 < link <= ORIGIN) for link in range(256))


def has_loops(maze: Maze) -> bool:
    """Tell whether some cell can be reached from the start by more than one route."""
    if not maze.is_open(maze.start):
        return False
    grid = Grid(replace(maze, diagonal=False))  # a diagonal step lies within a loop of four cells
    flood = Flood(grid)
    reached = sum(map(len, flood))
    seen = flood.links.translate(_SEEN_AS_MASK)
    passages = (int.from_bytes(grid.exits) & int.from_bytes(seen)).bit_count() // 2
    return passages >= reached  # a tree has one passage fewer than it has cells


def flat_distances(maze: Maze) -> array[float]:
    """Return the cheapest cost from the start to each cell, by `row * cols + col`, or inf."""
    check_maze(maze)
    grid = Grid(maze)
    costs, unit, table = _costs(grid, None), grid.straight, array("d")
    for row in grid.rows():
        table.fromlist([inf if cost == UNREACHED else cost / unit for cost in costs[row]])
    return table


distances = flat_distances


def count_routes(maze: Maze) -> int:
    """Return the exact number of cheapest routes from start to goal; 0 if there is no route."""
    check_maze(maze)
    grid = Grid(maze)
    costs, exits, moves = _costs(grid, grid.goal), grid.exits, grid.moves
    if costs[grid.goal] == UNREACHED:
        return 0
    # Work back from the goal, dearest cells first. `waiting[cost][at]` counts the cheapest ways
    # on from `at`. Counts can have thousands of digits, so each is dropped once it is passed on.
    waiting, dearest_first = {costs[grid.goal]: {grid.goal: 1}}, [-costs[grid.goal]]
    while cost := -heappop(dearest_first):
        for at, ways in waiting.pop(cost).items():
            for stride, length in moves[exits[at]]:
                before = at + stride
                if (cheaper := costs[before]) == cost - length * grid.cells[at]:
                    if cheaper not in waiting:
                        waiting[cheaper] = {}
                        heappush(dearest_first, -cheaper)
                    waiting[cheaper][before] = waiting[cheaper].get(before, 0) + ways
    return waiting[0][grid.start]


def _costs(grid: Grid, goal: int | None) -> array[int]:
    """Return the cheapest cost of each cell; with a goal, at least of those that cost less."""
    if not grid.cells[grid.start]:
        return array("q", [UNREACHED]) * len(grid.cells)
    if not is_plain(grid.maze):
        dijkstra = Dijkstra(grid)
        dijkstra.run(goal)
        return dijkstra.costs
    costs, flood = array("q", [UNREACHED]) * len(grid.cells), Flood(grid)
    links, back = flood.links, [0, *grid.strides, 0]
    costs[grid.start] = -1  # the start is its own parent
    for batch in flood:
        for at in batch:
            costs[at] = costs[at + back[links[at]]] + 1
        if goal is not None and costs[goal] != UNREACHED:
            break
    return costs
