"""A maze as a NetworkX graph."""

from importlib import import_module
from typing import Any

from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import check_blocks
from mazepy.search.grid import Grid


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
    grid = Grid(maze)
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
