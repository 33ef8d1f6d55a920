"""A grid as a PNG that reads back exactly from its pixels, even after it was copied and pasted.

The picture is a tile for each cell, inside a margin. The first pixel of each tile tells its cell.
The margin's shade tells whether the walls are blocks or thin, whether steps may be diagonal, and
which outer walls are the maze's own. A later version must have other shades for its margin.
"""

from __future__ import annotations

from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing import figures, png
from mazepy.drawing.png import GROUNDS, Overlay
from mazepy.drawing.raster import cover
from mazepy.drawing.scene import Contents
from mazepy.drawing.shapes import Path
from mazepy.formats.table import Table, table_of_maze
from mazepy.maze import FLOOR, WALL, Cell, Maze, check_size
from mazepy.messages import msg
from mazepy.rooms import cells_in_plan, plan

Indices = NDArray[np.uint8]  # into the palette
Words = NDArray[np.uint32]  # a pixel's red, green, blue and alpha, as one number

# In pixels.
SIDE = 1600  # which the longer side aims for
_LARGEST_BLOCK = 32
_SMALLEST_PITCH, _LARGEST_PITCH = 2, 48
_SMALLEST_DETAILED = 8  # in a smaller block or room, a line fills its cells
_SMALLEST_LETTERED = 10

_MARGIN_OF_BLOCKS = len(png.PALETTE)  # and the next colour, if steps may be diagonal
_BLANK = _MARGIN_OF_BLOCKS + 2  # a thin wall that is not drawn, since it touches no open room
_FIRST_THIN_MARGIN = _BLANK + 1
PALETTE = [
    *png.PALETTE,
    *map(bytes.fromhex, ("e8ecf1", "e8ecf2", "fefefe")),
    *(bytes([255 - flags % 4, 255 - flags // 4 % 4, 253 - flags // 16]) for flags in range(32)),
]
_WORDS = np.frombuffer(b"".join(colour + b"\xff" for colour in PALETTE), "<u4")
_WORD_ORDER = np.argsort(_WORDS).astype(np.uint8)
_LETTERS = {Overlay.START: "S", Overlay.GOAL: "G", Overlay.MEETING: "M", Overlay.BOTH_ENDS: "="}


class _ThinMargin(NamedTuple):
    """Whether the maze has a wall of its own on each side, and whether steps may be diagonal."""

    top: int
    left: int
    bottom: int
    right: int
    diagonal: int

    @property
    def colour(self) -> int:
        return _FIRST_THIN_MARGIN + sum(flag << place for place, flag in enumerate(self))

    @classmethod
    def of_colour(cls, colour: int) -> _ThinMargin:
        return cls(*((colour - _FIRST_THIN_MARGIN) >> place & 1 for place in range(5)))


class _ThinTiles(NamedTuple):
    """Lengths in pixels. The `pitch` is from one wall to the next."""

    pitch: int

    @classmethod
    def for_rooms(cls, rows: int, cols: int) -> _ThinTiles:
        return cls(min(max(SIDE // max(rows, cols), _SMALLEST_PITCH), _LARGEST_PITCH))

    @property
    def wall(self) -> int:
        return max(self.pitch // 10, 1)

    @property
    def room(self) -> int:
        return self.pitch - self.wall

    @property
    def margin(self) -> int:
        return self.pitch // 2

    @property
    def mark(self) -> int:
        return self.room - 2 * (self.room // 8)

    def length(self, rooms: int) -> int:
        return rooms * self.pitch + self.wall + 2 * self.margin

    def first(self, line: int) -> int:
        """Return where a row or a column of the plan begins."""
        return self.margin + line // 2 * self.pitch + line % 2 * self.wall

    def centred(self, line: int, side: int) -> int:
        """Return where a square begins that is centred on a row or a column of the plan."""
        return (line * self.pitch + 2 * self.margin + self.wall - side) // 2


# Writing


def own_png(contents: Contents, maze: Maze) -> bytes:
    rooms = contents.rooms
    if rooms is None:
        size = min(max(SIDE // max(maze.rows, maze.cols), 1), _LARGEST_BLOCK)
        cells = np.frombuffer(maze.cells, np.uint8).reshape(maze.rows, maze.cols)
        canvas = _TileCanvas(contents, cells.copy(), (0, 0), (size, size), size, size)
        return canvas.finish(_MARGIN_OF_BLOCKS + maze.diagonal)
    tiles, lines = _ThinTiles.for_rooms(rooms.rows, rooms.cols), plan(maze, rooms)
    cells, ink = (
        np.frombuffer(b"".join(each), np.uint8).reshape(len(lines), -1)
        for each in (lines, figures.inked(lines))
    )
    cells = np.where((cells == WALL) & (ink == 0), np.uint8(_BLANK), cells)
    first, sizes = rooms.in_plan((0, 0)), (tiles.wall, tiles.room)
    canvas = _TileCanvas(contents, cells, first, sizes, tiles.margin, tiles.mark)
    bottom, right = (maze.rows - rooms.top + 1) % 2, (maze.cols - rooms.left + 1) % 2
    return canvas.finish(_ThinMargin(rooms.top, rooms.left, bottom, right, maze.diagonal).colour)


class _TileCanvas(NamedTuple):
    """Paints lines and marks with hard edges, and so that each pixel still tells its cell."""

    contents: Contents
    cells: Indices  # with the outer wall, if the walls are thin
    first: Cell  # where the maze's own first cell is among them
    sizes: tuple[int, int]  # of the tiles in even rows and columns, and in odd ones
    margin: int
    mark: int

    def finish(self, margin_colour: int) -> bytes:
        cells, contents, (top, left) = self.cells, self.contents, self.first
        scale = sum(self.sizes) / 2  # pixels to a cell
        is_detailed = (sum(self.sizes) if contents.rooms else scale) >= _SMALLEST_DETAILED
        for name, places in () if is_detailed else contents.lines.items():
            rows, cols = np.divmod(np.asarray(places), contents.maze.cols)
            _lay(cells, (rows + top, cols + left), Overlay.named(name))
        for axis, count in enumerate(cells.shape):
            cells = cells.repeat(np.resize(self.sizes, count), axis) if scale > 1 else cells
        pixels = np.pad(cells, self.margin, constant_values=margin_colour)
        origin = complex(left, top) * scale + (self.margin + (self.sizes[0] - scale) / 2) * (1 + 1j)
        for line in figures.lines(contents) if is_detailed else ():
            covered = _covered(pixels, line, origin, scale)
            _lay(pixels.reshape(-1), covered, Overlay.named(line.colour))
        for (row, col), overlay in self._overlays().items():
            centre = origin + complex(col + 0.5, row + 0.5) * scale
            x, y = (int(each - self.mark / 2) for each in (centre.real, centre.imag))
            _lay(pixels, np.s_[y : y + self.mark, x : x + self.mark], overlay)
            if self.mark >= _SMALLEST_LETTERED:
                letter = _covered(pixels, figures.letter(_LETTERS[overlay]), centre, self.mark)
                pixels.reshape(-1)[letter] = FLOOR
        return png.encode_png([row.tobytes() for row in pixels], PALETTE)

    def _overlays(self) -> dict[Cell, Overlay]:
        """Return the marks from the bottom up. An end hides a meeting."""
        maze, meeting = self.contents.maze, self.contents.meeting
        start = Overlay.BOTH_ENDS if maze.start == maze.goal else Overlay.START
        ends = {maze.goal: Overlay.GOAL, maze.start: start}
        return {meeting: Overlay.MEETING} | ends if meeting and meeting not in ends else ends


def _covered(pixels: Indices, path: Path, origin: complex, scale: float) -> NDArray[np.intp]:
    places, shares = cover(path, origin, scale, pixels.shape)
    return places[shares >= 0.5]


def _lay(pixels: Indices, where: Any, overlay: Overlay) -> None:
    """Put an overlay on some pixels, in the shade of the cell beneath."""
    below = pixels[where]
    cells = np.where(
        below < _MARGIN_OF_BLOCKS, below % GROUNDS, np.where(below == _BLANK, 0, FLOOR)
    )
    pixels[where] = overlay * GROUNDS + cells


# Reading


def read_own_pixels(pixels: NDArray[np.uint8]) -> Table | None:
    """Return None unless a (height, width, 4) array is exactly as mazepy draws."""
    words = pixels.view("<u4")[..., 0]
    shade = _indices(words[:1, :1])
    if shade is None or shade[0, 0] < _MARGIN_OF_BLOCKS or shade[0, 0] == _BLANK:
        return None
    margin = int((words.diagonal() != words[0, 0]).argmax())
    read = _read_thin if shade[0, 0] >= _FIRST_THIN_MARGIN else _read_blocks
    maze = read(words, margin, int(shade[0, 0])) if margin else None
    colours = [f"#{colour.hex()}" for colour in PALETTE[:GROUNDS]]
    return table_of_maze(maze, msg("mazepy picture"), colours) if maze else None


def _read_blocks(words: Words, size: int, shade: int) -> Maze | None:
    if len(words) % size or words.shape[1] % size:
        return None
    tiles = words[::size, ::size]
    if (tiles[-1] != tiles[0, 0]).any() or (tiles[:, -1] != tiles[0, 0]).any():
        return None
    if min(tiles.shape) < 3 or (indices := _indices(tiles[1:-1, 1:-1])) is None:
        return None
    overlays = indices // GROUNDS
    starts, goals = (
        np.argwhere((overlays == end) | (overlays == Overlay.BOTH_ENDS))[:2].tolist()
        for end in (Overlay.START, Overlay.GOAL)
    )
    if len(starts) != 1 or len(goals) != 1 or indices.max() >= _BLANK:
        return None
    cells, is_diagonal = (indices % GROUNDS).tobytes(), shade != _MARGIN_OF_BLOCKS
    return Maze(*check_size(*indices.shape), cells, starts[0], goals[0], is_diagonal)


def _read_thin(words: Words, margin: int, shade: int) -> Maze | None:
    if (layout := _thin_layout(words, margin)) is None:
        return None
    tiles, lines = layout

    def sampled(*places: list[int]) -> Indices | None:
        return _indices(words[np.ix_(*places)])

    edges = [
        [
            [tiles.centred(line, tiles.mark) + offset for line in each]
            for offset in (0, tiles.mark - 1)
        ]
        for each in lines
    ]
    ground = sampled(*(list(map(tiles.first, each)) for each in lines))
    corners = [
        each // GROUNDS for ys, xs in product(*edges) if (each := sampled(ys, xs)) is not None
    ]
    if ground is None or len(corners) < 4 or not (ends := _ends(np.array(corners))):
        return None
    cells = np.where(ground < _BLANK, ground % GROUNDS, WALL).astype(np.uint8)
    top, left, bottom, right, diagonal = _ThinMargin.of_colour(shade)
    size = len(cells) - 2 + top + bottom, cells.shape[1] - 2 + left + right
    start, goal = ((row - 1 + top, col - 1 + left) for row, col in ends)
    own = cells_in_plan([bytearray(row) for row in cells], (top, left), size, (start, goal))
    return Maze(*size, own, start, goal, bool(diagonal))


def _ends(corners: Indices) -> list[tuple[int, int]]:
    """Find the marks, from the overlays at the four corners of the square that one would fill."""
    start, goal = (
        np.isin(corners, (end, Overlay.BOTH_ENDS)) for end in (Overlay.START, Overlay.GOAL)
    )
    is_start = start.all(axis=0)
    is_goal = goal.sum(axis=0) >= 3  # a start in a door round the corner covers the fourth
    if not is_goal.any():  # the start is beside it, and is drawn over it
        is_goal = (start | goal).all(axis=0) & ~is_start
    ends = [divmod(int(is_end.argmax()), is_end.shape[1]) for is_end in (is_start, is_goal)]
    is_on_post = any(row % 2 == col % 2 == 0 for row, col in ends)  # where it hides the doors
    return ends if is_start.any() and is_goal.any() and not is_on_post else []


def _thin_layout(words: Words, margin: int) -> tuple[_ThinTiles, list[range]] | None:
    """Find the tiles from the margin's width, and the plan's rows and columns from them.

    Two pitches give that width, and both may fit. The true one has a wall at every post.
    """
    layouts = []
    for tiles in (_ThinTiles(2 * margin), _ThinTiles(2 * margin + 1)):
        rooms = [(length - tiles.length(0)) // tiles.pitch for length in words.shape]
        fits = tuple(map(tiles.length, rooms)) == words.shape
        if fits and min(rooms) > 0 and _ThinTiles.for_rooms(*rooms) == tiles:
            posts = words[margin : -margin : tiles.pitch, margin : -margin : tiles.pitch]
            walls = ((posts == _WORDS[WALL]) | (posts == _WORDS[_BLANK])).mean()
            layouts.append((walls, tiles, [range(2 * count + 1) for count in rooms]))
    return max(layouts, key=lambda layout: layout[0])[1:] if layouts else None


def _indices(words: Words) -> Indices | None:
    ordered = _WORDS[_WORD_ORDER]
    indices = np.array(
        [_WORD_ORDER[np.searchsorted(ordered, row) % len(_WORD_ORDER)] for row in words]
    )
    return indices if (_WORDS[indices] == words).all() else None
