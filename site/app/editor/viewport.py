"""Where cells fall on the canvas. All lengths are in device pixels, so that edges are sharp."""

from math import ceil, floor
from typing import NamedTuple

from mazepy.maze import Cell
from mazepy.rooms import Rooms

MARGIN = 12  # these four are in CSS pixels
TITLE_HEIGHT = 26
MOST_DETAILED_CELLS = 12_000  # in view; past this, lines for each cell would cost the frame
NUMBERS_FROM = 22  # a cell's side in CSS pixels
SMALLEST_MARKER = 16  # CSS pixels
LARGEST_FITTED_CELL = 88
LARGEST_CELL = 120
# A cell is a whole number of device pixels, but for those too small to round down by so much.
# Just over one pixel they are rounded all the same, or their edges would beat against the pixels'.
SMALLEST_WHOLE_CELL = 3
LARGEST_ONE_PIXEL_CELL = 1.5


class Viewport(NamedTuple):
    """The user's zoom, as a multiple of what fits, and the share of the maze at the centre."""

    zoom: float = 1.0
    across: float = 0.5
    down: float = 0.5


class Screen(NamedTuple):
    width: int
    height: int
    ratio: float  # device pixels in a CSS pixel


class Window(NamedTuple):
    """The cells in view."""

    rows: range
    cols: range

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.cols)


class Pane(NamedTuple):
    """A rectangle of the canvas, showing a maze through a viewport."""

    x: int
    y: int
    width: int
    height: int
    ratio: float
    rows: int
    cols: int
    viewport: Viewport
    rooms: Rooms | None = None  # if the walls are drawn thin, through the middle of their cells

    @property
    def overhang(self) -> float:
        """How far the picture reaches past the cells, in cells: a thin outer wall lies outside."""
        return 0.5 if self.rooms else 0

    @property
    def fitted_cell(self) -> float:
        margins, more = 2 * MARGIN * self.ratio, 2 * self.overhang
        width, height = self.width - margins, self.height - margins
        fits = min(width / (self.cols + more), height / (self.rows + more))
        return max(min(fits, LARGEST_FITTED_CELL * self.ratio), 1e-3)

    @property
    def cell(self) -> float:
        """The side of a cell."""
        size = self.fitted_cell * self.viewport.zoom
        is_whole = size >= SMALLEST_WHOLE_CELL or 1 <= size < LARGEST_ONE_PIXEL_CELL
        return floor(size) if is_whole else size

    @property
    def origin(self) -> tuple[int, int]:
        """The canvas position of the maze's top left corner."""
        _, across, down = self._kept_in_sight(self.viewport)
        return (
            round(self.x + self.width / 2 - across * self.cols * self.cell),
            round(self.y + self.height / 2 - down * self.rows * self.cell),
        )

    @property
    def window(self) -> Window:
        top, left = self.cell_at(self.x, self.y)
        bottom, right = self.cell_at(self.x + self.width - 1, self.y + self.height - 1)
        return Window(
            range(max(top, 0), min(bottom + 1, self.rows)),
            range(max(left, 0), min(right + 1, self.cols)),
        )

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def shows(self, cell: Cell) -> bool:
        return self.holds(*self.centre_of(cell))

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell under a point; it may be outside the maze."""
        (left, top), size = self.origin, self.cell
        return floor((y - top) / size), floor((x - left) / size)

    def place_at(self, x: float, y: float) -> tuple[float, float]:
        """Return a point's row and column, where whole numbers are a cell's centre."""
        (left, top), size = self.origin, self.cell
        return (y - top) / size - 0.5, (x - left) / size - 0.5

    def centre_of(self, cell: Cell) -> tuple[float, float]:
        (left, top), size = self.origin, self.cell
        return left + (cell[1] + 0.5) * size, top + (cell[0] + 0.5) * size

    def panned(self, dx: float, dy: float) -> Viewport:
        zoom, across, down = self._kept_in_sight(self.viewport)
        width, height = self.cols * self.cell, self.rows * self.cell
        return self._kept_in_sight(Viewport(zoom, across - dx / width, down - dy / height))

    def zoomed(self, factor: float, x: float, y: float) -> Viewport:
        """Zoom so that what lies under the point (x, y) stays there."""
        most = LARGEST_CELL * self.ratio / self.fitted_cell
        zoom = min(max(self.viewport.zoom * factor, 1.0), most)
        after = self._replace(viewport=self.viewport._replace(zoom=zoom))
        (left, top), (new_left, new_top) = self.origin, after.origin
        growth = after.cell / self.cell
        return after.panned(x - new_left - (x - left) * growth, y - new_top - (y - top) * growth)

    def centred_on(self, cell: Cell) -> Viewport:
        across, down = (cell[1] + 0.5) / self.cols, (cell[0] + 0.5) / self.rows
        return self._kept_in_sight(Viewport(self.viewport.zoom, across, down))

    def revealing(self, cell: Cell) -> Viewport:
        """Pan as little as brings `cell` well into view."""
        x, y = self.centre_of(cell)
        room = self.cell / 2 + MARGIN * self.ratio
        wanted_x = min(max(x, self.x + room), self.x + self.width - room)
        wanted_y = min(max(y, self.y + room), self.y + self.height - room)
        return self.panned(wanted_x - x, wanted_y - y)

    def _kept_in_sight(self, viewport: Viewport) -> Viewport:
        def clamped(share: float, room: int, cells: int) -> float:
            margin = MARGIN * self.ratio + self.overhang * self.cell
            least = min((room / 2 - margin) / (cells * self.cell), 0.5)
            return min(max(share, least), 1 - least)

        return viewport._replace(
            across=clamped(viewport.across, self.width, self.cols),
            down=clamped(viewport.down, self.height, self.rows),
        )


def lay_out(
    screen: Screen, count: int, rows: int, cols: int, viewport: Viewport, rooms: Rooms | None = None
) -> list[Pane]:
    """Split the screen into `count` panes, in the grid that shows the maze largest."""
    title = round(TITLE_HEIGHT * screen.ratio) if count > 1 else 0

    def grid(columns: int) -> list[Pane]:
        width, height = screen.width // columns, screen.height // ceil(count / columns)
        places = (divmod(index, columns) for index in range(count))
        first = Pane(0, title, width, height - title, screen.ratio, rows, cols, viewport, rooms)
        return [first._replace(x=col * width, y=row * height + title) for row, col in places]

    return max(map(grid, range(1, count + 1)), key=lambda panes: panes[0].fitted_cell)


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
