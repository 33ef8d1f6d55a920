"""Drawn examples, and tables."""

from collections import Counter
from itertools import product

import pytest

from mazepy import MazeError, meet
from mazepy.counting import count, examples, plan, tables
from mazepy.counting.samples import draw
from mazepy.meeting import BOOK, Rule
from tests.counting import known


def drawn(size, method, number, step=None, cell=None, rule=BOOK):
    return draw(plan(*size, method, rule=rule), number, step, cell, seed=1)


@pytest.mark.parametrize(
    ("size", "method", "rule", "step"),
    [
        ((3, 3), "frontier", BOOK, None),
        ((2, 4), "frontier", Rule(("left", "left"), "home"), None),
        ((3, 3), "sweep", BOOK, None),
        ((3, 3), "sweep", Rule(("left", "right")), 4),
        ((2, 3), "sweep", Rule(passing=True), None),
    ],
)
def test_every_maze_that_meets_is_equally_likely(size, method, rule, step):
    walks = [meet(maze, rule=rule) for maze in known.solvable_mazes(*size)]
    wanted = {walk.maze for walk in walks if walk.outcome == "meet" and step in (None, walk.step)}
    times = Counter(drawn(size, method, 20 * len(wanted), step, rule=rule))
    assert set(times) == wanted
    chi_squared = sum((each - 20) ** 2 / 20 for each in times.values())
    assert chi_squared < len(wanted) + 4 * (2 * len(wanted)) ** 0.5


def test_a_sweep_draws_from_all_its_chunks_by_their_sizes():
    mazes = drawn((4, 6), "sweep", 2000)
    census = count(4, 6)
    share = census.by_step[4] / census.meeting
    assert sum(meet(maze).step == 4 for maze in mazes) / 2000 == pytest.approx(share, abs=0.035)


@pytest.mark.parametrize("method", ["sweep", "frontier"])
def test_there_is_an_example_for_just_the_bars_and_cells_of_the_charts(method):
    census = count(3, 5)  # Two of these grids meet twice.
    wishes = [(step, None, step in census.by_step) for step in range(12)]
    wishes += [(None, (r, c), census.by_cell[r][c]) for r, c in product(range(3), range(5))]
    for step, cell, exists in wishes:
        if not exists:
            with pytest.raises(MazeError, match="in no 3x5 maze"):
                drawn((3, 5), method, 3, step, cell)
            continue
        for walk in map(meet, drawn((3, 5), method, 3, step, cell)):
            assert (walk.outcome, step or walk.step, cell or walk.cell) == (
                "meet",
                walk.step,
                walk.cell,
            )


def test_the_longest_meetings_of_6x6_and_a_seed_that_repeats():
    mazes = examples(6, 6, 8, step=20, seed=1)
    assert [meet(maze).step for maze in mazes] == [20] * 8
    assert examples(6, 6, 8, step=20, seed=1) == mazes != examples(6, 6, 8, step=20, seed=2)
    with pytest.raises(MazeError, match="at step 21"):
        examples(6, 6, step=21)


@pytest.mark.parametrize(
    ("size", "wish", "message"),
    [
        ((3, 4), {}, "meet in no 3x4 maze"),
        ((3, 3), {"number": -1}, "from 0 to 100,000"),
        ((3, 3), {"step": 2.5}, "step must be a whole number"),
        ((7, 7), {"step": 10**9}, "at step 1000000000"),
        ((3, 3), {"cell": (3, 0)}, "outside"),
        ((3, 3), {"rule": "book"}, "must be a mazepy.Rule"),
        ((10, 10), {"step": 20}, "out of reach"),
    ],
)
def test_an_impossible_wish_is_refused(size, wish, message):
    with pytest.raises(MazeError, match=message):
        examples(*size, **wish)


def table(first, last):
    return [count(*size) for size in tables.sizes_between(first, last)]


def test_a_table_as_csv():
    assert tables.as_csv(table((2, 2), (3, 3))).splitlines() == [
        "rows,cols,hands,until,tie,passing,grids,solvable,meeting,share",
        "2,2,right-right,either,meet,false,16,3,2,0.6666666667",
        "3,3,right-right,either,meet,false,512,51,33,0.6470588235",
    ]


@pytest.mark.parametrize(
    ("first", "last", "size", "terms"),
    [
        ((1, 1), (3, 3), "n X n", ["1 1", "2 2", "3 33"]),
        ((3, 3), (3, 5), "3 X n", ["3 33", "4 0", "5 1104"]),
        ((3, 3), (5, 3), "n X 3", ["3 33", "4 0", "5 1152"]),
        ((3, 5), (4, 6), "n X (n+2)", ["3 1104", "4 311294"]),
    ],
)
def test_a_b_file_is_indexed_by_the_side_that_grows(first, last, size, terms):
    title, _, *lines = tables.as_b_file(table(first, last)).splitlines()
    assert (title, lines) == (f"# {size} grids in which two wall followers meet", terms)


@pytest.mark.parametrize("last", [(2, 2), (4, 5)])
def test_a_range_that_is_no_sequence_is_refused(last):
    with pytest.raises(MazeError, match="one side must grow"):
        tables.sizes_between((3, 3), last)


@pytest.mark.native
def test_the_table_command_saves_by_extension(tmp_path):
    from mazepy.cli import main

    for name, write in ("t.CSV", tables.as_csv), ("b.txt", tables.as_b_file):
        assert main(["table", "1x1", "4x4", "--output", str(tmp_path / name)]) == 0
        assert (tmp_path / name).read_text() == write(table((1, 1), (4, 4)))
    assert main(["table", "1x1", "12x12", "--output", str(tmp_path / "t.png")]) == 2
