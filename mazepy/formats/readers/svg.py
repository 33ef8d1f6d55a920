"""Other programs' SVG: which shapes it paints, where and in what colour, and its texts."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import islice, pairwise
from math import hypot
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import svgelements as svg
from defusedxml.ElementTree import fromstring
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.formats.readers.pixels import Label, SourcePicture
from mazepy.formats.sources import MAX_DEPTH, MAX_SHAPES, check_xml
from mazepy.messages import msg

Style = dict[str, str]

_SHAPES = {"rect": svg.Rect, "circle": svg.Circle, "ellipse": svg.Ellipse, "path": svg.Path}
_SHAPES |= {"line": svg.SimpleLine, "polyline": svg.Polyline, "polygon": svg.Polygon}
_GROUPS = {"svg", "g", "a", "switch"}  # what any other element holds is not painted in its place
_INHERITED = {
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "font-size": "16",
    "stroke": "none",
    "stroke-linecap": "butt",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "text-anchor": "start",
    "visibility": "visible",
}
_GEOMETRY = set("x y width height rx ry cx cy r x1 y1 x2 y2 points".split())  # noqa: SIM905
_MASK_UNITS = "clipPathUnits", "maskContentUnits"
_CURVE_STEPS = np.linspace(0, 1, 7)[1:].tolist()
_PATH = re.compile(r"""\b(?:d|points)\s*+=\s*+["']([^"']*+)""")
_NUMBER = re.compile(r"[0-9]++(?:\.[0-9]++)?|[Zz]")
_NOT_RULES = re.compile(r"/\*.*?(?:\*/|$)|@[^{;]*+(?:;|\{(?:[^{}]|\{[^{}]*+\})*+\}?)?", re.DOTALL)
_MOST_COPIES = 300  # of each element, on average
_MOST_MATCHES = 50 * MAX_SHAPES  # of a selector against an element
_parsed_colour = lru_cache(svg.Color)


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


class _Context(NamedTuple):
    """What an element takes from those that it stands in."""

    style: Style
    matrix: Any
    size: Point | None  # of the viewport, if it is stated
    opacity: float = 1
    masks: tuple[Mask, ...] = ()
    depth: int = 0


def paint_svg(text: str) -> SourcePicture:
    numbers = (number for path in _PATH.finditer(text) for number in _NUMBER.finditer(path[1]))
    if next(islice(numbers, 4 * MAX_SHAPES, None), None):
        raise MazeError(TOO_LARGE)
    check_xml(text, MAX_SHAPES)
    try:
        root = fromstring(text)
        document = _Document(root)
        view = _view_box(root.attrib)
        size = (view[2], view[3]) if view else None
        shapes = list(document.shapes(root, _Context(_INHERITED, svg.Matrix(), size)))
        ground = document.styles[root]
        paper = document.colour(ground.get("background-color") or ground.get("background", "none"))
    except (MazeError, MemoryError):
        raise
    except Exception:  # the parser raises many kinds for a bad number, path or transform
        raise MazeError(msg("this SVG is damaged")) from None
    return paint(shapes, document.labels, view, paper)


class _Document:
    def __init__(self, root: Element) -> None:
        for element in root.iter():
            element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
        self.named = {f"#{each.get('id')}": each for each in reversed(list(root.iter()))}
        self.styles = _styles(root)
        self.labels: list[Label] = []
        self._visits_left = min(3 * MAX_SHAPES, _MOST_COPIES * len(self.styles))

    def shapes(self, element: Element, outer: _Context, is_used: bool = False) -> Iterator[Shape]:
        """Yield what an element paints, from the bottom up. Its texts go into `labels`."""
        self._visits_left -= 1
        if self._visits_left < 0:  # each <use> copies what it names, which may hold more
            raise MazeError(TOO_LARGE)
        own, tag = self.styles[element], element.tag
        if own.get("display") == "none" or outer.depth > 2 * MAX_DEPTH:
            return
        here = self._context(element, outer)
        if here.opacity <= 0:
            return
        if tag in _GROUPS or (tag == "symbol" and is_used):
            for child in element:
                yield from self.shapes(child, here)
        elif tag == "use" and (used := self._linked(element)) is not None:
            if element not in used.iter():
                yield from self.shapes(used, here, is_used=True)
        elif here.style["visibility"] != "visible":
            return
        elif tag in _SHAPES:
            yield from self._painted(tag, own, here)
        elif tag in ("text", "image"):
            self.labels += self._labels(element, here)

    def colour(self, paint: str, opacity: float = 1) -> Colour | None:
        """A gradient or a pattern counts as the first colour in it."""
        if (server := self._at_url(paint)) is not None:
            server = server if len(server) else self._linked(server)
            styles = [] if server is None else [self.styles[each] for each in server.iter()]
            paints = (each.get("stop-color") or each.get("fill", "none") for each in styles)
            paint = next((each for each in paints if each != "none"), "none")
        if paint.startswith(("none", "url(")) or (colour := _parsed_colour(paint)).value is None:
            return None
        alpha = colour.opacity * opacity
        return (colour.red, colour.green, colour.blue, alpha) if alpha > 0 else None

    def _context(self, element: Element, outer: _Context) -> _Context:
        own, size = self.styles[element], outer.size
        style = outer.style | {name: own[name] for name in _INHERITED.keys() & own.keys()}
        matrix = svg.Matrix(own["transform"]) * outer.matrix if "transform" in own else outer.matrix
        if outer.depth and element.tag in ("use", "svg", "symbol"):
            matrix = svg.Matrix.translate(*_pair(own, "x", "y", size)) * matrix
            stated = _pair(own, "width", "height", size)
            size = stated if min(stated) > 0 else size
            if size and "viewBox" in own and (view := _view_box(own)):
                aspect = own.get("preserveAspectRatio")
                fitted = svg.Viewbox.viewbox_transform(0, 0, *size, *view, aspect)
                matrix, size = svg.Matrix(fitted) * matrix, (view[2], view[3])
        masks, depth = outer.masks, outer.depth + 1
        for name, fill in ("clip-path", "white"), ("mask", "black"):
            mask = self._at_url(own.get(name, ""))
            if mask is not None and "objectBoundingBox" not in map(mask.get, _MASK_UNITS):
                inside = _Context(_INHERITED | {"fill": fill}, matrix, size, depth=depth)
                shapes = [shape for child in mask for shape in self.shapes(child, inside)]
                masks += (Mask(tuple(shapes), is_clip=name == "clip-path"),)
        opacity = outer.opacity * _length(own.get("opacity", "1"), 1)
        return _Context(style, matrix, size, opacity, masks, depth)

    def _painted(self, tag: str, own: Style, here: _Context) -> Iterator[Shape]:
        style = here.style
        outlines = tuple(_outlines(tag, own, here))
        pen = _length(style["stroke-width"]) * abs(here.matrix.determinant) ** 0.5
        is_capped, is_even_odd = style["stroke-linecap"] != "butt", style["fill-rule"] == "evenodd"
        for part, width in [("fill", 0.0)] * (tag != "line") + [("stroke", pen)] * (pen > 0):
            paint = style["color"] if style[part].lower() == "currentcolor" else style[part]
            colour = self.colour(paint, here.opacity * _length(style[f"{part}-opacity"], 1))
            if colour and outlines:
                yield Shape(outlines, colour, width, is_capped, is_even_odd, here.masks)

    def _labels(self, element: Element, here: _Context) -> list[Label]:
        """Place a text or an image by its middle. The size of a text is only estimated."""
        own, text = self.styles[element], "".join(element.itertext()).strip()
        first_span = next((self.styles[span] for span in element.iter("tspan")), {})
        x, y = _pair(own | first_span, "x", "y", here.size)
        if element.tag == "image":
            width, height = _pair(own, "width", "height", here.size)
            x, y, text = x + width / 2, y + height / 2, ""
        elif not text:
            return []
        else:
            size = _length(here.style["font-size"], 16)
            side = {"middle": 0, "end": -1}.get(here.style["text-anchor"], 1)
            is_centred = own.get("dominant-baseline") in ("middle", "central") or "dy" in own
            x, y = x + side * len(text) * size * 0.3, y - (0 if is_centred else size / 3)
        return [Label(text, *here.matrix.point_in_matrix_space((x, y)))]

    def _linked(self, element: Element) -> Element | None:
        link = element.get("href") or element.get("{http://www.w3.org/1999/xlink}href", "")
        return self.named.get(link)

    def _at_url(self, value: str) -> Element | None:
        link = re.match(r"""url\(["' ]*+([^"') ]++)""", value)
        return self.named.get(link[1]) if link else None


def _styles(root: Element) -> dict[Element, Style]:
    """Return each element's attributes, under the style sheets' rules, under its own style."""
    parents = {child: parent for parent in root.iter() for child in parent}
    sheet = _NOT_RULES.sub("", "".join(each.text or "" for each in root.iter("style")))
    blocks = [block.partition("{") for block in sheet.split("}")]
    rules = [(s, _declared(body)) for names, _, body in blocks for s in names.split(",") if body]
    rules.sort(key=lambda rule: (rule[0].count("#"), rule[0].count("."), len(rule[0].split())))
    selectors = [(_selector(text), style) for text, style in rules]
    if len(rules) * len(parents) > _MOST_MATCHES:
        raise MazeError(TOO_LARGE)
    names = {
        each: {each.tag, f"#{each.get('id')}", *(f".{n}" for n in each.get("class", "").split())}
        for each in root.iter()
    }

    def matches(selector: list[set[str]], element: Element) -> bool:
        *wanted, last = selector
        if not last <= names[element]:
            return False
        while wanted and element in parents:
            if wanted[-1] <= names[element := parents[element]]:
                wanted.pop()
        return not wanted

    styles = {}
    for element in root.iter():
        style = dict(element.attrib)
        for selector, declared in selectors:
            style |= declared if matches(selector, element) else {}
        style |= _declared(element.get("style", ""))
        styles[element] = {k: v.strip() for k, v in style.items() if v not in ("inherit", "")}
    return styles


def _selector(text: str) -> list[set[str]]:
    """Return the names that each ancestor must have, and last those of the element itself."""
    steps = text.replace(">", " ").split() or ["?"]
    return [set(re.findall(r"[.#]?[^.#*]++", step)) for step in steps]


def _declared(text: str) -> Style:
    pairs = (each.replace("!important", "").partition(":") for each in text.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


@lru_cache
def _length(text: str, whole: float = 0) -> float:
    """Return the first of a list of lengths, in pixels. A percentage is a part of `whole`."""
    length = svg.Length(re.split("[ ,]", text)[0])
    return float(length.value(ppi=svg.DEFAULT_PPI, relative_length=whole, font_size=16) or 0)


def _pair(style: Style, across: str, down: str, size: Point | None) -> Point:
    width, height = size or (0, 0)
    return _length(style.get(across, "0"), width), _length(style.get(down, "0"), height)


def _view_box(style: Style) -> list[float] | None:
    """Return the left, top, width and height of the part that is shown, if it is stated."""
    box = [float(each) for each in style.get("viewBox", "").replace(",", " ").split()]
    box = box if len(box) == 4 else [0, 0, *_pair(style, "width", "height", None)]
    return box if min(box[2:]) > 0 else None


def _outlines(tag: str, own: Style, here: _Context) -> Iterator[tuple[Point, ...]]:
    """Yield the corners of each part of a shape. A curve becomes a few straight lines."""
    width, height = here.size or (0, 0)
    if tag == "rect" and not {"width", "height"} <= own.keys():
        return
    shape = _SHAPES[tag]({name: own[name] for name in _GEOMETRY & own.keys()})
    shape.render(ppi=svg.DEFAULT_PPI, width=width, height=height)
    if tag == "path" and own.get("d", "").startswith(("M", "m")):
        with suppress(ValueError):  # a path is painted as far as its first error
            shape.parse(own["d"])
    outline: list[Point] = []
    for segment in shape.segments(transformed=False):
        if isinstance(segment, svg.Move) and outline:
            yield tuple(outline)
            outline = []
        is_straight = isinstance(segment, svg.Move | svg.Linear)
        points = [segment.end] if is_straight else map(segment.point, _CURVE_STEPS)
        outline += [tuple(here.matrix.point_in_matrix_space(point)) for point in points]
    if outline:
        yield tuple(outline)


def paint(
    shapes: list[Shape], labels: list[Label], view: list[float] | None, paper: Colour | None
) -> SourcePicture:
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
    return SourcePicture(pixels.tobytes(), canvas.width, canvas.height, placed, is_svg=True)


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
