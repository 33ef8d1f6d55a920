"""The styles in which people write a maze down. Each turns a maze into a file's content."""

import io
import json
from itertools import product

import numpy as np

from tests.formats.samples import symbols, text, thin


def numbers(maze, wall=1, floor=0, **marks):
    return symbols(maze, wall, floor, **marks)


def in_brackets(rows, brackets="[]"):
    return "".join(f"    {brackets[0]}{', '.join(row)}{brackets[1]},\n" for row in rows)


def quoted_rows(maze, floor):
    return "".join(f'    "{row}",\n' for row in text(maze, "#", floor, "S", "E").splitlines())


def sheet(maze, wall="X", floor="", between=",", marks="SG"):
    return text(maze, wall, floor, *marks, between=between)


def with_labels(maze):
    head = ",".join(["", *(chr(ord("A") + col) for col in range(maze.cols))])
    return "\n".join([head, *(f"{n},{row}" for n, row in enumerate(sheet(maze).splitlines(), 1))])


def workbook(maze, by_fill):
    from openpyxl import Workbook
    from openpyxl.styles import PatternFill

    book, file = Workbook(), io.BytesIO()
    looks = ("000000", "FFFFFF", "00B050", "FF0000") if by_fill else (1, 0, "S", "E")
    for (row, col), look in np.ndenumerate(np.array(symbols(maze, *looks), object)):
        cell = book.active.cell(row + 1, col + 1)
        if by_fill:
            cell.fill = PatternFill("solid", fgColor=look)
        else:
            cell.value = look
    book.save(file)
    return file.getvalue()


def npy(rows):
    file = io.BytesIO()
    np.save(file, np.array(rows))
    return file.getvalue()


def ends(maze, order=1, base=0):
    return "".join(
        "{} {}\n".format(*(n + base for n in end[::order])) for end in (maze.start, maze.goal)
    )


def cell_objects(maze):
    def record(*cell):
        return {
            "isWall": not maze.is_open(cell),
            "isStart": cell == maze.start,
            "isFinish": cell == maze.goal,
        }

    return [[record(row, col) for col in range(maze.cols)] for row in range(maze.rows)]


def listed_cells(maze):
    return np.ndenumerate(np.array(symbols(maze, "wall", "path", "start", "end")))


def listed_walls(maze, names, order):
    walls = np.argwhere(maze.to_array())[:, ::order].tolist()
    size = dict(zip(names, (maze.rows, maze.cols), strict=True))
    return json.dumps(
        {**size, "walls": walls, "start": maze.start[::order], "goal": maze.goal[::order]}
    )


def with_leader(leader, maze):
    return "".join(leader + row for row in text(maze, "#", ".", "S", "G").splitlines(True))


