"""The shapes that a maze can fill: figures, text, pictures and drawings, as masks of rooms.

A *bitmap* is a shape at its own size, with the same form as a mask.
"""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.generators.grid import Mask
from mazepy.maze import FLOOR, WITHOUT_COSTS, Maze, split_rows
from mazepy.messages import msg
from mazepy.rooms.tiling import Room, Tiling
from mazepy.rooms.tilings.square import Square

Span = tuple[int, int]  # the first of some rows or columns, and the one after the last

TEXT_PREFIX = "text:"
_LONGEST_TEXT = 60
_FONT_SIZE, _LINE_HEIGHT, _LETTER_SPACING, _BOLDNESS = 120, 150, 30, 3  # pixels
_DOT_RISE = 0.1  # of its letter's height

_PICTURE_SIDE = 1024  # pixels; a larger picture is scaled down to this
_MOST_PIXELS = 50_000_000
_CUT_OUT = 0.01  # a picture with a larger share of clear pixels is a cut-out
_LEAST_CONTRAST = 40  # of 255
_IS_OPAQUE = bytes(alpha >= 128 for alpha in range(256))

_PIXELS_A_UNIT = 3  # of a shape that is laid over a tiling
_LEAST_COVER = 0.4  # of a room; under a half, so that thin strokes survive
_RUN = re.compile(b"\1+")


class Lettering(NamedTuple):
    """A bitmap of text. Its letters will be joined at their feet, as in handwriting."""

    bitmap: Mask


if TYPE_CHECKING:
    from numpy.typing import NDArray

    MaskSource = str | os.PathLike[str] | Maze | Sequence[Sequence[Any]] | NDArray[Any] | Lettering


