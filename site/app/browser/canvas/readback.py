"""Whether a canvas gives back what was drawn on it. This works in a worker too."""

from itertools import cycle

import js

_MOST_NOISE = 8  # that a browser may add to a colour, to foil fingerprinting


def is_scrambled() -> bool:
    """Tell a browser whose privacy settings hand out other pixels than a canvas holds."""
    context = js.OffscreenCanvas.new(16, 16).getContext("2d")
    context.fillStyle = "#3070b0"
    context.fillRect(0, 0, 16, 16)
    pairs = zip(context.getImageData(0, 0, 16, 16).data.to_bytes(), cycle(b"\x30\x70\xb0\xff"))
    return any(abs(given - drawn) > _MOST_NOISE for given, drawn in pairs)
