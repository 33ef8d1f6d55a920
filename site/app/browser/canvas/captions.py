"""In a worker: an animation's captions in the reader's language, set in the browser's fonts."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

import js

from app import words
from app.browser.canvas.painter import FONT
from app.browser.canvas.readback import is_scrambled

if TYPE_CHECKING:  # The page's thread imports this module, and has no NumPy.
    import numpy as np
    from numpy.typing import NDArray

    from mazepy.drawing.animation.lettering import Lettering

_HEIGHT, _FONT_SIZE = 22, 18  # pixels


def readers_lettering() -> Lettering:
    """Choose how to letter. The package's own font has English alone, but needs no canvas."""
    from mazepy.drawing.animation.lettering import fitted

    if not words.language.catalogue or is_scrambled():
        return fitted
    return lambda text, widest: _on_canvas(words.worded(text), widest)


@lru_cache(maxsize=32)  # a title is on every frame
def _on_canvas(text: str, widest: int) -> NDArray[np.bool_]:
    import numpy as np

    context = js.OffscreenCanvas.new(widest, _HEIGHT).getContext("2d", willReadFrequently=True)
    context.font = f"{_FONT_SIZE}px {FONT}"
    context.textAlign, context.textBaseline = "center", "middle"
    context.direction = "rtl" if words.language.is_right_to_left else "ltr"
    context.fillText(text, widest / 2, _HEIGHT / 2, widest)
    rgba = context.getImageData(0, 0, widest, _HEIGHT).data.to_bytes()
    return np.frombuffer(rgba, np.uint8)[3::4].reshape(_HEIGHT, widest) > 100
