"""The SVG that mazepy draws: runs of cells, strokes between rooms, or a huge maze's bitmap."""

import base64
import re
import zlib
from itertools import product

from mazepy.drawing.palette import GROUNDS
from mazepy.drawing.scene import GOAL_COLOUR, GROUND_COLOURS, START_COLOUR
from mazepy.errors import MazeError
from mazepy.formats.table import Table, table_of_maze
from mazepy.maze import FLOOR, Maze, check_size
from mazepy.messages import msg

_N = "([0-9]{1,9})"
_TITLE = re.compile(rf"<title>A {_N} by {_N} maze, from \({_N}, {_N}\) to \({_N}, {_N}\)</title>")
_GROUND = re.compile(r'<path d="([^"]*+)" fill="(#[0-9a-f]{6})"/>')
_RUN = re.compile(rf"M{_N} {_N}H{_N}v1H")
_X = r"(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)"
_THIN_TITLE = re.compile(
    rf'viewBox="{_X} {_X} {_X} [^>]*+>\s*+<title>A maze of {_N} by {_N} rooms</title>'
)
_STROKES = re.compile(r'<path d="([^"]*+)" fill="none" [^>]*?stroke-linecap="square"/>')
_STROKE = re.compile(rf"M{_X} {_X}([hv]){_N}")
_SQUARE = re.compile(rf"M{_X} {_X}h2v2")
_MARK = re.compile(rf'<g transform="translate\({_X} {_X}\)[^"]*+" fill="(#[0-9a-f]{{6}})">')
_BITMAP = re.compile(r'href="data:image/png;base64,([^"]*+)"')
_BY_COLOUR = {colour: cell for cell, colour in GROUND_COLOURS.items()}
_DAMAGED = msg("this SVG is damaged, or is a reduced picture of its maze")


def is_own(text: str) -> bool:
    """Tell whether the title and the shapes are as mazepy writes them."""
    is_thin = _THIN_TITLE.search(text, 0, 1000) and _STROKES.search(text)
    return bool(is_thin or (_TITLE.search(text, 0, 1000) and "<rect width=" in text))


def read_own_svg(text: str) -> Table:
    if (title := _THIN_TITLE.search(text, 0, 1000)) and (strokes := _STROKES.search(text)):
        return _from_strokes(text, title, strokes[1])
    if not (title := _TITLE.search(text, 0, 1000)) or not text.rstrip().endswith("</svg>"):
        raise MazeError(_DAMAGED)
    rows, cols, *ends = map(int, title.groups())
    check_size(rows, cols)
    bitmap = _BITMAP.search(text)
    cells = _from_bitmap(bitmap[1], rows, cols) if bitmap else _from_runs(text, rows, cols)
    maze = Maze(rows, cols, cells, (ends[0], ends[1]), (ends[2], ends[3]))
    return table_of_maze(maze, msg("mazepy SVG"), list(_BY_COLOUR))


def _from_strokes(text: str, title: re.Match[str], strokes: str) -> Table:
    """Read thin walls. A room with a post missing lies outside the maze's shape."""
    rows, cols = check_size(2 * int(title[4]) + 1, 2 * int(title[5]) + 1)
    margin = (float(title[3]) - cols + 1) / 2

    def place(x: str, y: str, offset: float = 0) -> int:
        row, col = (
            round(float(n) + offset - float(title[at]) - margin) for n, at in ((y, 2), (x, 1))
        )
        if not (0 <= row < rows and 0 <= col < cols):
            raise MazeError(_DAMAGED)
        return row * cols + col

    cells, painted = bytearray([FLOOR]) * (rows * cols), 0
    for x, y, way, length in _STROKE.findall(strokes):
        step, first = 1 if way == "h" else cols, place(x, y)
        wall = slice(first, first + step * int(length) + 1, step)
        cells[wall] = bytes(len(cells[wall]))
        if (painted := painted + int(length)) > 2 * len(cells):
            raise MazeError(_DAMAGED)
    inked = bytes(cells)
    for row, col in product(range(0, rows, 2), range(0, cols, 2)):
        if inked[row * cols + col]:
            left, right = max(col - 2, 0), min(col + 3, cols)
            for y in range(max(row - 2, 0), min(row + 3, rows)):
                cells[y * cols + left : y * cols + right] = bytes(right - left)
    for squares, colour in _GROUND.findall(text):
        for x, y in _SQUARE.findall(squares) if _BY_COLOUR.get(colour, FLOOR) > FLOOR else ():
            cells[place(x, y, 1)] = _BY_COLOUR[colour]
    marks = {colour: place(x, y) for x, y, colour in _MARK.findall(text)}
    if START_COLOUR not in marks or GOAL_COLOUR not in marks:
        raise MazeError(_DAMAGED)
    ends = marks[START_COLOUR], marks[GOAL_COLOUR]
    for at in ends:  # an opening in a shape's edge borders on the outside
        cells[at] = cells[at] or inked[at]
    maze = Maze(rows, cols, bytes(cells), divmod(ends[0], cols), divmod(ends[1], cols))
    return table_of_maze(maze, msg("mazepy SVG"), list(_BY_COLOUR))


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
