"""A maze among lists and dicts: a bare array of rows, or an object that holds one."""

import re
from itertools import chain
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.table import Roles
from mazepy.guessing.vocabulary import COLUMNS, HEIGHT, NAMES, ROWS, WIDTH, plain_keys, role_named
from mazepy.maze import MAX_SIDE, Cell, check_size, split_rows
from mazepy.messages import msg

AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))

_GRID_KEYS = ("maze", "grid", "matrix", "map", "cells", "board", "layout", "tiles", "data")
_PLACE_KEYS = ("place", "position", "pos", "cell", "coords", "coordinates", "location")
_SURE_ENDS = ("start", "goal", "end")  # the other names, such as "meta", have other uses too
_X_FIRST = "X first"  # a field of our own, which no plain key can be
_SUFFIXES = ("", "pos", "position", "point", "cell", "node")
_PLACE = re.compile(r"[(\[]? ?(-?[0-9]{1,9})(?:, ?|[ _:;-])(-?[0-9]{1,9}) ?[)\]]?")
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class Document(NamedTuple):
    rows: list[Any]  # of strings, of arrays of cells or of rooms; or else records with places
    size: tuple[int, int] | None  # rows and columns, as stated
    roles: Roles
    ends: tuple[tuple[int, int] | None, ...]  # the start and the goal
    is_row_first: bool  # for certain: a bare pair may be x and y
    unread_key: str  # which seems to give an end, in a form that is not known
    diagonal: bool
    costs: bytes | None
    mazes: int  # in the file, of which this is the first

    @property
    def has_records(self) -> bool:
        first = self.rows[0]
        return isinstance(first, dict) or bool(first and isinstance(first[0], dict | list))


def document_of(value: Any) -> Document:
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
    return Document(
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
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if not isinstance(value, dict):
        return {"maze": value}
    if _is_keyed_by_place(value):
        return {"maze": value}
    fields = plain_keys(value)
    for key in _GRID_KEYS:
        if isinstance(item := fields.get(key), dict):
            return fields | _fields(item)
        if isinstance(item, list) or (isinstance(item, str) and "\n" in item):
            return fields | {"maze": item}
    if listed := _with_listed_walls(fields):
        return listed
    arrays = [item for item in fields.values() if isinstance(item, list) and len(item) > 2]
    arrays = arrays or [
        each for each in fields.values() if isinstance(each, list) and any(map(_is_level, each))
    ]
    inner = [
        item[0] if isinstance(item, list) and len(item) == 1 else item for item in fields.values()
    ]
    objects = [item for item in inner if isinstance(item, dict)]
    if len(arrays) == 1 and isinstance(arrays[0][0], list | dict):
        return fields | {"maze": arrays[0]}
    if keyed := [item for item in objects if _is_keyed_by_place(item)]:
        return fields | {"maze": max(keyed, key=len)}
    if len(objects) == 1:
        return _fields(objects[0])
    refusal = msg('there is no maze in this JSON: it needs an array of rows as "maze"')
    advice = msg("to read it anyway, use {options}", options="--format code")
    raise MazeError(refusal.with_aside(advice) if arrays or objects else refusal)


def _is_level(item: Any, kind: Any = list) -> bool:
    """Tell a whole maze from a row of rooms, each of which is a list of up to four sides."""
    if isinstance(item, dict):
        grids = (grid for key, grid in plain_keys(item).items() if key in _GRID_KEYS)
        return any(isinstance(grid, list) and _is_level(grid, list | str) for grid in grids)
    rows = item if isinstance(item, list) else []
    return len(rows) > 2 and all(isinstance(row, kind) and len(row) > 4 for row in rows)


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
    """Make a record of each pair and value. Beside a width x comes first, if the pairs allow it."""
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
    if isinstance(record.get("place"), tuple):  # it has been worked out already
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
    pair = value[:3] if isinstance(value, list | tuple) else []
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
