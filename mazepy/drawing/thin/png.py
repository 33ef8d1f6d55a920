"""Thin walls as a PNG, with the standard library alone."""

from collections.abc import Iterable
from itertools import pairwise

from mazepy.drawing.palette import GROUNDS, Layer
from mazepy.drawing.png import LETTERS, encode_png
from mazepy.drawing.scene import Scene
from mazepy.drawing.thin.ink import inked
from mazepy.drawing.thin.tiles import BLANK, PALETTE, Margin, Tiles
from mazepy.maze import FLOOR, INVERTED, Cell, Maze
from mazepy.rooms import Rooms, plan

_DETAILED_PITCH = 8  # pixels; below this, a line fills its cells


def draw_thin_png(scene: Scene, rooms: Rooms) -> bytes:
    maze = scene.maze
    tiles, cells = Tiles.for_rooms(rooms.rows, rooms.cols), plan(maze, rooms)
    lines = {Layer[name.upper()]: line for name, line in scene.lines.items()}
    if tiles.pitch < _DETAILED_PITCH:
        for layer, line in lines.items():
            for at in line:
                row, col = rooms.in_plan(divmod(at, maze.cols))
                cells[row][col] = layer * GROUNDS + maze.cells[at]
        lines = {}
    picture = _Picture(maze, rooms, tiles, cells)
    for layer, line in lines.items():
        picture.draw_line((divmod(at, maze.cols) for at in line), layer)
    spots = {maze.goal: Layer.GOAL, maze.start: Layer.START}
    if scene.meeting and scene.meeting not in spots:
        spots = {scene.meeting: Layer.MEETING} | spots
    if maze.start == maze.goal:
        spots[maze.start] = Layer.BOTH_ENDS
    for cell, layer in spots.items():
        picture.draw_mark(cell, layer)
    return encode_png(picture.lines, PALETTE)


class _Picture:
    """Rows of pixels, which begin as the walls and the ground inside a margin."""

    def __init__(self, maze: Maze, rooms: Rooms, tiles: Tiles, cells: list[bytearray]) -> None:
        self._maze, self._rooms, self._tiles = maze, rooms, tiles
        bottom, right = (maze.rows - rooms.top + 1) % 2, (maze.cols - rooms.left + 1) % 2
        shade = bytes([Margin(rooms.top, rooms.left, bottom, right, maze.diagonal).colour])
        band, side = [shade * tiles.length(rooms.cols)] * tiles.margin, shade * tiles.margin
        lines = []
        for y, (row, ink) in enumerate(zip(cells, inked(cells), strict=True)):
            lines += [side + self._widened(row, ink) + side] * (tiles.room if y % 2 else tiles.wall)
        self.lines = [bytearray(line) for line in (*band, *lines, *band)]

    def draw_line(self, cells: Iterable[Cell], layer: Layer) -> None:
        """Draw the route or a trail. B's is thin, so that A's shows beneath it."""
        tiles = self._tiles
        width = max(tiles.room // {Layer.ROUTE: 4, Layer.A: 3, Layer.B: 7}[layer], 1)
        for (y, x), (next_y, next_x) in pairwise(self._corner(cell, width) for cell in cells):
            size = abs(y - next_y) + width, abs(x - next_x) + width
            self._fill(min(y, next_y), min(x, next_x), *size, layer * GROUNDS + FLOOR)

    def draw_mark(self, cell: Cell, layer: Layer) -> None:
        side = self._tiles.mark
        top, left = self._corner(cell, side)
        self._fill(top, left, side, side, self._on(cell, layer))
        unit = side // 10
        top, left = top + (side - 7 * unit) // 2, left + (side - 5 * unit) // 2
        for y, row in enumerate(LETTERS[layer].split()):
            for x in (x for x, char in enumerate(row) if char == "#"):
                self._fill(top + y * unit, left + x * unit, unit, unit, FLOOR)

    def _on(self, cell: Cell, layer: Layer) -> int:
        return layer * GROUNDS + self._maze.cells[cell[0] * self._maze.cols + cell[1]]

    def _widened(self, row: bytearray, ink: bytes) -> bytearray:
        undrawn = int.from_bytes(row.translate(INVERTED)) - int.from_bytes(ink)
        colours = (int.from_bytes(row) + undrawn * BLANK).to_bytes(len(row))
        pitch, wall = self._tiles.pitch, self._tiles.wall
        line = bytearray(len(row) // 2 * pitch + wall)
        for offset in range(pitch):
            line[offset::pitch] = colours[0 if offset < wall else 1 :: 2]
        return line

    def _corner(self, cell: Cell, side: int) -> tuple[int, int]:
        row, col = self._rooms.in_plan(cell)
        return self._tiles.centred(row, side), self._tiles.centred(col, side)

    def _fill(self, top: int, left: int, height: int, width: int, colour: int) -> None:
        for line in self.lines[top : top + height]:
            line[left : left + width] = bytes([colour]) * width
