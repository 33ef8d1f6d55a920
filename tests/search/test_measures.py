from dataclasses import replace
from itertools import permutations, product
from math import comb, dist, inf, isqrt

import pytest

from mazepy import MazeError
from mazepy.generators import generate
from mazepy.maze import MAX_COST, MAX_SIDE
from mazepy.search import (
    Measures,
    count_routes,
    distances,
    flat_distances,
    measure,
    route_to_nearest,
    solve,
    to_networkx,
)
from mazepy.search.grid import DIAGONAL, STRAIGHT, UNREACHED
from tests.helpers import drawn, tower
from tests.search.oracles import (
    cost_of,
    costs_by_networkx,
    empty,
    every_kind,
    graph_of,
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
        expected = [costs.get(cell, inf) for cell in cells]
        assert list(flat_distances(maze)) == pytest.approx(expected)
        table = distances(replace(maze, start=maze.goal), maze.start)
        assert (table.shape, table.dtype) == ((maze.rows, maze.cols), float)
        assert table.ravel().tolist() == pytest.approx(expected)


@pytest.mark.native
@every_kind
@pytest.mark.heavy
def test_measures_and_graphs_agree_with_networkx(terrain, diagonal):
    import networkx

    for maze in sample(60, 12, terrain, diagonal):
        steps, ours = graph_of(maze), to_networkx(maze)
        assert ours.is_directed() == (max(maze.cells) > 1)
        assert set(ours) == set(steps)
        weights = networkx.get_edge_attributes(ours.to_directed(), "weight")
        assert weights == pytest.approx(networkx.get_edge_attributes(steps, "weight"))
        graph, path = steps.to_undirected(), solve(maze).path
        choices = [set(graph[cell]) - set(path[n - 1 : n]) for n, cell in enumerate(path[:-1])]
        assert measure(maze) == Measures(
            dead_ends=sum(degree == 1 for _, degree in graph.degree),
            junctions=sum(degree >= 3 for _, degree in graph.degree),
            loops=len(networkx.cycle_basis(graph)),
            decisions=sum(len(ways) > 1 for ways in choices) if path else None,
        )


def test_measures_by_hand():
    assert measure(drawn("S...# .#.#. ....G")) == Measures(2, 2, 1, 3)
    assert measure(drawn("## ##")) == Measures(0, 0, 0, None)
    assert measure(generate(201, 203, seed=1)).loops == 0


@every_kind
def test_the_way_to_the_nearest_cell_that_can_be_reached(terrain, diagonal):
    for maze in sample(60, 9, terrain, diagonal):
        (goal_row, goal_col), costs = maze.goal, distances(maze)
        _, cost, cell = min(
            ((row - goal_row) ** 2 + (col - goal_col) ** 2, costs[row, col], (row, col))
            for row, col in product(range(maze.rows), range(maze.cols))
            if costs[row, col] < inf
        )
        route = route_to_nearest(maze)
        assert (route.path[-1], route.cost) == (cell, pytest.approx(cost))
    assert route_to_nearest(drawn("#..")).path == ()


def test_distances_go_past_the_goal_and_not_through_walls():
    assert list(flat_distances(drawn("SG3#."))) == [0, 1, 4, inf, inf]
    assert distances(drawn("#..")).tolist() == [[inf] * 3]
    with pytest.raises(MazeError, match=r"the cell \(0, 1\) is a wall"):
        distances(drawn(".#."), (0, 1))


@pytest.mark.parametrize("function", [count_routes, distances, measure, to_networkx])
def test_only_a_maze_is_measured(function):
    with pytest.raises(MazeError, match="expected a Maze"):
        function([[0, 0]])


def test_whole_number_costs_are_exact_in_the_largest_maze():
    assert abs(DIAGONAL**2 - 2 * STRAIGHT**2) == 1  # so no smaller fraction lies in between
    assert isqrt(2 * STRAIGHT**2) in (DIAGONAL - 1, DIAGONAL)
    dearest = MAX_COST * MAX_SIDE**2 + MAX_SIDE
    assert dearest < STRAIGHT
    assert dearest * DIAGONAL < UNREACHED


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle"])
def test_distances_and_the_nearest_room_in_a_maze_of_rooms(tiling):
    whole = generate(5, 6, seed=2, tiling=tiling)
    doors, route = bytearray(whole.doors), solve(whole).path
    for room, other in permutations(route[3:5]):
        doors[whole.tiling.place(room)] ^= 1 << whole.tiling.around(room).index(other)
    maze = replace(whole, doors=bytes(doors))
    steps = {room: solve(maze, goal=room).steps for room in maze.tiling}
    assert list(flat_distances(maze)) == [inf if each is None else each for each in steps.values()]
    centre = maze.tiling.centre
    gaps = {r: dist(centre(r), centre(maze.goal)) for r in steps if steps[r] is not None}
    assert gaps[route_to_nearest(maze).path[-1]] == pytest.approx(min(gaps.values()))
    assert min(gaps.values()) > 0
