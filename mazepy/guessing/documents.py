"""A maze among lists and dicts, from JSON or a program: rows of cells, or a record for each.

A CSV file with a heading holds records too.
"""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.sources import Line
from mazepy.formats.table import BLANK, Ends, Leftover, Roles, Table, symbol_of, table_of_values
from mazepy.guessing.rooms import (
    NOT_A_CELL,
    arranged,
    named_sides,
    read_room_flags,
    sides_field,
)
from mazepy.guessing.vocabulary import COLUMNS, HEIGHT, NAMES, ROWS, WIDTH, plain_keys, role_named
from mazepy.maze import MAX_SIDE, Cell, check_size, split_rows
from mazepy.messages import msg

AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))

_GRID_KEYS = ("maze", "grid", "matrix", "map", "cells", "board", "layout", "tiles", "data")
_PLACE_KEYS = ("place", "position", "pos", "cell", "coords", "coordinates", "location")
_SURE_ENDS = ("start", "goal", "end")  # the other names, such as "meta", have other uses too
_X_FIRST = "X first"  # a field that we add; the file's own keys are all in lower case
_SUFFIXES = ("", "pos", "position", "point", "cell", "node")
_PLACE = re.compile(r"[(\[]? ?(-?[0-9]{1,9})(?:, ?|[ _:;-])(-?[0-9]{1,9}) ?[)\]]?")
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))
_FEWEST_ROWS = 3  # a shorter list is rather a place or a size
_SIDES = 4  # of a room
_ENDS = {name: end for end in ("start", "goal") for name in NAMES[end]}
_VALUE_KEYS = ("type", "value", "kind", "state", "tile", "symbol", "walls")
_COST_KEYS = ("weight", "cost")
_MEANS_WALL = {"wall": 1, "blocked": 1, "obstacle": 1, "walkable": 0, "passable": 0}  # by flag
_TRUTHS = {"0": 0, "1": 1, "false": 0, "true": 1}
_HEADING = re.compile(r'[\w "]*+([,;\t])(?:[\w "]|\1)*+')
_LONGEST_LINE = 200
_MOST_OPENINGS = 2  # an outer wall with no more than these shows the size
_MOST_TITLE_LINES = 20


class MazeData(NamedTuple):
    rows: list[Any]  # of strings, of arrays of cells or of rooms; or else records with places
    size: tuple[int, int] | None  # rows and columns, as stated
    roles: Roles
    ends: tuple[tuple[int, int] | None, ...]  # the start and the goal
    is_row_first: bool  # if False, the ends may also be x and y
    unread_key: str  # a key that seems to give an end, in a form that is not known
    diagonal: bool
    costs: bytes | None
    mazes: int  # in the file, of which this is the first

    @property
    def has_records(self) -> bool:
        first = self.rows[0]
        return isinstance(first, dict) or bool(first and isinstance(first[0], dict | list))


def document_of(value: Any) -> MazeData:
    """Find the maze among lists and dicts, whether JSON or a program held them."""
    fields, mazes = _fields(value), 1
    if isinstance(levels := fields["maze"], list) and levels and _is_level(levels[0]):
        fields, mazes = fields | _fields(levels[0]), len(levels)
    if isinstance(keyed := fields["maze"], dict):
        fields = _with_places(fields, [(place_of(key), item) for key, item in keyed.items()])
    roles: Roles = {}
    if (wall := str(fields.get("wall"))) in ("0", "1"):
        roles = {"0": "floor", "1": "floor", wall: "wall"}
    start, goal = _end(fields, NAMES["start"]), _end(fields, NAMES["goal"])
    unread = [key for key in fields if key.startswith((*_SURE_ENDS, "entr", "exit", "finish"))]
    rows = _rows(fields)
    axes = plain_keys(rows[0]).keys() & {"x", "y", "row"} if isinstance(rows[0], dict) else None
    if axes == {"x", "y"} or fields.get(_X_FIRST):  # then the ends have x first too
        start, goal = (end[::-1] if isinstance(end, list) else end for end in (start, goal))
    return MazeData(
        rows,
        _size(fields),
        roles,
        tuple(place_of(end) if end else None for end in (start, goal)),
        is_row_first=bool(roles) or _X_FIRST in fields or isinstance(start or goal, dict),
        unread_key=unread[0] if unread else "",
        diagonal=str(fields.get("diagonal")).lower() in ("true", "1"),
        costs=_costs(fields["costs"]) if fields.get("costs") else None,
        mazes=mazes,
    )


