"""SVG path data for cells and rooms: their outlines, their walls, and lines through them.

All of it is written against a `Tiling`, and a grid of blocks has one too. Most of it is made by
*stamping*: a small figure is repeated on each cell that wants it. One long path costs a canvas one
call from Python, where a call for each cell would be far too slow.

Within this file a point is a complex number, x + yj, so that multiplying by 1j turns clockwise.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from math import cos, dist, pi, sin, tan

from mazepy.maze import Cell
from mazepy.rooms import AnyMaze, Point, RoomMaze, Side, Tiling
from mazepy.rooms.contest import is_for_a_mouse
from mazepy.rooms.tiling import Window, adjacency
from mazepy.rooms.tilings.square import Square

Values = re.Pattern[bytes]
# Path data in steps from a cell's centre; or a function that makes that from the cell and its byte.
Stamp = str | Callable[[Tiling, Cell, int], str]

_REMEMBERED = 1 << 15  # pieces of path data, of each kind
_SLIGHTEST_TURN = 0.04  # radians; an arc that turns less looks straight
_BEND = 0.6  # of the way from a door to its room's centre, a curve's handle lies


class Blocks(Square):
    """The cells of a `Maze`."""

    name = "blocks"


def tiling_for(maze: AnyMaze) -> Tiling:
    return maze.tiling if isinstance(maze, RoomMaze) else Blocks(maze.rows, maze.cols)


# Figures, in steps from where the pen is


def step(letter: str, *offsets: complex) -> str:
    """Write one step. It has many decimals, since the errors of a long line's steps add up."""
    return letter + " ".join([f"{each.real:z.6f} {each.imag:z.6f}" for each in offsets]).replace(
        ".000000", ""
    )


def along(sides: Iterable[Side], origin: Point, scale: float = 1) -> str:
    """Go from `origin` along some sides, which are scaled about that point."""
    parts, pen = [], complex(*origin)
    for side in sides:
        begin, end = complex(*side.begin), complex(*side.end)
        if begin != pen:
            parts.append(step("m", (begin - pen) * scale))
        chord, pen = (end - begin) * scale, end
        parts.append(
            _arc(chord, side.turn) if abs(side.turn) > _SLIGHTEST_TURN else step("l", chord)
        )
    return "".join(parts)


def _arc(chord: complex, turn: float) -> str:
    """Draw an arc of up to a quarter circle as one cubic curve."""
    handle = chord * 2 / 3 * tan(turn / 4) / sin(turn / 2)
    half_turn = complex(cos(turn / 2), sin(turn / 2))
    return step("c", handle / half_turn, chord - handle * half_turn, chord)


def circle(radius: float) -> str:
    quarters = (_arc(radius * (1j - 1) * 1j**quarter, pi / 2) for quarter in range(4))
    return step("m", radius) + "".join(quarters) + "z"


def outline(tiling: Tiling, cell: Cell, _: int = 0, scale: float = 1) -> str:
    return along(tiling.outline(cell), tiling.centre(cell), scale) + "z"


def offset(tiling: Tiling, cell: Cell, other: Cell) -> complex:
    """Return the way from one cell's centre to another's."""
    return complex(*tiling.centre(other)) - complex(*tiling.centre(cell))


def move_to(point: Point) -> str:
    return f"M{point[0]:.3f} {point[1]:.3f}"


# Stamping


def any_of(values: Iterable[int]) -> Values:
    return re.compile(b"[%s]" % re.escape(bytes(values)))


NOT_ZERO = any_of(range(1, 256))


def places_in(tiling: Tiling, window: Window, plane: bytes, wanted: Values) -> list[int]:
    """Return the places in a window whose bytes are wanted."""
    runs = (wanted.finditer(plane, run.start, run.stop) for run in tiling.runs(window))
    return [match.start() for run in runs for match in run]


def stamped(tiling: Tiling, window: Window, plane: bytes, wanted: Values, stamp: Stamp) -> str:
    """Draw a figure on each cell in a window whose byte is wanted."""
    places = places_in(tiling, window, plane, wanted)
    return "".join(map(_stamper(tiling, stamp), places, map(plane.__getitem__, places)))


def outlines(tiling: Tiling, places: Iterable[int]) -> str:
    stamp = _stamper(tiling, outline)
    return "".join([stamp(place, 0) for place in places])


@lru_cache(maxsize=16)
def _stamper(tiling: Tiling, stamp: Stamp) -> Callable[[int, int], str]:
    """Return the function from a place and its byte to path data."""
    centre = _centres(tiling)

    @lru_cache(maxsize=_REMEMBERED)
    def figure(model: Cell, value: int) -> str:
        return stamp if isinstance(stamp, str) else stamp(tiling, model, value)

    @lru_cache(maxsize=_REMEMBERED)
    def placed(place: int, value: int) -> str:
        cell = divmod(place, tiling.cols)
        return move_to(centre(cell)) + figure(_model(tiling, cell), value)

    return placed


def _model(tiling: Tiling, cell: Cell) -> Cell:
    """Return the first cell of the same shape."""
    return (cell[0] % 2, cell[1] % 2) if tiling.is_periodic else cell


def _centres(tiling: Tiling) -> Callable[[Cell], Point]:
    """Return `tiling.centre`, made quicker where the tiling repeats."""
    if not tiling.is_periodic:
        return tiling.centre
    firsts = [[tiling.centre((row, col)) for col in (0, 1)] for row in (0, 1)]
    period = offset(tiling, (0, 0), (2, 2))

    def centre(cell: Cell) -> Point:
        x, y = firsts[cell[0] % 2][cell[1] % 2]
        return x + cell[1] // 2 * period.real, y + cell[0] // 2 * period.imag

    return centre


