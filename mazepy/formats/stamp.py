"""The line that our text and CSV begin with when the rows alone would be read as another maze.

    # mazepy 1 size=ROWSxCOLS start=ROW,COL goal=ROW,COL [csv] [costs] [diagonal]

The rows under it are taken as they stand, with no guessing.
"""

import re

from mazepy.errors import MazeError
from mazepy.formats.characters import COSTS
from mazepy.formats.draft import Draft
from mazepy.formats.grid import LARGE, MINUS_ONE, Grid
from mazepy.formats.lines import Line, without_captions
from mazepy.formats.table import grid_of_values, split_cells
from mazepy.maze import WALL, Maze, check_cell, check_size

VERSION = 1

_OPENING = re.compile(r'[ \t"]{0,40}# mazepy ([0-9]{1,4}) size=')
# A spreadsheet may save the commas as something else, and add quotes.
_PAIR = r"([0-9]{1,9})(?:x|\W{1,3})([0-9]{1,9})"
_FIELDS = re.compile(rf"{_PAIR} start={_PAIR} goal={_PAIR}((?: csv| costs| diagonal)*+)\W*+")
_DRAWN = " .SGX☺←↑→↓↖↗↘↙ab*1"


def stamp(maze: Maze, *, csv: bool, costs: bool) -> str:
    (start_row, start_col), (goal_row, goal_col) = maze.start, maze.goal
    return (
        f"# mazepy {VERSION} size={maze.rows}x{maze.cols} "
        f"start={start_row},{start_col} goal={goal_row},{goal_col}"
        f"{' csv' * csv}{' costs' * costs}{' diagonal' * maze.diagonal}\n"
    )


def read_stamped(lines: list[Line]) -> Draft | None:
    """Return None unless one of the first lines is a stamp."""
    for at, (number, text) in enumerate(lines[:10]):
        if opening := _OPENING.match(text):
            if int(opening[1]) > VERSION:
                raise MazeError(f"this file has format {opening[1]}, which needs a newer mazepy")
            if fields := _FIELDS.fullmatch(text, opening.end()):
                return _read(fields, without_captions(lines[at + 1 :]))
            raise MazeError(f"line {number}, which gives the size and the ends, is damaged")
    return None


def _read(fields: re.Match[str], lines: list[Line]) -> Draft:
    numbers, flags = [int(field) for field in fields.groups()[:6]], fields[7].split()
    rows, cols = check_size(numbers[0], numbers[1])
    grid = _matrix(lines, rows) if "csv" in flags else _drawing(lines, rows, cols)
    if (grid.rows, grid.cols) != (rows, cols):
        raise MazeError(f"the first line gives the size as {rows}x{cols}, but the rows differ")
    walls = MINUS_ONE if "csv" in flags else "#█"
    known = walls + "".join(COSTS) + ("01" + LARGE if "csv" in flags else _DRAWN)
    if strange := [symbol for symbol in grid.counts if symbol not in known]:
        raise grid.refusal(strange, "is not a wall, floor, or a cost")
    values = dict.fromkeys(walls, WALL) | (COSTS if "costs" in flags else {})
    draft = grid.draft("mazepy CSV" if "csv" in flags else "mazepy text", values)
    start = check_cell("start", (numbers[2], numbers[3]), rows, cols)
    goal = check_cell("goal", (numbers[4], numbers[5]), rows, cols)
    draft.state_ends(start, goal, "the first line")
    draft.diagonal = "diagonal" in flags
    return draft


def _matrix(lines: list[Line], rows: int) -> Grid:
    lines = [line for line in lines if line.text.strip(" \t,;")]
    if len(lines) != rows:
        raise MazeError(f"the first line gives {rows} rows, but there are {len(lines)}")
    separator = next((each for each in ";\t" if each in lines[0].text), ",")
    cells = ((number, split_cells(text, separator)) for number, text in lines)
    return grid_of_values(cells, labelled=False)


def _drawing(lines: list[Line], rows: int, cols: int) -> Grid:
    """Rows of open cells may have been trimmed to nothing, where floor is a space."""
    if any("." in text or "#" in text for _, text in lines):
        lines = [Line(number, text.strip()) for number, text in lines if text.strip()]
    else:
        lines = [Line(number, text.rstrip().ljust(cols)) for number, text in lines]
        lines += [Line(0, " " * cols)] * (rows - len(lines))
    if len(lines) != rows:
        raise MazeError(f"the first line gives {rows} rows, but there are {len(lines)}")
    for number, text in lines:
        if len(text) != cols:
            raise MazeError(f"line {number} has {len(text)} cells, but the first line says {cols}")
    return Grid("".join(text for _, text in lines), cols, [f"line {n}" for n, _ in lines])
