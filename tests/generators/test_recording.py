import random
from itertools import pairwise

import pytest

from mazepy.generators import GENERATORS, generate, record, recording
from tests.generators.test_generators import PERFECT

CASES = [(name, None) for name in GENERATORS] + [(name, "heart") for name in PERFECT]


@pytest.mark.parametrize(("name", "mask"), CASES)
@pytest.mark.parametrize("size", [(11, 15), (12, 10)])
def test_a_recording_runs_from_solid_wall_to_the_same_maze(name, mask, size):
    options = {"seed": 3, "braid": 0.3, "mask": mask}
    maze, log = record(*size, name, **options)
    stages = [log.stage(step) for step in range(log.length + 1)]
    blank = bytes(len(maze.cells))
    assert maze == generate(*size, name, **options)
    assert stages[0] == (blank, blank, None)
    assert stages[-1] == (maze.cells, blank, None)
    assert len(set(stages)) > 8
    for step in random.Random(1).choices(range(log.length + 1), k=20):
        assert log.stage(step) == stages[step]


@pytest.mark.parametrize("name", PERFECT)
def test_a_perfect_generator_logs_all_that_it_does(name, monkeypatch):
    monkeypatch.setattr(recording.Recording, "sweep", lambda *_: None)
    for mask in (None, "circle"):
        maze, log = record(13, 17, name, seed=1, mask=mask)
        assert log.stage(log.length)[:2] == (maze.cells, bytes(13 * 17))


def test_the_backtracker_shows_its_trail_from_the_first_room_to_its_head():
    _, log = record(9, 9, "backtracker", seed=1)
    waiting = [log.stage(step).marks.count(1) for step in range(1, log.length)]
    assert log.length == 2 * 25
    assert {after - before for before, after in pairwise(waiting)} == {-2, 2}


def test_a_long_recording_skips_to_the_end(monkeypatch):
    monkeypatch.setattr(recording, "MOST_STEPS", 50)
    maze, log = record(21, 21, "aldous-broder", seed=1)
    assert log.length <= 50 + 21
    assert log.stage(log.length).cells == maze.cells
