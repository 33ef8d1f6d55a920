"""Text: how wide it is in Helvetica, where its lines break, and its letters as plain lines."""

import re
from itertools import pairwise
from unicodedata import category, east_asian_width, normalize

from mazepy.drawing.paths import command
from mazepy.drawing.shapes import Path, Text

# In thousandths of the font's size. Any other character is as wide as a digit.
_WIDTHS = {
    191: "'",
    222: "ijl’",
    278: " !,./:;I[\\]ft·|",
    333: "()-`r{}",
    389: '*"',
    500: "Jcksvxyz",
    584: "+<=>~×",
    611: "FTZ",
    667: "&ABEKPSVXY",
    722: "CDHNRUw",
    778: "GOQ",
    833: "Mm",
    944: "%W@",
}
_WIDTH_OF = {character: width for width, group in _WIDTHS.items() for character in group}
_DIGIT_WIDTH = 556

# A line may break after a space, or between Chinese or Japanese characters, but not before their
# punctuation, nor inside a value that is marked to keep its own direction.
_WIDE = "\u3040-\u9fff"
_WORD = re.compile(
    f"(?:[（「]?[{_WIDE}][、。，：；？！）」ー]*|(?:\u2068[^\u2069]*\u2069|[^ {_WIDE}])+) *"  # noqa: RUF001
)

# A font of plain lines, for pictures that have no other. A point is two digits: x from 0 to 8,
# and y from 0 at the top of a capital to 7 at the baseline. A point after ~ is a handle that the
# line curves towards, as in TrueType. A space lifts the pen.
_OVAL = "40~80~87~07~0040"
_LEFT_BOWL, _RIGHT_BOWL = "84~72~02~07~7785", "04~12~82~87~1705"
_GLYPHS = {
    "A": "074087 1575", "B": "070040~70~734303 43~83~874707", "C": "82~7040~00~0747~7785",
    "D": "070030~80~873707", "E": "80000787 0373", "F": "800007 0373",
    "G": "82~7040~00~0747~77868444", "H": "0007 8087 0383", "I": "4047", "J": "7075~77~0705",
    "K": "0007 8005 3387", "L": "000787", "M": "0700478087", "N": "07008780", "O": _OVAL,
    "P": "070040~80~844404", "Q": f"{_OVAL} 5588", "R": "070040~80~844404 4487",
    "S": "81~70~00~03~84~87~1706", "T": "0080 4047", "U": "0004~07~878480", "V": "004780",
    "W": "0027416780", "X": "0087 8007", "Y": "004480 4447", "Z": "00800787",
    "a": "13~22~828487 84~04~07~6785", "b": f"0007 {_RIGHT_BOWL}", "c": "83~72~02~07~7786",
    "d": f"8087 {_LEFT_BOWL}", "e": "0484~82~02~07~7786", "f": "80~303237 0282",
    "g": f"8287~89~1908 {_LEFT_BOWL}", "h": "0007 04~12~828487", "i": "4247 4040",
    "j": "4248~4909 4040", "k": "0007 7205 3487", "l": "4047",
    "m": "0207 04~02~424447 44~42~828487", "n": "0207 04~12~828487", "o": "42~82~87~07~0242",
    "p": f"0209 {_RIGHT_BOWL}", "q": f"8289 {_LEFT_BOWL}", "r": "0207 05~1282",
    "s": "83~72~02~04~85~87~1706", "t": "3136~3787 0282", "u": "0205~07~7785 8287", "v": "024782",
    "w": "0227436782", "x": "0287 8207", "y": "0247 8238~2909", "z": "02820787",
    "0": _OVAL, "1": "12~415057", "2": "02~00~8082~830787", "3": "01~10~70~7333~83~87~1706",
    "4": "67600585", "5": "701004~23~83~87~1706", "6": "71~60~00~07~87~83~1305", "7": "008037",
    "8": "43~13~10~70~7343~03~07~87~8343", "9": "16~27~87~80~00~04~7482",
    "*": "4044 0183 8103", "-": "0484", "_": "0888", "=": "0383 0585", ",": "4728", ".": "4747",
    ":": "4747 4343", "'": "4042", "’": "4022", "(": "70~0479", ")": "10~8419",
    "?": "02~00~8082~83~4445 4747", " ": "",
}  # fmt: skip
_GLYPH_POINT = re.compile("(~?)([0-9])([0-9])")
# In font sizes.
_GLYPH_ROW = 0.095  # from one y to the next
_SIDE_BEARING = 0.1  # the space on each side of a letter
_PEN, _BOLD_PEN = 0.085, 0.135


def text_width(text: str, size: float) -> float:
    """Measure a line of regular type. For letters that Helvetica lacks, this is an estimate."""
    return size * sum(map(_width, normalize("NFD", text))) / 1000


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Break text into lines that are at most `width` wide, unless one word is wider."""
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and text_width(lines[-1] + word.rstrip(), size) <= width:
            lines[-1] += word
        else:
            lines.append(word)
    return [line.rstrip() for line in lines]


def lettered(text: Text) -> Path:
    """Return text as lines, as wide as it is in Helvetica. A letter that we lack becomes "?"."""
    size, parts = text.size, []
    left = text.x - (text_width(text.text, size) / 2 if text.anchor == "middle" else 0)
    for character in filter(_width, normalize("NFD", text.text)):
        width = text_width(character, size)
        bearing = min(_SIDE_BEARING * size, width / 6)
        column = (width - 2 * bearing) / 8
        corner = complex(left + bearing, text.y - 7 * _GLYPH_ROW * size)
        for stroke in _GLYPHS.get(character, _GLYPHS["?"]).split():
            points = [
                (corner + complex(int(x) * column, int(y) * _GLYPH_ROW * size), bool(tilde))
                for tilde, x, y in _GLYPH_POINT.findall(stroke)
            ]
            parts.append(_stroke(points))
        left += width
    return Path("".join(parts), text.colour, size * (_BOLD_PEN if text.is_bold else _PEN))


def _stroke(points: list[tuple[complex, bool]]) -> str:
    """Join points, each with whether it is a handle. Between two handles, the line goes midway."""
    here = points[0][0]
    parts = [command("M", here)]
    for (point, is_handle), (after, is_handle_after) in pairwise([*points[1:], points[-1]]):
        if is_handle:
            end = (point + after) / 2 if is_handle_after else after
            parts.append(command("C", (here + 2 * point) / 3, (end + 2 * point) / 3, end))
        else:
            parts.append(command("L", end := point))
        here = end
    return "".join(parts)


def _width(character: str) -> int:
    if category(character) in ("Mn", "Cf"):  # accents, and marks of direction
        return 0
    if east_asian_width(character) in "WF":
        return 1000
    return _WIDTH_OF.get(character, _DIGIT_WIDTH)
