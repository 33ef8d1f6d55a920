"""A path of millions of cells, in 4 bytes a cell where a tuple of tuples takes over 100.

Users never see one: `Route.path` turns it into a tuple. Pickled routes name this module and class.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import overload

from mazepy.maze import Cell

LONG = 1_000_000  # cells; a shorter path is a tuple from the beginning


class LongPath(Sequence[Cell]):
    """Makes each cell, from its `row * cols + col`, when it is asked for."""

    def __init__(self, indices: array[int], cols: int) -> None:
        self.indices, self.cols = indices, cols

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Cell]:
        return map(divmod, self.indices, repeat(self.cols))

    @overload
    def __getitem__(self, place: int) -> Cell: ...
    @overload
    def __getitem__(self, place: slice) -> LongPath: ...
    def __getitem__(self, place: int | slice) -> Cell | LongPath:
        if isinstance(place, slice):
            return LongPath(self.indices[place], self.cols)
        return divmod(self.indices[place], self.cols)
