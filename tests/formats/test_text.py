"""Each family of text files, in the forms that people save them in."""

import json
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from mazepy import MazeError, link, read
from mazepy.search import solve
from tests.formats.samples import keywords, rooms_maze, symbols, text, thin, with_inner_ends
from tests.helpers import drawn, random_maze, tower

OPENINGS = rooms_maze(1, 4, 6)
MARKED = with_inner_ends(rooms_maze(2, 4, 6, openings=False))


def numbers(maze, wall=1, floor=0, **marks):
    return symbols(maze, wall, floor, **marks)


def code(maze, opening="[", closing="]", wall="1", floor="0", after=","):
    rows = symbols(maze, wall, floor)
    return "".join(f"    {opening}{', '.join(row)}{closing}{after}\n" for row in rows)


def wide(maze, wall="##", floor="  ", *marks):
    return text(maze, wall, floor, *marks)


def labelled(maze):
    head = ",".join(["", *map(str, range(maze.cols))])
    rows = text(maze, "1", "0", between=",").split()
    return "\n".join([head, *(f"{at},{row}" for at, row in enumerate(rows))])


def boxed(maze):
    return thin(maze, 4).translate(str.maketrans("+-|", "┼─│"))


def printed_frame(maze):
    head = "  ".join([" ", *map(str, range(maze.cols))])
    rows = text(maze, "1", "0", between="  ").splitlines()
    return "\n".join([head, *(f"{at}  {row}" for at, row in enumerate(rows))])


def each_row(template, maze, *marks):
    return "".join(template.format(row) + "\n" for row in text(maze, "#", " ", *marks).splitlines())


def framed(maze):
    edge = f"+{'-' * maze.cols}+\n"
    return edge + each_row("|{}|", maze) + edge


def one_based(cell):
    return f"{cell[0] + 1} {cell[1] + 1}"


def x_y(cell):
    return f"{cell[1]} {cell[0]}"


