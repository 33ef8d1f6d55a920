"""Micromouse mazes: the contest's rules, and the files that mms reads."""

import warnings
from itertools import product
from zlib import crc32

import pytest

from mazepy import MazeError, MazeWarning, dumps, generate, load, loads, save, solve
from mazepy.generators import record
from mazepy.rooms.contest import arena, centre

AROUND = ((-1, 0), (0, 1), (1, 0), (0, -1))


def follower_arrives(maze, goals, hand):
    room, heading = maze.start, 0
    for _ in range(4 * maze.rows * maze.cols):
        for turn in (hand, 0, -hand, 2):
            down, across = AROUND[(heading + turn) % 4]
            if (room[0] + down, room[1] + across) in maze.neighbors(room):
                room, heading = (room[0] + down, room[1] + across), heading + turn
                break
        if room in goals:
            return True
    return False


@pytest.mark.parametrize(("rows", "cols"), [(16, 16), (5, 5), (6, 6), (5, 8), (9, 6)])
def test_every_rule_of_the_contest_holds(rows, cols):
    goals = set(centre(rows, cols))
    for seed in range(12):
        maze = generate(rows, cols, "micromouse", seed=seed, braid=seed % 3 / 2, tiling="square")
        assert (maze.start, maze.neighbors(maze.start)) == ((rows - 1, 0), [(rows - 2, 0)])
        assert maze.goal in goals
        assert sum(len(set(maze.neighbors(room)) - goals) for room in goals) == 1
        assert not any(follower_arrives(maze, goals, hand) for hand in (1, -1))
        reached = [maze.start]
        for room in reached:
            reached += set(maze.neighbors(room)) - set(reached)
        assert len(reached) == rows * cols
        blocks = generate(2 * rows + 1, 2 * cols + 1, "micromouse", seed=seed, braid=seed % 3 / 2)
        assert blocks.cells == arena(maze).cells  # so its border is closed
        bare = [
            (row, col)
            for row, col in product(range(0, blocks.rows, 2), range(0, blocks.cols, 2))
            if all(blocks.is_open((row + down, col + across)) for down, across in AROUND)
        ]
        assert bare == [(rows, cols)] * (len(goals) == 4)


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (16, {}, "33x33"),
        (4, {"tiling": "square"}, "at least 5x5"),
        (9, {"tiling": "hex"}, "square tiling"),
        (33, {"mask": "heart"}, "rectangle"),
    ],
)
def test_what_cannot_keep_to_the_rules_is_refused(size, options, words):
    with pytest.raises(MazeError, match=words):
        generate(size, size, "micromouse", **options)


@pytest.mark.parametrize("extension", [".num", ".mms"])
@pytest.mark.parametrize(("rows", "cols"), [(33, 33), (11, 11), (13, 21)])
def test_a_file_for_mms_reads_back(tmp_path, extension, rows, cols):
    maze, file = generate(rows, cols, "micromouse", seed=2), tmp_path / f"maze{extension}"
    with warnings.catch_warnings(action="error"):
        save(maze, file)
        assert load(file) == maze


def test_the_files_are_as_mms_documents_them():
    picture = "+---+---+---+\n| G     |   |\n+   +   +   +\n| S |       |\n+---+---+---+\n"
    assert dumps(loads(picture), "mms") == picture
    with pytest.warns(MazeWarning) as losses:
        listed = dumps(solve(loads(picture)), "num")
    assert (
        listed == "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n"
    )
    assert len(losses) == 2  # the goal, and the route


def test_a_seed_means_the_same_maze_everywhere_and_it_can_be_watched():
    maze, log = record(16, 16, "micromouse", seed=7, tiling="square")
    assert crc32(maze.doors) == 1392004883
    assert log.length > 256
    assert log.stage(log.length - 1).doors != log.stage(log.length).doors == maze.doors
