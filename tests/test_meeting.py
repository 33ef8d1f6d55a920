import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import count, product

import pytest

from mazepy import Maze, MazeError, meet, narration
from mazepy.meeting import BOOK, READINGS, Rule
from mazepy.walker import DELTAS, STUCK, TRANSITIONS
from tests.helpers import drawn, random_maze

DOWN, RIGHT, UP, LEFT = (1, 0), (0, 1), (-1, 0), (0, -1)


def at_hand(heading, hand):
    return (heading[1], -heading[0]) if hand == "right" else (-heading[1], heading[0])


def plus(cell, way):
    return cell[0] + way[0], cell[1] + way[1]


def plain_step(is_open, cell, heading, hand):
    """The rule as the puzzle states it, with vectors and no table."""
    side = at_hand(heading, hand)
    for way in (side, heading, (-side[0], -side[1]), (-heading[0], -heading[1])):
        if is_open(plus(cell, way)):
            return plus(cell, way), way
    return cell, heading


def plain_heading(maze, cell, hand, choices):
    inside = set(product(range(maze.rows), range(maze.cols)))
    for is_wanted in (lambda c: c not in inside, lambda c: not maze.is_open(c), lambda c: True):
        for heading in choices:
            if is_wanted(plus(cell, at_hand(heading, hand))):
                return heading
    raise AssertionError


def plain_meet(maze, rule=BOOK):
    """Flood the maze, then walk until something happens or the pair of poses repeats."""
    reached = [maze.start] if maze.is_open(maze.start) else []
    for cell in reached:
        around = (plus(cell, way) for way in (DOWN, RIGHT, UP, LEFT))
        reached += [each for each in around if maze.is_open(each) and each not in reached]
    if maze.goal not in reached:
        return "blocked", None, None
    if maze.start == maze.goal:
        return "meet", 0, maze.start
    hands = rule.hands
    a = maze.start, plain_heading(maze, maze.start, hands[0], (DOWN, RIGHT, UP, LEFT))
    b = maze.goal, plain_heading(maze, maze.goal, hands[1], (UP, LEFT, DOWN, RIGHT))
    seen, arrived = set(), set()
    for step in count(1):
        before = a[0], b[0]
        if not (rule.until == "wait" and "a" in arrived):
            a = plain_step(maze.is_open, *a, hands[0])
        if not (rule.until == "wait" and "b" in arrived):
            b = plain_step(maze.is_open, *b, hands[1])
        arrived |= {
            name for name, there in [("a", a[0] == maze.goal), ("b", b[0] == maze.start)] if there
        }
        over = len(arrived) >= (2 if rule.until in ("both", "wait") else 1)
        over |= rule.until == "home" and (a[0] == maze.start or b[0] == maze.goal)
        met = a[0] == b[0] or (rule.passing and before == (b[0], a[0]))
        if met and (rule.tie == "meet" or not over):
            return "meet", step, a[0]
        if over:
            return "miss", step, None
        if (a, b, len(arrived)) in seen:
            return "loop", None, None
        seen.add((a, b, len(arrived)))
    raise AssertionError


def facts(walk):
    return walk.outcome, walk.step, walk.cell


@pytest.mark.parametrize("hand", ["right", "left"])
def test_every_entry_of_the_table_follows_the_rule(hand):
    for heading, sides in product(range(4), range(16)):
        floor = {DELTAS[way] for way in range(4) if sides >> way & 1}
        cell, _ = plain_step(floor.__contains__, (0, 0), DELTAS[heading], hand)
        assert TRANSITIONS[hand][heading][sides] == (DELTAS.index(cell) if floor else STUCK)


@pytest.mark.parametrize(
    ("picture", "a", "b"),
    [
        ("S#.# .... .#.# #..G", "00 10 20 10 11 12", "33 32 22 12 13 12"),
        ("S.. .#. ##G", "00 10 00 01", "22 12 02 01"),
        ("S#. .#. ..G", "00 10 20 21 22", "22 12 02 12 22"),
    ],
)
def test_the_worked_examples(picture, a, b):
    walk = meet(drawn(picture))
    trail_a, trail_b = ([(int(row), int(col)) for row, col in text.split()] for text in (a, b))
    assert (list(walk.trail_a), list(walk.trail_b)) == (trail_a, trail_b)
    assert facts(walk) == ("meet", len(trail_a) - 1, trail_a[-1])


def test_walkers_may_meet_after_both_have_come_full_circle():
    walk = meet(drawn(".G... ..... ..#S. ....."))
    assert facts(walk) == ("meet", 19, (3, 1))
    assert walk.trail_a[-2:] == [walk.trail_a[18], (3, 1)]
    assert len(walk.trail_b) == 20


