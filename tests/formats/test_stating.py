"""What the user can state, and that the option in a warning gives the other reading."""

import json
import pickle
import shlex

import pytest

from mazepy import MazeError, Reading, dumps, generate, link, loads, read
from mazepy.cli import main
from tests.formats.samples import rooms_maze, text, thin
from tests.helpers import drawn

SHEET = "X,X,X,X\n*,O,~,X\nX,-,#,X\n"
LEGEND = {"wall": "X", "floor": ["O", "-"], "start": "*", "goal": "#", 5: "~"}


def test_a_legend_gives_each_symbol_its_role_and_is_reported():
    reading = read(SHEET, format="csv", legend=LEGEND)
    assert (reading.maze, reading.warnings) == (drawn("#### S.5# #.G#"), ())
    assert reading.legend == {role: list(symbols) for role, symbols in LEGEND.items()}
    assert read(SHEET, legend=reading.legend).maze == reading.maze


@pytest.mark.parametrize(
    ("given", "options", "expected"),
    [
        ("2,1,0\n0,1,3", {"legend": {"wall": 0}}, "S.# #.G"),
        ("2,1,0\n0,1,3", {"legend": {"floor": "1.0"}}, "S.# #.G"),
        ("S#.\n.#G\n", {"legend": {"wall": "."}}, "S.# #.G"),
        ("S#.\n.#G\n", {"legend": {"start": "G", "goal": "S"}}, "G#. .#S"),
        ("S,,X\nX,,G", {"legend": {"wall": "", "floor": "X"}}, "S#. .#G"),
        ('{"maze": [[0, 1], [1, 0]], "wall": 1}', {"legend": {"wall": 0}}, "#S G#"),
        ("S,Grass,Rock\nRock,Grass,G", {"legend": {"wall": "Rock", "floor": "grass"}}, "S.# #.G"),
        ("S ##\n  G ", {"format": "wide"}, "S# .G"),
        ("S . #\n# . G", {"format": "text"}, "S...# #...G"),
        ("+--+\n|SG|\n+--+", {"format": "TXT"}, "#### #SG# ####"),
        ("S#  \n G  \n", {"format": "trimmed"}, "S# .G"),
        (",,,\n,S,X\n,,G\n", {"format": "trimmed"}, "S# .G"),
        ("\nS #\n# G\n", {"format": "verbatim"}, "... S.# #.G"),
        ("S#\n G\n", {"format": "text:2x4"}, "S#.. .G.."),
        ("S#.\n..G\n#.#\n", {"format": "text:1-2"}, "S#. ..G"),
        ("a = [[0, -1], [0, 0]]\nb = [[0, 0], [-1, 0]]", {"format": "code:2-2"}, "S. #G"),
    ],
)
def test_what_is_stated_replaces_the_guess(given, options, expected):
    reading = read(given, **options)
    assert (reading.maze, reading.warnings) == (drawn(expected), ())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"format": "doc"}, "choose from text"),
        ({"format": 5}, "no format 5"),
        ({"format": "text:3"}, "no format 'text:3'"),
        ({"format": "text:9x9"}, "try --format text:1-2"),
        ({"format": "text:7-9"}, "no maze"),
        ({"format": "text:99999x2"}, "4096"),
        ({"format": "json"}, "not in the format json; try --format text"),
        ({"legend": "wall=#"}, "dictionary"),
        ({"legend": {"door": "D"}}, "no role 'door'"),
        ({"legend": {10: "D"}}, "no role '10'"),
        ({"legend": {"wall": "#", "floor": "#"}}, "two roles"),
    ],
)
def test_a_bad_statement_is_refused(options, words):
    with pytest.raises(MazeError, match=words):
        read("S#.\n..G\n", **options)


def test_a_symbol_that_is_not_there_is_a_warning():
    assert "no cell holds 'x'" in read("S#.\n..G", legend={"wall": "x"}).warnings[0]


@pytest.mark.parametrize("format", ["text", "csv", "json", "map", "svg"])
def test_a_written_format_is_read_under_its_own_name(format):
    for maze in drawn("S#. ..G"), drawn("S#. .1G"), rooms_maze(1):
        assert loads(dumps(maze, format), format=format) == maze


