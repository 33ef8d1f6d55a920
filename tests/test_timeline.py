import random

import pytest

from mazepy import generate, meet, timeline
from mazepy.meeting import READINGS, footprints
from mazepy.timeline import Timeline
from mazepy.walker import DELTAS


@pytest.mark.parametrize("fewest_changes", [1, 7, 2048])
def test_every_step_is_as_it_was_recorded_in_any_order(monkeypatch, fewest_changes):
    monkeypatch.setattr(timeline, "_FEWEST_CHANGES", fewest_changes)
    rng, line, marks, pictures = random.Random(1), Timeline(20), bytearray(20), []
    for step in range(61):
        if step:
            line.begin_step(step % 20)
        for _ in range(rng.randrange(5)):
            cell, mark = rng.randrange(20), rng.randrange(256)
            marks[cell] = mark
            line.mark(cell, mark)
        pictures.append(bytes(marks))
    assert line.length == 60
    for step in [*range(70, -1, -1), *range(70), *rng.choices(range(70), k=100)]:
        assert line.seek(step) == pictures[min(step, 60)]
        assert line.head(step) == (step % 20 if 1 <= step <= 60 else None)


@pytest.mark.parametrize("tiling", [None, "square", "hex", "triangle"])
def test_footprints_hold_each_way_that_a_walker_has_taken(tiling):
    maze = generate(5, 7, seed=3, braid=0.5, tiling=tiling)

    def around(cell):
        if tiling:
            return maze.tiling.around(cell)
        return [(cell[0] + down, cell[1] + across) for down, across in DELTAS]

    for rule in READINGS[::5]:
        walk, size = meet(maze, rule=rule), len(maze.cells)
        line, expected = footprints(walk), bytearray(size * (2 if tiling else 1))
        for step in range(1, walk.trail_a.steps + 1):
            for walker, trail in enumerate((walk.trail_a, walk.trail_b)):
                (row, col), to = trail[step - 1], trail[step]
                if to != (row, col):
                    plane, side = divmod(around((row, col)).index(to), 4)
                    expected[plane * size + row * maze.cols + col] |= 1 << (4 * walker + side)
            assert line.seek(step) == expected
        assert not any(line.seek(0))
