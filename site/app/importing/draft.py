"""A file on its way to the board: what was seen in it, and what the user has corrected."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from mazepy.formats import Reading
from mazepy.formats.table import Leftover
from mazepy.maze import Cell

Box = tuple[int, int, int, int]  # top, bottom, left and right, in pixels
Role = str | int


class Picture(NamedTuple):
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
    picture: Picture | None = None
    counts: dict[str, int] = {}  # noqa: RUF012
    formats: dict[str, str] = {}  # noqa: RUF012
    box: Box | None = None
    leftovers: tuple[Leftover, ...] = ()
    is_no_maze: bool = False


@dataclass(frozen=True, slots=True)
class Corrections:
    format: str = ""
    roles: dict[str, Role] = field(default_factory=dict)
    start: Cell | None = None
    goal: Cell | None = None
    crop: Box | None = None
    size: tuple[int, int] | None = None


@dataclass(slots=True)
class Draft:
    name: str
    data: str | bytes
    seen: Seen
    corrections: Corrections = field(default_factory=Corrections)
    read_with: Corrections = field(default_factory=Corrections)  # those that gave `seen`
    last_good: Seen | None = None  # whose controls stay while a correction gives a problem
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

    def take(self, seen: Seen, corrections: Corrections) -> None:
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
        self.corrections = Corrections()

    def _correct(self, **changes: Any) -> None:
        self.corrections = replace(self.corrections, **changes)


@dataclass(slots=True)
class Previewing:
    """The part of the session that holds the draft, while the preview is open."""

    draft: Draft | None = None
    dragged: Box | None = None  # the crop under the pointer
