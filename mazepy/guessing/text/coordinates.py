"""Ends that a file gives as numbers, under each way that people count."""

from typing import NamedTuple

from mazepy.formats.table import Ends, Table
from mazepy.maze import Cell
from mazepy.messages import msg


class Convention(NamedTuple):
    name: str
    is_row_first: bool
    base: int


ATCODER = Convention(msg("rows and columns that count from one"), True, 1)
SCREEN = Convention(msg("x and y that count from zero"), False, 0)
ARRAY = Convention(msg("rows and columns that count from zero"), True, 0)
PLOT = Convention(msg("x and y that count from one"), False, 1)


def placed_ends(table: Table, given: Ends, *, may_be_swapped: bool) -> list[Ends]:
    """Read pairs as an array's indices or, if that fits better, as x and y."""
    return under(table, given, [ARRAY], [SCREEN] if may_be_swapped else [])


def under(
    table: Table, given: Ends, usual: list[Convention], rarer: list[Convention]
) -> list[Ends]:
    """Return the ends under each convention that puts them inside the table."""
    step = 2 if table.has_rooms else 1
    found = []
    for convention in dict.fromkeys(usual + rarer):
        cells: list[Cell | None] = []
        for pair in given[:2]:
            first, second = (step * (n - convention.base) + step - 1 for n in pair or (0, 0))
            cell = (first, second) if convention.is_row_first else (second, first)
            cells.append(cell if pair else None)
        if all(0 <= row < table.rows and 0 <= col < table.cols for row, col in filter(None, cells)):
            source = msg("{place}, as {way}", place=given.source, way=convention.name)
            found.append(Ends(cells[0], cells[1], source, convention in usual))
    return found
