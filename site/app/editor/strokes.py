"""One gesture on the board, from press to release. Its points are in the maze's units."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist, floor
from typing import Generic, NamedTuple

from app.editor.edits import Wall, with_end, with_walls
from mazepy.drawing.layers import end_radius
from mazepy.drawing.pane import Pane
from mazepy.maze import FLOOR, WALL, Cell, Maze
from mazepy.rooms import AnyMaze, Point, RoomMaze, Side, Tiling
from mazepy.rooms.maze import SomeMaze

Run = tuple[int, int, int]  # row, first column, last column

# In CSS pixels: how near to an end a drag must begin, and how far it must go to be no click.
MOUSE_REACH, FINGER_REACH = 8, 16
MOUSE_SLACK, FINGER_SLACK = 3, 6

_SAMPLE = 0.15  # the pointer's way is looked at in steps of this length
_ERASER = 1 / 3  # how near to a wall's middle it must pass, as a share of that wall or of a room
_LONGEST_CLICK = 0.5
_SAME_CORNER = 1e-6


class Tool(NamedTuple):
    brush: str = "wall"  # or "erase", "terrain"
    shape: str = "free"  # or "line", "rectangle"; "pan" moves the view and makes no stroke
    cost: int = 5  # what the terrain brush paints


def end_within(reach: float, at: Point, pane: Pane, maze: AnyMaze, tool: Tool) -> str | None:
    """Return the end that a press at a point of the screen picks up, if any.

    In a room that takes a press on the end itself, so that the walls round it can be edited. The
    eraser picks up no end that stands on a wall, since that wall is what it is after.
    """
    ends = {"start": maze.start, "goal": maze.goal}
    distances = {
        name: dist(at, pane.centre_of(cell))
        for name, cell in ends.items()
        if tool.brush != "erase" or maze.is_open(cell)
    }
    farthest = reach * pane.ratio if pane.is_blocks else end_radius(pane) * pane.cell
    for name in sorted(distances, key=distances.__getitem__):
        is_on_its_block = pane.is_blocks and _block_at(pane.point_at(*at)) == ends[name]
        if is_on_its_block or distances[name] <= farthest:
            return name
    return None


class Stroke(ABC, Generic[SomeMaze]):
    """A gesture in progress. `maze` is what it would leave, were it to end now.

    One that begins near the "start" or the "goal" is `carrying` that end, once it moves.
    """

    def __init__(self, maze: SomeMaze, tool: Tool, point: Point, carrying: str | None) -> None:
        self.maze = self._before = maze
        self.tool, self.carrying, self.has_moved = tool, carrying, False
        self._first = self._last = point

    @abstractmethod
    def extend(self, points: Sequence[Point]) -> None:
        """Follow the pointer through points, which may be far apart, or outside the maze."""

    @abstractmethod
    def finish(self) -> SomeMaze:
        """Return the result. A click with the wall brush makes a wall, or removes one."""


def begin_stroke(
    maze: AnyMaze, tool: Tool, point: Point, carrying: str | None = None
) -> Stroke[Maze] | Stroke[RoomMaze]:
    if isinstance(maze, Maze):
        return BlockStroke(maze, tool, point, carrying)
    return WallStroke(maze, tool, point, carrying)


# On blocks


class BlockStroke(Stroke[Maze]):
    def __init__(self, maze: Maze, tool: Tool, point: Point, carrying: str | None) -> None:
        super().__init__(maze, tool, point, carrying)
        if not carrying:
            self._draw([_block_at(point)])

    def extend(self, points: Sequence[Point]) -> None:
        cells = list(map(_block_at, points))
        if any(cell != _block_at(self._last) for cell in cells):
            self.has_moved = True
            self._draw(cells)
            self._last = points[-1]

    def finish(self) -> Maze:
        if self.has_moved:
            return self.maze
        cell = _block_at(self._first)
        removes = self.tool.brush == "wall" and not self._before.is_open(cell)
        tool = Tool("erase") if removes else self.tool
        return _painted(self._before, line_between(cell, cell), tool)

    def _draw(self, cells: Sequence[Cell]) -> None:
        tool, first, last = self.tool, _block_at(self._first), cells[-1]
        if self.carrying:
            self.maze = with_end(self.maze, self.carrying, last)
        elif tool.shape == "line":
            self.maze = _painted(self._before, line_between(first, last), tool)
        elif tool.shape == "rectangle":
            runs = rectangle_between(first, last, filled=tool.brush != "wall")
            self.maze = _painted(self._before, runs, tool)
        else:
            steps = pairwise([_block_at(self._last), *cells])
            runs = (run for one, other in steps for run in line_between(one, other))
            self.maze = _painted(self.maze, runs, tool)


def _block_at(point: Point) -> Cell:
    return floor(point[1]), floor(point[0])


def line_between(first: Cell, last: Cell) -> Iterator[Run]:
    """Join two cells side to side, never corner to corner, so that an erased line is walkable."""
    row, col = first
    height, width = abs(last[0] - row), abs(last[1] - col)
    down = across = 0
    yield row, col, col
    while down < height or across < width:
        if (2 * across + 1) * height < (2 * down + 1) * width:
            across, col = across + 1, col + (1 if last[1] > col else -1)
        else:
            down, row = down + 1, row + (1 if last[0] > row else -1)
        yield row, col, col


def rectangle_between(first: Cell, last: Cell, *, filled: bool) -> Iterator[Run]:
    (top, bottom), (left, right) = (sorted(pair) for pair in zip(first, last, strict=True))
    for row in range(top, bottom + 1):
        if filled or row in (top, bottom):
            yield row, left, right
        else:
            yield from ((row, left, left), (row, right, right))


def _painted(maze: Maze, runs: Iterable[Run], tool: Tool) -> Maze:
    """Apply a brush. Terrain leaves walls alone, and walls leave the two ends alone."""
    on_wall, on_floor = {
        "wall": (WALL, WALL),
        "erase": (FLOOR, FLOOR),
        "terrain": (WALL, tool.cost),
    }[tool.brush]
    table = bytes([on_wall] + [on_floor] * 255)
    cells, cols = bytearray(maze.cells), maze.cols
    for row, left, right in runs:
        if 0 <= row < maze.rows and left < cols and right >= 0:
            span = slice(row * cols + max(left, 0), row * cols + min(right + 1, cols))
            cells[span] = cells[span].translate(table)
    if tool.brush == "wall":
        for row, col in (maze.start, maze.goal):
            cells[row * cols + col] = maze.cost((row, col))
    return maze if cells == maze.cells else replace(maze, cells=bytes(cells))


# On rooms


class WallStroke(Stroke[RoomMaze]):
    """The wall brush builds from corner to corner. The eraser opens the walls that it meets."""

    def __init__(self, maze: RoomMaze, tool: Tool, point: Point, carrying: str | None) -> None:
        super().__init__(maze, tool, point, carrying)
        self._tiling, self._is_click = maze.tiling, True
        self._corner = self._first_corner = min(
            (side.begin for side in _sides_near(maze.tiling, point).values()),
            key=lambda corner: dist(corner, point),
        )

    def extend(self, points: Sequence[Point]) -> None:
        tool, last, self.has_moved = self.tool, points[-1], True
        if self.carrying:
            self.maze = with_end(self.maze, self.carrying, self._tiling.nearest(last))
        elif tool.shape == "rectangle":
            self.maze = with_walls(self._before, self._in_rectangle(last), is_open=self._erases)
        elif tool.shape == "line":
            self.maze, self._corner = self._before, self._first_corner
            self._follow([self._first, last])
        else:
            self._follow([self._last, *points])
        self._last = last
        self._is_click &= dist(self._first, last) < _LONGEST_CLICK

    def finish(self) -> RoomMaze:
        """A short drag that has met no wall counts as a click, but the brush then only builds."""
        if self.carrying or not self._is_click:
            return self.maze
        sides = _sides_near(self._tiling, self._first)
        wall = min(sides, key=lambda each: dist(sides[each].middle, self._first))
        if dist(sides[wall].middle, self._first) > 1:
            return self.maze
        removes = not self.has_moved and wall[1] not in self.maze.neighbors(wall[0])
        return with_walls(self.maze, [wall], is_open=self._erases or removes)

    @property
    def _erases(self) -> bool:
        return self.tool.brush == "erase"

    def _follow(self, way: Sequence[Point]) -> None:
        meet = self._erased_at if self._erases else self._walk_towards
        walls = [wall for point in _samples(way) for wall in meet(point)]
        self.maze = with_walls(self.maze, walls, is_open=self._erases)
        self._is_click &= not walls

    def _erased_at(self, point: Point) -> Iterator[Wall]:
        room = self._tiling.nearest(point)
        for beyond, side in zip(self._tiling.around(room), self._tiling.outline(room), strict=True):
            if dist(side.middle, point) <= _ERASER * min(dist(side.begin, side.end), 1):
                yield room, beyond

    def _walk_towards(self, point: Point) -> Iterator[Wall]:
        """Go on to a next corner for as long as one is nearer to the point; yield the walls."""
        while dist(self._corner, point) > _SAMPLE:
            ways = _ways_from(self._tiling, self._corner)
            corner = min(ways, key=lambda each: dist(each, point))
            if dist(corner, point) >= dist(self._corner, point) - _SAME_CORNER:
                return
            self._corner = corner
            yield ways[corner]

    def _in_rectangle(self, last: Point) -> Iterator[Wall]:
        """Yield the walls round the rooms in a rectangle; for the eraser, those between them."""
        tiling = self._tiling
        (left, right), (top, bottom) = map(sorted, zip(self._first, last, strict=True))
        runs = tiling.runs(tiling.window(left, top, right, bottom))
        rooms = (divmod(at, tiling.cols) for run in runs for at in run)
        centres = ((room, *tiling.centre(room)) for room in rooms)
        inside = {room for room, x, y in centres if left <= x <= right and top <= y <= bottom}
        for room in inside:
            for beyond in tiling.around(room):
                if (beyond in inside) == self._erases:
                    yield room, beyond


def _sides_near(tiling: Tiling, point: Point) -> dict[Wall, Side]:
    return {
        (room, beyond): side
        for room in tiling.near(point, _SAMPLE)
        for beyond, side in zip(tiling.around(room), tiling.outline(room), strict=True)
    }


@lru_cache(maxsize=1024)
def _ways_from(tiling: Tiling, corner: Point) -> dict[Point, Wall]:
    """Return the corners that one wall leads to from this one, each with that wall."""
    return {
        far: wall
        for wall, side in _sides_near(tiling, corner).items()
        for near, far in ((side.begin, side.end), (side.end, side.begin))
        if dist(near, corner) < _SAME_CORNER
    }


def _samples(way: Sequence[Point]) -> Iterator[Point]:
    for (x, y), (to_x, to_y) in pairwise(way):
        count = max(ceil(dist((x, y), (to_x, to_y)) / _SAMPLE), 1)
        yield from (
            (x + (to_x - x) * n / count, y + (to_y - y) * n / count) for n in range(count + 1)
        )
