"""Writes a maze, a route or a walk as text, CSV, JSON, a Moving AI map or a picture."""

import json
from array import array
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from mazepy.drawing.figures import figure_of, has_solid_rooms
from mazepy.drawing.scene import Contents, Item, Lines, contents_of
from mazepy.drawing.shapes import Figure
from mazepy.drawing.svg import maze_svg
from mazepy.errors import MazeError
from mazepy.formats.enclosure import enclose
from mazepy.formats.losses import grid_for, losses, thin_rooms
from mazepy.formats.mms import MMS_FORMATS, write_for_mms
from mazepy.formats.readers import jsonfile
from mazepy.formats.readers.text import read_bare, stamp, thin_stamp
from mazepy.formats.results import Written
from mazepy.formats.sources import check_length
from mazepy.formats.table import SHORTEST_OPEN_ROUTE, rim, unmarked_ends
from mazepy.maze import FLOOR, WALL, Maze, has_terrain, is_plain, split_rows
from mazepy.meeting import Walk
from mazepy.messages import listed, msg
from mazepy.rooms import RoomMaze, Rooms, as_blocks, plan, rooms_of
from mazepy.rooms.blocks import MOST_ROOMS
from mazepy.rooms.contest import is_for_a_mouse
from mazepy.search import Route

_FEWEST_ROOMS = 3  # along a side, for thin text with no first line: each side then shows a wall
_SMALLEST_ROOM, _LARGEST_ROOM = 4, 96  # pixels
_PDF_SIDE, _PDF_MARGIN = 180, 10  # mm; so the page fits on A4 and on Letter
_SLICE = 1 << 16  # cells of a line that are put into words at once


def write(item: Item, format: str, walls: str = "blocks", grid: Maze | None = None) -> Written:
    """`grid` is what a maze of square rooms becomes in a format that holds only grids."""
    names = [*_OF_GRIDS, *_OF_ANY_MAZE, *MMS_FORMATS]
    if not isinstance(format, str) or format not in names:
        problem = msg(
            "there is no format {given}: choose from {names}",
            given=repr(format),
            names=listed(names),
        )
        raise MazeError(problem)
    contents = contents_of(item)
    if format in MMS_FORMATS:
        return write_for_mms(item, format)
    if format in _OF_GRIDS:
        maze = contents.maze
        if isinstance(maze, RoomMaze):
            maze = grid or grid_for(maze, format)
            contents = _on_grid(contents, maze)
            if isinstance(item, Route):
                path = tuple(divmod(at, maze.cols) for at in contents.lines.get("route", ()))
                item = replace(item, maze=maze, path=path)
        contents = contents._replace(rooms=thin_rooms(maze, format, walls))
        data = _OF_GRIDS[format](item, contents, maze)
    else:
        contents = contents._replace(rooms=thin_rooms(contents.maze, format, walls))
        data = _OF_ANY_MAZE[format](item, contents)
    shown = {"has_route": "route" in contents.lines, "has_trails": "trail-a" in contents.lines}
    lost = losses(contents.maze, format, walls, **shown)
    try:
        check_length(len(data))
        if format == "json":
            jsonfile.check_structure(data)
    except MazeError:
        lost += (msg("the file is too large for mazepy to read back"),)
    return Written(data, lost)


