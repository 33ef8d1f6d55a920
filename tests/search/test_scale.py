"""Work and memory in large mazes, counted rather than timed."""

import dataclasses
import pickle
import tracemalloc
from contextlib import contextmanager

import pytest

from mazepy import Measures, dumps
from mazepy.search import SOLVERS, grid, measure, route_cells, route_marks, solve, unweighted
from mazepy.search.grid import SearchGrid
from mazepy.search.protocol import SearchOptions
from mazepy.search.route import LongPath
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
    monkeypatch.setattr(unweighted, "SPARSE_FROM", 0)
    for maze in sample(15, 12, terrain, diagonal):
        for solver in SOLVERS.values():
            dense, sparse = SearchGrid(maze), SearchGrid(maze, effort=10**6)
            assert solver.search(sparse, SearchOptions(50)) == solver.search(
                dense, SearchOptions(50)
            )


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
    monkeypatch.setattr(unweighted, "SPARSE_FROM", 0)
    maze = shapes.shaped(shape, 40, diagonal)
    found = {
        name: SOLVERS[name].search(SearchGrid(maze, effort=4 * len(maze.cells)), SearchOptions())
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
    monkeypatch.setattr(grid, "LONG", 5)


@pytest.mark.native
def test_a_long_route_takes_a_few_bytes_a_step(long_paths):
    maze = dataclasses.replace(empty(200, 200), goal=(199, 0))
    with at_most(30 * len(maze.cells)):
        route = solve(maze, "dfs")
    assert route.steps > 39_000


def test_a_long_route_stays_compact_until_its_path_is_asked_for(request):
    def uses(route):
        files = [dumps(route, format) for format in ("text", "csv", "json", "svg")]
        return files, route.matrix(), route_marks(route), measure(route.maze), repr(route)

    plain = solve(empty(4, 7), "dfs")
    expected = uses(plain)
    request.getfixturevalue("long_paths")
    route = pickle.loads(pickle.dumps(solve(empty(4, 7), "dfs")))
    assert uses(route) == expected
    assert type(route_cells(route)) is LongPath

    cells = [(0, 0)]
    cells += route.path
    assert (type(route.path), cells[1:]) == (tuple, list(plain.path))
    assert route.path is route.path
    assert {plain} == {solve(empty(4, 7), "dfs")}
    assert dataclasses.asdict(solve(empty(4, 7), "dfs")) == dataclasses.asdict(plain)


def test_a_long_path_that_release_1_1_pickled_opens():
    stored = b"cmazepy.search.long_path\nLongPath\n(carray\narray\n(Vi\n(I0\nI1\nI4\nltRI3\ntR."
    route = dataclasses.replace(solve(empty(2, 3)), path=pickle.loads(stored))
    assert route.path == ((0, 0), (0, 1), (1, 1))


def test_measures_that_release_1_1_pickled_open():
    stored = b"cmazepy.search.measures.shape\nMeasures\n(I1\nI2\nI3\nI4\ntR."
    assert pickle.loads(stored) == Measures(1, 2, 3, 4)
