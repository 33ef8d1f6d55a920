import random
from itertools import pairwise

import pytest

from app import words
from app.editor.viewport import Window
from app.examples import EXAMPLES, open_example
from app.session import Session
from app.show import tracery
from app.show.clock import Clock
from app.show.shot import Cue, Question
from app.show.studio import Studio
from mazepy import meet, narration
from mazepy.search import SOLVERS
from mazepy.walker import DELTAS
from tests.helpers import drawn, random_maze

HANDS = ("right", "right")


def shot(picture, *solvers, **cue):
    return Studio(Question(drawn(picture), solvers, HANDS)).shoot(Cue(**cue))


def test_each_example_shows_what_its_title_says():
    shots = {name: Studio(Session(*open_example(name)).question).shoot(Cue()) for name in EXAMPLES}
    assert {name: each.headline for name, each in shots.items()} == {
        "tower-50x9": "77 steps",
        "trap": "44 steps",
        "marsh": "21 steps, cost 21",
        "meeting-4x4": "They meet at (1, 2) on step 5",
        "miss": "They miss on step 8",
        "loop": "They loop for ever",
        "blocked": "The maze is blocked",
    }
    assert shots["tower-50x9"].detail == "This is one of 24 shortest routes."
    assert shots["trap"].detail == "This is not the shortest route, which takes 26 steps."
    assert [row[2] for row in shots["trap"].table] == ["44 steps\nnot the best", *["26 steps"] * 2]


def test_with_no_route_the_reachable_cells_are_shaded():
    answer = shot("S.#. .##G", "bfs")
    assert answer.headline == "No route"
    assert [bool(mark) for mark in answer.pictures[0].marks] == [1, 1, 0, 0, 1, 0, 0, 0]


def test_a_solver_that_gave_up_is_told_what_the_page_knows():
    room = "..... .S#.. ..... ....G"
    assert shot(room, "wall-follower").detail.endswith("the goal. There is a route: 5 steps.")
    assert shot(room, "wall-follower", step=99).pictures[0].title == "Wall follower ✗"
    assert "may be" not in shot("S.#G", "wall-follower").detail


def test_the_heat_map_comes_back_when_the_playback_ends():
    assert [bool(shot("S..G", "bfs", heat=True, step=n).pictures[0].heat) for n in (3, 4)] == [0, 1]


def test_brute_force_stands_beside_breadth_first():
    table = shot("S.. ... ..G", "brute-force").table
    assert [row[0] for row in table] == ["Brute force", "Breadth-first"]
    assert "12 routes tried" in table[0][1]


def test_distances_show_in_the_window_alone():
    window = Window(range(1), range(1, 3))
    assert shot("S.3G", "dijkstra", heat=True, labelled=window).pictures[0].labels == {
        1: "1",
        2: "4",
    }
    assert shot("S.3G", "dijkstra", step=1, labelled=window).pictures[0].labels == {1: "1"}


def test_every_solver_plays_any_maze_from_end_to_end():
    rng = random.Random(5)
    for _ in range(40):
        maze = random_maze(rng, 3, 4, 0.25, rng.random() < 0.3, rng.random() < 0.3)
        studio = Studio(Question(maze, tuple(SOLVERS), HANDS))
        length = studio.shoot(Cue()).length
        for step in (0, length // 2, length):
            moment = studio.shoot(Cue(step, labelled=Window(range(3), range(4))))
            assert (moment.length, len(moment.pictures)) == (length, len(SOLVERS))


def test_trails_are_right_after_any_scrubbing():
    rng = random.Random(6)
    for _ in range(60):
        maze = random_maze(rng, 5, 6, 0.15)
        walk, studio = meet(maze), Studio(Question(maze, (), HANDS))
        for step in rng.choices(range(len(walk.trail_a)), k=5):
            lanes = bytearray(30)
            for shift, trail in ((0, walk.trail_a), (4, walk.trail_b)):
                for a, b in pairwise(trail[: step + 1]):
                    if a != b:
                        way = DELTAS.index((b[0] - a[0], b[1] - a[1]))
                        lanes[a[0] * 6 + a[1]] |= 1 << way + shift
            assert studio.shoot(Cue(step)).pictures[0].lanes == lanes


def test_the_route_is_traced_in_view_and_outlined_whole():
    [picture] = shot("S...... ######G", "bfs").pictures
    assert tracery.route(picture.marks, 7, Window(range(1), range(2))) == "M1 0l-1 0M2 0l-1 0"
    assert picture.outline == "M6 1l0 -1" + "l-1 0" * 6


def test_the_clock_steps_either_way_and_stops_at_the_end():
    clock = Clock()
    clock.length = 3
    clock.nudge(1)
    assert clock.step == 1
    clock.nudge(-5)
    clock.toggle()
    clock.tick(0.1, "500")
    assert (clock.step, clock.playing) == (3, False)
    clock.toggle()
    assert (clock.step, clock.playing) == (0, True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (narration.counted(1, "step"), "1 step"),
        (narration.counted(25 * 10**4999, "route"), "about 2.5 × 10⁵⁰⁰⁰ routes"),
        (words.share(1, 2**1100), "under 0.01%"),
        (words.duration(47), "about 45 seconds"),
        (words.duration(7200), "about 2 hours"),
        (words.sentence("try --invert"), "Try “Swap walls and floor”."),
    ],
    ids=range(6),
)
def test_wording(text, expected):
    assert text == expected


def test_a_step_taken_before_the_answer_arrives_is_kept():
    clock = Clock()
    clock.nudge(1)
    clock.length = 5
    assert clock.step == 1
    for steps in (9, 1, -1):
        clock.nudge(steps)
    assert clock.step == 4
