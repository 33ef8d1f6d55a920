"""Painting filled and stroked outlines into pixels, with no smoothing."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.formats.limits import MAX_SHAPES
from mazepy.formats.readers.pictures.files import Label, Pixels
from mazepy.messages import msg

Point = tuple[float, float]
Colour = tuple[int, int, int, float]  # red, green and blue out of 255, and opacity out of 1
Area = tuple[tuple[slice, slice], NDArray[np.bool_] | bool]  # a box, and its pixels that count

TOO_LARGE = msg("this SVG is too large: the limit is {limit:,} shapes", limit=MAX_SHAPES)
_NO_GRID = msg("there is no maze in this SVG: it is not drawn in upright lines or rectangles")
_SIDES = 900, 4000  # the fewest and the most pixels on the longer side
_PIXELS_A_LINE = 20
_THINNEST_PEN = 2  # pixels
_MOST_COATS = 60  # how many times over the whole picture may be painted
_FARTHEST = 1e12


class Mask(NamedTuple):
    shapes: tuple["Shape", ...]
    is_clip: bool  # then all of each shape lets paint through, and not only a light one


class Shape(NamedTuple):
    outlines: tuple[tuple[Point, ...], ...]
    colour: Colour
    pen: float  # the width of the stroke, or 0 for a fill
    is_capped: bool  # whether a stroke reaches past its ends
    is_even_odd: bool  # the fill rule, which is otherwise nonzero
    masks: tuple[Mask, ...]


def paint(
    shapes: list[Shape], labels: list[Label], view: list[float] | None, paper: Colour | None
) -> Pixels:
    """Paint what lies in the view, which is a left, top, width and height."""
    sides = [side for shape in shapes for line in shape.outlines for side in pairwise(line)]
    pen = max((shape.pen for shape in shapes), default=0)
    if len(sides) < 3 or not (abs(points := np.array(sides)) + pen < _FARTHEST).all():
        raise MazeError(_NO_GRID)
    low, high = points.min(axis=(0, 1)) - pen / 2, points.max(axis=(0, 1)) + pen / 2
    if view:
        first, last = np.array(view[:2]), np.add(view[:2], view[2:])
        # A stroke on the edge of the view is kept whole. A view that is mostly empty is not kept.
        low, high = np.maximum(low, first - pen / 2), np.minimum(high, last + pen / 2)
        if (high - low > (last - first) / 2).all():
            low, high = np.minimum(low, first), np.maximum(high, last)
    if not (high - low).min() > 1 / _FARTHEST:
        raise MazeError(_NO_GRID)
    starts, ends = points.round(2).transpose(1, 2, 0)
    lines = max(len(set(start[start == end])) for start, end in zip(starts, ends, strict=True))
    canvas = _Canvas(low, high, np.clip(_PIXELS_A_LINE * lines, *_SIDES))
    pixels = canvas.painted(shapes, paper)
    placed = tuple(Label(text, *canvas.place((x, y))) for text, x, y in labels)
    return Pixels(pixels.tobytes(), canvas.width, canvas.height, placed)


class _Canvas:
    def __init__(self, low: NDArray[np.float64], high: NDArray[np.float64], side: int) -> None:
        self._left, self._top = low.tolist()
        self._scale = float(side / (high - low).max())
        self.width, self.height = (round(each * self._scale) or 1 for each in high - low)
        self._work_left = _MOST_COATS * self.width * self.height
        self._masks: dict[Mask, NDArray[np.bool_]] = {}

    def place(self, point: Point) -> Point:
        # Rounded, so that two shapes with one edge in common agree about its pixels.
        x, y = (point[0] - self._left) * self._scale, (point[1] - self._top) * self._scale
        return round(x, 3), round(y, 3)

    def painted(self, shapes: Sequence[Shape], paper: Colour | None) -> NDArray[np.uint8]:
        self._spend(self.width * self.height)
        pixels = np.zeros((self.height, self.width, 4), np.uint8)
        if paper:
            pixels[:] = *paper[:3], 255
        for shape in shapes:
            masks = [self._mask(mask) for mask in shape.masks]
            *rgb, opacity = shape.colour
            solid = np.array([*rgb, 255], np.uint8)
            for box, inside in self._areas(shape):
                where = reduce(np.logical_and, (mask[box] for mask in masks), inside)
                under = pixels[box]
                self._spend(under.size // 4)
                if opacity >= 1:
                    np.copyto(under.view("<u4")[..., 0], solid.view("<u4"), where=where)
                else:
                    below = np.where(under[where][..., 3:], under[where], np.uint8(255))
                    under[where] = below * np.float32(1 - opacity) + solid * np.float32(opacity)
        return pixels

    def _mask(self, mask: Mask) -> NDArray[np.bool_]:
        if mask not in self._masks:
            white = [s._replace(colour=(255, 255, 255, 1)) for s in mask.shapes if not s.pen]
            pixels = self.painted(white if mask.is_clip else mask.shapes, (0, 0, 0, 1))
            self._masks[mask] = pixels[..., 1] > 127
        return self._masks[mask]

    def _spend(self, pixels: int) -> None:
        self._work_left -= pixels
        if self._work_left < 0:
            raise MazeError(_NO_GRID)

    def _areas(self, shape: Shape) -> Iterator[Area]:
        outlines = [list(map(self.place, outline)) for outline in shape.outlines]
        if not shape.pen:
            if outlines := [outline for outline in outlines if len(outline) > 2]:
                yield self._filled(outlines, shape.is_even_odd)
            return
        half = max(round(shape.pen * self._scale), _THINNEST_PEN) / 2
        for outline in outlines:
            is_capped = shape.is_capped or outline[0] == outline[-1]
            for at, (start, end) in enumerate(pairwise(outline)):
                caps = is_capped or at > 0, is_capped or at < len(outline) - 2
                yield self._filled([_bar(start, end, half, *caps)], is_even_odd=False)

    def _filled(self, outlines: list[list[Point]], is_even_odd: bool) -> Area:
        """Find the pixels whose middles the outlines wind round."""
        xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
        left, right = (min(max(int(x + 0.5), 0), self.width) for x in (min(xs), max(xs)))
        top, bottom = (min(max(int(y + 0.5), 0), self.height) for y in (min(ys), max(ys)))
        box = slice(top, bottom), slice(left, right)
        sides = [side for outline in outlines for side in pairwise([*outline, outline[0]])]
        is_upright = all(a[0] == b[0] or a[1] == b[1] for a, b in sides)
        if is_upright and len(sides) <= 5 and len(set(zip(xs, ys, strict=True))) == 4:
            return box, True  # a rectangle
        turns = np.zeros((bottom - top, right - left + 1), np.int16)
        for (x, y), (next_x, next_y) in sides:
            first, last = (min(max(int(each + 0.5), top), bottom) for each in sorted((y, next_y)))
            if first < last:
                rows = np.arange(first, last)
                self._spend(len(rows))
                crossed = x + (rows + 0.5 - y) * (next_x - x) / (next_y - y)
                cols = (crossed + 0.5).clip(left, right).astype(np.intp)
                turns[rows - top, cols - left] += 1 if next_y > y else -1
        windings = turns[:, :-1].cumsum(axis=1, dtype=np.int16)
        return box, (windings % 2 if is_even_odd else windings) != 0


def _bar(start: Point, end: Point, half: float, has_tail: bool, has_head: bool) -> list[Point]:
    """Return the corners of a straight stroke, which may reach half its width past each end."""
    dx, dy = (end[0] - start[0], end[1] - start[1]) if start != end else (1, 0)
    dx, dy = dx / hypot(dx, dy) * half, dy / hypot(dx, dy) * half
    x, y = start[0] - dx * has_tail, start[1] - dy * has_tail
    far_x, far_y = end[0] + dx * has_head, end[1] + dy * has_head
    return [(x - dy, y + dx), (far_x - dy, far_y + dx), (far_x + dy, far_y - dx), (x + dy, y - dx)]
