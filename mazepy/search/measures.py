"""Facts about a whole maze: its distances, its number of best routes, its shape, its graph."""

from __future__ import annotations

from array import array
from collections import deque
from dataclasses import dataclass
from heapq import heappop, heappush
from importlib import import_module
from math import dist, inf
from typing import TYPE_CHECKING, Any, cast

from mazepy.errors import MazeError, read_only
from mazepy.maze import Cell, Maze, check_cell
from mazepy.messages import msg
from mazepy.rooms.maze import AnyMaze, RoomMaze, SomeMaze, check_any_maze, check_blocks, with_ends
from mazepy.rooms.tiling import MOST_SIDES
from mazepy.search.best_first import Dijkstra
from mazepy.search.grid import BITS_SET, BLOCKED, UNREACHED, SearchGrid
from mazepy.search.protocol import SearchOptions
from mazepy.search.route import Route, route_cells
from mazepy.search.solving import solve
from mazepy.search.unweighted import spread

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_BLOCKED_WITHOUT_EXITS = bytes([BLOCKED] + [0] * 255)
_DECIMALS = 9  # of a distance on the page, so that a tie is a tie on every machine


def distances(maze: Maze, origin: Cell | None = None) -> NDArray[np.float64]:
    """Return the cheapest cost from `origin`, or the start, to each cell; inf out of reach."""
    import numpy as np

    grid = _grid_from(check_blocks(maze, "distances"), origin)
    costs = np.frombuffer(_costs(grid, None), np.int64).reshape(-1, grid.width)[1:-1, 1:-1]
    table = costs / grid.straight
    table[costs == UNREACHED] = inf
    return table


def flat_distances(maze: AnyMaze, origin: Cell | None = None) -> array[float]:
    """Return the same by `row * cols + col`. A small maze needs no NumPy for this."""
    grid = _grid_from(maze, origin)
    if grid.is_large:
        return array("d", distances(cast(Maze, maze), origin).tobytes())
    costs, unit, table = _costs(grid, None), grid.straight, array("d")
    for row in grid.rows():
        table.fromlist([inf if cost == UNREACHED else cost / unit for cost in costs[row]])
    return table


def route_to_nearest(maze: SomeMaze) -> Route[SomeMaze]:
    """Find a cheapest route to the reachable cell that is nearest the goal in a straight line.

    Of cells that are equally near it takes the cheapest to reach. The route's maze has that cell
    as its goal.
    """
    grid = SearchGrid(maze)
    if not grid.cells[grid.start]:
        return solve(maze)
    costs, candidates = _costs(grid, None), list[Cell]()
    for row, span in enumerate(grid.rows()):
        reached = bytes(map(UNREACHED.__ne__, costs[span]))
        if isinstance(maze, RoomMaze):
            candidates += [(row, col) for col, is_reached in enumerate(reached) if is_reached]
        else:  # in a row of blocks, only the nearest on each side of the goal can win
            cols = reached.rfind(1, 0, maze.goal[1] + 1), reached.find(1, maze.goal[1])
            candidates += [(row, col) for col in cols if col >= 0]

    def rank(cell: Cell) -> tuple[float, int]:
        ends = cell, maze.goal
        points = map(maze.tiling.centre, ends) if isinstance(maze, RoomMaze) else ends
        return round(dist(*points), _DECIMALS), costs[grid.number(cell)]

    return solve(maze, goal=min(candidates, key=rank))


def count_routes(maze: AnyMaze) -> int:
    """Return the exact number of cheapest routes from start to goal; 0 if there is no route."""
    check_any_maze(maze)
    grid = SearchGrid(maze)
    costs, exits, moves = _costs(grid, grid.goal), grid.exits, grid.moves
    if costs[grid.goal] == UNREACHED:
        return 0
    # Work back from the goal, costliest cells first. `waiting[cost][at]` counts the cheapest ways
    # on from `at`. Counts can have thousands of digits, so each is dropped once it is passed on.
    waiting, costliest_first = {costs[grid.goal]: {grid.goal: 1}}, [-costs[grid.goal]]
    while cost := -heappop(costliest_first):
        for at, ways in waiting.pop(cost).items():
            for stride, length in moves[exits[at]]:
                before = at + stride
                if (cheaper := costs[before]) == cost - length * grid.cells[at]:
                    if cheaper not in waiting:
                        waiting[cheaper] = {}
                        heappush(costliest_first, -cheaper)
                    waiting[cheaper][before] = waiting[cheaper].get(before, 0) + ways
    return waiting[0][grid.start]


