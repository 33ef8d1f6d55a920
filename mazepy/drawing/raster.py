"""Paints shapes as pixels with smooth edges. It needs only NumPy, which the page's workers have.

A point is a complex number, x + yj, in pixels. A colour is one number, 0xAARRGGBB.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing.geometry import Blocks
from mazepy.drawing.paths import Line, flattened
from mazepy.drawing.png import encode_png
from mazepy.drawing.scene import COLOURS
from mazepy.drawing.shapes import Figure, FigureShape, Group, Path, Pixels, Text, palette_tables
from mazepy.drawing.typesetting import lettered
from mazepy.rooms import Tiling

Colours = NDArray[np.uint32]
Places = NDArray[np.intp]
Shares = NDArray[np.float32]  # how much of each pixel is covered, from 0 to 1
Lettering = Callable[[Text], Shares]  # sets a line in some other font; its size is in pixels

_WHITE = 0xFFFFFFFF
_SHADES = 8  # of an edge; with few, a picture's colours fit in a palette
_MOST_COLOURS = 255  # so that a GIF has one index left for "unchanged"
_SHORTEST_PIECE = 4  # pixels; a line is cut into pieces, so that few pixels are near each
_PIXELS_AT_ONCE, _LINES_AT_ONCE = 1 << 16, 1 << 12  # which bound the memory
_ROWS_AT_ONCE = 32  # so few fit in the processor's cache, and are mixed much sooner
_X_AND_Y: tuple[Any, Any] = np.real, np.imag
_REMEMBERED_SHAPES = 256
_SCANS = 4  # lines across each row of pixels, along which a fill is measured


class Cover(NamedTuple):
    """The pixels that a shape touches, by `y * width + x`, and how much of each it covers."""

    places: Places
    shares: Shares


class Raster:
    """A picture on a white ground. It remembers shapes, so an animation measures each just once."""

    def __init__(self, width: int, height: int, lettering: Lettering | None = None) -> None:
        self.pixels = np.full((height, width), _WHITE, np.uint32)
        self._lettering = lettering
        self._ink = lru_cache(maxsize=_REMEMBERED_SHAPES)(self._measure)

    def paint(self, shapes: Iterable[FigureShape], origin: complex = 0, scale: float = 1) -> None:
        """Paint with the shapes' (0, 0) at `origin`, and `scale` pixels to their unit."""
        flat = self.pixels.reshape(-1)
        for shape in shapes:
            if isinstance(shape, Group):
                corner = origin + complex(shape.x, shape.y) * scale
                self.paint(shape.shapes, corner, scale * shape.scale)
            elif isinstance(shape, Path | Text):
                places, colours = self._ink(shape, origin, scale)
                flat[places] = _over(flat.take(places), colours)
            else:
                raise TypeError(f"a raster cannot paint {type(shape).__name__}")

    def paint_cells(self, cells: Pixels, tiling: Tiling, x: int, y: int, scale: float) -> None:
        """Give each cell or room of a tiling its colour, with the tiling's corner at (x, y)."""
        colours = np.append(cell_colours(cells), np.uint32(0)).take(_places(tiling, scale))
        below = self.pixels[y : y + len(colours), x : x + colours.shape[1]]
        for top in range(0, len(below), _ROWS_AT_ONCE):
            rows = slice(top, top + _ROWS_AT_ONCE)
            if colours[rows].any():
                below[rows] = _over(below[rows], colours[rows])

    def _measure(self, shape: Path | Text, origin: complex, scale: float) -> tuple[Places, Colours]:
        places, shares = self._cover(shape, origin, scale)
        red, green, blue, alpha = bytes.fromhex(COLOURS[shape.colour][1:].ljust(8, "f"))
        alphas = (np.rint(shares * _SHADES) * (alpha / _SHADES)).astype(np.uint32)
        return places, np.asarray(alphas << 24 | (red << 16 | green << 8 | blue), np.uint32)

    def _cover(self, shape: Path | Text, origin: complex, scale: float) -> Cover:
        if isinstance(shape, Text) and self._lettering:
            shares = self._lettering(shape._replace(size=shape.size * scale))
            middle = origin + complex(shape.x, shape.y - shape.size / 3) * scale
            corner = middle - complex(shares.shape[1], len(shares)) / 2
            return _placed(shares, round(corner.real), round(corner.imag), self.pixels.shape)
        path = lettered(shape) if isinstance(shape, Text) else shape
        return cover(path, origin, scale, self.pixels.shape)


