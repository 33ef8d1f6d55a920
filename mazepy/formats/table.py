"""What every reader makes: a rectangle of symbols, and what the file says about them.

The rule for the ends of a maze that marks none is here too, since writers rely on it.
"""

import codecs
import csv
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from mazepy.errors import MazeError
from mazepy.formats.sources import TOO_LARGE, quoted
from mazepy.maze import FLOOR, MAX_COST, MAX_SIDE, WALL, Cell, Maze, check_size
from mazepy.messages import Message, msg

Role = str | int  # "wall", "floor", "start", "goal", or a cost
Roles = dict[str, Role]  # by symbol
Row = TypeVar("Row")

BLANK = " "
COSTS: Roles = {str(cost): cost for cost in range(FLOOR + 1, MAX_COST + 1)}
CHARACTER_GRID, NUMBER_MATRIX = msg("character grid"), msg("number matrix")
SHORTEST_OPEN_ROUTE = 4  # with no -1, fewer numbered cells could be a wall and the two marks

_MOST_SYMBOLS = 250
_MOST_SPELLINGS = 100 * _MOST_SYMBOLS  # such as 1, 1.0 and "1"
_MOST_CELLS = MAX_SIDE + 16  # in a row; leaves room for separators at its end
_MANY_ROWS = 100
_SAMPLE = 1000  # cells, which show the common symbols
_WIDEST_OPENING = 4  # cells
_BORDER_AN_OPENING = 16  # cells of the border for each cell of an opening's width
_TOO_VARIED = msg("there is no maze here: the cells hold too many different symbols")
_HEXADECIMAL = re.compile("0x[0-9a-f]{1,8}")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{0,30}|(?=e[-+]))(?:e[-+]?[0-9]{1,2})?")


class Ends(NamedTuple):
    """Ends that a file gives as coordinates, under one way of reading them."""

    cells: tuple[Cell | None, ...]  # the start and the goal
    source: str
    is_usual: bool = True


class Leftover(NamedTuple):
    """A part of the source that a table does not account for. Such a table is no answer."""

    text: Message  # what is left over, and where
    cells: tuple[Cell, ...] = ()  # those of the table that it lies on, if any
    lines: tuple[int, ...] = ()  # or the numbers of its lines, in a text


