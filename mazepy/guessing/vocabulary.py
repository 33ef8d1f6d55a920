"""What words and symbols usually mean. A closed border or a legend counts for more."""

import re
from collections.abc import Mapping
from typing import Any

from mazepy.formats.table import BLANK

# The words with which files name a role or a size, in the languages of most public files.
_IN_ENGLISH = {
    "wall": "wall block blocked obstacle barrier",
    "floor": "open path floor empty free space passage road",
    "start": "start entrance entry enter source begin",
    "goal": "goal end finish exit target destination",
}
_IN_OTHERS = {
    "wall": "pared paredes muro obstaculo parede mur wand mauer стена 墙壁",
    "floor": "camino libre caminho livre chemin vide weg frei путь 通路",
    "start": "entrada inicio início entrée entree départ depart eingang ingresso вход 起点 入口",
    "goal": "salida meta fin fim saída saida sortie arrivée ziel ausgang uscita выход 终点 出口",
}
NAMES = {role: f"{_IN_ENGLISH[role]} {_IN_OTHERS[role]}".split() for role in _IN_ENGLISH}
ROLE_OF = {name: role for role in NAMES for name in NAMES[role]}

ROWS = ("rows", "filas", "linhas", "lignes", "zeilen")
COLUMNS = ("cols", "columns", "columnas", "colunas", "colonnes", "spalten")
HEIGHT = ("height", "alto", "altura", "hauteur", "höhe")
WIDTH = ("width", "ancho", "largura", "largeur", "breite")

_OF_CONSTANTS = ("cell", "tile", "char", "symbol", "maze")

# Marks, the likeliest first. The rare ones mark an end only where they stand once.
MARKS = {"start": "☺SsAPpa🟩🟢起始入", "goal": "GgEeBFfb🟥🔴🏁终終出"}
RARE_MARKS = {"start": "@", "goal": "X$TD"}
ARROWS = "←↑→↓↖↗↘↙<^>v"
LINES = "+-|" + "".join(map(chr, range(0x2500, 0x2580)))
CERTAIN, FAMILIAR = 16.0, 6.0  # points

_BLOCKS = "#█▓■▇▉⬛🧱🟫墙壁"
_USUAL = {"wall": "#", "floor": ".", "start": "S", "goal": "G"}
_WORDS = {"true": "1", "false": "0", "-1": "#", "inf": "X", "none": ".", "null": "."}
_WORDS |= {word: _USUAL[role] for word, role in ROLE_OF.items()}
# How far each symbol leans towards being a wall, in points; floor leans below zero.
_LEANINGS = dict.fromkeys(_BLOCKS, CERTAIN) | dict.fromkeys("XxWw@▒", 5.0) | {"%": 9.0}
_LEANINGS |= dict.fromkeys("*=&●" + LINES, 3.0) | dict.fromkeys("Oo○", -3.0) | {"1": 0.8, "0": -0.8}
_LEANINGS |= dict.fromkeys(".·。・_□⬜░路" + ARROWS, -9.0) | {"-": -FAMILIAR, BLANK: -CERTAIN}
# By how much one channel must exceed the others, out of 255.
_GREEN_OVER_RED, _GREEN_OVER_BLUE, _RED_OVER_OTHERS = 40, 25, 70
_DARK = 110  # in every channel
_COMMON = 0.15  # the share of the drawn cells that makes a symbol wall or floor, and no mark
_COLOUR = re.compile("#[0-9a-f]{6}")
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,3}|[01]{4}|0x[0-9a-f]{1,2}|[0-9]++[.,e][-+0-9e]*+)")


def role_named(word: str) -> str | None:
    """Return the role that a word names, or its plural, or a constant such as `WALL_CHAR`."""
    name = "_".join(part for part in word.lower().split("_") if part not in _OF_CONSTANTS)
    return ROLE_OF.get(name, ROLE_OF.get(name.removesuffix("s")))


def plain_keys(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower().replace("_", ""): item for key, item in fields.items()}


def plain(symbol: str) -> str:
    """Return the character that a word, a colour or a repeated character amounts to."""
    if len(symbol) == 1 or symbol in _WORDS:
        return _WORDS.get(symbol, symbol)
    if rgb := rgb_of(symbol):
        red, green, blue = rgb
        if green > red + _GREEN_OVER_RED and green > blue + _GREEN_OVER_BLUE:
            return "🟩"
        if red > max(green, blue) + _RED_OVER_OTHERS:
            return "🟥"
        return "#" if max(rgb) < _DARK else "▒"
    return symbol[0] if len(set(symbol)) == 1 and not symbol.isdigit() else symbol


def rgb_of(symbol: str) -> bytes | None:
    return bytes.fromhex(symbol[1:]) if _COLOUR.fullmatch(symbol) else None


def leaning(symbol: str) -> float:
    return _LEANINGS.get(plain(symbol), 0)


def means_wall(symbol: str) -> bool:
    """Tell whether a symbol is usually a wall. The digit 1 leans too little for that."""
    return leaning(symbol) > leaning("1")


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
    if drawn.get(".") == 1 and "P" in counts:  # the one dot is Pacman's goal
        return True
    bulk = [symbol for symbol, count in drawn.items() if count >= _COMMON * sum(drawn.values())]
    has_floor = any(leaning(symbol) <= -FAMILIAR for symbol in drawn if symbol != "-")
    has_floor |= len(drawn) > 1 and "0" in drawn
    return not has_floor and (len(bulk) < 2 or all(map(means_wall, bulk)))
