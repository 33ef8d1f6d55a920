"""A picture of a maze: its ground, the layers over it, and its two ends, all as plain shapes.

Each layer is written once, for blocks and for rooms of any tiling.
"""

from __future__ import annotations

from cmath import phase
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from math import pi
from typing import NamedTuple, Protocol

from mazepy.drawing import geometry
from mazepy.drawing.geometry import NOT_ZERO, Stamp, Values, any_of, move_to, through, tiling_for
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Badge, Labels, Path, Pixels, Shape, ramp
from mazepy.maze import DIRECTIONS, FLOOR, MAX_COST, WALL, Cell
from mazepy.meeting import Walk
from mazepy.messages import Message, listed, msg
from mazepy.rooms import AnyMaze, Point, RoomMaze, Tiling
from mazepy.search import FROM_GOAL, ORIGIN, Route, route_cells, route_marks
from mazepy.timeline import FILLED, FRONTIER, VISITED

# In CSS pixels.
GRID_FROM = 7  # a cell's side, from which blocks have lines between them
CORNERS_FROM = 14  # a room's side, from which a corner with no wall has a dot
TRAILS_FROM = 9  # a room's side, from which a trail is a line and not a tint
THICKEST_WALL = 4
WALL_ROUNDING = 0.6  # a wall is a tenth of a room, mostly rounded up, so that it is not faint
RULER_SPACE = 22  # at the top and left of a pane, where numbers would lie under the rulers

GROUND = ("wall", "floor", *ramp("floor", "terrain", MAX_COST + 2)[3:])  # a 2 must stand out
ROOM_MARKER = 0.56  # an end's width in a room, which leaves the walls free to be touched
LONGEST_MOVING_LINE = 2_500  # blocks; a longer route is drawn only where it is in view
LONGEST_LINE = 10_000  # the same, for a route that stands still


class Layer(Protocol):
    """One thing that is drawn over a maze, such as a search or two trails. It is a value."""

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterable[Shape]:
        """Return what to paint in the part of the maze that a pane shows."""

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterable[str]:
        """Say what it shows at one cell, for those who cannot see it."""


class Picture(NamedTuple):
    """What is drawn over the maze in one pane."""

    title: str = ""
    layers: tuple[Layer, ...] = ()
    focus: Cell | None = None  # what a zoomed view follows


class Scene(NamedTuple):
    """A pane's whole content."""

    pane: Pane
    maze: AnyMaze
    picture: Picture

    def shapes(self) -> list[Shape]:
        """Return what to paint, from the bottom up."""
        maze, pane, layers = self.maze, self.pane, self.picture.layers
        over = [shape for layer in layers for shape in layer.shapes(maze, pane)]
        stage = next((layer for layer in layers if isinstance(layer, Construction)), None)
        ground = _rooms(maze, pane, stage) if isinstance(maze, RoomMaze) else self._blocks(stage)
        return sorted([*ground, *self._ends(over), *over], key=_height)

    def _blocks(self, stage: Construction | None) -> Iterator[Shape]:
        maze, pane = self.maze, self.pane
        yield Pixels(stage.cells if stage else maze.cells, GROUND)
        (rows, cols), hair = pane.window, 1 / pane.cell
        if pane.cell >= GRID_FROM * pane.ratio:
            across = [f"M{cols.start} {row}H{cols.stop}" for row in rows[1:]]
            down = [f"M{col} {rows.start}V{rows.stop}" for col in cols[1:]]
            yield Path("".join(across + down), "grid", hair, hair / 2, cap="butt")
        border = f"M0 0H{maze.cols + hair:.4f}V{maze.rows + hair:.4f}H0z"
        yield Path(border, "wall", hair, -hair / 2, cap="butt")
        if pane.shows_numbers:
            costly = geometry.places_in(pane.tiling, pane.window, maze.cells, _COSTLY)
            costs = {at: str(maze.cells[at]) for at in costly}
            yield Labels(costs, size=0.3, shift=(0.32, 0.32), weight=400)

    def _ends(self, others: list[Shape]) -> Iterator[Badge]:
        maze, pane = self.maze, self.pane
        for cell, letter, colour in ((maze.goal, "G", "goal"), (maze.start, "S", "start")):
            (x, y), radius = pane.tiling.centre(cell), end_radius(pane)
            if maze.start == maze.goal:
                apart = 0.2 if colour == "goal" else -0.2
                yield Badge((x + apart, y - apart), pane.marker_side * 0.26, letter, colour)
            elif pane.shows_numbers and self._is_crowded(cell, others):
                yield Badge(
                    _in_corner(pane.tiling, cell), max(0.17, 6 * pane.pixel), letter, colour
                )
            else:
                yield Badge((x, y), radius, letter, colour)

    def _is_crowded(self, cell: Cell, shapes: list[Shape]) -> bool:
        """Tell whether an end had better step aside, into its cell's corner."""
        place, has_walkers = self.pane.tiling.place(cell), False
        for shape in shapes:
            has_walkers |= isinstance(shape, Badge) and shape.heading is not None
            if isinstance(shape, Labels) and place in shape.texts:
                return True
        return has_walkers