def _fields(value: Any) -> dict[str, Any]:
    """Return the object that holds the maze, with plain keys and the rows as "maze"."""
    if not isinstance(value := _unwrapped(value), dict) or _is_keyed_by_place(value):
        return {"maze": value}
    fields = plain_keys(value)
    for key in _GRID_KEYS:
        if isinstance(item := fields.get(key), dict):
            return fields | _fields(item)
        if isinstance(item, list) or (isinstance(item, str) and "\n" in item):
            return fields | {"maze": item}
    if listed := _with_listed_walls(fields):
        return listed
    lists = [item for item in fields.values() if isinstance(item, list)]
    arrays = [each for each in lists if len(each) >= _FEWEST_ROWS]
    arrays = arrays or [each for each in lists if any(map(_is_level, each))]
    objects = [item for item in map(_unwrapped, fields.values()) if isinstance(item, dict)]
    if len(arrays) == 1 and isinstance(arrays[0][0], list | dict):
        return fields | {"maze": arrays[0]}
    if keyed := [item for item in objects if _is_keyed_by_place(item)]:
        return fields | {"maze": max(keyed, key=len)}
    if len(objects) == 1:
        return _fields(objects[0])
    refusal = msg('there is no maze in this JSON: it needs an array of rows as "maze"')
    advice = msg("to read it anyway, use {options}", options="--format code")
    raise MazeError(refusal.with_aside(advice) if arrays or objects else refusal)


def _unwrapped(value: Any) -> Any:
    """Return the object in a list that holds nothing else; or else the value as it is."""
    is_wrapped = isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict)
    return value[0] if is_wrapped else value


def _is_level(item: Any, kind: Any = list) -> bool:
    """Tell whether this is a whole maze, and not a row of rooms that each list their sides."""
    if isinstance(item, dict):
        grids = (grid for key, grid in plain_keys(item).items() if key in _GRID_KEYS)
        return any(isinstance(grid, list) and _is_level(grid, list | str) for grid in grids)
    rows = item if isinstance(item, list) else []
    return len(rows) >= _FEWEST_ROWS and all(isinstance(r, kind) and len(r) > _SIDES for r in rows)


def _is_keyed_by_place(fields: dict[str, Any]) -> bool:
    return len(fields) > 1 and all(map(_PLACE.fullmatch, fields))


def _size(fields: dict[str, Any]) -> tuple[int, int] | None:
    named = fields | plain_keys(size) if isinstance(size := fields.get("size"), dict) else fields
    names = (*ROWS, *HEIGHT, "size"), (*COLUMNS, *WIDTH, "size")
    sides = [next((str(named[key]) for key in keys if key in named), "") for keys in names]
    rows, cols = (re.fullmatch(r"([0-9]{1,9})(?:\.0)?", side) for side in sides)
    return (int(rows[1]), int(cols[1])) if rows and cols else None


