"""Walls by room: one value for each room, whose bits say which of its four sides are walls."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from itertools import pairwise, permutations
from operator import mul, or_
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.sources import Line
from mazepy.formats.table import BLANK, Table
from mazepy.guessing.vocabulary import plain_keys
from mazepy.maze import Cell, check_size, split_rows
from mazepy.messages import msg

Bits = tuple[int, ...]  # the bit that stands for north, east, south and west
NORTH, EAST, SOUTH, WEST = _COMPASS = (1, 2, 4, 8)

_SIDES = dict.fromkeys(["north", "n", "top", "up", "t", "u"], NORTH)
_SIDES |= dict.fromkeys(["east", "e", "right", "r"], EAST)
_SIDES |= dict.fromkeys(["south", "s", "bottom", "down", "b", "d"], SOUTH)
_SIDES |= dict.fromkeys(["west", "w", "left", "l"], WEST)
_SIDES_KEYS = ["walls", "wall", "haswall", "sides", "borders", "edges", "doors", "exits", "open"]
_SIDES_KEYS += ["openings", "passages", "links", "connections", "neighbors", "neighbours", "value"]
_OF_A_CELL = {"wall", "iswall", "blocked", "obstacle", "walkable", "passable"}
_VALUES = {f"{value:{form}}": value for value in range(16) for form in ("d", "x", "02x", "04b")}
_LETTERED = {
    "".join(letters): sum(map(_SIDES.__getitem__, letters))
    for compass in ("nesw", "urdl", "trbl")
    for count in range(1, 5)
    for letters in permutations(compass, count)
}
_PYAMAZE_HEAD = re.compile(r"(?=.*\bcell\b)(?=.*\bE\b)(?=.*\bW\b)(?=.*\bN\b)(?=.*\bS\b)", re.I)
_NUMBER = re.compile(r"\b([0-9]{1,4})(?:\.0*+)?(?:E\+00)?\b", re.I)
_SIX_NUMBERS = re.compile(r"\W*+(\d{1,4})\W++(\d{1,4})" + r"\W++([01])" * 4 + r"\W*+")
_MAZ_SIDES = {256: 16, 1024: 32}  # in rooms, by the file's length
_ALL_SIDES = sum(_COMPASS)
_FEWEST_VALUES = 3  # a table with fewer is a grid of blocks
_WALLED = 0.75  # the share of the outer sides that are alike
_MOST_TITLE_LINES, _LONGEST_LINE = 20, 200
_NUM_FIELDS = 6  # x, y and four sides
# The outer walls of each room of the smallest .num file, by its place.
_CORNERS = {(0, 0): SOUTH | WEST, (0, 1): SOUTH | EAST}
_CORNERS |= {(-1, 0): NORTH | WEST, (-1, 1): NORTH | EAST}
_SAMPLED_ROOMS = 64  # on a side, on which each order of the bits is tried
NOT_A_CELL = msg("a cell must be a number, a character, or a room's four walls")
_DISAGREE = msg("neighbouring rooms disagree about the wall between them")


def read_room_bits(table: Table) -> Table | None:
    """Read values up to 15, or the letters of sides, as rooms if they can be nothing else."""
    present = {symbol.lower() for symbol in table.counts}
    values = next((each for each in (_VALUES, _LETTERED) if each.keys() >= present), None)
    if len(present) < _FEWEST_VALUES or not values:
        return None
    codes = bytes(values.get(symbol.lower(), 0) for symbol in table.symbols)
    used = reduce(or_, map(values.__getitem__, present))
    rooms = split_rows(table.cells.translate(codes.ljust(256)), table.cols)
    if used == _ALL_SIDES and table.side > 1:
        return _in_any_order(rooms)
    if used != 1 | 2 or table.side <= 2 or table.counts.get("2", 0) < 2:  # a lone 2 is the start
        return None
    for one, two in (EAST, SOUTH), (SOUTH, EAST):
        sides = bytes([0, one, two, one | two]).ljust(256)
        whole = _with_four_sides([row.translate(sides) for row in rooms], EAST, SOUTH)
        shut = _ALL_SIDES if whole and _closure(whole, _COMPASS) > 1 / 2 else 0
        if whole and shut not in b"".join(whole):  # blocks with a border would give shut rooms
            return _table(whole, _COMPASS)
    return None


def read_room_flags(rows: list[Any]) -> tuple[Table, list[Any]]:
    """Read an object, four flags or the names of some sides, for each room.

    The rooms may be kept by columns, as grid[x][y], so return them by rows too.
    """
    check_size(2 * len(rows) + 1, 2 * len(rows[0]) + 1)
    rooms = [bytes(map(_flags, row)) for row in rows]
    across = [bytes(column) for column in zip(*rooms, strict=True)]
    sides = named_sides(rows[0][0]) if isinstance(rows[0][0], dict) else {}
    layouts = (rooms, rows), (across, list(zip(*rows, strict=True)))
    for each, records in layouts:
        if len(sides) == 2 and (whole := _with_four_sides(each, *sides)):
            return _table(whole, _COMPASS), records
        if len(sides) != 2 and _agree(each, _COMPASS):
            return _table(each, _COMPASS), records
    for each, records in layouts if len(sides) != 2 else ():
        if table := _in_any_order(each):
            return table, records
    raise MazeError(NOT_A_CELL if len(sides) == 2 else _DISAGREE)


def read_room_rows(table: Table, size: list[int]) -> Table | None:
    """Read a table with a row for each of so many rooms: four flags, or the names of sides."""
    if table.cols > len(_COMPASS) or table.rows != size[0] * size[1] or min(size) < 2:
        return None
    words = [re.sub(r"\W", "", symbol).lower() for symbol in table.symbols]
    rows = [[words[code] for code in row] for row in split_rows(table.cells, table.cols)]
    is_named = all(word in _SIDES for row in rows for word in row if word)
    rooms = [
        [*filter(None, row)] if is_named else [word not in ("", "0", "false") for word in row]
        for row in rows
    ]
    for width in size[::-1]:
        with suppress(MazeError):
            return read_room_flags(split_rows(rooms, width))[0]
    return None


def read_room_list(lines: list[Line]) -> Table | None:
    """Read a line for each room: pyamaze's CSV, or a micromouse .num file."""
    heads = [
        line for line in lines[:_MOST_TITLE_LINES] if _PYAMAZE_HEAD.match(line.text[:_LONGEST_LINE])
    ]
    rooms = _pyamaze_rooms(heads[0], lines) if heads else _micromouse_rooms(lines)
    if not rooms:
        return None
    rows = list(map(bytes, arranged(rooms)))
    if _agree(rows, _COMPASS):
        return _table(rows, _COMPASS, is_set_wall=True)
    if heads or is_num(lines):
        raise MazeError(_DISAGREE)
    return None  # the first line may name the columns otherwise


