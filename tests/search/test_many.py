import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mazepy import MazeError
from mazepy.generators import generate
from mazepy.search import solve, solve_many, wavefronts
from tests.helpers import drawn
from tests.search.oracles import cost_of, empty, every_kind, sample, snake


def random_pairs(maze, count):
    cells = list(filter(maze.is_open, product(range(maze.rows), range(maze.cols))))
    rng = random.Random(count)
    return [(rng.choice(cells), rng.choice(cells)) for _ in range(count)]


def check(maze, pairs):
    routes = solve_many(maze, pairs)
    for (start, goal), route in zip(pairs, routes, strict=True):
        alone = solve(replace(maze, start=start, goal=goal), "dijkstra")
        for name in ("maze", "cost", "reason", "shortest", "gave_up"):
            assert getattr(route, name) == getattr(alone, name)
        if route.path:
            assert (route.path[0], route.path[-1]) == (start, goal)
            assert cost_of(maze, route.path) == pytest.approx(route.cost)
            assert route.explored >= len(route.path) == route.steps + 1
    return routes


@every_kind
def test_each_route_costs_what_it_does_alone(terrain, diagonal):
    for maze in sample(20, 20, terrain, diagonal):
        check(maze, random_pairs(maze, 14))


@every_kind
def test_queries_take_turns_in_a_few_copies(monkeypatch, terrain, diagonal):
    monkeypatch.setattr(wavefronts, "FEWEST", 1)
    for maze in sample(6, 16, terrain, diagonal):
        monkeypatch.setattr(wavefronts, "MEMORY", 16 * (maze.rows + 2) * (maze.cols + 2))
        check(maze, random_pairs(maze, 25))


def test_one_search_answers_every_query_in_a_perfect_maze():
    maze = generate(21, 31, seed=1)
    assert {route.algorithm for route in check(maze, random_pairs(maze, 30))} == {"bfs"}
    apart = drawn("..#.. #.#.. 3.#..")
    check(apart, [((0, 0), (2, 0)), ((2, 0), (0, 0)), *random_pairs(apart, 30)])


def test_a_long_corridor_is_not_left_to_the_wavefront():
    cells = bytearray((maze := snake(41, 100)).cells)
    cells[100 + 98] = 1  # a loop
    maze = replace(maze, cells=bytes(cells))
    routes = check(maze, [((0, 0), (0, 5))] * 9 + [(maze.start, maze.goal)])
    assert [route.algorithm for route in routes] == ["bidirectional"] * 9 + ["bfs"]


def test_pairs_may_come_in_any_form():
    pairs = random_pairs(maze := empty(4, 6), 9)
    assert solve_many(maze, np.array(pairs, np.uint8)) == solve_many(maze, iter(pairs))
    assert type(solve_many(maze, pairs)[0].path[0][0]) is int
    assert solve_many(maze, []) == []


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (3, "pairs of cells"),
        ([((0, 0), (0, 0)), ((0, 0), (0, 1))], r"pair 1: the goal \(0, 1\) is a wall"),
        ([((0, 9), (0, 0))], r"pair 0: the start \(0, 9\) is outside"),
        ([(0, 0), (0, 2)], r"pair 0: the start must be \(row, column\)"),
        ([(0, 0, 0, 2)], r"pair 0 must be \(start, goal\)"),
    ],
)
def test_a_bad_pair_is_named(pairs, message):
    with pytest.raises(MazeError, match=message):
        solve_many(drawn(".#."), pairs)