def _in_corner(tiling: Tiling, cell: Cell) -> Point:
    """Return a place for a small badge, towards the cell's top right corner."""
    centre = complex(*tiling.centre(cell))
    corners = (complex(*side.begin) - centre for side in tiling.outline(cell))
    way = max(corners, key=lambda corner: corner.real - corner.imag)
    place = centre + _INTO_CORNER * way / abs(way)
    return place.real, place.imag


_INTO_CORNER = abs(0.29 + 0.29j)  # from the cell's centre
_COSTLY = any_of(range(FLOOR + 1, MAX_COST + 1))


def _rooms(maze: RoomMaze, pane: Pane, stage: Construction | None) -> Iterator[Shape]:
    """A shape's floor is tinted, to tell it from its holes. A room not yet dug is shaded."""
    tiling, doors = maze.tiling, stage.doors if stage else maze.doors
    is_shaped = maze.cells.count(FLOOR) < sum(map(tiling.length, range(tiling.rows)))
    floor = "well" if is_shaped else "floor"
    if stage:
        dug = int.from_bytes(maze.cells) + int.from_bytes(stage.cells)
        yield Pixels(dug.to_bytes(len(doors)), (None, "filled", floor))
    else:
        yield Pixels(maze.cells, (None, floor))
    if pane.cell >= CORNERS_FROM * pane.ratio:
        yield wall_stroke(_corners(tiling, pane.surroundings, doors), pane)
    yield wall_stroke(geometry.wall_path(maze, pane.surroundings, doors), pane)


_corners = lru_cache(maxsize=1)(
    partial(geometry.stamped, wanted=NOT_ZERO, stamp=geometry.open_corners)
)


def _height(shape: Shape) -> int:
    if isinstance(shape, Path):
        return 3 if shape.is_cover else 1
    return {Pixels: 0, Labels: 2, Badge: 4}[type(shape)]


def end_radius(pane: Pane) -> float:
    if not pane.is_blocks:
        return max(ROOM_MARKER / 2, 8 * pane.pixel)
    return pane.marker_side * (0.36 if pane.shows_numbers else 0.5)


def wall_stroke(data: str, pane: Pane) -> Path:
    """Stroke walls with a whole number of pixels, placed so that their edges are sharp."""
    width = max(int(min(pane.cell / 10 + WALL_ROUNDING, THICKEST_WALL * pane.ratio)), 1)
    cap = "square" if pane.tiling.name == "square" else "round"
    return Path(data, "wall", min(width / pane.cell, 0.4), width % 2 / 2 / pane.cell, cap=cap)


