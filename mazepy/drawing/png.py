"""Drawing a PNG with the standard library alone."""

import struct
import zlib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from mazepy.drawing.palette import GROUNDS, PALETTE, Layer
from mazepy.drawing.scene import Scene
from mazepy.maze import FLOOR, split_rows

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

SIDE = 1600  # pixels that the longer side aims for
_LARGEST_TILE = 32
_DETAILED_TILE = 8  # a smaller tile is one flat colour
LETTERS = {
    Layer.START: ".###. #...# #.... .###. ....# #...# .###.",
    Layer.GOAL: ".###. #...# #.... #.### #...# #...# .###.",
    Layer.BOTH_ENDS: "..... ..... ##### ..... ##### ..... .....",
    Layer.MEETING: "#...# ##.## #.#.# #.#.# #...# #...# #...#",
}

# A stroke runs from a tile's centre: its layer, and how far (down, across) the next cell is.
Stroke = tuple[Layer, int, int]


def draw_png(scene: Scene, side: int = SIDE) -> bytes:
    """Draw the scene about `side` pixels long, but with at least a pixel for each cell."""
    maze = scene.maze
    size = min(max(side // max(maze.rows, maze.cols), 1), _LARGEST_TILE)
    flat = flat_colours(scene)
    if size < _DETAILED_TILE:
        lines = [line for row in split_rows(flat, maze.cols) for line in [_wide(row, size)] * size]
    else:
        lines = _detailed_lines(scene, flat, size)
    margin = bytes([Layer.MARGIN * GROUNDS + maze.diagonal]) * size
    band = [margin * (maze.cols + 2)] * size
    return encode_png([*band, *(margin + line + margin for line in lines), *band])


def thumbnail(scene: Scene, side: int) -> list[bytes]:
    """Return rows of at most `side` palette indices each way, by leaving out rows and columns."""
    maze = scene.maze
    stride = -(-max(maze.rows, maze.cols) // side) | 1  # an even one would see only posts
    rows = [bytearray(row[::stride]) for row in split_rows(maze.cells, maze.cols)[::stride]]
    for name, line in scene.lines.items():
        layer = Layer[name.upper()] * GROUNDS
        for at in line:
            rows[at // maze.cols // stride][at % maze.cols // stride] = layer + maze.cells[at]
    return list(map(bytes, rows))


def flat_colours(scene: Scene) -> bytes:
    """Return each cell's palette index, with the uppermost layer that lies on it."""
    maze = scene.maze
    layers = {Layer[name.upper()]: line for name, line in scene.lines.items()}
    spots = {Layer.MEETING: scene.meeting, Layer.GOAL: maze.goal, Layer.START: maze.start}
    spots[Layer.BOTH_ENDS] = maze.start if maze.start == maze.goal else None
    layers |= {layer: [cell[0] * maze.cols + cell[1]] for layer, cell in spots.items() if cell}
    flat = bytearray(maze.cells)
    for layer, line in layers.items():
        for at in line:
            flat[at] = layer * GROUNDS + maze.cells[at]
    return bytes(flat)


def _wide(row: bytes, size: int) -> bytes:
    line = bytearray(len(row) * size)
    for offset in range(size):
        line[offset::size] = row
    return bytes(line)


def _detailed_lines(scene: Scene, flat: bytes, size: int) -> list[bytes]:
    cols = scene.maze.cols
    strokes: dict[int, set[Stroke]] = {}
    for name, line in scene.lines.items():
        for here, there in pairwise(line):
            down, across = there // cols - here // cols, there % cols - here % cols
            strokes.setdefault(here, set()).add((Layer[name.upper()], down, across))
            strokes.setdefault(there, set()).add((Layer[name.upper()], -down, -across))
    tile = cache(_tile)
    tiles = [tile(colour, frozenset(strokes.get(at, ())), size) for at, colour in enumerate(flat)]
    return [
        b"".join(pieces) for row in split_rows(tiles, cols) for pieces in zip(*row, strict=True)
    ]


def _tile(colour: int, strokes: frozenset[Stroke], size: int) -> list[bytes]:
    layer, ground = divmod(colour, GROUNDS)
    pixels = [bytearray([colour if layer in LETTERS else ground]) * size for _ in range(size)]

    def dot(top: int, left: int, side: int, index: int) -> None:
        left, right = max(left, 0), min(left + side, size)
        for line in pixels[max(top, 0) : max(top + side, 0)]:
            line[left:right] = bytes([index]) * (right - left)

    if layer in LETTERS:
        unit = max(size // 11, 1)
        top, left = (size - 7 * unit + 1) // 2, (size - 5 * unit + 1) // 2
        for y, row in enumerate(LETTERS[Layer(layer)].split()):
            for x in (x for x, char in enumerate(row) if char == "#"):
                dot(top + y * unit, left + x * unit, unit, FLOOR)
        return list(map(bytes, pixels))
    for stroke, down, across in sorted(strokes):
        # B's trail is thin and dashed, so that A's shows beneath it.
        width = max(size // {Layer.ROUTE: 4, Layer.A: 3, Layer.B: 6}[stroke], 2)
        corner = (size - width) // 2
        for reach in range(size // 4 + 1 if stroke == Layer.B else corner + 2):
            dot(corner + reach * down, corner + reach * across, width, stroke * GROUNDS + ground)
    return list(map(bytes, pixels))


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)


def encode_png(lines: Sequence[bytes | bytearray], palette: Sequence[bytes] = PALETTE) -> bytes:
    """Write rows of palette indices as a PNG."""
    header = struct.pack(">IIBBBBB", len(lines[0]), len(lines), 8, 3, 0, 0, 0)  # 8-bit palette
    unfiltered = b"\0" + b"\0".join(lines)
    level = 6 if len(unfiltered) < 1_000_000 else 3
    return b"".join(
        [
            PNG_SIGNATURE,
            png_chunk(b"IHDR", header),
            png_chunk(b"PLTE", b"".join(palette)),
            png_chunk(b"IDAT", zlib.compress(unfiltered, level)),
            png_chunk(b"IEND", b""),
        ]
    )
