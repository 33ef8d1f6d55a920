"""A byte for each cell, kept as an off-screen picture with a pixel for each cell."""

from typing import Any

import js

from app.show.palettes import Palette

BAND_CELLS = 1 << 15


class Layer:
    """Repaints only the bands of rows that changed, which keeps a million cells at frame rate."""

    def __init__(self) -> None:
        self._canvas = js.document.createElement("canvas")
        self._context = self._canvas.getContext("2d")
        self._plane = b""
        self._look: tuple[int, int, Palette] | None = None
        self._band: Any = None

    def showing(self, plane: bytes, cols: int, palette: Palette) -> Any:
        """Bring the picture up to date, and return its canvas."""
        rows = len(plane) // cols
        band_rows = min(max(BAND_CELLS // cols, 1), rows)
        if self._look != (rows, cols, palette):
            self._look, self._plane = (rows, cols, palette), b""
            self._canvas.width, self._canvas.height = cols, rows
            self._band = self._context.createImageData(cols, band_rows)
        if plane != self._plane:
            size = band_rows * cols
            rgba = bytearray(4 * size)
            for at in range(0, len(plane), size):
                band = plane[at : at + size]
                if not self._plane.startswith(band, at):
                    for channel, table in enumerate(palette):
                        rgba[channel : 4 * len(band) : 4] = band.translate(table)
                    self._band.data.assign(rgba)
                    self._context.putImageData(self._band, 0, at // cols)
            self._plane = plane
        return self._canvas