def _on_grid(contents: Contents, grid: Maze) -> Contents:
    """Move what lies in square rooms on to their grid, where each door is a cell too."""
    cols, lines = contents.maze.cols, Lines()
    rim = int(grid.cols > 2 * cols)  # the first room is inside any outer wall
    for name, places in contents.lines.items():
        rooms = [(rim + 2 * (at // cols)) * grid.cols + rim + 2 * (at % cols) for at in places]
        steps = (((here + there) // 2, there) for here, there in pairwise(rooms))
        lines[name] = [rooms[0], *(at for step in steps for at in step)]
    room = contents.meeting
    return Contents(grid, lines, (rim + 2 * room[0], rim + 2 * room[1]) if room else None)


# Text and CSV


def _text(item: Item, contents: Contents, maze: Maze) -> bytes:
    if rooms := contents.rooms:
        opening = "" if _thin_text_says_all(contents, maze, rooms) else thin_stamp(maze, rooms)
        return (opening + thin_text(contents, maze, rooms)).encode()
    if isinstance(item, Route) and contents.lines:
        return _stamped_if_needed(item.drawing().rstrip("\n") + "\n", contents, maze, csv=False)
    cells = _painted(contents, ground=b"#.23456789", ends=b"SG", trails=b"ab*")
    body = b"\n".join(split_rows(cells, maze.cols)).decode() + "\n"
    return _stamped_if_needed(body, contents, maze, csv=False)


def _csv(item: Item, contents: Contents, maze: Maze) -> bytes:
    if isinstance(item, Route) and contents.lines:
        numbers = array("i", (-(cell == WALL) for cell in maze.cells))  # `item.matrix()`, packed
        for number, at in enumerate(contents.lines["route"], 1):
            numbers[at] = number
        rows = [",".join(map(str, row)) for row in split_rows(numbers, maze.cols)]
    else:
        has_costs = has_terrain(maze) and not contents.lines
        ground, ends = (b"#023456789", b"") if has_costs else (b"#000000000", b"23")
        cells = _painted(contents, ground, ends, trails=b"456")
        rows = [_separated(row).replace("#", "-1") for row in split_rows(cells, maze.cols)]
    return _stamped_if_needed("\n".join(rows) + "\n", contents, maze, csv=True)


def _painted(contents: Contents, ground: bytes, ends: bytes, trails: bytes) -> bytes:
    """Return a character a cell: by cost, for the start and goal, and for trail A, B or both."""
    maze = contents.maze
    cells = bytearray(maze.cells.translate(ground.ljust(256)))
    walkers = bytearray(len(cells))
    for bit, walker in ((1, "trail-a"), (2, "trail-b")):
        for at in contents.lines.get(walker, ()):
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


def _stamped_if_needed(body: str, contents: Contents, maze: Maze, *, csv: bool) -> bytes:
    """Add the first line that states the size and the ends, unless the rows alone tell all."""
    terrain = has_terrain(maze)
    if terrain or maze.diagonal or "trail-a" in contents.lines:
        is_bare = False
    elif csv and contents.lines:  # a numbered route, which is too slow to read back
        is_bare = WALL in maze.cells or len(contents.lines["route"]) >= SHORTEST_OPEN_ROUTE
    else:
        is_bare = _reads_back(body, maze)
    opening = "" if is_bare else stamp(maze, csv=csv, costs=terrain and not contents.lines)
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


def _map(item: Item, contents: Contents, maze: Maze) -> bytes:
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n".encode()
    rows = split_rows(maze.cells.translate(b"@".ljust(256, b".")), maze.cols)
    return header + b"\n".join(rows) + b"\n"


# Text with thin walls


def thin_text(contents: Contents, maze: Maze, rooms: Rooms) -> str:
    """Draw the walls, S and G, arrows for a route, and a, b or * where A, B or both walked.

    A room has two characters. The second is its cost, if that is more than 1.
    """
    lines = [_thin_line(cells, is_of_rooms=y % 2 == 1) for y, cells in enumerate(plan(maze, rooms))]

    def place(at: int) -> tuple[bytearray, int]:
        row, col = rooms.in_plan(divmod(at, maze.cols))
        return lines[row], col + col // 2

    arrows = {-1: "<", 1: ">", -maze.cols: "^", maze.cols: "v"}
    for here, there in pairwise(contents.lines.get("route", ())):
        if rooms.is_room(divmod(here, maze.cols)):
            line, x = place(here)
            line[x] = ord(arrows.get(there - here, "?"))  # a route that jumps was warned of
    for walker in "ab":
        for at in contents.lines.get(f"trail-{walker}", ()):
            if maze.cells[at] != WALL and rooms.is_room(divmod(at, maze.cols)):
                line, x = place(at)
                line[x] = ord(walker if chr(line[x]) in (" ", walker) else "*")
    for (row, col), sign in ((maze.goal, "G"), (maze.start, "S")):
        if maze.is_open((row, col)):
            line, x = place(row * maze.cols + col)
            line[x] = ord(sign)
            if maze.start == maze.goal and rooms.is_room(maze.start) and line[x + 1] == ord(" "):
                line[x + 1] = ord("G")
    return (b"\n".join(lines) + b"\n").decode()


def _thin_line(cells: bytearray, *, is_of_rooms: bool) -> bytearray:
    """Give each cell in a wall line one character, and each cell between two lines two."""
    narrow, wide = (b"|", b"#") if is_of_rooms else (b"+", b"-")
    line = bytearray(len(cells) + len(cells) // 2)
    line[0::3] = cells[0::2].translate(narrow.ljust(256))
    line[1::3] = cells[1::2].translate(wide.ljust(256))
    line[2::3] = cells[1::2].translate((wide + b" 23456789").ljust(256))
    return line


def _thin_text_says_all(contents: Contents, maze: Maze, rooms: Rooms) -> bool:
    """Tell a classic drawing: open rooms, S and G, in an outer wall with two gaps at most."""
    if (
        not is_plain(maze)
        or "trail-a" in contents.lines
        or min(rooms.rows, rooms.cols) < _FEWEST_ROOMS
    ):
        return False
    is_walled = (maze.rows, maze.cols) == (2 * rooms.rows + 1, 2 * rooms.cols + 1)
    gaps = sum(maze.cells[at] != WALL for at in rim(maze.rows, maze.cols))
    is_marked = maze.start != maze.goal and maze.is_open(maze.start) and maze.is_open(maze.goal)
    return is_walled and gaps <= 2 and is_marked and not has_solid_rooms(plan(maze, rooms))


# JSON


def _json(item: Item, contents: Contents) -> bytes:
    maze = contents.maze
    if isinstance(maze, RoomMaze):
        return _json_of_rooms(item, contents.lines, maze)
    walls = split_rows(maze.cells.translate(b"1".ljust(256, b"0")), maze.cols)
    plain = {"format": "mazepy", "version": jsonfile.VERSION, "rows": maze.rows, "cols": maze.cols}
    plain |= {"start": maze.start, "goal": maze.goal, "diagonal": maze.diagonal, "wall": 1}
    tables = {"maze": [f"[{_separated(row)}]" for row in walls]}
    if has_terrain(maze):
        digits = maze.cells.translate(b"0123456789".ljust(256)).decode()
        tables["costs"] = [f'"{row}"' for row in split_rows(digits, maze.cols)]
    return _json_object(item, contents.lines, plain, tables)


def _json_of_rooms(item: Item, lines: Lines, maze: RoomMaze) -> bytes:
    tiling = maze.tiling
    plain = {"format": "mazepy", "version": jsonfile.ROOMS_VERSION, "tiling": tiling.name}
    plain |= {"rows": maze.rows, "cols": maze.cols, "start": maze.start, "goal": maze.goal}
    rooms = [
        str(doors) if cell else "null" for cell, doors in zip(maze.cells, maze.doors, strict=True)
    ]
    rows = (row[: tiling.length(n)] for n, row in enumerate(split_rows(rooms, maze.cols)))
    return _json_object(item, lines, plain, {"doors": [f"[{','.join(row)}]" for row in rows]})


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
        lines = {name.replace("-", "_"): line for name, line in lines.items()}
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


# Pictures. A grid's PNG or SVG is read back from what it shows. The others enclose a link.


def _as_drawn(contents: Contents) -> Contents:
    """Square rooms are drawn as their grid, so that a copy without the link still reads back."""
    maze = contents.maze
    if isinstance(maze, Maze) or maze.tiling.name != "square":
        return contents
    if max(maze.rows, maze.cols) >= MOST_ROOMS:
        return contents
    grid = as_blocks(maze, has_outer_wall=is_for_a_mouse(maze))
    return _on_grid(contents, grid)._replace(rooms=rooms_of(grid))


def _svg(item: Item, contents: Contents) -> bytes:
    drawn = _as_drawn(contents)
    data = maze_svg(drawn, figure_of(drawn)).encode()
    return data if isinstance(contents.maze, Maze) else enclose(data, contents.maze)


def _png(item: Item, contents: Contents) -> bytes:
    from mazepy.drawing.raster import paint_png
    from mazepy.formats.own_png import SIDE, own_png

    drawn = _as_drawn(contents)
    if isinstance(drawn.maze, Maze):
        data = own_png(drawn, drawn.maze)
    else:
        figure = figure_of(drawn)
        scale = min(max(SIDE / max(figure.width, figure.height), _SMALLEST_ROOM), _LARGEST_ROOM)
        data = paint_png(figure, scale)
    return data if isinstance(contents.maze, Maze) else enclose(data, contents.maze)


def _pdf(item: Item, contents: Contents) -> bytes:
    from mazepy.drawing.pdf import paint_pdf

    figure = figure_of(contents)
    scale = _PDF_SIDE / max(figure.width, figure.height)
    width, height = figure.width * scale, figure.height * scale
    drawing = figure.fitted(_PDF_MARGIN, _PDF_MARGIN, width, height)
    page = Figure([drawing], 0, 0, width + 2 * _PDF_MARGIN, height + 2 * _PDF_MARGIN)
    return enclose(paint_pdf([page], msg("Maze")), contents.maze)


_OF_GRIDS: dict[str, Callable[[Item, Contents, Maze], bytes]] = {
    "text": _text,
    "txt": _text,
    "csv": _csv,
    "map": _map,
}
_OF_ANY_MAZE = {"json": _json, "png": _png, "svg": _svg, "pdf": _pdf}
