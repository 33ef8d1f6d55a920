"""What the cheapest cost of every cell tells: distances, and the number of best routes."""

from __future__ import annotations

from array import array
from heapq import heappop, heappush
from math import inf
from typing import TYPE_CHECKING, cast

from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze, check_cell, with_named_ends
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, check_any_maze, check_blocks
from mazepy.search.algorithms.best_first import Dijkstra
from mazepy.search.algorithms.breadth_first import Flood
from mazepy.search.grid import UNREACHED, Grid
from mazepy.search.protocol import Options
from mazepy.search.route import Route
from mazepy.search.solving import solve

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def distances(maze: Maze, origin: Cell | None = None) -> NDArray[np.float64]:
    """Return the cheapest cost from `origin`, or the start, to each cell; inf out of reach."""
    import numpy as np

    grid = _grid_from(maze, origin)
    costs = np.frombuffer(_costs(grid, None), np.int64).reshape(-1, grid.width)[1:-1, 1:-1]
    table = costs / grid.straight
    table[costs == UNREACHED] = inf
    return table


def flat_distances(maze: Maze, origin: Cell | None = None) -> array[float]:
    """Return the same by `row * cols + col`. A small maze needs no NumPy for this."""
    grid = _grid_from(maze, origin)
    if grid.is_large:
        return array("d", distances(maze, origin).tobytes())
    costs, unit, table = _costs(grid, None), grid.straight, array("d")
    for row in grid.rows():
        table.fromlist([inf if cost == UNREACHED else cost / unit for cost in costs[row]])
    return table


def route_to_nearest(maze: Maze) -> Route:
    """Find a cheapest route to the reachable cell nearest the goal, as the crow flies.

    Of cells as near as each other it takes the cheapest to reach. The route's maze has that cell
    as its goal.
    """
    grid = _grid_from(maze, None)
    if not grid.cells[grid.start]:
        return solve(maze)
    costs, (goal_row, goal_col), candidates = _costs(grid, None), maze.goal, []
    for row, span in enumerate(grid.rows()):
        line = costs[span]
        reached = bytes(map(UNREACHED.__ne__, line))
        for col in (reached.rfind(1, 0, goal_col + 1), reached.find(1, goal_col)):
            if col >= 0:
                gap = (row - goal_row) ** 2 + (col - goal_col) ** 2
                candidates.append((gap, line[col], (row, col)))
    return solve(maze, goal=min(candidates)[2])


def count_routes(maze: AnyMaze) -> int:
    """Return the exact number of cheapest routes from start to goal; 0 if there is no route."""
    check_any_maze(maze)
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


def _grid_from(maze: Maze, origin: Cell | None) -> Grid:
    check_blocks(maze, "distances")
    if origin is not None and not maze.is_open(
        origin := check_cell("cell", origin, maze.rows, maze.cols)
    ):
        raise MazeError(msg("the cell {cell} is a wall", cell=origin))
    return Grid(with_named_ends(maze, origin, None))


def _costs(grid: Grid, goal: int | None) -> array[int]:
    """Return the cheapest cost of each cell; with a goal, at least of those that cost less."""
    if grid.cells[grid.start] and not (grid.layout.is_plain and grid.ring):
        dijkstra = Dijkstra(grid, Options())
        dijkstra.run(goal)
        return cast("array[int]", dijkstra.costs)
    costs = array("q", [UNREACHED]) * len(grid.cells)
    if not grid.cells[grid.start]:
        return costs
    flood = Flood(grid)
    links, back = flood.links, [0, *grid.strides, 0]
    costs[grid.start] = -1  # the start is its own parent
    for batch in flood.spread(grid.start):
        if isinstance(batch, list):
            for at in batch:
                costs[at] = costs[at + back[links[at]]] + 1
        else:
            from mazepy.search.algorithms.wavefront import count_steps

            count_steps(grid, links, costs, batch)
        if goal is not None and costs[goal] != UNREACHED:
            break
    return costs
