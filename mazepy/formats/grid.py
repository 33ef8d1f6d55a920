"""A rectangle with one character for each cell, whose meaning is still to be decided."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft, rim
from mazepy.maze import FLOOR, Cell

# Marks, the likeliest first.
START_MARKS = "☺SsAPpa🟩🟢"
GOAL_MARKS = "GgEeBFfb🟥🔴🏁"
FLOORS = " .·_-0□⬜░"
MAZE_LETTERS = frozenset(START_MARKS + GOAL_MARKS + "XxWwOoTv")
CELL_WORDS = {"true": "1", "false": "0", "wall": "#", "start": "S"}
CELL_WORDS |= dict.fromkeys(["open", "path", "floor", "empty", "free"], ".")
CELL_WORDS |= dict.fromkeys(["goal", "end", "exit", "finish"], "G")

# Numbers that take more than one character stand in a grid as these.
MINUS_ONE = "\x01"
LARGE = "\x02"

_MOST_SYMBOLS = 128
_MOST_MARKS = 4096


@dataclass(slots=True)
class Grid:
    text: str  # row after row
    cols: int
    places: list[str]  # for each row, where it is in the file: "line 7"
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Of the numbers that stand as LARGE: the least, the greatest, and the latter's flat index.
    least: int = 0
    greatest: int = 0
    greatest_at: int = 0
    counts: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.counts, rest = {}, self.text
        while rest and len(self.counts) < _MOST_SYMBOLS:
            symbol, before = rest[0], len(rest)
            rest = rest.replace(symbol, "")
            self.counts[symbol] = before - len(rest)
        if rest:
            raise MazeError("there is no maze here: the text has too many different characters")

    @property
    def rows(self) -> int:
        return len(self.places)

    def border(self) -> Counter[str]:
        return Counter(self.text[at] for at in rim(self.rows, self.cols))

    def first_of(self, symbols: str) -> str:
        """Return the first of `symbols` that the grid holds, or an empty string."""
        return next((symbol for symbol in symbols if symbol in self.counts), "")

    def find(self, symbol: str) -> list[Cell]:
        """Return the cells that hold a mark."""
        count = self.counts.get(symbol, 0)
        if count > _MOST_MARKS:
            raise self.refusal([symbol], f"marks an end, but there are {count:,} of them")
        cells, at = [], -1
        for _ in range(count):
            at = self.text.index(symbol, at + 1)
            cells.append(divmod(at, self.cols))
        return cells

    def refusal(self, symbols: Iterable[str], reason: str) -> MazeError:
        """Return an error that points at the first cell with one of `symbols`."""
        at = min(map(self.text.index, symbols))
        row, col = divmod(at, self.cols)
        name = {MINUS_ONE: "-1", LARGE: "a number above 9"}.get(self.text[at], repr(self.text[at]))
        return MazeError(f"{self.places[row]}, cell {col + 1}: {name} {reason}")

    def draft(self, format: str, values: dict[str, int]) -> Draft:
        """Start a draft in which each symbol has the given value, or else is floor."""
        table = {ord(symbol): values.get(symbol, FLOOR) for symbol in self.counts}
        draft = Draft(format, self.rows, self.cols, self.text.translate(table).encode())
        draft.notes, draft.warnings = list(self.notes), list(self.warnings)
        return draft
