"""Each listing does what the fast solver of its name does."""

import random
from itertools import product

import pytest

from mazepy import Maze, generate, meet, solve
from mazepy.checking.answers import kinds_defined
from mazepy.checking.listings import TITLES, listing
from mazepy.search import SOLVERS
from mazepy.search.replay import replay
from tests.helpers import random_maze

SOLVER_LISTINGS = [name for name in TITLES if name in SOLVERS]
# The line of each listing that works on a cell, after which `cell` is noted.
WORK = {
    "bfs": "cell = queue.popleft()",
    "dfs": "came_from[cell] = parent",
    "brute-force": "route.append(cell)",
    "wall-follower": "cell = beside(cell, heading)",
}


def function(source, name="solve", **names):
    exec(source, names)
    return names[name]


def mazes(name, terrain, diagonal):
    rng, side = random.Random(1), 4 if name == "brute-force" else 9
    made = [generate(7, 9, "braid", seed=2)]
    for _ in range(60):
        size = rng.randint(1, side), rng.randint(1, side)
        made.append(random_maze(rng, *size, 0.25, terrain, diagonal))
    return [maze for maze in made if maze.is_open(maze.start) and maze.is_open(maze.goal)]


def test_the_textbook_solvers_have_listings():
    assert len(SOLVER_LISTINGS) == 7


@pytest.mark.parametrize("terrain", [False, True])
@pytest.mark.parametrize("name", SOLVER_LISTINGS)
def test_the_same_route_and_order_of_cells(name, terrain):
    order, work = [], WORK.get(name, "done.add(cell)")
    solver = function(listing(name).replace(work, f"{work}; note(cell)", 1), note=order.append)
    for maze in mazes(name, terrain, diagonal=False):
        order[:] = [maze.start] if name == "wall-follower" else []
        path, fast = solver(maze), replay(maze, name)
        assert tuple(path or ()) == fast.route.path
        heads = [divmod(fast.frame(step).head, maze.cols) for step in range(1, fast.length)]
        assert (order[:-1], len(order)) == (heads, fast.length)


@pytest.mark.parametrize("name", SOLVER_LISTINGS)
def test_with_diagonals_only_rounding_breaks_ties_differently(name):
    solver = function(listing(name))
    for maze in mazes(name, terrain=True, diagonal=True):
        ours, fast = solve(maze, solver), solve(maze, name)
        if name in ("dijkstra", "astar", "brute-force"):
            assert ours.cost == pytest.approx(fast.cost)
        else:
            assert ours.path == fast.path


def test_the_meeting_listing_follows_the_book():
    meets = function(listing("meets"), "meets")
    grids = [Maze(3, 3, bytes(cells), (0, 0), (2, 2)) for cells in product((0, 1), repeat=9)]
    assert [meets(maze) for maze in grids] == [meet(maze).outcome == "meet" for maze in grids]
    assert sum(map(meets, grids)) == 33


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ("def solve(maze):\n    def walk(cell):", {"solve"}),
        ("def  meets (grid\r\ndef walk(", {"meets", "walk"}),
        ("# def meets(grid):\ndef solver(maze):\nsolve = 1", set()),
    ],
)
def test_a_programs_kind_is_told_from_its_text(source, kinds):
    assert kinds_defined(source) == kinds
