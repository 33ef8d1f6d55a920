"""Many queries on one map."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Sequence

from mazepy.errors import MazeError, message_of
from mazepy.maze import Cell, Maze, with_named_ends
from mazepy.messages import msg
from mazepy.rooms import check_blocks
from mazepy.search.algorithms.tree import solve_in_tree
from mazepy.search.grid import Grid, layout_of
from mazepy.search.long_path import LONG
from mazepy.search.protocol import Found
from mazepy.search.route import Route
from mazepy.search.solving import solve
from mazepy.search.solving.routes import route_of


def solve_many(maze: Maze, pairs: Iterable[Sequence[Cell]]) -> list[Route]:
    """Find a cheapest route for each `(start, goal)`, by searching them all at once.

    Where several routes are the cheapest, it may pick another than `solve` does.
    """
    check_blocks(maze, "solve_many")
    if not isinstance(pairs, Iterable):
        raise MazeError(msg("give pairs of cells, not {given}", given=reprlib.repr(pairs)))
    queries = [_query(maze, number, pair) for number, pair in enumerate(pairs)]
    grids = list(map(Grid, queries))
    from mazepy.search.algorithms.batch import solve_together

    layout = layout_of(maze)
    cells, routes = _SharedCells(len(layout.cells)), dict[int, Route]()

    def keep(name: str, answers: Iterable[tuple[int, Found]]) -> None:
        for index, found in answers:
            routes[index] = route_of(grids[index], name, found, cells.at(grids[index], found.path))

    keep("bfs", solve_in_tree(grids))
    rest = {index: grid for index, grid in enumerate(grids) if index not in routes}
    keep("bidirectional" if layout.is_plain else "dijkstra", solve_together(layout, rest))
    return [routes.get(index) or solve(query) for index, query in enumerate(queries)]


def _query(maze: Maze, number: int, pair: Sequence[Cell]) -> Maze:
    try:
        start, goal = pair
    except (TypeError, ValueError):
        problem = msg(
            "pair {number} must be (start, goal), not {given}",
            number=number,
            given=reprlib.repr(pair),
        )
        raise MazeError(problem) from None
    try:
        return with_named_ends(maze, start, goal)
    except MazeError as error:
        problem = msg("pair {number}: {problem}", number=number, problem=message_of(error))
        raise MazeError(problem) from None


class _SharedCells:
    """Makes each cell's tuple once. Routes overlap, and tuples would take most of the time."""

    def __init__(self, size: int) -> None:
        import numpy as np

        self._cells, self._is_made = np.empty(size, object), np.zeros(size, bool)

    def at(self, grid: Grid, path: Sequence[int]) -> Sequence[Cell]:
        import numpy as np

        if len(path) >= LONG:
            return grid.cells_at(path)
        numbers = np.asarray(path, np.intp)
        new = numbers[~self._is_made[numbers]]
        rows, cols = divmod(new - grid.number((0, 0)), grid.width)
        self._cells[new] = np.fromiter(zip(rows.tolist(), cols.tolist(), strict=True), object)
        self._is_made[new] = True
        return tuple(self._cells[numbers].tolist())
