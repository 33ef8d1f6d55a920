import zlib
from collections import Counter
from itertools import groupby, product

import pytest

from mazepy import MazeError
from mazepy.generators import GENERATORS, generate, meeting
from mazepy.meeting import meet
from tests.search.oracles import steps_from

PERFECT = ["backtracker", "prim", "kruskal", "wilson", "division", "eller"]
PERFECT += ["hunt-and-kill", "growing-tree", "sidewinder", "binary-tree", "aldous-broder"]
SIZES = [*product(range(1, 8), repeat=2), (1, 41), (41, 1), (2, 40), (40, 2), (20, 31), (31, 21)]

# Checksums of seeded mazes. People keep seeds, so a change here breaks a promise.
GOLDEN = {
    "backtracker": 0x64E78FDC,
    "prim": 0xFD67571F,
    "kruskal": 0x3078F70A,
    "wilson": 0x391EA6DD,
    "division": 0xE54A3329,
    "eller": 0x06EDAE80,
    "caves": 0x606123F9,
    "random": 0x24DD534C,
    "braid": 0x407CAD7A,
    "meeting": 0xD342057A,
    "hunt-and-kill": 0xBF52BA16,
    "growing-tree": 0x37D7A9DF,
    "sidewinder": 0xFE0CD8B6,
    "binary-tree": 0x7DD0A29E,
    "aldous-broder": 0xF01303B7,
}


def floor_of(maze):
    return set(filter(maze.is_open, product(range(maze.rows), range(maze.cols))))


def reached(maze):
    found, todo = {maze.start}, [maze.start]
    for cell in todo:
        new = steps_from(maze, cell).keys() - found
        found |= new
        todo += new
    return found


def loops(maze):
    """The number of passages beyond those of a tree, in a maze that is all one piece."""
    floor = floor_of(maze)
    return sum(len(steps_from(maze, cell)) for cell in floor) // 2 - (len(floor) - 1)


def dead_ends(maze):
    return sum(len(steps_from(maze, cell)) == 1 for cell in floor_of(maze))


ANY_SIZE = [name for name in GENERATORS if name != "micromouse"]  # it has tests of its own


@pytest.mark.parametrize("name", ANY_SIZE)
@pytest.mark.parametrize("braid", [0, 0.6])
def test_every_size_is_exact_and_solvable(name, braid):
    for seed, (rows, cols) in enumerate(SIZES):
        if name != "meeting" or (rows + cols) % 2 == 0:
            maze = generate(rows, cols, name, seed=seed, braid=braid)
            assert (maze.rows, maze.cols) == (rows, cols)
            assert (maze.start, maze.goal) == ((0, 0), (rows - 1, cols - 1))
            assert maze.is_open(maze.start)
            assert maze.goal in reached(maze)


