"""The line that our text and CSV begin with when the rows alone would not say it all.

    # mazepy 1 size=ROWSxCOLS start=ROW,COL goal=ROW,COL [csv] [costs] [diagonal]
    # mazepy 2 size=ROWSxCOLS start=ROW,COL goal=ROW,COL room=ROW,COL [diagonal]

The rows under it are taken as they stand. Version 2 is for thin walls, and gives the first room.
"""

import re

from mazepy.drawing.thin.text import plan_in_thin_text
from mazepy.errors import MazeError
from mazepy.formats.lines import Line, filled
from mazepy.formats.readers.separated import read_separated
from mazepy.formats.table import COSTS, Ends, Table, table_of_characters, table_of_maze
from mazepy.maze import Cell, Maze, check_cell, check_size
from mazepy.messages import msg
from mazepy.rooms import Rooms, cells_in_plan

VERSION = 2

_OPENING = re.compile(r'[ \t"]{0,40}# mazepy ([0-9]{1,4}) size=')
# A spreadsheet may save the commas as something else, and add quotes.
_PAIR = r"([0-9]{1,9})(?:x|\W{1,3})([0-9]{1,9})"
_FLAGS = "(?: room=[01],[01])?(?: csv| costs| diagonal)*+"
_FIELDS = re.compile(rf"{_PAIR} start={_PAIR} goal={_PAIR}({_FLAGS})\W*+")
_ROOM = re.compile(" room=([01]),([01])")
_THIN_LINES = (
    re.compile(r"\+(?:(?:--|[ SG] )\+)++"),  # a line of walls
    re.compile(r"[| SG](?:(?:##|[ SG<>^v?ab*][ G2-9])[| SG])++"),  # a line of rooms
)
_DRAWN = "#█ .SGX☺←↑→↓↖↗↘↙ab*123456789"
_CAPTION = re.compile(r"```|[^\W\dSGXab]{2}")
_STEP = re.compile(r"(?<![-0-9.])[1-9][0-9]*+")


def stamp(maze: Maze, *, csv: bool, costs: bool) -> str:
    return _line(1, maze, " csv" * csv + " costs" * costs)


def thin_stamp(maze: Maze, rooms: Rooms) -> str:
    return _line(2, maze, f" room={rooms.top},{rooms.left}")


def _line(version: int, maze: Maze, flags: str) -> str:
    (start_row, start_col), (goal_row, goal_col) = maze.start, maze.goal
    return (
        f"# mazepy {version} size={maze.rows}x{maze.cols} "
        f"start={start_row},{start_col} goal={goal_row},{goal_col}"
        f"{flags}{' diagonal' * maze.diagonal}\n"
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
    start = check_cell("start", (numbers[2], numbers[3]), rows, cols)
    goal = check_cell("goal", (numbers[4], numbers[5]), rows, cols)
    while texts and (not texts[-1] or _CAPTION.search(texts[-1], 0, 200)):
        texts.pop()
    if room := _ROOM.match(fields[7]):
        cells = _thin(texts, (int(room[1]), int(room[2])), rows, cols, (start, goal), first_line)
        maze = Maze(rows, cols, cells, start, goal, "diagonal" in flags)
        return table_of_maze(maze, msg("mazepy text"))
    table = _matrix(texts, "costs" in flags) if "csv" in flags else _drawing(texts, rows, cols)
    if (table.rows, table.cols) != (rows, cols):
        raise _other_size(rows, cols)
    table.check_symbols(["-1", "0", "1", *COSTS] if "csv" in flags else _DRAWN, first_line)
    table.ends = [Ends((start, goal), msg("the first line"))]
    table.diagonal = "diagonal" in flags
    return table.fixed(["-1", "#", "█"], COSTS if "costs" in flags else {})


def _other_size(rows: int, cols: int) -> MazeError:
    differs = msg(
        "the first line gives {rows} rows of {cols} cells, but the rows differ",
        rows=rows,
        cols=cols,
    )
    return MazeError(differs)


def _thin(
    texts: list[str], room: Cell, rows: int, cols: int, ends: tuple[Cell, Cell], first_line: int
) -> bytes:
    down, across = (rows + 1 - room[0]) // 2, (cols + 1 - room[1]) // 2  # in rooms
    indent, width = len(texts[0]) - len(texts[0].lstrip()) if texts else 0, 3 * across + 1
    texts = [text[indent:].rstrip().ljust(width) for text in texts]
    if len(texts) != 2 * down + 1 or any(len(text) != width for text in texts):
        raise _other_size(rows, cols)
    places = [(row + 1 - room[0], 3 * (col + 1 - room[1]) // 2) for row, col in ends]
    for number, text in enumerate(texts):
        if not _THIN_LINES[number % 2].fullmatch(text):
            raise MazeError(msg("line {line}: the walls do not line up", line=first_line + number))
        for mark in re.finditer("[SG]", text.replace("SG", "S ") if ends[0] == ends[1] else text):
            if (number, mark.start()) != places["SG".index(mark[0])]:
                moved = msg(
                    "line {line}: {mark} is not where the first line says; change or delete that",
                    line=first_line + number,
                    mark=mark[0],
                )
                raise MazeError(moved)
    return cells_in_plan(plan_in_thin_text(texts), room, (rows, cols), ends)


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
