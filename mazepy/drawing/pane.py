"""Where a maze falls on a screen. Lengths there are in device pixels, so that edges are sharp."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil, floor
from typing import NamedTuple

from mazepy.drawing.geometry import Blocks
from mazepy.maze import Cell
from mazepy.rooms import Point, Tiling
from mazepy.rooms.tiling import Window

# In CSS pixels.
MARGIN = 12
TITLE_HEIGHT = 26
SMALLEST_MARKER = 16
NUMBERS_FROM = 22  # a cell's side, as are the next two
LARGEST_FITTED_CELL = 88
LARGEST_CELL = 120

MOST_DETAILED_CELLS = 12_000  # in view; past this, lines for each cell would be too slow
# A cell is a whole number of device pixels, but for those too small to round down by so much.
# Just over one pixel they are rounded all the same, or they would show false stripes.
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


@dataclass(frozen=True)
class Pane:
    """A rectangle of the screen, showing a maze through a viewport. A room counts as a cell."""

    x: int
    y: int
    width: int
    height: int
    ratio: float
    tiling: Tiling
    viewport: Viewport

    @classmethod
    def whole(cls, tiling: Tiling, cell: int) -> Pane:
        """Return a pane that holds all of a maze and a margin, at so many pixels a cell."""
        width, height = (ceil(length * cell) + 2 * MARGIN for length in tiling.extent)
        pane = cls(0, 0, width, height, 1, tiling, Viewport())
        return pane.through(Viewport((cell + 1e-6) / pane.fitted_cell))

    def through(self, viewport: Viewport) -> Pane:
        return replace(self, viewport=viewport)

    @property
    def rows(self) -> int:
        return self.tiling.rows

    @property
    def cols(self) -> int:
        return self.tiling.cols

    @property
    def is_blocks(self) -> bool:
        return isinstance(self.tiling, Blocks)

    # Sizes

    @cached_property
    def fitted_cell(self) -> float:
        margins, (width, height) = 2 * MARGIN * self.ratio, self.tiling.extent
        fits = min((self.width - margins) / width, (self.height - margins) / height)
        return max(min(fits, LARGEST_FITTED_CELL * self.ratio), 1e-3)

    @cached_property
    def cell(self) -> float:
        """The length of the maze's unit, which is about a cell's side."""
        size = self.fitted_cell * self.viewport.zoom
        is_whole = size >= SMALLEST_WHOLE_CELL or 1 <= size < LARGEST_ONE_PIXEL_CELL
        return floor(size) if is_whole else size

    @property
    def pixel(self) -> float:
        """A CSS pixel's length in the maze's units."""
        return self.ratio / self.cell

    @property
    def marker_side(self) -> float:
        """A marker's side in the maze's units: one, unless that would be too small to find."""
        return max(1, SMALLEST_MARKER * self.pixel)

    @property
    def shows_numbers(self) -> bool:
        return self.cell >= NUMBERS_FROM * self.ratio

    @cached_property
    def is_detailed(self) -> bool:
        return sum(map(len, self.tiling.runs(self.window))) <= MOST_DETAILED_CELLS

    # From the screen to the maze, and back

    @cached_property
    def origin(self) -> tuple[int, int]:
        """Where the maze's top left corner is on the screen."""
        (_, across, down), (width, height) = self._kept_in_sight(self.viewport), self.tiling.extent
        return (
            round(self.x + self.width / 2 - across * width * self.cell),
            round(self.y + self.height / 2 - down * height * self.cell),
        )

    @cached_property
    def window(self) -> Window:
        """The cells in view."""
        return self._window(0)

    @cached_property
    def surroundings(self) -> Window:
        """The cells in view, and those so near that their lines may reach into it."""
        return self._window(1)

    def _window(self, more: int) -> Window:
        left, top = self.point_at(self.x, self.y)
        right, bottom = self.point_at(self.x + self.width - 1, self.y + self.height - 1)
        return self.tiling.window(left - more, top - more, right + more, bottom + more)

    def point_at(self, x: float, y: float) -> Point:
        return (x - self.origin[0]) / self.cell, (y - self.origin[1]) / self.cell

    def cell_at(self, x: float, y: float) -> Cell:
        """Return the cell under a point of the screen; beside the maze, one at its edge."""
        return self.tiling.nearest(self.point_at(x, y))

    def on_screen(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.cell, self.origin[1] + point[1] * self.cell

    def centre_of(self, cell: Cell) -> Point:
        return self.on_screen(self.tiling.centre(cell))

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def shows(self, cell: Cell) -> bool:
        return self.holds(*self.centre_of(cell))

    # Moving the view

    def panned(self, dx: float, dy: float) -> Viewport:
        zoom, across, down = self._kept_in_sight(self.viewport)
        width, height = (length * self.cell for length in self.tiling.extent)
        return self._kept_in_sight(Viewport(zoom, across - dx / width, down - dy / height))

    def zoomed(self, factor: float, x: float, y: float) -> Viewport:
        """Zoom so that what lies under the point (x, y) stays there."""
        most = LARGEST_CELL * self.ratio / self.fitted_cell
        zoom = min(max(self.viewport.zoom * factor, 1.0), most)
        after = self.through(self.viewport._replace(zoom=zoom))
        new_x, new_y = after.on_screen(self.point_at(x, y))
        return after.panned(x - new_x, y - new_y)

    def centred_on(self, cell: Cell) -> Viewport:
        (x, y), (width, height) = self.tiling.centre(cell), self.tiling.extent
        return self._kept_in_sight(Viewport(self.viewport.zoom, x / width, y / height))

    def revealing(self, cell: Cell) -> Viewport:
        """Pan as little as brings `cell` well into view."""
        x, y = self.centre_of(cell)
        space = self.cell / 2 + MARGIN * self.ratio
        wanted_x = min(max(x, self.x + space), self.x + self.width - space)
        wanted_y = min(max(y, self.y + space), self.y + self.height - space)
        return self.panned(wanted_x - x, wanted_y - y)

    def _kept_in_sight(self, viewport: Viewport) -> Viewport:
        def clamped(share: float, pixels: int, length: float) -> float:
            least = min((pixels / 2 - MARGIN * self.ratio) / (length * self.cell), 0.5)
            return min(max(share, least), 1 - least)

        width, height = self.tiling.extent
        return viewport._replace(
            across=clamped(viewport.across, self.width, width),
            down=clamped(viewport.down, self.height, height),
        )


@lru_cache(maxsize=2)
def lay_out(screen: Screen, count: int, tiling: Tiling, viewport: Viewport) -> tuple[Pane, ...]:
    """Split the screen into `count` panes, in the grid that shows the maze largest."""
    title = round(TITLE_HEIGHT * screen.ratio) if count > 1 else 0

    def grid(columns: int) -> tuple[Pane, ...]:
        width, height = screen.width // columns, screen.height // ceil(count / columns)
        places = (divmod(index, columns) for index in range(count))
        first = Pane(0, title, width, height - title, screen.ratio, tiling, viewport)
        return tuple(replace(first, x=col * width, y=row * height + title) for row, col in places)

    return max(map(grid, range(1, count + 1)), key=lambda panes: panes[0].fitted_cell)
