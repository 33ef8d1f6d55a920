import zlib
from collections import Counter
from itertools import product

import pytest

from mazepy import MazeError, generate
from mazepy.generators import GENERATORS
from mazepy.rooms import TILINGS, as_blocks, as_rooms
from tests.generators.test_generators import PERFECT
from tests.rooms.test_tilings import steps_to_all

CASES = [case for case in product(TILINGS, PERFECT) if case[1] != "division" or "square" in case]
# Checksums of seeded mazes. People keep seeds, so a change here breaks a promise.
GOLDEN = {"square": 3459946515, "hex": 770898668, "triangle": 1345203206, "round": 4285376269}


def made(tiling, rows, cols, name="backtracker", **options):
    return generate(rows, None if tiling == "round" else cols, name, tiling=tiling, **options)


def degrees(maze):
    return [len(maze.neighbors(room)) for room in maze.rooms()]


def is_perfect(maze):
    is_joined = steps_to_all(maze.neighbors, maze.start).keys() == set(maze.rooms())
    return is_joined and sum(degrees(maze)) == 2 * (len(maze.rooms()) - 1)


@pytest.mark.parametrize(("tiling", "name"), CASES)
def test_a_perfect_maze_is_a_tree_that_fills_its_tiling_or_its_shape(tiling, name):
    for seed, size in enumerate([(1, 1), (2, 1), (1, 5), (5, 2), (4, 3), (7, 10)]):
        maze = made(tiling, *size, name, seed=seed)
        assert maze.rooms() == list(maze.tiling)
        assert is_perfect(maze)
    for mask in ("heart", [[1, 0, 0, 1], [0, 0, 0, 0], [1, 1, 0, 1]]):
        maze = made(tiling, 8, 12, name, seed=1, mask=mask)
        assert 10 < len(maze.rooms()) < 0.8 * len(list(maze.tiling))
        assert maze.start != maze.goal
        assert is_perfect(maze)


@pytest.mark.parametrize("name", [*PERFECT, "braid"])
def test_a_seed_gives_square_rooms_and_blocks_the_same_maze(name):
    for mask in (None, "circle"):
        options = {"seed": 2, "braid": 0.3, "mask": mask}
        rooms, blocks = made("square", 6, 9, name, **options), generate(11, 17, name, **options)
        assert (2 * rooms.goal[0], 2 * rooms.goal[1]) == blocks.goal
        for row, col in rooms.tiling:
            doors = {(row + r, col + c) for r, c in rooms.neighbors((row, col))}
            assert doors == set(blocks.neighbors((2 * row, 2 * col)))


@pytest.mark.parametrize("name", ["wilson", "aldous-broder"])
def test_a_random_walk_picks_evenly_among_the_8_trees_of_four_hexagons(name):
    counts = Counter(made("hex", 2, 2, name, seed=seed) for seed in range(800))
    assert len(counts) == 8
    assert 70 < min(counts.values()) <= max(counts.values()) < 130


@pytest.mark.parametrize("tiling", ["hex", "round"])
def test_braiding_opens_its_share_of_the_dead_ends(tiling):
    ends = [degrees(made(tiling, 9, 12, "prim", seed=1, braid=b)).count(1) for b in (0, 0.5, 1)]
    assert ends == pytest.approx([ends[0], ends[0] / 2, 0], abs=1.5)


def test_a_shape_keeps_its_proportions_and_a_value_for_each_room_is_taken_as_it_is():
    maze = made("triangle", 20, 60, mask="circle")
    xs, ys = zip(*map(maze.tiling.centre, maze.rooms()), strict=True)
    assert max(xs) - min(xs) == pytest.approx(max(ys) - min(ys), rel=0.06)
    assert made("hex", 2, 3, mask=[[0, 1, 1], [1, 0, 0]]).rooms() == [(0, 1), (0, 2), (1, 0)]


@pytest.mark.parametrize("tiling", TILINGS)
def test_a_seed_means_the_same_maze_everywhere(tiling):
    names = [name for each, name in CASES if each == tiling]
    cases = product(names, [{}, {"braid": 0.5, "mask": "heart"}])
    mazes = [made(tiling, 7, 12, name, seed=4, **options) for name, options in cases]
    data = b"".join(maze.doors + bytes(maze.start + maze.goal) for maze in mazes)
    assert zlib.crc32(data) == GOLDEN[tiling]


def test_the_generators_that_need_squares_say_so():
    for name in GENERATORS.keys() - {*PERFECT, "braid"} | {"division"}:
        with pytest.raises(MazeError, match=f"{name} needs the square .* hex"):
            made("hex", 5, 5, name)
    with pytest.raises(MazeError, match="both the rows and the columns"):
        generate(5)


@pytest.mark.parametrize(("rows", "cols", "mask"), [(1, 1, None), (1, 4, None), (7, 9, "heart")])
def test_a_square_maze_and_its_grid_of_blocks_turn_into_each_other(rows, cols, mask):
    rooms = generate(rows, cols, seed=1, braid=0.5, mask=mask, tiling="square")
    grid = generate(2 * rows - 1, 2 * cols - 1, seed=1, braid=0.5, mask=mask)
    assert (as_blocks(rooms), as_rooms(grid)) == (grid, rooms)
    assert as_rooms(as_blocks(rooms, has_outer_wall=True)) == rooms
