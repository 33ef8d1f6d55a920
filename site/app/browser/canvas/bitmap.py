"""A byte for each cell, kept as an off-screen picture with a pixel for each cell."""

from typing import Any

import js

from app.board.colours import Tables

BAND_CELLS = 1 << 15


class Bitmap:
    """Repaints only the bands of rows that changed, which keeps a million cells at frame rate."""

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
