"""Slow, obvious statements of the rules, which share no code with the solvers."""

import random
from functools import lru_cache
from itertools import pairwise, product
from math import hypot

import pytest

from mazepy import Maze
from tests.helpers import random_maze

STRAIGHT = [(-1, 0), (0, -1), (0, 1), (1, 0)]
SLANTED = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

every_kind = pytest.mark.parametrize(
    ("terrain", "diagonal"),
    list(product([False, True], repeat=2)),
    ids=["plain", "diagonal", "terrain", "both"],
)


@lru_cache(maxsize=4096)  # each solver's route asks about the same cells
def steps_from(maze, cell):
    """Return {neighbour: cost of the step}, in the order in which brute force tries them."""
    row, col = cell
    return {
        (row + down, col + across): maze.cost((row + down, col + across)) * hypot(down, across)
        for down, across in STRAIGHT + SLANTED * maze.diagonal
        if all(map(maze.is_open, product((row, row + down), (col, col + across))))
    }


def cost_of(maze, path):
    """Add up a path, raising KeyError at a step that the rules forbid."""
    return sum(steps_from(maze, cell)[after] for cell, after in pairwise(path))


def self_avoiding_walks(maze, path=None):
    """Yield the route so far each time that the classic recursion enters a cell."""
    path = path or (maze.start,)
    yield path
    if path[-1] != maze.goal:
        for cell in steps_from(maze, path[-1]):
            if cell not in path:
                yield from self_avoiding_walks(maze, (*path, cell))


def graph_of(maze):
    networkx = pytest.importorskip("networkx")
    graph = networkx.DiGraph()
    for cell in filter(maze.is_open, product(range(maze.rows), range(maze.cols))):
        graph.add_node(cell)
        graph.add_weighted_edges_from((cell, *step) for step in steps_from(maze, cell).items())
    return graph


def costs_by_networkx(maze):
    networkx = pytest.importorskip("networkx")
    if not maze.is_open(maze.start):
        return {}
    return networkx.single_source_dijkstra_path_length(graph_of(maze), maze.start)


def sample(count, longest, terrain=False, diagonal=False):
    """Yield seeded mazes of every shape and density, whose ends are open."""
    rng = random.Random(count * longest)
    while count:
        rows, cols = rng.randint(1, longest), rng.randint(1, longest)
        walls = rng.choice([0, 0.1, 0.2, 0.3, 0.4])
        maze = random_maze(rng, rows, cols, walls, terrain, diagonal)
        if maze.is_open(maze.start) and maze.is_open(maze.goal):
            count -= 1
            yield maze


def empty(rows, cols, diagonal=False):
    return Maze(rows, cols, b"\1" * (rows * cols), (0, 0), (rows - 1, cols - 1), diagonal)


def snake(rows, cols):
    """One corridor that winds through every other row; `rows` is 1 more than a multiple of 4."""
    hall, gap = b"\1" * cols, bytes(cols - 1)
    cells = (hall + gap + b"\1" + hall + b"\1" + gap) * (rows // 4) + hall
    return Maze(rows, cols, cells, (0, 0), (rows - 1, cols - 1))
