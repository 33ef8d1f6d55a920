import random
from dataclasses import replace
from itertools import product

import pytest

from mazepy import Maze, generate, solve
from mazepy.rooms import Rooms, moves, plan, rooms_of
from tests.helpers import drawn


def fits(maze, top, left):
    """The definition, cell by cell."""
    open_rooms = 0
    for row, col in filter(maze.is_open, product(range(maze.rows), range(maze.cols))):
        down, across = (row - top) % 2, (col - left) % 2
        sides = [(row - down, col - across), (row + down, col + across)]
        inside = [(r, c) for r, c in sides if 0 <= r < maze.rows and 0 <= c < maze.cols]
        if not (down or across):
            open_rooms += 1
        elif (down and across) or maze.cost((row, col)) > 1 or not all(map(maze.is_open, inside)):
            return False
    return open_rooms > 0


def text_of(lines):
    return " ".join("".join(".#"[not cell] for cell in line) for line in lines)


def test_a_lattice_is_found_just_where_the_definition_holds():
    rng, found = random.Random(1), 0
    for _ in range(3000):
        rows, cols, top, left = (rng.randint(*ends) for ends in ((1, 6), (1, 6), (0, 1), (0, 1)))
        chances = [0.9, 0.5, 0.04]  # of an open room, door and post
        cells = bytes(
            (rng.random() < chances[(row - top) % 2 + (col - left) % 2]) + (rng.random() < 0.02)
            for row, col in product(range(rows), range(cols))
        )
        maze = Maze(rows, cols, cells, (0, 0), (0, 0))
        rooms = rooms_of(maze)
        assert (rooms is not None) == any(fits(maze, *each) for each in product((0, 1), repeat=2))
        assert rooms is None or fits(maze, rooms.top, rooms.left)
        found += rooms is not None
    assert 1000 < found < 2500


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("S.... ####. G....", Rooms(2, 3, 0, 0)),
        ("####### #S....# #####.# #G....# #######", Rooms(2, 3, 1, 1)),
        ("###### #S.... #####. #G....", Rooms(2, 3, 1, 1)),
        ("S.... ..... G....", None),
    ],
)
def test_the_outer_wall_may_be_on_any_side(picture, expected):
    assert rooms_of(drawn(picture)) == expected


def test_even_sizes_and_caves_have_no_rooms():
    assert rooms_of(generate(20, 31, seed=1)) is None
    assert rooms_of(generate(21, 31, "caves", seed=1)) is None
    assert moves(generate(21, 31, "caves", seed=1), 50) is None


def test_moves_are_the_rooms_entered_wherever_the_ends_are():
    maze = generate(7, 9, seed=2)
    cells = list(filter(maze.is_open, product(range(7), range(9))))
    for start, goal in product(cells[::3], cells[::2]):
        route = solve(replace(maze, start=start, goal=goal))
        visited = sum(row % 2 == col % 2 == 0 for row, col in route.path)
        assert moves(route.maze, route.steps) == max(visited - 1, 0)


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("S.. ##. G..", "#.### #...# ###.# #...# #.###"),
        ("##### #S..# ###.# #G..# #####", "##### #...# ###.# #...# #####"),
        ("#S### #...# ###.# #...# #G###", "#.### #...# ###.# #...# #.###"),
        ("##### ##### ..S.G", "####### ####### ###.### #.....# #####.#"),
    ],
    ids=["added wall", "own wall", "own gaps", "shape"],
)
def test_only_an_added_wall_gets_gaps(picture, expected):
    maze = drawn(picture)
    assert text_of(plan(maze, rooms_of(maze))) == expected