@pytest.mark.parametrize(
    ("given", "other"),
    [
        ("2 1 1\n0 0 1\n1 0 3", "S.. ##. .#G"),
        ("S   \n### \nG   ", "S.. ### G.."),
        ("#####\n#S**#\n#...#\n###G#", "##### #S### #...# ###G#"),
        ("S #\n#  \n  G\n\n", "S.# #.. ..G ..."),
    ],
)
def test_the_option_in_a_warning_settles_it(given, other, tmp_path, capsys):
    (tmp_path / "in.txt").write_text(given)
    options = read(given).warnings[0].partition(", use ")[2].removesuffix(" or --invert")
    main(["convert", str(tmp_path / "in.txt"), str(tmp_path / "out.txt"), *shlex.split(options)])
    assert "warning" not in capsys.readouterr().err
    assert loads((tmp_path / "out.txt").read_text()) == drawn(other)


def test_invert_swaps_the_customary_reading_even_where_a_route_has_overruled_it():
    matrix = "1 1 0\n0 1 0\n0 1 1"
    assert read(matrix).maze == read(matrix, invert=True).maze == drawn("S.# #.# #.G")


def test_the_ends_swap_but_a_named_end_stays(tmp_path, capsys):
    for given in "S#.\n..G", ".#.\n...", "S#.\n...", '{"maze": [".#.", "..."], "start": [0, 0]}':
        assert read(given, swap_ends=True).maze == drawn("G#. ..S")
        assert read(given, swap_ends=True, start=(1, 0)).maze == drawn("G#. S..")
    assert read("S#.\n..G", swap_ends=True).legend["start"] == ["G"]
    main(["solve", link(drawn("S#. ..G")), "--swap-ends", "--json"])
    assert json.loads(capsys.readouterr().out)["path"][0] == [1, 2]


@pytest.mark.parametrize("command", ["solve", "meet", "link", "convert o.txt", "animate o.gif"])
def test_json_carries_the_warnings(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    name, *output = command.split()
    for given, count in ("2 1 1\n0 0 1\n1 0 3", 1), ("S#.\n..G", 0):
        (tmp_path / "in.txt").write_text(given)
        main([name, "in.txt", *output, "--json"])
        warnings = json.loads(capsys.readouterr().out)["warnings"]
        assert (warnings, len(warnings)) == (list(read(given).warnings), count)


def test_a_line_that_may_be_a_row_leaves_no_answer_until_the_lines_are_stated():
    given = "S..#....\n.#...#..\n...#...G\n.##..#.. exit=here"
    with pytest.raises(MazeError, match=r"line 4 was skipped, but may be a row; .* text:1-3$"):
        read(given)
    assert "line 4" in read(given, format="text").warnings[0]
    assert read(given, format="text:1-3").warnings == ()


def test_a_size_that_disagrees_is_refused_until_the_format_is_named():
    with pytest.raises(MazeError, match="use --format text:2-4"):
        read("4 3\nS..\n.#.\n..G")
    assert "4 by 3" in read("4 3\nS..\n.#.\n..G", format="text").warnings[0]
    assert not read("4 3\nS..\n.#.\n..G", format="text:2-4").warnings


def test_a_link_is_found_in_a_message_that_was_wrapped_and_quoted():
    maze = rooms_maze(1)
    address = link(maze, "https://example.org/")
    assert loads(f"Hi,\n\n> see #2: {address[:50]}\n> {address[50:]}\n\n-- \nAnn\n") == maze


@pytest.mark.parametrize(
    ("encoding", "title", "wall", "floor"),
    [
        ("gbk", "我的迷宫", "■", "□"),
        ("gbk", "", "■", "  "),
        ("big5", "", "■", "□"),
        ("cp932", "迷路のテスト", "■", "\u3000"),
        ("cp932", "", "\uff03", "\uff0e"),
        ("euc_jp", "迷路です", "■", "□"),
        ("cp1255", "המבוך שלי", "#", "."),
        ("cp1252", "Égaré", "#", "·"),
        ("cp437", "", "██", "  "),
        ("cp437", "Départ", "▓▓", "░░"),
        ("gbk", "", "墙", "路"),
        ("utf-16", "", "█", " "),
        ("utf-8", "", "½", "…"),
        ("utf-32", "", "█", " "),
        ("utf-8", "\u200f המשחק", "🧱", "⬜"),
    ],
)
def test_files_from_other_editors_open(encoding, title, wall, floor):
    maze = rooms_maze(1, 4, 5)
    assert loads(f"{title}\n{text(maze, wall, floor)}".lstrip("\n").encode(encoding)) == maze


@pytest.mark.parametrize("encoding", ["cp437", "cp932", "gbk"])
def test_marks_beside_walls_that_are_two_bytes_wide(encoding):
    maze, wall = rooms_maze(1, 4, 5), "██" if encoding == "cp437" else "■"
    assert loads(text(maze, wall, "  ", "S ", "GG").encode(encoding)) == maze


@pytest.mark.parametrize("encoding", ["big5", "euc_jp", "cp932"])
def test_symbols_that_are_decoded_wrongly_are_never_misread_in_silence(encoding):
    maze = generate(7, 9, seed=2)
    data = text(maze, "■", "□").encode(encoding)
    reading = read(data)
    assert reading.maze == maze or "--legend" in reading.warnings[0]
    assert maze in (reading.maze, read(data, legend={"wall": reading.legend["floor"]}).maze)


@pytest.mark.parametrize("lines", ["┼─│", "╬═║"])
@pytest.mark.parametrize("pitch", [2, 3, 4])
def test_dos_box_drawing_is_not_japanese(lines, pitch):
    maze = rooms_maze(1, 4, 5)
    reading = read(thin(maze, pitch).translate(str.maketrans("+-|", lines)).encode("cp437"))
    assert (reading.maze, reading.warnings) == (maze, ())
    assert read("S █\n█ G".encode("cp437")).legend["wall"] == ["█"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("0 = wall, 1 = path\n2,1,1\n0,0,1\n0,0,3", "S.. ##. ##G"),
        ("# 0s are walls\nm = [[2, 1, 1], [0, 0, 1], [0, 0, 3]]", "S.. ##. ##G"),
        (
            "WALL = 0\nSTART_CELL = 9\nEXIT = 5\nm = [[5, 1, 1], [0, 0, 1], [1, 1, 9]]",
            "G.. ##. ..S",
        ),
        ("S: sortie\nE: entrée\n\nS.#\n..E", "G.# ..S"),
        ('{"legend": {"0": "wall", "1": "open"}, "maze": [[1, 0], [1, 1]]}', "S# .G"),
        ("start = 0\nend = 1\nm = [[2, -1, 0], [0, 0, 3]]", "S#. ..G"),
    ],
)
def test_a_file_may_explain_its_own_symbols(given, expected):
    reading = read(given)
    assert (reading.maze, reading.warnings) == (drawn(expected), ())


