import re

import pytest

from mazepy import MazeError, Rule, generate, loads, meet, solve
from mazepy.drawing.scene import COLOURS
from mazepy.drawing.typesetting import wrapped
from mazepy.printing import html
from mazepy.printing.booklet import (
    DIFFICULTIES,
    SetRequest,
    booklet_pages,
    booklet_sheets,
    fair_set,
)
from mazepy.printing.layout import Design, lay_out, paper_size
from mazepy.printing.sheets import Exercise, key, play_link, qr_code, worksheet
from tests.helpers import drawn


def as_html(sheet, **design):
    return html.body(lay_out([sheet], Design(**design)))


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
        Exercise(generate(5, 5, seed=1)): "Find the shortest way from S to G.$",
        Exercise(marsh): "cheapest way.*numbered square.*diagonally.*1.41",
        Exercise(
            marsh, rule=Rule(("right", "left"))
        ): "A starts at S, facing down.*B its left.*meet?",
    }
    for task, words in tasks.items():
        sheet = worksheet(task)
        assert re.search(words, sheet.text)
        line = f'stroke="{COLOURS["trail-b" if task.rule else "route"]}"'
        assert line not in as_html(sheet)
        assert line in as_html(key(task))


def test_a_key_says_what_it_is_and_gives_the_best_answer():
    rooms = drawn("S.... .###. ....G")
    assert key(Exercise(rooms, number=3))[:2] == (
        "Answer key to maze 3",
        "The shortest way: 3 moves.",
    )
    assert key(Exercise(rooms, "blocks")).text == "The shortest way: 6 steps."
    assert key(Exercise(drawn("S9G ..."))).text == "The cheapest way: 4 steps, cost 4."
    assert key(Exercise(drawn("S#G"))).text.startswith("There is no way from S to G: walls cut")
    walk = as_html(key(Exercise(drawn("S#.# .... .#.# #..G"), rule=Rule())))
    assert "They meet at (1, 2) on step 5." in walk
    assert re.search(f"{COLOURS['trail-b']}[^>]*>\\n</g>\\n<text[^>]*>B&#x27;s trail", walk)
    assert "Name" not in walk


def test_a_sheet_of_any_tiling_sets_the_walkers_task_and_has_a_code():
    maze = generate(4, seed=4, tiling="round")
    task = Exercise(maze, rule=Rule(), link=play_link(maze, "https://example.org/"))
    assert (loads(task.link), "walls=" in task.link) == (maze, False)
    assert "one room a step" in worksheet(task).text
    assert worksheet(task).code
    assert key(task).text.startswith(f"They miss on step {meet(maze).step}.")


def test_words_stay_text_and_go_through_the_catalogue():
    sheet = worksheet(Exercise(drawn("S.G"), origin="<b>&"))
    body = as_html(sheet, words=str.upper)
    assert "&lt;B&gt;&amp;" in body
    assert ">NAME<" in body


def test_a_wide_maze_turns_the_page():
    wide, tall = (worksheet(Exercise(generate(*size, seed=1))) for size in ((9, 21), (21, 9)))
    assert lay_out([wide], Design("letter"))[0][3:] == (279.4, 215.9)
    assert lay_out([tall], Design())[0][3:] == (210, 297)
    assert lay_out([wide], Design("15x20cm"))[0][3:] == (150, 200)  # a book's page is not turned


@pytest.mark.parametrize("paper", ["a9", "6x9", "1x9in", "100x9999mm", "0x0mm", ""])
def test_a_paper_that_is_no_size_is_refused(paper):
    with pytest.raises(MazeError, match="as in 6x9in"):
        paper_size(paper)


@pytest.mark.parametrize("per_page", [1, 2, 4])
@pytest.mark.parametrize("size", [(5, 5), (5, 4), (4, 6)])
def test_four_keys_stand_two_by_two(size, per_page):
    request = SetRequest(*size, 4, 1)
    sheets = booklet_sheets(request, fair_set(request), "")
    keys = booklet_pages(request, sheets, Design(), per_page)[-1].shapes
    assert (len(keys), len({key.x for key in keys}), len({key.y for key in keys})) == (4, 2, 2)


def test_a_sheet_tells_how_to_make_its_set_again():
    request = SetRequest(6, 7, 2, 41, "hard", mask="heart")
    sheets, _ = booklet_sheets(request, fair_set(request), "")
    assert sheets[1].origin == "2 mazes · 6×7 rooms · Heart · Hard · set’s seed 41"


def test_lines_break_at_spaces_or_between_wide_characters():
    assert wrapped("ill ill WWW a", 1, 3) == ["ill ill", "WWW", "a"]
    assert wrapped("从S到G的路。最短", 1, 5) == ["从S到G的", "路。最短"]
    assert wrapped("\u2068(1, 2)\u2069 a", 1, 1) == ["\u2068(1, 2)\u2069", "a"]


@pytest.mark.native
def test_a_link_too_long_to_scan_gets_no_code():
    tasks = (Exercise(drawn("S.G"), link="x" * length) for length in (50, 1050, 5000))
    has_code = ['z" fill="#000000"' in as_html(worksheet(task)) for task in tasks]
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