def ring(pane: Pane, cell: Cell, colour: str, thickness: float = 2.5) -> Path:
    """Outline a cell, so large that it can be found. The line's thickness is in CSS pixels."""
    scale = pane.marker_side if pane.is_blocks else 0.8 * pane.marker_side
    data = move_to(pane.tiling.centre(cell)) + geometry.outline(pane.tiling, cell, scale=scale)
    return Path(data, colour, thickness * pane.pixel, cap="butt", is_cover=True)


def stamped(pane: Pane, plane: bytes, wanted: Values, stamp: Stamp) -> str:
    """Draw a figure on each cell in view whose byte is wanted."""
    return geometry.stamped(pane.tiling, pane.surroundings, plane, wanted, stamp)


def describe(maze: AnyMaze, cell: Cell, picture: Picture) -> Message:
    """Say all that a picture shows at one cell."""
    facts = [_ground_at(maze, cell)]
    if cell == maze.start:
        facts.append(msg("start"))
    if cell == maze.goal:
        facts.append(msg("goal"))
    facts += [fact for layer in picture.layers for fact in layer.facts(maze, cell)]
    if isinstance(maze, RoomMaze):
        return msg("Room {room}: {facts}.", room=cell, facts=listed(facts))
    return msg("Row {row}, column {col}: {facts}.", row=cell[0], col=cell[1], facts=listed(facts))


def _ground_at(maze: AnyMaze, cell: Cell) -> str:
    cost = maze.cost(cell)
    if not isinstance(maze, RoomMaze):
        return {WALL: msg("wall"), FLOOR: msg("open")}.get(cost) or msg("cost {cost}", cost=cost)
    if rooms := maze.neighbors(cell):
        return msg("open to {rooms}", rooms=" ".join(map(str, rooms)))
    return msg("walled in") if cost else msg("outside the maze")


# A search

_FAR_FRONTIER, _FAR_VISITED = FRONTIER + FROM_GOAL, VISITED + FROM_GOAL
_STATES = {  # the colour, and the words
    FRONTIER: ("frontier", msg("in the frontier")),
    VISITED: ("visited", msg("visited")),
    FILLED: ("filled", msg("filled in")),
    _FAR_FRONTIER: ("frontier-far", msg("in the goal's frontier")),
    _FAR_VISITED: ("visited-far", msg("visited from the goal")),
}
_MARKS = tuple(_STATES[state][0] if state in _STATES else None for state in range(16))
_MARKS_AND_ROUTE = (*_MARKS, *["route"] * 240)
_STATE_OF = bytes(mark & 15 for mark in range(256))
_LINKED = any_of(range(1 << 4, ORIGIN << 4))
# So that colour alone tells nothing, these states have a figure too.
_FIGURES: tuple[tuple[Values, Stamp], ...] = (
    (any_of([FRONTIER]), partial(geometry.outline, scale=0.8)),
    (any_of([_FAR_FRONTIER]), geometry.circle(0.38)),
    (any_of([FILLED]), "m-.25 .25l.5 -.5"),
)


