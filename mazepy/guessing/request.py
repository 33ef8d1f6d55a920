"""What the user has stated about a file, and the candidates and doubts that a guess weighs."""

import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.sources import normalised, quoted
from mazepy.formats.table import COSTS, Role, Roles, Table, symbol_of
from mazepy.guessing.vocabulary import rgb_of
from mazepy.maze import Cell, check_size
from mazepy.messages import Message, listed, msg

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
ROLES: Roles = {name: name for name in ("wall", "floor", "start", "goal")} | {"1": "floor"} | COSTS
_FORMAT = re.compile(r"\.?(?P<name>[a-z]+)(?::(?P<a>[0-9]{1,6})(?P<sign>[-x])(?P<b>[0-9]{1,6}))?")
_NEAR_COLOUR = 40  # in each channel
_MOST_OPTIONS, _LONGEST_SYMBOL = 8, 30  # in a message


# Evidence is counted in points. A reading that leads by this many is taken without a warning.
SURE = 8.0


class Doubt(NamedTuple):
    """A second meaning that the source allows, and the options that would settle it."""

    text: Message
    options: str = ""  # left out, they become those that state the ends or the cut as read
    about: str = ""  # see `ReadRequest.settles`; or "another", for another maze in the file
    is_inverse: bool | None = None  # whether `invert` gives the other reading; None if no swap
    confirms: bool = False  # the options give this reading, because the others are many

    def advice(self) -> Message:
        if self.confirms:
            return msg("to confirm it or put it right, use {options}", options=self.options)
        if self.is_inverse is None:
            return msg("for the other reading, use {options}", options=self.options)
        if self.is_inverse:
            return msg("for the other reading, use {options} or --invert", options=self.options)
        return msg("for the other reading, use {options} (not --invert)", options=self.options)


def other_size(rows: int, cols: int, options: str) -> Doubt:
    text = msg("this could also be a maze of {rows}x{cols} cells", rows=rows, cols=cols)
    return Doubt(text, options, "cut")


@dataclass(slots=True)
class Candidate:
    """One way to cut a file into a table of symbols, with what speaks for and against it."""

    table: Table
    formats: tuple[str, ...]  # the names by which `format` asks for it
    weight: float = 0  # the evidence of its layout, before any symbol has a meaning
    doubts: list[Doubt] = field(default_factory=list)
    objection: Message | None = None  # why it seems to be no maze at all
    key: Roles = field(default_factory=dict)  # the roles that the file's own words give
    remedies: list[str] = field(default_factory=list)  # options to try, if it is refused
    span: range = range(0)  # the numbers of the lines that it stands on
    box: tuple[int, int, int, int] | None = None  # its pixels: top, bottom, left and right

    def option(self, *more_lines: int) -> str:
        """Return the option that asks for this cut of the file, or for it and more lines."""
        name, lines = self.formats[0], [*self.span[:1], *self.span[-1:], *more_lines]
        if lines:
            return f"--format {name}:{min(lines)}-{max(lines)}"
        size = "" if name == "pixels" else f":{self.table.rows}x{self.table.cols}"
        return f"--format {name}{size}"


