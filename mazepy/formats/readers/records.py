"""A record for each cell or room: objects in JSON, or the lines of a CSV file with a heading."""

import csv
import re
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.lines import Line
from mazepy.formats.readers.jsonfile import AXES, place_of, plain_keys
from mazepy.formats.readers.rooms import NOT_A_CELL, arranged, named_sides, read_room_flags
from mazepy.formats.table import Ends, Table, symbol_of, table_of_values
from mazepy.messages import msg

_ENDS = {"start": "start", "goal": "goal", "end": "goal", "finish": "goal", "exit": "goal"}
_VALUE_KEYS = ("type", "value", "kind", "state", "tile", "symbol")
_COST_KEYS = ("weight", "cost")
_MEANS_WALL = {"wall": 1, "blocked": 1, "obstacle": 1, "walkable": 0, "passable": 0}  # by flag
_TRUTHS = {"0": 0, "1": 1, "false": 0, "true": 1}
_HEADING = re.compile(r'[\w "]*+([,;\t])(?:[\w "]|\1)*+')
_LONGEST_LINE = 200


def read_records(rows: list[Any]) -> Table:
    """Read rows of records, or one list of records that each give their place."""
    if isinstance(rows[0], dict):
        rows = arranged((place_of(record), record) for record in rows)
    if isinstance(first := rows[0][0], dict) and not named_sides(first):
        return table_of_values(rows, lambda row: [_symbol(_fields(record)) for record in row])
    table, rows = read_room_flags(rows)
    marked = {
        end: (2 * row + 1, 2 * col + 1)
        for row, rooms in enumerate(rows)
        for col, room in enumerate(rooms)
        if (end := _end(_fields(room)))
    }
    if marked:
        table.ends = [Ends((marked.get("start"), marked.get("goal")), msg("the marks in the file"))]
    return table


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