# Styles in which the ends are the two openings.
UNMARKED_STYLES = {
    **{f"{wall} and space": lambda m, w=wall: text(m, w, " ") for wall in "#%*X@█▓■xW+O"},
    **{f"# and {floor}": lambda m, f=floor: text(m, "#", f) for floor in ".·_-0\xa0"},
    "emoji": lambda m: text(m, "⬛\ufe0f", "⬜\ufe0f"),
    "doubled": wide,
    "doubled blocks": lambda m: wide(m, "██"),
    "doubled dots": lambda m: wide(m, "##", ".."),
    "doubled brackets": lambda m: wide(m, "[]"),
    "tripled": lambda m: wide(m, "###", "   "),
    "spaced": lambda m: text(m, between=" "),
    "spaced blanks": lambda m: text(m, "#", " ", between=" "),
    "characters in CSV": lambda m: text(m, between=","),
    "a spreadsheet of X and blank": lambda m: text(m, "X", "", between=","),
    "a spreadsheet of 1 and blank": lambda m: text(m, "1", "", between="\t"),
    "a map without its header": lambda m: text(m, "@").replace("@@@", "@T@"),
    "size above": lambda m: f"{m.rows} {m.cols}\n{text(m)}",
    "size on two lines": lambda m: f"{m.rows}\n{m.cols}\n{text(m, '1', '0')}",
    "size with an x": lambda m: f"{m.cols}x{m.rows}\n{text(m, '#', ' ')}",
    "size above CSV": lambda m: f"{m.rows},{m.cols}\n{text(m, '1', '0', between=',')}",
    **{
        f"{wall}/{floor} between {gap!r}": lambda m, a=(wall, floor), g=gap: text(m, *a, between=g)
        for gap in (",", ", ", ";", "\t", " ", "  ", "")
        for wall, floor in (("1", "0"), ("0", "1"), ("-1", "0"))
        if gap or wall != "-1"
    },
    "1 and space": lambda m: text(m, "1", " "),
    "0 and space": lambda m: text(m, "0", " "),
    "floats": lambda m: text(m, "1.0", "0.0", between=","),
    "decimal commas": lambda m: text(m, "1,0", "0,0", between=";"),
    "savetxt": lambda m: text(m, f"{1:.18e}", f"{0:.18e}", between=" "),
    "grey levels": lambda m: text(m, "0", "255", between=" "),
    "quoted": lambda m: text(m, '"1"', '"0"', between=","),
    "booleans": lambda m: text(m, "TRUE", "FALSE", between=","),
    "trailing commas": lambda m: text(m, "1", "0", between=",").replace("\n", ",\n"),
    "pandas": labelled,
    "named columns": lambda m: re.sub("[0-9]+", r"V\g<0>", labelled(m), count=m.cols),
    "pandas, printed": printed_frame,
    "double-spaced": lambda m: text(m).replace("\n", "\n\n"),
    "Python, a string on one line": lambda m: f"maze = {text(m)!r}\n",
    "quoted rows": lambda m: each_row('"{}",', m),
    "framed": framed,
    "a closing 0 0": lambda m: f"{m.rows} {m.cols}\n{text(m)}0 0\n",
    "the answer below": lambda m: f"{text(m)}\n12\n",
    **{f"labelled {t}": lambda m, t=t: f"{t}\n{text(m)}" for t in ("#1", "# 1", "---", "L1", "1)")},
    "thin, with words for the ends": lambda m: f" Start\n{thin(m)}     End\n",
    "Python, after another list": lambda m: f"moves = [(0, 1), (-1, 0)]\nmaze = [\n{code(m)}]\n",
    "Python, list of each row": lambda m: "maze = [\n" + each_row('  list("{}"),', m) + "]",
    "Python, one string": lambda m: f'maze = """\\\n{text(m).rstrip()}"""\n',
    "Python": lambda m: f"maze = [  # 1 is wall\n{code(m)}]\nprint(maze[0])\n",
    "Python on one line": lambda m: str(numbers(m, True, False)),
    "Python tuples": lambda m: f"MAZE = (\n{code(m, '(', ')')})\n",
    "Python characters": lambda m: str(symbols(m, "#", " ")),
    "Python strings": lambda m: (
        "maze = [\n" + "".join(f"  '{r}',\n" for r in text(m).split()) + "]"
    ),
    "Lua": lambda m: f"local maze = {{\n{code(m, '{', '}', after=', -- row 1')}}}\n",
    "YAML": lambda m: "grid:\n" + code(m, "- [", after=""),
    "BASIC": lambda m: each_row('100 DATA "{}"', m),
    "C, in hexadecimal": lambda m: f"char m[][13] = {{\n{code(m, '{', '}', '0x01', '0x00')}}};\n",
    "printed rows": lambda m: code(m, after=""),
    "C": lambda m: f"int maze[{m.rows}][{m.cols}] = {{ // walls\n{code(m, '{', '}')}}};\n",
    "Java": lambda m: f"int[][] maze = new int[][] {{\n{code(m, '{', '}')}}};\n",
    "MATLAB": lambda m: "m = [" + ";\n".join(text(m, "1", "0", between=" ").splitlines()) + "];",
    "NumPy str": lambda m: str(np.array(numbers(m, -1))),
    "NumPy repr": lambda m: repr(np.array(numbers(m), np.uint8)),
    "NumPy wrapped": lambda m: np.array2string(np.array(numbers(m), float), max_line_width=20),
    "JSON array": lambda m: json.dumps(numbers(m)),
    "JSON booleans": lambda m: json.dumps(numbers(m, True, False), indent=1),
    "JSON strings": lambda m: json.dumps({"grid": numbers(m, "1", "0")}),
    "JSON rows": lambda m: json.dumps({"Maze": text(m, "#", " ").splitlines()}),
    "JSON, one string": lambda m: json.dumps({"maze": text(m)}),
    "JSON flat": lambda m: json.dumps({"width": m.cols, "cells": [1 - c for c in m.cells]}),
    "JSON wrapped": lambda m: json.dumps({"level": {"name": "[a", "grid": numbers(m)}}),
    **{f"thin, {pitch} apart": lambda m, p=pitch: thin(m, p) for pitch in (2, 3, 4, 5)},
    "thin, o posts": lambda m: thin(m, 4, "o"),
    "thin, box drawing": boxed,
    "USACO": lambda m: f"{m.cols // 2} {m.rows // 2}\n{thin(m, 2)}",
    "Moving AI": lambda m: (
        f"type octile\nheight {m.rows}\nwidth {m.cols}\nmap\n{text(m, 'T', 'G')}"
    ),
    "MapData": lambda m: f"MapWidth={m.cols}\nMapHeight={m.rows}\nMapData\n{text(m, '@')}",
}
MARKED_STYLES = {
    **{
        f"{ends} in {wall}": lambda m, w=wall, e=ends: text(m, w, " ", *e)
        for ends in ("SE", "SG", "sg", "AB", "pg", "se", "SF", "☺X")
        for wall in "#█*"
    },
    "X walls": lambda m: text(m, "X", ".", "S", "E"),
    "Pacman": lambda m: text(m, "%", " ", "P", "."),
    "doubled, left": lambda m: wide(m, "##", "  ", "S ", "G "),
    "doubled, right": lambda m: wide(m, "##", "  ", " S", " G"),
    "doubled, both": lambda m: wide(m, "##", "..", "SS", "GG"),
    "doubled dots, left": lambda m: wide(m, "##", "..", "S.", "G."),
    "NumPy characters": lambda m: str(np.array(symbols(m, "#", " ", "S", "E"))),
    "ends below": lambda m: f"{m.cols} {m.rows}\n{text(m)}{x_y(m.start)}\n{x_y(m.goal)}\n",
    "thin, from @ to X": lambda m: thin(m, 4, "+", "@", "X"),
    "2 and 3": lambda m: text(m, "1", "0", "2", "3", between=","),
    "2 and 3, packed": lambda m: text(m, "0", "1", "2", "3"),
    "2 and 3 with -1": lambda m: text(m, "-1", "0", "2", "3", between=" "),
    "letters among numbers": lambda m: text(m, "1", "0", "S", "E", between=" "),
    "AtCoder": lambda m: f"{m.rows} {m.cols}\n{one_based(m.start)}\n{one_based(m.goal)}\n{text(m)}",
    "x and y": lambda m: (
        f"{m.cols} {m.rows}\n{x_y(m.start)}\n{x_y(m.goal)}\n{text(m, '1', '0', between=' ')}"
    ),
    "JSON goal": lambda m: json.dumps({"maze": numbers(m), "start": m.start, "goal": m.goal}),
    "JSON end": lambda m: json.dumps({"grid": numbers(m, 0, 1), "start": m.start, "end": m.goal}),
    "JSON x and y": lambda m: json.dumps(
        {"grid": numbers(m)}
        | {key: {"x": x, "y": y} for key, (y, x) in (("start", m.start), ("end", m.goal))}
    ),
    "JSON marks": lambda m: json.dumps(symbols(m, "#", " ", "S", "E")),
    "JSON words": lambda m: json.dumps(symbols(m, "wall", "path", "start", "end")),
    **{f"thin, {p} apart": lambda m, p=p: thin(m, p, "+", "S", "G") for p in (2, 3, 4)},
    "the solved drawing": lambda m: solve(m).drawing(),
    "the numbered matrix": lambda m: str(np.array(solve(m).matrix())),
}
HABITS = {
    "as it is": lambda t: t,
    "CRLF": lambda t: t.replace("\n", "\r\n"),
    "CR CR LF": lambda t: t.replace("\n", "\r\r\n"),
    "CR": lambda t: t.replace("\n", "\r"),
    "BOM": lambda t: t.encode("utf-8-sig"),
    "UTF-16": lambda t: t.encode("utf-16"),
    "blank lines round it": lambda t: f"\n \n{t}\n\n",
    "no final newline": lambda t: t.rstrip("\n"),
    "trailing spaces": lambda t: t.replace("\n", "   \n"),
    "trimmed": lambda t: "\n".join(line.rstrip(" ") for line in t.split("\n")),
    "indented": lambda t: "".join("    " + line for line in t.splitlines(keepends=True)),
    "title": lambda t: f"My maze, level 2\n\n{t}",
    "underlined title": lambda t: f"Labyrinth\n=========\n{t}",
    "comment": lambda t: f"# made by hand\n{t}",
    "code fence": lambda t: f"```text\n{t.rstrip(chr(10))}\n```\n",
}


