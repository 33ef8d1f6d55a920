"""Which pixels of a picture are wall, and which are the green and red of its ends."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

GREEN, RED = 1, 2

_SAMPLE = 500_000  # pixels that are enough to find the two main colours
# Colours are told apart by five bits a channel, so that each question is a table look-up.
_LEVELS = np.linspace(0, 255, 32)
_COLOURS = np.stack(np.meshgrid(_LEVELS, _LEVELS, _LEVELS, indexing="ij"), -1).reshape(-1, 3)
_CHROMA = np.ptp(_COLOURS, axis=1)
_LIGHTNESS = _COLOURS @ [0.3, 0.59, 0.11]


class Tones(NamedTuple):
    darkness: Bytes  # 0 for the lighter main colour, 255 for the darker
    coloured: Mask  # neither of the two, nor a blend of them: a mark or a solution line
    hues: Bytes  # GREEN or RED among the coloured; otherwise 0


def separate(rgba: Bytes) -> Tones:
    """Sort the pixels of a (height, width, 4) array."""
    keys = _keys(rgba)
    light, dark = _main_colours(keys)
    axis, offsets = dark - light, _COLOURS - light
    along = np.clip(offsets @ axis / (axis @ axis), 0, 1)
    aside = offsets - along[:, None] * axis
    # Greys are never marks, and compression tints the walls beside a coloured line.
    coloured = (np.ptp(aside, axis=1) > 45) & (np.linalg.norm(_COLOURS - dark, axis=1) > 75)
    red, green, blue = _COLOURS.T
    is_green = (green > red + 50) & (green > blue + 25)
    is_red = (red > green + 70) & (red > blue + 70) & (green < blue + 45)
    hues = (coloured * (GREEN * is_green + RED * is_red)).astype(np.uint8)
    darkness = np.where(coloured, 0, along * 255).astype(np.uint8)
    return Tones(darkness[keys], coloured[keys], hues[keys])


def _keys(rgba: Bytes) -> NDArray[np.uint16]:
    """Return each pixel's row in the table of colours, as it would look on paper."""
    alpha, keys = rgba[..., 3], np.zeros(rgba.shape[:2], np.uint16)
    is_opaque = alpha.min() == 255
    # Where all that is drawn is light, it was meant for a dark page, and is shown as ink.
    is_light = not is_opaque and not ((alpha > 127) & (rgba[..., 1] < 160)).any()
    for channel in range(3):
        values = rgba[..., channel]
        if not is_opaque:
            ink = np.uint16(255) if is_light else (~values).astype(np.uint16)
            values = 255 - ink * alpha // 255
        keys <<= 5
        keys |= values >> 3
    return keys


def _main_colours(keys: NDArray[np.uint16]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the lighter and the darker of the commonest colour and the one drawn on it."""
    flat = keys.ravel()
    sample = flat if flat.size < _SAMPLE else flat[:: _stride(keys)]
    counts = np.bincount(sample, minlength=len(_COLOURS))
    paper = int(counts.argmax())
    distance = np.linalg.norm(_COLOURS - _COLOURS[paper], axis=1)
    others = counts * (distance > 60)
    if not others.any():
        raise MazeError("there is no maze in this picture: it is all one colour")
    # Walls are more often black than is a solution line, even one that covers more pixels.
    greys = others * (_CHROMA < 50)
    if greys.sum() > 0.1 * others.sum() and distance[greys > 0].max() > 200:
        order = np.argsort(-distance)  # smoothing leaves few pixels at a thin line's own colour
        ink = int(order[np.searchsorted(np.cumsum(greys[order]), 0.2 * greys.sum())])
    else:
        ink = int((others * distance**2).argmax())
    light, dark = sorted([paper, ink], key=lambda key: -_LIGHTNESS[key])
    return _COLOURS[light], _COLOURS[dark]


def _stride(keys: NDArray[np.uint16]) -> int:
    """Return a prime step, which cannot keep in time with the maze's own pattern."""
    enough = keys.size // _SAMPLE
    return next((p for p in (7, 13, 29, 53, 59, 61) if p >= enough and keys.shape[1] % p), 67)
