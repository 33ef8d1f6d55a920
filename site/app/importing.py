"""A file on its way to the board: reading it, and the corrections that the preview offers."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mazepy.errors import MazeError, message_of
from mazepy.formats import Reading, check_length
from mazepy.formats.readers.pixels import SourcePicture
from mazepy.formats.table import Leftover, Role, Table
from mazepy.guessing.content import Source, rooms_in, source_of
from mazepy.guessing.decision import Guess, guess
from mazepy.guessing.request import FORMATS, ReadRequest
from mazepy.maze import Cell, split_rows
from mazepy.rooms import RoomMaze

Crop = tuple[int, int, int, int]  # top, bottom, left and right, in pixels

_SHOWN_LINES, _SHOWN_CHARACTERS = 200, 300
_OF_TEXT = ("text", "wide", "csv", "verbatim", "trimmed", "thin", "underscore", "rooms", "code")
_OF_PICTURES = ("pixels",)
_SHOWN_PIXELS = 700  # on a side
_SHOWN_COLUMNS, _WIDEST_CELL = 99, 7  # of a file that is not text


class Thumbnail(NamedTuple):
    """A copy of the source that is small enough to show."""

    rgba: bytes
    cols: int
    width: int  # of the source
    height: int


class Seen(NamedTuple):
    """What one attempt to read a file found. With a `problem`, a `reading` is only to look at."""

    reading: Reading | None
    problem: str = ""
    text: str = ""  # the beginning of the source
    picture: Thumbnail | None = None
    counts: dict[str, int] = {}  # noqa: RUF012
    formats: dict[str, str] = {}  # noqa: RUF012
    box: Crop | None = None
    leftovers: tuple[Leftover, ...] = ()
    is_no_maze: bool = False
    rooms: Reading[RoomMaze] | None = None  # a maze with a tiling, which has nothing to correct


@dataclass(slots=True)
class Incoming:
    name: str
    data: str | bytes
    seen: Seen
    corrections: ReadRequest = field(default_factory=ReadRequest)
    read_with: ReadRequest = field(default_factory=ReadRequest)  # the corrections that gave `seen`
    last_good: Seen | None = None  # its controls stay while a correction gives no maze
    others: int = 0  # files that came with it, and were left out
    placing: str = "start"  # the end that a click on the maze moves

    @property
    def shown(self) -> Seen:
        return self.seen if self.seen.reading else self.last_good or self.seen

    @property
    def roles(self) -> dict[str, Role]:
        """Each symbol's role, with the corrections that are still being read."""
        legend = self.shown.reading.legend if self.shown.reading else {}
        roles: dict[str, Role] = {symbol: role for role in legend for symbol in legend[role]}
        return {symbol: self.corrections.roles.get(symbol, role) for symbol, role in roles.items()}

    def take(self, seen: Seen, corrections: ReadRequest) -> None:
        self.last_good = self.shown
        self.seen, self.read_with = seen, corrections

    def assign(self, symbol: str, role: Role) -> None:
        """Give one symbol a role, and hold the others to theirs, so that nothing else moves."""
        is_end = role in ("start", "goal")
        roles = {s: "floor" if is_end and old == role else old for s, old in self.roles.items()}
        self._correct(roles=roles | {symbol: role}, **({str(role): None} if is_end else {}))

    def swap(self) -> None:
        swapped = {"wall": "floor", "start": "start", "goal": "goal"}
        roles = {symbol: swapped.get(str(role), "wall") for symbol, role in self.roles.items()}
        self._correct(roles=roles, start=None, goal=None)

    def swap_ends(self) -> None:
        if reading := self.shown.reading:
            other: dict[Role, Role] = {"start": "goal", "goal": "start"}
            roles = {symbol: other.get(role, role) for symbol, role in self.roles.items()}
            maze, named = reading.maze, self.corrections
            ends = {"start": named.goal or maze.goal, "goal": named.start or maze.start}
            is_open = maze.is_open(maze.start) and maze.is_open(maze.goal)
            self._correct(roles=roles, **ends if is_open else {})

    def place(self, end: str, cell: Cell) -> None:
        """Move an end. The other stays where it is, unless that is on a wall."""
        if reading := self.shown.reading:
            ends = {"start": reading.maze.start, "goal": reading.maze.goal}
            kept = {name: at for name, at in ends.items() if reading.maze.is_open(at)}
            self._correct(roles=self.roles, **kept | {end: cell})

    def cut(self, **layout: Any) -> None:
        """Change the format, the crop or the size, after which the cells are new."""
        self._correct(roles={}, start=None, goal=None, **layout)

    def reset(self) -> None:
        self.corrections = ReadRequest()

    def _correct(self, **changes: Any) -> None:
        self.corrections = replace(self.corrections, **changes)