def misread(style, maze, habits=HABITS):
    """Return the habits under which a style does not read as its maze, with no guess."""
    found = {}
    for name in habits:
        try:
            reading = read(HABITS[name](style(maze)))
            if reading.maze != maze or reading.warnings:
                found[name] = reading
        except MazeError as error:
            found[name] = error
    return found


def test_each_style_reads():
    for styles, maze in (UNMARKED_STYLES, OPENINGS), (MARKED_STYLES, MARKED):
        assert [name for name in styles if misread(styles[name], maze, ["as it is"])] == []


def test_each_habit_of_saving_reads():
    assert misread(MARKED_STYLES["SE in █"], MARKED) == {}


# Every style with every habit is plain Python, so under Pyodide the two tests above are enough.
@pytest.mark.native
@pytest.mark.parametrize("name", UNMARKED_STYLES)
@pytest.mark.heavy
def test_a_style_without_marks_reads_however_it_was_saved(name):
    assert misread(UNMARKED_STYLES[name], OPENINGS) == {}
    assert (
        misread(UNMARKED_STYLES[name], rooms_maze(7, 5, 3), ["as it is", "trimmed", "title"]) == {}
    )


@pytest.mark.native
@pytest.mark.parametrize("name", MARKED_STYLES)
@pytest.mark.heavy
def test_a_style_with_marks_reads_however_it_was_saved(name):
    assert misread(MARKED_STYLES[name], MARKED) == {}
    assert misread(MARKED_STYLES[name], OPENINGS, ["as it is", "trimmed", "title"]) == {}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (".", "."),
        ("#", "#"),
        ("SG", "SG"),
        ("S\n.\nG", "S . G"),
        ("S G", "S.G"),
        ("S # G", "S.#.G"),
        ("..\n..", "S. .G"),
        ("##..\n..##", "##S. .G##"),
        ("S.##..\n..##..\n....G.", "S.##.. ..##.. ....G."),
        ("  #\n A \n# B", "..# .S. #.G"),
        (" A#\n  B\n # ", ".S# ..G .#."),
        ("A #\n\n# B", "S.# ... #.G"),
        ("#####\n#A  \n#  B#\n#####", "##### #S... #..G# #####"),
        ("S5.\n#9G", "S5. #9G"),
        ("S     \n  ##  \n     G", "S..... ..##.. .....G"),
        ("S..\n.#G\n234", "S.. .#G 234"),
        ("A.#\n..D", "G.# ..S"),
        ("+----+\n|SXX |\n|   G|\n+----+", "S##. ...G"),
        ('[{"line": ["S", "#"]}, {"line": [".", "G"]}]', "S# .G"),
        ("1 3\n2 1\n2 4\n#...\n..#.", "#.S. G.#."),
        (
            "________\n|S || G|\n|_  | _|\n|__   _|\n|______|",
            "######## #S.##.G# ##..#.## ###...## ########",
        ),
        ("   S\n+ +-+\n|   |\n+-+ +\n E", "#S### #...# ###G#"),
        ('{"maze": [[0, 0], [1, 0]], "costs": [[1, 5], [0, 1]], "wall": 1}', "S5 #G"),
        (" __ __\n|S    |\n|__   |\n|G    |\n|__ __|", "##### #S..# ###.# #G..# #####"),
        ("#####\n#P  #\n# #.#\n#####", "##### #S..# #.#G# #####"),
        ('m = ["S#","  "," G"]', "S# .. .G"),
        ('[{"maze": [[0, -1], [0, 0]], "start": [1, 0], "end": [0, 0]}]', "G# S."),
        ('{"levels": [{"name": "a", "layout": ["S.#", "..G"]}]}', "S.# ..G"),
        ("2\nS.#\n..G", "S.# ..G"),
        (" + +\n   S\n   +\n+   \n E  ", ".#.# ...S ...# #... .G.."),
        ("0,-1,0", "S#G"),
        ("0\n-1\n0", "S # G"),
        ("0 0\n-1 0", "S. #G"),
        ("2 2\n..\n#.", "S. #G"),
        ("2 2\n0 0\n-1 0", "S. #G"),
        ("1 3\n.#.", "S#G"),
        (" # \n # \n", "S#. .#G"),
        ("S..\n.2.\n..G\n", "S.. .2. ..G"),
        ("0 0 0\n0 -1 0\n0 0 -1", "S.. .#. .G#"),
        (",a,b\n1,S,X\n2,,G", "S# .G"),
        ("|A|B|C|D|E|\n|-|-|-|-|-|\n|S|#|.|.|.|\n|.|.|.|#|G|", "S#... ...#G"),
        ("3 4\n  S\n###\n G", "..S. ###. .G.."),
        (
            'My maze,,,,\n,,,,\ncell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n,,,,',
            "##### #S.G# #####",
        ),
        ("0 0\n1 2\n.#.\n...", "S#. ..G"),
        ("3x5 v2\n######\n#S..G#\n######", "###### #S..G# ######"),
        ("3\n...\n##.\n...", "S.. ##. ..G"),
        ("1,2,-1\n-1,3,4", "S.# #.G"),
        ("1,2,3,4\n0,0,0,0", "S..G ...."),
        ("#S#\n# #\n# #", "#S# #.# #G#"),
        ("+-+\n|S|\n+ +\n|G|\n+-+", "### #S# #.# #G# ###"),
        ("+--+--+\n S    G\n+--+--+", "##### .S..G #####"),
        ("+--+---+\n|S | G |\n+  +   +\n|      |\n+--+---+", "##### #S#G# #.#.# #...# #####"),
        (" S\n+ +-+\n|   |\n+-+ +\n   E", "#S### #...# ###G#"),
        ("┌───┬───┐\n│ S │ G │\n│   ╵   │\n│       │\n└───────┘", "##### #S#G# #.#.# #...# #####"),
        ('{"maze": [[1, 1], [0, 1]], "start": [0, 0], "goal": [1, 1],}', "S. #G"),
        ("\x1b[32mS\x1b[0m.\n#G", "S. #G"),
        ("000\n010\n000", "S.. .#. ..G"),
        ("01000\n01010\n00010\n01110\n00000", "S#... .#.#. ...#. .###. ....G"),
        ("01000\n01010\n00010\n01000\n00010", "S#... .#.#. ...#. .#... ...#G"),
        ("1 1 0\n0 1 0\n0 1 1", "S.# #.# #.G"),
        ("#####\n#S**#\n###G#", "##### #S..# ###G#"),
        ('{"ancho": 3, "alto": 2, "paredes": [[1, 0]], "inicio": "2,0", "fin": [0, 1]}', ".#S G.."),
        ('{"meta": {"by": "me"}, "source": ["x"], "maze": ["S#", ".G"]}', "S# .G"),
        (json.dumps([["start", "empty", "block"], ["block", "empty", "finish"]]), "S.# #.G"),
        ("Ｓ．\n＃Ｇ", "S. #G"),  # noqa: RUF001
        (b"\xdb\xdb\xdb\xdb\n\xdbSG\xdb", "#### #SG#"),
    ],
)
def test_small_and_unusual_files(given, expected):
    reading = read(given)
    assert (reading.maze, reading.warnings) == (drawn(expected), ())