def is_num(lines: list[Line]) -> bool:
    """Tell whether a list of rooms begins as a micromouse .num file does, with no heading."""
    return bool(_SIX_NUMBERS.fullmatch(lines[0].text))


def _pyamaze_rooms(head: Line, lines: list[Line]) -> list[tuple[Cell, int]]:
    """The columns are found by name, and 1 is a passage. Lines with no numbers are skipped."""
    names = re.findall(r"\b[YXNESW]\b", head.text.upper().replace("CELL", "Y X"))
    rooms: list[tuple[Cell, int]] = []
    for number, text in lines[head.number :]:
        room = dict(zip(names, map(int, _NUMBER.findall(text[:_LONGEST_LINE])), strict=False))
        if room and (len(room) < _NUM_FIELDS or max(room[side] for side in "NESW") > 1):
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
        elif text.strip() and (rooms or number > _MOST_TITLE_LINES):
            return []
    # A matrix that is six cells wide looks the same, but it has few different "places".
    by_place = dict(rooms)
    is_smallest = all(by_place.get(at, 0) & walls == walls for at, walls in _CORNERS.items())
    is_list = len(by_place) == len(rooms) and (len(rooms) > len(_CORNERS) + 1 or is_smallest)
    return rooms if is_list else []


def read_maz(data: bytes) -> Table | None:
    """Read a binary micromouse file: a byte for each room, by columns from the bottom left."""
    side = _MAZ_SIDES.get(len(data))
    if side is None or max(data) > _ALL_SIDES:
        return None
    rooms = [data[y::side] for y in reversed(range(side))]
    return _table(rooms, _COMPASS, is_set_wall=True) if _agree(rooms, _COMPASS) else None


def arranged(rooms: Iterable[tuple[Cell, Any]]) -> list[list[Any]]:
    by_place = dict(rooms)
    ys, xs = (sorted({place[axis] for place in by_place}) for axis in (0, 1))
    if not by_place or len(ys) * len(xs) != len(by_place):
        raise MazeError(msg("some rooms are missing; the file may be cut off"))
    return [[by_place[y, x] for x in xs] for y in ys]


