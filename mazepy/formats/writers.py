"""The data formats: text, CSV, JSON and Moving AI maps."""

import json
from array import array
from collections.abc import Callable, Iterator
from functools import partial

from mazepy.drawing.scene import Item, Lines, Scene, lines_of, scene_of
from mazepy.drawing.thin.ink import has_solid_rooms
from mazepy.drawing.thin.text import draw_thin_text
from mazepy.drawing.tiled import tiled_scene
from mazepy.errors import MazeError
from mazepy.formats import pictures
from mazepy.formats.losses import losses, thin_rooms
from mazepy.formats.mms import MMS_FORMATS, write_for_mms
from mazepy.formats.readers import jsonfile
from mazepy.formats.readers.text import read_bare, stamp, thin_stamp
from mazepy.formats.results import Written
from mazepy.formats.sources import check_length
from mazepy.formats.table import SHORTEST_OPEN_ROUTE, rim, unmarked_ends
from mazepy.maze import FLOOR, WALL, Maze, has_terrain, is_plain, split_rows
from mazepy.meeting import Walk
from mazepy.messages import listed, msg
from mazepy.rooms import RoomMaze, Rooms, check_blocks, plan
from mazepy.search import Route

_FEWEST_ROOMS = 3  # along a side, for thin text with no first line: each side then shows a wall
_PICTURES = ("png", "svg", "pdf")
_SLICE = 1 << 16  # cells of a line that are put into words at once


def write(item: Item, format: str, walls: str = "blocks") -> Written:
    if format in MMS_FORMATS:
        return write_for_mms(item, format)
    if tiled := tiled_scene(item):
        if format in _PICTURES:
            return Written(pictures.of_tiled(tiled, format))
        if format == "json":
            return Written(_json_of_rooms(item, tiled.maze))
        if format in ("text", "txt", "csv", "map"):
            check_blocks(tiled.maze, msg("the format {name}, unlike json,", name=format))
    if not isinstance(format, str) or format not in _WRITERS:
        raise MazeError(
            msg(
                "there is no format {given}: choose from {names}",
                given=repr(format),
                names=listed([*_WRITERS, *MMS_FORMATS]),
            )
        )
    scene = scene_of(item)
    rooms = thin_rooms(scene.maze, format, walls)
    data = _thin(scene, rooms, format) if rooms else _WRITERS[format](item, scene)
    shown = {"has_route": "route" in scene.lines, "has_trails": "a" in scene.lines}
    lost = losses(scene.maze, format, walls, **shown)
    try:
        check_length(len(data))
        if format == "json":
            jsonfile.check_structure(data)
    except MazeError:
        lost += (msg("the file is too large for mazepy to read back"),)
    return Written(data, lost)


def _text(item: Item, scene: Scene) -> bytes:
    if isinstance(item, Route) and scene.lines:
        return _stamped_if_needed(item.drawing().rstrip("\n") + "\n", scene, csv=False)
    cells = _painted(scene, ground=b"#.23456789", ends=b"SG", trails=b"ab*")
    body = b"\n".join(split_rows(cells, scene.maze.cols)).decode() + "\n"
    return _stamped_if_needed(body, scene, csv=False)


def _csv(item: Item, scene: Scene) -> bytes:
    maze = scene.maze
    if isinstance(item, Route) and scene.lines:
        numbers = array("i", (-(cell == WALL) for cell in maze.cells))  # `item.matrix()`, packed
        for number, at in enumerate(scene.lines["route"], 1):
            numbers[at] = number
        rows = [",".join(map(str, row)) for row in split_rows(numbers, maze.cols)]
    else:
        has_costs = has_terrain(maze) and not scene.lines
        ground, ends = (b"#023456789", b"") if has_costs else (b"#000000000", b"23")
        cells = _painted(scene, ground, ends, trails=b"456")
        rows = [_separated(row).replace("#", "-1") for row in split_rows(cells, maze.cols)]
    return _stamped_if_needed("\n".join(rows) + "\n", scene, csv=True)


def _painted(scene: Scene, ground: bytes, ends: bytes, trails: bytes) -> bytes:
    """Return a character a cell: by cost, for the start and goal, and for trail A, B or both."""
    maze = scene.maze
    cells = bytearray(maze.cells.translate(ground.ljust(256)))
    walkers = bytearray(len(cells))
    for bit, walker in ((1, "a"), (2, "b")):
        for at in scene.lines.get(walker, ()):
            if maze.cells[at]:
                walkers[at] |= bit
                cells[at] = trails[walkers[at] - 1]
    for (row, col), mark in reversed(list(zip((maze.start, maze.goal), ends, strict=False))):
        if maze.cost((row, col)) == FLOOR:  # a mark must not hide a wall or a cost
            cells[row * maze.cols + col] = mark
    return bytes(cells)


def _separated(row: bytes) -> str:
    spaced = bytearray(b",") * (2 * len(row) - 1)
    spaced[::2] = row
    return spaced.decode()


def _stamped_if_needed(body: str, scene: Scene, *, csv: bool) -> bytes:
    """Leave the rows bare if they are one of the bare forms of this maze; else state the rest."""
    maze, terrain = scene.maze, has_terrain(scene.maze)
    if terrain or maze.diagonal or "a" in scene.lines or _could_mislead(body):
        is_bare = False
    elif csv and scene.lines:  # a numbered route, which is too slow to read back
        is_bare = WALL in maze.cells or len(scene.lines["route"]) >= SHORTEST_OPEN_ROUTE
    else:
        is_bare = _reads_back(body, maze)
    opening = "" if is_bare else stamp(maze, csv=csv, costs=terrain and not scene.lines)
    return (opening + body).encode()


