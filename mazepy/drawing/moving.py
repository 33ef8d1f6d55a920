"""Paints an animation as a GIF or an SVG. Both stay small by holding only what changes."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing import geometry
from mazepy.drawing.animation import Animation, Placed, height_of
from mazepy.drawing.paths import command, segments
from mazepy.drawing.raster import Colours, Lettering, Raster, as_png, cell_colours, indexed
from mazepy.drawing.shapes import Figure, FigureShape, Path, Pixels
from mazepy.drawing.svg import paint_svg, svg_elements
from mazepy.errors import MazeError
from mazepy.messages import msg

MOST_BYTES = 20_000_000
# Times are in hundredths of a second.
_SHORTEST_FRAME, _LONGEST_FRAME, _LAST_FRAME = 6, 50, 250


def paint_animation(
    animation: Animation,
    format: str,
    *,
    step: int | None = None,
    seconds: float = 8,
    lettering: Lettering | None = None,
    progress: Callable[[float], object] | None = None,
) -> bytes:
    """Return a "gif" or an "svg" of all the steps; or of one `step`, which may be a "png" too."""
    last = animation.length
    if step is not None and step > last:
        raise MazeError(
            msg("the last step is {last:,}, so there is no step {step:,}", last=last, step=step)
        )
    writer = _SvgWriter(animation) if format == "svg" else GifWriter(animation, lettering)
    if format == "png" and isinstance(writer, GifWriter):
        return as_png(writer.painted(animation.frame(step or 0)))
    steps = _spread(last, seconds) if step is None else [step]
    delay = min(max(round(100 * seconds / max(len(steps) - 1, 1)), _SHORTEST_FRAME), _LONGEST_FRAME)
    for done, each in enumerate(steps, 1):
        writer.add(animation.frame(each), _LAST_FRAME if done == len(steps) else delay)
        _check_size(writer.size)
        if progress:
            progress(done / len(steps))
    data = writer.finish()
    _check_size(len(data))
    return data


def _spread(length: int, seconds: float) -> list[int]:
    """Pick the steps to show: evenly from the first to the last, and all if there is time."""
    gaps = min(length, max(int(100 * seconds / _SHORTEST_FRAME), 1))
    return [length * index // gaps for index in range(gaps + 1)] if gaps else [0]


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        problem = msg(
            "the file would be over {limit} MB; try GIF, fewer seconds or a smaller maze",
            limit=MOST_BYTES // 10**6,
        )
        raise MazeError(problem)


# GIF

_LONGEST_CODE = 12  # bits
_LONGEST_BLOCK = 255  # bytes
_LOOP_FOR_EVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP_AND_SEE_THROUGH = 0b101  # a frame stays under the next, in which colour 0 is transparent
_HAS_PALETTE = 0x80


class GifWriter:
    def __init__(self, animation: Animation, lettering: Lettering | None = None) -> None:
        self._raster = Raster(animation.width, animation.height, lettering)
        self._tiling, self._before = animation.tiling, np.zeros_like(self._raster.pixels)
        screen = struct.pack("<HH3x", animation.width, animation.height)
        self._data = bytearray(b"GIF89a" + screen + _LOOP_FOR_EVER)
        self._ground = self._raster.pixels
        self._ground = self.painted(animation.ground())

    @property
    def size(self) -> int:
        return len(self._data)

    def painted(self, frame: Iterable[Placed]) -> Colours:
        self._raster.pixels = self._ground.copy()
        for shape, x, y, scale in frame:
            if isinstance(shape, Pixels):
                self._raster.paint_cells(shape, self._tiling, x, y, scale)
            else:
                self._raster.paint([shape], complex(x, y), scale)
        return self._raster.pixels

    def add(self, frame: Iterable[Placed], duration: int) -> None:
        """Write the rectangle in which a frame differs from the one before."""
        pixels = self.painted(frame)
        changed, self._before = pixels != self._before, pixels
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, cols = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
        colours, palette = indexed(pixels[changed])
        patch = np.zeros(pixels.shape, np.uint8)
        patch[changed] = colours + 1
        patch = patch[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        self._data += gif_image(patch, [bytes(3), *palette], cols[0], rows[0], duration)

    def finish(self) -> bytes:
        return bytes(self._data) + b";"


def gif_image(
    indices: NDArray[np.uint8], palette: list[bytes], left: int, top: int, duration: int
) -> bytes:
    depth = max((len(palette) - 1).bit_length(), 2)  # bits to an index
    control = b"\x21\xf9\x04" + struct.pack("<BHxx", _KEEP_AND_SEE_THROUGH, duration)
    place = struct.pack("<cHHHHB", b",", left, top, *indices.shape[::-1], _HAS_PALETTE + depth - 1)
    data = _compressed(indices.ravel(), depth)
    blocks = (data[at : at + _LONGEST_BLOCK] for at in range(0, len(data), _LONGEST_BLOCK))
    body = b"".join(bytes([len(block)]) + block for block in blocks) + b"\0"
    return control + place + b"".join(palette).ljust(3 << depth, b"\0") + bytes([depth]) + body


def _compressed(pixels: NDArray[np.uint8], depth: int) -> bytes:
    """Code pixels by LZW, but use only those table entries that are a run of one colour.

    That is nearly as small for flat colours, and the loop goes by runs, and not by pixels.
    """
    starts = np.flatnonzero(np.append(True, pixels[1:] != pixels[:-1]))
    lengths = np.diff(starts, append=len(pixels)).tolist()
    clear, end = 1 << depth, (1 << depth) + 1
    codes, widths = [clear], [depth + 1]
    free = end + 1  # the decoder makes an entry for every code, useful or not
    by_length: dict[int, list[int]] = {}  # for each colour, the codes of runs of 1, 2, 3...
    for colour, left in zip(pixels[starts].tolist(), lengths, strict=True):
        while left:
            known = by_length.setdefault(colour, [colour])
            length = min(left, len(known))
            codes.append(known[length - 1])
            widths.append((free - 1).bit_length())
            left -= length
            if left:
                known.append(free)
            free += 1
            if free == 1 << _LONGEST_CODE:
                codes.append(clear)
                widths.append(_LONGEST_CODE)
                free, by_length = end + 1, {}
    codes.append(end)
    widths.append((free - 1).bit_length())
    places = np.arange(_LONGEST_CODE, dtype=np.uint16)
    bits = np.array(codes, np.uint16)[:, None] >> places & 1
    return np.packbits(bits[places < np.array(widths)[:, None]], bitorder="little").tobytes()


# SVG


class _Style(NamedTuple):
    """How some pieces are drawn. They are path data if there is a `path`, and else elements."""

    height: int
    transform: str
    path: str = ""  # an element, with {} where its data goes


class _SvgWriter:
    """Cuts frames into pieces, and writes each piece once, with the times between which it shows.

    A viewer that does not animate shows the last frame.
    """

    def __init__(self, animation: Animation) -> None:
        self._animation, self._now, self.size = animation, 0, 0
        self._since: dict[tuple[_Style, str], int] = {}  # for each piece on show
        self._tints: dict[str, tuple[Colours, NDArray[np.intp]]] = {}  # the same, for each pane
        self._past: defaultdict[tuple[_Style, int, int], list[str]] = defaultdict(list)
        self._pieces = lru_cache(maxsize=256)(_pieces)

    def add(self, frame: Iterable[Placed], duration: int) -> None:
        self._show([*self._animation.ground(), *frame])
        self._now += duration

    def _show(self, shapes: list[Placed]) -> None:
        shown = {}
        for shape, x, y, scale in shapes:
            transform = f"translate({x} {y}) scale({scale})"
            if isinstance(shape, Pixels):
                self._tint(transform, cell_colours(shape))
            else:
                for piece in self._pieces(shape, transform):
                    shown[piece] = self._since.pop(piece, self._now)
        for (style, data), since in self._since.items():
            self._end(style, since, data)
        self._since = shown

    def finish(self) -> bytes:
        for transform, (colours, _) in self._tints.items():
            self._tint(transform, np.zeros_like(colours))
        self._show([])
        elements = [self._element(*key, "".join(self._past[key])) for key in self._in_order()]
        size = self._animation.width, self._animation.height
        opening, ending, _ = paint_svg(Figure([], 0, 0, *size), 1).partition("</svg>")
        return "\n".join([opening, *elements, f"{ending}\n"]).encode()

    def _in_order(self) -> list[tuple[_Style, int, int]]:
        """Of pieces at one height, those that stay to the end and came first are lowest."""
        return sorted(self._past, key=lambda key: (key[0].height, key[1], -key[2]))

    def _end(self, style: _Style, since: int, data: str) -> None:
        self._past[style, since, self._now].append(data)
        self.size += len(data)

    def _tint(self, transform: str, colours: Colours) -> None:
        """End the tints of the cells whose colour has changed."""
        tiling, blank = self._animation.tiling, np.zeros_like(colours)
        before, since = self._tints.get(transform, (blank, blank.astype(np.intp)))
        changed = before != colours
        ended, groups = np.flatnonzero(changed & (before != 0)), defaultdict(list)
        for at, colour, began in zip(
            *(e.tolist() for e in (ended, before[ended], since[ended])), strict=True
        ):
            groups[colour, began].append(at)
        for (colour, began), places in groups.items():
            fill = f'fill="#{colour & 0xFFFFFF:06x}" fill-opacity="{(colour >> 24) / 255:.2f}"'
            path = f'<path d="{{}}" {fill} shape-rendering="crispEdges"/>'
            if isinstance(tiling, geometry.Blocks):
                data = "".join([f"M{at % tiling.cols} {at // tiling.cols}h1v1h-1" for at in places])
            else:
                data = geometry.outlines(tiling, places)
            self._end(_Style(height_of(Pixels(b"", ())), transform, path), began, data)
        self._tints[transform] = colours, np.where(changed, self._now, since)

    def _element(self, style: _Style, since: int, until: int, data: str) -> str:
        content, whole = style.path.format(data) if style.path else data, self._now
        if (since, until) != (0, whole):
            content += (
                '<animate attributeName="visibility" values="hidden;visible;hidden" '
                f'calcMode="discrete" keyTimes="0;{since / whole:.5g};{until / whole:.5g}" '
                f'dur="{whole / 100:g}s" repeatCount="indefinite"/>'
            )
        hidden = "" if until == whole else ' visibility="hidden"'
        return f'<g transform="{style.transform}"{hidden}>{content}</g>'


def _pieces(shape: FigureShape, transform: str) -> list[tuple[_Style, str]]:
    """Cut a line that may grow into its segments. Any other shape is one piece."""
    height = height_of(shape)
    if not isinstance(shape, Path) or not shape.width or shape.colour == "wall":
        return [(_Style(height, transform), "".join(svg_elements([shape])))]
    element = "".join(svg_elements([shape._replace(data="{}", cap="round")]))
    style = _Style(height, transform, element)
    return [(style, data) for data in _single_segments(shape)]


def _single_segments(path: Path) -> Iterator[str]:
    pen = start = 0j
    for kind, values in segments(path.data):
        points = [each + path.shift * (1 + 1j) for each in map(complex, values[::2], values[1::2])]
        if kind == "M":
            start = points[0]
        else:
            yield command("M", pen) + command("C" if kind == "C" else "L", *(points or [start]))
        pen = points[-1] if points else start
