"""Walls by room: one value for each room, whose bits say which of its four sides are walls."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import permutations
from operator import or_
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.lines import Line
from mazepy.formats.readers.jsonfile import place_of, plain_keys
from mazepy.formats.table import BLANK, Table
from mazepy.maze import Cell, check_size, split_rows
from mazepy.messages import msg

Bits = tuple[int, ...]  # the bit that stands for north, east, south and west
NORTH, EAST, SOUTH, WEST = _COMPASS = (1, 2, 4, 8)

_SIDE_NAMES = [
    ("north", "n", "top", "up", "t", "u"),
    ("east", "e", "right", "r"),
    ("south", "s", "bottom", "down", "b", "d"),
    ("west", "w", "left", "l"),
]
_VALUES = {f"{value:{form}}": value for value in range(16) for form in ("d", "x", "X", "02x")}
_PYAMAZE_HEAD = re.compile(r"(?=.*\bcell\b)(?=.*\bE\b)(?=.*\bW\b)(?=.*\bN\b)(?=.*\bS\b)", re.I)
_NUMBER = re.compile(r"\b([0-9]{1,4})(?:\.0*+)?(?:E\+00)?\b", re.I)
_SIX_NUMBERS = re.compile(r"\W*+(\d{1,4})\W++(\d{1,4})" + r"\W++([01])" * 4 + r"\W*+")
_DISAGREE = msg("neighbouring rooms disagree about the wall between them")


def read_room_bits(table: Table) -> Table | None:
    """Read a table of values up to 15 as rooms, if neighbours agree in some order of the bits."""
    present = table.counts
    if len(present) < 3 or min(table.rows, table.cols) < 2 or not _VALUES.keys() >= set(present):
        return None
    if reduce(or_, map(_VALUES.__getitem__, present)) != sum(_COMPASS):
        return None
    values = bytes(_VALUES.get(symbol, 0) for symbol in table.symbols)
    return _in_any_order(split_rows(table.cells.translate(values.ljust(256)), table.cols))


def read_room_flags(rows: list[Any]) -> Table:
    """Read JSON with an object, or four flags, for each room."""
    if isinstance(rows[0], dict):
        rows = _arranged((place_of(room), room) for room in rows)
    check_size(2 * len(rows) + 1, 2 * len(rows[0]) + 1)
    rooms = [bytes(map(_flags, row)) for row in rows]
    across = [bytes(column) for column in zip(*rooms, strict=True)]  # if kept as grid[x][y]
    for each in (rooms, across):
        if _agree(each, _COMPASS):
            return _table(each, _COMPASS)
    if table := _in_any_order(rooms):
        return table
    raise MazeError(_DISAGREE)


def read_room_list(lines: list[Line]) -> Table | None:
    """Read a line for each room: pyamaze's CSV, or a micromouse .num file."""
    heads = [line for line in lines[:20] if _PYAMAZE_HEAD.match(line.text[:200])]
    rooms = _pyamaze_rooms(heads[0], lines) if heads else _micromouse_rooms(lines)
    if not rooms:
        return None
    rows = list(map(bytes, _arranged(rooms)))
    if not _agree(rows, _COMPASS):
        raise MazeError(_DISAGREE)
    return _table(rows, _COMPASS, is_set_wall=True)


def _pyamaze_rooms(head: Line, lines: list[Line]) -> list[tuple[Cell, int]]:
    """The columns are found by name, and 1 is a passage. Lines with no numbers are skipped."""
    names = re.findall(r"\b[YXNESW]\b", head.text.upper().replace("CELL", "Y X"))
    rooms: list[tuple[Cell, int]] = []
    for number, text in lines[head.number :]:
        room = dict(zip(names, map(int, _NUMBER.findall(text[:200])), strict=False))
        if room and (len(room) < 6 or max(room[side] for side in "NESW") > 1):
            if not rooms:
                return []  # the heading was only words
            raise MazeError(msg("line {line} is not a room and its four sides", line=number))
        if room:
            rooms.append(((room["Y"], room["X"]), _flags([1 - room[side] for side in "NESW"])))
    return rooms


