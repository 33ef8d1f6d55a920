"""A maze of rooms as shapes, drawn from the outlines of whatever tiling it has.

Here a point is a complex number, x + yj, so that multiplying by 1j turns a direction clockwise.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import tan
from typing import NamedTuple

from mazepy.drawing.figures import LINES, marks
from mazepy.drawing.paths import arc, command
from mazepy.drawing.scene import lines_of
from mazepy.drawing.shapes import Figure, FigureShape, Path
from mazepy.meeting import Walk
from mazepy.rooms import Room, RoomMaze, Side, Tiling

_MARK_SIZE = 0.66  # in rooms; a square of this size fits in a triangle
_LINE_SCALE = 0.5  # since a room is as wide as two cells of a grid
_BEND = 0.6  # of the way from a door to its room's centre, a curve's handle lies


class TiledScene(NamedTuple):
    maze: RoomMaze
    lines: dict[str, list[Room]]  # along "route", or along trails "a" and "b"
    meeting: Room | None = None


def tiled_scene(item: object) -> TiledScene | None:
    """Return what to draw of a maze of rooms, or of its route or walk; else None."""
    maze = getattr(item, "maze", item)
    if not isinstance(maze, RoomMaze):
        return None
    lines = {name: [divmod(at, maze.cols) for at in line] for name, line in lines_of(item).items()}
    return TiledScene(maze, lines, item.cell if isinstance(item, Walk) else None)


def tiled_figure(scene: TiledScene) -> Figure:
    maze, lines, meeting = scene
    tiling, rooms, walls = maze.tiling, maze.rooms(), list(maze.walls())
    xs, ys = zip(*(point for wall in walls for point in wall.points()), strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    longer = max(width, height)
    mark_size = max(_MARK_SIZE, longer / 60)  # a mark must stay large enough to find
    shapes: list[FigureShape] = []
    if len(rooms) < sum(map(tiling.length, range(tiling.rows))):  # a tint tells a shape from holes
        shapes.append(Path("".join(_path(tiling.outline(room)) for room in rooms), "well"))
    gaps = {*_gap(maze, maze.start), *_gap(maze, maze.goal)}
    thickness = min(0.06 + longer / 500, 0.18)
    shapes.append(Path(_path(wall for wall in walls if wall not in gaps), "wall", thickness))
    for name, line in lines.items():
        look = LINES[name]
        dashes = tuple(_LINE_SCALE * length for length in look.dashes)
        data = _through_rooms(tiling, line)
        shapes.append(look._replace(data=data, width=_LINE_SCALE * look.width, dashes=dashes))
    ends = {"start": maze.start, "goal": maze.goal, "meeting": meeting}
    shapes += marks({name: tiling.centre(room) for name, room in ends.items() if room}, mark_size)
    margin = mark_size / 2
    return Figure(shapes, left - margin, top - margin, width + 2 * margin, height + 2 * margin)


def _path(sides: Iterable[Side]) -> str:
    parts, pen = [], None
    for begin, end, turn in sides:
        if begin != pen:
            parts.append(command("M", begin))
        parts.append(arc(begin, end, turn) if turn else command("L", end))
        pen = end
    return "".join(parts)


def _gap(maze: RoomMaze, end: Room) -> list[Side]:
    """Return the wall to leave out at an end: the outermost, if it has any to the outside."""
    tiling = maze.tiling
    sides = zip(tiling.outline(end), tiling.around(end), strict=True)
    outer = [side for side, beyond in sides if not maze.is_open(beyond)]
    if not outer:
        return []
    middle = complex(*tiling.extent) / 2
    gap = max(outer, key=lambda side: round(abs(Door.in_side(side).middle - middle), 6))
    # One arc may be two sides, which the rooms of a further ring would lie behind.
    return [side for side in outer if side.turn == gap.turn] if gap.turn else [gap]


class Door(NamedTuple):
    middle: complex
    inwards: complex  # of length 1

    @classmethod
    def in_side(cls, side: Side) -> "Door":
        begin, end = complex(*side.begin), complex(*side.end)
        bulge = -1j * (end - begin) / 2 * tan(side.turn / 4)
        return cls((begin + end) / 2 + bulge, 1j * (end - begin) / abs(end - begin))

    def handle(self, centre: complex) -> complex:
        return self.middle + self.inwards * _BEND * abs(centre - self.middle)


def _through_rooms(tiling: Tiling, line: Sequence[Room]) -> str:
    """Return a smooth line that goes squarely through the middle of each door.

    It reaches a room's centre only where it begins, turns back or ends.
    """

    def door(room: Room, beyond: Room) -> Door:
        return Door.in_side(tiling.outline(room)[tiling.around(room).index(beyond)])

    def curve(*points: complex) -> str:
        return command("C", *((point.real, point.imag) for point in points))

    rooms = [room for room, _ in groupby(line)]  # a walker may stand still
    parts = [command("M", tiling.centre(rooms[0]))]
    for before, room, after in zip([None, *rooms], rooms, [*rooms[1:], None], strict=False):
        centre = complex(*tiling.centre(room))
        handle = door(room, before).handle(centre) if before else centre
        if after in (None, before):
            parts.append(curve(handle, centre, centre))
            handle = centre
        if after:
            way_out = door(room, after)
            parts.append(curve(handle, way_out.handle(centre), way_out.middle))
    return "".join(parts)
