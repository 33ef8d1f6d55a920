"""Paints scenes on a canvas. It knows shapes, and nothing of what they stand for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import pi, tau
from typing import Any

import js

from app.board import colours, svg_paths
from app.board.scene import Scene
from app.browser import dom
from app.browser.canvas.bitmap import Bitmap
from app.editor.viewport import SMALLEST_WHOLE_CELL, TITLE_HEIGHT, Pane, Screen, marker_side
from app.words import worded
from mazepy.drawing.shapes import Badge, Box, Grid, Labels, Palette, Path, Pixels, Place
from mazepy.walker import DELTAS

GRID_FROM = 7  # a cell's side in CSS pixels
LARGEST_LABELLED_CELL = 52  # CSS pixels; in a larger one, numbers grow no further
FONT = "system-ui, sans-serif"


@cache
def _colour(theme: str, name: str) -> str:
    return str(js.getComputedStyle(dom.root()).getPropertyValue(f"--{name}").strip())


@cache
def _tables(theme: str, palette: Palette) -> colours.Tables:
    return colours.tables(palette, lambda name: _colour(theme, name))


class Painter:
    def __init__(self, canvas: dom.Element) -> None:
        self._context: Any = canvas.getContext("2d")
        self._bitmaps: defaultdict[tuple[int, int], Bitmap] = defaultdict(Bitmap)
        self._theme = ""

    def paint(self, scenes: Sequence[Scene], screen: Screen, theme: str) -> None:
        context, canvas, self._theme = self._context, self._context.canvas, theme
        if (canvas.width, canvas.height) != (screen.width, screen.height):
            canvas.width, canvas.height = screen.width, screen.height
        context.clearRect(0, 0, screen.width, screen.height)
        for index, scene in enumerate(scenes):
            pane = scene.pane
            if len(scenes) > 1:
                self._title(pane, scene.picture.title)
            context.save()
            context.beginPath()
            context.rect(pane.x, pane.y, pane.width, pane.height)
            context.clip()
            context.translate(*pane.origin)
            self._shapes(scene, index)
            context.restore()

    def _shapes(self, scene: Scene, pane_index: int) -> None:
        pane = scene.pane
        for depth, shape in enumerate(scene.shapes()):
            match shape:
                case Pixels():
                    is_ground = depth == 0  # which is the same in every pane
                    self._pixels(pane, shape, self._bitmaps[0 if is_ground else pane_index, depth])
                case Grid():
                    self._grid(pane, shape)
                case Path():
                    self._path(pane, shape)
                case Labels():
                    self._labels(pane, shape)
                case Box():
                    self._box(pane, shape)
                case Badge():
                    self._badge(pane, shape)

    def _title(self, pane: Pane, title: str) -> None:
        top = pane.origin[1] - pane.overhang * pane.cell
        x, y = pane.x + pane.width / 2, max(pane.y, top) - TITLE_HEIGHT / 2 * pane.ratio
        self._set_font(13 * pane.ratio, "ink")
        self._context.fillText(worded(title), x, y, pane.width - 8 * pane.ratio)

    def _pixels(self, pane: Pane, pixels: Pixels, bitmap: Bitmap) -> None:
        window, size = pane.window, pane.cell
        cells = window.cols.start, window.rows.start, len(window.cols), len(window.rows)
        image = bitmap.showing(pixels.plane, pane.cols, _tables(self._theme, pixels.palette))
        # Most mazes repeat every two cells. Below a pixel a cell, that would beat against the
        # pixels as a tartan, so each two by two are first averaged into one.
        halvings = int(1 / size).bit_length() if size < 1 else 0
        self._context.imageSmoothingEnabled = size < SMALLEST_WHOLE_CELL and size != 1
        self._context.drawImage(
            bitmap.halved(halvings) if halvings else image,
            *(length / 2**halvings for length in cells),
            *(length * size for length in cells),
        )

    def _grid(self, pane: Pane, grid: Grid) -> None:
        context, size = self._context, pane.cell
        context.lineWidth, context.strokeStyle = 1, self._colour("grid")
        if grid.has_lines and size >= GRID_FROM * pane.ratio:
            context.stroke(js.Path2D.new(svg_paths.grid_lines(pane.window, int(size))))
        context.strokeStyle = self._colour("wall")
        context.strokeRect(-0.5, -0.5, pane.cols * size + 1, pane.rows * size + 1)

    def _path(self, pane: Pane, path: Path) -> None:
        if not path.data:
            return
        context = self._context
        context.save()
        context.scale(pane.cell, pane.cell)
        context.translate(0.5 + path.shift, 0.5 + path.shift)
        if path.width:
            context.lineCap = path.cap
            context.lineJoin = "round" if path.cap == "round" else "miter"
            context.strokeStyle, context.lineWidth = self._colour(path.colour), path.width
            context.setLineDash(js.Array.of(*path.dashes))
            context.stroke(js.Path2D.new(path.data))
        else:
            context.fillStyle = self._colour(path.colour)
            context.fill(js.Path2D.new(path.data))
        context.restore()

    def _labels(self, pane: Pane, labels: Labels) -> None:
        context, size = self._context, pane.cell
        context.fillStyle = self._colour("floor")
        context.beginPath()
        for index in labels.on_discs:
            x, y = _point(pane, divmod(index, pane.cols))
            context.moveTo(x, y)
            context.arc(x, y, size * 0.34, 0, tau)
        context.fill()
        height = labels.size * min(size, LARGEST_LABELLED_CELL * pane.ratio)
        self._set_font(height, labels.colour, labels.weight)
        left, top = _point(pane, labels.shift)
        for index, text in labels.texts.items():
            row, col = divmod(index, pane.cols)
            context.fillText(text, left + col * size, top + (row + 0.02) * size, size * 0.8)

    def _box(self, pane: Pane, box: Box) -> None:
        context, side = self._context, marker_side(pane) * pane.cell
        context.strokeStyle, context.lineWidth = (
            self._colour(box.colour),
            box.thickness * pane.ratio,
        )
        x, y = _point(pane, box.place)
        context.strokeRect(x - side / 2, y - side / 2, side, side)

    def _badge(self, pane: Pane, badge: Badge) -> None:
        context, radius, (x, y) = self._context, badge.radius * pane.cell, _point(pane, badge.place)
        context.beginPath()
        if badge.heading is None:
            context.arc(x, y, radius, 0, tau)
        else:
            (down, across), angle = DELTAS[badge.heading], (badge.heading - 1) * pi / 2
            context.arc(x, y, radius, angle + 0.92, angle - 0.92)
            context.lineTo(x + across * radius * 1.65, y + down * radius * 1.65)
            context.closePath()
        context.strokeStyle, context.lineWidth = self._colour("floor"), 2.5 * pane.ratio
        context.lineJoin, context.fillStyle = "round", self._colour(badge.colour)
        context.stroke()
        context.fill()
        self._set_font(radius * 1.25, "floor", weight=700)
        context.fillText(badge.letter, x, y + radius * 0.07)

    def _set_font(self, pixels: float, colour: str, weight: int = 600) -> None:
        context = self._context
        context.font, context.fillStyle = f"{weight} {pixels:.1f}px {FONT}", self._colour(colour)
        context.textAlign, context.textBaseline = "center", "middle"

    def _colour(self, name: str) -> str:
        return _colour(self._theme, name)


def _point(pane: Pane, place: Place) -> tuple[float, float]:
    """Return a place's x and y, in pixels from the maze's corner."""
    return (place[1] + 0.5) * pane.cell, (place[0] + 0.5) * pane.cell