def _with_listed_walls(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Make a record for each wall, if a size and the places of the walls are all that is given."""
    named = (item for key, item in fields.items() if role_named(key) == "wall")
    walls = next((item for item in named if item and isinstance(item, list)), None)
    if not walls or not (size := _size(fields)) or size[1] == 2:
        return None
    lists = [item for item in fields.values() if isinstance(item, list) and len(item) > 2]
    entries = chain(walls, *(item for item in lists if item is not walls))
    if not all(isinstance(each, list | dict) and len(each) == 2 for each in entries):
        return None  # they may be rows, or rectangles
    if isinstance(walls[0], dict):
        return fields | {
            "maze": [{"type": "wall", "place": place_of(each)} for each in walls],
            _X_FIRST: "x" in walls[0],
        }
    return _with_places(fields, [(place_of(each), "wall") for each in walls])


def _with_places(fields: dict[str, Any], entries: list[tuple[Cell, Any]]) -> dict[str, Any]:
    """Make a record of each pair and value. With a width, a pair is x, y if that fits."""
    rows, cols = _size(fields) or (MAX_SIDE, MAX_SIDE)
    most = [max(pair[axis] for pair, _ in entries) for axis in (0, 1)]
    base = min(min(min(pair) for pair, _ in entries), 1)
    fits = [most[0] < a + base and most[1] < b + base for a, b in ((rows, cols), (cols, rows))]
    is_x_first = fits[1] and (not fields.keys().isdisjoint(WIDTH) or not fits[0])
    records = [
        (value if isinstance(value, dict) else {"value": value})
        | {"place": pair[::-1] if is_x_first else pair}
        for pair, value in entries
    ]
    return fields | {"maze": records, _X_FIRST: is_x_first}


def _rows(fields: dict[str, Any]) -> list[Any]:
    rows = fields["maze"]
    if isinstance(rows, str):
        return rows.replace("\r", "").strip("\n").split("\n", MAX_SIDE + 1)
    if not isinstance(rows, list) or not rows:
        raise MazeError(msg("there is no maze in this JSON: it has no rows"))
    if all(isinstance(row, dict) and len(row) == 1 for row in rows):  # each row under a name
        named = [value for row in rows for value in row.values()]
        rows = named if isinstance(named[0], list | str) else rows
    width = next((fields[key] for key in (*WIDTH, *COLUMNS) if key in fields), None)
    is_flat = isinstance(rows[0], dict) and width and not _is_place(rows[0])
    if is_flat or isinstance(rows[0], int | float):
        width = len(rows) if width is None else width
        if type(width) is not int or width < 1 or len(rows) % width:
            raise MazeError(msg("the maze's cells do not make rows of the width given"))
        check_size(len(rows) // width, width)
        return split_rows(rows, width)
    for number, row in enumerate(rows, 1):
        if type(row) is not type(rows[0]) or not isinstance(row, list | str | dict):
            raise MazeError(msg("row {row} of the maze is not an array of cells", row=number))
        if isinstance(row, list) and len(row) != len(rows[0]):
            raise MazeError(msg("row {row} is not as long as row 1", row=number))
    return rows


def _end(fields: dict[str, Any], keys: list[str]) -> Any:
    for key in keys:
        for suffix in _SUFFIXES:
            end = fields.get(key + suffix)
            if isinstance(end, str) and _PLACE.fullmatch(end):
                return list(place_of(end))
            if isinstance(end, list | dict) and (key in _SURE_ENDS or _is_place(end)):
                return end
        apart = {axis: fields.get(key + axis) for axis in ("x", "y", "row", "col")}
        if apart := {axis: value for axis, value in apart.items() if value is not None}:
            return apart
    return None


def _is_place(value: Any) -> bool:
    try:
        return bool(place_of(value))
    except MazeError:
        return False


def _given_place(record: dict[str, Any]) -> Any:
    if isinstance(record.get("place"), tuple):  # `_with_places` has put the row first
        return record["place"]
    named = plain_keys(record)
    by_axes = ([named[a], named[b]] for a, b in AXES if a in named and b in named)
    return next(chain(by_axes, (named[key] for key in _PLACE_KEYS if key in named)), None)


def place_of(value: Any) -> Cell:
    """Read a pair, or an object with a row and a column or with x and y, whatever else it has."""
    if isinstance(value, dict):
        return place_of(_given_place(value))
    if isinstance(value, str) and (found := _PLACE.fullmatch(value)):
        value = found.groups()
    pair = value if isinstance(value, list | tuple) and len(value) == 2 else []
    texts = [str(item).strip().removesuffix(".0") for item in pair]
    if len(texts) != 2 or not all(re.fullmatch("-?[0-9]{1,9}", text) for text in texts):
        raise MazeError(msg("a place in this file must be two whole numbers, [row, column]"))
    return int(texts[0]), int(texts[1])


def _costs(costs: Any) -> bytes:
    """Read the digits of each row, with 0 at the walls. Anything else gives no cells."""
    if not isinstance(costs, list) or not all(isinstance(row, str | list) for row in costs):
        return b""
    rows = [row if isinstance(row, str) else "".join(map(str, row)) for row in costs]
    digits = "".join(rows).encode(errors="replace")
    return digits.translate(_FROM_DIGITS) if digits.isdigit() else b""


def read_records(
    rows: list[Any], size: tuple[int, int] | None = None, ends: Iterable[Cell] = ()
) -> tuple[Table, int]:
    """Read rows of records, or one list of records that each give their place.

    Also return the number from which the places count. The `ends` that the file gives beside the
    records help to tell that. A cell with no record is blank.
    """
    base = 0
    if isinstance(rows[0], dict):
        by_place = [(place_of(record), record) for record in rows]
        if not named_sides(_with_sides(*by_place[0])):
            cells = [(place, _symbol(_record_fields(each))) for place, each in by_place]
            return _placed_cells(cells, size, ends)
        rows = arranged((place, _with_sides(place, record)) for place, record in by_place)
        base = min(min(place) for place, _ in by_place)
    elif isinstance(first := rows[0][0], dict) and not named_sides(first):
        return table_of_values(
            rows, lambda row: [_symbol(_record_fields(each)) for each in row]
        ), base
    table, rows = read_room_flags(rows)
    marked = {
        end: (2 * row + 1, 2 * col + 1)
        for row, rooms in enumerate(rows)
        for col, room in enumerate(rooms)
        if (end := _marked_end(_record_fields(room)))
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
    for number, text in lines[:_MOST_TITLE_LINES]:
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


def _record_fields(record: Any) -> dict[str, Any]:
    fields = plain_keys(record) if isinstance(record, dict) else {}
    return {key.removeprefix("is"): item for key, item in fields.items()}


def _marked_end(fields: dict[str, Any]) -> str | None:
    """Return "start" or "goal", if a flag or the cell's own value says so."""
    words = [key for key in _ENDS if fields.get(key) == 1]
    words += [fields[key].lower() for key in _VALUE_KEYS if isinstance(fields.get(key), str)]
    return next((_ENDS[word] for word in words if word in _ENDS), None)


def _symbol(fields: dict[str, Any]) -> Any:
    """Return a word for what a cell's flags say, or else its cost or its own value."""
    if end := _marked_end(fields):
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
