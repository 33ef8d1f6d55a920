"""The formats of text that need no guess: our own, and Moving AI's maps.

When the rows alone would not say everything, our text and CSV begin with a line, the stamp:

    # mazepy 1 size=ROWSxCOLS start=ROW,COL goal=ROW,COL [csv] [costs] [diagonal]
    # mazepy 2 size=ROWSxCOLS start=ROW,COL goal=ROW,COL room=ROW,COL [diagonal]

Version 2 is for thin walls, and gives the place of the first room. With no stamp, the rows are
bare. Stored files rely on `read_bare`, so what it accepts must never change.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from mazepy.errors import MazeError
from mazepy.formats.sources import Line, filled
from mazepy.formats.table import (
    COSTS,
    NUMBER_MATRIX,
    Ends,
    Table,
    numbered_route,
    read_separated,
    table_of_characters,
    table_of_maze,
)
from mazepy.maze import FLOOR, MAX_SIDE, WALL, Cell, Maze, check_cell, check_size
from mazepy.messages import msg
from mazepy.rooms import Rooms, cells_in_plan

VERSION = 2

_OPENING = re.compile(r'[ \t"]{0,40}# mazepy ([0-9]{1,4}) size=')
# A spreadsheet may save the commas as something else, and add quotes.
_PAIR = r"([0-9]{1,9})(?:x|\W{1,3})([0-9]{1,9})"
_FLAGS = "(?: room=[01],[01])?(?: csv| costs| diagonal)*+"
_FIELDS = re.compile(rf"{_PAIR} start={_PAIR} goal={_PAIR}({_FLAGS})\W*+")
_ROOM = re.compile(" room=([01]),([01])")
_NOT_FLOOR = dict.fromkeys(b"+-|#", WALL) | dict(zip(b"23456789", range(2, 10), strict=True))
_THIN_CELLS = bytes(_NOT_FLOOR.get(character, FLOOR) for character in range(256))
_THIN_LINES = (
    re.compile(r"\+(?:(?:--|[ SG] )\+)++"),  # a line of walls
    re.compile(r"[| SG](?:(?:##|[ SG<>^v?ab*][ G2-9])[| SG])++"),  # a line of rooms
)
_DRAWN = "#█ .SGX☺←↑→↓↖↗↘↙ab*123456789"
_CAPTION = re.compile(r"```|[^\W\dSGXab]{2}")
_STEP = re.compile(r"(?<![-0-9.])[1-9][0-9]*+")
_TITLE_LINES = 10  # that are not blank, above a stamp
_HEADER_LINES = 20  # of a map
_OPENING_LINES, _LONGEST_CAPTION = 100, 200

_DRAWING = re.compile(r"[#.SG\n]++")
_SOLVED = re.compile("[█ ☺X←↑→↓↖↗↘↙\n]++")
_MATRIX = re.compile(r"(?![0-9]{9})[-0-9,\n]++")

# What a bare drawing must have before a person would see wide cells, or a margin, in it.
_WIDE_CELLS = (2, 3)  # characters
_FEWEST_CELLS, _FEWEST_ROWS, _FEWEST_WALL_STARTS = 3, 7, 6
_SAMPLED_ROWS, _SAMPLED_COLUMNS = 40, 400
_SHORTEST_WALL, _MOSTLY = 5, 0.6

_SIDE = re.compile(r"(?:map)?(height|width)[ \t=:]{1,9}([0-9]{1,12})")
_PASSABLE = ".GS"
_BLOCKED = "@OTW#"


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
    for number, text in filled(lines[:_OPENING_LINES])[:_TITLE_LINES]:
        if opening := _OPENING.match(text):
            if int(opening[1]) > VERSION:
                newer = msg(
                    "this file has format {version}, which needs a newer mazepy", version=opening[1]
                )
                raise MazeError(newer)
            if fields := _FIELDS.fullmatch(text, opening.end()):
                return _under_stamp(fields, [line.text for line in lines[number:]], number + 1)
            raise MazeError(
                msg("line {line}, which gives the size and the ends, is damaged", line=number)
            )
    return None


def _under_stamp(fields: re.Match[str], texts: list[str], first_line: int) -> Table:
    numbers, flags = [int(field) for field in fields.groups()[:6]], fields[7].split()
    rows, cols = check_size(numbers[0], numbers[1])
    start = check_cell("start", (numbers[2], numbers[3]), rows, cols)
    goal = check_cell("goal", (numbers[4], numbers[5]), rows, cols)
    while texts and (not texts[-1] or _CAPTION.search(texts[-1], 0, _LONGEST_CAPTION)):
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
                    "line {line}: {mark} is not where the first line says; "
                    "correct the first line, or delete it",
                    line=first_line + number,
                    mark=mark[0],
                )
                raise MazeError(moved)
    plan = [bytearray(text.encode().translate(_THIN_CELLS)) for text in texts]
    for line in plan:
        del line[1::3]  # the marks
    return cells_in_plan(plan, room, (rows, cols), ends)


def _matrix(texts: list[str], has_costs: bool) -> Table:
    texts = [text.rstrip(" \t,;") for text in texts if text.strip(" \t,;")] or [" "]
    separator = next((each for each in ";\t" if each in texts[0]), ",")
    if not has_costs:  # then a positive number is a step of a route, which is floor
        texts = [_STEP.sub("0", text) for text in texts]
    table = read_separated(texts, separator)
    table.kind = msg("mazepy CSV")
    return table


def _drawing(texts: list[str], rows: int, cols: int) -> Table:
    """Where floor is a space, an editor may have cut rows short, or removed them at the end."""
    if any("." in text or "#" in text for text in texts):
        texts = [text.strip() for text in texts if text.strip()]
        texts = [text.ljust(cols, "?") for text in texts]  # a missing cell is refused
    else:
        texts = [text.rstrip().ljust(cols) for text in texts]
        while len(texts) > rows and texts[-1].isspace():
            texts.pop()
        texts += [" " * cols] * (rows - len(texts))
    return table_of_characters(texts, msg("mazepy text"))


def read_bare(text: str) -> Table | None:
    """Read #.SG, the drawing with arrows, -1,0,2,3 or the numbered matrix; else return None.

    Rows that a person would see as another maze, such as cells drawn two wide, are not bare.
    """
    rows = text.removesuffix("\n").split("\n", MAX_SIDE)
    if len(rows) > MAX_SIDE or not 0 < max(map(len, rows)) < 9 * MAX_SIDE:
        return None
    if _is_marked(text, "#", "SG") and _DRAWING.fullmatch(text):
        is_wide = any(_is_drawn_wide(rows, size) for size in _WIDE_CELLS)
        return None if is_wide else _bare_table(rows, "#", "SG")
    if _is_marked(text, "█", "☺X") and _SOLVED.fullmatch(text):
        return None if _has_margin(rows) else _bare_table(rows, "█", "☺X")
    return _bare_matrix(rows) if _MATRIX.fullmatch(text) else None


def _is_marked(text: str, wall: str, marks: str) -> bool:
    """Tell whether each end is marked once, or there is no floor to mark."""
    return all(0 <= text.find(m) == text.rfind(m) for m in marks) or not text.strip(wall + "\n")


def _bare_table(rows: list[str], wall: str, marks: str) -> Table | None:
    if len(set(map(len, rows))) > 1 or len(rows[0]) > MAX_SIDE:
        return None
    return table_of_characters(rows).fixed([wall], {marks[0]: "start", marks[1]: "goal"})


def _bare_matrix(rows: list[str]) -> Table | None:
    spaced = [row.replace("-1", "#") for row in rows]
    if all(len(row) % 2 and not row[1::2].strip(",") for row in spaced):
        table = _bare_table([row[::2] for row in spaced], "#", "23")
        is_marked = _is_marked("".join(spaced), "#,", "23")
        if table and is_marked and "#" in table.symbols and set(table.symbols) <= set("#023"):
            table.kind, table.symbols[0] = NUMBER_MATRIX, "-1"
            return table.fixed(["-1"], {"2": "start", "3": "goal"})
    return numbered_route(row.split(",") for row in rows)


def _is_drawn_wide(rows: list[str], size: int) -> bool:
    """Tell whether all walls begin and end at multiples of `size`, too often to be chance."""
    width, spare = len(rows[0]), -len(rows[0]) % size
    if (
        len(rows) < (_FEWEST_CELLS if spare else _FEWEST_ROWS)
        or width < _FEWEST_CELLS * size
        or rows[::size] == rows[size - 1 :: size]
    ):
        return False
    plain: Iterable[str] = (row.replace("S", ".").replace("G", ".") + "." * spare for row in rows)
    if spare and "#" not in rows[0]:  # then the top row must be whole cells too
        plain = chain([re.sub("[SG]", " ", rows[0]) + " " * spare], plain)
    if any(row[offset::size] != row[::size] for row in plain for offset in range(1, size)):
        return False
    sample = (row[:_SAMPLED_COLUMNS] for row in rows[:_SAMPLED_ROWS])
    starts = {run.start() for row in sample for run in re.finditer("[^.]+", row)}
    return len(starts) >= _FEWEST_WALL_STARTS or _is_wall("".join(row[:1] for row in rows))


def _has_margin(rows: list[str]) -> bool:
    """Tell whether a drawing has an outer wall, with blanks outside it or between its cells."""
    top, bottom = rows[0].strip(), rows[-1].strip()
    if min(len(rows), len(top)) < _SHORTEST_WALL or not (_is_wall(top) and _is_wall(bottom)):
        return False
    indent = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    if not _is_wall("".join(row[indent : indent + 1] or " " for row in rows)):
        return False
    is_spaced = not any(row[indent + 1 :: 2].strip() for row in rows)
    is_padded = all(row.endswith(" ") for row in rows) or not all(map(str.strip, rows))
    return indent > 0 or is_spaced or is_padded


def _is_wall(side: str) -> bool:
    symbol, count = Counter(side or " ").most_common(1)[0]
    return symbol not in " ." and count >= max(len(side) - 2, _MOSTLY * len(side))


def read_map(lines: list[Line]) -> Table | None:
    """Return None unless the lines begin with a map's header."""
    lines = filled(lines)
    opening = [line.text[:_LONGEST_CAPTION].strip().lower() for line in lines[:_HEADER_LINES]]
    top = next((at for at, text in enumerate(opening) if text in ("map", "mapdata")), 0)
    sides = {side[1]: int(side[2]) for side in map(_SIDE.fullmatch, opening[:top]) if side}
    if len(sides) < 2:
        return None
    rows, cols = check_size(sides["height"], sides["width"])
    body = [line.text.strip() for line in lines[top + 1 :]]
    if [at for at, text in enumerate(body) if len(text) == cols] != list(range(rows)):
        differs = msg(
            "the header says {rows} rows of {cols} cells, but the rows differ", rows=rows, cols=cols
        )
        raise MazeError(differs)
    table = table_of_characters(body[:rows], msg("Moving AI map"))
    table.check_symbols(_PASSABLE + _BLOCKED, lines[top + 1].number)
    if len(body) > rows:
        table.notes.append(msg("the text after the map was skipped"))
    return table.fixed(_BLOCKED)
