"""Follows one of a program's containers, and writes each change down as a splice.

A splice replaces some of the items, as `items[start:stop] = new` does.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress, count
from math import nan
from operator import is_not, ne
from typing import Any

from mazepy.checking.tracing.items import EXACT_INDEX, INDEX, SCALARS, Items, is_entry, is_own_class
from mazepy.checking.tracing.recording import SHAPES, Shape
from mazepy.rooms import AnyMaze

CONTAINERS = (list, tuple, deque, set, frozenset, dict)
_MUTABLE = frozenset({list, deque, set, dict, bytearray})
_ROWS = frozenset({list, tuple, str, bytearray})
_MOST_PADDING = 2  # rows or columns that a table may have around the maze
_ALL = 2**30  # as the stop of a splice


def is_array(value: Any) -> bool:
    """Tell a NumPy array, without importing NumPy."""
    return type(value).__name__ == "ndarray" and value.ndim > 0


class Watch:
    """Finds what has changed in a container, by comparing it with a copy from the last time."""

    def __init__(
        self, container: Any, name: str, is_heap: bool, maze: AnyMaze, items: Items
    ) -> None:
        self.container, self.name, self.is_heap = container, name, is_heap
        self.splices: list[list[int]] = []
        self._length = -1
        self._maze, self._items = maze, items
        self._shape: Shape | None = None
        self._keys: list[Any] = []
        self._values: list[Any] = []
        self._members: set[Any] = set()
        self._unsorted: list[Any] = []
        self._sorted: list[Any] = []
        # For each entry, the fields of the object in it, if any: as they are, and as last seen.
        self._fields: list[dict[str, Any] | None] = []
        self._old_fields: list[dict[str, Any] | None] = []
        self._table: _Matrix | None = None
        self._may_be_table = not is_heap and (isinstance(container, list) or is_array(container))

    @property
    def has_new_length(self) -> bool:
        return self._length != len(self.container)

    def update(self, step: int) -> int:
        """Note any change since the last call, and return how many numbers that took."""
        noted = len(self.splices)
        if self._may_be_table and (rows := self._rows()):
            if self._table is None or not self._table.has_shape_of(rows):
                self._table = _Matrix(rows, self._is_flat(), self._maze, self._items)
                self._splice(step, "matrix", 0, _ALL, list(map(self._items.of_row, rows)))
                self._shape = "matrix"
            for start, stop, numbers in self._table.changes(rows):
                self._splice(step, "matrix", start, stop, numbers)
        else:
            self._table = None
            self._update_entries(step)
        self._length = len(self.container)
        return sum(map(len, self.splices[noted:]))

    def _splice(self, step: int, shape: Shape, start: int, stop: int, numbers: list[int]) -> None:
        self.splices.append([step, SHAPES.index(shape), start, stop, *numbers])

    def _is_flat(self) -> bool:
        first = self.container[0]
        is_row = type(first) in _ROWS and (type(first) is not str or len(first) > 1)
        return not is_row and not _is_2d(self.container)

    def _rows(self) -> list[Any]:
        """Return its rows if it is a table as large as the maze, or as the maze turned round."""
        table, (short, long) = self.container, sorted((self._maze.rows, self._maze.cols))
        if len(table) < self._length:  # a table never shrinks, but a queue of paths does
            self._may_be_table = False
        if len(table) < short or not self._may_be_table:
            return []
        most = long + _MOST_PADDING  # the rest of a larger table is never used
        if _is_2d(table):
            rows = _listed(table[:most, :most])
        elif not self._is_flat():
            rows = table[:most]
            if not _ROWS.issuperset(map(type, rows)) or len(set(map(len, rows))) > 1:
                return []
            rows = [row[:most] for row in rows] if len(rows[0]) > most else rows
        else:
            return self._rows_of_flat(most)
        is_large = max(len(rows), len(rows[0])) >= long and len(rows[0]) >= short
        is_path = type(rows[0]) is tuple and len(rows[0]) == 2
        return rows if is_large and not is_path else []

    def _rows_of_flat(self, most: int) -> list[Any]:
        """A flat list is a table only if it has had a place for each cell from the beginning."""
        table, cols = self.container, self._maze.cols
        if len(table) < len(self._maze.cells) or self._shape not in (None, "matrix"):
            return []
        width = next((each for each in (cols, cols + 2, cols + 1) if len(table) % each == 0), cols)
        flat = _listed(table[: most * width]) if is_array(table) else table[: most * width]
        return [flat[at : at + width] for at in range(0, len(flat), width)]

    def _update_entries(self, step: int) -> None:
        shape, keys, values = self._contents()
        is_same = shape == self._shape and _equal(self._values, values) and _equal(self._keys, keys)
        if not is_same:
            start, kept = 0, 0
            if shape == self._shape:
                start, kept = _common_ends(self._values, values)
                if keys or self._keys:
                    start, kept = map(min, (start, kept), _common_ends(self._keys, keys))
            old, fresh = slice(start, len(self._values) - kept), slice(start, len(values) - kept)
            stop = old.stop if shape == self._shape else _ALL
            self._shape, self._keys = shape, keys
            self._values[old] = copies = list(map(_copied, values[fresh]))
            objects = list(map(_fields_in, copies))
            if self._fields or any(objects):
                if not self._fields:
                    self._fields = [None] * (old.stop + kept)
                    self._old_fields = self._fields.copy()
                self._fields[old], self._old_fields[old] = objects, map(_copied, objects)
            self._splice(step, shape, start, stop, self._numbers(fresh))
        if self._fields and not _equal(self._fields, self._old_fields):
            for at in _differences(self._old_fields, self._fields):
                self._old_fields[at] = _copied(self._fields[at])
                self._splice(step, shape, at, at + 1, self._numbers(slice(at, at + 1)))

    def _numbers(self, entries: slice) -> list[int]:
        if self._shape == "dict":
            return list(map(self._items.of_entry, self._keys[entries], self._values[entries]))
        return list(map(self._items.of_value, self._values[entries]))

    def _contents(self) -> tuple[Shape, list[Any], list[Any]]:
        container = self.container
        if isinstance(container, dict):
            return "dict", list(container), list(container.values())
        if isinstance(container, deque):
            return "deque", [], list(container)
        if isinstance(container, set | frozenset):
            return "set", [], self._in_order_of_joining()
        values = container.tolist() if is_array(container) else list(container)
        if self.is_heap:
            return "heap", [], self._in_order_of_popping(values)
        has_kept_length = self._shape == "entry" and len(values) == self._length
        if has_kept_length or (self._shape is None and is_entry(values)):
            return "entry", [], [values]
        return "tuple" if isinstance(container, tuple) else "list", [], values

    def _in_order_of_popping(self, values: list[Any]) -> list[Any]:
        if len(values) != len(self._unsorted) or any(map(is_not, values, self._unsorted)):
            # Starting from the last order, sorting takes about one comparison for each entry.
            places = {id(entry): at for at, entry in enumerate(self._sorted)}
            self._unsorted = values
            self._sorted = sorted(values, key=lambda entry: places.get(id(entry), _ALL))
            with suppress(Exception):  # entries that heapq has not had to compare yet
                self._sorted = sorted(self._sorted)
        return self._sorted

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


class _Matrix:
    """A table. Its items are its rows, and then the cells that differ from their first value."""

    def __init__(self, rows: list[Any], is_flat: bool, maze: AnyMaze, items: Items) -> None:
        self._is_flat, self._items = is_flat, items
        is_exact = not is_flat and (len(rows), len(rows[0])) == (maze.rows, maze.cols)
        self._index = EXACT_INDEX if is_exact else INDEX
        self._first = list(map(_copied_row, rows))
        self._rows = self._first.copy()
        self._changed: list[tuple[int, int]] = []

    def has_shape_of(self, rows: list[Any]) -> bool:
        return (len(rows), len(rows[0])) == (len(self._rows), len(self._rows[0]))

    def changes(self, rows: list[Any]) -> Iterator[tuple[int, int, list[int]]]:
        """Yield the start, the stop and the items of each splice."""
        if _equal(self._rows, rows):
            return
        for row in _differences(self._rows, rows):
            yield row, row + 1, [self._items.of_row(rows[row])]
            for col in _differences(self._rows[row], rows[row]):
                if rows[row][col] is not self._rows[row][col]:
                    yield self._change(row, col, rows[row][col])
            self._rows[row] = _copied_row(rows[row])

    def _change(self, row: int, col: int, value: Any) -> tuple[int, int, list[int]]:
        first = [self._first[row][col]]
        was_changed = not _equal(first, [self._rows[row][col]]) and (row, col) in self._changed
        at = self._changed.index((row, col)) if was_changed else len(self._changed)
        is_changed = not _equal(first, [value])
        self._changed[at : at + was_changed] = [(row, col)] * is_changed
        key = row * len(self._first[0]) + col if self._is_flat else (row, col)
        numbers = [self._items.of_entry(key, value, self._index)] if is_changed else []
        return len(self._rows) + at, len(self._rows) + at + was_changed, numbers


def _is_2d(value: Any) -> bool:
    return is_array(value) and value.ndim > 1


def _listed(array: Any) -> Any:
    """Convert to lists. Every NaN becomes the same object, so that equal lists compare equal."""
    is_nan = array != array
    if is_nan.any():
        array = array.astype(object)
        array[is_nan] = nan
    return array.tolist()


def _copied_row(row: Any) -> Any:
    return list(map(_copied, row)) if type(row) is list and type(row[0]) in _MUTABLE else row[:]


def _fields_in(entry: Any) -> dict[str, Any] | None:
    """Return the fields of the program's own object that an entry is, or ends with."""
    last = entry[-1] if type(entry) in (tuple, list) and entry else entry
    kind: type = type(last)
    return None if kind in SCALARS or not is_own_class(kind) else getattr(last, "__dict__", None)


def _differences(old: Any, new: Any) -> list[int]:
    try:
        return list(compress(count(), map(ne, old, new)))
    except Exception:
        return []


def _copied(value: Any, depth: int = 2) -> Any:
    """Copy what could change in place, such as the path in (cell, path)."""
    if type(value) is tuple and depth:
        is_fixed = _MUTABLE.isdisjoint(map(type, value))
        return value if is_fixed else tuple([_copied(part, depth - 1) for part in value])
    return value.copy() if type(value) in _MUTABLE else value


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
