"""Which solver answers when none is named."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from mazepy.rooms.maze import AnyMaze, SomeMaze
from mazepy.search.grid import Grid, OutOfEffortError, layout_of
from mazepy.search.protocol import Options
from mazepy.search.route import Route
from mazepy.search.solvers import SOLVERS
from mazepy.search.solving.routes import found_by, gap, route_by, route_of, run

# A try may look at so many cells, plus a share of the map. All of them together take a small part
# of the time that Dijkstra's search needs for the whole map.
NEAR_EFFORT = 128
SHUT_IN_EFFORT, SHUT_IN_SHARE = 128, 1 / 1024
OPEN_GROUND_EFFORT, OPEN_GROUND_SHARE = 2000, 1 / 512


def usual_solver(maze: AnyMaze) -> str:
    if layout_of(maze).has_terrain:  # there A*'s estimate is too low to save much
        return "dijkstra"
    return "astar" if maze.diagonal else "bfs"


def cheapest_route(maze: SomeMaze, options: Options) -> Route[SomeMaze]:
    """In a large maze that is not plain, try the solvers that are quick when they are lucky."""
    grid = Grid(maze)
    if not grid.is_large or grid.layout.is_plain:
        name = usual_solver(maze)
        return route_by(maze, name, SOLVERS[name], options)
    for name, effort in _tries(grid):
        with suppress(OutOfEffortError):
            found = found_by(Grid(maze, int(effort)), SOLVERS[name], options)
            if not found.path or SOLVERS[name].suits(maze):
                return route_of(grid, name, found._replace(shortest=True))
    return run(grid, "dijkstra", SOLVERS["dijkstra"], options)


def _tries(grid: Grid) -> Iterator[tuple[str, float]]:
    """Yield solvers and their efforts: for a near goal, an end that is shut in, open ground."""
    if gap(grid.maze) < NEAR_EFFORT:
        yield "astar", NEAR_EFFORT
    yield "bidirectional", SHUT_IN_EFFORT + len(grid.cells) * SHUT_IN_SHARE
    if not grid.layout.has_terrain:
        yield "jump-point", OPEN_GROUND_EFFORT + len(grid.cells) * OPEN_GROUND_SHARE