class Search(NamedTuple):
    """A search at one step, or a route alone."""

    marks: bytes  # as `Replay.frame` gives them: a state, and a link to the route's last cell
    line: str = ""  # the whole route as path data, unless it is very long
    head: Cell | None = None
    is_partial: bool = False  # the route stops short of the goal, and is dotted

    @classmethod
    def at(cls, maze: AnyMaze, marks: bytes, head: int | None) -> Search:
        """Draw a step of a search, with the route to the cell that it is working on."""
        if head is None:
            return cls(marks)
        tiling, cells = tiling_for(maze), [divmod(head, maze.cols)]
        while 0 < (link := marks[tiling.place(cells[-1])] >> 4) < ORIGIN:
            if len(cells) > LONGEST_MOVING_LINE and not isinstance(maze, RoomMaze):
                return cls(marks, head=cells[0])
            cells.append(_linked(tiling, cells[-1], link))
        return cls(marks, through(tiling, cells[::-1]), cells[0])

    @classmethod
    def of_route(cls, route: Route[AnyMaze]) -> Search:
        cells = route_cells(route)
        has_line = len(cells) <= LONGEST_LINE or isinstance(route.maze, RoomMaze)
        return cls(route_marks(route), through(tiling_for(route.maze), cells) if has_line else "")

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if pane.is_blocks and not pane.is_detailed:
            yield Pixels(self.marks, _MARKS_AND_ROUTE)
            yield Path(self.line, "route", 2 * pane.pixel)
        else:
            states = self.marks.translate(_STATE_OF)
            yield Pixels(states, _MARKS)
            if pane.is_detailed:
                figures = "".join([stamped(pane, states, *each) for each in _FIGURES])
                yield Path(figures, "ink", min(pane.pixel, 0.08))
            line = self.line or stamped(pane, self.marks, _LINKED, _link)
            width = line_width(pane)
            yield Path(line, "route", width, dashes=(0.01, 0.49) if self.is_partial else ())
        if self.head:
            yield ring(pane, self.head, "route")

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        link, state = divmod(self.marks[cell[0] * maze.cols + cell[1]], 16)
        if link:
            yield msg("on the way to the nearest place") if self.is_partial else msg("on the route")
        if state in _STATES:
            yield _STATES[state][1]


def line_width(pane: Pane) -> float:
    thinnest, thickest = (0.2, 0.6) if pane.is_blocks else (0.12, 0.45)
    return max(thinnest, min(3.5 * pane.pixel, thickest))


def _linked(tiling: Tiling, cell: Cell, link: int) -> Cell:
    """Return the cell before this one on the route."""
    if not isinstance(tiling, geometry.Blocks):
        return tiling.around(cell)[link - 1]
    down, across = DIRECTIONS[link - 1]
    return cell[0] + down, cell[1] + across


def _link(tiling: Tiling, cell: Cell, mark: int) -> str:
    return geometry.step("l", geometry.offset(tiling, cell, _linked(tiling, cell, mark >> 4)))


_HEAT = (None, *ramp("heat-near", "heat-far", 255))


class Heat(NamedTuple):
    levels: bytes  # 0 out of reach, then 1 (the nearest cell) to 255 (the farthest)

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        yield Pixels(self.levels, _HEAT)

    def facts(self, maze: AnyMaze, cell: Cell) -> tuple[str, ...]:
        return ()


class Distances(NamedTuple):
    """Numbers for the cells in view, by `row * cols + col`. Those on the route are on discs."""

    labels: Mapping[int, str]
    on_route: frozenset[int]
    is_told: bool = True  # among a cell's facts; False where another layer says more

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if not pane.shows_numbers:
            return
        clear = RULER_SPACE * pane.ratio
        left, top = pane.point_at(pane.x + clear, pane.y + clear)
        centres = {at: pane.tiling.centre(divmod(at, maze.cols)) for at in self.labels}
        texts = {at: self.labels[at] for at, (x, y) in centres.items() if x >= left and y >= top}
        discs = "".join([move_to(centres[at]) + "h.001" for at in self.on_route & texts.keys()])
        yield Path(discs, "floor", 0.68 if pane.is_blocks else 0.6)
        yield Labels(texts, 0.42 if pane.is_blocks else 0.38)

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if self.is_told and (label := self.labels.get(cell[0] * maze.cols + cell[1])):
            yield msg("distance {distance}", distance=label)


# Two walkers

_TRAILS = (None, *("trail-a" if lane & 15 else "trail-b" for lane in range(1, 256)))
_DOTS = (0.001, 0.249)  # the same in both directions
_LOOKS = (("A", "trail-a", -1), ("B", "trail-b", 1))  # A keeps above and left of the centre