@dataclass
class Table:
    kind: str  # the format, in words
    cols: int
    cells: bytes  # row after row, each cell an index into `symbols`
    symbols: list[str]
    roles: Roles = field(default_factory=dict)  # those that the format fixes
    ends: list[Ends] = field(default_factory=list)  # the likeliest first
    diagonal: bool = False
    costs: bytes | None = None  # a second layer, as in `Maze.cells`
    has_rooms: bool = False  # h x w rooms and their walls make (2h+1) x (2w+1) cells
    notes: list[str] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return len(self.cells) // self.cols

    @property
    def side(self) -> int:
        return min(self.rows, self.cols)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells hold each symbol that is present."""
        present = [code for code in range(len(self.symbols)) if code in self.cells]
        usual = max(present, key=self.cells[:_SAMPLE].count)  # found by subtraction, for speed
        counts = {code: 0 if code == usual else self.cells.count(code) for code in present}
        counts[usual] = len(self.cells) - sum(counts.values())
        return {self.symbols[code]: count for code, count in counts.items()}

    @cached_property
    def rim(self) -> list[str]:
        return [self.symbols[self.cells[at]] for at in rim(self.rows, self.cols)]

    def symbol(self, cell: Cell) -> str:
        return self.symbols[self.cells[cell[0] * self.cols + cell[1]]]

    def open_ends(self, walls: Collection[str]) -> list[Ends]:
        return [e for e in self.ends if all(self.symbol(at) not in walls for at in e.cells if at)]

    def find(self, symbol: str, most: int = MAX_SIDE) -> list[Cell]:
        code, cells, at = self.symbols.index(symbol), list[Cell](), -1
        while len(cells) < most and (at := self.cells.find(code, at + 1)) >= 0:
            cells.append(divmod(at, self.cols))
        return cells

    def grounds(self, roles: Roles) -> bytes:
        """Return the cells as a Maze holds them. A symbol with no role is floor."""
        named = [roles.get(symbol, "floor") for symbol in self.symbols]
        values = bytes(r if isinstance(r, int) else WALL if r == "wall" else FLOOR for r in named)
        return self.cells.translate(values.ljust(256))

    def fixed(self, walls: Iterable[str], others: Roles | None = None) -> "Table":
        """Leave no symbol to be guessed: these are the walls, and the rest is floor."""
        self.roles = dict.fromkeys(self.symbols, "floor")
        self.roles |= dict.fromkeys(walls, "wall") | (others or {})
        return self

    def check_symbols(self, known: Iterable[str], first_line: int) -> None:
        if strangers := self.counts.keys() - known:
            (row, col), symbol = min((self.find(symbol, 1)[0], symbol) for symbol in strangers)
            stranger = msg(
                "line {line}, cell {cell}: {symbol} has no meaning in this format",
                line=first_line + row,
                cell=col + 1,
                symbol=quoted(symbol),
            )
            raise MazeError(stranger)


def table_of_maze(maze: Maze, kind: str, symbols: Sequence[str] = "#.23456789") -> Table:
    """Wrap a maze that was stored whole. `symbols` stand for a wall, floor and each cost."""
    roles: Roles = dict(zip(symbols, ["wall", "floor", *COSTS.values()], strict=True))
    ends = [Ends((maze.start, maze.goal), msg("the file"))]
    return Table(kind, maze.cols, maze.cells, list(symbols), roles, ends, maze.diagonal)


def table_of_characters(rows: Sequence[str], kind: str = CHARACTER_GRID) -> Table:
    """Make each character a cell. Short rows are filled out with blanks."""
    _, cols = check_size(len(rows), max(map(len, rows), default=0))
    flat = "".join(row.ljust(cols) for row in rows)
    if flat.isascii():  # bytes are much quicker
        data = flat.encode()
        present = bytes(code for code in range(128) if code in data)
        cells = data.translate(bytes.maketrans(present, bytes(range(len(present)))))
        return Table(kind, cols, cells, list(present.decode()))
    usual = "".join(set(flat[:_SAMPLE]))
    symbols = sorted({"\0", *usual, *re.sub(f"[{re.escape(usual)}]+", "", flat)})
    if len(symbols) > _MOST_SYMBOLS:
        raise MazeError(_TOO_VARIED)
    codes = codecs.charmap_build("".join(symbols).ljust(256, "\ufffe"))
    return Table(kind, cols, codecs.charmap_encode(flat, "replace", codes)[0], symbols)


def symbol_of(value: object) -> str:
    """Return the symbol for a cell's value, so that 1, "1.0" and "'1'" are one."""
    text = "" if value is None else str(value).strip()
    if len(text) > 1:
        text = text.strip("\"'").strip()
    if len(text) <= 1:
        return text or BLANK
    text = text.lower()
    if _HEXADECIMAL.fullmatch(text):
        return str(int(text, 16))
    if _DECIMAL.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text


class _Codes(dict[Any, int]):
    """Each value's index among the symbols. A value is worked out once, and then looked up."""

    def __init__(self) -> None:
        self.symbols = {BLANK: 0}

    def __missing__(self, value: Any) -> int:
        code = self[value] = self.symbols.setdefault(symbol_of(value), len(self.symbols))
        if code > _MOST_SYMBOLS or len(self) > _MOST_SPELLINGS:
            raise OverflowError
        return code


def table_of_values(rows: Sequence[Row], split: Callable[[Row], Sequence[Any]]) -> Table:
    """Make each value that `split` finds in a row a cell. Short rows are filled with blanks."""
    check_size(len(rows), 1)
    codes, coded = _Codes(), []
    try:
        for row in rows:
            coded.append(bytes(map(codes.__getitem__, split(row))))
            if coded[-1][MAX_SIDE:].strip(b"\0"):
                raise MazeError(TOO_LARGE)
    except TypeError:
        not_a_cell = msg("row {row}: a cell must be a number or a character", row=len(coded) + 1)
        raise MazeError(not_a_cell) from None
    except OverflowError:
        if route := numbered_route(map(split, rows)):
            return route
        raise MazeError(_TOO_VARIED) from None
    if "..." in codes.symbols:
        raise MazeError(msg("'...' stands for cells that were left out; print the array in full"))
    _, cols = check_size(len(coded), min(max(map(len, coded)), MAX_SIDE))
    cells = b"".join(row[:cols].ljust(cols, b"\0") for row in coded)
    table = Table(CHARACTER_GRID, cols, cells, list(codes.symbols))
    if "1" in codes.symbols and cells.find(one := codes.symbols["1"]) == cells.rfind(one):
        return numbered_route(map(split, rows)) or table
    return table


