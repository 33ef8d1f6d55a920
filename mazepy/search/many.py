"""Many queries on one map."""

from __future__ import annotations

import reprlib
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mazepy.errors import MazeError, message_of
from mazepy.maze import Cell, Maze, with_named_ends
from mazepy.messages import msg
from mazepy.rooms import check_blocks
from mazepy.search.grid import SearchGrid, layout_of
from mazepy.search.protocol import Found
from mazepy.search.route import LONG, Route
from mazepy.search.solving import route_of, solve

MOST_CELLS_A_QUERY = 50_000  # with fewer queries, searching all of a large maze may not pay


def solve_many(maze: Maze, pairs: Iterable[Sequence[Cell]]) -> list[Route]:
    """Find a cheapest route for each `(start, goal)`, by searching them all at once.

    Where several routes are the cheapest, it may pick another than `solve` does.
    """
    check_blocks(maze, "solve_many")
    if not isinstance(pairs, Iterable):
        raise MazeError(msg("give pairs of cells, not {given}", given=reprlib.repr(pairs)))
    queries = [_query(maze, number, pair) for number, pair in enumerate(pairs)]
    grids = list(map(SearchGrid, queries))
    from mazepy.search.wavefronts import solve_together

    layout = layout_of(maze)
    cells, routes = _SharedCells(len(layout.cells)), dict[int, Route]()

    def keep(name: str, answers: Iterable[tuple[int, Found]]) -> None:
        for index, found in answers:
            routes[index] = route_of(grids[index], name, found, cells.at(grids[index], found.path))

    keep("bfs", _solve_in_tree(grids))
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

    def at(self, grid: SearchGrid, path: Sequence[int]) -> Sequence[Cell]:
        import numpy as np

        if len(path) >= LONG:
            return grid.cells_at(path)
        numbers = np.asarray(path, np.intp)
        new = numbers[~self._is_made[numbers]]
        rows, cols = divmod(new - grid.number((0, 0)), grid.width)
        self._cells[new] = np.fromiter(zip(rows.tolist(), cols.tolist(), strict=True), object)
        self._is_made[new] = True
        return tuple(self._cells[numbers].tolist())


def _solve_in_tree(grids: Sequence[SearchGrid]) -> Iterator[tuple[int, Found]]:
    """If the first query's region has no loop, yield the index and path of each query in it."""
    if len(grids) < 2 or len(grids[0].cells) > MOST_CELLS_A_QUERY * len(grids):
        return
    if (tree := _tree_from(grids[0])) is None:
        return
    for index, grid in enumerate(grids):
        if tree.places[grid.start] and tree.places[grid.goal]:
            path = tree.path(grid.start, grid.goal)
            yield index, Found(path, len(path), shortest=True)


class _Tree(NamedTuple):
    """The cells in depth-first order, cut into *chains*: runs in which each leads to the next.

    A cell's *place* is its index in that order, from 1.
    """

    cells: array[int]  # by place
    tops: array[int]  # by place: where its chain begins
    forks: dict[int, int]  # by top: the place that the chain branches off from
    places: array[int]  # by cell; 0 outside the tree

    def path(self, start: int, goal: int) -> array[int]:
        """Climb from both ends, a chain at a time and the later one first, to a shared one."""
        cells, tops, forks = self.cells, self.tops, self.forks
        here, there = self.places[start], self.places[goal]
        first, last = array("i"), array("i")
        while tops[here] != tops[there]:
            if tops[here] > tops[there]:
                first += cells[here : tops[here] - 1 : -1]
                here = forks[tops[here]]
            else:
                last += cells[there : tops[there] - 1 : -1]
                there = forks[tops[there]]
        between = cells[here : there + 1] if here <= there else cells[here : there - 1 : -1]
        return first + between + last[::-1]


def _tree_from(grid: SearchGrid) -> _Tree | None:
    """Return the start's region as a tree, or None on finding a loop."""
    exits, moves = grid.layout.exits, grid.moves
    cells, tops, forks = array("i", [0]), array("i", [0]), {1: 0}
    places = array("i", [0]) * len(grid.cells)
    stack, top = [(grid.start, 0)], 1
    while stack:
        at, parent = stack.pop()
        if places[at]:
            return None
        places[at] = place = len(cells)
        if parent != cells[-1]:
            top, forks[place] = place, places[parent]
        cells.append(at)
        tops.append(top)
        for stride, _ in moves[exits[at]]:
            if at + stride != parent:
                stack.append((at + stride, at))
    return _Tree(cells, tops, forks, places)