def _grid_from(maze: AnyMaze, origin: Cell | None) -> SearchGrid:
    if origin is not None:
        origin = check_cell("cell", origin, maze.rows, maze.cols)
        if not maze.is_open(origin):
            raise MazeError(msg("the cell {cell} is a wall", cell=origin))
    return SearchGrid(with_ends(maze, origin, None))


def _costs(grid: SearchGrid, goal: int | None) -> array[int]:
    """Return the cheapest cost of each cell; with a goal, at least of those that cost less."""
    if grid.cells[grid.start] and not (grid.layout.is_plain and grid.ring):
        dijkstra = Dijkstra(grid, SearchOptions())
        dijkstra.run(goal)
        return cast("array[int]", dijkstra.costs)
    costs = array("q", [UNREACHED]) * len(grid.cells)
    if not grid.cells[grid.start]:
        return costs
    links, back = bytearray(grid.layout.blocked), [0, *grid.strides, 0]  # a stride for each link
    costs[grid.start] = -1  # the start is its own parent
    for batch in spread(grid, links, grid.start):
        for at in batch:
            costs[at] = costs[at + back[links[at]]] + 1
        if goal is not None and costs[goal] != UNREACHED:
            break
    return costs


@read_only
@dataclass(frozen=True, slots=True)
class Measures:
    """`dead_ends` are the open cells with one neighbour, and `junctions` those with three or more.

    `loops` is how many passages could be closed without cutting anything off. `decisions` are the
    cells of the best route, before the goal, with more than one way on; None with no route.
    """

    dead_ends: int
    junctions: int
    loops: int
    decisions: int | None


def measure(maze: AnyMaze) -> Measures:
    """Count a maze's dead ends, junctions and loops, and the decisions on its best route."""
    check_any_maze(maze)
    grid = SearchGrid(maze)
    degrees = grid.layout.exits.translate(BITS_SET)
    cells_with = [
        degrees.count(degree) for degree in range((len(grid.all_moves) or MOST_SIDES) + 1)
    ]
    passages = sum(degree * cells for degree, cells in enumerate(cells_with)) // 2
    path = route_cells(solve(maze))
    ways_on = (degrees[grid.number(cell)] - (cell != maze.start) for cell in path[:-1])
    return Measures(
        dead_ends=cells_with[1],
        junctions=sum(cells_with[3:]),
        # A cell with no passage would add one cell and one region, so it is left out.
        loops=passages - sum(cells_with[1:]) + _regions_with_passages(grid),
        decisions=sum(ways > 1 for ways in ways_on) if path else None,
    )


def _regions_with_passages(grid: SearchGrid) -> int:
    links = bytearray(grid.layout.exits.translate(_BLOCKED_WITHOUT_EXITS))
    regions = at = 0
    while (at := links.find(0, at)) >= 0:
        regions += 1
        deque(spread(grid, links, at), maxlen=0)
    return regions


def to_networkx(maze: Maze) -> Any:
    """Return a graph whose nodes are the open cells, and whose edges' `weight` is a step's cost.

    It is a `Graph`; over terrain, where a step back costs something else, a `DiGraph`. Each node
    has its `cost`, and a `pos` at which NetworkX draws it the right way up.
    """
    check_blocks(maze, "to_networkx")
    try:
        networkx = import_module("networkx")
    except ImportError as error:
        raise MazeError(msg("a graph needs NetworkX: pip install networkx")) from error
    grid = SearchGrid(maze)
    is_directed, prices, exits = grid.layout.has_terrain, grid.cells, grid.exits
    graph = (networkx.DiGraph if is_directed else networkx.Graph)(start=maze.start, goal=maze.goal)
    cells = {at: grid.cell(at) for at, price in enumerate(prices) if price}
    graph.add_nodes_from(
        (cell, {"cost": prices[at], "pos": (cell[1], -cell[0])}) for at, cell in cells.items()
    )
    graph.add_weighted_edges_from(
        (cell, cells[at + stride], prices[at + stride] * (1 if length == grid.straight else 2**0.5))
        for at, cell in cells.items()
        for stride, length in grid.moves[exits[at]]
        if is_directed or stride > 0
    )
    return graph
