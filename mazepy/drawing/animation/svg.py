"""Writing an animated SVG: each frame is a layer that appears at its time."""

from __future__ import annotations

from collections import defaultdict

from mazepy.drawing.animation.changes import Patch, runs
from mazepy.drawing.animation.colours import PALETTE, UNCHANGED


class SvgWriter:
    """A viewer that does not animate shows every layer, and so the last frame."""

    def __init__(self, width: int, height: int, duration: int) -> None:
        self._duration = duration
        self.opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" shape-rendering="crispEdges">\n'
        ).encode()
        self.closing = b"</svg>\n"

    def frame(self, patch: Patch, begins: int, ends: int) -> bytes:
        """Write a frame that shows between two times, in hundredths of a second."""
        pixels = patch.pixels
        boxes: defaultdict[int, list[str]] = defaultdict(list)
        for y, height in zip(*runs((pixels[1:] != pixels[:-1]).any(axis=1)), strict=True):
            line = pixels[y]
            xs, widths = runs(line[1:] != line[:-1])
            for x, width, colour in zip(xs, widths, line[xs].tolist(), strict=True):
                if colour != UNCHANGED:
                    corner = f"M{patch.left + x} {patch.top + y}"
                    boxes[colour].append(f"{corner}h{width}v{height}h-{width}z")
        paths = "".join(
            f'<path fill="#{PALETTE[colour].hex()}" d="{"".join(each)}"/>'
            for colour, each in boxes.items()
        )
        if not begins:
            return f"{paths}\n".encode()
        timing = (
            '<animate attributeName="visibility" values="hidden;visible" calcMode="discrete" '
            f'keyTimes="0;{begins / self._duration:.5f}" dur="{self._duration / 100:g}s" '
            'repeatCount="indefinite"/>'
        )
        return f"<g>{timing}{paths}</g>\n".encode()