@pytest.mark.parametrize(
    ("given", "expected", "words"),
    [
        ("0 1 0\n0 1 0\n0 0 0", "S#. .#. ..G", "--legend wall=0 or --invert"),
        ("S..\n.#.\n...", "S.. .#. ..G", "--goal"),
        ("...\n.#G\n...", "S.. .#G ...", "--start"),
        ("0 0\n0 0\n", "S. .G", "'0' may be wall"),
        ("Maze one,,\n,,\nS,X,\n,,G", "... S#. ..G", "--format trimmed"),
        ("0 1 0\n1 1 1\n0 1 0", "S#. ### .#G", "--invert"),
        ("2,1,0\n1,1,0\n0,1,3", "S.# ..# #.G", "use --legend wall=1 (not --invert)"),
        ("S.--\n-.--\n-..G", "S.## #.## #..G", "'-' was taken as wall"),
        ("S   \n### \nG   ", "S... ###. G...", "--format trimmed"),
        ("W,W,W\nW,R,W\nW,R,W\nR,R,W", "### #S# #.# .G#", "wall=R --legend floor=W"),
        ("S.S\n.#G", "S.. .#G", "--start"),
        ("G..S.G\n######", "...S.G ######", "--goal"),
        ("#q##\n#S.G\n####", "#.## #S.G ####", "--legend floor=q"),
        ("+-+-+-+\n|p c g|\n+-+-+-+", "####### #S...G# #######", "'c'"),
        (
            "1,1,1,1,1\n1,3,0,0,1\n1,1,1,0,1\n1,2,0,0,1\n1,1,1,1,1",
            "##### #G..# ###.# #S..# #####",
            "--swap-ends",
        ),
        ("2,0,0\n1,0.5,1\n1,0,3", "S.. #.# #.G", "'0.5' were taken as floor"),
        ("0,0,0\n-1,0\n0,0,0", "S.. #.. ..G", "row 2 has missing cells"),
        ('{"maze": ["..", "#."], "startAt": "A1"}', "S. #G", "'startat' was skipped"),
        (
            "#######\n#S    #\n#Hello#\n#    G#\n#######",
            "####### #S....# #.....# #....G# #######",
            "'H'",
        ),
        ("#####\n#S G#\n#####\n\n" + "..#.\n....\n" * 6, "##### #S.G# #####", "line 5 may begin"),
        ("0,5\n-1,5", "S5 #5", "costs"),
        ("3 3\n2 1\n1 2\n...\n...\n..#", ".G. S.. ..#", "--start 1,2 --goal 2,1"),
        ("S    \n  #  \n  # E", "S.... ..#.. ..#.G", "--format wide"),
        ("S     \n  ##  \n    G ", "S..... ..##.. ....G.", "--format wide"),
        ("  S\n###\n G", "..S ### .G.", "--format text:3x4"),
        ("S #\n#  \n  G\n\n", "S.# #.. ..G", "--format verbatim"),
        ("Exit\n#.####\n#....#\n####.#\nStart", "#S#### #....# ####G#", "seems to name an end"),
        ("a = [[0, -1], [0, 0]]\nb = [[0, 0], [-1, 0]]", "S# .G", "line 2 may begin another"),
        ("#####\n#S G#\n#####\n\n#####\n#G S#\n#####", "##### #S.G# #####", "line 5 may begin"),
        (
            "2\n3 5\n#####\n#S G#\n#####\n3 40\n" + f"{'#' * 40}\n#S{' ' * 36}G#\n{'#' * 40}",
            f"{'#' * 40} #S{'.' * 36}G# {'#' * 40}",
            "line 3 may begin",
        ),
        ("about 1,1,1,1\n1,2,0,1\n1,1,3,1", "#S.# ##G#", "line 1 was skipped, but may be a row"),
        (
            "set_start_pos((2, 0))\nadd_goal_pos((3, 1))\nrows = "
            + str(["#...#..", "..#...."] * 3),
            "#.S.#.. ..#G..." + " #...#.. ..#...." * 2,
            "the text beside the maze",
        ),
        ("start = (1, 0)\ngoal = (0, 2)\n...\n.#.\n...", "..G S#. ...", "--start 0,1 --goal 2,0"),
    ],
)
def test_a_guess_is_a_warning(given, expected, words):
    reading = read(given)
    assert reading.maze == drawn(expected)
    assert words in " ".join(reading.warnings)
    for warning in reading.warnings:
        options = re.search(r", use (--.*?)( or --invert| \(not --invert\))?$", warning)[1]
        settled = read(given, **keywords(options))
        assert warning not in settled.warnings
        assert settled.maze != reading.maze or "the other reading" not in warning


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("Dear Sir,\nI write to complain.", "line 1"),
        ("hello", "line 1"),
        ('["", ""]', "blank"),
        ('"  "', "line 1"),
        ("42", "the symbols are '2', '4'"),
        ("+44 20 7946 0958", "no maze"),
        ("555-0101", "no maze"),
        ("Some words\n| --- | --- |\n" + "| more | words |\n" * 9, "no maze"),
        ("===\n// a comment", "no maze"),
        ("name,age\nAnn,31\nBob,47", "no maze"),
        ("1,2,3\n4,5,6\n7,8,9", "no maze here: the symbols are [^;]*$"),
        ("4 3\n...\n.#.\n...", "line 1 gives the size as 4 by 3"),
        ("2 3\n9 9\n1 1\n...\n.#.", "outside"),
        ("[[1, 0], [0, 1", "never closed"),
        ("[[0 0 ... 0 0]\n [0 0 ... 1 0]]", "left out"),
        ('{"maze": [[0, 1], [0]]}', "row 2 is not as long"),
        ('{"maze": [[0, [1]]]}', "row 1"),
        ('{"maze": [[0]], "start": [4, 4]}', "outside"),
        ('{"maze": [[0]], "start": [0.5, 0]}', "whole numbers"),
        ('{"name": "x"}', "no maze"),
        ('{"one": {"grid": [[0, 1]]}, "two": {"grid": [[1, 0]]}}', 'as "maze"$'),
        ('{"a": {"b": ["S#.", "..G"]}, "c": {}}', "--format code"),
        ('{"maze": [[0, 0]', "cut off"),
        ('{"format": "mazepy", "version": 2, "maze": [[0]]}', "newer"),
        ("# mazepy 3 size=1x1\n.", "newer"),
        ("# mazepy 1 size=2x2 start=0,0 goal=1,1\n..", "2 rows"),
        ("height 2\nwidth 2\nmap\n..", "header says 2"),
        ("height 1\nwidth 2\nmap\n.?", "line 4, cell 2"),
        ("+--+--+\n|     |\n+--+  +\n|     |", "line 4: the drawing has no bottom"),
        ("|  |  |\n+--+  +\n|     |\n+--+--+", "line 1: the drawing has no top"),
        ("+--+--+\n| |   |\n+--+--+", "line 2: the walls do not line up"),
        ('  cell  ,E,W,N,S\n"(1, 1)",1,0,0,1\n"(2, 2)",1,0,0,1', "rooms are missing"),
        (b"\x80\x04\x95", "pickle"),
        ("version 1\n0\ta.map\t9\t9\t1\t1\t2\t2\t1.4", "scenario.*--diagonal"),
        ("<svg></svg>", "SVG"),
        (b"%PDF-1.7", "PDF"),
        (b"\x7fELF\2\1\1\0\0\0\0\0", "save it as UTF-8"),
    ],
)
def test_what_is_no_maze_is_refused_with_the_reason(given, words):
    with pytest.raises(MazeError, match=words):
        read(given)


