"""What the user has stated about a file."""

import shlex
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.lines import quoted
from mazepy.formats.table import COSTS, Role, Roles, symbol_of
from mazepy.maze import Cell
from mazepy.messages import listed, msg

FORMATS = {
    "text": msg("a character for each cell"),
    "wide": msg("two or three characters for each cell"),
    "csv": msg("cells set apart by commas, tabs or spaces"),
    "verbatim": msg("blank margins are floor"),
    "trimmed": msg("blank margins are outside the maze"),
    "thin": msg("thin walls, such as +--+"),
    "underscore": msg("walls of underscores and bars"),
    "rooms": msg("the four walls of each room"),
    "code": msg("an array or strings in a program"),
    "json": msg("JSON"),
    "map": msg("Moving AI map"),
    "link": msg("share link"),
    "npy": msg("NumPy array"),
    "xlsx": msg("Excel workbook"),
    "svg": msg("SVG"),
    "picture": msg("a picture of blocks or lines"),
    "pixels": msg("each pixel is a cell"),
}
_OTHER_NAMES = {"txt": "text", "tsv": "csv"}
_OTHER_NAMES |= dict.fromkeys(["png", "gif", "bmp", "jpg", "jpeg", "webp", "pgm"], "picture")
_ROLES: Roles = {name: name for name in ("wall", "floor", "start", "goal")} | {"1": "floor"} | COSTS


@dataclass(frozen=True, slots=True)
class Request:
    format: str = ""
    roles: Roles = field(default_factory=dict)
    start: Cell | None = None
    goal: Cell | None = None
    invert: bool = False
    # Only the page's preview can state the rest.
    crop: tuple[int, int, int, int] | None = None  # top, bottom, left and right, in pixels
    size: tuple[int, int] | None = None  # a picture's rows and columns
    is_maze: bool = False  # however little it looks like one

    def allows(self, *formats: str) -> bool:
        return not self.format or self.format in formats


def format_named(name: object) -> str:
    if name is None:
        return ""
    plain = name.lower().lstrip(".") if isinstance(name, str) else ""
    if (format := _OTHER_NAMES.get(plain, plain)) not in FORMATS:
        unknown = msg(
            "there is no format {given}: choose from {names}",
            given=repr(name),
            names=listed(FORMATS),
        )
        raise MazeError(unknown)
    return format


def roles_of(legend: Mapping[Any, Any] | None) -> Roles:
    """Turn a legend, which gives each role its symbols, into the role of each symbol."""
    if not isinstance(legend, Mapping | None):
        raise MazeError(msg("a legend is a dictionary from roles to symbols"))
    roles: Roles = {}
    for name, given in (legend or {}).items():
        if (role := _ROLES.get(str(name).lower())) is None:
            unknown = msg(
                "there is no role {given}: choose wall, floor, start, goal or a cost from 1 to 9",
                given=quoted(str(name)),
            )
            raise MazeError(unknown)
        for value in given if isinstance(given, list | tuple | set | frozenset) else [given]:
            symbol = symbol_of(unicodedata.normalize("NFKC", str(value)).replace("\ufe0f", ""))
            if roles.setdefault(symbol, role) != role:
                raise MazeError(msg("the legend gives {symbol} two roles", symbol=quoted(symbol)))
    return roles


def legend_of(roles: Roles) -> dict[Role, list[str]]:
    legend = {role: [s for s in roles if roles[s] == role] for role in _ROLES.values()}
    return {role: symbols for role, symbols in legend.items() if symbols}


def legend_options(roles: Iterable[tuple[str, Role]]) -> str:
    """Write the options that give symbols their roles, ready for a shell."""
    pairs = (f"{role}={symbol[:30]}" for symbol, role in roles)
    return " ".join(f"--legend {shlex.quote(p) if p.isprintable() else repr(p)}" for p in pairs)
