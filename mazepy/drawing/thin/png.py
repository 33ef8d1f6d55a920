"""Thin walls as a PNG, with the standard library alone."""

from itertools import pairwise

from mazepy.drawing.palette import GROUNDS, Layer
from mazepy.drawing.png import LETTERS, SIDE, encode_png
from mazepy.drawing.scene import Scene
from mazepy.drawing.thin.ink import inked
from mazepy.maze import FLOOR, WALL, Cell
from mazepy.rooms import Rooms, plan

_LARGEST_PITCH = 48  # pixels from one wall to the next
_SMALLEST_PITCH = 2
_DETAILED_PITCH = 8  # below this, a line fills its rooms, and a mark has no letter


def draw_thin_png(scene: Scene, rooms: Rooms) -> bytes:
    picture = _Picture(scene, rooms)
    for name in scene.lines:
        picture.draw_line(name)
    maze = scene.maze
    spots = {maze.goal: Layer.GOAL, maze.start: Layer.START}
    if scene.meeting:
        spots = {scene.meeting: Layer.MEETING} | spots
    if maze.start == maze.goal:
        spots[maze.start] = Layer.BOTH_ENDS
    for cell, layer in spots.items():
        picture.draw_mark(cell, layer)
    return encode_png(picture.lines)


class _Picture:
    """Rows of pixels, which begin as the walls and the ground inside a white margin."""

    def __init__(self, scene: Scene, rooms: Rooms) -> None:
        self._scene, self._rooms = scene, rooms
        pitch = min(max(SIDE // max(rooms.rows, rooms.cols), _SMALLEST_PITCH), _LARGEST_PITCH)
        self._pitch, self._wall = pitch, max(pitch // 10, 1)
        self._room = pitch - self._wall
        self._margin = pitch // 2
        cells = plan(scene.maze, rooms)
        blank = bytes([FLOOR]) * (rooms.cols * pitch + self._wall + 2 * self._margin)
        lines = [blank] * self._margin
        for y, (row, ink) in enumerate(zip(cells, inked(cells), strict=True)):
            lines += [self._widened(row, ink)] * (self._room if y % 2 else self._wall)
        self.lines = [bytearray(line) for line in lines + [blank] * self._margin]

    def draw_line(self, name: str) -> None:
        """Draw the route or a trail. B's is thin, so that A's shows beneath it."""
        layer, cols = Layer[name.upper()], self._scene.maze.cols
        width = max(self._room // {Layer.ROUTE: 4, Layer.A: 3, Layer.B: 7}[layer], 1)
        if self._pitch < _DETAILED_PITCH and layer != Layer.B:
            width = self._room
        corners = (self._corner(divmod(at, cols), width) for at in self._scene.lines[name])
        for (y, x), (next_y, next_x) in pairwise(corners):
            height, breadth = abs(y - next_y) + width, abs(x - next_x) + width
            self._fill(min(y, next_y), min(x, next_x), height, breadth, layer * GROUNDS + FLOOR)

    def draw_mark(self, cell: Cell, layer: Layer) -> None:
        side = self._room - 2 * (self._room // 8)
        top, left = self._corner(cell, side)
        self._fill(top, left, side, side, layer * GROUNDS + FLOOR)
        unit = side // 10
        top, left = top + (side - 7 * unit) // 2, left + (side - 5 * unit) // 2
        for y, row in enumerate(LETTERS[layer].split()):
            for x in (x for x, char in enumerate(row) if char == "#"):
                self._fill(top + y * unit, left + x * unit, unit, unit, FLOOR)

    def _widened(self, row: bytearray, ink: bytes) -> bytes:
        floored = int.from_bytes(row.replace(bytes([WALL]), bytes([FLOOR])))
        colours = (floored - int.from_bytes(ink)).to_bytes(len(row))  # FLOOR - 1 is WALL
        line = bytearray(len(row) // 2 * self._pitch + self._wall)
        for offset in range(self._pitch):
            line[offset :: self._pitch] = colours[0 if offset < self._wall else 1 :: 2]
        margin = bytes([FLOOR]) * self._margin
        return margin + line + margin

    def _corner(self, cell: Cell, side: int) -> tuple[int, int]:
        """Return the top left pixel of a square that is centred on one of the maze's cells."""
        row, col = self._rooms.in_plan(cell)
        offset = 2 * self._margin + self._wall - side
        return (row * self._pitch + offset) // 2, (col * self._pitch + offset) // 2

    def _fill(self, top: int, left: int, height: int, width: int, colour: int) -> None:
        for line in self.lines[top : top + height]:
            line[left : left + width] = bytes([colour]) * width
