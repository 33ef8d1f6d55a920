"""A small font of capitals, five pixels by seven, for pictures that are drawn without Pillow."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Lettering = Callable[[str, int], NDArray[np.bool_]]  # a line's pixels, within a width

HEIGHT = 7
_ADVANCE = 6

# Each glyph is seven rows from the top, and each row five bits, written as one digit in base 32.
_GLYPHS = {
    "A": "ehhvhhh", "B": "uhhuhhu", "C": "ehggghe", "D": "uhhhhhu", "E": "vgguggv", "F": "vgguggg",
    "G": "ehgnhhe", "H": "hhhvhhh", "I": "e44444e", "J": "72222ic", "K": "hikokih", "L": "ggggggv",
    "M": "hrllhhh", "N": "hppljjh", "O": "ehhhhhe", "P": "uhhuggg", "Q": "ehhhlid", "R": "uhhukih",
    "S": "ehge1he", "T": "v444444", "U": "hhhhhhe", "V": "hhhhaa4", "W": "hhhllrh", "X": "hha4ahh",
    "Y": "hha4444", "Z": "v1248gv", "0": "ehjlphe", "1": "4c4444e", "2": "eh1248v", "3": "eh161he",
    "4": "26aiv22", "5": "vgu11he", "6": "egguhhe", "7": "v122444", "8": "ehhehhe", "9": "ehhf11e",
    "*": "04lel40", "-": "000e000", "_": "000000v", ",": "0000448", ".": "0000004", ":": "0040040",
    "(": "2488842", ")": "8422248", "=": "00v0v00", " ": "0000000", "?": "eh12404",
}  # fmt: skip


def fitted(text: str, widest: int) -> NDArray[np.bool_]:
    """Return a line in large letters if they fit the width; else in small ones, cut short."""
    room = widest // _ADVANCE
    return lettered(text[:room], 2 if 2 * len(text) <= room else 1)


def lettered(text: str, scale: int) -> NDArray[np.bool_]:
    """Return the pixels of a line of text. A character that the font lacks becomes "?"."""
    glyphs = [_GLYPHS.get(char, _GLYPHS["?"]) for char in text.upper()]
    rows = np.array([[int(glyph[y], 32) << 3 for glyph in glyphs] for y in range(HEIGHT)], np.uint8)
    bits = np.unpackbits(rows[:, :, None], axis=2)[:, :, :_ADVANCE].reshape(HEIGHT, -1)
    return bits[:, :-1].repeat(scale, 0).repeat(scale, 1).astype(bool)
