"""What pictures are made of. Layers make these shapes, and back ends paint them.

A colour is a name, such as "wall", which the page looks up in its theme, and a file in `COLOURS`.
A point is (x, y) from the maze's top left corner, and a cell or a room is about one unit across.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from mazepy.rooms import Point


class Blend(NamedTuple):
    """The colour `share` of the way from one named colour to another."""

    first: str
    last: str
    share: float


Palette = tuple[str | Blend | None, ...]  # by byte; None, and all past the end, is clear


def ramp(first: str, last: str, count: int) -> Palette:
    return tuple(Blend(first, last, at / (count - 1)) for at in range(count))


def palette_tables(palette: Palette, colour_of: Callable[[str], str]) -> tuple[bytes, ...]:
    """Return the red, green, blue and alpha of each byte, given colours as #rrggbb[aa]."""

    def rgba(entry: str | Blend | None) -> bytes:
        if entry is None:
            return bytes(4)
        if isinstance(entry, str):
            return bytes.fromhex(colour_of(entry)[1:].ljust(8, "f"))
        pairs = zip(rgba(entry.first), rgba(entry.last), strict=True)
        return bytes(round(a + (b - a) * entry.share) for a, b in pairs)

    channels = zip(*map(rgba, palette), strict=True)
    return tuple(bytes(channel).ljust(256, b"\0") for channel in channels)


class Pixels(NamedTuple):
    """A byte for each cell or room, which picks its colour from the palette."""

    plane: bytes
    palette: Palette


class Path(NamedTuple):
    """Lines and curves as SVG path data. It is stroked, or filled if `width` is 0."""

    data: str
    colour: str
    width: float = 0
    shift: float = 0  # down and to the right
    dashes: tuple[float, ...] = ()
    cap: str = "round"
    is_cover: bool = False  # and so hides labels too


class Labels(NamedTuple):
    """Short texts by `row * cols + col`."""

    texts: Mapping[int, str]
    size: float = 0.42  # in cells
    shift: Point = (0, 0)  # from the cell's centre
    colour: str = "ink"
    weight: int = 600


class Badge(NamedTuple):
    """A lettered disc; with a heading, a drop that points that way."""

    centre: Point
    radius: float
    letter: str
    colour: str
    heading: float | None = None  # in radians, clockwise from the right


Shape = Pixels | Path | Labels | Badge  # on the board, which the user can zoom


class Text(NamedTuple):
    """One line of text. `y` is its baseline, and `anchor` says which part of it is at `x`."""

    text: str
    x: float
    y: float
    size: float
    colour: str = "ink"
    anchor: str = "start"  # or "middle"
    is_bold: bool = False
    is_right_to_left: bool = False  # and so starts at its right end


class Bitmap(NamedTuple):
    """Rows of indices into a palette of RGB bytes, stretched from (0, 0) to (width, height)."""

    rows: Sequence[bytes]
    palette: Sequence[bytes]
    width: float
    height: float


class Group(NamedTuple):
    """Shapes that are scaled, and then moved so that their (0, 0) is at (x, y)."""

    shapes: Sequence[FigureShape]
    x: float = 0
    y: float = 0
    scale: float = 1


FigureShape = Path | Text | Bitmap | Group


class Figure(NamedTuple):
    """A whole picture of a fixed size: shapes from the bottom up, and the box that holds them."""

    shapes: Sequence[FigureShape]
    left: float
    top: float
    width: float
    height: float

    def fitted(self, left: float, top: float, width: float, height: float) -> Group:
        """Return the picture as large as fits in another box, and in its middle."""
        scale = min(width / self.width, height / self.height)
        x = left + width / 2 - scale * (self.left + self.width / 2)
        y = top + height / 2 - scale * (self.top + self.height / 2)
        return Group(self.shapes, x, y, scale)
