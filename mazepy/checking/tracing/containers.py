"""Follows one of a program's containers, and writes each change down as a splice."""

from collections import deque
from collections.abc import Callable
from itertools import chain, compress, count, product
from operator import is_not, ne
from typing import Any

from mazepy.checking.tracing.items import Items
from mazepy.checking.tracing.recording import SHAPES, Shape
from mazepy.maze import Maze

CONTAINERS = (list, tuple, deque, set, frozenset, dict)
_MUTABLE = (list, deque, set, dict, bytearray)


def is_array(value: Any) -> bool:
    """Tell a NumPy array, without importing NumPy."""
    return type(value).__name__ == "ndarray" and value.ndim > 0


class Watch:
    """Keeps a copy of what `container` held when last seen, to compare with in C."""

    def __init__(self, container: Any, is_heap: bool, maze: Maze, items: Items) -> None:
        self.container, self.is_heap = container, is_heap
        self.splices: list[list[int]] = []
        self.length = -1
        self.is_nested = is_array(container)  # whether it has held, or shares, anything mutable
        self._maze, self._items = maze, items
        self._shape: Shape | None = None
        self._keys: list[Any] = []
        self._values: list[Any] = []
        self._members: set[Any] = set()

    def update(self, step: int) -> int:
        """Note any change since the last call, and return how many numbers that took."""
        shape, keys, values = self._contents()
        self.length = len(self.container)
        old_length = len(self._values)
        if shape != self._shape:
            start, kept = 0, 0
        elif _equal(self._values, values) and _equal(self._keys, keys):
            return 0
        else:
            start, kept = _common_ends(self._values, values)
            if keys or self._keys:
                start, kept = map(min, (start, kept), _common_ends(self._keys, keys))
        fresh = slice(start, len(values) - kept)
        if shape in ("dict", "matrix"):
            entry, in_matrix = self._items.of_entry, shape == "matrix"
            pairs = zip(keys[fresh], values[fresh], strict=True)
            numbers = [entry(key, value, in_matrix=in_matrix) for key, value in pairs]
        else:
            numbers = list(map(self._items.of_value, values[fresh]))
        self._shape, self._keys = shape, keys
        copies = list(map(_copied, values[fresh]))
        self.is_nested |= shape == "matrix" or any(map(is_not, copies, values[fresh]))
        self._values[start : old_length - kept] = copies
        self.splices.append([step, SHAPES.index(shape), start, old_length - kept, *numbers])
        return len(self.splices[-1])

    def _contents(self) -> tuple[Shape, list[Any], list[Any]]:
        container = self.container
        if isinstance(container, dict):
            return "dict", list(container), list(container.values())
        if isinstance(container, deque):
            return "deque", [], list(container)
        if isinstance(container, set | frozenset):
            return "set", [], self._in_order_of_joining()
        values = container.tolist() if is_array(container) else list(container)
        rows, cols = self._maze.rows, self._maze.cols
        if len(values) == rows and all(
            isinstance(row, list | bytearray) and len(row) == cols for row in values
        ):
            is_known = self._shape == "matrix"
            cells = self._keys if is_known else list(product(range(rows), range(cols)))
            return "matrix", cells, list(chain.from_iterable(values))
        if self.is_heap:
            try:
                return "heap", [], sorted(values)
            except (TypeError, ValueError):  # entries that heapq has not had to compare yet
                return "heap", [], values
        return "tuple" if isinstance(container, tuple) else "list", [], values

    def _in_order_of_joining(self) -> list[Any]:
        if self.container == self._members:
            return self._values
        joined = self.container - self._members
        members = self._values
        if len(self._members) + len(joined) != len(self.container):
            members = [member for member in members if member in self.container]
            self._members = set(members)
        self._members |= joined
        return [*members, *joined]


def _copied(value: Any, depth: int = 2) -> Any:
    """Copy what could change in place, such as the path in (cell, path)."""
    if type(value) is tuple and depth:
        return (
            tuple([_copied(part, depth - 1) for part in value]) if _holds_mutable(value) else value
        )
    return value.copy() if type(value) in _MUTABLE else value


def _holds_mutable(parts: tuple[Any, ...]) -> bool:
    return any(type(part) in _MUTABLE for part in parts)


def _equal(old: list[Any], new: list[Any]) -> bool:
    try:
        return old == new
    except Exception:  # from an __eq__ of the user's, or of NumPy's
        return False


def _common_ends(old: list[Any], new: list[Any]) -> tuple[int, int]:
    """Return how many items the lists share at the front, and how many more at the back."""
    most = min(len(old), len(new))
    if _equal(old, new[:most]) if most == len(old) else _equal(old[:most], new):
        return most, 0
    if _equal(old[1:], new):  # as a queue's front leaves
        return 0, most
    front = _shared(old, new, iter)
    return front, min(_shared(old, new, reversed), most - front)


def _shared(old: list[Any], new: list[Any], order: Callable[[list[Any]], Any]) -> int:
    try:
        return next(compress(count(), map(ne, order(old), order(new))), min(len(old), len(new)))
    except Exception:
        return 0
