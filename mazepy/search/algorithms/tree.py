"""Many queries in a maze without loops, where one search from any cell answers them all."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazepy.search.grid import Grid
from mazepy.search.protocol import Found

MOST_CELLS_A_QUERY = 50_000  # with fewer queries, searching all of a large maze may not pay


def solve_in_tree(grids: Sequence[Grid]) -> Iterator[tuple[int, Found]]:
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


def _tree_from(grid: Grid) -> _Tree | None:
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
