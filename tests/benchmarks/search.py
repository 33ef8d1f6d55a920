"""The default `solve`, path included, beside other Python path finders."""

import random
from statistics import geometric_mean
from time import process_time

import numpy as np

from mazepy import Maze
from mazepy.generators import generate
from mazepy.search import solve

SIDE = 1023


def mazes():
    """A perfect maze, 25% random walls and an empty grid, each solvable corner to corner."""
    empty = np.zeros((SIDE, SIDE), int)
    rng = random.Random(1)
    while True:
        walls = np.array([rng.random() < 0.25 for _ in range(SIDE * SIDE)]).reshape(SIDE, SIDE)
        if solve(scattered := Maze.from_array(walls)).path:
            break
    return {
        "Perfect maze": generate(SIDE, SIDE, "backtracker", seed=1),
        "25% walls": scattered,
        "Empty": Maze.from_array(empty),
    }


# Each contender starts from its own natural input, and returns the path.


def with_mazepy(maze):
    return lambda: solve(maze).path


def with_scipy(maze):
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    floor = maze.to_array() == 0

    def run():
        number = np.arange(floor.size, dtype=np.int32).reshape(floor.shape)
        across = number[:, :-1][floor[:, :-1] & floor[:, 1:]]
        down = number[:-1][floor[:-1] & floor[1:]]
        edges = np.concatenate([across, down]), np.concatenate([across + 1, down + maze.cols])
        graph = csr_array((np.ones(len(edges[0])), edges), shape=(floor.size, floor.size))
        parents = breadth_first_order(graph, 0, directed=False)[1].data
        path = [floor.size - 1]
        while path[-1]:
            path.append(parents[path[-1]])
        return [divmod(index, maze.cols) for index in reversed(path)]

    return run


def with_pyastar2d(maze):
    from pyastar2d import astar_path

    weights = np.where(maze.to_array(), np.inf, 1).astype(np.float32)
    return lambda: astar_path(weights, maze.start, maze.goal)


def with_pathfinding(maze):
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    matrix = maze.to_array(wall=0).tolist()

    def run():
        grid = Grid(matrix=matrix)
        ends = (grid.node(col, row) for row, col in (maze.start, maze.goal))
        return AStarFinder().find_path(*ends, grid)[0]

    return run


CONTENDERS = {
    "mazepy": (with_mazepy, 7),
    "SciPy csgraph, breadth-first": (with_scipy, 7),
    "pyastar2d (C++)": (with_pyastar2d, 7),
    "python-pathfinding, A*": (with_pathfinding, 1),
}


def best_time(run, cells, repeats):
    times = []
    for _ in range(repeats):
        began = process_time()
        path = run()
        times.append(process_time() - began)
        if len(path) != cells:
            raise AssertionError(f"a path of {len(path)} cells, where the shortest has {cells}")
        del path
    return min(times)


def main():
    cases = mazes()
    print(f"| {SIDE}x{SIDE}, CPU ms | {' | '.join(cases)} | Geometric mean | Ratio to mazepy |")
    print("|---" + "|--:" * (len(cases) + 2) + "|")
    means = {}
    for name, (prepare, repeats) in CONTENDERS.items():
        try:
            times = [best_time(prepare(m), len(solve(m).path), repeats) for m in cases.values()]
        except ImportError:
            print(f"| {name}: not installed {'| ' * (len(cases) + 2)}|")
            continue
        means[name] = geometric_mean(times)
        figures = " | ".join(f"{1000 * time:,.0f}" for time in [*times, means[name]])
        print(f"| {name} | {figures} | {means[name] / means['mazepy']:.2f} |", flush=True)
