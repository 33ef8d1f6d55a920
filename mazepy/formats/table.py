"""Cells set apart by commas, semicolons, tabs or spaces, or already parsed from JSON."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from mazepy.errors import MazeError
from mazepy.formats.grid import CELL_WORDS, LARGE, MINUS_ONE, Grid
from mazepy.formats.layout import without_gaps
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line, quoted
from mazepy.maze import MAX_SIDE, check_size

Row = tuple[int, Sequence[Any]]  # its number in the file, and its values

_SPARE_CELLS = 16  # for labels, and for separators at the end of a row
_NUMBER_ROW = re.compile(r"(?:[ \t]*+(?:[-+]?\d[\d.e+-]*+|[A-Za-z]++)(?![^ \t]))++[ \t]*+")


class _Symbols(dict[Any, str]):
    """The character that stands for each value. A value is worked out once, then looked up."""

    def __init__(self) -> None:
        self.large: dict[Any, int] = {}

    def __missing__(self, value: Any) -> str:
        text = "" if value is None else str(value).strip().strip("\"'").strip()
        if len(text) <= 1 and text not in (MINUS_ONE, LARGE):
            symbol = text or " "
        elif text.lower() in CELL_WORDS:
            symbol = CELL_WORDS[text.lower()]
        else:
            number = _whole_number(text)
            if number > 9:
                self.large[value] = number
                return LARGE
            symbol = MINUS_ONE if number == -1 else str(number)
        if len(self) < 1000:
            self[value] = symbol
        return symbol


def _whole_number(text: str) -> int:
    if text == "...":
        raise MazeError("'...' stands for cells that were left out; print the array in full")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = 0.5
    if not number.is_integer() or number < -1:
        raise MazeError(
            f"{quoted(text)} is no cell: a cell is one character, -1, or a whole number"
        )
    return int(number)


def table_grid(lines: list[Line]) -> Grid | None:
    """Lay out lines of separated cells; return None if they have no separator."""
    sample = [line.text[:400].strip(" ") for line in (lines[0], lines[len(lines) // 2], lines[-1])]
    separator = _separator([text for text in sample if text])
    if separator is None:
        return None
    if sum(1 for line in lines if line.text.strip(" \t,;")) > MAX_SIDE:
        raise MazeError(TOO_LARGE)
    check_widths((line.text for line in lines), separator)
    return grid_of_values((number, split_cells(text, separator)) for number, text in lines)


def split_cells(text: str, separator: str) -> list[str]:
    """Split a row, but not far past the widest that is allowed."""
    return text.split(separator.strip(" ") or None, MAX_SIDE + _SPARE_CELLS)


def check_widths(texts: Iterable[str], separator: str) -> None:
    if separator != " " and any(text.count(separator) > MAX_SIDE + _SPARE_CELLS for text in texts):
        raise MazeError(TOO_LARGE)


def _separator(sample: list[str]) -> str | None:
    for separator in ";,\t|":
        # A tab at either end of a line is stray, and a bar may be a wall.
        inner = [text.strip("\t") for text in sample]
        if all(separator in text for text in sample) and any(separator in text for text in inner):
            cells = inner[0].strip(separator).split(separator)
            if separator != "|" or all(cell.strip().lstrip("-").isdigit() for cell in cells):
                return separator
    rows = [text.rpartition(" ")[0] if len(text) > 390 else text for text in sample]
    if not all(map(_NUMBER_ROW.fullmatch, rows)):
        return None
    joined = " ".join(rows)
    if re.search(r"-1|\d\.\d|[Tt]rue|[Ff]alse", joined):
        return " "
    is_packed = re.search(r"\w{4}|\b0\w", joined) or not any(" " in row for row in rows)
    has_blank_floor = "0" not in joined and ("  " in joined or not re.search("[0-9]", joined))
    return None if is_packed or has_blank_floor else " "


def grid_of_values(rows: Iterable[Row], unit: str = "line", *, labelled: bool = True) -> Grid:
    """Lay out rows of values, one character each. They may be `labelled` as by pandas."""
    symbols, lines = _Symbols(), []
    notes: list[str] = []
    extremes: list[tuple[int, int, int]] = []  # each row's least and greatest: value, row, column
    for number, values in _without_labels(rows, notes) if labelled else rows:
        if len(values) > MAX_SIDE and any(map(str.strip, map(str, values[MAX_SIDE:]))):
            raise MazeError(TOO_LARGE)
        try:
            lines.append(Line(number, "".join(map(symbols.__getitem__, values))))
        except MazeError as error:
            raise MazeError(f"{unit} {number}: {error}") from None
        except TypeError:
            raise MazeError(f"{unit} {number}: a cell must be a number or a character") from None
        if large := symbols.large:
            for value in (min(large, key=large.__getitem__), max(large, key=large.__getitem__)):
                extremes.append((large[value], number, values.index(value)))
            large.clear()
    grid, indent = _rectangle(lines, notes, unit)
    if extremes:
        grid.least, (grid.greatest, number, col) = min(extremes)[0], max(extremes)
        grid.greatest_at = grid.places.index(f"{unit} {number}") * grid.cols + col - indent
    return grid


def _without_labels(rows: Iterable[Row], notes: list[str]) -> Iterable[Row]:
    """Skip a first row that numbers the columns, and row numbers under a blank corner."""
    rest = iter(rows)
    first = list(islice(rest, 2))
    skip = False
    for at, (number, values) in enumerate(chain(first, rest)):
        if at == 0 and len(values) > 2:
            labels = [str(value).strip(' "') for value in values]
            counting = [str(label) for label in range(len(labels))]
            skip = not labels[0] and labels[1:] in (counting[:-1], counting[1:])
            skip |= labels == counting and len(first[-1][1]) == len(labels) + 1  # spaced out
            if skip or (labels == counting and len(labels) > 4):
                notes.append("the numbers that label the rows or columns were skipped")
                continue
        yield number, values[1:] if skip else values


def _rectangle(lines: list[Line], notes: list[str], unit: str) -> tuple[Grid, int]:
    """Return the grid, and how many empty columns were cut from its left."""
    warnings: list[str] = []
    indent = 0
    if any("0" in text or "." in text for _, text in lines):  # so blanks are not the floor
        lines = without_gaps([Line(number, text.rstrip()) for number, text in lines], notes)
        indent = min(len(text) - len(text.lstrip()) for _, text in lines)
        lines = [Line(number, text[indent:]) for number, text in lines]
        _check_complete(lines, warnings, unit)
    elif not any(" " in text.strip() for _, text in lines):
        lines = without_gaps(lines, notes)
    width = max(len(text.rstrip()) for _, text in lines)
    check_size(len(lines), width)
    flat = "".join(text[:width].ljust(width) for _, text in lines)
    return Grid(flat, width, [f"{unit} {number}" for number, _ in lines], notes, warnings), indent


def _check_complete(lines: list[Line], warnings: list[str], unit: str) -> None:
    widest = max(lines, key=lambda line: len(line.text))
    width = len(widest.text)
    short = [line for line in lines if len(line.text) < width]
    if len(short) > len(lines) / 2:
        raise MazeError(
            f"{unit} {widest.number} has {width} cells, "
            f"but {unit} {short[0].number} has {len(short[0].text)}"
        )
    if gapped := [line for line in lines if " " in line.text.ljust(width)]:
        warnings.append(f"{unit} {gapped[0].number} has missing cells, which were taken as open")