@pytest.mark.parametrize("name", PERFECT)
def test_a_perfect_maze_is_a_tree_that_fills_the_grid(name):
    for seed, (rows, cols) in enumerate(SIZES * 2):
        maze = generate(rows, cols, name, seed=seed)
        assert reached(maze) == floor_of(maze)
        assert loops(maze) == 0
        assert len(floor_of(maze)) >= 2 * ((rows + 1) // 2) * ((cols + 1) // 2) - 1


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
def test_a_random_walk_picks_evenly_among_the_15_trees_of_six_rooms(name):
    counts = Counter(generate(3, 5, name, seed=seed) for seed in range(3000))
    assert len(counts) == 15
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36  # chi-squared, p = 0.001


def test_in_a_binary_tree_each_room_has_one_door_up_or_to_the_right():
    maze = generate(21, 31, "binary-tree", seed=1)
    doors = {
        (row, col): maze.is_open((row - 1, col)) + maze.is_open((row, col + 1))
        for row, col in product(range(0, 21, 2), range(0, 31, 2))
    }
    assert doors.pop((0, 30)) == 0
    assert set(doors.values()) == {1}


def test_in_a_sidewinder_maze_each_run_has_one_door_up():
    maze = generate(21, 31, "sidewinder", seed=1)
    doors = [
        sum(maze.is_open((row - 1, col)) for col in run)
        for row in range(2, 21, 2)
        for is_open, run in groupby(range(31), lambda col, row=row: maze.is_open((row, col)))
        if is_open
    ]
    assert 0 not in maze.cells[:31]
    assert set(doors) == {1}


def test_the_growing_generators_rank_by_dead_ends_as_described():
    names = ["hunt-and-kill", "growing-tree", "prim"]
    few, some, many = (dead_ends(generate(61, 61, name, seed=1)) / 31**2 for name in names)
    assert few < 0.12 < some < 0.3 < many


@pytest.mark.parametrize("name", PERFECT)
@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braiding_opens_its_share_of_the_dead_ends(name, share):
    perfect, braided = (generate(25, 31, name, seed=4, braid=each) for each in (0, share))
    assert floor_of(perfect) < floor_of(braided)
    assert dead_ends(braided) == pytest.approx((1 - share) * dead_ends(perfect), abs=1.5)
    assert loops(braided) > 0


@pytest.mark.parametrize(("rows", "cols"), [(20, 30), (21, 30), (20, 31)])
def test_full_braiding_leaves_no_dead_end_at_even_sizes(rows, cols):
    assert dead_ends(generate(rows, cols, seed=1, braid=1)) == 0


def test_the_braid_generator_has_loops_and_dead_ends():
    maze = generate(21, 31, "braid", seed=1)
    assert loops(maze) > 0
    assert dead_ends(maze) > 0


@pytest.mark.parametrize("name", ["caves", "random"])
def test_scattered_mazes_are_neither_blank_nor_solid(name):
    assert 0.25 < generate(80, 80, name, seed=1).cells.count(0) / 6400 < 0.55


@pytest.mark.parametrize("braid", [0, 1])
@pytest.mark.parametrize("tries", [0, 5], ids=["arranged", "by chance"])
def test_the_walkers_meet(monkeypatch, tries, braid):
    monkeypatch.setattr(meeting, "_TRIES", tries)
    sizes = [(rows, cols) for rows, cols in SIZES if (rows + cols) % 2 == 0]
    for seed, size in enumerate(sizes + [(11, 11), (12, 16), (3, 61), (25, 41)] * 25):
        assert meet(generate(*size, "meeting", seed=seed, braid=braid)).outcome == "meet"


@pytest.mark.parametrize("size", [(5, 5), (4, 6), (15, 21)])
def test_meetings_are_varied_and_not_head_on(size):
    walks = [meet(generate(*size, "meeting", seed=seed)) for seed in range(30)]
    assert len({walk.maze for walk in walks}) == 30
    assert len({walk.cell for walk in walks}) > 5
    assert min(walk.step for walk in walks) > (sum(size) - 2) // 2


@pytest.mark.parametrize("size", [(1, 2), (4, 5), (1000, 1001)])
def test_an_impossible_meeting_explains_itself(size):
    with pytest.raises(MazeError, match=r"rows \+ columns is odd"):
        generate(*size, "meeting")


@pytest.mark.parametrize("name", ANY_SIZE)
def test_a_seed_means_the_same_maze_everywhere(name):
    cases = [(21, 31, 0, 0), (16, 12, 2**70, 0.5), (6, 8, 7, 0), (2, 60, 1, 0), (201, 201, 3, 0)]
    mazes = [generate(rows, cols, name, seed=seed, braid=b) for rows, cols, seed, b in cases]
    assert zlib.crc32(b"".join(maze.cells for maze in mazes)) == GOLDEN[name]


@pytest.mark.parametrize("name", GENERATORS)
def test_no_seed_means_a_new_maze(name):
    assert generate(31, 31, name) != generate(31, 31, name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "at least one row"),
        ({"cols": 10**9}, "too large"),
        ({"rows": 2.5}, "whole numbers"),
        ({"algorithm": "dfs"}, "no generator 'dfs'; choose from backtracker, "),
        ({"seed": "x"}, "seed"),
        ({"seed": 1.5}, "seed"),
        ({"braid": 1.1}, "share from 0 to 1"),
        ({"braid": float("nan")}, "share from 0 to 1"),
        ({"braid": "all"}, "share from 0 to 1"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(MazeError, match=message):
        generate(**{"rows": 5, "cols": 5} | options)
