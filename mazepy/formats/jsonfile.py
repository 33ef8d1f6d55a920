"""JSON: a bare array of rows, or an object that holds one."""

import json
import re
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.characters import read_characters
from mazepy.formats.draft import Draft
from mazepy.formats.grid import Grid
from mazepy.formats.header import Header
from mazepy.formats.layout import enclosed_grid
from mazepy.formats.limits import MAX_JSON_ARRAYS, MAX_JSON_DEPTH, TOO_LARGE
from mazepy.formats.lines import Line, split_lines
from mazepy.formats.numbers import read_numbers
from mazepy.formats.table import grid_of_values
from mazepy.formats.thinwall import read_thin_walls
from mazepy.maze import MAX_SIDE, WITHOUT_COSTS, Cell, check_cell, check_size, split_rows

VERSION = 1

_GRID_KEYS = ("maze", "grid", "matrix", "map", "cells", "board", "layout", "tiles", "data")
_START_KEYS = ("start", "entrance", "entry", "source", "begin")
_GOAL_KEYS = ("goal", "end", "finish", "exit", "target", "destination")
_PREAMBLE = 1000  # characters within which an object must begin
_QUICK_VALUES = 2_000_000  # so many parse at once, and are then measured exactly
_OBJECT = re.compile(r'\{(?=\s*+(?:"[^"]*+"\s*+:|\}\s*+\Z))')
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},"'))
_FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


def read_json(text: str) -> Draft | None:
    """Return None if `text` is not JSON. An array that fails to parse may be program code."""
    opening = _OBJECT.search(text, 0, _PREAMBLE)
    is_array = text.lstrip().startswith("[")
    if not opening and not is_array:
        return None
    # An object may stand in a code fence or under a comment, whose lines are kept as blanks.
    at = opening.end() - 1 if opening and not is_array else 0
    text = "\n" * text.count("\n", 0, at) + text[at:].rstrip().removesuffix("```")
    check_structure(text.encode(errors="replace"))
    try:
        value = _parsed(text, forgiving=opening is not None)
    except ValueError as error:
        if opening:
            reason = error if isinstance(error, json.JSONDecodeError) else "a number is too long"
            raise MazeError(f"this is not valid JSON: {reason}") from None
        return None
    fields = _fields(value)
    draft = _read_fields(fields)
    draft.format = "JSON"
    return draft


def _parsed(text: str, *, forgiving: bool) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        near = text[max(error.pos - 80, 0) : error.pos + 80]
        if forgiving and _TRAILING_COMMA.search(near):
            return json.loads(_TRAILING_COMMA.sub("", text))
        raise


