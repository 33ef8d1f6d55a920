"""Paints scenes on a canvas. It knows shapes, and nothing of what they stand for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from math import cos, sin, tau
from typing import Any

import js

from app.browser import dom
from app.browser.canvas.offscreen import PaneSheet, PixelSheet, Tables
from app.words import worded
from mazepy.drawing.layers import Scene
from mazepy.drawing.pane import SMALLEST_WHOLE_CELL, TITLE_HEIGHT, Pane, Screen
from mazepy.drawing.shapes import Badge, Labels, Palette, Path, Pixels, palette_tables
from mazepy.rooms.tilings.square import Square

LONG_PATH = 20_000  # characters; longer walls are kept as a picture, since they seldom change
DROP_ANGLE, DROP_LENGTH = 0.92, 1.65  # where a badge's tip leaves its disc, and its length in radii
LARGEST_LABELLED_CELL = 52  # CSS pixels; in a larger one, numbers grow no further
FONT = "system-ui, sans-serif"


@cache
def _colour(theme: str, name: str) -> str:
    return str(js.getComputedStyle(dom.root()).getPropertyValue(f"--{name}").strip())


@cache
def _tables(theme: str, palette: Palette) -> Tables:
    return palette_tables(palette, lambda name: _colour(theme, name))


class Painter:
    def __init__(self, canvas: dom.Element) -> None:
        self._context: Any = canvas.getContext("2d")
        self._bitmaps: defaultdict[tuple[int, int], PixelSheet] = defaultdict(PixelSheet)
        self._sheets: defaultdict[tuple[int, int], PaneSheet] = defaultdict(PaneSheet)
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
            slot = pane_index if depth else 0, depth  # the ground is the same in every pane
            match shape:
                case Pixels() if isinstance(pane.tiling, Square):
                    self._pixels(pane, shape, self._bitmaps[slot])
                case Pixels():
                    tables = _tables(self._theme, shape.palette)
                    self._sheets[slot].show_rooms(pane, shape.plane, tables)
                    self._lay(pane, self._sheets[slot])
                case Path() if len(shape.data) > LONG_PATH and shape.colour == "wall":
                    sheet, draw = self._sheets[-1, depth], partial(self._stroke, path=shape)
                    sheet.show_drawing(pane, (shape, self._theme), draw)
                    self._lay(pane, sheet)
                case Path():
                    self._path(pane, shape)
                case Labels():
                    self._labels(pane, shape)
                case Badge():
                    self._badge(pane, shape)

    def _lay(self, pane: Pane, sheet: PaneSheet) -> None:
        if pane.width > 0 and pane.height > 0:  # a canvas with no pixels cannot be drawn
            self._context.drawImage(sheet.canvas, pane.x - pane.origin[0], pane.y - pane.origin[1])

    def _title(self, pane: Pane, title: str) -> None:
        top = pane.origin[1]
        x, y = pane.x + pane.width / 2, max(pane.y, top) - TITLE_HEIGHT / 2 * pane.ratio
        self._set_font(13 * pane.ratio, "ink")
        self._context.fillText(worded(title), x, y, pane.width - 8 * pane.ratio)

    def _pixels(self, pane: Pane, pixels: Pixels, bitmap: PixelSheet) -> None:
        window, size = pane.window, pane.cell
        cells = window.cols.start, window.rows.start, len(window.cols), len(window.rows)
        image = bitmap.showing(pixels.plane, pane.cols, _tables(self._theme, pixels.palette))
        # Most mazes repeat every two cells. Below a pixel a cell, that would show as false
        # stripes, so each two by two are first averaged into one.
        halvings = int(1 / size).bit_length() if size < 1 else 0
        self._context.imageSmoothingEnabled = size < SMALLEST_WHOLE_CELL and size != 1
        self._context.drawImage(
            bitmap.halved(halvings) if halvings else image,
            *(length / 2**halvings for length in cells),
            *(length * size for length in cells),
        )

    def _path(self, pane: Pane, path: Path) -> None:
        if path.data:
            self._context.save()
            self._context.scale(pane.cell, pane.cell)
            self._stroke(self._context, path)
            self._context.restore()

    def _stroke(self, context: Any, path: Path) -> None:
        context.translate(path.shift, path.shift)
        if path.width:
            context.lineCap = path.cap
            context.lineJoin = "round" if path.cap == "round" else "miter"
            context.strokeStyle, context.lineWidth = self._colour(path.colour), path.width
            context.setLineDash(js.Array.of(*path.dashes))
            context.stroke(js.Path2D.new(path.data))
        else:
            context.fillStyle = self._colour(path.colour)
            context.fill(js.Path2D.new(path.data))

    def _labels(self, pane: Pane, labels: Labels) -> None:
        size, (right, down) = pane.cell, labels.shift
        height = labels.size * min(size, LARGEST_LABELLED_CELL * pane.ratio)
        self._set_font(height, labels.colour, labels.weight)
        for place, text in labels.texts.items():
            x, y = pane.tiling.centre(divmod(place, pane.cols))
            self._context.fillText(text, (x + right) * size, (y + down + 0.02) * size, size * 0.8)

    def _badge(self, pane: Pane, badge: Badge) -> None:
        context = self._context
        x, y, radius = (length * pane.cell for length in (*badge.centre, badge.radius))
        context.beginPath()
        if (angle := badge.heading) is None:
            context.arc(x, y, radius, 0, tau)
        else:
            tip = radius * DROP_LENGTH
            context.arc(x, y, radius, angle + DROP_ANGLE, angle - DROP_ANGLE)
            context.lineTo(x + tip * cos(angle), y + tip * sin(angle))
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