# These mark the ends, and suit any maze.
ANY_MAZE = {
    **{
        f"{wall} and {floor!r}": lambda m, a=(wall, floor): text(m, *a, "S", "E")
        for wall, floor in [
            *product("#█X*@%W+", " ."),
            "#_",
            "#-",
            "#0",
            "XO",
            "■□",
            "⬛⬜",
            "墙路",
        ]
    },
    "A and B": lambda m: text(m, "#", " ", "A", "B"),
    "Pacman": lambda m: text(m, "%", " ", "P", "."),
    "spaced": lambda m: text(m, "#", ".", "S", "G", between=" "),
    "doubled": lambda m: text(m, "██", "  ", "SS", "GG"),
    "1 and space": lambda m: text(m, "1", " ", "S", "G"),
    **{
        f"{wall}/{floor} between {gap!r}": lambda m, a=(wall, floor), g=gap: text(
            m, *a, "2", "3", between=g
        )
        for gap in (",", ";", "\t", " ", "")
        for wall, floor in (("1", "0"), ("-1", "0"))
        if gap or wall != "-1"
    },
    "letters among numbers": lambda m: sheet(m, "1", "0", " "),
    **{
        f"a sheet of {wall} and blank, between {gap!r}": lambda m, w=wall, g=gap: sheet(m, w, "", g)
        for wall, gap in product("X#1", ",;\t")
    },
    "a sheet of numbers and blank": lambda m: sheet(m, "1", marks="23"),
    "a sheet with a title": lambda m: f"My maze{',' * (m.cols - 1)}\n{sheet(m, '1', '0')}",
    "a sheet with labels": with_labels,
    "a sheet of quoted cells": lambda m: sheet(m, '"X"', '""', marks=['"S"', '"G"']),
    "a sheet of words": lambda m: sheet(m, "wall", "path", marks=["start", "end"]),
    "a title above": lambda m: f"Level one\n{text(m, '#', ' ', 'S', 'G')}",
    "size above": lambda m: f"{m.rows} {m.cols}\n{text(m, '#', ' ', 'S', 'G')}",
    "AtCoder": lambda m: f"{m.rows} {m.cols}\n{ends(m, base=1)}{text(m)}",
    "size, x and y": lambda m: f"{m.cols} {m.rows}\n{ends(m, -1)}{text(m, '1', '0', between=' ')}",
    "JSON": lambda m: json.dumps({"maze": numbers(m), "start": m.start, "goal": m.goal}),
    "JSON, 0 is wall": lambda m: json.dumps(
        {"grid": numbers(m, 0, 1), "start": m.start, "end": m.goal}
    ),
    "JSON strings": lambda m: json.dumps(text(m, "#", " ", "S", "G").splitlines()),
    "JSON characters": lambda m: json.dumps(symbols(m, "#", " ", "S", "G")),
    "JSON, an object a cell": lambda m: json.dumps(cell_objects(m)),
    "JSON list of cells": lambda m: json.dumps(
        [{"x": x, "y": y, "type": kind} for (y, x), kind in listed_cells(m)]
    ),
    "JSON list of walls": lambda m: listed_walls(m, ("rows", "cols"), 1),
    "JSON list of walls, x first": lambda m: listed_walls(m, ("height", "width"), -1),
    "a line a cell": lambda m: (
        "Row;Col;Value\n" + "".join(f"{y};{x};{kind}\n" for (y, x), kind in listed_cells(m))
    ),
    "quoted in a mail": lambda m: f"You wrote:\n{with_leader('> ', m)}",
    "in a comment": lambda m: f"{with_leader('// ', m)}int main() {{}}\n",
    "in a block comment": lambda m: f"/*\n{with_leader(' * ', m)} */\nint main();\n",
    "Go": lambda m: f"var maze = []string{{\n{quoted_rows(m, '.')}}}\n\nfunc main() {{}}\n",
    "Python": lambda m: (
        f"MOVES = [(0, 1), (1, 0)]\nmaze = [\n{in_brackets(symbols(m, '1', '0', '2', '3'))}]\n"
    ),
    "Python strings": lambda m: f"import sys\nmaze = [\n{quoted_rows(m, ' ')}]\nprint('solved')\n",
    "Python characters": lambda m: f"maze = {symbols(m, '#', ' ', 'S', 'G')}",
    "Python, one string": lambda m: f'MAZE = """\n{text(m, "#", ".", "S", "G")}"""\n',
    "C": lambda m: f"int maze[9][9] = {{\n{in_brackets(symbols(m, '1', '0', '2', '3'), '{}')}}};",
    "Java strings": lambda m: f"String[] maze = {{\n{quoted_rows(m, '.')}}};\n",
    "NumPy printout": lambda m: str(np.array(symbols(m, -1, 0, 2, 3))),
    "NumPy file": lambda m: npy(symbols(m, 1, 0, 2, 3)),
}
# In these, only the maze's shape can tell that the first number is the wall.
AGAINST_CUSTOM = {
    "0 is wall": lambda m: text(m, "0", "1", "2", "3", between=","),
    "spaced blanks": lambda m: text(m, "#", " ", "S", "G", between=" "),
    "doubled, marks at the left": lambda m: text(m, "##", "  ", "S ", "G "),
    "unknown symbols": lambda m: text(m, "🌲", "🟦", "S", "G"),
}
WORKBOOKS = {"values": lambda m: workbook(m, False), "fills": lambda m: workbook(m, True)}


def sides(maze):
    """Return the rows of rooms, each room as its walls: north, east, south and west."""
    steps = (-1, 0), (0, 1), (1, 0), (0, -1)
    return [
        [
            [not maze.is_open((row + down, col + across)) for down, across in steps]
            for col in range(1, maze.cols, 2)
        ]
        for row in range(1, maze.rows, 2)
    ]


def bits(maze, order=(1, 2, 4, 8), is_wall=True):
    return [
        [sum(b for b, wall in zip(order, room, strict=True) if wall == is_wall) for room in row]
        for row in sides(maze)
    ]


def flags(maze, names=("top", "right", "bottom", "left")):
    return [[dict(zip(names, room, strict=True)) for room in row] for row in sides(maze)]


def open_sides(maze, names):
    return [
        [[name for name, wall in room.items() if not wall] for room in row]
        for row in flags(maze, names)
    ]


