import random
from dataclasses import replace
from itertools import pairwise

import pytest

from mazepy.generators import generate, record, recording
from tests.generators.test_generators import ANY_SIZE, PERFECT
from tests.rooms.test_generating import CASES as TILED_CASES

CASES = [(name, None) for name in ANY_SIZE] + [(name, "heart") for name in PERFECT]


@pytest.mark.parametrize(("name", "mask"), CASES)
@pytest.mark.parametrize("size", [(11, 15), (12, 10)])
def test_a_recording_runs_from_solid_wall_to_the_same_maze(name, mask, size):
    options = {"seed": 3, "braid": 0.3, "mask": mask}
    maze, log = record(*size, name, **options)
    stages = [log.stage(step) for step in range(log.length + 1)]
    blank = bytes(len(maze.cells))
    assert maze == generate(*size, name, **options)
    assert stages[0] == (blank, blank, None, b"")
    assert stages[-1] == (maze.cells, blank, None, b"")
    assert len(set(stages)) > 8
    for step in random.Random(1).choices(range(log.length + 1), k=20):
        assert log.stage(step) == stages[step]


@pytest.mark.parametrize("name", PERFECT)
def test_a_perfect_generator_logs_all_that_it_does(name, monkeypatch):
    monkeypatch.setattr(recording.GeneratorLog, "end_with", lambda *_: None)
    for mask in (None, "circle"):
        maze, log = record(13, 17, name, seed=1, mask=mask)
        assert log.stage(log.length)[:2] == (maze.cells, bytes(13 * 17))


@pytest.mark.parametrize(("tiling", "name"), TILED_CASES)
def test_over_a_tiling_every_stage_is_a_maze_and_the_last_needs_no_catching_up(
    tiling, name, monkeypatch
):
    monkeypatch.setattr(recording.GeneratorLog, "end_with", lambda *_: None)
    size = (4, None) if tiling == "round" else (5, 7)
    for mask in (None, "heart"):
        options = {"seed": 3, "braid": 0.3, "mask": mask, "tiling": tiling}
        maze, log = record(*size, name, **options)
        assert maze == generate(*size, name, **options)
        assert log.stage(log.length) == (maze.cells, bytes(len(maze.cells)), None, maze.doors)
        for step in range(1, log.length, 7):
            stage = log.stage(step)
            replace(maze, doors=stage.doors)  # refuses a door that is open from one side only
            assert maze.cells[stage.head]
        assert not any(log.stage(0).doors)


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
    maze, log = record(9, 9, "wilson", seed=1, tiling="hex")
    assert log.stage(log.length) == (maze.cells, bytes(81), None, maze.doors)
