"""In a worker: an animation's captions in the reader's language, set in the browser's fonts."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

import js

from app import words
from app.browser.canvas.painter import FONT
from app.browser.canvas.readback import is_scrambled

if TYPE_CHECKING:  # The page's thread imports this module, and has no NumPy.
    from mazepy.drawing.raster import Lettering, Shares
    from mazepy.drawing.shapes import Text


def readers_lettering() -> Lettering | None:
    """Return None if the package's own font must do. That has only English, but needs no canvas."""
    return _on_canvas if words.language.catalogue and not is_scrambled() else None


def _on_canvas(text: Text) -> Shares:
    import numpy as np

    width, height = ceil(text.size * (len(text.text) + 1)), ceil(2 * text.size)  # ample
    context = js.OffscreenCanvas.new(width, height).getContext("2d", willReadFrequently=True)
    context.font = f"{'bold' if text.is_bold else 'normal'} {text.size:.1f}px {FONT}"
    context.textAlign, context.textBaseline = "center", "middle"
    context.direction = "rtl" if text.is_right_to_left else "ltr"
    context.fillText(text.text, width / 2, height / 2)
    rgba = context.getImageData(0, 0, width, height).data.to_bytes()
    return (np.frombuffer(rgba, np.uint8)[3::4].reshape(height, width) / 255).astype(np.float32)