def check_structure(data: bytes) -> None:
    """Refuse JSON that is too deep or too large, from its punctuation alone."""
    bare = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    bare = bare.replace(b'""', b"")
    if bare.count(b'"') > MAX_JSON_ARRAYS:
        raise MazeError(TOO_LARGE)
    bare = b"".join(bare.split(b'"')[::2]).translate(bytes.maketrans(b"{}", b"[]"))
    too_deep = f"this JSON is nested too deeply: the limit is {MAX_JSON_DEPTH} levels"
    if b"[" * (MAX_JSON_DEPTH + 1) in bare[:MAX_JSON_ARRAYS]:
        raise MazeError(too_deep)
    arrays = bare.count(b"[")
    if arrays > MAX_JSON_ARRAYS or bare.count(b"]") > MAX_JSON_ARRAYS:
        raise MazeError(f"this JSON is too large: the limit is {MAX_JSON_ARRAYS:,} arrays")
    values = bare.count(b",") - 2 * bare.count(b"[,]")  # a route's cells are not the maze's
    if values > MAX_SIDE**2 + MAX_SIDE + 100 or (values > _QUICK_VALUES and _is_oversized(bare)):
        raise MazeError(TOO_LARGE)
    brackets = bare.replace(b",", b"")
    for _ in range(MAX_JSON_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or brackets.count(b"[") > MAX_JSON_DEPTH:
        raise MazeError(too_deep)


def _is_oversized(bare: bytes) -> bool:
    """Measure the first array of rows, in JSON stripped to its brackets and commas."""
    at = bare.find(b"[[,,") + 1
    row = bare[at : bare.find(b"]", at) + 1]
    return len(row) > MAX_SIDE + 1 or bare.startswith((row + b",") * MAX_SIDE, at)


def _fields(value: Any) -> dict[str, Any]:
    """Return the object that holds the maze, with its keys in lower case and the rows as "maze"."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if not isinstance(value, dict):
        return {"maze": value}
    fields = {key.strip().lower(): item for key, item in value.items()}
    for key in _GRID_KEYS:
        if isinstance(fields.get(key), dict):
            return fields | _fields(fields[key])
        if isinstance(fields.get(key), list) or "\n" in str(fields.get(key)):
            return fields | {"maze": fields[key]}
    inner = [item for item in fields.values() if isinstance(item, dict)]
    if len(inner) == 1:
        return _fields(inner[0])
    raise MazeError('there is no maze in this JSON: it needs an array of rows as "maze" or "grid"')


def _read_fields(fields: dict[str, Any]) -> Draft:
    if fields.get("format") == "mazepy" and fields.get("version") not in (VERSION, str(VERSION)):
        raise MazeError(f"this JSON is not in format {VERSION}, and may need a newer mazepy")
    rows = _rows(fields)
    if all(isinstance(row, str) for row in rows):
        lines = [Line(*pair) for pair in enumerate(rows, 1)]
        if not (draft := read_thin_walls(lines, Header())):
            draft = _read_grid(enclosed_grid(lines, "row"), fields)
    else:
        draft = _read_grid(grid_of_values(enumerate(_checked(rows), 1), "row"), fields)
    start, goal = _ends(fields, draft.rows, draft.cols)
    if start or goal:
        draft.state_ends(start, goal, "the coordinates in the file")
        is_walled = not all(draft.is_open(cell) for cell in (start, goal) if cell)
        if is_walled and "wall" not in fields:
            draft.ends_doubt = "the ends were read as [row, column], which puts one on a wall"
    elif keys := [key for key in fields if key.startswith(("start", "goal", "end"))]:
        draft.ends_doubt = f"{keys[0][:30]!r} was skipped, as giving no end"
    draft.diagonal = str(fields.get("diagonal")).lower() in ("true", "1")
    if fields.get("costs"):
        _take_costs(draft, fields["costs"])
    return draft


def _rows(fields: dict[str, Any]) -> list[Any]:
    rows = fields["maze"]
    if isinstance(rows, str):
        return [line.text for line in split_lines(rows)]
    if not isinstance(rows, list) or not rows:
        raise MazeError("there is no maze in this JSON: it has no rows")
    if isinstance(rows[0], int | float):
        width = fields.get("width", fields.get("cols", fields.get("columns", len(rows))))
        if type(width) is not int or width < 1 or len(rows) % width:
            raise MazeError(f"the maze's {len(rows)} cells do not make rows of the width given")
        check_size(len(rows) // width, width)
        return split_rows(rows, width)
    check_size(len(rows), 1)
    return rows


def _checked(rows: list[Any]) -> list[list[Any]]:
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list):
            raise MazeError(f"row {number} of the maze is not an array of cells")
        if len(row) != len(rows[0]):
            raise MazeError(f"row {number} has {len(row)} cells, but row 1 has {len(rows[0])}")
    check_size(len(rows), len(rows[0]))
    return rows


def _read_grid(grid: Grid, fields: dict[str, Any]) -> Draft:
    start, goal = _ends(fields, grid.rows, grid.cols)
    known = [cell for cell in (start, goal) if cell]
    wall = str(fields["wall"]) if str(fields.get("wall")) in ("0", "1") else ""
    ends = [(known[0], known[-1])] if known else []
    return read_numbers(grid, ends, wall) or read_characters(grid)


def _ends(fields: dict[str, Any], rows: int, cols: int) -> tuple[Cell | None, Cell | None]:
    def end(name: str, keys: tuple[str, ...]) -> Cell | None:
        for key in (key + suffix for key in keys for suffix in ("", "pos", "_pos", "point")):
            if isinstance(fields.get(key), list | dict):
                return check_cell(name, _cell(name, fields[key]), rows, cols)
        return None

    return end("start", _START_KEYS), end("goal", _GOAL_KEYS)


def _cell(name: str, value: Any) -> Cell:
    if isinstance(value, dict):
        named = {key[:1].lower(): item for key, item in value.items()}
        value = [named.get("r", named.get("y")), named.get("c", named.get("x"))]
    texts = [str(item).strip().removesuffix(".0") for item in value[:3]]
    if len(texts) != 2 or not all(re.fullmatch("-?[0-9]{1,9}", text) for text in texts):
        raise MazeError(f"the {name} must be two whole numbers, [row, column]")
    return int(texts[0]), int(texts[1])


def _take_costs(draft: Draft, costs: Any) -> None:
    """Price the cells by "costs": the digits of each row, with 0 at the walls."""
    if isinstance(costs, list) and all(isinstance(row, str | list) for row in costs):
        costs = [row if isinstance(row, str) else "".join(map(str, row)) for row in costs]
        digits = "".join(costs).encode(errors="replace")
        cells = digits.translate(_FROM_DIGITS)
        is_whole = digits.isdigit() and split_rows(digits.decode(), draft.cols) == costs
        if is_whole and cells.translate(WITHOUT_COSTS) == draft.cells:
            draft.cells = cells
            return
    draft.warnings.append('"costs" was skipped: it must be rows of digits, with 0 at each wall')
