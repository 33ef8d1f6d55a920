"""The line that our text and CSV begin with when the rows alone would not say it all.

    # mazepy 1 size=ROWSxCOLS start=ROW,COL goal=ROW,COL [csv] [costs] [diagonal]

The rows under it are taken as they stand.
"""

import re

from mazepy.errors import MazeError
from mazepy.formats.lines import Line, filled
from mazepy.formats.readers.separated import read_separated
from mazepy.formats.table import COSTS, Ends, Table, table_of_characters
from mazepy.maze import Maze, check_cell, check_size
from mazepy.messages import msg

VERSION = 1

_OPENING = re.compile(r'[ \t"]{0,40}# mazepy ([0-9]{1,4}) size=')
# A spreadsheet may save the commas as something else, and add quotes.
_PAIR = r"([0-9]{1,9})(?:x|\W{1,3})([0-9]{1,9})"
_FIELDS = re.compile(rf"{_PAIR} start={_PAIR} goal={_PAIR}((?: csv| costs| diagonal)*+)\W*+")
_DRAWN = "#█ .SGX☺←↑→↓↖↗↘↙ab*123456789"
_CAPTION = re.compile(r"```|[^\W\dSGXab]{2}")
_STEP = re.compile(r"(?<![-0-9.])[1-9][0-9]*+")


def stamp(maze: Maze, *, csv: bool, costs: bool) -> str:
    (start_row, start_col), (goal_row, goal_col) = maze.start, maze.goal
    flags = {" csv": csv, " costs": costs, " diagonal": maze.diagonal}
    return (
        f"# mazepy {VERSION} size={maze.rows}x{maze.cols} "
        f"start={start_row},{start_col} goal={goal_row},{goal_col}"
        f"{''.join(flag for flag, is_set in flags.items() if is_set)}\n"
    )


def read_stamped(lines: list[Line]) -> Table | None:
    """Return None unless one of the first lines is a stamp."""
    for number, text in filled(lines[:100])[:10]:
        if opening := _OPENING.match(text):
            if int(opening[1]) > VERSION:
                newer = msg(
                    "this file has format {version}, which needs a newer mazepy", version=opening[1]
                )
                raise MazeError(newer)
            if fields := _FIELDS.fullmatch(text, opening.end()):
                return _read(fields, [line.text for line in lines[number:]], number + 1)
            raise MazeError(
                msg("line {line}, which gives the size and the ends, is damaged", line=number)
            )
    return None


def _read(fields: re.Match[str], texts: list[str], first_line: int) -> Table:
    numbers, flags = [int(field) for field in fields.groups()[:6]], fields[7].split()
    rows, cols = check_size(numbers[0], numbers[1])
    while texts and (not texts[-1] or _CAPTION.search(texts[-1], 0, 200)):
        texts.pop()
    table = _matrix(texts, "costs" in flags) if "csv" in flags else _drawing(texts, rows, cols)
    if (table.rows, table.cols) != (rows, cols):
        differs = msg(
            "the first line gives {rows} rows of {cols} cells, but the rows differ",
            rows=rows,
            cols=cols,
        )
        raise MazeError(differs)
    table.check_symbols(["-1", "0", "1", *COSTS] if "csv" in flags else _DRAWN, first_line)
    start = check_cell("start", (numbers[2], numbers[3]), rows, cols)
    goal = check_cell("goal", (numbers[4], numbers[5]), rows, cols)
    table.ends = [Ends((start, goal), msg("the first line"))]
    table.diagonal = "diagonal" in flags
    return table.fixed(["-1", "#", "█"], COSTS if "costs" in flags else {})


def _matrix(texts: list[str], has_costs: bool) -> Table:
    texts = [text.rstrip(" \t,;") for text in texts if text.strip(" \t,;")] or [" "]
    separator = next((each for each in ";\t" if each in texts[0]), ",")
    if not has_costs:  # the steps of a route are floor, and too many to be symbols
        texts = [_STEP.sub("0", text) for text in texts]
    table = read_separated(texts, separator)
    table.kind = msg("mazepy CSV")
    return table


def _drawing(texts: list[str], rows: int, cols: int) -> Table:
    """Rows of open cells may have been trimmed to nothing, where floor is a space."""
    if any("." in text or "#" in text for text in texts):
        texts = [text.strip() for text in texts if text.strip()]
        texts = [text.ljust(cols, "?") for text in texts]  # a missing cell is refused
    else:
        texts = [text.rstrip().ljust(cols) for text in texts]
        while len(texts) > rows and texts[-1].isspace():
            texts.pop()
        texts += [" " * cols] * (rows - len(texts))
    return table_of_characters(texts, msg("mazepy text"))