def cell_colours(cells: Pixels) -> Colours:
    tables = palette_tables(cells.palette, COLOURS.__getitem__)
    red, green, blue, alpha = (np.frombuffer(each, np.uint8).astype(np.uint32) for each in tables)
    by_byte = np.asarray(alpha << 24 | red << 16 | green << 8 | blue, np.uint32)
    return by_byte.take(np.frombuffer(cells.plane, np.uint8))


def paint_png(figure: Figure, scale: float) -> bytes:
    """Paint on a white ground, with `scale` pixels to a unit."""
    raster = Raster(ceil(figure.width * scale), ceil(figure.height * scale))
    raster.paint(figure.shapes, -complex(figure.left, figure.top) * scale, scale)
    return as_png(raster.pixels)


def as_png(pixels: Colours) -> bytes:
    indices, palette = indexed(pixels)
    return encode_png([row.tobytes() for row in indices], palette)


def indexed(pixels: Colours) -> tuple[NDArray[np.uint8], list[bytes]]:
    """Return an index for each pixel, and the palette of RGB bytes.

    If there are too many colours, the rarest are replaced by the nearest of the others.
    """
    ordered = np.sort(pixels, axis=None)
    firsts = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1]))
    colours, counts = ordered[firsts], np.diff(firsts, append=len(ordered))
    rgb = (colours[:, None] >> np.array([16, 8, 0], np.uint32) & 0xFF).astype(np.int32)
    kept = rgb[np.argsort(-counts, kind="stable")[:_MOST_COLOURS]]
    nearest = ((rgb[:, None] - kept) ** 2).sum(axis=2).argmin(axis=1).astype(np.uint8)
    return nearest[np.searchsorted(colours, pixels)], [bytes(each) for each in kept.tolist()]


def _over(below: Colours, above: Colours) -> Colours:
    """Lay colours over opaque ones. Red and blue are far enough apart to be mixed together."""
    share = (above >> 24) + (above >> 31)  # of 256
    mixed: Any = 0xFF000000
    for channels in (0xFF00FF, 0x00FF00):
        mixed |= ((above & channels) * share + (below & channels) * (256 - share)) >> 8 & channels
    return np.asarray(mixed)


def cover(path: Path, origin: complex, scale: float, size: tuple[int, ...]) -> Cover:
    """Find the pixels that a path covers, in a picture of this height and width."""
    lines = flattened(path.data, origin + complex(path.shift, path.shift) * scale, scale)
    batches = []
    while some := list(islice(lines, _LINES_AT_ONCE)):
        batches.append(_edges(some, is_closed=not path.width))
    if not batches:
        return _placed(np.zeros((0, 0), np.float32), 0, 0, size)
    width = max(path.width * scale, 1)
    margin = _SHORTEST_PIECE + 3 * ceil(width)
    points = [each for begins, ends, _ in batches for each in (begins, ends)]
    left, top = (int(min(part(each).min() for each in points)) - margin for part in _X_AND_Y)
    right, bottom = (int(max(part(each).max() for each in points)) + margin for part in _X_AND_Y)
    shares, corner = np.zeros((bottom - top, right - left), np.float32), complex(left, top)
    for begins, ends, along in batches:
        if path.width:
            dashes = [length * scale for length in path.dashes]
            _stroke(shares, begins - corner, ends - corner, along, width, path.cap, dashes)
        else:
            _add_edges(shares, begins - corner, ends - corner)
    if not path.width:  # a pixel is inside if the edges to its left do not cancel
        np.abs(np.cumsum(shares, axis=1, out=shares), out=shares)
    return _placed(shares, left, top, size)


def _placed(shares: Shares, left: int, top: int, size: tuple[int, ...]) -> Cover:
    """Put a block of shares into a picture, and leave out what lies outside that."""
    inside = shares[max(-top, 0) : max(size[0] - top, 0), max(-left, 0) : max(size[1] - left, 0)]
    ys, xs = np.nonzero(inside > 0.5 / _SHADES)
    return Cover((ys + max(top, 0)) * size[1] + xs + max(left, 0), np.minimum(inside[ys, xs], 1))


def _edges(lines: Sequence[Line], *, is_closed: bool) -> tuple[Any, Any, Any]:
    """Return where each straight edge begins and ends, and how far along its line it begins."""
    if is_closed:
        lines = [[*line, line[0]] for line in lines]
    begins = np.array([point for line in lines for point in line[:-1]], complex)
    ends = np.array([point for line in lines for point in line[1:]], complex)
    lengths = abs(ends - begins)
    _, numbers = _counted(np.array([len(line) - 1 for line in lines], np.intp))
    before = np.cumsum(lengths) - lengths
    return begins, ends, before - before[np.arange(len(before)) - numbers]


