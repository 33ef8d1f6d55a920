"""One suite for all the solvers."""

import pickle
import subprocess
import sys
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from mazepy import MazeError
from mazepy.generators import generate
from mazepy.search import SOLVERS, solve
from tests.helpers import drawn, tower
from tests.search.oracles import (
    cost_of,
    costs_by_networkx,
    empty,
    every_kind,
    sample,
    self_avoiding_walks,
    snake,
)

every_solver = pytest.mark.parametrize("name", SOLVERS)
ROOMS = """
    S...#....#...
    ....#....#.#.
    .........#.#.
    ....#......#.
    ##.###.#####.
    ....#....#...
    .#..#.##.#.##
    .........#..G
"""


def check(route, cheapest):
    """Hold a route to the rules, and to its own claims. `cheapest` is None with no route."""
    maze = route.maze
    if not route.path:
        assert cheapest is None or route.gave_up
        assert (route.steps, route.cost) == (None, None)
        assert route.reason
        return
    assert (route.path[0], route.path[-1]) == (maze.start, maze.goal)
    assert route.steps + 1 == len(route.path) == len(set(route.path))
    assert route.cost == pytest.approx(cost_of(maze, route.path))
    assert bool(route.reason) == route.gave_up
    if route.shortest:
        assert route.cost == pytest.approx(cheapest)


@pytest.mark.native
@every_kind
@pytest.mark.heavy
def test_every_solver_agrees_with_networkx(terrain, diagonal):
    rooms = drawn(ROOMS, diagonal)
    lopsided = [empty(1, 60, diagonal), empty(60, 1, diagonal), empty(2, 45, diagonal)]
    for maze in [rooms, *lopsided, *sample(200, 14, terrain, diagonal)]:
        cheapest = costs_by_networkx(maze).get(maze.goal)
        for name in [None, *SOLVERS]:
            route = solve(maze, name, budget=1000)
            check(route, cheapest)
            assert route.shortest or name is not None
            assert not route.gave_up or name in ("brute-force", "wall-follower")


@pytest.mark.parametrize("diagonal", [False, True])
def test_jump_point_search_costs_what_dijkstra_does(diagonal):
    for maze in sample(400, 24, diagonal=diagonal):
        check(solve(maze, "jump-point"), solve(maze, "dijkstra").cost)


@every_kind
@pytest.mark.parametrize("name", ["bfs", "bidirectional", "dead-end-filling"])
def test_the_breadth_first_family_takes_the_fewest_steps_whatever_they_cost(
    name, terrain, diagonal
):
    for maze in sample(30, 3, terrain, diagonal):
        steps = [len(walk) - 1 for walk in self_avoiding_walks(maze) if walk[-1] == maze.goal]
        assert solve(maze, name).steps == min(steps, default=None)


@pytest.mark.parametrize(
    ("picture", "diagonal", "guaranteed"),
    [
        ("S.# #.# #.G", False, set(SOLVERS)),
        ("S9# #.# #.G", True, set(SOLVERS)),
        ("S.G#.. ####..", False, set(SOLVERS)),  # its only loop is out of reach
        ("S.. .#. ..G", False, set(SOLVERS) - {"greedy", "dfs", "wall-follower"}),
        ("S.. ... ..G", True, {"dijkstra", "astar", "jump-point", "brute-force"}),
        ("S.. .#. 5.G", False, {"dijkstra", "astar", "brute-force"}),
    ],
)
def test_each_solver_declares_when_it_is_shortest(picture, diagonal, guaranteed):
    maze = drawn(picture, diagonal)
    assert {name for name, solver in SOLVERS.items() if solver.is_shortest(maze)} == guaranteed
    assert {name for name in SOLVERS if solve(maze, name).shortest} == guaranteed


@every_solver
@pytest.mark.parametrize("picture", [".", "... ... ...", "#.# ... #.#"])
def test_start_equal_to_goal_is_no_steps(name, picture):
    maze = drawn(picture)
    middle = (maze.rows // 2, maze.cols // 2)
    route = solve(replace(maze, start=middle, goal=middle), name)
    assert (route.path, route.steps, route.cost, route.gave_up) == ((middle,), 0, 0, False)


@every_solver
@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("#. ..", "the start (0, 0) is a wall"),
        (".. .#", "the goal (1, 1) is a wall"),
        ("#. .#", "the start (0, 0) and the goal (1, 1) are walls"),
        (".# #.", "walls cut the goal off from the start"),
    ],
)
def test_no_route_comes_with_its_reason(name, picture, reason):
    route = solve(drawn(picture), name, diagonal=True)
    assert (route.path, route.steps, route.cost) == ((), None, None)
    assert (route.reason, route.gave_up) == (reason, False)


