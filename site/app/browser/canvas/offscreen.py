"""Pictures kept off the screen, so that a frame repaints only what has changed."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import js

from mazepy.drawing import geometry
from mazepy.drawing.pane import Pane

Tables = tuple[bytes, ...]  # for red, green, blue and alpha, the value at each byte

BAND_CELLS = 1 << 15


class PixelSheet:
    """Blocks, a pixel each. It repaints only the bands of rows that have changed."""

    def __init__(self) -> None:
        self._canvas = js.document.createElement("canvas")
        self._context = self._canvas.getContext("2d")
        self._plane = b""
        self._look: tuple[int, int, Tables] | None = None
        self._band: Any = None
        self._halves: list[Any] = []  # the picture at a half of its size, a quarter, and so on
        self._fresh_halves = 0

    def showing(self, plane: bytes, cols: int, tables: Tables) -> Any:
        """Bring the picture up to date, and return its canvas."""
        rows = len(plane) // cols
        band_rows = min(max(BAND_CELLS // cols, 1), rows)
        if self._look != (rows, cols, tables):
            self._look, self._plane = (rows, cols, tables), b""
            self._canvas.width, self._canvas.height = cols, rows
            self._band = self._context.createImageData(cols, band_rows)
        if plane != self._plane:
            size = band_rows * cols
            rgba = bytearray(4 * size)
            for at in range(0, len(plane), size):
                band = plane[at : at + size]
                if not self._plane.startswith(band, at):
                    for channel, table in enumerate(tables):
                        rgba[channel : 4 * len(band) : 4] = band.translate(table)
                    self._band.data.assign(rgba)
                    self._context.putImageData(self._band, 0, at // cols)
            self._plane, self._fresh_halves = plane, 0
        return self._canvas

    def halved(self, times: int) -> Any:
        """Return the picture with each two by two pixels averaged into one, so many times over."""
        while len(self._halves) < times:
            self._halves.append(js.document.createElement("canvas"))
        for level in range(self._fresh_halves, times):
            source, half = [self._canvas, *self._halves][level : level + 2]
            half.width, half.height = (source.width + 1) // 2, (source.height + 1) // 2
            half.getContext("2d").drawImage(source, 0, 0, source.width / 2, source.height / 2)
        self._fresh_halves = max(self._fresh_halves, times)
        return self._halves[times - 1]


class PaneSheet:
    """A picture of one pane's size, to be drawn on in the maze's units."""

    def __init__(self) -> None:
        self.canvas = js.document.createElement("canvas")
        self._context = self.canvas.getContext("2d")
        self._look: object = None
        self._plane = b""

    def show_drawing(self, pane: Pane, look: object, draw: Callable[[Any], None]) -> None:
        """Call `draw` with the context, unless the sheet has this look already."""
        if self._start_afresh(pane, look):
            draw(self._context)

    def show_rooms(self, pane: Pane, plane: bytes, tables: Tables) -> None:
        """Give each room its byte's colour. Only the rooms that have changed are painted."""
        if self._start_afresh(pane, tables):
            self._plane = bytes(len(plane))
        before, self._plane, context = self._plane, plane, self._context
        if plane == before:
            return
        changes = (int.from_bytes(plane) ^ int.from_bytes(before)).to_bytes(len(plane))
        changed = geometry.places_in(pane.tiling, pane.window, changes, geometry.NOT_ZERO)
        context.globalCompositeOperation, context.fillStyle = "destination-out", "#000"
        context.fill(
            js.Path2D.new(geometry.outlines(pane.tiling, filter(before.__getitem__, changed)))
        )
        by_value = defaultdict(list)
        for place in filter(plane.__getitem__, changed):
            by_value[plane[place]].append(place)
        context.globalCompositeOperation = "lighter"  # two rooms share the pixels of an edge
        for value, places in by_value.items():
            context.fillStyle = "#" + bytes(table[value] for table in tables).hex()
            context.fill(js.Path2D.new(geometry.outlines(pane.tiling, places)))

    def _start_afresh(self, pane: Pane, look: object) -> bool:
        left, top = pane.origin[0] - pane.x, pane.origin[1] - pane.y
        look = look, pane.tiling, pane.width, pane.height, pane.cell, left, top
        if look == self._look:
            return False
        self._look, self.canvas.width, self.canvas.height = look, pane.width, pane.height
        self._context.setTransform(pane.cell, 0, 0, pane.cell, left, top)
        return True