def _counted(counts: Places) -> tuple[Places, Places]:
    """Return the pairs (i, 0), (i, 1)... up to (i, counts[i] - 1) for each i, as two arrays."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _stroke(
    shares: Shares, begins: Any, ends: Any, along: Any, width: float, cap: str, dashes: list[float]
) -> None:
    """Cover each pixel by how near its centre is to an edge. `dashes` are one ink and one gap."""
    longest, lengths = _SHORTEST_PIECE + width, abs(ends - begins)
    counts = (lengths / longest).astype(np.intp) + 1
    edges, numbers = _counted(counts)
    halves = (lengths / counts / 2)[edges]
    ways = np.exp(1j * np.angle(ends - begins))[edges]
    middles = begins[edges] + ways * halves * (2 * numbers + 1)
    along = along[edges] + halves * (2 * numbers + 1)
    reach = ceil(longest / 2 + width * (0.71 if cap == "square" else 0.5))
    down, across = (each.ravel() for each in np.mgrid[-reach : reach + 1, -reach : reach + 1])
    batch = _PIXELS_AT_ONCE // len(down) + 1
    for first in range(0, len(edges), batch):
        part = slice(first, first + batch), None
        xs, ys = (
            middles[part].real.astype(np.intp) + across,
            middles[part].imag.astype(np.intp) + down,
        )
        seen = (xs + 1j * ys + (0.5 + 0.5j - middles[part])) * ways[part].conj()  # from the piece
        beyond, aside = abs(seen.real) - halves[part], abs(seen.imag)
        if dashes:
            ink, period = dashes[0], sum(dashes)
            off_dash = abs((along[part] + seen.real + (period - ink) / 2) % period - period / 2)
            beyond = np.maximum(beyond, off_dash - ink / 2)
        if cap == "round":
            outside = np.sqrt(np.maximum(beyond, 0) ** 2 + aside**2) - width / 2
        else:  # a butt end gets half a pixel more, so that no seam shows between two pieces
            outside = np.maximum(beyond - (width if cap == "square" else 1) / 2, aside - width / 2)
        is_near = outside < 0.5
        places = (ys * shares.shape[1] + xs)[is_near]
        np.maximum.at(shares.reshape(-1), places, (0.5 - outside[is_near]).astype(np.float32))


def _add_edges(shares: Shares, begins: Any, ends: Any) -> None:
    """Add the edges that go down to the pixels that they cross, and subtract those that go up."""
    edges, rows, xs = _crossings(begins, ends, _SCANS)
    steps, cols = np.sign((ends - begins).imag)[edges] / _SCANS, xs.astype(np.intp)
    np.add.at(shares, (rows, cols), steps * (cols + 1 - xs))
    np.add.at(shares, (rows, cols + 1), steps * (xs - cols))


def _crossings(begins: Any, ends: Any, scans: int) -> tuple[Places, Places, Any]:
    """Cut edges by so many level lines to a row of pixels. Return each cut's edge, row and x."""
    first, last = (np.ceil(each.imag * scans - 0.5).astype(np.intp) for each in (begins, ends))
    edges, numbers = _counted(abs(last - first))
    lines = np.minimum(first, last)[edges] + numbers
    begin, way = begins[edges], (ends - begins)[edges]
    xs = begin.real + ((lines + 0.5) / scans - begin.imag) * way.real / way.imag
    return edges, lines // scans, xs


@lru_cache(maxsize=1)
def _places(tiling: Tiling, scale: float) -> Places:
    """Return the place of the room that each pixel's centre lies in, or -1."""
    width, height = (ceil(side * scale) for side in tiling.extent)
    if isinstance(tiling, Blocks):
        rows, cols = (((np.arange(n) + 0.5) / scale).astype(np.intp) for n in (height, width))
        return rows[:, None] * tiling.cols + cols
    lines = [
        [complex(*point) * scale for side in tiling.outline(room) for point in side.points()[1:]]
        for room in tiling
    ]
    begins, ends, _ = _edges(lines, is_closed=True)
    # Rounding makes two rooms agree exactly on the side that they share.
    edges, rows, xs = _crossings(begins.round(4), ends.round(4), 1)
    numbers = np.repeat([tiling.place(room) + 1 for room in tiling], list(map(len, lines)))
    steps = np.zeros((height, width + 1), np.intp)
    entering = np.where(ends.imag < begins.imag, numbers, -numbers)  # outlines run clockwise
    np.add.at(steps, (rows, np.ceil(xs.round(3) - 0.5).astype(np.intp)), entering[edges])
    return np.cumsum(steps[:, :-1], axis=1) - 1