class Walkers(NamedTuple):
    # Bit k: A left this cell by side k; bit 4 + k: B did. Rooms have a second byte for sides 4 to
    # 7, after all the first ones.
    lanes: bytes
    poses: tuple[tuple[Cell, int], ...]  # each walker's cell, and its heading as a `Trail` has it
    met: bool = False

    @classmethod
    def at(cls, walk: Walk[AnyMaze], step: int, lanes: bytes | bytearray) -> Walkers:
        poses = tuple((trail[step], trail.heading(step)) for trail in (walk.trail_a, walk.trail_b))
        return cls(bytes(lanes), poses, walk.outcome == "meet" and step == walk.trail_a.steps)

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        apart, width = (0.16, 0.11) if pane.is_blocks else (0.11, 0.07)
        if pane.is_detailed and (pane.is_blocks or pane.cell >= TRAILS_FROM * pane.ratio):
            width = max(width, 1.5 * pane.pixel)
            a, b = (stamped(pane, self._sides(maze, each), NOT_ZERO, _steps) for each in (0, 1))
            yield Path(a, "trail-a", width, -apart)
            yield Path(b, "trail-b", width * 1.3, apart, _DOTS)
        else:
            yield Pixels(_joined(self.lanes, len(maze.cells), shift=0), _TRAILS)
        if self.met:
            yield ring(pane, self.poses[0][0], "route")
        radius = max(0.21 if pane.is_blocks else 0.17, 8 * pane.pixel)
        for (cell, heading), (letter, colour, side) in zip(self.poses, _LOOKS, strict=False):
            x, y = pane.tiling.centre(cell)
            centre = x + side * apart, y + side * apart
            yield Badge(centre, radius, letter, colour, _facing(pane, cell, heading))

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        lanes = self.lanes[cell[0] * maze.cols + cell[1] :: len(maze.cells)]
        for walker, (at, _) in enumerate(self.poses):
            letter = _LOOKS[walker][0]
            if any(lane >> 4 * walker & 15 for lane in lanes):
                yield msg("on {walker}’s trail", walker=letter)
            if at == cell:
                yield msg("{walker} is here", walker=letter)

    def _sides(self, maze: AnyMaze, walker: int) -> bytes:
        """Return a byte for each cell, with bit k set if this walker left it by side k."""
        own = bytes(lane >> 4 * walker & 15 for lane in range(256))
        return _joined(self.lanes.translate(own), len(maze.cells), shift=4)


def _joined(lanes: bytes, size: int, shift: int) -> bytes:
    """Join each room's two bytes into one, with the bits of the second moved up by `shift`."""
    if len(lanes) == size:
        return lanes
    return (int.from_bytes(lanes[:size]) | int.from_bytes(lanes[size:]) << shift).to_bytes(size)


def _steps(tiling: Tiling, cell: Cell, sides: int) -> str:
    """Go out through each of some sides, and lift the pen to come back."""
    return "".join(
        geometry.to_neighbour(tiling, cell, side)
        + geometry.step("m", geometry.offset(tiling, beyond, cell))
        for side, beyond in enumerate(tiling.around(cell))
        if sides >> side & 1
    )


def _facing(pane: Pane, cell: Cell, heading: int) -> float:
    if pane.is_blocks:
        return (heading - 1) * pi / 2
    behind = pane.tiling.outline(cell)[heading].middle
    return phase(complex(*pane.tiling.centre(cell)) - complex(*behind))


# A generator at work


class Construction(NamedTuple):
    """A maze part of the way to being made. Its ground takes the place of the finished one."""

    cells: bytes  # 1 where the generator has dug
    waiting: bytes  # 1 where it will come back to
    head: Cell | None
    doors: bytes = b""  # in a maze of rooms

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        yield Pixels(self.waiting, (None, "frontier"))
        if self.head:
            yield ring(pane, self.head, "route")

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        at = cell[0] * maze.cols + cell[1]
        if self.cells[at] == WALL and maze.cells[at] == FLOOR:
            yield msg("not dug yet")
        if self.waiting[at]:
            yield msg("to be visited again")