def test_the_first_of_several_mazes_in_json_is_read_with_a_warning():
    rows = numbers(OPENINGS)
    for levels in [rows, rows[::-1]], {"levels": [{"name": "a", "grid": rows}, {"grid": []}]}:
        reading = read(json.dumps(levels))
        assert reading.maze == OPENINGS
        assert reading.warnings == ("the file holds 2 mazes, and the first was read",)


def test_an_open_field_is_not_taken_for_a_border_of_zeros():
    field = np.zeros((40, 40), int)
    field[10:30, 20] = 1
    reading = read(json.dumps(field.tolist()))
    assert reading.maze.cells.count(0) == 20


@pytest.mark.parametrize(("wall", "floor"), ["01", "10"])
def test_a_walled_matrix_with_several_openings_and_no_route_is_never_inverted_in_silence(
    wall, floor
):
    rng, right = random.Random(1), 0
    for seed in range(20):
        walls = rooms_maze(seed, rng.randint(3, 6), rng.randint(3, 6), openings=False).to_array()
        walls[rng.randrange(2, len(walls) - 1, 2)] = 1
        for side in rng.sample([walls[0], walls[-1], walls.T[0], walls.T[-1]], rng.randint(3, 4)):
            side[rng.randrange(1, len(side), 2)] = 0
        reading = read("\n".join(" ".join(row) for row in np.where(walls, wall, floor)))
        assert reading.legend["wall"] == [wall] or f"wall={wall}" in reading.warnings[0]
        right += reading.legend["wall"] == [wall]
    assert right > 10