def _micromouse_rooms(lines: list[Line]) -> list[tuple[Cell, int]]:
    """Each line has x, y from the bottom, and the four walls. A title may stand above."""
    rooms = []
    for number, text in lines:
        if fields := _SIX_NUMBERS.fullmatch(text):
            x, y, *flags = map(int, fields.groups())
            rooms.append(((-y, x), _flags(flags)))
        elif text.strip() and (rooms or number > 9):
            return []
    places = {place for place, _ in rooms}
    is_matrix = len(places) < max(len(rooms), 6) or max(x for _, x in places) < 1  # six wide
    return [] if is_matrix else rooms


def read_maz(data: bytes) -> Table | None:
    """Read a binary micromouse file: a byte for each room, by columns from the bottom left."""
    side = {256: 16, 1024: 32}.get(len(data))
    if side is None or max(data) > 15:
        return None
    rooms = [data[y::side] for y in reversed(range(side))]
    return _table(rooms, _COMPASS, is_set_wall=True) if _agree(rooms, _COMPASS) else None


def _arranged(rooms: Iterable[tuple[Cell, Any]]) -> list[list[Any]]:
    by_place = dict(rooms)
    ys, xs = (sorted({place[axis] for place in by_place}) for axis in (0, 1))
    if not by_place or len(ys) * len(xs) != len(by_place):
        raise MazeError(msg("some rooms are missing; the file may be cut off"))
    return [[by_place[y, x] for x in xs] for y in ys]


def _flags(room: Any) -> int:
    if isinstance(room, dict):
        named = {re.sub("walls?|has", "", key): item for key, item in plain_keys(room).items()}
        if isinstance(named.get(""), dict | list):  # the key was "walls"
            return _flags(named[""])
        room = [next((named[key] for key in keys if key in named), None) for keys in _SIDE_NAMES]
    if not isinstance(room, list) or len(room) != 4 or any(flag not in (0, 1) for flag in room):
        raise MazeError(msg("a cell must be a number, a character, or a room's four walls"))
    return sum(side for side, flag in zip(_COMPASS, room, strict=True) if flag)


def _in_any_order(rooms: list[bytes]) -> Table | None:
    sample = [row[:64] for row in rooms[:64]]
    orders = [bits for bits in permutations(_COMPASS) if _agree(sample, bits)]
    bits = max(orders, key=lambda bits: abs(_closure(rooms, bits) - 0.5), default=None)
    is_walled = bits is not None and abs(_closure(rooms, bits) - 0.5) >= 0.25
    return _table(rooms, bits) if bits and is_walled and _agree(rooms, bits) else None


def _side(rooms: bytes, bit: int) -> bytes:
    """Return 1 for each room that has the bit, and 0 for the others."""
    return rooms.translate((bytes(bit) + b"\1" * bit) * (128 // bit))


def _agree(rooms: Sequence[bytes], bits: Bits) -> bool:
    north, east, south, west = bits
    return _side(b"".join(rooms[:-1]), south) == _side(b"".join(rooms[1:]), north) and all(
        _side(row[:-1], east) == _side(row[1:], west) for row in rooms
    )


def _closure(rooms: Sequence[bytes], bits: Bits) -> float:
    """Return the share of the outer sides whose bit is set."""
    edges = rooms[0], bytes(r[-1] for r in rooms), rooms[-1], bytes(r[0] for r in rooms)
    outer = b"".join(map(_side, edges, bits))
    return outer.count(1) / len(outer)


def _table(rooms: Sequence[bytes], bits: Bits, *, is_set_wall: bool = False) -> Table:
    """A set bit is a wall or else a passage, whichever closes the outer wall."""
    north, east, south, west = bits
    _, cols = check_size(2 * len(rooms) + 1, 2 * len(rooms[0]) + 1)
    if not is_set_wall and _closure(rooms, bits) < 0.5:
        rooms = [row.translate(bytes(range(255, -1, -1))) for row in rooms]
    posts, passages, cells = bytearray(b"\1" * cols), bytearray(cols), bytearray()
    for row in rooms:
        posts[1::2] = _side(row, north)
        passages[::2] = _side(row, west) + _side(row[-1:], east)
        cells += posts + passages
    posts[1::2] = _side(rooms[-1], south)
    kind = msg("walls by room")
    return Table(kind, cols, bytes(cells + posts), [BLANK, "#"], has_rooms=True).fixed("#")