# Walls


@lru_cache(maxsize=2)
def wall_path(maze: RoomMaze, window: Window, doors: bytes = b"") -> str:
    """Draw each wall once, with a gap beside each end. Other `doors` draw an unfinished maze."""
    tiling, doors = maze.tiling, doors or maze.doors
    shut = _own_sides(tiling, maze.cells) & ~int.from_bytes(doors)
    walls = bytearray(shut.to_bytes(len(doors)))
    for end in (maze.start, maze.goal) if doors == maze.doors else ():
        for side in _gap(maze, end):
            walls[tiling.place(end)] &= ~(1 << side)
    return stamped(tiling, window, bytes(walls), NOT_ZERO, _some_sides)


def open_corners(tiling: Tiling, room: Cell, doors: int) -> str:
    """Stamp a dot between each two open doors: where no wall touches it, it shows the corner."""
    sides = tiling.outline(room)
    corners = (
        Side(side.begin, (side.begin[0] + 0.001, side.begin[1]))  # a canvas draws no bare point
        for k, side in enumerate(sides)
        if doors >> k & doors >> (k - 1) % len(sides) & 1
    )
    return along(corners, tiling.centre(room))


def _some_sides(tiling: Tiling, room: Cell, bits: int) -> str:
    sides = (side for k, side in enumerate(tiling.outline(room)) if bits >> k & 1)
    return along(sides, tiling.centre(room))


@lru_cache(maxsize=2)
def _own_sides(tiling: Tiling, cells: bytes) -> int:
    """Return a byte for each room, as one number: the sides that no earlier room shares."""
    kinds, ways = adjacency(tiling)
    earlier = [[(way.stride, 1 << way.side) for way in each if way.stride < 0] for each in ways]
    own = bytearray(len(cells))
    for at, cell in enumerate(cells):
        if cell:
            own[at] = 255 - sum([bit for stride, bit in earlier[kinds[at]] if cells[at + stride]])
    return int.from_bytes(own)


def _gap(maze: RoomMaze, end: Cell) -> list[int]:
    """Return the sides to leave out at an end: the outermost, if it has any to the outside."""
    tiling, sides = maze.tiling, maze.tiling.outline(end)
    outer = [k for k, beyond in enumerate(tiling.around(end)) if not maze.is_open(beyond)]
    if not outer or is_for_a_mouse(maze):
        return []
    middle = tiling.extent[0] / 2, tiling.extent[1] / 2
    gap = max(outer, key=lambda k: round(dist(sides[k].middle, middle), 6))
    # One arc may be two sides, which the rooms of a further ring would lie behind.
    return [k for k in outer if sides[k].turn == sides[gap].turn] if sides[gap].turn else [gap]


# Lines through cells


def through(tiling: Tiling, cells: Sequence[Cell]) -> str:
    """Return a line through cells: straight on blocks, and in rooms smooth, through the doors.

    The smooth line reaches a room's centre only where it begins, turns back, jumps or ends.
    """
    cells = [cell for cell, _ in groupby(cells)]  # a walker may stand still
    if not cells:
        return ""
    pieces = _straight(cells) if isinstance(tiling, Blocks) else _smooth(tiling, cells)
    return move_to(tiling.centre(cells[0])) + "".join(pieces)


def _straight(cells: Sequence[Cell]) -> Iterator[str]:
    steps = [(to[1] - cell[1], to[0] - cell[0]) for cell, to in pairwise(cells)]
    for (across, down), same in groupby(steps):
        count = len(list(same))
        yield f"l{across * count} {down * count}"


def _smooth(tiling: Tiling, rooms: Sequence[Cell]) -> Iterator[str]:
    crossing = _crossings(tiling)
    for before, room, after in zip([None, *rooms], rooms, [*rooms[1:], None], strict=False):
        around = tiling.around(room)
        way_in = around.index(before) if before in around else None
        way_out = around.index(after) if after in around else None
        yield crossing(_model(tiling, room), way_in, way_out)
        if after and way_out is None:
            yield step("l", offset(tiling, room, after))


@lru_cache(maxsize=2)
def _crossings(tiling: Tiling) -> Callable[[Cell, int | None, int | None], str]:
    """Return the function that crosses a room from side to side, where None is its centre."""

    @lru_cache(maxsize=_REMEMBERED)
    def crossing(room: Cell, way_in: int | None, way_out: int | None) -> str:
        if way_in == way_out:
            return (
                ""
                if way_in is None
                else crossing(room, way_in, None) + crossing(room, None, way_in)
            )
        (begin, handle), (end, last_handle) = (_door(tiling, room, k) for k in (way_in, way_out))
        return step("c", handle - begin, last_handle - begin, end - begin)

    return crossing


def to_neighbour(tiling: Tiling, room: Cell, side: int) -> str:
    """Go from a room's centre to that of the room behind one side."""
    beyond, crossing = tiling.around(room)[side], _crossings(tiling)
    if tiling.is_periodic:
        return step("l", offset(tiling, room, beyond))
    return crossing(room, None, side) + crossing(beyond, tiling.around(beyond).index(room), None)


def _door(tiling: Tiling, room: Cell, side: int | None) -> tuple[complex, complex]:
    """Return a side's middle, and the handle of a curve that goes squarely through it."""
    centre = complex(*tiling.centre(room))
    if side is None:
        return centre, centre
    wall = tiling.outline(room)[side]
    middle, chord = complex(*wall.middle), complex(*wall.end) - complex(*wall.begin)
    return middle, middle + 1j * chord / abs(chord) * _BEND * abs(centre - middle)