def test_obstacles_inside_a_ring_of_zeros_are_never_inverted_in_silence():
    reading = read("0000000\n0010100\n0010100\n0110000\n0010110\n0011010\n0000000")
    assert reading.legend["wall"] == ["1"] or "wall=1" in reading.warnings[0]


def test_inverting_comes_before_the_ends_and_settles_the_warning():
    reading = read("1 1 0\n0 1 0\n0 1 1", invert=True)
    assert (reading.maze, reading.warnings) == (drawn("S.# #.# #.G"), ())
    assert read("S#.\n.#G", invert=True).maze == drawn("S.# #.G")


def test_named_ends_win_settle_the_warning_and_must_be_open():
    reading = read("S..\n.#.", goal=(1, 0))
    assert (reading.maze, reading.warnings) == (drawn("S.. G#."), ())
    with pytest.raises(MazeError, match=r"start \(1, 1\) is a wall"):
        read("S..\n.#G", start=(1, 1))


def test_the_goal_is_the_nearest_by_route_from_a_named_start():
    drawing = "+-+-+-+\n|G|S  |\n+ +-+ +\n|    G|\n+-+-+-+"
    assert read(drawing).maze.goal == (3, 5)
    assert read(drawing, start=(3, 1)).maze.goal == (1, 1)


