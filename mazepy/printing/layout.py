"""Sheets laid out on pages of paper, as shapes. A millimetre is the unit."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from mazepy.drawing.figures import sample
from mazepy.drawing.paths import command
from mazepy.drawing.shapes import Figure, FigureShape, Group, Path, Text
from mazepy.drawing.typesetting import text_width, wrapped
from mazepy.errors import MazeError
from mazepy.messages import listed, msg
from mazepy.printing.sheets import PaperSheet, QrSquares

Size = tuple[float, float]  # width and height

PAPERS: dict[str, Size] = {
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "a6": (105, 148),
    "b5": (176, 250),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
PER_PAGE = (1, 2, 4, 6)

_UNITS = {"mm": 1, "cm": 10, "in": 25.4}
_MEASURED_PAPER = re.compile(r"([0-9]+(?:\.[0-9]+)?)[x×]([0-9]+(?:\.[0-9]+)?) ?(mm|cm|in)")
_SHORTEST_SIDE, _LONGEST_SIDE = 70, 2000
_MARGIN = 10
_GAP = 8
_USUAL_HEADER = 20
_SMALLEST_MAZE = 12
_WORTH_TURNING = 1.1  # the paper is turned if the mazes become so many times as large
_LINE_HEIGHT = 1.3  # in font sizes
# The side of one square of a QR code, and of the whole code at most. Phones read squares of a
# third of a millimetre, and larger squares from further away.
_CODE_ALONE, _CODE_AMONG_SEVERAL = (0.42, 45), (0.34, 26)


class Design(NamedTuple):
    """The paper, the reader's language, and what a sheet has besides its task and its maze."""

    paper: str = "a4"
    has_name_line: bool = True
    has_footer: bool = True
    has_code: bool = True
    words: Callable[[str], str] = str  # puts a message into the reader's language
    is_right_to_left: bool = False


class _PageGrid(NamedTuple):
    """How many sheets go down and across a page."""

    down: int
    across: int
    page: Size

    @property
    def cell(self) -> Size:
        width, height = (side - 2 * _MARGIN + _GAP for side in self.page)
        return width / self.across - _GAP, height / self.down - _GAP

    def maze_scale(self, maze: Figure) -> float:
        width, height = self.cell
        return min(width / maze.width, (height - _USUAL_HEADER) / maze.height)


def paper_size(paper: str) -> Size:
    """Read a paper's name, or its width and height, as in 6x9in."""
    if paper in PAPERS:
        return PAPERS[paper]
    if match := _MEASURED_PAPER.fullmatch(paper):
        width, height = (float(side) * _UNITS[match[3]] for side in match.group(1, 2))
        if min(width, height) >= _SHORTEST_SIDE and max(width, height) <= _LONGEST_SIDE:
            return width, height
    raise MazeError(
        msg(
            "the paper is one of {names}, or a width and a height from {least} to {most} mm, "
            "as in 6x9in or 150x200mm; not {given}",
            names=listed(PAPERS),
            least=_SHORTEST_SIDE,
            most=_LONGEST_SIDE,
            given=repr(paper),
        )
    )


def lay_out(sheets: Sequence[PaperSheet], design: Design, per_page: int = 1) -> list[Figure]:
    """Put sheets on pages, in the rows and columns that make their mazes largest."""
    if not sheets:
        return []
    grid = _best_grid(sheets[0].figure, design.paper, per_page)
    width, height = grid.cell
    columns = range(grid.across)[:: -1 if design.is_right_to_left else 1]
    corners = [
        (_MARGIN + column * (width + _GAP), _MARGIN + row * (height + _GAP))
        for row, column in product(range(grid.down), columns)
    ]
    pages = []
    for first in range(0, len(sheets), per_page):
        placed = zip(sheets[first : first + per_page], corners, strict=False)
        groups = [
            Group(_SheetLayout(grid, design).shapes(sheet), *corner) for sheet, corner in placed
        ]
        pages.append(Figure(groups, 0, 0, *grid.page))
    return pages


