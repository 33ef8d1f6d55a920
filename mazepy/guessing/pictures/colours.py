"""A picture's colours: the two main ones, which are wall and floor, and the others."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.errors import MazeError
from mazepy.messages import msg

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Keys = NDArray[np.uint16]

GREEN, RED = 1, 2
# Darkness, out of 255, from which a pixel is ink. Smoothing makes thin lines pale.
FAINT_INK, LINE_INK, BLOCK_INK, FULL_INK = 40, 90, 128, 170

_APART = 60  # the distance from which two colours differ
_FAINTEST = 20  # and the least that will do, in a picture with no stronger contrast
_MOST_OTHERS = 8
_BLACK = 215  # darkness
_FAR_APART = 200  # the distance of black from any paper
_TINTED, _NEAR_WALL = 45, 75  # a colour is this far from grey, and this far from the wall's
_GREYISH = 50  # the largest difference between a grey's channels
# By how much one channel exceeds another in a green or a red mark.
_GREEN_OVER_RED, _GREEN_OVER_BLUE, _RED_OVER_OTHERS, _ORANGE = 50, 25, 70, 45
_LIGHT_INK = 160  # in the green channel
_ONE_GREY = 0.7  # the share of all grey pixels that one level has, if it is flat
_SOME_GREY, _SOME_BLACK = 0.02, 0.1  # enough to count, beside the black or the coloured pixels
_DARKEST = 0.2  # the share of the grey pixels that shows a smoothed line's own colour
_SHADE = 1.5 * _APART  # a smoothed colour's shades lie within this distance
# Colours are told apart by five bits a channel, so that each question is a table look-up.
_BITS = 5
_STEP = 256 >> _BITS
_LEVELS = np.linspace(0, 255, 1 << _BITS)
_COLOURS = np.stack(np.meshgrid(_LEVELS, _LEVELS, _LEVELS, indexing="ij"), -1).reshape(-1, 3)
_SQUARES = (_COLOURS**2).sum(axis=1)
_CHROMA = np.ptp(_COLOURS, axis=1)
_LIGHTNESS = _COLOURS @ [0.3, 0.59, 0.11]


class Colour(NamedTuple):
    rgb: bytes
    darkness: int
    is_grey: bool  # a grey, or a blend of the two main colours

    @property
    def symbol(self) -> str:
        return f"#{self.rgb.hex()}"


class Tones(NamedTuple):
    darkness: Bytes  # 0 for the lighter main colour, 255 for the darker
    coloured: Mask  # neither of the two, nor a blend of them: a mark or a solution line
    hues: Bytes  # GREEN or RED among the coloured; otherwise 0
    light: Colour
    dark: Colour
    others: list[Colour]  # the commonest first
    classes: Bytes  # which of the others a pixel is, from 1; otherwise 0
    keys: Keys

    @property
    def drawn(self) -> Mask:
        """Tell the pixels that differ from the commonest colour at the picture's edge."""
        keys = self.keys
        edge = np.concatenate([keys[0], keys[-1], keys[:, 0], keys[:, -1]])
        return (_distances(_COLOURS[np.bincount(edge).argmax()]) > _APART)[keys]


def separate(rgba: Bytes) -> Tones:
    """Sort the pixels of a (height, width, 4) array."""
    keys = _keys(rgba)
    counts = np.bincount(keys.ravel(), minlength=len(_COLOURS))
    light, dark = _main_colours(counts)
    axis, offsets = _COLOURS[dark] - _COLOURS[light], _COLOURS - _COLOURS[light]
    along = np.clip(offsets @ axis / (axis @ axis), 0, 1)
    aside = offsets - along[:, None] * axis
    # Greys are never marks, and compression tints the walls beside a coloured line.
    coloured = (np.ptp(aside.T.copy(), axis=0) > _TINTED) & (
        _distances(_COLOURS[dark]) > _NEAR_WALL
    )
    red, green, blue = _COLOURS.T
    is_green = (green > red + _GREEN_OVER_RED) & (green > blue + _GREEN_OVER_BLUE)
    is_red = (red > np.maximum(green, blue) + _RED_OVER_OTHERS) & (green < blue + _ORANGE)
    hues = (coloured * (GREEN * is_green + RED * is_red)).astype(np.uint8)
    darkness = np.where(coloured, 0, along * 255).astype(np.uint8)

    def colour(key: int) -> Colour:
        pixel = rgba[np.unravel_index((keys == key).argmax(), keys.shape)]
        is_as_shown = pixel[3] == 255 and abs(pixel[:3] - _COLOURS[key]).max() <= _STEP
        rgb = pixel[:3] if is_as_shown else _COLOURS[key].round().astype(np.uint8)
        return Colour(rgb.tobytes(), int(darkness[key]), not coloured[key])

    others, classes = _other_colours(counts, coloured, light, dark)
    named = colour(light), colour(dark), list(map(colour, others))
    return Tones(darkness[keys], coloured[keys], hues[keys], *named, classes[keys], keys)