def bordered_workbook(maze):
    from openpyxl import Workbook
    from openpyxl.styles import Border, Side

    book, file = Workbook(), io.BytesIO()
    book.active["A1"] = "A maze"
    for y, row in enumerate(flags(maze)):
        for x, room in enumerate(row):
            walls = {name: Side("thin") for name, wall in room.items() if wall}
            book.active.cell(y + 4, x + 3).border = Border(**walls)
    for (row, col), word in (maze.start, "Start"), (maze.goal, "End"):
        book.active.cell(row // 2 + 4 - (row == 0), col // 2 + 3).value = word
    book.save(file)
    return file.getvalue()


def listed_rooms(maze):
    return [(y, x, room) for y, row in enumerate(sides(maze)) for x, room in enumerate(row)]


def pyamaze(maze):
    lines = [
        f'"({y + 1}, {x + 1})",{1 - e},{1 - w},{1 - n},{1 - s}\n'
        for y, x, (n, e, s, w) in listed_rooms(maze)
    ]
    return "  cell  ,E,W,N,S\n" + "".join(lines)


def micromouse_list(maze):
    return "".join(
        f"{x} {maze.rows // 2 - 1 - y} {' '.join(str(int(wall)) for wall in room)}\n"
        for y, x, room in listed_rooms(maze)
    )


def underscores(maze, width=1, post=" "):
    rooms = sides(maze)
    lines = ["".join(post + ("_" if room[0] else " ") * width for room in rooms[0])]
    for row in rooms:
        cells = (("|" if w else " ") + ("_" if s else " ") * width for _, _, s, w in row)
        lines.append("".join(cells) + ("|" if row[-1][1] else " "))
    return "\n".join(lines) + "\n"


def svg(body, attributes=""):
    opening = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-9 -9 999 999">'
    return f"{opening}<g {attributes}>{body}</g></svg>"


def wall_lines(maze):
    """Yield x1, y1, x2, y2 of each wall between two posts, which are 10 apart."""
    for row, col in product(range(maze.rows), range(maze.cols)):
        if (row + col) % 2 and not maze.is_open((row, col)):
            yield [n // 2 * 10 for n in (col, row, col + 1, row + 1)]


def svg_lines(maze):
    lines = ('<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*each) for each in wall_lines(maze))
    return svg("".join(lines), 'stroke="black" stroke-width="1.5"')


def svg_path(maze):
    path = "".join(f"M{x},{y} l{right - x},{down - y}" for x, y, right, down in wall_lines(maze))
    style = "<style>path { stroke: #123; fill: none }</style>"
    return svg(f'{style}<path d="{path}"/>', 'transform="translate(3 4) scale(2)"')


def svg_rectangles(maze):
    cells = np.ndenumerate(np.array(symbols(maze, "black", "white")))
    return svg(
        "".join(f'<rect x="{x}" y="{y}" width="1" height="1" fill="{c}"/>' for (y, x), c in cells)
    )


# These suit a maze of rooms, whose ends are its two openings.
OF_ROOMS = {
    "thin": thin,
    "thin, no posts": lambda m: thin(m, 2, " "),
    "underscores": underscores,
    "underscores, joined at the top": lambda m: underscores(m, post="_"),
    "underscores, two wide": lambda m: underscores(m, 2),
    "hex digits": lambda m: "".join("".join(f"{b:X}" for b in row) + "\n" for row in bits(m)),
    "decimal bits in another order": lambda m: "".join(
        " ".join(map(str, row)) + "\n" for row in bits(m, (8, 1, 4, 2))
    ),
    "bits for passages": lambda m: json.dumps(bits(m, (1, 4, 2, 8), is_wall=False)),
    "JSON flags": lambda m: json.dumps({"cells": flags(m)}),
    "JSON flags, by column": lambda m: json.dumps(list(zip(*flags(m, "NESW"), strict=True))),
    "JSON list of rooms": lambda m: json.dumps(
        [{"x": x, "y": y, "walls": room} for y, x, room in listed_rooms(m)]
    ),
    "JSON names of open sides": lambda m: json.dumps(
        open_sides(m, ("north", "east", "south", "west"))
    ),
    "letters of open sides": lambda m: "".join(
        ",".join(map("".join, row)) + "\n" for row in open_sides(m, "NESW")
    ),
    "four binary digits": lambda m: "".join(
        " ".join(f"{b:04b}" for b in row) + "\n" for row in bits(m)
    ),
    "a line a room": lambda m: (
        "x,y,top,bottom,left,right\n"
        + "".join(f"{x},{y},{n:d},{s:d},{w:d},{e:d}\n" for y, x, (n, e, s, w) in listed_rooms(m))
    ),
    "pyamaze": pyamaze,
    "micromouse list": micromouse_list,
}
SVGS = {"lines": svg_lines, "path": svg_path, "rectangles": svg_rectangles}
