"""The data formats: text, CSV, JSON and Moving AI maps."""

import json
from collections.abc import Callable
from typing import Any

from mazepy.drawing.scene import Item, Scene, scene_of
from mazepy.errors import MazeError
from mazepy.formats import jsonfile
from mazepy.formats.detect import read_any
from mazepy.formats.ends import finish, unmarked_ends
from mazepy.formats.limits import check_length
from mazepy.formats.results import Written
from mazepy.formats.stamp import stamp
from mazepy.maze import FLOOR, Maze, has_terrain, split_rows
from mazepy.meeting import Walk
from mazepy.messages import listed, msg
from mazepy.search import Route


def write(item: Item, format: str, walls: str = "blocks") -> Written:
    if not isinstance(format, str) or format not in _WRITERS:
        raise MazeError(
            msg(
                "there is no format {given}: choose from {names}",
                given=repr(format),
                names=listed(_WRITERS),
            )
        )
    scene = scene_of(item)
    written = (
        _WRITERS[format](item, scene) if walls == "blocks" else _thin(item, scene, format, walls)
    )
    try:
        check_length(len(written.data))
        if format == "json":
            jsonfile.check_structure(written.data)
    except MazeError:
        too_large = msg("the file is too large for mazepy to read back")
        return Written(written.data, (*written.lost, too_large))
    return written


def _text(item: Item, scene: Scene) -> Written:
    if isinstance(item, Route) and scene.lines:
        return _stamped_if_needed(item.drawing().rstrip("\n") + "\n", scene, csv=False)
    cells = _painted(scene, ground=b"#.23456789", ends=b"SG", trails=b"ab*")
    body = b"\n".join(split_rows(cells, scene.maze.cols)).decode() + "\n"
    return _stamped_if_needed(body, scene, csv=False)


def _csv(item: Item, scene: Scene) -> Written:
    maze = scene.maze
    if isinstance(item, Route) and scene.lines:
        rows = [",".join(map(str, row)) for row in item.matrix()]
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
    a, b = (set(scene.lines.get(walker, ())) for walker in "ab")
    for at in a | b:
        if maze.cells[at]:
            cells[at] = trails[(at in a) + 2 * (at in b) - 1]
    for (row, col), mark in reversed(list(zip((maze.start, maze.goal), ends, strict=False))):
        if maze.cost((row, col)) == FLOOR:  # a mark must not hide a wall or a cost
            cells[row * maze.cols + col] = mark
    return bytes(cells)


def _separated(row: bytes) -> str:
    spaced = bytearray(b",") * (2 * len(row) - 1)
    spaced[::2] = row
    return spaced.decode()


def _stamped_if_needed(body: str, scene: Scene, *, csv: bool) -> Written:
    """Leave the rows bare if they read back as the maze, with no guess; else state the rest."""
    maze, terrain = scene.maze, has_terrain(scene.maze)
    if terrain or maze.diagonal or "a" in scene.lines or not _reads_back(body, maze):
        body = stamp(maze, csv=csv, costs=terrain and not scene.lines) + body
    lost = msg("terrain costs were left out, since a cell shows either its cost or a path")
    return Written(body.encode(), (lost,) if terrain and scene.lines else ())


def _reads_back(body: str, maze: Maze) -> bool:
    try:
        reading = finish(read_any(body), None, None, False)
    except MazeError:
        return False
    return reading.maze == maze and not reading.warnings


def _json(item: Item, scene: Scene) -> Written:
    maze = scene.maze
    walls = split_rows(maze.cells.translate(b"1".ljust(256, b"0")), maze.cols)
    plain = {"format": "mazepy", "version": jsonfile.VERSION, "rows": maze.rows, "cols": maze.cols}
    plain |= {"start": maze.start, "goal": maze.goal, "diagonal": maze.diagonal, "wall": 1}
    fields = {key: json.dumps(value) for key, value in plain.items()}
    fields["maze"] = _one_a_line([f"[{_separated(row)}]" for row in walls])
    if has_terrain(maze):
        digits = maze.cells.translate(b"0123456789".ljust(256)).decode()
        fields["costs"] = _one_a_line([f'"{row}"' for row in split_rows(digits, maze.cols)])
    for key, value in _results(item, scene).items():
        fields[key] = json.dumps(value, separators=(",", ":"))
    body = ",\n".join(f'  "{key}": {value}' for key, value in fields.items())
    return Written(f"{{\n{body}\n}}\n".encode())


def _one_a_line(rows: list[str]) -> str:
    return "[\n    " + ",\n    ".join(rows) + "\n  ]"


def _results(item: Item, scene: Scene) -> dict[str, Any]:
    if isinstance(item, Route):
        return {"steps": item.steps, "cost": item.cost, "path": item.path}
    if isinstance(item, Walk):
        trails = {
            f"trail_{walker}": [divmod(at, item.maze.cols) for at in line]
            for walker, line in scene.lines.items()
        }
        return {"outcome": item.outcome, "step": item.step, "cell": item.cell, **trails}
    return {}


def _map(item: Item, scene: Scene) -> Written:
    maze = scene.maze
    header = f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n".encode()
    rows = split_rows(maze.cells.translate(b"@".ljust(256, b".")), maze.cols)
    ends = msg(
        "a Moving AI map cannot keep the start {start} and the goal {goal}",
        start=maze.start,
        goal=maze.goal,
    )
    losses = {
        ends: unmarked_ends(maze)[:2] != (maze.start, maze.goal),
        msg("a Moving AI map cannot keep terrain costs"): has_terrain(maze),
        msg("a Moving AI map cannot keep the choice of diagonal steps"): maze.diagonal,
        msg("a Moving AI map cannot keep the route"): "route" in scene.lines,
        msg("a Moving AI map cannot keep the walkers' trails"): "a" in scene.lines,
    }
    lost = tuple(loss for loss, is_lost in losses.items() if is_lost)
    return Written(header + b"\n".join(rows) + b"\n", lost)


def _thin(item: Item, scene: Scene, format: str, walls: str) -> Written:
    from mazepy.drawing.thin import NOT_OF_ROOMS, rooms_to_draw
    from mazepy.drawing.thin.writing import write_thin

    rooms = rooms_to_draw(scene.maze, walls)
    if format not in ("text", "txt", "png", "svg"):  # the others hold data, and have no look
        return _WRITERS[format](item, scene)
    if rooms is None:
        blocks = _WRITERS[format](item, scene)
        return Written(blocks.data, (*blocks.lost, NOT_OF_ROOMS))
    return Written(*write_thin(scene, rooms, format))


def _png(item: Item, scene: Scene) -> Written:
    from mazepy.drawing.png import draw_png

    return Written(draw_png(scene))


def _svg(item: Item, scene: Scene) -> Written:
    from mazepy.drawing.svg import draw_svg

    return Written(draw_svg(scene).encode())


_WRITERS: dict[str, Callable[[Item, Scene], Written]] = {
    "text": _text,
    "txt": _text,
    "csv": _csv,
    "json": _json,
    "map": _map,
    "png": _png,
    "svg": _svg,
}