def test_a_contest_maze_runs_from_the_bottom_left_to_the_centre():
    maze = rooms_maze(3, 16, 16, openings=False)
    cells = bytearray(maze.cells)
    for row, col in (15, 16), (17, 16), (16, 15), (16, 17):
        cells[row * 33 + col] = 1
    contest = read(thin(replace(maze, cells=bytes(cells)), 4, "o")).maze
    centre = [(row, col) for row in (15, 17) for col in (15, 17)]
    assert contest.start == (31, 1)
    assert contest.goal == min(centre, key=lambda goal: solve(replace(contest, goal=goal)).steps)
    assert read(thin(maze, 4, "o")).maze == maze


def test_the_classic_outputs_of_the_tower_read_back():
    route = solve(tower())
    matrix = "\n".join(" ".join(f"{number:3}" for number in row) for row in route.matrix())
    assert read(route.drawing()).maze == read(matrix).maze == tower()


def test_any_solved_drawing_reads_back_though_its_edges_are_blank():
    rng = random.Random(1)
    for _ in range(300):
        maze = random_maze(rng, rng.randint(1, 9), rng.randint(2, 9))
        if maze.start != maze.goal and maze.is_open(maze.start) and maze.is_open(maze.goal):
            assert read(solve(maze).drawing()).maze == maze


def test_a_link_is_found_in_a_sentence():
    assert (
        read(f"Look: {link(MARKED, 'https://example.org/')} - can you solve it?\n").maze == MARKED
    )


def test_the_notes_say_what_was_assumed():
    reading = read(text(OPENINGS, "0", "1"))
    assert reading.format == "number matrix"
    assert reading.notes == (
        "'0' is wall, and the border is made of it",
        "no ends are marked, so they are the two openings in the border",
    )


def test_walls_that_look_like_the_signs_of_a_comment_stay():
    assert read("S*  \n *  \n *  \n *  \n   G").maze == read("S#..\n.#..\n.#..\n.#..\n...G").maze