@every_solver
@pytest.mark.heavy
def test_a_corridor_of_100_000_cells(name):
    route = solve(snake(201, 1000), name)
    assert route.steps == 101 * 1000 + 100 - 1
    assert route.shortest


@every_solver
def test_a_perfect_maze_has_one_answer(name):
    maze = generate(31, 40, "wilson", seed=5)
    route = solve(maze, name)
    assert route.path == solve(maze).path
    assert route.shortest


def test_a_circling_wall_follower_does_not_claim_that_there_is_no_route():
    route = solve(drawn("S.... ..... ..G.. ..... ....."), "wall-follower")
    assert (route.steps, route.gave_up, route.shortest) == (None, True, False)
    assert "full circle" in route.reason


def test_the_wall_follower_erases_its_loops():
    route = solve(drawn("S.. .#. .#G"), "wall-follower")
    assert route.path == ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2))
    assert route.explored == 9


def test_a_step_costs_the_cell_that_it_enters():
    assert solve(drawn("934")).cost == 7
    assert solve(drawn("99 92", diagonal=True)).cost == pytest.approx(2 * sqrt(2))
    assert solve(drawn(".# ..", diagonal=True)).cost == 2  # no corner is cut


def test_the_diagonal_option_overrides_the_maze():
    assert solve(empty(4, 4), diagonal=True).steps == 3
    assert solve(empty(4, 4, diagonal=True), diagonal=False).steps == 6
    assert solve(empty(4, 4), diagonal=True).maze.diagonal


def test_the_ends_may_be_named():
    maze = drawn("S.. .#. ..G")
    moved = replace(maze, start=(2, 0), goal=(0, 1))
    assert solve(maze, "dfs", start=np.array([2, 0]), goal=[0, 1]) == solve(moved, "dfs")
    assert solve(maze, goal=(0, 1)).path == ((0, 0), (0, 1))
    with pytest.raises(MazeError, match=r"the start \(1, 1\) is a wall"):
        solve(maze, start=(1, 1))
    with pytest.raises(MazeError, match=r"the goal \(-1, 0\) is outside"):
        solve(maze, goal=(-1, 0))


def test_the_default_suits_the_maze():
    assert solve(tower()).algorithm == "bfs"
    assert solve(drawn(".2.")).algorithm == "dijkstra"
    assert solve(tower(), diagonal=True).algorithm == "astar"


def test_better_informed_solvers_do_less_work():
    work = [solve(empty(30, 40), name).explored for name in ("bfs", "astar", "jump-point")]
    assert work == [30 * 40, 30 + 40 - 1, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "a*"}, "no solver 'a\\*'; choose from bfs, "),
        ({"algorithm": ["bfs"]}, "no solver"),
        ({"budget": 0}, "budget"),
        ({"budget": 2.5}, "budget"),
        ({"budget": float("inf")}, "budget"),
        ({"budget": float("nan")}, "budget"),
        ({"budget": "9"}, "budget"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(MazeError, match=message):
        solve(tower(), **options)


def test_an_array_is_not_taken_for_a_maze():
    with pytest.raises(MazeError, match="from_array"):
        solve(np.zeros((3, 3)))


def test_a_route_is_a_value():
    route = solve(tower())
    assert {route} == {pickle.loads(pickle.dumps(route))}


def test_the_classic_outputs():
    route = solve(drawn("#S.# ##.. G#.# ...#"))
    assert route.matrix() == [[-1, 1, 2, -1], [-1, -1, 3, 0], [8, -1, 4, -1], [7, 6, 5, -1]]
    assert route.drawing() == "█☺↓█\n██↓ \nX█↓█\n↑←←█"
    assert solve(empty(3, 3), diagonal=True).drawing() == "☺  \n ↘ \n  X"
    assert solve(drawn("S#G")).drawing() == "☺█X"
    assert solve(drawn("S#G")).matrix() == [[0, -1, 0]]


@pytest.mark.native
def test_a_maze_of_10_000_cells_needs_no_numpy():
    script = """
import sys
from mazepy.generators import GENERATORS, generate
from mazepy.search import SOLVERS, count_routes, flat_distances, measure, route_to_nearest
from mazepy.search.replay import replay
for name in GENERATORS:
    generate(99, 99, name, seed=1)
from mazepy import Maze
maze = Maze(100, 100, bytes([1]) * 10_000, (50, 50), (99, 99))
count_routes(maze), flat_distances(maze), measure(maze), route_to_nearest(maze)
for name in SOLVERS:
    replay(maze, name, budget=100).explain(1)
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
