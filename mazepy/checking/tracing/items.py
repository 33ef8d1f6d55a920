"""Turns a program's values into items: a short text, and the cell that the value stands for."""

import json
import reprlib
from math import isfinite
from numbers import Integral, Real
from typing import Any

from mazepy.checking.tracing.recording import NO_CELL, Item
from mazepy.maze import Maze

_LONGEST_TEXT = 80
_LONGEST_LABEL = 6
_QUICK = 2**31
_OVERHEAD = 24  # characters of JSON that an item takes beside its texts


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxstring, self.maxother = 3, 3, 60, 60

    def repr_float(self, value: float, level: int) -> str:
        return f"{value:.6g}"

    def repr_int(self, value: int, level: int) -> str:
        return str(value) if value.bit_length() < 128 else "…"

    def repr_instance(self, value: Any, level: int) -> str:
        if isinstance(value, Integral | Real) and not isinstance(value, bool):
            return self.repr1(int(value) if isinstance(value, Integral) else float(value), level)
        if type(value).__repr__.__qualname__ == "object.__repr__":
            return f"{type(value).__name__}(…)"
        return super().repr_instance(value, level)


_brief = _Brief().repr


class Items:
    """A table in which equal items have one number. `size` is about its length as JSON."""

    def __init__(self, maze: Maze) -> None:
        self.table, self.size = [Item("")], 0
        self._rows, self._cols = maze.rows, maze.cols
        self._numbers: dict[Item, int] = {}
        self._pairs: dict[tuple[int, int], int] = {}  # most values are cells: a quick way to them

    def of_value(self, value: Any) -> int:
        if type(value) is int and -_QUICK < value < _QUICK:
            return self._number(Item(str(value)))
        if type(value) is not tuple or len(value) != 2 or not _are_small_ints(*value):
            return self._number(Item(_brief(value)[:_LONGEST_TEXT], self._cell_in(value)))
        if value not in self._pairs:
            self._pairs[value] = self._number(Item(str(value), self.cell(value)))
        return self._pairs[value]

    def of_entry(self, key: Any, value: Any, *, in_matrix: bool = False) -> int:
        """A value that means "not yet" leaves its cell blank. In a dict, None does not."""
        key_item, value_item = self.table[self.of_value(key)], self.table[self.of_value(value)]
        is_blank = value is False or (in_matrix and value is None)
        is_blank = is_blank or (isinstance(value, float) and not isfinite(value))
        text = f"{key_item.text}: {value_item.text}"[:_LONGEST_TEXT]
        if is_blank or key_item.cell == NO_CELL:
            return self._number(Item(text))
        return self._number(Item(text, key_item.cell, _label(value), value_item.cell))

    def cell(self, value: Any) -> int:
        if not isinstance(value, tuple | list) or len(value) != 2:
            return NO_CELL
        row, col = value
        if not _are_small_ints(row, col) and not all(map(_is_whole, value)):
            return NO_CELL
        inside = 0 <= row < self._rows and 0 <= col < self._cols
        return int(row) * self._cols + int(col) if inside else NO_CELL

    def _cell_in(self, value: Any) -> int:
        """Find the cell in (priority, cell), (cell, parent) and the like."""
        parts = [value, *value[:4]] if isinstance(value, tuple) else [value]
        return next((at for at in map(self.cell, parts) if at != NO_CELL), NO_CELL)

    def _number(self, item: Item) -> int:
        if (number := self._numbers.get(item)) is None:
            number = self._numbers[item] = len(self.table)
            self.table.append(item)
            text = item.text + item.label
            self.size += _OVERHEAD + len(text if text.isascii() else json.dumps(text))
        return number


def _are_small_ints(row: object, col: object) -> bool:
    return type(row) is int and type(col) is int and abs(row) + abs(col) < _QUICK


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _label(value: Any) -> str:
    if type(value) is tuple:
        return ""
    if isinstance(value, str):
        return value[:_LONGEST_LABEL]
    if isinstance(value, bool) or not isinstance(value, Real) or abs(value) >= 10**_LONGEST_LABEL:
        return ""
    return f"{float(value):.1f}".removesuffix(".0")
