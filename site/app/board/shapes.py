"""All that the painter can paint. A colour is the name of a custom property in the style sheet."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from app.board.colours import Palette
from app.editor.viewport import Pane

MOST_DETAILED_CELLS = 12_000  # in view; past this, lines for each cell would cost the frame
NUMBERS_FROM = 22  # a cell's side in CSS pixels
SMALLEST_MARKER = 16  # CSS pixels

Place = tuple[float, float]  # row and column, where whole numbers are a cell's centre


class Pixels(NamedTuple):
    """A byte for each cell, which picks its colour from the palette."""

    plane: bytes
    palette: Palette


class Grid(NamedTuple):
    """Hairlines between the cells, where those are large enough, and a border round them."""

    has_lines: bool = True


class Path(NamedTuple):
    """SVG path data, in which a cell is the unit and (0, 0) the first cell's centre.

    It is stroked `width` cells wide, or filled where that is 0.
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


Shape = Pixels | Grid | Path | Labels | Box | Badge


def pixel(pane: Pane) -> float:
    """Return a CSS pixel's length in cells."""
    return pane.ratio / pane.cell


def marker_side(pane: Pane) -> float:
    """Return a marker's side in cells: one, unless that would be too small to find."""
    return max(1, SMALLEST_MARKER * pixel(pane))


def is_detailed(pane: Pane) -> bool:
    return pane.window.area <= MOST_DETAILED_CELLS


def shows_numbers(pane: Pane) -> bool:
    return pane.cell >= NUMBERS_FROM * pane.ratio