@pytest.mark.parametrize(
    ("rows", "cols", "solvable", "meeting"),
    [(1, 1, 1, 1), (1, 5, 1, 1), (2, 2, 3, 2), (3, 3, 51, 33)],
)
def test_every_small_grid_agrees_with_the_plain_walk(rows, cols, solvable, meeting):
    outcomes = Counter()
    for cells in product((0, 1), repeat=rows * cols):
        maze = Maze(rows, cols, bytes(cells), (0, 0), (rows - 1, cols - 1))
        assert facts(meet(maze)) == plain_meet(maze)
        outcomes[meet(maze).outcome] += 1
    assert (outcomes["meet"] + outcomes["miss"], outcomes["meet"]) == (solvable, meeting)


def test_ends_anywhere_and_any_reading_agree_with_the_plain_walk():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(2500):
        maze = random_maze(rng, rng.randint(1, 8), rng.randint(1, 8), rng.choice([0.08, 0.25]))
        rule = rng.choice(READINGS)
        walk = meet(maze, rule=rule)
        assert facts(walk) == plain_meet(maze, rule), (maze, maze.cells, rule)
        assert all(narration.outcome(walk))
        outcomes[walk.outcome] += 1
    assert min(outcomes[name] for name in ("meet", "miss", "loop", "blocked")) > 30


def test_walkers_ignore_terrain_and_diagonals():
    assert facts(meet(drawn("S9. 5#2 ##G", diagonal=True))) == facts(meet(drawn("S.. .#. ##G")))


def test_a_blocked_maze_names_its_walled_end():
    walk = meet(replace(drawn("S. .#"), goal=(1, 1)))
    assert narration.outcome(walk) == ("The maze is blocked", "The goal is a wall.")


def test_each_move_is_explained():
    walk = meet(drawn("S#.# .... .#.# #..G"))
    assert [narration.move(walk, 0, step) for step in (0, 1, 3, 4)] == [
        "at (0, 0), facing down",
        "wall on the right, so straight on",
        "dead end, so it turns back",
        "open on the right, so it turns right",
    ]


@pytest.mark.parametrize("hands", ["right", ("right",), ("right", "up"), None, (["left"], "left")])
def test_bad_hands_are_refused(hands):
    with pytest.raises(MazeError, match="two hands"):
        meet(drawn("SG"), hands=hands)


def test_the_readings_are_all_there_with_the_books_first():
    assert (len(set(READINGS)), READINGS[0]) == (64, Rule())
    assert len({narration.reading(rule) for rule in READINGS}) == 64


@pytest.mark.parametrize(
    ("picture", "rule", "ending", "cause"),
    [
        ("S#. .#. ..G", Rule(tie="miss"), ("miss", 4, None), "just as the walk is over"),
        ("S.. .#. ##G", Rule(until="home"), ("miss", 2, None), "A is back on its own"),
        ("S..G", Rule(passing=True), ("meet", 2, (0, 2)), "They swap places"),
        ("SG", Rule(passing=True, tie="miss"), ("miss", 1, None), "just as the walk is over"),
        ("S.. ... ..G", Rule(until="both"), ("miss", 4, None), "Each reaches"),
        ("S.#G", Rule(until="home"), ("blocked", None, None), "No route"),
    ],
)
def test_each_way_to_end_is_explained(picture, rule, ending, cause):
    walk = meet(drawn(picture), rule=rule)
    assert (facts(walk), walk.rule) == (ending, rule)
    assert cause in narration.outcome(walk)[1]


def test_a_walker_that_waits_stands_still():
    walk = meet(drawn("S#.. .#.# .G.."), rule=Rule(until="wait"))
    assert facts(walk) == ("meet", 10, (2, 1))
    assert set(walk.trail_a[3:]) == {(2, 1)}
    assert narration.move(walk, 0, 4) == "it has arrived, so it waits"


def test_walkers_that_pass_through_each_other_are_told_so():
    walk = meet(drawn("S..G"))
    notes = [narration.on_passing(walk, step) for step in range(4)]
    assert notes == [None, None, "They pass through each other: that is not a meeting.", None]


def test_hands_are_one_setting_of_the_rule():
    maze, hands = drawn("S. .G"), ("right", "left")
    assert meet(maze, hands=hands) == meet(maze, rule=Rule(list(hands)))
    assert meet(maze, hands=hands, rule=Rule(tie="miss")).rule == Rule(hands, tie="miss")
    for other in hands, ("right", "right"):
        with pytest.raises(MazeError, match="different hands"):
            meet(maze, hands=other, rule=Rule(("left", "left")))


@pytest.mark.parametrize("setting", [{"until": "never"}, {"tie": None}, {"passing": "no"}])
def test_a_bad_setting_is_refused_by_name(setting):
    with pytest.raises(MazeError, match=f"{next(iter(setting))} must be one of"):
        Rule(**setting)


def test_a_walk_pickled_before_there_were_rules_follows_the_book(monkeypatch):
    walk = meet(drawn("S.G"))
    for kind in type(walk), type(walk.trail_a):
        monkeypatch.setattr(
            kind, "__getstate__", lambda self, whole=kind.__getstate__: whole(self)[:-1]
        )
    assert pickle.loads(pickle.dumps(walk)) == walk