def _in_circle(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def _in_heart(x: float, y: float) -> bool:
    """A heart is two discs side by side, and the lines that touch them from a point below."""
    across, down = abs(x) - 0.47, y + 0.45
    in_disc = across * across + down * down <= 0.53 * 0.53
    return in_disc or (down >= 0 and abs(x) <= 0.79 * (1 - y) and (y >= -0.12 or across <= 0))


# Each tells whether a point is inside. x runs to the right and y down, both from -1 to 1.
SHAPES: dict[str, Callable[[float, float], bool]] = {"circle": _in_circle, "heart": _in_heart}


# Fitting a shape to rooms


def mask_of(source: MaskSource, rows: int, cols: int) -> Mask:
    """Return the shape as large as fits in so many square rooms, centred and in proportion."""
    return mask_over(source, Square(rows, cols))


def mask_over(source: MaskSource, tiling: Tiling) -> Mask:
    """Fit the shape to any tiling. A bitmap with a value for each room is taken as it is."""
    shape = source if isinstance(source, str) and source in SHAPES else bitmap_of(source)
    rows, cols = tiling.rows, tiling.cols
    if isinstance(tiling, Square):
        mask = _fitted(shape, rows, cols, pixels_a_room=1)
    elif not isinstance(shape, str | Lettering) and (len(shape), len(shape[0])) == (rows, cols):
        mask = [line[: tiling.length(row)] for row, line in enumerate(shape)]
    else:
        mask = _by_centres(shape, tiling)
    if sum(line.count(1) for line in mask) < 2:
        raise MazeError(
            msg(
                "the shape covers fewer than two of {rows}x{cols} rooms; make the maze larger",
                rows=rows,
                cols=cols,
            )
        )
    return mask


def _by_centres(shape: str | Lettering | Mask, tiling: Tiling) -> Mask:
    """Lay the shape over the tiling, and take the rooms whose centres lie in it."""
    width, height = tiling.extent
    cols, rows = (ceil(side * tiling.filled * _PIXELS_A_UNIT) for side in tiling.extent)
    pixels = _fitted(shape, rows, cols, _PIXELS_A_UNIT)

    def is_inside(room: Room) -> bool:
        x, y = tiling.centre(room)
        # Rounded first, since the last digit of a sine differs between machines.
        row = round((y - height / 2) * _PIXELS_A_UNIT + rows / 2, 6)
        col = round((x - width / 2) * _PIXELS_A_UNIT + cols / 2, 6)
        return 0 <= row < rows and 0 <= col < cols and pixels[int(row)][int(col)] == 1

    lines = (((row, col) for col in range(tiling.length(row))) for row in range(tiling.rows))
    return [bytes(map(is_inside, line)) for line in lines]


def _fitted(shape: str | Lettering | Mask, rows: int, cols: int, pixels_a_room: int) -> Mask:
    if isinstance(shape, Lettering):
        return _joined_up(_scaled(shape.bitmap, rows, cols), pixels_a_room)
    if not isinstance(shape, str):
        return _scaled(shape, rows, cols)
    side, is_inside = min(rows, cols), SHAPES[shape]
    xs, ys = ([(2 * at + 1 - count) / side for at in range(count)] for count in (cols, rows))
    return [bytes([is_inside(x, y) for x in xs]) for y in ys]


def _scaled(bitmap: Mask, rows: int, cols: int) -> Mask:
    """Crop a bitmap to its shape, and centre that in a bitmap of another size.

    A bitmap that has exactly that size is kept as it is.
    """
    down, across = extent(bitmap)
    if (len(bitmap), len(bitmap[0])) == (rows, cols):
        return bitmap
    scale = min(rows / len(down), cols / len(across))
    row_spans, col_spans = _spans(down, scale), _spans(across, scale)
    lines = []
    for first, end in row_spans:
        totals = [0, *accumulate(map(sum, zip(*bitmap[first:end], strict=True)))]
        least = _LEAST_COVER * (end - first)
        line = bytes([totals[b] - totals[a] >= least * (b - a) for a, b in col_spans])
        lines.append(line.center(cols, b"\0"))
    spare = rows - len(lines)
    return [bytes(cols)] * (spare // 2) + lines + [bytes(cols)] * (spare - spare // 2)


def extent(bitmap: Mask) -> tuple[range, range]:
    """Return the rows and the columns that a shape spans."""
    used = [row for row, line in enumerate(bitmap) if 1 in line]
    if not used:
        raise MazeError(msg("the shape is blank"))
    left = min(bitmap[row].index(1) for row in used)
    return range(used[0], used[-1] + 1), range(left, max(bitmap[row].rindex(1) for row in used) + 1)


def _spans(pixels: range, scale: float) -> list[Span]:
    """Return the pixels that lie under each new pixel along one axis: always one at least."""
    first, length = pixels.start, len(pixels)
    count = max(round(length * scale), 1)
    edges = [(at * length // count, (at + 1) * length // count) for at in range(count)]
    return [(first + begin, first + max(end, begin + 1)) for begin, end in edges]


# Keeping text readable. The shortest corridors would join "il" at the top, to look like "n".


def lettering(bitmap: Mask) -> Lettering:
    """Take a bitmap as text. Dots and accents move up, so that scaling leaves a gap under them."""
    lines = [bytearray(line) for line in bitmap]
    for letters in _letters(bitmap):
        for (left, right), parts in letters:
            rise = min(round(_DOT_RISE * (parts[-1][1] - parts[0][0])), parts[0][0])
            for row in range(*parts[0]) if len(parts) > 1 else ():
                lines[row][left:right] = bytes(right - left)
                lines[row - rise][left:right] = bitmap[row][left:right]
    return Lettering(list(map(bytes, lines)))


def _joined_up(bitmap: Mask, thickness: int) -> Mask:
    """Put each dot on a stalk, and bridge each two letters in the lowest row that both reach."""
    lines = [bytearray(line) for line in bitmap]

    def fill(rows: range, left: int, right: int) -> None:
        for row in rows:
            lines[row][left:right] = b"\1" * (right - left)

    for letters in _letters(bitmap):
        for columns, parts in letters:
            for (_, top), (bottom, _) in pairwise(parts):
                for dot in _RUN.finditer(bitmap[top - 1], *columns):
                    left = max((dot.start() + dot.end() - thickness) // 2, 0)
                    fill(range(top, bottom), left, min(left + thickness, len(bitmap[0])))
        for (columns, parts), (next_columns, _) in pairwise(letters):
            for row in reversed(range(parts[0][0], parts[-1][1])):
                left, right = bitmap[row].rfind(1, *columns), bitmap[row].find(1, *next_columns)
                if left >= 0 and right >= 0:
                    fill(range(max(row + 1 - thickness, 0), row + 1), left, right)
                    break
    return list(map(bytes, lines))


def _letters(bitmap: Mask) -> Iterator[list[tuple[Span, list[Span]]]]:
    """Yield each line of text as its letters: their columns, and the rows of their parts."""
    bands, top = _runs(1 in line for line in bitmap), 0
    tallest = max((end - first for first, end in bands), default=0)
    for first, end in bands:
        if 2 * (end - first) > tallest:  # a lower band has only the dots of the next line
            rows, above = bitmap[top:end], [False] * top
            yield [
                ((left, right), _runs(above + [1 in line[left:right] for line in rows]))
                for left, right in _runs(map(any, zip(*rows, strict=True)))
            ]
            top = end


def _runs(flags: Iterable[bool]) -> list[Span]:
    return [run.span() for run in _RUN.finditer(bytes(flags))]


# Bitmaps. Pillow draws text and pictures here; in the page, a canvas does.


def bitmap_of(source: MaskSource) -> Mask | Lettering:
    """Return the shape at its own size. In a maze, it is the walls and all that they enclose."""
    if isinstance(source, Lettering):
        return source
    if isinstance(source, Maze):
        return _enclosed(source)
    if isinstance(source, str) and source.startswith(TEXT_PREFIX):
        return lettering(_of_text(source.removeprefix(TEXT_PREFIX)))
    if isinstance(source, str | os.PathLike):
        return _of_file(source)
    try:
        lines = [bytes(map(_truth, line)) for line in source]
    except (TypeError, ValueError):
        lines = []
    if len({len(line) for line in lines}) != 1:
        raise MazeError(
            msg("a mask is a shape's name, a picture's path, or equal rows of true and false")
        )
    return lines


def _enclosed(maze: Maze) -> Mask:
    """Return the cells that a flood of the floor, from outside the maze, does not reach.

    It takes a run of cells at a time, which on open ground is 100 times as fast as `flood`.
    """
    width, flooded = maze.cols + 3, b"\2"
    ring = b"\1" * (width - 1)
    rows = (
        b"\1" + row + b"\1" for row in split_rows(maze.cells.translate(WITHOUT_COSTS), maze.cols)
    )
    cells = bytearray(b"\0".join([b"", ring, *rows, ring, b""]))
    todo = [1]
    while todo:
        if cells[at := todo.pop()] == FLOOR:
            first, end = cells.rindex(0, 0, at) + 1, cells.index(0, at)
            cells[first:end] = flooded * (end - first)
            for stride in (-width, width):
                runs = _RUN.finditer(cells, max(first + stride, 0), end + stride)
                todo += [run.start() for run in runs]
    dry = bytes(cells).translate(b"\1\1".ljust(256, b"\0"))
    return [line[2:-1] for line in split_rows(dry[:-1], width)[1:-1]]


def _truth(value: Any) -> bool:
    return bool(abs(value))  # abs() refuses text, in which even a space would be true


def of_pixels(rgba: bytes, width: int) -> Mask:
    """Return the opaque part of a cut-out; of any other picture, what differs from its edge."""
    opaque = rgba[3::4].translate(_IS_OPAQUE)
    if opaque.count(0) > _CUT_OUT * len(opaque):
        return split_rows(opaque, width)
    differing = 0
    for channel in (rgba[0::4], rgba[1::4], rgba[2::4]):
        edge = sorted(channel[:width] + channel[-width:] + channel[::width] + channel[::-width])
        ground = edge[len(edge) // 2]
        least = max(_LEAST_CONTRAST, (max(channel) - min(channel)) // 2)
        table = bytes(abs(level - ground) >= least for level in range(256))
        differing |= int.from_bytes(channel.translate(table))
    return split_rows(differing.to_bytes(len(opaque)), width)


def check_text(text: str) -> None:
    if not text.strip():
        raise MazeError(msg("type some text for the shape"))
    if len(text) > _LONGEST_TEXT:
        raise MazeError(
            msg("a shape's text may have {limit} characters at most", limit=_LONGEST_TEXT)
        )


def _of_text(text: str) -> Mask:
    """Set text in Pillow's own font, made bold. Letters are spaced so that they stay apart."""
    from PIL import Image, ImageDraw, ImageFont

    check_text(text)
    font = ImageFont.load_default(_FONT_SIZE)
    missing = bytes(font.getmask("\uffff"))  # what it draws for a character that it lacks
    lines = text.splitlines()
    advances = {char: font.getlength(char) + _LETTER_SPACING for char in "".join(lines)}
    widths = [sum(map(advances.__getitem__, line)) for line in lines]
    image = Image.new("L", (int(max(widths)) + _FONT_SIZE, _LINE_HEIGHT * (len(lines) + 1)))
    pen = ImageDraw.Draw(image)
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = (image.width - width) / 2
        for char in line:
            if bytes(font.getmask(char)) == missing:
                raise MazeError(
                    msg(
                        "the built-in font has no {char}; use a picture of the text as the shape",
                        char=repr(char),
                    )
                )
            for shift in (-_BOLDNESS, _BOLDNESS):  # bolder sideways, so that dots stay apart
                place = x + shift, _LINE_HEIGHT * (row + 0.5)
                pen.text(place, char, 255, font, stroke_width=_BOLDNESS)
            x += advances[char]
    return split_rows(image.tobytes().translate(_IS_OPAQUE), image.width)


def _of_file(path: str | os.PathLike[str]) -> Mask:
    from PIL import Image, ImageOps

    formats = ["PNG", "GIF", "BMP", "JPEG", "WEBP"]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=formats) as file:
            if file.width * file.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image: Image.Image = file
            if file.mode.startswith("I"):  # 16 bits, which converting would clip to white
                image = file.convert("I").point(lambda grey: grey / 256).convert("L")
            image.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
            image = ImageOps.exif_transpose(image).convert("RGBA")
    except FileNotFoundError:
        raise MazeError(
            msg(
                "{name} is neither a file nor one of the shapes circle, heart and text:WORDS",
                name=repr(os.fspath(path)),
            )
        ) from None
    except Image.DecompressionBombError:
        raise MazeError(
            msg("a shape's picture may have {limit:,} pixels at most", limit=_MOST_PIXELS)
        ) from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises all three for a damaged file
        raise MazeError(
            msg("{name} is not a picture that can be read", name=os.fspath(path))
        ) from None
    return of_pixels(image.tobytes(), image.width)