@dataclass(frozen=True, slots=True)
class ReadRequest:
    format: str = ""
    roles: Roles = field(default_factory=dict)
    start: Cell | None = None
    goal: Cell | None = None
    invert: bool = False
    swap_ends: bool = False
    lines: range | None = None  # the numbers of those that hold the maze
    size: tuple[int, int] | None = None  # its rows and columns
    crop: tuple[int, int, int, int] | None = None  # top, bottom, left, right; only in the page

    def with_options(self, options: str) -> "ReadRequest":
        """Return what is stated once some options of the command line are added."""
        request, words = self, iter(shlex.split(options))
        for name in words:
            if name == "--swap-ends":
                request = replace(request, swap_ends=True)
            elif name == "--format":
                request = _with_format(request, next(words))
            elif name == "--legend":
                role, _, symbol = next(words).partition("=")
                request = replace(request, roles=request.roles | _roles_of({role: symbol}))
            else:
                row, col = map(int, next(words).split(","))
                end: dict[str, Any] = {name.removeprefix("--"): (row, col)}
                request = replace(request, **end)
        return request

    def allows(self, *formats: str) -> bool:
        return not self.format or self.format in formats

    def fits(self, candidate: Candidate) -> bool:
        size = candidate.table.rows, candidate.table.cols
        return self.allows(*candidate.formats) and self.size in (None, size)

    def settles(self, about: str) -> bool:
        """Tell whether the user has stated what a doubt is about."""
        roles = set(self.roles.values())
        has_start = self.start is not None or "start" in roles
        has_ends = has_start and (self.goal is not None or "goal" in roles)
        return {
            "ends": has_ends,
            "marks": has_ends or self.swap_ends,
            "walls": self.invert,
            "colours": self.invert or not roles.isdisjoint({"wall", "floor"}),
            "cut": bool(self.lines or self.size or self.format == "pixels"),
        }.get(about, False)


def request_of(format: object, legend: Any, **others: Any) -> ReadRequest:
    """Check the arguments of `read`."""
    request = ReadRequest(roles=_roles_of(legend), **others)
    return request if format is None else _with_format(request, format)


def _with_format(request: ReadRequest, format: object) -> ReadRequest:
    """A format is NAME, NAME:FIRST-LAST or NAME:ROWSxCOLS."""
    found = _FORMAT.fullmatch(format.lower()) if isinstance(format, str) else None
    if not found or (name := _OTHER_NAMES.get(found["name"], found["name"])) not in FORMATS:
        unknown = msg(
            "there is no format {given}: choose from {names}",
            given=repr(format),
            names=listed(FORMATS),
        )
        raise MazeError(unknown)
    a, b = int(found["a"] or 0), int(found["b"] or 0)
    lines = range(min(a, b), max(a, b) + 1) if found["sign"] == "-" else None
    size = check_size(a, b) if found["sign"] == "x" else None
    return replace(request, format=name, lines=lines, size=size)


def _roles_of(legend: Mapping[Any, Any] | None) -> Roles:
    """Turn a legend, which gives each role its symbols, into the role of each symbol."""
    if not isinstance(legend, Mapping | None):
        raise MazeError(msg("a legend is a dictionary from roles to symbols"))
    roles: Roles = {}
    for name, given in (legend or {}).items():
        if (role := ROLES.get(str(name).lower())) is None:
            unknown = msg(
                "there is no role {given}: choose wall, floor, start, goal or a cost from 1 to 9",
                given=quoted(str(name)),
            )
            raise MazeError(unknown)
        for value in given if isinstance(given, list | tuple | set | frozenset) else [given]:
            symbol = symbol_of(normalised(str(value)))
            if roles.setdefault(symbol, role) != role:
                raise MazeError(msg("the legend gives {symbol} two roles", symbol=quoted(symbol)))
    return roles


def stated_roles(stated: Roles, symbols: list[str]) -> Roles:
    """Return the user's roles for the symbols that are here. A colour need only be near."""
    roles: Roles = {}
    for wanted, role in stated.items():
        distances = {
            symbol: max(abs(a - b) for a, b in zip(rgb, other, strict=True))
            for symbol in symbols
            if (rgb := rgb_of(wanted)) and (other := rgb_of(symbol))
        }
        nearest = min(distances, key=distances.__getitem__, default=wanted)
        if wanted in symbols or (distances and distances[nearest] <= _NEAR_COLOUR):
            roles[nearest] = role
    return roles


def legend_options(roles: Iterable[tuple[str, Role]]) -> str:
    """Write the options that give symbols their roles, ready for a shell."""
    pairs = (f"{role}={symbol[:_LONGEST_SYMBOL]}" for symbol, role in list(roles)[:_MOST_OPTIONS])
    return " ".join(f"--legend {shlex.quote(pair)}" for pair in pairs if pair.isprintable())
