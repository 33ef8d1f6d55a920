"""The functions that people call, with right and wrong arguments."""

import io

import pytest

from mazepy import MazeError, dumps, link, load, loads, read, save, solve
from mazepy.formats import fetch
from tests.helpers import drawn

MAZE = drawn("S#. ..G")
MISTAKES = {
    "swapped": lambda: save("a.txt", MAZE),
    "no path": lambda: save(MAZE, None),
    "a stream": lambda: save(MAZE, io.StringIO()),
    "a list for a format": lambda: dumps(MAZE, []),
    "a link to text": lambda: link("x"),
    "a link to a route": lambda: link(solve(MAZE)),
    "no base": lambda: link(MAZE, None),
    "nothing to load": lambda: load(None),
    "a null in a name": lambda: load("a\0.txt"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_a_wrong_type_is_a_maze_error(name):
    with pytest.raises(MazeError):
        MISTAKES[name]()


def test_txt_is_another_name_for_text():
    assert dumps(MAZE, "txt") == dumps(MAZE) == "S#.\n..G\n"


@pytest.mark.parametrize(
    "base", ["", "localhost:8000/", "example.org/~me/", "example.org/maze?x=1", "[::1]:80/a%20b"]
)
def test_a_link_is_known_on_any_base(base):
    address = link(MAZE, base)
    assert fetch(address) == address
    assert load(address) == loads(address) == MAZE


def test_a_link_inside_json_is_only_text():
    assert loads(f'{{"from":"{link(drawn("SG"))}","maze":["S#.","..G"]}}') == MAZE


def test_a_file_wins_over_a_link_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "#m1.txt").write_text("SG")
    assert fetch("#m1.txt") == b"SG"


def test_named_ends_choose_the_walls_or_are_refused_with_no_useless_option():
    matrix = "1 0 0\n0 0 0\n1 0 0"
    assert read(matrix.replace("0 0 0", "1 0 0"), start=(0, 0), goal=(2, 0)).legend["wall"] == ["0"]
    with pytest.raises(MazeError, match=r"but '0' may be$"):  # then the goal would be a wall
        read(matrix, start=(0, 0), goal=(1, 1))
    with pytest.raises(MazeError, match=r"outside the 3x3 maze$"):
        read(matrix, start=(9, 9))
    assert read(matrix, start=(0, 0), invert=True).maze == drawn("S## ### G##")
