"""A grid maze as shapes, with its walls as blocks or as thin lines. A cell is the unit.

Our SVG files are read back from these paths, so their form is part of that format.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from mazepy.drawing.palette import PALETTE
from mazepy.drawing.paths import Point, circle, rectangle
from mazepy.drawing.png import thumbnail
from mazepy.drawing.scene import Scene
from mazepy.drawing.shapes import Bitmap, Figure, FigureShape, Group, Path, Text
from mazepy.drawing.thin.ink import floor_path, has_solid_rooms, wall_path
from mazepy.maze import FLOOR, MAX_COST, MAX_SIDE, WALL, Maze, has_terrain, split_rows
from mazepy.rooms import Rooms, plan, rooms_in_use

MOST_VECTOR_CELLS = 1100**2  # past this, viewers choke on paths, and the cells become a bitmap
MOST_NUMBERED_CELLS = 64**2  # past this, a digit is too small to read on a page

# B's trail is thin and dashed, so that A's shows beneath it.
LINES = {
    "route": Path("", "route", 0.3),
    "a": Path("", "trail-a", 0.36),
    "b": Path("", "trail-b", 0.18, dashes=(0.2, 0.3), cap="butt"),
}
# Each mark is drawn about the origin, one unit wide: its shape, and its letter.
_MARKS = {
    "start": (
        circle(0.46),
        "M.15-.16C.1-.29-.16-.28-.16-.12C-.16.02.16-.03.16.12C.16.28-.11.29-.16.15",
    ),
    "goal": (
        rectangle(-0.43, -0.43, 0.86, 0.86),
        "M.16-.17C.02-.33-.2-.22-.2 0C-.2.26.08.3.19.16V.03H.04",
    ),
    "meeting": ("M0-.5L.5 0L0 .5L-.5 0Z", "M-.15.15V-.15L0 .05L.15-.15V.15"),
}
_DIGIT_SCALE = 0.1  # some viewers set text badly if its size is under one unit


def grid_figure(scene: Scene, rooms: Rooms | None = None, *, is_for_pencil: bool = False) -> Figure:
    """Draw thin walls between the `rooms`, or else blocks.

    Blocks that are for a pencil get a proper outer wall, and are ruled, if they are few.
    """
    maze = scene.maze
    if len(maze.cells) > MOST_VECTOR_CELLS:
        return bitmap_figure(scene, MAX_SIDE)
    if rooms:
        return _thin_walls(scene, rooms)
    is_ruled = (is_for_pencil or has_terrain(maze)) and len(maze.cells) <= MOST_NUMBERED_CELLS
    costs = (cost for cost in range(FLOOR + 1, MAX_COST + 1) if cost in maze.cells)
    shapes: list[FigureShape] = [Path(_runs(maze, cost), f"cost-{cost}") for cost in costs]
    if is_ruled:
        shapes.append(_ruling(maze))
    shapes += [Path(_runs(maze, WALL), "wall"), *_lines(scene)]
    if is_ruled:
        shapes.append(_costs(maze, (0.1, 0.34), size=0.36))
    if is_ruled and is_for_pencil:
        outer_wall = rectangle(-0.1, -0.1, maze.cols + 0.2, maze.rows + 0.2)
        shapes.append(Path(outer_wall, "wall", 0.2, cap="butt"))
    return _framed(scene, shapes)


def bitmap_figure(scene: Scene, side: int) -> Figure:
    """Draw blocks with at most `side` pixels each way."""
    maze = scene.maze
    return _framed(scene, [Bitmap(thumbnail(scene, side), PALETTE, maze.cols, maze.rows)])


def marks(places: Mapping[str, Point], size: float) -> Iterator[Group]:
    """Draw the start, the goal and the meeting. Those that share a place stand side by side."""
    for name, (x, y) in places.items():
        sharing = [other for other in places if places[other] == (x, y)]
        share = size / len(sharing)
        aside = (sharing.index(name) - (len(sharing) - 1) / 2) * share
        shape, letter = _MARKS[name]
        yield Group([Path(shape, name), Path(letter, "floor", 0.09)], x + aside, y, share)


def sample(name: str) -> Figure:
    """Draw a piece of a line, or a mark, to stand beside its explanation."""
    shapes = [LINES[name]._replace(data="M-.8 0H.8")] if name in LINES else marks({name: (0, 0)}, 1)
    return Figure(list(shapes), -1, -0.5, 2, 1)


def _framed(scene: Scene, shapes: list[FigureShape]) -> Figure:
    rows, cols = scene.maze.rows, scene.maze.cols
    longer = max(rows, cols)
    mark_size = longer / 60 if longer > 100 else 1  # a mark must stay large enough to find
    frame = Path(rectangle(0, 0, cols, rows), "wall", mark_size / 25, cap="butt")
    shapes = [*shapes, frame, *_marks(scene, mark_size)]
    return Figure(shapes, -mark_size / 2, -mark_size / 2, cols + mark_size, rows + mark_size)


def _thin_walls(scene: Scene, rooms: Rooms) -> Figure:
    """A room is two units wide, and a wall runs through the middle of its cells."""
    maze, cells = scene.maze, plan(scene.maze, rooms)
    left, top = rooms.left - 0.5, rooms.top - 0.5
    longer = 2 * max(rooms.rows, rooms.cols)
    mark_size = max(1.45, longer / 60)
    shapes: list[FigureShape] = []
    if has_solid_rooms(cells):  # a tint tells the shape from its holes
        shapes.append(Path(floor_path(cells, left, top), "well"))
    if has_terrain(maze):
        shapes += _dear_rooms(maze)
    walls = Path(wall_path(cells, left, top), "wall", min(0.1 + longer / 400, 0.36), cap="square")
    shapes += [walls, *_lines(scene), *_marks(scene, mark_size)]
    rows, cols = rooms_in_use(maze, rooms)
    corner = left + 2 * cols.start - mark_size / 2, top + 2 * rows.start - mark_size / 2
    return Figure(shapes, *corner, 2 * len(cols) + mark_size, 2 * len(rows) + mark_size)


def _dear_rooms(maze: Maze) -> Iterator[FigureShape]:
    dear = [(*divmod(at, maze.cols), cost) for at, cost in enumerate(maze.cells) if cost > FLOOR]
    for shade in sorted({cost for _, _, cost in dear}):
        squares = (f"M{x - 0.5:g} {y - 0.5:g}h2v2h-2z" for y, x, cost in dear if cost == shade)
        yield Path("".join(squares), f"cost-{shade}")
    if len(maze.cells) <= 2 * MOST_NUMBERED_CELLS:
        yield _costs(maze, (-0.2, 0.3), size=0.7)


def _costs(maze: Maze, corner: Point, size: float) -> Group:
    """Number the dear cells in a corner, clear of a route: shades cannot be added up on paper."""
    digits = []
    for at, cost in enumerate(maze.cells):
        if cost > FLOOR:
            row, col = divmod(at, maze.cols)
            place = col / _DIGIT_SCALE, row / _DIGIT_SCALE
            digits.append(Text(str(cost), *place, size / _DIGIT_SCALE, "wall", is_bold=True))
    return Group(digits, *corner, _DIGIT_SCALE)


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


def _lines(scene: Scene) -> Iterator[Path]:
    for name, line in scene.lines.items():
        yield LINES[name]._replace(data=_through_cells(line, scene.maze.cols))


def _through_cells(line: Sequence[int], cols: int) -> str:
    """Return a path through the cells' centres, with one segment for each straight stretch."""
    steps = ((b % cols - a % cols, b // cols - a // cols) for a, b in pairwise(line))
    stretches = ((step, len(list(same))) for step, same in groupby(steps))
    segments = "".join(f"l{across * count} {down * count}" for (across, down), count in stretches)
    return f"M{line[0] % cols}.5 {line[0] // cols}.5{segments}"


def _marks(scene: Scene, size: float) -> Iterator[Group]:
    cells = {"start": scene.maze.start, "goal": scene.maze.goal, "meeting": scene.meeting}
    centres = {name: (cell[1] + 0.5, cell[0] + 0.5) for name, cell in cells.items() if cell}
    return marks(centres, size)
