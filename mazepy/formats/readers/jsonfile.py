"""JSON, which is measured before it is parsed."""

import json
import re
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.sources import MAX_DEPTH, MAX_JSON_ARRAYS, TOO_LARGE
from mazepy.maze import MAX_SIDE
from mazepy.messages import listed, msg
from mazepy.rooms.maze import RoomMaze
from mazepy.rooms.tilings import stored_tiling

VERSION, ROOMS_VERSION = 1, 2  # of a grid of blocks, and of a maze of rooms

_PREAMBLE = 1000  # characters within which an object must begin
_MOST_EDITED = 200_000  # characters of an object that may have been typed, with a comma too many
_QUICK_VALUES = 2_000_000  # so many parse at once, and are then measured exactly
_OBJECT = re.compile(r'(?:\[\s*+){0,2}+\{(?=\s*+(?:"[^"]*+"\s*+:|\}\s*+\Z))')
_OF_ROOMS = re.compile(r'"format"\s*:\s*"mazepy"[^\[]*"tiling"')
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{},"'))


def read_json(text: str) -> Any:
    """Return a RoomMaze if mazepy wrote one, or else the lists and dicts that `text` holds.

    Return None if it is not JSON, since it may still be a program.
    """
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
        value = None
    is_ours = isinstance(value, dict) and value.get("format") == "mazepy"
    if is_ours and value.get("version") == ROOMS_VERSION and "tiling" in value:
        return _room_maze(value)
    if is_ours and value.get("version") not in (VERSION, str(VERSION)):
        raise MazeError(msg("this JSON is of a version that needs a newer mazepy"))
    if _OF_ROOMS.search(body, 0, _PREAMBLE):  # its doors would be misread as blocks
        raise MazeError(msg("this JSON of a maze of rooms is damaged or cut off"))
    return value


def _room_maze(fields: dict[str, Any]) -> RoomMaze:
    """Read `doors`: a list for each row, with each room's doors, or null outside the shape."""
    if missing := [
        name for name in ("rows", "cols", "start", "goal", "doors") if name not in fields
    ]:
        raise MazeError(msg("this JSON lacks {names}", names=listed(missing)))
    tiling, rows = stored_tiling(fields["tiling"], fields["rows"], fields["cols"]), fields["doors"]
    try:
        is_whole = list(map(len, rows)) == list(map(tiling.length, range(tiling.rows)))
        cells = [bytes(doors is not None for doors in row) for row in rows]
        sides = [bytes(0 if doors is None else doors for doors in row) for row in rows]
    except (TypeError, ValueError):
        is_whole = False
    if not is_whole:
        raise MazeError(
            msg("doors must hold, row by row, a number from 0 to 255 or null for each room")
        )
    tables = (b"".join(row.ljust(tiling.cols, b"\0") for row in each) for each in (cells, sides))
    return RoomMaze(tiling, next(tables), next(tables), fields["start"], fields["goal"])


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
