"""A maze as the shapes of a file or a sheet: blocks, a grid's thin walls, or rooms of any tiling.

A grid's SVG file is read back from these paths, so their form is part of that format.
"""

import re
from collections.abc import Iterator, Sequence

from mazepy.drawing import geometry
from mazepy.drawing.paths import rectangle
from mazepy.drawing.png import GROUNDS, PALETTE, Overlay
from mazepy.drawing.scene import Contents
from mazepy.drawing.shapes import Bitmap, Figure, FigureShape, Group, Path, Text
from mazepy.drawing.typesetting import lettered
from mazepy.maze import (
    FLOOR,
    INVERTED,
    MAX_COST,
    MAX_SIDE,
    WALL,
    WITHOUT_COSTS,
    Maze,
    has_terrain,
    split_rows,
)
from mazepy.rooms import Point, RoomMaze, Rooms, plan, rooms_in_use

Plan = Sequence[bytes | bytearray]

MOST_VECTOR_CELLS = 1100**2  # past this, viewers are too slow with paths, and get a bitmap
MOST_NUMBERED_CELLS = 64**2  # past this, a digit is too small to read on a page

# B's trail is thin and dashed, so that A's shows beneath it.
LINES = {
    "route": Path("", "route", 0.3),
    "trail-a": Path("", "trail-a", 0.36),
    "trail-b": Path("", "trail-b", 0.18, dashes=(0.2, 0.3), cap="butt"),
}
_MARKS = {  # each is one unit wide, with its centre at (0, 0)
    "start": "M0 0" + geometry.circle(0.46),
    "goal": rectangle(-0.43, -0.43, 0.86, 0.86),
    "meeting": "M0-.5L.5 0L0 .5L-.5 0Z",
}
_SMALLEST_MARK = 1 / 60  # of the maze's longer side, so that it can be found
_MARK_IN_A_ROOM = 0.66  # a square of this size fits in a triangle
_DIGIT_SCALE = 0.1  # some viewers set text badly if its size is under one unit
_WALL_RUN, _LONE_POST = re.compile(b"\1\1+"), re.compile(b"(?<!\1)\1(?!\1)")
_OPEN_RUN = re.compile(b"[^\0]+")


def figure_of(contents: Contents, *, is_for_pencil: bool = False) -> Figure:
    """Draw a maze. Blocks for a pencil get an outer wall and are ruled, if they are few."""
    maze = contents.maze
    if isinstance(maze, RoomMaze):
        return _of_rooms(contents, maze)
    if len(maze.cells) > MOST_VECTOR_CELLS:
        return bitmap_figure(contents)
    if contents.rooms:
        return _of_thin_walls(contents, maze, contents.rooms)
    return _of_blocks(contents, maze, is_for_pencil)


# Lines and marks, which lie over any maze


def lines(contents: Contents) -> Iterator[Path]:
    maze, tiling = contents.maze, geometry.tiling_for(contents.maze)
    scale = 0.5 if isinstance(maze, RoomMaze) else 1  # a room is as wide as two cells of a grid
    for name, places in contents.lines.items():
        data = geometry.through(tiling, [divmod(at, maze.cols) for at in places])
        dashes = tuple(scale * length for length in LINES[name].dashes)
        yield LINES[name]._replace(data=data, width=scale * LINES[name].width, dashes=dashes)


def marks(contents: Contents, size: float) -> Iterator[Group]:
    """Draw the start, the goal and the meeting. Those that share a cell stand side by side."""
    spots, tiling = contents.spots, geometry.tiling_for(contents.maze)
    for name, cell in spots.items():
        sharing = [other for other in spots if spots[other] == cell]
        (x, y), share = tiling.centre(cell), size / len(sharing)
        aside = (sharing.index(name) - (len(sharing) - 1) / 2) * share
        yield Group(_mark(name), x + aside, y, share)


def letter(character: str) -> Path:
    """Return the white letter for a mark that is one unit wide."""
    size = 0.5 if character == "M" else 0.64  # the meeting's diamond has less space
    return lettered(Text(character, 0, size / 3, size, "floor", "middle", is_bold=True))


def sample(name: str) -> Figure:
    """Draw a piece of a line, or a mark, to stand beside its explanation."""
    shapes = [LINES[name]._replace(data="M-.8 0H.8")] if name in LINES else _mark(name)
    return Figure(shapes, -1, -0.5, 2, 1)


