import random
from itertools import pairwise

from app.board.frame import FrameRequest
from app.board.walkers import Walkers
from mazepy import meet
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