def _best_grid(maze: Figure, paper: str, per_page: int) -> _PageGrid:
    """Paper that has a name may be turned. A size in numbers is a book's, and is not."""

    def best_on(page: Size) -> _PageGrid:
        downs = (down for down in range(1, per_page + 1) if per_page % down == 0)
        grids = (_PageGrid(down, per_page // down, page) for down in downs)
        return max(grids, key=lambda grid: grid.maze_scale(maze))

    width, height = paper_size(paper)
    upright, sideways = best_on((width, height)), best_on((height, width))
    is_larger = sideways.maze_scale(maze) > _WORTH_TURNING * upright.maze_scale(maze)
    return sideways if is_larger and paper in PAPERS else upright


class _SheetLayout:
    """Places one sheet's parts in a cell of the grid, from the top down."""

    def __init__(self, grid: _PageGrid, design: Design) -> None:
        self._design, self._is_alone = design, grid.down * grid.across == 1
        self._width, self._height = grid.cell
        self._font = 2.2 + 0.009 * min(grid.cell)  # 11 points on A4, and 8.5 on a quarter of it
        self._shapes: list[FigureShape] = []
        self._y = 0.0  # how far down the cell is filled

    def shapes(self, sheet: PaperSheet) -> list[FigureShape]:
        self._header(sheet)
        small = 0.75 * self._font
        origin = self._design.words(sheet.origin) if self._design.has_footer else ""
        footer = wrapped(origin, small, self._width)
        self._y += self._font * (0.5 if sheet.is_key else 1)  # so no wall is near the name line
        height = self._height - self._y - len(footer) * _LINE_HEIGHT * small
        if min(height, self._width) < _SMALLEST_MAZE:
            raise MazeError(msg("the paper is too small for so many mazes to a page"))
        if not self._is_alone:  # the maze stays near its own title and footer
            height = min(height, self._width * sheet.figure.height / sheet.figure.width)
        self._shapes.append(sheet.figure.fitted(0, self._y, self._width, height))
        self._y += height
        for line in footer:
            self._line(line, small, self._width / 2, colour="muted", anchor="middle")
        return self._shapes

    def _header(self, sheet: PaperSheet) -> None:
        words, font = self._design.words, self._font
        code_side = self._code(sheet.code) if sheet.code and self._design.has_code else 0
        width = self._width - (code_side + font if code_side else 0)
        title_size = font * (1.35 if sheet.is_key else 1.7)
        for line in wrapped(words(sheet.title), 1.1 * title_size, width):  # bold type is wider
            self._line(line, title_size, is_bold=True)
        for line in wrapped(words(sheet.text), font, width):
            self._line(line, font)
        for name, meaning in sheet.legend:
            left = self._x(0, 2 * font)
            self._shapes.append(sample(name).fitted(left, self._y + font / 5, 2 * font, font))
            self._line(words(meaning), font, 2.5 * font)
        if self._design.has_name_line and not sheet.is_key:
            self._y = max(self._y + font, code_side - font)
            name = words(msg("Name"))
            self._line(name, font)
            start, y = text_width(name, font) + font / 2, self._y - font / 5
            rule = command("M", complex(self._x(start), y)) + command(
                "L", complex(self._x(width), y)
            )
            self._shapes.append(Path(rule, "ink", 0.2, cap="butt"))
        self._y = max(self._y, code_side)

    def _code(self, code: QrSquares) -> float:
        """Draw a QR code and return its side, unless it would take too much of the sheet."""
        square, largest = _CODE_ALONE if self._is_alone else _CODE_AMONG_SEVERAL
        side = code.side * square
        if side > min(largest, self._width / 2, self._height / 2):
            return 0
        left = self._x(self._width - side, side)
        self._shapes.append(Group([Path(code.path, "ink")], left, 0, square))
        return side

    def _line(
        self,
        text: str,
        size: float,
        indent: float = 0,
        *,
        colour: str = "ink",
        anchor: str = "start",
        is_bold: bool = False,
    ) -> None:
        style = size, colour, anchor, is_bold, self._design.is_right_to_left
        self._shapes.append(Text(text, self._x(indent), self._y + size, *style))
        self._y += _LINE_HEIGHT * size

    def _x(self, indent: float, width: float = 0) -> float:
        """Return the left edge of something that is so far from where the reader's lines begin."""
        return self._width - indent - width if self._design.is_right_to_left else indent
