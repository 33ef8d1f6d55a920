"""JSON: a bare array of rows, or an object that holds one."""

import json
import re
from itertools import chain
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_DEPTH, MAX_JSON_ARRAYS, TOO_LARGE
from mazepy.formats.table import Roles
from mazepy.maze import MAX_SIDE, check_size, split_rows
from mazepy.messages import msg

VERSION = 1
AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))

_GRID_KEYS = ("maze", "grid", "matrix", "map", "cells", "board", "layout", "tiles", "data")
_WALL_KEYS = ("walls", "obstacles", "blocked", "blocks")
_END_KEYS = {
    "start": ("start", "entrance", "entry", "source", "begin"),
    "goal": ("goal", "end", "finish", "exit", "target", "destination"),
}
_READ = (*_GRID_KEYS, *_END_KEYS["start"], *_END_KEYS["goal"], "rows", "cols", "width", "height")
_SUFFIXES = ("", "pos", "position", "point", "cell", "node")
_PREAMBLE = 1000  # characters within which an object must begin
_MOST_EDITED = 200_000  # characters of an object that may have been typed, with a comma too many
_QUICK_VALUES = 2_000_000  # so many parse at once, and are then measured exactly
_OBJECT = re.compile(r'(?:\[\s*+){0,2}+\{(?=\s*+(?:"[^"]*+"\s*+:|\}\s*+\Z))')
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},"'))
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


class Document(NamedTuple):
    rows: list[Any]  # of strings, of arrays of cells, or of rooms
    roles: Roles
    ends: tuple[tuple[int, int] | None, ...]  # the start and the goal
    is_row_first: bool  # for certain: a bare pair may be x and y
    unread_key: str  # which seems to give an end, in a form that is not known
    diagonal: bool
    costs: bytes | None
    has_more: bool  # than the maze, its size and its ends


def read_json(text: str) -> Document | None:
    """Return None if `text` is not JSON. What fails to parse may still be a program."""
    opening = _OBJECT.search(text, 0, _PREAMBLE)
    is_array = text.lstrip().startswith("[")
    if not opening and not is_array:
        return None
    # An object may stand in a code fence or under a comment, whose lines are kept as blanks.
    at = opening.start() if opening and not is_array else 0
    body = "\n" * text.count("\n", 0, at) + text[at:].rstrip().removesuffix("```")
    if len(text[:at].strip()) > len(text) - at:  # a program, which happens to end in braces
        return None
    check_structure(body.encode(errors="replace"))
    is_edited = opening and len(body) < _MOST_EDITED
    try:
        value = json.loads(_TRAILING_COMMA.sub("", body) if is_edited else body)
    except ValueError:
        return None
    return _document(_fields(value))


def check_structure(data: bytes) -> None:
    """Refuse JSON that is too deep or too large, from its punctuation alone."""
    bare = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    bare = bare.replace(b'""', b"")
    if bare.count(b'"') > MAX_JSON_ARRAYS:
        raise MazeError(TOO_LARGE)
    bare = b"".join(bare.split(b'"')[::2]).translate(bytes.maketrans(b"{}", b"[]"))
    too_deep = msg("this is nested too deeply: the limit is {limit} levels", limit=MAX_DEPTH)
    if b"[" * (MAX_DEPTH + 1) in bare[:MAX_JSON_ARRAYS]:
        raise MazeError(too_deep)
    if max(bare.count(b"["), bare.count(b"]")) > MAX_JSON_ARRAYS:
        raise MazeError(
            msg("this JSON is too large: the limit is {limit:,} arrays", limit=MAX_JSON_ARRAYS)
        )
    values = bare.count(b",") - 2 * bare.count(b"[,]")  # a route's cells are not the maze's
    if values > MAX_SIDE**2 + MAX_SIDE + 100 or (values > _QUICK_VALUES and _is_oversized(bare)):
        raise MazeError(TOO_LARGE)
    brackets = bare.replace(b",", b"")
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or brackets.count(b"[") > MAX_DEPTH:
        raise MazeError(too_deep)


def _is_oversized(bare: bytes) -> bool:
    """Measure the first array of rows, in JSON stripped to its brackets and commas."""
    at = bare.find(b"[[,,") + 1
    row = bare[at : bare.find(b"]", at) + 1]
    return len(row) > MAX_SIDE + 1 or bare.startswith((row + b",") * MAX_SIDE, at)