def numbered_route(rows: Iterable[Sequence[Any]]) -> Table | None:
    """Read -1 for walls, 0 for floor and 1, 2, 3... along one route; else return None."""
    places: dict[int, Cell] = {}
    coded: list[bytes] = []
    for row, values in enumerate(rows):
        try:
            numbers = [int(float(value)) for value in values if str(value).strip()]
        except (ValueError, TypeError, OverflowError):
            return None
        for col, number in enumerate(numbers):
            if number < -1 or number in places:
                return None
            if number > 0:
                places[number] = row, col
        coded.append(bytes(min(number + 1, 2) for number in numbers))
    cells, length = b"".join(coded), len(places)
    is_whole = len(set(map(len, coded))) == 1 and max(places, default=0) == length
    if not is_whole or length < (1 if WALL in cells else SHORTEST_OPEN_ROUTE):
        return None
    steps = pairwise(map(places.__getitem__, range(1, length + 1)))
    if any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) > 1 for a, b in steps):
        return None
    _, cols = check_size(len(coded), len(coded[0]))
    table = Table(NUMBER_MATRIX, cols, cells, ["-1", "0", f"1..{length}"]).fixed(["-1"])
    table.ends = [Ends((places[1], places[length]), msg("the numbered route"))]
    return table


def read_separated(rows: list[str], separator: str) -> Table:
    """Read cells that are set apart by commas, semicolons, tabs, bars or spaces."""
    if separator != " " and any(row.count(separator) > _MOST_CELLS for row in rows):
        raise MazeError(TOO_LARGE)
    if len(rows) > _MANY_ROWS and all(_is_spaced(row, separator) for row in rows):
        return table_of_characters([row[::2] for row in rows])  # much quicker
    return table_of_values(rows, partial(split_cells, separator=separator))


def _is_spaced(row: str, separator: str) -> bool:
    return row[1::2] == separator * (len(row) // 2) and separator not in row[::2]


def split_cells(row: str, separator: str) -> list[str]:
    if separator == " ":
        return row.split(None, _MOST_CELLS)
    try:
        return next(csv.reader([row], delimiter=separator))
    except csv.Error:
        raise MazeError(TOO_LARGE) from None


def unmarked_ends(maze: Maze) -> tuple[Cell, Cell, str]:
    """Return the start, the goal, and the rule that chose them."""
    gaps = openings(maze)
    if len(gaps) == 2:
        return gaps[0], gaps[1], msg("the two openings in the border")
    size, wall = len(maze.cells), bytes([WALL])
    first, last = size - len(maze.cells.lstrip(wall)), len(maze.cells.rstrip(wall)) - 1
    if last < 0 or (first, last) == (0, size - 1):
        return (0, 0), (maze.rows - 1, maze.cols - 1), msg("the corners")
    return divmod(first, maze.cols), divmod(last, maze.cols), msg("the first and last open cells")


def openings(maze: Maze) -> list[Cell]:
    """Return a cell of each gap in reading order, if the border is closed but for one or two."""
    border = rim(maze.rows, maze.cols)
    runs = re.finditer(b"[^\0]+", bytes(map(maze.cells.__getitem__, border)))
    gaps = [border[run.start() : run.end()] for run in runs]
    widest = min(_WIDEST_OPENING, max(1, len(border) // _BORDER_AN_OPENING))
    if len(gaps) > 2 or any(len(gap) > widest for gap in gaps):
        return []
    return sorted(divmod(min(gap), maze.cols) for gap in gaps)


def rim(rows: int, cols: int) -> list[int]:
    """Return the flat index of each cell on the border, clockwise from the top left."""
    size = rows * cols
    if rows == 1 or cols == 1:
        return list(range(size))
    return [
        *range(cols - 1),
        *range(cols - 1, size - 1, cols),
        *range(size - 1, size - cols, -1),
        *range(size - cols, 0, -cols),
    ]
