"""What symbols usually mean. This is evidence, which a closed border or a legend outweighs."""

import re
from collections.abc import Mapping

from mazepy.formats.readers.names import ROLE_OF
from mazepy.formats.table import BLANK

# Marks, the likeliest first. The rare ones mark an end only where they stand once.
MARKS = {"start": "☺SsAPpa🟩🟢起始入", "goal": "GgEeBFfb🟥🔴🏁终終出"}
RARE_MARKS = {"start": "@", "goal": "X$TD"}
ARROWS = "←↑→↓↖↗↘↙<^>v"
LINES = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))
CERTAIN, FAMILIAR = 16.0, 6.0

_BLOCKS = "#█▓■▇▉⬛🧱🟫墙壁"
_USUAL = {"wall": "#", "floor": ".", "start": "S", "goal": "G"}
_WORDS = {"true": "1", "false": "0", "-1": "#", "inf": "X", "none": ".", "null": "."}
_WORDS |= {word: _USUAL[role] for word, role in ROLE_OF.items()}
# How far each symbol leans towards being a wall, in points; floor leans below zero.
_LEANINGS = dict.fromkeys(_BLOCKS, CERTAIN) | dict.fromkeys("XxWw@▒", 5.0) | {"%": 9.0}
_LEANINGS |= dict.fromkeys("*=&●" + LINES, 3.0) | dict.fromkeys("Oo○", -3.0) | {"1": 0.8, "0": -0.8}
_LEANINGS |= dict.fromkeys(".·。・_□⬜░路" + ARROWS, -9.0) | {"-": -FAMILIAR, BLANK: -CERTAIN}
_COLOUR = re.compile("#[0-9a-f]{6}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,3}|[01]{4}|0x[0-9a-f]{1,2}|[0-9]++[.,e][-+0-9e]*+)")


def plain(symbol: str) -> str:
    """Return the character that a word, a colour or a repeated character amounts to."""
    if len(symbol) == 1 or symbol in _WORDS:
        return _WORDS.get(symbol, symbol)
    if rgb := rgb_of(symbol):
        red, green, blue = rgb
        if green > red + 40 and green > blue + 25:
            return "🟩"
        return "🟥" if red > max(green, blue) + 70 else "#" if max(rgb) < 110 else "▒"
    return symbol[0] if len(set(symbol)) == 1 and not symbol.isdigit() else symbol


def rgb_of(symbol: str) -> bytes | None:
    return bytes.fromhex(symbol[1:]) if _COLOUR.fullmatch(symbol) else None


def leaning(symbol: str) -> float:
    return _LEANINGS.get(plain(symbol), 0)


def is_known(symbol: str) -> bool:
    return plain(symbol) in _LEANINGS


def is_cell(text: str) -> bool:
    """Tell whether text between two separators looks like one cell."""
    text = text.strip().lower()
    if len(text) > 1 and text[0] == text[-1] in "\"'":
        text = text[1:-1]
    return len(text) <= 1 or text in _WORDS or bool(_NUMBER.fullmatch(text) or rgb_of(text))


def is_cell_run(word: str, symbols: set[str]) -> bool:
    """Tell whether letters are cells side by side. `symbols` are known to be cells."""
    return not set(word).difference(symbols, _LEANINGS, *MARKS.values(), "T", "NESW")


def is_blank_floor(counts: Mapping[str, int]) -> bool:
    """Tell whether blanks are the floor, since no other symbol is."""
    marks = "".join(MARKS.values()) + ARROWS + "23456789"
    drawn = {plain(s): n for s, n in counts.items() if s != BLANK and plain(s) not in marks}
    leanings = {symbol: leaning(symbol) for symbol in drawn}
    if drawn.get(".") == 1 and "P" in counts:  # Pacman's one dot is his goal
        return True
    bulk = [symbol for symbol, count in drawn.items() if count >= 0.15 * sum(drawn.values())]
    has_floor = any(lean <= -FAMILIAR for symbol, lean in leanings.items() if symbol != "-")
    has_floor |= len(drawn) > 1 and "0" in drawn
    return not has_floor and (len(bulk) < 2 or all(leanings[s] > 1 or s in LINES for s in bulk))
