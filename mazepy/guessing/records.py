"""A record for each cell or room: objects in JSON, or the lines of a CSV file with a heading."""

import csv
import re
from collections.abc import Iterable
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.sources import Line
from mazepy.formats.table import BLANK, Ends, Leftover, Table, symbol_of, table_of_values
from mazepy.guessing.documents import AXES, place_of
from mazepy.guessing.rooms import (
    NOT_A_CELL,
    arranged,
    named_sides,
    read_room_flags,
    sides_field,
)
from mazepy.guessing.vocabulary import NAMES, plain_keys
from mazepy.maze import Cell, check_size
from mazepy.messages import msg

_ENDS = {name: end for end in ("start", "goal") for name in NAMES[end]}
_VALUE_KEYS = ("type", "value", "kind", "state", "tile", "symbol", "walls")
_COST_KEYS = ("weight", "cost")
_MEANS_WALL = {"wall": 1, "blocked": 1, "obstacle": 1, "walkable": 0, "passable": 0}  # by flag
_TRUTHS = {"0": 0, "1": 1, "false": 0, "true": 1}
_HEADING = re.compile(r'[\w "]*+([,;\t])(?:[\w "]|\1)*+')
_LONGEST_LINE = 200
_MOST_OPENINGS = 2  # in an outer wall, which shows the size


def read_records(
    rows: list[Any], size: tuple[int, int] | None = None, ends: Iterable[Cell] = ()
) -> tuple[Table, int]:
    """Read rows of records, or one list of records that each give their place.

    Also return the number from which the places count, which the `ends` that the file gives apart
    help to tell. A cell with no record is blank.
    """
    base = 0
    if isinstance(rows[0], dict):
        by_place = [(place_of(record), record) for record in rows]
        if not named_sides(_with_sides(*by_place[0])):
            cells = [(place, _symbol(_fields(each))) for place, each in by_place]
            return _placed_cells(cells, size, ends)
        rows = arranged((place, _with_sides(place, record)) for place, record in by_place)
        base = min(min(place) for place, _ in by_place)
    elif isinstance(first := rows[0][0], dict) and not named_sides(first):
        return table_of_values(rows, lambda row: [_symbol(_fields(each)) for each in row]), base
    table, rows = read_room_flags(rows)
    marked = {
        end: (2 * row + 1, 2 * col + 1)
        for row, rooms in enumerate(rows)
        for col, room in enumerate(rooms)
        if (end := _end(_fields(room)))
    }
    if marked:
        table.ends = [Ends((marked.get("start"), marked.get("goal")), msg("the marks in the file"))]
    return table, base


def _with_sides(place: Cell, record: dict[str, Any]) -> dict[str, Any]:
    """Name the sides of a room that lists the places of the rooms which it leads to."""
    listed = sides_field(record)
    if not isinstance(listed, list) or not all(isinstance(each, list | dict) for each in listed):
        return record
    joined, (row, col) = set(map(place_of, listed)), place
    beside = (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)
    return record | {"walls": [each not in joined for each in beside]}


def _placed_cells(
    cells: list[tuple[Cell, Any]], size: tuple[int, int] | None, ends: Iterable[Cell]
) -> tuple[Table, int]:
    """Lay out records of every cell, which may be placed in pixels, or of some cells only."""
    marks = [(place, symbol) for place, symbol in cells if symbol in _ENDS.values()]
    by_place = dict(cells + marks)  # an end may have a second record, as floor
    ys, xs = (sorted({place[axis] for place in by_place}) for axis in (0, 1))
    base = min(ys[0], xs[0], 1)
    has_grounds = len(set(map(str, by_place.values())).difference(_ENDS.values())) > 1
    is_cut_off = size and (len(ys), len(xs)) != size and (len(ys) == size[0] or len(xs) == size[1])
    if has_grounds and len(ys) * len(xs) == len(by_place) and not is_cut_off:
        return table_of_values(arranged(by_place.items()), lambda row: row), base
    if size and all(row < size[0] and col < size[1] for row, col in (*by_place, *ends)):
        base = 0
    rows, cols = check_size(*size or (ys[-1] + 1 - base, xs[-1] + 1 - base))
    grid: list[dict[int, Any]] = [{} for _ in range(rows)]
    for (row, col), symbol in by_place.items():
        if base < 0 or not (base <= row < rows + base and base <= col < cols + base):
            raise MazeError(msg("the record for {cell} is outside the maze", cell=(row, col)))
        grid[row - base][col - base] = symbol
    table = table_of_values(grid, lambda row: list(map(row.get, range(cols))))
    if not size and table.rim.count(BLANK) > _MOST_OPENINGS:
        table.leftovers.append(Leftover(msg("only some cells have a record, and no size is given")))
    if empty := [(y - base, x - base) for (y, x), symbol in cells if symbol in (None, "", BLANK)]:
        unsaid = msg("the record for {cell} does not say what is there", cell=empty[0])
        table.leftovers.append(Leftover(unsaid, tuple(empty)))
    return table, base


def records_in(lines: list[Line]) -> list[dict[str, Any]]:
    """Return the lines below a heading that names a row, a column and more, as records."""
    for number, text in lines[:20]:
        if not (heading := _HEADING.fullmatch(text[:_LONGEST_LINE])):
            continue
        names = [name.strip(' "').lower() for name in heading[0].split(heading[1])]
        if not any({*axes} < {*names} for axes in AXES) or max(map(len, names)) < 2:
            continue  # letters alone may be a row of a maze
        body = (line.text[:_LONGEST_LINE] for line in lines[number:] if heading[1] in line.text)
        rows = [row for row in csv.reader(body, delimiter=heading[1]) if any(map(str.strip, row))]
        if any(len(row) != len(names) for row in rows):
            return []
        return [dict(zip(names, map(_value, row), strict=True)) for row in rows]
    return []


def _value(text: str) -> int | str:
    return _TRUTHS.get(symbol := symbol_of(text), symbol)


def _fields(record: Any) -> dict[str, Any]:
    fields = plain_keys(record) if isinstance(record, dict) else {}
    return {key.removeprefix("is"): item for key, item in fields.items()}


def _end(fields: dict[str, Any]) -> str | None:
    """Return "start" or "goal", if a flag or the cell's own value says so."""
    words = [key for key in _ENDS if fields.get(key) == 1]
    words += [fields[key].lower() for key in _VALUE_KEYS if isinstance(fields.get(key), str)]
    return next((_ENDS[word] for word in words if word in _ENDS), None)


def _symbol(fields: dict[str, Any]) -> Any:
    """Return a word for what a cell's flags say, or else its cost or its own value."""
    if end := _end(fields):
        return end
    if walls := [
        fields[key] == flag for key, flag in _MEANS_WALL.items() if fields.get(key) in (0, 1)
    ]:
        costs = (fields[key] for key in _COST_KEYS if fields.get(key) not in (None, 0, 1))
        return "wall" if any(walls) else next(costs, ".")
    for key in _VALUE_KEYS:
        if key in fields:
            return fields[key]
    raise MazeError(NOT_A_CELL)
