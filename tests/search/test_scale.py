"""Work and memory in large mazes, counted rather than timed."""

import dataclasses
import json
import pickle
import tracemalloc
from array import array
from contextlib import contextmanager

import numpy as np
import pytest

from mazepy.search import SOLVERS, grid, long_path, route_indices, solve
from mazepy.search.algorithms import breadth_first
from mazepy.search.grid import Grid
from mazepy.search.long_path import LongPath
from mazepy.search.protocol import Options
from tests.search import shapes
from tests.search.oracles import empty, every_kind, sample

WHOLE_MAP = ("dead-end-filling", "brute-force")
LOCAL = [name for name in SOLVERS if name not in WHOLE_MAP]


@contextmanager
def at_most(size):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] <= size
    finally:
        tracemalloc.stop()


@every_kind
def test_sparse_tables_change_nothing(monkeypatch, terrain, diagonal):
    monkeypatch.setattr(breadth_first, "SPARSE_FROM", 0)
    for maze in sample(15, 12, terrain, diagonal):
        for solver in SOLVERS.values():
            dense, sparse = Grid(maze), Grid(maze, effort=10**6)
            assert solver.search(sparse, Options(50)) == solver.search(dense, Options(50))


@pytest.mark.native
@pytest.mark.parametrize("diagonal", [False, True])
def test_a_near_query_allocates_nothing_the_size_of_the_map(diagonal):
    maze = empty(1500, 1500, diagonal)
    for name in [None, *LOCAL]:
        solve(maze, name, start=(0, 9), goal=(0, 7))  # the map's own tables are made once
        with at_most(len(maze.cells) // 10):
            assert solve(maze, name, start=(0, 704), goal=(0, 700)).steps == 4


def test_a_near_goal_that_is_far_by_route_is_still_found():
    maze = shapes.shaped(shapes.comb, 256)
    for name in LOCAL:
        assert solve(maze, name, start=(255, 0), goal=(255, 2)).steps == 512


@pytest.mark.parametrize("shape", shapes.SHAPES)
@pytest.mark.parametrize("diagonal", [False, True])
def test_no_solver_goes_over_the_cells_more_than_a_few_times(monkeypatch, shape, diagonal):
    monkeypatch.setattr(breadth_first, "SPARSE_FROM", 0)
    maze = shapes.shaped(shape, 40, diagonal)
    found = {
        name: SOLVERS[name].search(Grid(maze, effort=4 * len(maze.cells)), Options())
        for name in LOCAL
    }
    assert bool(found["jump-point"].path) == bool(found["bfs"].path)


@pytest.mark.parametrize(
    ("shape", "terrain", "name"),
    [
        (shapes.shut_off, False, "bidirectional"),
        (shapes.shut_off, True, "bidirectional"),
        (shapes.split, False, "jump-point"),
        (shapes.split, True, "dijkstra"),
        (shapes.nested_cups, False, "jump-point"),
    ],
)
def test_in_a_large_maze_the_default_is_whichever_solver_is_quick(shape, terrain, name):
    maze = shapes.shaped(shape, 200, True, terrain)
    route = solve(maze)
    assert route == dataclasses.replace(solve(maze, name), shortest=True)


@every_kind
def test_whichever_it_is_its_route_is_a_cheapest_one(monkeypatch, terrain, diagonal):
    monkeypatch.setattr(grid, "NUMPY_FROM", 0)
    for maze in sample(25, 30, terrain, diagonal):
        route = solve(maze)
        assert (route.cost, route.shortest) == (solve(maze, "dijkstra").cost, True)
        assert route.path == solve(maze, route.algorithm).path


@pytest.fixture
def long_paths(monkeypatch):
    for module in (grid, long_path):
        monkeypatch.setattr(module, "LONG", 5)


@pytest.mark.native
def test_a_long_route_takes_a_few_bytes_a_step(long_paths):
    maze = dataclasses.replace(empty(200, 200), goal=(199, 0))
    with at_most(30 * len(maze.cells)):
        route = solve(maze, "dfs")
    assert route.steps > 39_000


def test_a_long_path_changes_nothing_in_its_route(request):
    plain = solve(empty(4, 7), "dfs")
    request.getfixturevalue("long_paths")
    route = solve(empty(4, 7), "dfs")
    assert (type(plain.path), type(route.path)) == (tuple, LongPath)
    assert {plain} == {route} == {pickle.loads(pickle.dumps(route))}
    assert (route.drawing(), route_indices(route)) == (plain.drawing(), route_indices(plain))
    assert dataclasses.asdict(route) == dataclasses.asdict(plain)


@pytest.mark.parametrize(
    "expression",
    [
        "len(p), bool(p), p[2], p[-1], p[1:3], p[::-1], [*p], [*reversed(p)], set(p), dict(p)",
        "(1, 1) in p, (9, 9) in p, p.count((0, 1)), p.index((0, 1)), p.index((0, 1), 2), max(p)",
        "p == t, t == p, p != t, p == t[1:], p == list(t), p == (), () == p, p < t, t <= p, p > ()",
        "p + t, t + p, p + p, p * 2, 2 * p, hash(p), repr(p), str(p), isinstance(p, tuple)",
        "json.dumps(p), np.array(p).tolist(), list(zip(*p)), (lambda *cells: cells)(*p)",
    ],
)
def test_a_long_path_does_what_a_tuple_does(long_paths, expression):
    indices = array("i", [0, 1, 4, 1, 2, 5])
    plain = tuple(divmod(index, 3) for index in indices)
    names = {"t": plain, "json": json, "np": np}
    assert eval(expression, names | {"p": LongPath(indices, 3)}) == eval(
        expression, names | {"p": plain}
    )
