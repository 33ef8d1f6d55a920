"""A matrix pasted from a program: Python, C, Java, JavaScript, MATLAB or a NumPy printout."""

import re

from mazepy.errors import MazeError
from mazepy.formats.grid import Grid
from mazepy.formats.layout import drawn_grid
from mazepy.formats.limits import TOO_LARGE
from mazepy.formats.lines import Line
from mazepy.formats.table import check_widths, grid_of_values, split_cells
from mazepy.maze import MAX_SIDE

_CELL = r"""(?:-?\d|["']|[Tt]rue|[Ff]alse)"""
_KEY = r"""["']\w{1,40}["']:"""
# Where a matrix begins: at two brackets, or at one that opens a line or follows `=`.
_BEGINNING = re.compile(
    rf"[\[{{(](?=\s{{0,200}}+[\[{{(]\s{{0,200}}+{_CELL})"
    rf"|(?:^|=)[ \t]{{0,200}}+[\[{{](?=\s{{0,200}}+{_CELL})(?!\s{{0,200}}+{_KEY})",
    re.MULTILINE,
)
_PREAMBLE = 200  # lines within which a matrix must begin
_BRACKET = re.compile(r"[\[\]{}()]")
_COMMENT = re.compile(r"#|//|/\*")
_STRING = re.compile(r""""([^"\n]*+)"|'([^'\n]*+)'""")


def split_code(lines: list[Line]) -> tuple[Grid, list[Line]] | None:
    """Return the first matrix in brackets and the lines round it, or None if there is none."""
    opening = "\n".join(_uncommented(line.text[:200]) for line in lines[:_PREAMBLE])
    if not _BEGINNING.search(opening):
        return None
    text = "\n".join(_uncommented(line.text) for line in lines)
    beginning = _BEGINNING.search(text)
    if beginning is None:
        return None
    if sum(map(text.count, "[{(")) > MAX_SIDE + _PREAMBLE:
        raise MazeError(TOO_LARGE)
    first = lines[0].number + text.count("\n", 0, beginning.end())
    groups, last = _innermost(text[beginning.end() - 1 :], first)
    around = [line for line in lines if line.text.strip() and not first <= line.number <= last]
    shared = [line for line in lines if line.number in (first, last)]
    around += [Line(number, text[:200] + text[-200:]) for number, text in shared if ":" in text]
    if len(groups) == 1:
        number, inside = groups[0]
        if (strings := _strings(inside)) and max(map(len, strings)) > 1:
            return drawn_grid([Line(*pair) for pair in enumerate(strings, 1)], unit="row"), around
        parts = inside.split(";" if ";" in inside else "\n", MAX_SIDE + 2)
        groups = [Line(number + at, part) for at, part in enumerate(parts) if part.strip()]
    if not groups or len(groups) > MAX_SIDE:
        raise MazeError(TOO_LARGE if groups else "there is no maze here: the brackets are empty")
    check_widths((inside for _, inside in groups), ",")
    rows = (split_cells(inside, "," if "," in inside else " ") for _, inside in groups)
    return grid_of_values(enumerate(rows, 1), unit="row"), around


def _uncommented(text: str) -> str:
    comment = _COMMENT.search(text, max(text.rfind('"'), text.rfind("'"), 0))
    return text[: comment.start()] if comment else text


def _strings(text: str) -> list[str]:
    if text.count(",") > MAX_SIDE:
        raise MazeError(TOO_LARGE)
    matches = zip(range(MAX_SIDE + 1), _STRING.finditer(text), strict=False)
    return [match[1] or match[2] or "" for _, match in matches]


def _innermost(text: str, number: int) -> tuple[list[Line], int]:
    """Return what each innermost pair of brackets holds, and the matrix's last line number."""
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
    return groups, number
