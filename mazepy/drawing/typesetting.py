"""How wide text is in Helvetica, which every PDF viewer has, and where its lines break."""

import re
from unicodedata import category, east_asian_width, normalize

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


def _width(character: str) -> int:
    if category(character) in ("Mn", "Cf"):  # accents, and marks of direction
        return 0
    if east_asian_width(character) in "WF":
        return 1000
    return _WIDTH_OF.get(character, _DIGIT_WIDTH)
