"""Random mazes in every style come back right, or with a warning or a refusal."""

import random
from collections import Counter

import pytest

from mazepy import Maze, MazeError, read
from tests.formats.samples import rooms_maze
from tests.formats.styles import (
    AGAINST_CUSTOM,
    ANY_MAZE,
    OF_ROOMS,
    SVGS,
    WORKBOOKS,
    bordered_workbook,
)


def scattered(rng):
    """A small maze, with or without a border and with or without a route."""
    rows, cols = rng.randint(3, 9), rng.randint(3, 9)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    ends = rng.sample(cells, 2) if rng.random() < 0.6 else [cells[0], cells[-1]]
    count = max(1, round(rng.uniform(0.15, 0.45) * (len(cells) - 2)))
    walls = set(rng.sample([cell for cell in cells if cell not in ends], count))
    border = rng.randint(0, 1)
    grid = [
        [
            int((row, col) in walls or (row, col) not in cells)
            for col in range(-border, cols + border)
        ]
        for row in range(-border, rows + border)
    ]
    start, goal = ((row + border, col + border) for row, col in ends)
    return Maze.from_array(grid, start=start, goal=goal)


def of_rooms(rng):
    return rooms_maze(rng.random(), rng.randint(3, 7), rng.randint(3, 7))


def outcomes(styles, make, count):
    """Count the readings that are right and those that are flagged; fail at any other."""
    tally = Counter()
    for name, style in styles.items():
        rng = random.Random(name)
        for maze in (make(rng) for _ in range(count)):
            try:
                reading = read(data := style(maze))
            except MazeError:
                tally["refused"] += 1
                continue
            assert reading.maze == maze or reading.warnings, (name, data)
            tally["right" if reading.maze == maze else "warned"] += 1
    return tally


@pytest.mark.parametrize("count", [10, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.native
@pytest.mark.heavy
def test_marked_mazes_are_right_98_times_in_100(count):
    tally = outcomes(ANY_MAZE, scattered, count)
    print(tally)
    assert tally["right"] >= 0.98 * tally.total()


@pytest.mark.parametrize("count", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_styles_that_a_person_could_mistake_are_never_silently_wrong(count):
    tally = outcomes(AGAINST_CUSTOM, scattered, count)
    print(tally)
    assert tally["right"] >= 0.85 * tally.total()


@pytest.mark.parametrize("count", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_walls_by_room_are_always_right(count):
    assert set(outcomes(OF_ROOMS, of_rooms, count)) == {"right"}


@pytest.mark.native
@pytest.mark.heavy
def test_svgs_and_workbooks_are_right():
    assert outcomes(SVGS, of_rooms, 3) == {"right": 9}
    assert outcomes({"borders": bordered_workbook}, of_rooms, 8) == {"right": 8}
    assert outcomes(WORKBOOKS, scattered, 8)["right"] >= 15