def _fields(value: Any) -> dict[str, Any]:
    """Return the object that holds the maze, with plain keys and the rows as "maze"."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if not isinstance(value, dict):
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
    inner = [
        item[0] if isinstance(item, list) and len(item) == 1 else item for item in fields.values()
    ]
    objects = [item for item in inner if isinstance(item, dict)]
    if len(arrays) == 1 and isinstance(arrays[0][0], list | dict):
        return fields | {"maze": arrays[0]}
    if len(objects) == 1:
        return _fields(objects[0])
    refusal = msg('there is no maze in this JSON: it needs an array of rows as "maze"')
    advice = msg("to read it anyway, use {options}", options="--format code")
    raise MazeError(refusal.with_aside(advice) if arrays or objects else refusal)


def _with_listed_walls(fields: dict[str, Any]) -> dict[str, Any] | None:
    """Make the rows from a size and the places of the walls, if that is all that is given."""
    walls = next((fields[key] for key in _WALL_KEYS if isinstance(fields.get(key), list)), None)
    names = ("rows", "height"), ("cols", "width")
    size = [
        str(fields.get(a, fields.get(b, fields.get("size")))).removesuffix(".0") for a, b in names
    ]
    if not walls or not all(re.fullmatch("[0-9]{1,9}", side) for side in size) or size[1] == "2":
        return None
    lists = [item for item in fields.values() if isinstance(item, list) and len(item) > 2]
    entries = chain(walls, *(item for item in lists if item is not walls))
    if not all(isinstance(each, list | dict) and len(each) == 2 for each in entries):
        return None  # they may be rows, or rectangles
    rows, cols = check_size(*map(int, size))
    places, is_x_first = list(map(place_of, walls)), False
    if isinstance(walls[0], list):  # x comes first beside a width, unless the pairs show otherwise
        fits = [
            all(a < high and b < wide for a, b in places)
            for high, wide in ((rows, cols), (cols, rows))
        ]
        is_x_first = fits[1] and ("width" in fields or not fits[0])
    cells = bytearray(b"0" * (rows * cols))
    for place in places:
        row, col = place[::-1] if is_x_first else place
        if not (0 <= row < rows and 0 <= col < cols):
            raise MazeError(msg("the wall at {cell} is outside the maze", cell=place))
        cells[row * cols + col] = ord("1")
    ends = {name: _end(fields, keys) for name, keys in _END_KEYS.items()}
    ends = {name: end[::-1] for name, end in ends.items() if is_x_first and isinstance(end, list)}
    return fields | ends | {"maze": split_rows(cells.decode(), cols), "wall": 1}


def plain_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower().replace("_", ""): item for key, item in fields.items()}


def _document(fields: dict[str, Any]) -> Document:
    if fields.get("format") == "mazepy" and fields.get("version") not in (VERSION, str(VERSION)):
        raise MazeError(msg("this JSON is of a version that needs a newer mazepy"))
    roles: Roles = {}
    if (wall := str(fields.get("wall"))) in ("0", "1"):
        roles = {"0": "floor", "1": "floor", wall: "wall"}
    start, goal = (_end(fields, keys) for keys in _END_KEYS.values())
    unread = [key for key in fields if key.startswith(("start", "goal", "end"))]
    return Document(
        _rows(fields),
        roles,
        tuple(place_of(end) if end else None for end in (start, goal)),
        is_row_first=bool(roles) or isinstance(start or goal, dict),
        unread_key=unread[0] if unread else "",
        diagonal=str(fields.get("diagonal")).lower() in ("true", "1"),
        costs=_costs(fields["costs"]) if fields.get("costs") else None,
        has_more=fields.get("format") != "mazepy"
        and not all(key.startswith(_READ) for key in fields),
    )


def _rows(fields: dict[str, Any]) -> list[Any]:
    rows = fields["maze"]
    if isinstance(rows, str):
        return rows.replace("\r", "").strip("\n").split("\n", MAX_SIDE + 1)
    if not isinstance(rows, list) or not rows:
        raise MazeError(msg("there is no maze in this JSON: it has no rows"))
    if all(isinstance(row, dict) and len(row) == 1 for row in rows):  # each row under a name
        named = [value for row in rows for value in row.values()]
        rows = named if isinstance(named[0], list | str) else rows
    width = fields.get("width", fields.get("cols", fields.get("columns")))
    if isinstance(rows[0], int | float) or (isinstance(rows[0], dict) and width):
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


def _end(fields: dict[str, Any], keys: tuple[str, ...]) -> Any:
    for key in keys:
        for suffix in _SUFFIXES:
            if isinstance(fields.get(key + suffix), list | dict):
                return fields[key + suffix]
        apart = {axis: fields.get(key + axis) for axis in ("x", "y", "row", "col")}
        if apart := {axis: value for axis, value in apart.items() if value is not None}:
            return apart
    return None


def place_of(value: Any) -> tuple[int, int]:
    """Read a pair, or an object with a row and a column or with x and y, whatever else it has."""
    if isinstance(value, dict):
        named = plain_keys(value)
        value = next(([named[a], named[b]] for a, b in AXES if a in named and b in named), [])
    pair = value[:3] if isinstance(value, list) else []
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
