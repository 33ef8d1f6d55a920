"""Describes a program's values: a short text, and the whole numbers that might name a cell."""

import json
import reprlib
import sys
from collections import deque
from enum import Enum
from functools import lru_cache
from math import isfinite
from numbers import Integral, Real
from operator import is_
from typing import Any, NamedTuple, cast

Numbers = tuple[int, ...]  # two coordinates, or one index

# A part says where in a value some numbers were found, as in "[1 of 3]" or ".Node.row".
PAIR = "(pair)"  # ends the part for a tuple or list of just two whole numbers
INDEX = "(index)"  # the part for a place in a table
EXACT_INDEX = "(exact index)"  # the same, in a table of just the maze's shape
MOST_PARTS = 6  # of a tuple or list that is one entry, such as (cost, row, col)
SCALARS = frozenset({int, float, bool, str, type(None)})

_LONGEST_TEXT = 80
_LONGEST_LABEL = 6
_DEEPEST_PART = 3
_SMALL = 2**31  # smaller whole numbers are described once, and remembered
_LONGEST_NUMBER = 128  # bits
_SHORTEST_ENTRY = 4  # characters that a cell takes in the text of a row
_OVERHEAD = 24  # characters of JSON that an item takes beside its texts
_LIBRARIES = sys.stdlib_module_names | {"numpy", "mazepy"}


class Value(NamedTuple):
    """For an entry of a dict or a table, `parts` are its key's, and `maps_to` is its value."""

    text: str
    parts: tuple[tuple[str, Numbers], ...] = ()
    label: str = ""
    maps_to: int = 0
    is_in_table: bool = False


@lru_cache(maxsize=256)
def is_own_class(kind: type) -> bool:
    is_own = str(kind.__module__).partition(".")[0] not in _LIBRARIES
    return is_own and not issubclass(kind, Enum | tuple | list | dict | set | deque | type)


def fields(instance: Any) -> dict[str, Any]:
    if hasattr(instance, "__dict__"):
        return cast(dict[str, Any], vars(instance))
    names = getattr(instance, "__slots__", ())
    return {name: getattr(instance, name) for name in names if hasattr(instance, name)}


def is_entry(value: list[Any] | tuple[Any, ...]) -> bool:
    """Tell a cell, or something like (cost, cell), from a sequence of cells."""
    kinds = set(map(type, value[:MOST_PARTS]))
    is_mixed = len(kinds) > 1 or not kinds.isdisjoint((int, float))
    return 2 <= len(value) <= MOST_PARTS and (is_mixed or _is_whole(value[0]))


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxstring, self.maxother = 3, 4, 60, 60

    def repr_float(self, value: float, level: int) -> str:
        return f"{value:.6g}"

    def repr_int(self, value: int, level: int) -> str:
        return str(value) if value.bit_length() < _LONGEST_NUMBER else "…"

    def repr_instance(self, value: Any, level: int) -> str:
        kind: type = type(value)
        if is_own_class(kind):
            named = fields(value).items()
            shown = (f"{name}={self._field(each, kind, level)}" for name, each in named)
            return f"{kind.__name__}({', '.join(shown)})"
        if isinstance(value, Integral | Real) and not isinstance(value, bool):
            return self.repr1(int(value) if isinstance(value, Integral) else float(value), level)
        if kind.__repr__.__qualname__ == "object.__repr__":
            return f"{kind.__name__}(…)"
        return super().repr_instance(value, level)

    def _field(self, value: Any, owner: type, level: int) -> str:
        """Leave out a parent, and whatever is long or can change while the object does not."""
        kind: type = type(value)
        is_own = is_own_class(kind) and kind is not owner and level > 1
        is_short = isinstance(value, tuple | list) and is_entry(value)
        is_flat = is_short and SCALARS.issuperset(map(type, value))
        if kind in SCALARS or is_flat or isinstance(value, Enum | Real):
            return self.repr1(value, 1)
        is_position = is_own and SCALARS.issuperset(map(type, fields(value).values()))
        return self.repr1(value, 1) if is_position else "…"


_brief = _Brief().repr


