"""The size and the shape of a maze that is about to be generated.

A *plan* is a tiling. Its size counts rooms, or cells if it is `Blocks`.
"""

from math import ceil, pi, prod, sqrt

from app.state.session import SIZE_FIELDS, Session
from app.state.walls import check_room_count
from mazepy.drawing.geometry import Blocks, tiling_for
from mazepy.generators.grid import Mask
from mazepy.generators.masks import Lettering, bitmap_of, extent, mask_over
from mazepy.maze import FLOOR, Cell, Maze
from mazepy.rooms import TILINGS, AnyMaze, RoomMaze, Tiling, size_in_cells
from mazepy.rooms.tilings.square import Square
from mazepy.search import flood

ShapeToFill = str | Mask | Lettering  # a figure's name, or a bitmap; "" is the whole tiling

CONTEST = Square(16, 16)

# A shape's box, in units of about a room: large enough to read, and small enough to draw quickly.
SMALLEST_AREA = 520
SHORTEST_SIDE = 20
LONGEST_SIDE = 400
MOST_RINGS = 90

SAMPLE_SIDE = 100  # rooms; a tiling of this size shows how far apart its rows and columns are
PIXELS_A_UNIT = 3  # of a drawing's bitmap
OUTSIDE = (-1, -1)  # stands for all that lies beyond the tiling's edge


def _is_size_typed(session: Session) -> bool:
    return any(field in session.fields for field in SIZE_FIELDS)


def plan(session: Session, name: str, generator: str, shape: ShapeToFill) -> Tiling:
    """Return the size that was typed; or else one that suits the shape, or is like the board's.

    A counterexample on the board does not count: the size is in the unit of the user's own maze.
    """
    maze, kind = session.own_drawing.maze, TILINGS[name]
    present = tiling_for(maze)
    area = _area_of(maze)
    if generator == "micromouse" and not _is_size_typed(session):
        tiling: Tiling = CONTEST
    elif shape and not _is_size_typed(session):
        tiling = _round_the_shape(kind, shape, area if kind.has_columns else 0)
    elif isinstance(present, kind) or _is_size_typed(session):
        tiling = _as_typed(session, kind, is_shaped=bool(shape))
    else:
        width, height = present.extent if present.has_columns else session.screen[:2]
        scale = sqrt(area / (width * height))
        tiling = _of_area(kind, width * scale, height * scale)
    if not isinstance(tiling, Square):  # which is shown as blocks if it is large
        check_room_count(tiling)
    return tiling


def _area_of(maze: AnyMaze) -> float:
    """Return the area that a maze's rooms cover. Two blocks each way count as one room."""
    if isinstance(maze, Maze):
        return ((maze.rows + 1) // 2) * ((maze.cols + 1) // 2)
    tiling = maze.tiling
    share = maze.cells.count(FLOOR) / sum(map(tiling.length, range(tiling.rows)))
    return share * (
        tiling.rows * tiling.cols * prod(_spacing(type(tiling)))
        if tiling.has_columns
        else pi * tiling.rows**2
    )


def _as_typed(session: Session, kind: type[Tiling], *, is_shaped: bool) -> Tiling:
    maze, (rows, cols) = session.own_drawing.maze, session.typed_size()
    if not tiling_for(maze).has_columns:  # so the only number is that of the rings
        cols = rows
    if kind is not Square:
        return kind.of_size(rows, cols if kind.has_columns else None)
    if isinstance(maze, Maze):
        return Square((rows + 1) // 2, (cols + 1) // 2) if is_shaped else Blocks(rows, cols)
    size_in_cells(rows, cols)  # refuses too many
    return Square(rows, cols)


def _round_the_shape(kind: type[Tiling], shape: ShapeToFill, area: float) -> Tiling:
    """Return a size in the proportions of a shape's box, with this area at least."""
    height = width = 1
    if not isinstance(shape, str):
        height, width = map(len, extent(shape.bitmap if isinstance(shape, Lettering) else shape))
    scale = sqrt(max(area, SMALLEST_AREA) / (height * width))
    row_height = max(_spacing(kind)[1], 1) if kind.has_columns else 1
    scale = max(scale, SHORTEST_SIDE * row_height / min(height, width))
    scale = min(scale, max(LONGEST_SIDE, sqrt(area)) / max(height, width))
    if kind.has_columns:
        return _of_area(kind, width * scale, height * scale)
    rings = max(height, width) * scale / kind.filled / 2
    return kind.of_size(min(ceil(rings), MOST_RINGS), None)


def _of_area(kind: type[Tiling], width: float, height: float) -> Tiling:
    """Return a tiling of about this extent; if it is round, of this area."""
    if not kind.has_columns:
        return kind.of_size(max(round(sqrt(width * height / pi)), 2), None)
    across, down = _spacing(kind)
    return kind(max(round(height / down), 2), max(round(width / across), 2))


def _spacing(kind: type[Tiling]) -> tuple[float, float]:
    """Return how far apart a tiling's columns are, and its rows."""
    width, height = kind(SAMPLE_SIDE, SAMPLE_SIDE).extent
    return width / SAMPLE_SIDE, height / SAMPLE_SIDE


def mask_for(shape: ShapeToFill, tiling: Tiling) -> tuple[bytes, ...]:
    """Return a value for each place, as a recipe holds it."""
    return tuple(bytes(line).ljust(tiling.cols, b"\0") for line in mask_over(shape, tiling))


def drawn_shape(maze: AnyMaze, filled: Mask | None) -> Mask | Lettering:
    """Return the bitmap of what the user drew, or of the shape that was `filled` last time."""
    if isinstance(maze, Maze):
        return filled or bitmap_of(maze)
    rooms, tiling = maze.rooms() if filled else _enclosed_rooms(maze), maze.tiling
    cols, rows = (ceil(length * PIXELS_A_UNIT) for length in tiling.extent)
    lines = [bytearray(cols) for _ in range(rows)]
    for room in rooms:  # as the box round its outline
        xs, ys = zip(*(side.begin for side in tiling.outline(room)), strict=True)
        left, right, top, bottom = (
            min(max(round(edge * PIXELS_A_UNIT), 0), most)
            for edge, most in ((min(xs), cols), (max(xs), cols), (min(ys), rows), (max(ys), rows))
        )
        for line in lines[top:bottom]:
            line[left:right] = b"\1" * (right - left)
    return list(map(bytes, lines))


def _enclosed_rooms(maze: RoomMaze) -> list[Cell]:
    """Return the rooms that the drawn walls cut off from the edge; if none, those beside them."""
    tiling, rooms = maze.tiling, maze.rooms()
    inner_sides = {room: sum(each in tiling for each in tiling.around(room)) for room in rooms}
    edge = [room for room in rooms if inner_sides[room] < len(tiling.around(room))]
    outside = flood(OUTSIDE, lambda room: edge if room == OUTSIDE else maze.neighbors(room))
    enclosed = [room for room in rooms if room not in outside]
    return enclosed or [room for room in rooms if len(maze.neighbors(room)) < inner_sides[room]]
