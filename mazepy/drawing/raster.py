"""Paints a figure's paths as a PNG with smooth edges. This needs Pillow."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import cycle, pairwise
from math import ceil

from PIL import Image, ImageDraw

from mazepy.drawing.paths import segments
from mazepy.drawing.scene import COLOURS
from mazepy.drawing.shapes import Figure, FigureShape, Group, Path

Line = list[complex]  # points in pixels, as x + yj

_MOST_FINE_PIXELS = 25_000_000
_FINENESS = (4, 3, 2, 1)  # edges are smoothed by drawing so many times as large, and reducing
_CURVE_STEP = 8  # pixels of a curve that one straight line may stand for


def paint_png(figure: Figure, scale: float) -> bytes:
    """Paint on a white ground, with `scale` pixels to a unit."""
    pixels = figure.width * figure.height * scale**2
    fine = next((each for each in _FINENESS if pixels * each**2 <= _MOST_FINE_PIXELS), 1)
    file = BytesIO()
    paint_image(figure, scale, fine).save(file, "PNG")
    return file.getvalue()


def paint_image(figure: Figure, scale: float, fineness: int = 1) -> Image.Image:
    width, height = ceil(figure.width * scale), ceil(figure.height * scale)
    image = Image.new("RGB", (width * fineness, height * fineness), "white")
    origin = -complex(figure.left, figure.top) * scale * fineness
    _paint(ImageDraw.Draw(image), figure.shapes, origin, scale * fineness)
    return image.reduce(fineness)


def _paint(
    pen: ImageDraw.ImageDraw, shapes: Iterable[FigureShape], origin: complex, scale: float
) -> None:
    for shape in shapes:
        match shape:
            case Group(inner, x, y, inner_scale):
                _paint(pen, inner, origin + complex(x, y) * scale, scale * inner_scale)
            case Path():
                for line in _lines(shape.data, origin, scale):
                    dashes = [length * scale for length in shape.dashes]
                    for piece in _dashed(line, dashes) if dashes else [line]:
                        _draw(pen, piece, shape, shape.width * scale)
            case _:
                raise TypeError(f"a raster has no way to paint {type(shape).__name__}")


def _draw(pen: ImageDraw.ImageDraw, line: Line, path: Path, width: float) -> None:
    points, colour = [(point.real, point.imag) for point in line], COLOURS[path.colour]
    if not width:
        pen.polygon(points, colour)
        return
    pen.line(points, colour, max(round(width), 1))
    radius = (width - 1) / 2
    for x, y in points if path.cap == "round" and radius >= 1 else ():
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def _lines(data: str, origin: complex, scale: float) -> list[Line]:
    """Turn each unbroken part of a path into points that straight lines may join."""
    lines: list[Line] = []
    for kind, values in segments(data):
        points = [origin + scale * each for each in map(complex, values[::2], values[1::2])]
        if kind == "M":
            lines.append(points)
        elif kind == "C":
            lines[-1] += _along_curve(lines[-1][-1], *points)
        else:
            lines[-1] += points or lines[-1][:1]
    return lines


def _along_curve(begin: complex, first: complex, second: complex, end: complex) -> Line:
    steps = ceil((abs(first - begin) + abs(second - first) + abs(end - second)) / _CURVE_STEP)
    shares = ((step / steps, 1 - step / steps) for step in range(1, steps + 1))
    return [u**3 * begin + 3 * u * t * (u * first + t * second) + t**3 * end for t, u in shares]


def _dashed(line: Line, dashes: list[float]) -> Iterator[Line]:
    """Yield the inked pieces of a line. `dashes` are the lengths of ink and of gap, in turn."""
    lengths = cycle(dashes)
    left, is_ink, piece = next(lengths), True, line[:1]
    for here, there in pairwise(line):
        while abs(there - here) > left:
            here += (there - here) * left / abs(there - here)
            if is_ink:
                yield [*piece, here]
            left, is_ink, piece = next(lengths), not is_ink, [here]
        left -= abs(there - here)
        piece.append(there)
    if is_ink:
        yield piece