def with_walls_of(tones: Tones, colours: list[bytes]) -> Tones:
    """Return the picture as if these colours, too, were as dark as its darker one."""
    table = np.any([_distances(np.array(list(rgb))) <= _APART for rgb in colours], axis=0)
    is_wall = table[tones.keys]
    return tones._replace(
        darkness=np.where(is_wall, np.uint8(255), tones.darkness),
        coloured=tones.coloured & ~is_wall,
        hues=np.where(is_wall, np.uint8(0), tones.hues),
    )


def swapped(tones: Tones) -> Tones:
    """Return the picture as if its lighter main colour were the darker."""
    darkness = np.where(tones.coloured, np.uint8(0), ~tones.darkness)
    return tones._replace(darkness=darkness, light=tones.dark, dark=tones.light)


def without_grey_lines(tones: Tones) -> Tones | None:
    """Return a black picture without what is drawn on it in one flat grey, if anything is."""
    levels = np.bincount(tones.darkness[::2].ravel(), minlength=256)
    greys, black = levels[LINE_INK:_BLACK], levels[_BLACK:].sum()
    if greys.max() < max(_ONE_GREY * greys.sum(), _SOME_GREY * black):
        return None
    return tones._replace(darkness=np.where(tones.darkness < _BLACK, np.uint8(0), tones.darkness))


def _distances(colour: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.sqrt(abs(_SQUARES - 2 * (_COLOURS @ colour) + colour @ colour)))


def _other_colours(
    counts: NDArray[np.intp], coloured: Mask, light: int, dark: int
) -> tuple[list[int], Bytes]:
    """Return the further colours, and which of them each row of the table belongs to.

    A grey counts only in a picture of few colours: in any other it comes from smoothing.
    """
    is_apart = np.minimum(_distances(_COLOURS[light]), _distances(_COLOURS[dark])) > _APART
    is_flat = np.count_nonzero(counts) <= 2 * _MOST_OTHERS
    left = np.where(coloured | (is_apart & is_flat), counts, 0)
    others: list[int] = []
    classes = np.zeros(len(_COLOURS), np.uint8)
    while left.any() and len(others) < _MOST_OTHERS:
        others.append(key := int(left.argmax()))
        is_near = _distances(_COLOURS[key]) <= (_APART / 2 if is_flat else _SHADE)
        members = is_near & (left > 0) & (coloured == coloured[key])
        classes[members], left[members] = len(others), 0
    return others, classes


def _keys(rgba: Bytes) -> Keys:
    """Return each pixel's row in the table of colours, as it would look on paper."""
    alpha, keys = rgba[..., 3], np.zeros(rgba.shape[:2], np.uint16)
    is_opaque = alpha.min() == 255
    # Where all that is drawn is light, it was meant for a dark page, and is shown as ink.
    is_light = not is_opaque and not ((alpha > 127) & (rgba[..., 1] < _LIGHT_INK)).any()
    for channel in range(3):
        values = rgba[..., channel]
        if not is_opaque:
            ink = np.uint16(255) if is_light else (~values).astype(np.uint16)
            values = 255 - ink * alpha // 255
        keys <<= _BITS
        keys |= values // _STEP
    return keys


def _main_colours(counts: NDArray[np.intp]) -> tuple[int, int]:
    """Return the lighter and the darker of the commonest colour and the one drawn on it."""
    paper = int(counts.argmax())
    distance = _distances(_COLOURS[paper])
    others = counts * (distance > np.clip(distance[counts > 0].max() / 2, _FAINTEST, _APART))
    if not others.any():
        raise MazeError(msg("there is no maze in this picture: it is all one colour"))
    # Walls are more often black than is a solution line, even one that covers more pixels.
    greys = others * (_CHROMA < _GREYISH)
    if greys.sum() > _SOME_BLACK * others.sum() and distance[greys > 0].max() > _FAR_APART:
        order = np.argsort(-distance)  # smoothing leaves few pixels at a thin line's own colour
        ink = int(order[np.searchsorted(np.cumsum(greys[order]), _DARKEST * greys.sum())])
    else:
        ink = int((others * distance**2).argmax())
    light, dark = sorted([paper, ink], key=lambda key: -_LIGHTNESS[key])
    return light, dark
