"""Mends a usual mistake for the length of an experiment. If the program then passes, it made it."""

import ast
from collections import deque
from typing import Any, Literal

from mazepy.checking.conventions import Convention, arguments
from mazepy.maze import WALL, Maze

Repair = Literal[
    "",
    "oldest",  # `pop()` takes the oldest item, and not the newest
    "guarded",  # a negative index into the grid finds a wall, and not the far side
]


def _take_oldest(items: Any) -> Any:
    if isinstance(items, deque):
        return items.popleft()
    return items.pop(0) if isinstance(items, list) else items.pop()


NAMES = {"__oldest__": _take_oldest}  # that a repaired program needs


def repaired(tree: ast.Module, repair: Repair) -> ast.Module:
    for node in ast.walk(tree) if repair == "oldest" else ():
        match node:
            case ast.Call(ast.Attribute(items, "pop"), []):
                node.func, node.args = ast.Name("__oldest__", ast.Load()), [items]
    return tree


class _Guarded(list[Any]):
    before_the_first: Any = None

    def __getitem__(self, at: Any) -> Any:
        is_negative = isinstance(at, int) and at < 0
        return self.before_the_first if is_negative else super().__getitem__(at)


def guarded(grid: Any, convention: Convention) -> Any:
    if not isinstance(grid, list) or not grid:
        return grid
    one_wall = Maze(1, 1, bytes([WALL]), (0, 0), (0, 0))
    wall = arguments(convention._replace(start="", goal=""), one_wall)["grid"][0][0]
    beyond, *rows = map(_Guarded, [[wall] * len(grid[0]), *grid])
    for row in (beyond, *rows):
        row.before_the_first = wall
    whole = _Guarded(rows)
    whole.before_the_first = beyond
    return whole
