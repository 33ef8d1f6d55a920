"""Counts under every reading of the rule, and the search for those that give a number."""

import json
from dataclasses import replace

import pytest

from mazepy import MazeError, loads, meet
from mazepy.counting import count, plan
from mazepy.counting.diagnosis import count_readings, diagnose, parting_mazes, read_number
from mazepy.counting.running.plans import frontier_limit
from mazepy.meeting import BOOK, READINGS, Rule
from tests.counting import known


@pytest.mark.parametrize(
    "size",
    [
        (1, 1),
        (1, 2),
        (3, 1),
        (2, 2),
        (2, 3),
        (3, 3),
        (4, 2),
        pytest.param((3, 4), marks=pytest.mark.native),
        pytest.param((4, 4), marks=pytest.mark.slow),
        pytest.param((5, 3), marks=pytest.mark.slow),
    ],
)
@pytest.mark.heavy
def test_the_sweep_agrees_with_the_plain_walk_under_every_reading(size):
    _, all_at_once = count_readings(*size, lambda fraction: None)
    for rule in READINGS:
        census = count(*size, "sweep", rule=rule)
        assert (census.by_step, census.by_cell) == known.under_reading(*size, rule), rule
        assert (census.rule, census.meeting) == (rule, all_at_once[rule])


@pytest.mark.parametrize(("rule", "counts"), known.OTHER_READINGS.items())
def test_known_counts_under_other_readings(rule, counts):
    sizes = (3, 3), (3, 4), (4, 4), (5, 5)
    assert tuple(count(*size, rule=rule).meeting for size in sizes) == counts


@pytest.mark.parametrize(
    "size", [(1, 1), (1, 3), (2, 2), (3, 4), (3, 5), pytest.param((6, 4), marks=pytest.mark.slow)]
)
@pytest.mark.heavy
def test_the_frontier_method_agrees_with_the_sweep_under_every_reading_that_it_takes(size):
    taken = [rule for rule in READINGS if not frontier_limit(*size, rule)]
    assert len(taken) == (24 if sum(size) % 2 else 16)
    for rule in taken:
        census = count(*size, "frontier", rule=rule, charts=True)
        assert replace(census, method="sweep") == count(*size, "sweep", rule=rule), rule


@pytest.mark.parametrize(
    ("size", "rule", "limit"),
    [
        ((7, 7), Rule(("right", "left")), "same hand"),
        ((7, 7), Rule(until="both"), "when the first walker arrives"),
        ((7, 8), Rule(until="wait"), "when the first walker arrives"),
        ((7, 8), Rule(passing=True), "swapping cells"),
    ],
)
def test_the_frontier_method_names_its_limit(size, rule, limit):
    with pytest.raises(MazeError, match=f"{limit}; the sweep takes every reading, up to 36 cells"):
        count(*size, rule=rule)
    assert plan(size[0] - 2, size[1] - 2 if sum(size) % 2 else 7, rule=rule).method == "sweep"


def test_the_readings_that_give_a_number_come_nearest_first():
    found = diagnose(5, 5, 652_852)
    assert found.plainest == [Rule(tie="miss")]
    assert [rule for rule, _ in found.readings][:2] == [
        Rule(tie="miss"),
        Rule(tie="miss", passing=True),
    ]
    assert (
        found.verdict() == "4 readings of the rule give 652,852 for 5x5. The book's gives 660,148."
    )


@pytest.mark.parametrize(
    ("size", "number", "verdict", "fits"),
    [
        ((3, 5), 1_104, "under the book's reading", True),
        ((3, 5), 1_152, "for 5x3: rows and columns may be swapped", True),
        ((4, 4), 3_828, "number of solvable grids, whether", True),
        ((4, 4), 3_828 - 2_312, "in which the walkers miss", True),
        ((4, 4), 2_313, "No reading of the rule gives 2,313", False),
        pytest.param((6, 6), 5, "48 readings are out of reach", False, marks=pytest.mark.native),
    ],
)
@pytest.mark.heavy
def test_near_misses_and_numbers_that_fit_nothing(size, number, verdict, fits):
    found = diagnose(*size, number)
    assert (verdict in found.verdict(), found.fits) == (True, fits)


def test_each_reading_parts_ways_with_the_books_in_a_maze_and_in_no_smaller_one():
    def parts(maze, rule):
        return (meet(maze).outcome == "meet") != (meet(maze, rule=rule).outcome == "meet")

    mazes = parting_mazes(READINGS)
    assert set(READINGS) - set(mazes) == {BOOK}
    for rule, maze in mazes.items():
        smaller = known.rectangles(1, min(len(maze.cells) - 1, 9))
        assert parts(maze, rule)
        assert not any(
            parts(other, rule) for size in smaller for other in known.solvable_mazes(*size)
        )


@pytest.mark.parametrize("text", ["652852", " 652,852 ", "652.852", "652 852", "652_852"])
def test_a_number_is_read_as_people_write_it(text):
    assert read_number(text) == 652_852


@pytest.mark.parametrize("text", ["", "-1", "6.5", "1e6", "65,2852", "many", "9" * 5000], ids=len)
def test_anything_else_is_refused(text):
    with pytest.raises(MazeError, match="whole number"):
        read_number(text)


@pytest.mark.native
def test_the_commands_take_a_reading(capsys):
    from mazepy.cli import main

    def answer(command):
        assert main([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert answer("count 4x4 --until home")["meeting"] == 1_918
    assert (
        answer("count 4x4 --method frontier --charts")["by_step"] == answer("count 4x4")["by_step"]
    )
    first = answer("diagnose 4x4 2,450")["readings"][0]
    rule = Rule(*(first[name] for name in ("hands", "until", "tie", "passing")))
    assert rule == Rule(until="both")
    assert meet(loads(first["maze"]), rule=rule).outcome != meet(loads(first["maze"])).outcome
    [example] = answer("examples 3x4 --passing --step 3")["mazes"]
    assert meet(loads(example["maze"]), rule=Rule(passing=True)).step == 3