@pytest.mark.parametrize(
    "key",
    [
        "Entrada (E), Salida (S)",
        "E - entrée, S - sortie",
        "S es la salida, E es la entrada",
        "Start at E and exit at S",
        "E  ingresso\nS  uscita",
    ],
)
def test_a_caption_may_name_the_ends_in_a_sentence(key):
    reading = read(f"{key}\n#######\n#E  # #\n# #   #\n#   #S#\n#######")
    assert reading.maze == drawn("####### #S..#.# #.#...# #...#G# #######")
    assert not reading.warnings


@pytest.mark.parametrize(("wall", "floor"), ["10", "01"])
@pytest.mark.parametrize(
    "rows",
    [
        "#.####### #...#.... ###.#.#.# #.....#.# #.###.#.# #...#...# #######.#",
        ".#...#... .#.###.#. .#.....#. .###.###. ...#...#. ##.###.#. .......#.",
    ],
)
def test_of_0_and_1_the_floor_is_the_one_that_is_in_one_piece(rows, wall, floor):
    matrix = rows.replace(" ", "\n").replace("#", wall).replace(".", floor)
    assert read(matrix).legend["wall"] == [wall]


@pytest.mark.parametrize(("wall", "floor"), ["10", "01"])
def test_two_openings_with_no_route_are_never_turned_round_in_silence(wall, floor):
    rows = "#.#######\n#...#...#\n###.#.#.#\n#########\n#.###.#.#\n#...#...#\n#######.#"
    reading = read(rows.replace("#", wall).replace(".", floor))
    assert reading.legend["wall"] == [wall] or reading.warnings


def test_a_reading_is_hashable_and_its_first_pickles_open():
    reading = read("S#.\n..G")
    assert pickle.loads(pickle.dumps(reading)).legend == reading.legend
    assert reading in {Reading(reading.maze, reading.format, reading.notes)}
    old = Reading.__new__(Reading)
    old.__setstate__([reading.maze, reading.format, reading.notes, ()])
    assert (old, old.legend) == (reading, {})


def test_naming_0_as_wall_leaves_1_as_floor():
    reading = read("1 1 3 1 1 1\n1 0 1 0 0 1\n1 0 4 0 1 1\n1 1 0 0 4 0", legend={"wall": 0})
    assert reading.legend["wall"] == ["0"]


def test_a_lone_1_and_2_in_a_drawing_are_its_ends_with_a_warning():
    reading = read("***2*\n*   *\n* * *\n*1***")
    assert (reading.maze.start, reading.maze.goal, max(reading.maze.cells)) == ((3, 1), (0, 3), 1)
    assert "--swap-ends" in reading.warnings[0]