class Items:
    """A table in which equal values have one number. `size` is about its length as JSON."""

    def __init__(self) -> None:
        self.table, self.size = [Value("")], 0
        self._numbers: dict[Value, int] = {}
        self._known: dict[int | Numbers, int] = {}  # small numbers, and tuples of them
        self._objects: dict[int, tuple[Any, list[Any], int]] = {}  # by id; so it is kept alive

    def of_value(self, value: Any) -> int:
        kind: type = type(value)
        if (kind is int and -_SMALL < value < _SMALL) or (kind is tuple and _are_small(value)):
            if value not in self._known:
                self._known[value] = self._number(Value(str(value), tuple(_parts(value))))
            return self._known[value]
        if is_own_class(kind):
            return self._of_object(value)
        return self._described(value)

    def _of_object(self, instance: Any) -> int:
        """Describe it anew only if a field has been assigned to, or is a list."""
        present = [*fields(instance).values()]
        _, earlier, number = self._objects.get(id(instance), (None, [], 0))
        is_same = len(present) == len(earlier) and all(map(is_, present, earlier))
        if not number or not is_same or list in map(type, present):
            number = self._described(instance)
            self._objects[id(instance)] = instance, present, number
        return number

    def _described(self, value: Any) -> int:
        return self._number(Value(_cut(_brief(value)), tuple(_parts(value))))

    def of_entry(self, key: Any, value: Any, index: str = "") -> int:
        """A table's entry has an `index`. A dict's is not drawn if it is False or infinite."""
        key_item, maps_to = self.table[self.of_value(key)], self.of_value(value)
        text = _cut(f"{key_item.text}: {self.table[maps_to].text}")
        parts = ((index, key_item.parts[0][1]),) if index else key_item.parts
        if not index and (value is False or (isinstance(value, float) and not isfinite(value))):
            parts = ()
        return self._number(Value(text, parts, _label(value), maps_to, bool(index)))

    def of_row(self, row: Any) -> int:
        if isinstance(row, str):
            return self._number(Value(_cut(repr(row))))
        shown = row[: _LONGEST_TEXT // _SHORTEST_ENTRY]
        texts = [*map(_brief, shown), *["…"] * (len(row) > len(shown))]
        return self._number(Value(_cut(f"[{', '.join(texts)}]")))

    def _number(self, value: Value) -> int:
        if (number := self._numbers.get(value)) is None:
            number = self._numbers[value] = len(self.table)
            self.table.append(value)
            text = value.text + value.label
            self.size += _OVERHEAD + len(text if text.isascii() else json.dumps(text))
        return number


def _parts(value: Any, part: str = "", depth: int = _DEEPEST_PART) -> list[tuple[str, Numbers]]:
    """Find each whole number in a value, and each two that stand side by side."""
    if _is_whole(value):
        return [(part, (int(value),))]
    if not depth or type(value) in SCALARS:
        return []
    kind: type = type(value)
    if isinstance(value, tuple | list) and value:
        inside = [(f"{part}[last]", value[-1])]  # a path stands for the cell at its end
        if is_entry(value) or (kind is not list and len(value) == 2):
            own = [(f"{part}[{at} of {len(value)}]", each) for at, each in enumerate(value)]
            inside = own if is_entry(value) else own + inside
    elif kind is dict and len(value) <= MOST_PARTS:
        inside = [(f"{part}.{key}", each) for key, each in value.items() if type(key) is str]
    elif is_own_class(kind):
        inside = [
            (f"{part}.{kind.__name__}.{name}", each)
            for name, each in fields(value).items()
            if type(each) is not kind and (type(each) is not list or is_entry(each))
        ]
    else:
        return []
    pairs: list[tuple[str, Numbers]] = []
    found: list[tuple[str, Numbers]] = []
    before = None
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    for name, each in inside:
        if _is_whole(each):
            if before is not None:
                pairs.append((part + PAIR if is_pair else f"{name}+", (before, int(each))))
            before = int(each)
            found.append((name, (before,)))
        else:
            before = None
            found += _parts(each, name, depth - 1)
    return pairs + found


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[: _LONGEST_TEXT - 1]}…"


def _are_small(values: tuple[Any, ...]) -> bool:
    for each in values:
        if type(each) is not int or not -_SMALL < each < _SMALL:
            return False
    return len(values) <= MOST_PARTS


def _is_whole(value: Any) -> bool:
    kind = type(value)
    return kind is int or (kind.__module__ == "numpy" and isinstance(value, Integral))


def _label(value: Any) -> str:
    if type(value) is tuple:
        return ""
    if isinstance(value, str):
        return value[:_LONGEST_LABEL]
    if isinstance(value, bool) or not isinstance(value, Real) or abs(value) >= 10**_LONGEST_LABEL:
        return ""
    return f"{float(value):.1f}".removesuffix(".0")