@dataclass(slots=True)
class Previewing:
    """The part of the session that holds the file, while the preview is open."""

    incoming: Incoming | None = None
    dragged: Crop | None = None  # the crop under the pointer


def look_at_file(data: str | bytes, corrections: ReadRequest) -> Seen:
    """Read a file with the corrections. Raise MazeError if no correction could open it."""
    check_length(len(data))
    source = source_of(data)
    if rooms := rooms_in(source):
        return Seen(None, rooms=rooms)
    if isinstance(source, SourcePicture):
        return look_at_pixels(source, corrections)
    seen, found = _attempt(source, corrections)
    if isinstance(source, bytes):
        text = _as_text(found.candidate.table) if found else ""
        return seen._replace(text=text, leftovers=())  # its lines are not those of the sheet
    lines = source.split("\n", _SHOWN_LINES)[:_SHOWN_LINES]
    text = "\n".join(line[:_SHOWN_CHARACTERS] for line in lines)
    return seen._replace(text=text, formats=_titles(_OF_TEXT))


def look_at_pixels(pixels: SourcePicture, corrections: ReadRequest) -> Seen:
    seen, _ = _attempt(pixels, corrections)
    return seen._replace(picture=_reduced(pixels), formats=_titles(_OF_PICTURES))


def _attempt(source: Source, corrections: ReadRequest) -> tuple[Seen, Guess | None]:
    """If the first attempt finds no table, there is nothing to correct, so it raises."""
    try:
        found = guess(source, corrections)
    except MazeError as refusal:
        if corrections == ReadRequest():
            raise
        return Seen(None, message_of(refusal)), None
    table = found.candidate.table
    seen = Seen(
        replace(found.reading, warnings=tuple(doubt.text for doubt in found.doubts)),
        found.problems[0] if found.problems else "",
        counts=table.counts,
        box=found.candidate.box,
        leftovers=tuple(table.leftovers) if found.problems else (),
        is_no_maze=bool(found.objection),
    )
    return seen, found


def _titles(formats: tuple[str, ...]) -> dict[str, str]:
    return {name: FORMATS[name] for name in formats}


def _as_text(table: Table) -> str:
    """Show the cells of a file that is not text."""
    rows = split_rows(table.cells[: _SHOWN_LINES * table.cols], table.cols)
    width = min(max(map(len, table.symbols)), _WIDEST_CELL)
    cells = [symbol[:width].rjust(width) for symbol in table.symbols]
    return "\n".join(" ".join(cells[code] for code in row[:_SHOWN_COLUMNS]) for row in rows)


def _reduced(pixels: SourcePicture) -> Thumbnail:
    """Average each square of pixels, so that thin lines stay in sight."""
    import numpy as np

    rgba, width, height, *_ = pixels
    step = min(-(-max(width, height) // _SHOWN_PIXELS), width, height)
    rows, cols = height // step, width // step
    whole = np.frombuffer(rgba, np.uint8).reshape(height, width, 4)[: rows * step, : cols * step]
    small = whole.reshape(rows, step, cols, step, 4).mean(axis=(1, 3), dtype=np.float32)
    return Thumbnail(small.astype(np.uint8).tobytes(), cols, width, height)
