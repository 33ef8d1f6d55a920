"""The SVG that mazepy draws: runs of cells, strokes between rooms, or a huge maze's bitmap."""

import base64
import re
import zlib
from math import floor

from mazepy.drawing.figures import MOST_VECTOR_CELLS
from mazepy.drawing.png import GROUNDS
from mazepy.drawing.scene import COLOURS, GROUND_COLOURS
from mazepy.drawing.svg import DIAGONAL
from mazepy.errors import MazeError
from mazepy.formats.table import Table, table_of_maze
from mazepy.maze import FLOOR, WALL, Maze, check_size, split_rows
from mazepy.messages import msg

_N = "([0-9]{1,9})"
_TITLE = re.compile(rf"<title>A {_N} by {_N} maze, from \({_N}, {_N}\) to \({_N}, {_N}\)</title>")
_GROUND = re.compile(r'<path d="([^"]*+)" fill="(#[0-9a-f]{6})"/>')
_RUN = re.compile(rf"M{_N} {_N}H{_N}v1H")
_THIN_CELLS = re.compile(
    rf"<desc>{_N} by {_N} cells, from \({_N}, {_N}\) to \({_N}, {_N}\), "
    r"with the first room at \(([01]), ([01])\)</desc>"
)
_MIDDLE = r"(-?[0-9]{1,9}\.5)"  # thin walls run through the middles of their cells
_STROKES = re.compile(r'<path d="([^"]*+)" fill="none" [^>]*?stroke-linecap="square"/>')
_STROKE = re.compile(rf"M{_MIDDLE} {_MIDDLE}([hv]){_N}")
_ROOMS = re.compile(rf"M{_MIDDLE} {_MIDDLE}h{_N}v2")
_BITMAP = re.compile(r'href="data:image/png;base64,([^"]*+)"')
_BY_COLOUR = {colour: cell for cell, colour in GROUND_COLOURS.items()}
_DAMAGED = msg("this SVG is damaged, or is a reduced picture of its maze")


def is_own(text: str) -> bool:
    """Tell whether the title and the shapes are as mazepy writes them."""
    is_thin = _THIN_CELLS.search(text, 0, 1000)
    return bool(is_thin or (_TITLE.search(text, 0, 1000) and "<rect width=" in text))


def read_own_svg(text: str) -> Table:
    stated = _THIN_CELLS.search(text, 0, 1000) or _TITLE.search(text, 0, 1000)
    if not stated or not text.rstrip().endswith("</svg>"):
        raise MazeError(_DAMAGED)
    rows, cols, start_row, start_col, goal_row, goal_col, *first_room = map(int, stated.groups())
    check_size(rows, cols)
    if first_room:
        cells = _from_strokes(text, rows, cols, *first_room)
    elif bitmap := _BITMAP.search(text):
        cells = _from_bitmap(bitmap[1], rows, cols)
    else:
        cells = _from_runs(text, rows, cols)
    maze = Maze(rows, cols, cells, (start_row, start_col), (goal_row, goal_col), DIAGONAL in text)
    return table_of_maze(maze, msg("mazepy SVG"), list(_BY_COLOUR))


def _from_strokes(text: str, rows: int, cols: int, top: int, left: int) -> bytes:
    """Read thin walls, on a grid with one more cell all round for an outer wall that was added.

    If the maze has a shape, its open rooms are tinted. A door is open if no stroke shuts it and
    no solid room lies behind it.
    """
    strokes = _STROKES.search(text)
    if not strokes or rows * cols > MOST_VECTOR_CELLS:
        raise MazeError(_DAMAGED)
    width, painted = cols + 2, 0
    cells = bytearray([FLOOR]) * (width * (rows + 2))

    def paint(first: int, count: int, step: int, cell: int) -> None:
        nonlocal painted
        painted, last = painted + count, first + (count - 1) * step
        if not 0 <= first <= last < len(cells) or painted > 4 * len(cells):
            raise MazeError(_DAMAGED)
        cells[first : last + 1 : step] = bytes([cell]) * count

    def place(x: str, y: str) -> int:
        return floor(float(y) + 1) * width + floor(float(x) + 1)

    rooms = [
        (row + 1) * width + col + 1 for row in range(top, rows, 2) for col in range(left, cols, 2)
    ]
    for squares, colour in _GROUND.findall(text):
        for at in rooms if colour == COLOURS["well"] else ():
            paint(at, 1, 1, WALL)
        for x, y, length in _ROOMS.findall(squares):
            paint(place(x, y) + width + 1, int(length) // 2, 2, _BY_COLOUR.get(colour, FLOOR))
    for at in [at for at in rooms if cells[at] == WALL]:
        cells[at - width] = cells[at - 1] = cells[at + 1] = cells[at + width] = WALL
    for row in range(top, rows + 2, 2):
        paint(row * width + left, (width - left + 1) // 2, 2, WALL)  # the posts
    for x, y, way, length in _STROKE.findall(strokes[1]):
        paint(place(x, y), int(length) + 1, 1 if way == "h" else width, WALL)
    return b"".join(line[1:-1] for line in split_rows(bytes(cells), width)[1:-1])


def _from_runs(text: str, rows: int, cols: int) -> bytes:
    cells, painted = bytearray([FLOOR]) * (rows * cols), 0
    for ground in _GROUND.finditer(text):
        cell = bytes([_BY_COLOUR.get(ground[2], FLOOR)])
        for run in _RUN.finditer(ground[1]):
            left, y, right = map(int, run.groups())
            painted += right - left
            if not left < right <= cols or y >= rows or painted > len(cells):
                raise MazeError(_DAMAGED)
            cells[y * cols + left : y * cols + right] = cell * (right - left)
    return bytes(cells)


def _from_bitmap(encoded: str, rows: int, cols: int) -> bytes:
    """The PNG in it has a palette index for each cell, and rows that are not filtered."""
    try:
        png = base64.b64decode(encoded)
        packed = png[png.index(b"IDAT") + 4 :]
        indices = bytearray(zlib.decompressobj().decompress(packed, rows * (cols + 1) + 1))
    except (ValueError, zlib.error):
        raise MazeError(_DAMAGED) from None
    if len(indices) != rows * (cols + 1) or any(indices[:: cols + 1]):
        raise MazeError(_DAMAGED)
    del indices[:: cols + 1]
    return bytes(indices.translate(bytes(index % GROUNDS for index in range(256))))
