"""Lines of numbers above and below a maze: its size, and perhaps its ends."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.draft import Draft
from mazepy.formats.lines import Line, trimmed
from mazepy.maze import Cell

Ends = tuple[Cell, Cell]

_NUMBERS = re.compile(r"[0-9]{1,4}|[0-9]{1,12}(?:[ \t,;x×]{1,9}[0-9]{1,12}){1,5}")
_SEPARATORS = re.compile(r"[ \t,;]+")
_MOST_NUMBERS = 6


class _Convention(NamedTuple):
    name: str
    rows_first: bool
    base: int


_ATCODER = _Convention("one-based row and column", rows_first=True, base=1)
_SCREEN = _Convention("zero-based x and y", rows_first=False, base=0)
_RARER = [
    _Convention("zero-based row and column", rows_first=True, base=0),
    _Convention("one-based x and y", rows_first=False, base=1),
]


@dataclass(frozen=True, slots=True)
class Header:
    numbers: tuple[int, ...] = ()
    line: int = 0
    spare: tuple[int, ...] = ()  # numbers below the maze that are not known to be its ends

    def usual_ends(self, rows: int, cols: int) -> list[Ends]:
        """Return the ends as the usual conventions would have them, whatever is wall."""
        return list(self._ends(self._usual(rows, cols), rows, cols).values())

    def apply(self, draft: Draft, rooms: tuple[int, int] | None = None) -> None:
        """Check the size against the maze's cells or its `rooms`, and take the ends."""
        if len(self.spare) >= 4:
            draft.ends_doubt = "the numbers below the maze were skipped"
        elif self.spare:
            draft.notes.append("the numbers below the maze were skipped")
        if not self.numbers:
            return
        size, numbers = (draft.rows, draft.cols), self.numbers
        sizes = [sorted(size), sorted(rooms or size)]
        if sorted((numbers * 2)[:2]) in sizes:
            draft.notes.append(f"line {self.line} gives the size")
            if len(numbers) == _MOST_NUMBERS and sorted(numbers[:2]) == sizes[0]:
                self._take_ends(draft)
            elif len(numbers) > 2:
                draft.ends_doubt = "the numbers after the size were skipped, as giving no ends"
        elif len(numbers) == 1 and numbers[0] in size:
            draft.notes.append(f"line {self.line} gives the length of one side")
        elif len(numbers) == 1:
            draft.warnings.append(f"line {self.line} was skipped: {numbers[0]} is not the size")
        elif sorted(numbers[-2:]) in sizes:
            draft.ends_doubt = "the numbers before the size were skipped"
        else:
            rows, cols = rooms or size
            raise MazeError(
                f"line {self.line} gives the size as {numbers[0]} by {numbers[1]}, but the maze "
                f"below it has {rows} rows of {cols} {'rooms' if rooms else 'cells'}"
            )

    def _usual(self, rows: int, cols: int) -> list[_Convention]:
        sizes = {_ATCODER: (rows, cols), _SCREEN: (cols, rows)}
        return [convention for convention, size in sizes.items() if size == self.numbers[:2]]

    def _ends(self, conventions: list[_Convention], rows: int, cols: int) -> dict[str, Ends]:
        """Return the ends under each convention that puts both inside the maze."""
        found = {}
        for name, rows_first, base in conventions if len(self.numbers) == _MOST_NUMBERS else ():
            a, b, c, d = (number - base for number in self.numbers[2:])
            ends = ((a, b), (c, d)) if rows_first else ((b, a), (d, c))
            if all(0 <= row < rows and 0 <= col < cols for row, col in ends):
                found[name] = ends
        return found

    def _take_ends(self, draft: Draft) -> None:
        usual = self._usual(draft.rows, draft.cols)
        if draft.format == "number matrix":
            usual.reverse()
        rows_first = usual[0].rows_first
        rarer = sorted([*_RARER, _ATCODER, _SCREEN], key=lambda each: each.rows_first != rows_first)
        inside = self._ends(usual + rarer, draft.rows, draft.cols)
        if not inside:
            raise MazeError(f"line {self.line}: the ends given after the size are outside the maze")
        fitting = [name for name, ends in inside.items() if all(map(draft.is_open, ends))]
        marked = [name for name in fitting if inside[name] == (*draft.starts, *draft.goals)]
        name = (marked or fitting or list(inside))[0]
        draft.state_ends(*inside[name], f"the header, as {name}")
        # AtCoder's grids are characters, so a matrix under `H W` may as well count from zero.
        likely = usual + _RARER[:1] * (rows_first and draft.format == "number matrix")
        if not fitting:
            draft.ends_doubt = f"the header's ends were read as {name}, which puts one on a wall"
        elif not marked and [each.name for each in likely if each.name in fitting] != [name]:
            draft.ends_doubt = f"the header's ends were guessed to be {name}"


def split_header(lines: list[Line]) -> tuple[Header, list[Line]]:
    """Return the numbers round a maze, and its rows."""
    lines, below = _split_bottom(lines)
    header, lines = _split_top(lines)
    if (len(header.numbers), len(below)) == (2, 4):
        return replace(header, numbers=header.numbers + below), lines
    return replace(header, spare=below), lines


def _split_bottom(lines: list[Line]) -> tuple[list[Line], tuple[int, ...]]:
    """Take the numbers from under a drawing, where contests put the ends or a closing `0 0`."""
    for count, (_, text) in enumerate(reversed(lines[-_MOST_NUMBERS:])):
        if text.strip() and not _NUMBERS.fullmatch(text.strip()):
            below = [line.text.strip() for line in lines[len(lines) - count :]]
            if re.search("[0-9]", text) or len(text.strip()) in map(len, below):
                break  # they are rows like this one
            numbers = tuple(map(int, re.findall("[0-9]+", " ".join(below))))
            return lines[: len(lines) - count], numbers
    return lines, ()


def _split_top(lines: list[Line]) -> tuple[Header, list[Line]]:
    """Take from the top the lines of a few numbers that do not look like the rows below."""
    numbers: list[int] = []
    filled = [line for line in lines if line.text.strip(" \t,;")]
    if not filled:
        return Header(), lines
    row_shapes = {_shape(filled[-1].text), _shape(filled[max(-3, -len(filled) // 4)].text)}
    taken = 0
    for _, text in filled[: min(_MOST_NUMBERS, len(filled) - 1)]:
        text = text.strip(" \t,;")
        is_row = _shape(text) in row_shapes and not _is_narrow_size(text, len(filled) - 1)
        if is_row or not _NUMBERS.fullmatch(text):
            break
        numbers += map(int, re.findall("[0-9]+", text))
        taken += 1
    if (max(numbers, default=0) < 2 or numbers[:3] == [0, 1, 2]) and _shape(filled[-1].text):
        return Header(), lines  # a short first row of a matrix, or the labels of its columns
    return Header(tuple(numbers), filled[0].number), trimmed(lines[lines.index(filled[taken]) :])


def _is_narrow_size(text: str, rows: int) -> bool:
    """Tell the size of a matrix two wide from its first row, unless it could be the marks 2, 3."""
    return (
        rows != 3 and sorted(_SEPARATORS.split(text[:20])) == sorted([str(rows), "2"]) and rows > 1
    )


def _shape(text: str) -> tuple[int, int] | None:
    """Return the count of a line's numbers and the length of a lone one; None without numbers."""
    cells = _SEPARATORS.split(text[:200].strip(" \t,;"))
    if not any(char.isdigit() for cell in cells for char in cell):
        return None
    return len(cells), len(cells[0].lstrip("-")) if len(cells) == 1 else 0