def _mark(name: str) -> tuple[Path, Path]:
    return Path(_MARKS[name], name), letter(name[0].upper())


def _with_margin(shapes: list[FigureShape], corner: Point, size: Point, margin: float) -> Figure:
    (left, top), (width, height) = corner, size
    return Figure(shapes, left - margin, top - margin, width + 2 * margin, height + 2 * margin)


# Rooms of any tiling


def _of_rooms(contents: Contents, maze: RoomMaze) -> Figure:
    tiling, rooms = maze.tiling, maze.rooms()
    shapes: list[FigureShape] = []
    corner, size = (0.0, 0.0), tiling.extent
    if len(rooms) < sum(map(tiling.length, range(tiling.rows))):  # a tint tells a shape from holes
        shapes.append(Path(geometry.outlines(tiling, map(tiling.place, rooms)), "well"))
        sides = (side for room in rooms for side in tiling.outline(room))
        xs, ys = zip(*(point for side in sides for point in side.points()), strict=True)
        corner, size = (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))
    mark_size = max(_MARK_IN_A_ROOM, _SMALLEST_MARK * max(size))
    walls = geometry.wall_path(maze, tiling.window(0, 0, *tiling.extent))
    thickness = min(0.06 + max(size) / 500, 0.18)  # thin walls of a large maze would fade
    shapes += [Path(walls, "wall", thickness), *lines(contents), *marks(contents, mark_size)]
    return _with_margin(shapes, corner, size, mark_size / 2 + _SMALLEST_MARK * max(size) / 2)


# Blocks


def _of_blocks(contents: Contents, maze: Maze, is_for_pencil: bool) -> Figure:
    is_ruled = (is_for_pencil or has_terrain(maze)) and len(maze.cells) <= MOST_NUMBERED_CELLS
    costs = (cost for cost in range(FLOOR + 1, MAX_COST + 1) if cost in maze.cells)
    shapes: list[FigureShape] = [Path(_runs(maze, cost), f"cost-{cost}") for cost in costs]
    if is_ruled:
        shapes.append(_ruling(maze))
    shapes += [Path(_runs(maze, WALL), "wall"), *lines(contents)]
    if is_ruled:
        shapes.append(_costs(maze, (0.1, 0.34), size=0.36))
    if is_ruled and is_for_pencil:
        outer_wall = rectangle(-0.1, -0.1, maze.cols + 0.2, maze.rows + 0.2)
        shapes.append(Path(outer_wall, "wall", 0.2, cap="butt"))
    return _framed(contents, shapes)


