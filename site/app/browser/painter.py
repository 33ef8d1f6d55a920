"""Paints one pane: cell layers first, then lines, then numbers, then markers."""

from collections import defaultdict
from math import pi, tau
from typing import Any

import js

from app.browser.layer import Layer
from app.editor.viewport import TITLE_HEIGHT, Pane
from app.show import tracery
from app.show.palettes import COLOUR_NAMES, Palette, palettes
from app.show.shot import Picture
from mazepy.maze import Cell, Maze
from mazepy.walker import DELTAS

MOST_DETAILED_CELLS = 12_000  # in view; past this the route and trails are pixels, not lines
GRID_FROM = 7  # a cell's side in CSS pixels, like the next two
NUMBERS_FROM = 22
SMALLEST_MARKER = 16
TRAIL_OFFSET = 0.16  # of a cell: A walks above and left of centre, B below and right
FONT = "system-ui, sans-serif"


def shows_numbers(pane: Pane) -> bool:
    return pane.cell >= NUMBERS_FROM * pane.ratio


class Painter:
    def __init__(self, context: Any) -> None:
        self._context = context
        self._layers: defaultdict[str, Layer] = defaultdict(Layer)
        style = js.getComputedStyle(js.document.documentElement)
        self._colours = {
            name: style.getPropertyValue(f"--{name}").strip() for name in COLOUR_NAMES.split()
        }
        self._palettes = palettes(self._colours)

    def paint(
        self, panes: list[Pane], maze: Maze, pictures: list[Picture], cursor: Cell | None
    ) -> None:
        context = self._context
        context.clearRect(0, 0, context.canvas.width, context.canvas.height)
        for index, (pane, picture) in enumerate(zip(panes, pictures, strict=True)):
            if len(panes) > 1:
                self._title(pane, picture.title)
            context.save()
            context.beginPath()
            context.rect(pane.x, pane.y, pane.width, pane.height)
            context.clip()
            context.translate(*pane.origin)
            self._cells(pane, maze, picture, f"overlay {index}")
            self._lines(pane, picture)
            if shows_numbers(pane):
                self._numbers(pane, maze, picture)
            self._markers(pane, maze, picture, cursor)
            context.restore()

    def _title(self, pane: Pane, title: str) -> None:
        x, y = pane.x + pane.width / 2, max(pane.y, pane.origin[1]) - TITLE_HEIGHT / 2 * pane.ratio
        self._set_font(13 * pane.ratio, "ink")
        self._context.fillText(title, x, y, pane.width - 8 * pane.ratio)

    def _cells(self, pane: Pane, maze: Maze, picture: Picture, overlay: str) -> None:
        context, tables, window, size = self._context, self._palettes, pane.window, pane.cell
        source = window.cols.start, window.rows.start, len(window.cols), len(window.rows)

        def blit(name: str, plane: bytes, palette: Palette) -> None:
            if plane:
                image = self._layers[name].showing(plane, maze.cols, palette)
                context.drawImage(image, *source, *(length * size for length in source))

        context.imageSmoothingEnabled = size < 2
        blit("cells", maze.cells, tables.cells)
        blit("heat", picture.heat, tables.heat)
        if window.area <= MOST_DETAILED_CELLS:
            blit(overlay, picture.marks, tables.marks)
        else:
            blit(overlay, picture.marks, tables.marks_and_route)
            blit(overlay, picture.lanes, tables.lanes)
        context.lineWidth, context.strokeStyle = 1, self._colours["grid"]
        if size >= GRID_FROM * pane.ratio:
            context.stroke(js.Path2D.new(tracery.grid_lines(window, int(size))))
        context.strokeStyle = self._colours["wall"]
        context.strokeRect(-0.5, -0.5, maze.cols * size + 1, maze.rows * size + 1)

    def _lines(self, pane: Pane, picture: Picture) -> None:
        context, window, cols = self._context, pane.window, pane.cols
        pixel = pane.ratio / pane.cell  # a CSS pixel, in cells

        def stroke(path: str, colour: str, width: float) -> None:
            context.strokeStyle, context.lineWidth = self._colours[colour], width
            context.stroke(js.Path2D.new(path))

        context.save()
        context.scale(pane.cell, pane.cell)
        context.translate(0.5, 0.5)
        context.lineCap = context.lineJoin = "round"
        if window.area > MOST_DETAILED_CELLS:
            stroke(picture.outline, "route", 2 * pixel)
        elif picture.lanes:
            width = max(0.11, 1.5 * pixel)
            context.translate(-TRAIL_OFFSET, -TRAIL_OFFSET)
            stroke(tracery.trail(picture.lanes, cols, window, 0), "trail-a", width)
            context.translate(2 * TRAIL_OFFSET, 2 * TRAIL_OFFSET)
            context.setLineDash(js.Array.of(0.001, 0.249))  # dotted, the same in both directions
            stroke(tracery.trail(picture.lanes, cols, window, 1), "trail-b", width * 1.3)
        else:
            marks = picture.marks
            stroke(tracery.frontier_rings(marks, cols, window), "ink", min(pixel, 0.08))
            stroke(tracery.filled_hatching(marks, cols, window), "ink", min(pixel, 0.08))
            stroke(tracery.route(marks, cols, window), "route", max(0.2, min(3.5 * pixel, 0.6)))
        context.restore()

    def _numbers(self, pane: Pane, maze: Maze, picture: Picture) -> None:
        context, size = self._context, pane.cell
        self._set_font(min(size * 0.32, 14 * pane.ratio), "ink", weight=400)
        for row, col, cost in tracery.terrain(maze.cells, maze.cols, pane.window):
            context.fillText(str(cost), (col + 0.82) * size, (row + 0.82) * size)
        # A disc behind each number on the route keeps the line from striking it out.
        context.fillStyle = self._colours["floor"]
        context.beginPath()
        for index in picture.labels:
            if picture.marks[index] >> 4:
                y, x = ((at + 0.5) * size for at in divmod(index, maze.cols))
                context.moveTo(x, y)
                context.arc(x, y, size * 0.34, 0, tau)
        context.fill()
        self._set_font(min(size * 0.42, 22 * pane.ratio), "ink")
        for index, label in picture.labels.items():
            row, col = divmod(index, maze.cols)
            context.fillText(label, (col + 0.5) * size, (row + 0.52) * size, size * 0.8)

    def _markers(self, pane: Pane, maze: Maze, picture: Picture, cursor: Cell | None) -> None:
        size = max(pane.cell, SMALLEST_MARKER * pane.ratio)
        if picture.head:
            self._frame(pane, picture.head, "route", size)
        for end, letter, colour in ((maze.goal, "G", "goal"), (maze.start, "S", "start")):
            is_crowded = picture.walkers or end[0] * maze.cols + end[1] in picture.labels
            if maze.start == maze.goal:
                side = 0.2 if letter == "G" else -0.2
                self._badge(pane, end, (-side, side), size * 0.26, letter, colour)
            elif is_crowded and shows_numbers(pane):  # step aside, into the cell's corner
                self._badge(pane, end, (-0.29, 0.29), size * 0.17, letter, colour)
            else:
                self._badge(
                    pane, end, (0, 0), size * (0.36 if shows_numbers(pane) else 0.5), letter, colour
                )
        if picture.met:
            self._frame(pane, picture.walkers[0][0], "route", size)
        for (cell, heading), letter, side in zip(picture.walkers, "AB", (-1, 1), strict=False):
            offset, radius = side * TRAIL_OFFSET, max(size * 0.21, 8 * pane.ratio)
            colour = f"trail-{letter.lower()}"
            self._badge(pane, cell, (offset, offset), radius, letter, colour, heading)
        if cursor:
            self._frame(pane, cursor, "floor", size, thickness=6)
            self._frame(pane, cursor, "cursor", size, thickness=3)

    def _frame(
        self, pane: Pane, cell: Cell, colour: str, size: float, thickness: float = 2.5
    ) -> None:
        context = self._context
        context.strokeStyle, context.lineWidth = self._colours[colour], thickness * pane.ratio
        y, x = ((at + 0.5) * pane.cell - size / 2 for at in cell)
        context.strokeRect(x, y, size, size)

    def _badge(
        self,
        pane: Pane,
        cell: Cell,
        offset: tuple[float, float],
        radius: float,
        letter: str,
        colour: str,
        heading: int | None = None,
    ) -> None:
        """Draw a lettered disc; with a heading, a drop that points that way."""
        context = self._context
        y, x = ((at + 0.5 + shift) * pane.cell for at, shift in zip(cell, offset, strict=True))
        context.beginPath()
        if heading is None:
            context.arc(x, y, radius, 0, tau)
        else:
            (down, across), angle = DELTAS[heading], (heading - 1) * pi / 2
            context.arc(x, y, radius, angle + 0.92, angle - 0.92)
            context.lineTo(x + across * radius * 1.65, y + down * radius * 1.65)
            context.closePath()
        context.strokeStyle, context.lineWidth = self._colours["floor"], 2.5 * pane.ratio
        context.lineJoin, context.fillStyle = "round", self._colours[colour]
        context.stroke()
        context.fill()
        self._set_font(radius * 1.25, "floor", weight=700)
        context.fillText(letter, x, y + radius * 0.07)

    def _set_font(self, pixels: float, colour: str, weight: int = 600) -> None:
        context = self._context
        context.font, context.fillStyle = f"{weight} {pixels:.1f}px {FONT}", self._colours[colour]
        context.textAlign, context.textBaseline = "center", "middle"