def _reads_back(body: str, maze: Maze) -> bool:
    table = read_bare(body)
    if table is None or (table.cols, table.grounds(table.roles)) != (maze.cols, maze.cells):
        return False
    marks = [
        symbol for end in ("start", "goal") for symbol, role in table.roles.items() if role == end
    ]
    ends = tuple(table.find(mark)[0] for mark in marks if mark in table.symbols)
    return (ends or unmarked_ends(maze)[:2]) == (maze.start, maze.goal)


def _could_mislead(body: str) -> bool:
    """Tell a matrix whose first row counts like column labels, or a column that hides its -1s."""
    first = body[: body.index("\n")].split(",")
    if len(first) > 1:
        return len(first) > 4 and first == list(map(str, range(len(first))))
    rows = body.split() if first[0].isdigit() and "#" not in body else [""]
    is_wide = any(len(row) > 1 for row in rows)
    return is_wide and "-1" not in (rows[len(rows) // 2], rows[-1])


def _json(item: Item, scene: Scene) -> bytes:
    maze = scene.maze
    walls = split_rows(maze.cells.translate(b"1".ljust(256, b"0")), maze.cols)
    plain = {"format": "mazepy", "version": jsonfile.VERSION, "rows": maze.rows, "cols": maze.cols}
    plain |= {"start": maze.start, "goal": maze.goal, "diagonal": maze.diagonal, "wall": 1}
    tables = {"maze": [f"[{_separated(row)}]" for row in walls]}
    if has_terrain(maze):
        digits = maze.cells.translate(b"0123456789".ljust(256)).decode()
        tables["costs"] = [f'"{row}"' for row in split_rows(digits, maze.cols)]
    return _json_object(item, scene.lines, plain, tables)


def _json_of_rooms(item: Item, maze: RoomMaze) -> bytes:
    tiling = maze.tiling
    plain = {"format": "mazepy", "version": jsonfile.ROOMS_VERSION, "tiling": tiling.name}
    plain |= {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goal": maze.goal}
    rooms = [
        str(doors) if cell else "null" for cell, doors in zip(maze.cells, maze.doors, strict=True)
    ]
    rows = (row[: tiling.length(n)] for n, row in enumerate(split_rows(rooms, maze.cols)))
    return _json_object(
        item, lines_of(item), plain, {"doors": [f"[{','.join(row)}]" for row in rows]}
    )


def _json_object(
    item: Item, lines: Lines, plain: dict[str, object], tables: dict[str, list[str]]
) -> bytes:
    fields = {key: json.dumps(value) for key, value in plain.items()}
    fields |= {key: _one_a_line(rows) for key, rows in tables.items()}
    body = ",\n".join(f'  "{key}": {value}' for key, value in fields.items())
    return b"".join([f"{{\n{body}".encode(), *_results(item, lines), b"\n}\n"])


def _one_a_line(rows: list[str]) -> str:
    return "[\n    " + ",\n    ".join(rows) + "\n  ]"


def _results(item: Item, lines: Lines) -> Iterator[bytes]:
    """Yield a route's or a walk's fields in pieces, since a line may have millions of cells."""
    facts: dict[str, object]
    if isinstance(item, Route):
        facts, lines = {"steps": item.steps, "cost": item.cost}, {"path": lines.get("route", ())}
    elif isinstance(item, Walk):
        facts = {"outcome": item.outcome, "step": item.step, "cell": item.cell}
        lines = {f"trail_{walker}": line for walker, line in lines.items()}
    else:
        return
    for key, value in facts.items():
        yield f',\n  "{key}": {json.dumps(value, separators=(",", ":"))}'.encode()
    cols = item.maze.cols
    for key, line in lines.items():
        yield f',\n  "{key}": ['.encode()
        for first in range(0, len(line), _SLICE):
            cells = ",".join(f"[{at // cols},{at % cols}]" for at in line[first : first + _SLICE])
            yield (f",{cells}" if first else cells).encode()
        yield b"]"


def _map(item: Item, scene: Scene) -> bytes:
    maze = scene.maze
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n".encode()
    rows = split_rows(maze.cells.translate(b"@".ljust(256, b".")), maze.cols)
    return header + b"\n".join(rows) + b"\n"


def _thin(scene: Scene, rooms: Rooms, format: str) -> bytes:
    if format in _PICTURES:
        return pictures.of_grid(scene, format, rooms)
    opening = "" if _thin_text_says_all(scene, rooms) else thin_stamp(scene.maze, rooms)
    return (opening + draw_thin_text(scene, rooms)).encode()


def _thin_text_says_all(scene: Scene, rooms: Rooms) -> bool:
    """Tell a classic drawing: open rooms, S and G, in an outer wall with two gaps at most."""
    maze = scene.maze
    if not is_plain(maze) or "a" in scene.lines or min(rooms.rows, rooms.cols) < _FEWEST_ROOMS:
        return False
    is_walled = (maze.rows, maze.cols) == (2 * rooms.rows + 1, 2 * rooms.cols + 1)
    gaps = sum(maze.cells[at] != WALL for at in rim(maze.rows, maze.cols))
    is_marked = maze.start != maze.goal and maze.is_open(maze.start) and maze.is_open(maze.goal)
    return is_walled and gaps <= 2 and is_marked and not has_solid_rooms(plan(maze, rooms))


def _picture(format: str, item: Item, scene: Scene) -> bytes:
    return pictures.of_grid(scene, format)


_WRITERS: dict[str, Callable[[Item, Scene], bytes]] = {
    "text": _text,
    "txt": _text,
    "csv": _csv,
    "json": _json,
    "map": _map,
    **{format: partial(_picture, format) for format in _PICTURES},
}