def bitmap_figure(contents: Contents, side: int = MAX_SIDE) -> Figure:
    """Draw blocks with at most `side` pixels each way, by leaving out rows and columns."""
    maze = contents.maze
    stride = -(-max(maze.rows, maze.cols) // side) | 1  # an even one would see only posts
    rows = [bytearray(row[::stride]) for row in split_rows(maze.cells, maze.cols)[::stride]]
    for name, places in contents.lines.items():
        overlay = Overlay.named(name) * GROUNDS
        for at in places:
            rows[at // maze.cols // stride][at % maze.cols // stride] = overlay + maze.cells[at]
    return _framed(contents, [Bitmap(list(map(bytes, rows)), PALETTE, maze.cols, maze.rows)])


def _framed(contents: Contents, shapes: list[FigureShape]) -> Figure:
    size = contents.maze.cols, contents.maze.rows
    mark_size = max(1, _SMALLEST_MARK * max(size))
    frame = Path(rectangle(0, 0, *size), "wall", mark_size / 25, cap="butt")
    return _with_margin([*shapes, frame, *marks(contents, mark_size)], (0, 0), size, mark_size / 2)


def _costs(maze: Maze, corner: Point, size: float) -> Group:
    """Number the costly cells in a corner, clear of a route: shades cannot be added up on paper."""
    digits = []
    for at, cost in enumerate(maze.cells):
        if cost > FLOOR:
            row, col = divmod(at, maze.cols)
            place = col / _DIGIT_SCALE, row / _DIGIT_SCALE
            digits.append(Text(str(cost), *place, size / _DIGIT_SCALE, "wall", is_bold=True))
    return Group(tuple(digits), *corner, _DIGIT_SCALE)


def _ruling(maze: Maze) -> Path:
    across = "".join(f"M0 {y}H{maze.cols}" for y in range(1, maze.rows))
    down = "".join(f"M{x} 0V{maze.rows}" for x in range(1, maze.cols))
    return Path(across + down, "grid", 0.03, cap="butt")


def _runs(maze: Maze, cell: int) -> str:
    """Return a rectangle for each run of `cell`. Filled as one path, they show no seams."""
    run = re.compile(re.escape(bytes([cell])) + b"+")
    return "".join(
        f"M{left} {y}H{right}v1H{left}z"
        for y, row in enumerate(split_rows(maze.cells, maze.cols))
        for left, right in map(re.Match.span, run.finditer(row))
    )


# A grid with thin walls: a room is two units wide, and a wall runs through the middle of its cells


def _of_thin_walls(contents: Contents, maze: Maze, rooms: Rooms) -> Figure:
    cells, left, top = plan(maze, rooms), rooms.left - 0.5, rooms.top - 0.5
    longer = 2 * max(rooms.rows, rooms.cols)
    mark_size = max(1.45, _SMALLEST_MARK * longer)
    shapes: list[FigureShape] = []
    if has_solid_rooms(cells):  # a tint tells the shape from its holes
        shapes.append(Path(_floor_path(cells, left, top), "well"))
    if has_terrain(maze):
        shapes += _costly_rooms(maze)
    walls = Path(_wall_path(cells, left, top), "wall", min(0.1 + longer / 400, 0.36), cap="square")
    shapes += [walls, *lines(contents), *marks(contents, mark_size)]
    rows, cols = rooms_in_use(maze, rooms)
    corner = left + 2 * cols.start, top + 2 * rows.start
    return _with_margin(shapes, corner, (2 * len(cols), 2 * len(rows)), mark_size / 2)


def _costly_rooms(maze: Maze) -> Iterator[FigureShape]:
    costly = [(*divmod(at, maze.cols), cost) for at, cost in enumerate(maze.cells) if cost > FLOOR]
    for shade in sorted({cost for _, _, cost in costly}):
        squares = (f"M{x - 0.5:g} {y - 0.5:g}h2v2h-2z" for y, x, cost in costly if cost == shade)
        yield Path("".join(squares), f"cost-{shade}")
    if len(maze.cells) <= 2 * MOST_NUMBERED_CELLS:
        yield _costs(maze, (-0.2, 0.3), size=0.7)


def inked(plan: Plan) -> list[bytes]:
    """Return 1 for each wall that touches an open room, and 0 elsewhere.

    The solid rooms round a shape so stay blank. The plan is read as one integer, a byte a cell.
    """
    width, cells = len(plan[0]), b"".join(plan)
    two_lines = bytes(width) + b"\0\1" * (width // 2) + b"\0"
    rooms = int.from_bytes(two_lines * (len(plan) // 2) + bytes(width))
    near = rooms & int.from_bytes(cells.translate(WITHOUT_COSTS))
    for stride in (1, width):
        near |= near << 8 * stride | near >> 8 * stride
    walls = int.from_bytes(cells.translate(INVERTED))
    return split_rows((near & walls).to_bytes(len(cells)), width)


def _wall_path(plan: Plan, left: float, top: float) -> str:
    """Draw each straight wall as one segment, and a post that stands alone as a dot."""
    ink, width, parts = inked(plan), len(plan[0]), []
    for y in range(0, len(ink), 2):
        for first, end in map(re.Match.span, _WALL_RUN.finditer(ink[y])):
            parts.append(f"M{left + first:g} {top + y:g}h{end - first - 1}")
        for x in map(re.Match.start, _LONE_POST.finditer(ink[y])):
            if not ((y and ink[y - 1][x]) or (y + 1 < len(ink) and ink[y + 1][x])):
                parts.append(f"M{left + x:g} {top + y:g}h0")
    flat = b"".join(ink)
    for x in range(0, width, 2):
        for first, end in map(re.Match.span, _WALL_RUN.finditer(flat[x::width])):
            parts.append(f"M{left + x:g} {top + first:g}v{end - first - 1}")
    return "".join(parts)


def _floor_path(plan: Plan, left: float, top: float) -> str:
    """Cover the open rooms, from wall to wall."""
    return "".join(
        [
            f"M{left + 2 * first:g} {top + 2 * y:g}h{2 * (end - first)}v2h{2 * (first - end)}z"
            for y, line in enumerate(plan[1::2])
            for first, end in map(re.Match.span, _OPEN_RUN.finditer(line[1::2]))
        ]
    )


def has_solid_rooms(plan: Plan) -> bool:
    return any(WALL in line[1::2] for line in plan[1::2])
