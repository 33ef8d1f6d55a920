"""What pictures are made of. Layers make these shapes, and back ends paint them.

A colour is a name, such as "wall", which the page looks up in its theme, and a file in `COLOURS`.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

Place = tuple[float, float]  # row and column, where whole numbers are a cell's centre


class Blend(NamedTuple):
    """The colour `share` of the way from one named colour to another."""

    first: str
    last: str
    share: float


Palette = tuple[str | Blend | None, ...]  # by byte; None, and all past the end, is clear


class Pixels(NamedTuple):
    """A byte for each cell, which picks its colour from the palette."""

    plane: bytes
    palette: Palette


class Grid(NamedTuple):
    """Hairlines between the cells, where those are large enough, and a border round them."""

    has_lines: bool = True


class Path(NamedTuple):
    """Lines and curves as SVG path data. It is stroked, or filled if `width` is 0.

    On the page's board, a cell is the unit and (0, 0) the first cell's centre.
    """

    data: str
    colour: str
    width: float = 0
    shift: float = 0  # down and to the right
    dashes: tuple[float, ...] = ()
    cap: str = "round"
    is_floor: bool = False  # and so lies under all pixels
    is_cover: bool = False  # and so hides labels too


class Labels(NamedTuple):
    """Short texts by `row * cols + col`. Those `on_discs` are kept clear of lines below."""

    texts: Mapping[int, str]
    size: float = 0.42  # in cells
    shift: Place = (0, 0)
    colour: str = "ink"
    weight: int = 600
    on_discs: Collection[int] = ()


class Box(NamedTuple):
    """A square round a cell, which is never too small to find. Its line is in CSS pixels."""

    place: Place
    colour: str
    thickness: float = 2.5


class Badge(NamedTuple):
    """A lettered disc; with a heading, a drop that points that way. Its radius is in cells."""

    place: Place
    radius: float
    letter: str
    colour: str
    heading: int | None = None


Shape = Pixels | Grid | Path | Labels | Box | Badge  # on the board, which the user can zoom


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
