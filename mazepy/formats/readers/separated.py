"""Cells set apart by commas, semicolons, tabs, bars or spaces."""

import csv
from functools import partial

from mazepy.errors import MazeError
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.table import Table, table_of_characters, table_of_values
from mazepy.maze import MAX_SIDE

_MANY_ROWS = 100
_MOST_CELLS = MAX_SIDE + 16  # leaves room for separators at the end of a row


def read_separated(rows: list[str], separator: str) -> Table:
    if separator != " " and any(row.count(separator) > _MOST_CELLS for row in rows):
        raise MazeError(TOO_LARGE)
    if len(rows) > _MANY_ROWS and all(_is_spaced(row, separator) for row in rows):
        return table_of_characters([row[::2] for row in rows])  # which is much quicker
    return table_of_values(rows, partial(split_cells, separator=separator))


def _is_spaced(row: str, separator: str) -> bool:
    return row[1::2] == separator * (len(row) // 2) and separator not in row[::2]


def split_cells(row: str, separator: str) -> list[str]:
    if separator == " ":
        return row.split(None, _MOST_CELLS)
    try:
        return next(csv.reader([row], delimiter=separator))
    except csv.Error:
        raise MazeError(TOO_LARGE) from None
