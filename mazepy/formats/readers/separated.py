"""Cells set apart by commas, semicolons, tabs, bars or spaces."""

import csv
from functools import partial

from mazepy.errors import MazeError
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.table import Table, table_of_values
from mazepy.maze import MAX_SIDE

_MOST_CELLS = MAX_SIDE + 16  # leaves room for separators at the end of a row


def read_separated(rows: list[str], separator: str) -> Table:
    if separator != " " and any(row.count(separator) > _MOST_CELLS for row in rows):
        raise MazeError(TOO_LARGE)
    return table_of_values(rows, partial(split_cells, separator=separator))


def split_cells(row: str, separator: str) -> list[str]:
    if separator == " ":
        return row.split(None, _MOST_CELLS)
    try:
        return next(csv.reader([row], delimiter=separator))
    except csv.Error:
        raise MazeError(TOO_LARGE) from None
