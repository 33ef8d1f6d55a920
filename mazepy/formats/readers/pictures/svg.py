"""Other programs' SVG, painted into pixels: its upright lines, its rectangles and its spots."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import svgelements as svg

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_SHAPES
from mazepy.formats.readers.markup import check_xml
from mazepy.messages import msg

Point = tuple[float, float]

_SIDES = 900, 4000  # the fewest and the most pixels on the longer side
_MOST_COATS = 30  # how many times over the whole picture may be painted
_PATH = re.compile(r"""\b(?:d|points)\s*+=\s*+["']([^"']*+)""")
_NUMBER = re.compile(r"[0-9]++(?:\.[0-9]++)?|[Zz]")
_TOO_LARGE = msg("this SVG is too large: the limit is {limit:,} shapes", limit=MAX_SHAPES)
_NO_GRID = msg("there is no maze in this SVG: it is not drawn in upright lines or rectangles")


class _Patch(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    colour: tuple[int, int, int]
    pen: float = 0  # the width of a line from one corner to the other


def paint_svg(text: str) -> tuple[bytes, int, int]:
    """Return RGBA bytes, width and height."""
    patches: list[_Patch] = []
    slanted = 0
    for shape in _shapes(text):
        outlines = list(_outlines(shape))
        sides = [side for outline in outlines for side in pairwise(outline)]
        upright = [(a, b) for a, b in sides if a[0] == b[0] or a[1] == b[1]]
        slanted += len(sides) - len(upright)
        if colour := _colour(shape.fill):
            is_square = len(upright) == len(sides)
            patches += _filled(outlines, colour) if is_square else _spot(shape, colour)
        if colour := _colour(shape.stroke):
            pen = float(shape.stroke_width or 1)
            ordered = map(sorted, upright)
            patches += [_Patch(a[0], a[1], b[0], b[1], colour, pen) for a, b in ordered]
    if len(patches) < max(3, slanted) or not np.isfinite([p[:4] + p[5:] for p in patches]).all():
        raise MazeError(_NO_GRID)
    return _painted(patches)


def _shapes(text: str) -> list[Any]:
    numbers = (number for path in _PATH.finditer(text) for number in _NUMBER.finditer(path[1]))
    if next(islice(numbers, 4 * MAX_SHAPES, None), None):
        raise MazeError(_TOO_LARGE)
    check_xml(text, MAX_SHAPES)
    # Each <use> copies what it names, which may hold more of them.
    uses = len(re.findall(r"<(?:\w+:)?use\b", text))
    named = re.search(r"<(defs|symbol)\b.*</\1>", text, re.DOTALL) if uses else None
    if uses and (not named or "use" in named[0] or uses * named[0].count("<") > MAX_SHAPES):
        text = re.sub(r"<(/?)(?:\w+:)?use\b", r"<\1desc", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            elements = svg.SVG.parse(io.StringIO(text)).elements()
            return [abs(svg.Path(each)) for each in elements if isinstance(each, svg.Shape)]
    except MemoryError:
        raise
    except Exception:  # the parser raises many kinds for a bad number, path or transform
        raise MazeError(msg("this SVG is damaged")) from None


def _outlines(shape: Any) -> Iterator[list[Point]]:
    """Yield the corners of each part of a path. A curve counts as the line between its ends."""
    outline: list[Point] = []
    for segment in shape:
        if isinstance(segment, svg.Move) and outline:
            yield outline
            outline = []
        if segment.end is not None and None not in (segment.end.x, segment.end.y):
            outline.append((round(segment.end.x, 3), round(segment.end.y, 3)))
    yield outline


def _colour(paint: Any) -> tuple[int, int, int] | None:
    if paint is None or paint.value is None or paint.alpha < 64:
        return None
    return paint.red, paint.green, paint.blue


def _filled(outlines: list[list[Point]], colour: tuple[int, int, int]) -> Iterator[_Patch]:
    """Cut shapes with upright sides into rectangles, by the even-odd rule."""
    crossings: dict[float, list[float]] = {}
    ys = sorted({y for outline in outlines for _, y in outline})
    index = {y: at for at, y in enumerate(ys)}
    work = 0
    for outline in outlines:
        sides = list(pairwise(outline + outline[:1]))
        if any(a[0] != b[0] and a[1] != b[1] for a, b in sides):
            continue  # an open line, which was only meant to be stroked
        for (x, y), (_, other) in sides:
            first, last = sorted((index[y], index[other]))
            if (work := work + last - first) > 10 * MAX_SHAPES:
                raise MazeError(_TOO_LARGE)
            for top in ys[first:last]:
                crossings.setdefault(top, []).append(x)
    for top, bottom in pairwise(ys):
        xs = sorted(crossings.get(top, []))
        for left, right in zip(xs[::2], xs[1::2], strict=False):
            if right > left:
                yield _Patch(left, top, right, bottom, colour)


def _spot(shape: Any, colour: tuple[int, int, int]) -> list[_Patch]:
    """Stand a square in for a round or pointed shape, such as the mark of an end."""
    if isinstance(shape[-1], svg.Close | svg.Arc):
        left, top, right, bottom = shape.bbox()
        return [_Patch(left, top, right, bottom, colour)]
    return []


def _painted(patches: list[_Patch]) -> tuple[bytes, int, int]:
    boxes = np.array([patch[:4] for patch in patches])
    origin, extent = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0) - boxes[:, :2].min(axis=0)
    lines = max(len(set(boxes[:, axis::2].round(2).flat)) for axis in (0, 1))
    if not 1e-6 < extent.min() <= extent.max() < 1e12:
        raise MazeError(_NO_GRID)
    scale = np.clip(20 * lines, *_SIDES) / extent.max()
    pens = np.array([[patch.pen] for patch in patches])
    pens = np.where(pens > 0, np.clip((pens * scale).round(), 2, 400), 0).astype(int)
    corners = ((boxes - np.tile(origin, 2)) * scale).round().astype(int)
    corners[:, :2] -= pens // 2
    corners[:, 2:] += pens - pens // 2
    corners -= np.tile(corners[:, :2].min(axis=0), 2)
    width, height = (int(side) or 1 for side in corners[:, 2:].max(axis=0))
    areas = (corners[:, 2:] - corners[:, :2]).prod(axis=1, dtype=float)
    if areas.sum() > _MOST_COATS * width * height:
        raise MazeError(_NO_GRID)
    pixels = np.full((height, width), 0xFFFFFFFF, "<u4")
    for (left, top, right, bottom), patch in zip(corners.tolist(), patches, strict=True):
        pixels[top:bottom, left:right] = int.from_bytes(bytes([*patch.colour, 255]), "little")
    return pixels.tobytes(), width, height
