from itertools import product
from math import comb, inf, isqrt

import pytest

from mazepy import MazeError
from mazepy.maze import MAX_COST, MAX_SIDE
from mazepy.search import count_routes, distances
from mazepy.search.grid import DIAGONAL, STRAIGHT, UNREACHED
from tests.helpers import drawn, tower
from tests.search.oracles import (
    cost_of,
    costs_by_networkx,
    empty,
    every_kind,
    sample,
    self_avoiding_walks,
)


def test_the_tower_has_24_shortest_routes():
    assert count_routes(tower()) == 24


def test_routes_across_open_floor_are_binomials():
    assert count_routes(empty(90, 120)) == comb(89 + 119, 89)
    assert count_routes(empty(50, 120, diagonal=True)) == comb(119, 49)


@every_kind
def test_the_count_is_that_of_listing_every_route(terrain, diagonal):
    for maze in sample(25, 3 if diagonal else 4, terrain, diagonal):
        routes = (walk for walk in self_avoiding_walks(maze) if walk[-1] == maze.goal)
        costs = [round(cost_of(maze, route), 9) for route in routes]
        assert count_routes(maze) == costs.count(min(costs, default=None))


@pytest.mark.parametrize(
    ("picture", "count"), [(".", 1), ("#", 0), ("#.", 0), (".#", 0), (".#.", 0)]
)
def test_counts_at_the_edge(picture, count):
    assert count_routes(drawn(picture)) == count


@pytest.mark.native
@every_kind
def test_distances_agree_with_networkx(terrain, diagonal):
    for maze in sample(60, 14, terrain, diagonal):
        costs = costs_by_networkx(maze)
        cells = product(range(maze.rows), range(maze.cols))
        assert list(distances(maze)) == pytest.approx([costs.get(cell, inf) for cell in cells])


def test_distances_go_past_the_goal_and_not_through_walls():
    assert list(distances(drawn("SG3#."))) == [0, 1, 4, inf, inf]
    assert list(distances(drawn("#.."))) == [inf] * 3


@pytest.mark.parametrize("measure", [count_routes, distances])
def test_only_a_maze_is_measured(measure):
    with pytest.raises(MazeError, match="expected a Maze"):
        measure([[0, 0]])


def test_whole_number_costs_are_exact_in_the_largest_maze():
    assert abs(DIAGONAL**2 - 2 * STRAIGHT**2) == 1  # so no smaller fraction lies in between
    assert isqrt(2 * STRAIGHT**2) in (DIAGONAL - 1, DIAGONAL)
    dearest = MAX_COST * MAX_SIDE**2 + MAX_SIDE
    assert dearest < STRAIGHT
    assert dearest * DIAGONAL < UNREACHED
