import random
from itertools import pairwise

from app.examples import example_maze
from app.frames import FrameRequest
from app.state.settings import Settings
from app.views.meet import rule_in, with_rule
from mazepy import meet
from mazepy.drawing.layers import Walkers
from mazepy.meeting import READINGS, Rule
from mazepy.walker import DELTAS
from tests.app.stand_ins import controller_for, layer
from tests.helpers import random_maze


def answer_to(maze, **settings):
    return controller_for(maze, view="meet", **settings).session.question.answer(print)


def test_trails_are_right_after_any_scrubbing():
    rng = random.Random(6)
    for _ in range(60):
        maze = random_maze(rng, 5, 6, 0.15)
        walk, answer = meet(maze), answer_to(maze)
        for step in rng.choices(range(len(walk.trail_a)), k=5):
            lanes = bytearray(30)
            for shift, trail in ((0, walk.trail_a), (4, walk.trail_b)):
                for a, b in pairwise(trail[: step + 1]):
                    if a != b:
                        way = DELTAS.index((b[0] - a[0], b[1] - a[1]))
                        lanes[a[0] * 6 + a[1]] |= 1 << way + shift
            assert layer(answer.frame(FrameRequest(step)).pictures[0], Walkers).lanes == lanes


def test_walkers_that_pass_are_told_that_it_is_no_meeting_unless_the_reading_says_so():
    maze = example_maze("passing")
    frame = answer_to(maze).frame(FrameRequest(3))
    assert frame.caption.endswith("They pass through each other: that is not a meeting.")
    assert "On step 3 they pass through each other" in frame.detail
    frame = answer_to(maze, passing="1").frame(FrameRequest(None))
    assert (frame.headline, frame.length) == ("They meet at (1, 2) on step 3", 3)
    assert "By the book: They miss on step 5." in frame.detail


def test_the_caption_leaves_the_last_steps_number_to_the_headline():
    answer = answer_to(example_maze("passing"))
    before, last = (answer.frame(FrameRequest(step)) for step in (4, 5))
    assert before.caption.startswith("Step 4. A: ")
    assert (last.headline, last.caption[:3]) == ("They miss on step 5", "A: ")


def test_every_reading_travels_in_a_link():
    assert [rule_in(with_rule(Settings(), rule)) for rule in READINGS] == list(READINGS)
    golden = Settings({"hands": "lr", "until": "wait", "tie": "miss", "passing": "1"})
    assert rule_in(golden) == Rule(("left", "right"), "wait", "miss", True)
