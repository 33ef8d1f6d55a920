import re

import pytest

from mazepy import MazeError, Rule, generate, solve
from mazepy.drawing.scene import LINE_COLOURS
from mazepy.printing.layout import lay_out
from mazepy.printing.qr import qr_code
from mazepy.printing.sets import DIFFICULTIES, SetRequest, fair_set
from mazepy.printing.sheets import Task, key, worksheet
from tests.helpers import drawn


@pytest.mark.parametrize("size", [(3, 3), (6, 9)])
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_a_set_is_fair_and_each_seed_leads_back(size, difficulty):
    puzzles = fair_set(SetRequest(*size, 8, 1, difficulty))
    steps = [solve(puzzle.maze).steps for puzzle in puzzles]
    assert len({puzzle.maze for puzzle in puzzles}) == 8
    assert max(steps) <= 1.1 * min(steps)
    for maze, algorithm, seed, _ in puzzles:
        assert maze == generate(2 * size[0] - 1, 2 * size[1] - 1, algorithm, seed=seed)


@pytest.mark.parametrize("algorithm", [None, "wilson"])
def test_a_harder_set_has_longer_routes(algorithm):
    sets = [fair_set(SetRequest(10, 10, 2, 1, name, algorithm)) for name in DIFFICULTIES]
    easy, medium, hard = (puzzles[0].steps for puzzles in sets)
    assert easy < medium < hard


def test_a_seed_means_the_same_set_everywhere():
    assert [each.seed for each in fair_set(SetRequest(8, 8, 3, 7))] == [72436, 57998, 507435]


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (SetRequest(2, 2, 5, 1), "only 4 different mazes"),
        (SetRequest(1, 9, 1, 1), "from 2 to 100 rooms"),
        (SetRequest(9, 10**9, 1, 1), "from 2 to 100 rooms"),
        (SetRequest(9, 9, 0, 1), "from 1 to 200 mazes"),
    ],
)
def test_an_impossible_set_is_refused(request_, message):
    with pytest.raises(MazeError, match=message):
        fair_set(request_)


def test_a_sheet_sets_the_task_of_its_maze_and_shows_no_answer():
    marsh = drawn("S.5 ... ..G", diagonal=True)
    tasks = {
        Task(generate(5, 5, seed=1)): "Find the shortest way from S to G.$",
        Task(marsh): "cheapest way.*numbered square.*diagonally.*1.41",
        Task(marsh, rule=Rule(("right", "left"))): "A starts at S, facing down.*B its left.*meet?",
    }
    for task, words in tasks.items():
        sheet = worksheet(task)
        assert re.search(words, sheet.text)
        assert 'stroke-linejoin="round"/>\n' not in sheet.svg
        assert 'stroke-linejoin="round"/>\n' in key(task).svg


def test_a_key_says_what_it_is_and_gives_the_best_answer():
    rooms = drawn("S.... .###. ....G")
    assert key(Task(rooms, number=3))[:2] == ("Answer key to maze 3", "The shortest way: 3 moves.")
    assert key(Task(rooms, "blocks")).text == "The shortest way: 6 steps."
    assert key(Task(drawn("S9G ..."))).text == "The cheapest way: 4 steps, cost 4."
    assert key(Task(drawn("S#G"))).text.startswith("There is no way from S to G: walls cut")
    walk = lay_out([], [key(Task(drawn("S#.# .... .#.# #..G"), rule=Rule()))]).body
    assert "They meet at (1, 2) on step 5." in walk
    assert re.search(f"{LINE_COLOURS['b']}[^>]*></svg> B&#x27;s trail", walk)
    assert "Name" not in walk


def test_words_stay_text_and_go_through_the_catalogue():
    sheet = worksheet(Task(drawn("S.G"), origin="<b>&"))
    body = lay_out([sheet], [], words=str.upper).body
    assert "&lt;B&gt;&amp;" in body
    assert ">NAME<" in body


def test_a_wide_maze_turns_the_page():
    wide, tall = (worksheet(Task(generate(*size, seed=1))) for size in ((9, 21), (21, 9)))
    assert "size: letter landscape" in lay_out([wide], [], paper="letter").style
    assert "size: a4 portrait" in lay_out([tall], []).style


@pytest.mark.native
def test_a_link_too_long_to_scan_gets_no_code():
    has_code = [
        'class="paper-qr"' in lay_out([worksheet(Task(drawn("S.G"), link="x" * length))], []).body
        for length in (50, 1050, 5000)
    ]
    assert has_code == [True, False, False]


def test_no_qr_code_leads_to_this_computer():
    here = (
        "http://localhost:8000/ https://LOCALHOST./a/ http://maze.localhost/ localhost:3000 "
        "http://127.0.0.1:8000/ http://127.8.0.2/ http://[::1]:80/ http://[::ffff:127.0.0.1]/ "
        "http://0.0.0.0:8000/ file:///home/a/index.html file:/a file://server/a /mazepy/"
    )
    elsewhere = "https://example.org/ http://192.168.1.9:8000/ https://localhost.example.org/ a.org"
    assert not any(qr_code(f"{base}#m1") for base in ["", *here.split()])
    assert all(qr_code(f"{base}#m1") for base in elsewhere.split())