def sides_field(room: dict[str, Any]) -> Any:
    """Return the list or object in which a room keeps its sides, if it has one."""
    named = plain_keys(room)
    is_cell = not _OF_A_CELL.isdisjoint(named)  # then its neighbours say nothing of walls
    fields = (named.get(key) for key in (_SIDES_KEYS[:2] if is_cell else _SIDES_KEYS))
    return next((field for field in fields if isinstance(field, list | dict)), None)


def named_sides(room: dict[str, Any]) -> dict[int, Any]:
    """Return what an object says of each side that it names."""
    named = {re.sub("walls?|has", "", key): item for key, item in plain_keys(room).items()}
    sides = {_SIDES[key]: named[key] for key in reversed(_SIDES) if key in named}
    inner = sides_field(room) if len(sides) < len(_COMPASS) else None
    if isinstance(inner, dict):
        return named_sides(inner)
    if isinstance(inner, list) and not any(isinstance(each, list | dict) for each in inner):
        return {side: _flags(inner) & side > 0 for side in _COMPASS}
    return {side: sides[side] for side in _COMPASS if side in sides} if len(sides) > 1 else {}


def _flags(room: Any) -> int:
    if isinstance(room, list) and all(str(name).lower() in _SIDES for name in room):
        return reduce(or_, (_SIDES[name.lower()] for name in room), 0)
    if isinstance(room, list) and len(room) == len(_COMPASS):
        sides = dict(zip(_COMPASS, room, strict=True))
    else:
        sides = named_sides(room) if isinstance(room, dict) else {}
    if len(sides) not in (2, len(_COMPASS)) or any(flag not in (0, 1) for flag in sides.values()):
        raise MazeError(NOT_A_CELL)
    return sum(side for side, flag in sides.items() if flag)


def _with_four_sides(rooms: list[bytes], *sides: int) -> list[bytes] | None:
    """Fill in the sides that rooms leave to their neighbours, if the two given close the maze."""
    level, upright = sorted(sides, key=lambda side: side in (EAST, WEST))
    if level not in (NORTH, SOUTH) or upright not in (EAST, WEST):
        return None
    levels, uprights = ([_side(row, side) for row in rooms] for side in (level, upright))
    outer = levels[-(level == SOUTH)] + bytes(row[-(upright == EAST)] for row in uprights)
    wall = bytes([max(outer, key=outer.count)])
    if len(outer) - outer.count(wall) > min(2, len(outer) // 4):
        return None
    levels.insert(0 if level == SOUTH else len(levels), wall * len(rooms[0]))
    uprights = [wall + row if upright == EAST else row + wall for row in uprights]
    whole = []
    for (above, below), row in zip(pairwise(levels), uprights, strict=True):
        flags = map(int.from_bytes, (above, row[1:], below, row[:-1]))  # a byte for each room
        whole.append(sum(map(mul, flags, _COMPASS)).to_bytes(len(above)))
    return whole


def _in_any_order(rooms: list[bytes]) -> Table | None:
    """Find an order of the bits on which neighbours agree, and which gives an outer wall."""
    sample = [row[:_SAMPLED_ROOMS] for row in rooms[:_SAMPLED_ROOMS]]
    orders = [bits for bits in permutations(_COMPASS) if _agree(sample, bits)]
    alike = {bits: max(share := _closure(rooms, bits), 1 - share) for bits in orders}
    bits = max(alike, key=alike.__getitem__, default=None)
    return _table(rooms, bits) if bits and alike[bits] >= _WALLED and _agree(rooms, bits) else None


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
    """Make cells of the rooms. A set bit means wall or passage, whichever closes the border."""
    north, east, south, west = bits
    _, cols = check_size(2 * len(rooms) + 1, 2 * len(rooms[0]) + 1)
    if not is_set_wall and _closure(rooms, bits) < 1 / 2:
        rooms = [row.translate(bytes(range(255, -1, -1))) for row in rooms]
    posts, passages, cells = bytearray(b"\1" * cols), bytearray(cols), bytearray()
    for row in rooms:
        posts[1::2] = _side(row, north)
        passages[::2] = _side(row, west) + _side(row[-1:], east)
        cells += posts + passages
    posts[1::2] = _side(rooms[-1], south)
    kind = msg("walls by room")
    return Table(kind, cols, bytes(cells + posts), [BLANK, "#"], has_rooms=True).fixed("#")
