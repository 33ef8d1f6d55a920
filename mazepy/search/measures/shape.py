"""What kind of maze it is, in four numbers."""

from dataclasses import dataclass

from mazepy.errors import read_only
from mazepy.rooms import AnyMaze, check_any_maze
from mazepy.rooms.tiling import MOST_SIDES
from mazepy.search.algorithms.breadth_first import Flood
from mazepy.search.grid import BITS_SET, BLOCKED, Grid
from mazepy.search.route import route_cells
from mazepy.search.solving import solve

_BLOCKED_WITHOUT_EXITS = bytes([BLOCKED] + [0] * 255)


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
    grid = Grid(maze)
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
        # A lone cell is a region too, but the two cancel out.
        loops=passages - sum(cells_with[1:]) + _regions_with_passages(grid),
        decisions=sum(ways > 1 for ways in ways_on) if path else None,
    )


def _regions_with_passages(grid: Grid) -> int:
    links = bytearray(grid.layout.exits.translate(_BLOCKED_WITHOUT_EXITS))
    flood, regions, at = Flood(grid, links), 0, 0
    while (at := links.find(0, at)) >= 0:
        regions += 1
        for _ in flood.spread(at):
            pass
    return regions
