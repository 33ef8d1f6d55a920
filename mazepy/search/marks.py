"""A picture of a search, in one byte a cell.

The low four bits tell how far the search has got with the cell. The high four are its *link*:
0 off the current route, 1 + k where the route's previous cell lies at `DIRECTIONS[k]`, and
`ORIGIN` at the route's first cell. In a maze of rooms, k is the side that the route came in by.
"""

from __future__ import annotations

from itertools import pairwise

from mazepy.maze import DIRECTIONS
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search.route import Route, route_cells
from mazepy.timeline import FILLED, FRONTIER, UNSEEN, VISITED

__all__ = ["FILLED", "FRONTIER", "UNSEEN", "VISITED"]
FROM_GOAL = 4  # added, on request, where a two-sided search came from the goal
ORIGIN = 9

# The link of a cell that was entered by a step in each direction.
LINKS = {(down, across): 1 + DIRECTIONS.index((-down, -across)) for down, across in DIRECTIONS}


def route_marks(route: Route[AnyMaze]) -> bytes:
    """Return marks that show the route and nothing else, by `row * cols + col`."""
    path, cols = route_cells(route), route.maze.cols
    marks = bytearray(route.maze.rows * cols)
    for row, col in path[:1]:
        marks[row * cols + col] = ORIGIN << 4
    if isinstance(route.maze, RoomMaze):
        tiling = route.maze.tiling
        for last, room in pairwise(path):
            marks[tiling.place(room)] = (1 + tiling.around(room).index(last)) << 4
        return bytes(marks)
    for (last_row, last_col), (row, col) in pairwise(path):
        marks[row * cols + col] = LINKS[row - last_row, col - last_col] << 4
    return bytes(marks)
