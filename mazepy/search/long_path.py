"""A path of millions of cells, in 4 bytes a cell where a tuple of tuples takes over 100."""

from __future__ import annotations

import operator
from array import array
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, cast

from mazepy.maze import Cell

LONG = 1_000_000  # cells; a shorter path is a plain tuple


def cells_of(indices: array[int], cols: int) -> tuple[Cell, ...]:
    """Turn each `row * cols + col` into a cell."""
    if len(indices) >= LONG:
        return cast("tuple[Cell, ...]", LongPath(indices, cols))
    return tuple(map(divmod, indices, repeat(cols)))


def _as_a_plain_tuple(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def method(self: LongPath, other: object) -> Any:
        return operation(tuple(self), tuple(other) if isinstance(other, LongPath) else other)

    return method


class LongPath(tuple[Cell, ...]):
    """A tuple of cells that makes each cell when it is asked for.

    The tuple underneath is empty, so every method of `tuple` is overridden.
    """

    indices: array[int]  # row * cols + col
    cols: int

    def __new__(cls, indices: array[int], cols: int | None = None) -> Any:
        if cols is None:  # `dataclasses.asdict` rebuilds a tuple by calling its type on the items
            return tuple(indices)
        self = super().__new__(cls)
        self.indices, self.cols = indices, cols
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return LongPath, (self.indices, self.cols)

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Cell]:
        return map(divmod, self.indices, repeat(self.cols))

    def __reversed__(self) -> Iterator[Cell]:
        return map(divmod, reversed(self.indices), repeat(self.cols))

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return cells_of(self.indices[place], self.cols)
        return divmod(self.indices[place], self.cols)

    def __contains__(self, cell: object) -> bool:
        return any(each == cell for each in self)

    def count(self, cell: object) -> int:
        return operator.countOf(iter(self), cell)

    def index(self, cell: object, start: Any = 0, stop: Any = None) -> int:
        places = range(len(self))[start:stop]
        return places[operator.indexOf(iter(self[start:stop]), cell)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other if isinstance(other, tuple) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    __lt__, __le__ = _as_a_plain_tuple(operator.lt), _as_a_plain_tuple(operator.le)
    __gt__, __ge__ = _as_a_plain_tuple(operator.gt), _as_a_plain_tuple(operator.ge)
    __add__ = _as_a_plain_tuple(operator.add)
    __radd__ = _as_a_plain_tuple(lambda path, other: other + path)
    __mul__ = __rmul__ = _as_a_plain_tuple(operator.mul)
