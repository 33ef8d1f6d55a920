"""A matrix pasted from a program: Python, C, Java, JavaScript, MATLAB or a NumPy printout."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mazepy.errors import MazeError
from mazepy.formats.grid import Grid
from mazepy.formats.layout import enclosed_grid
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line
from mazepy.formats.table import check_widths, grid_of_values, split_cells
from mazepy.maze import MAX_SIDE

_CELL = r"""(?:-?\d|(?:list\()?["']|[Tt]rue|[Ff]alse)"""
_KEY = r"""["']\w{1,40}["']:"""
# Where a matrix begins: at two brackets, or at one that opens a line or follows `=`.
_BEGINNING = re.compile(
    rf"[\[{{(](?=\s{{0,200}}+[\[{{(]\s{{0,200}}+{_CELL})"
    rf"|(?:^|=)[ \t]{{0,200}}+[\[{{](?=\s{{0,200}}+{_CELL})(?!\s{{0,200}}+{_KEY})",
    re.MULTILINE,
)
_PREAMBLE = 200  # lines within which a matrix must begin
_MOST_MATRICES = 12
_BRACKET = re.compile(r"[\[\]{}()]")
_COMMENT = re.compile(r"#|//|/\*")
_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")
_ONE_STRING = re.compile(r"""\s*+(?:"[^"\n]{3,}+"|'[^'\n]{3,}+')\s*+""")


class _Matrix(NamedTuple):
    groups: list[Line]  # what each innermost pair of brackets holds
    first: int  # line numbers
    last: int
    length: int  # in characters


def split_code(lines: list[Line]) -> tuple[Grid, list[Line]] | None:
    """Return the main matrix in brackets and the lines round it, or None if there is none."""
    opening = "\n".join(_uncommented(line.text[:200]) for line in lines[:_PREAMBLE])
    if not _BEGINNING.search(opening):
        return None
    text = "\n".join(_uncommented(line.text) for line in lines)
    if sum(map(text.count, "[{(")) > MAX_SIDE + _PREAMBLE:
        raise MazeError(TOO_LARGE)
    matrices = list(islice(_matrices(text, lines[0].number), _MOST_MATRICES))
    if not matrices:
        return None
    # A program has other lists too, such as one of the four directions.
    longest = max(matrix.length for matrix in matrices)
    (groups, first, last, _), *rivals = (each for each in matrices if each.length > longest / 2)
    around = [line for line in lines if line.text.strip() and not first <= line.number <= last]
    shared = [line for line in lines if line.number in (first, last)]
    around += [Line(number, text[:200] + text[-200:]) for number, text in shared if ":" in text]
    grid = _grid(groups)
    if rivals:
        grid.warnings.append(f"line {rivals[0].first} begins another matrix, which was skipped")
    return grid, around


def _matrices(text: str, number: int) -> Iterator[_Matrix]:
    at = 0
    while beginning := _BEGINNING.search(text, at):
        number += text.count("\n", at, beginning.end())
        matrix = _innermost(text[beginning.end() - 1 :], number)
        yield matrix
        number, at = matrix.last, beginning.end() - 1 + matrix.length


def _grid(groups: list[Line]) -> Grid:
    if groups and all(_ONE_STRING.fullmatch(inside) for _, inside in groups):
        return _drawn([_strings(inside)[0] for _, inside in groups])
    if len(groups) == 1:
        number, inside = groups[0]
        if (strings := _strings(inside)) and max(map(len, strings)) > 1:
            return _drawn(strings)
        parts = inside.split(";" if ";" in inside else "\n", MAX_SIDE + 2)
        groups = [Line(number + at, part) for at, part in enumerate(parts) if part.strip()]
    if not groups or len(groups) > MAX_SIDE:
        raise MazeError(TOO_LARGE if groups else "there is no maze here: the brackets are empty")
    check_widths((inside for _, inside in groups), ",")
    return grid_of_values(enumerate((_cells(inside) for _, inside in groups), 1), unit="row")


def _drawn(rows: list[str]) -> Grid:
    return enclosed_grid([Line(*pair) for pair in enumerate(rows, 1)], unit="row")


def _cells(row: str) -> list[str]:
    if "," in row:
        return split_cells(row, ",")
    return _strings(row) or split_cells(row, " ")  # NumPy prints no commas, and ' ' is a cell


def _uncommented(text: str) -> str:
    comment = _COMMENT.search(text, max(text.rfind('"'), text.rfind("'"), 0))
    return text[: comment.start()] if comment else text


def _strings(text: str) -> list[str]:
    if text.count(",") > MAX_SIDE:
        raise MazeError(TOO_LARGE)
    matches = zip(range(MAX_SIDE + 1), _STRING.finditer(text), strict=False)
    return [match[1] or match[2] or "" for _, match in matches]


def _innermost(text: str, number: int) -> _Matrix:
    """Take apart the matrix that `text` begins with, on line `number`."""
    first = number
    groups, depth, nested, after, was_opening = [], 0, False, 0, False
    for bracket in _BRACKET.finditer(text):
        between, is_opening = text[after : bracket.start()], bracket[0] in "[{("
        if not depth and (between.strip(" \t\n,;") or not is_opening):
            break  # rows with no brackets round them all have come to an end
        if was_opening and not is_opening:
            groups.append(Line(number, between))
        number += between.count("\n")
        if depth == 1 and "..." in between and not was_opening:
            raise MazeError(f"line {number}: '...' stands for rows that were left out")
        depth += 1 if is_opening else -1
        nested, after, was_opening = nested or depth > 1, bracket.end(), is_opening
        if nested and not depth:
            break
    if depth:
        raise MazeError(f"line {number}: a bracket is never closed; the maze may be cut off")
    return _Matrix(groups, first, number, after)
