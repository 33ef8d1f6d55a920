"""Solving, paths included, beside other Python path finders and on hostile shapes."""

import os
import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from time import process_time
from timeit import repeat

import numpy as np

from mazepy import Maze, distances, generate, load, solve, solve_many
from mazepy.search import SOLVERS
from tests.helpers import CORPUS, ROOT, tower
from tests.search import shapes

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


def corner_to_corner():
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
    if compiled := means.get("pyastar2d (C++)"):
        print(f"\nOne query takes {means['mazepy'] / compiled:.1f} times pyastar2d's time.")


def seconds(run, repeats=3, number=1):
    return min(repeat(run, timer=process_time, repeat=repeats, number=number)) / number


def table(*head):
    print(f"\n| {' | '.join(head)} |\n|---{'|--:' * (len(head) - 1)}|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def compiled_peers(maze):
    """Return pyastar2d's and tcod's answer to one query, each with its map already set up."""
    from pyastar2d import astar_path
    from tcod.path import AStar

    costs = np.frombuffer(maze.cells, np.int8).reshape(maze.rows, maze.cols)
    weights = np.where(costs, costs, np.inf).astype(np.float32)
    finder = AStar(costs, diagonal=2**0.5 if maze.diagonal else 0)
    return (
        lambda start, goal: astar_path(weights, start, goal, allow_diagonal=maze.diagonal),
        lambda start, goal: finder.get_path(*start, *goal),
    )


def random_queries(maze):
    """Return the CPU seconds of mazepy, pyastar2d and tcod, on 256 pairs that have a route."""
    cells = list(map(tuple, np.argwhere(distances(maze) < np.inf).tolist()))
    rng = random.Random(1)
    pairs = [(rng.choice(cells), rng.choice(cells)) for _ in range(256)]
    pyastar2d, tcod = compiled_peers(maze)
    runs = [
        lambda: solve_many(maze, pairs),
        lambda: [pyastar2d(*pair) for pair in pairs],
        lambda: [tcod(*pair) for pair in pairs],
    ]
    if not maze.diagonal:  # the peers cut corners
        assert [route.cost for route in runs[0]()] == [
            sum(maze.cost(cell) for cell in path[1:]) for path in runs[1]()
        ]
    rounds = [[seconds(run, 1) for run in runs] for _ in range(3)]
    return [min(times) for times in zip(*rounds, strict=True)]


def many_queries():
    published = {"Game map lak304d": "lak304d.map", "Maze maze512-1-0": "maze512-1-0.map"}
    files = {name: CORPUS / "movingai" / file for name, file in published.items()}
    caves, rng = generate(256, 256, "caves", seed=1), random.Random(1)
    maps = {name: load(file) for name, file in files.items() if file.exists()} | {
        "Perfect maze, 255x255": generate(255, 255, seed=1),
        "Braided maze, 255x255": generate(255, 255, "braid", seed=1),
        "Caves, 256x256": caves,
        "Caves, 512x512": generate(512, 512, "caves", seed=1),
        "Scattered walls, 256x256": generate(256, 256, "random", seed=1),
        "Caves with diagonals": replace(caves, diagonal=True),
        "Caves with terrain": replace(
            caves, cells=bytes(cell and rng.randint(1, 9) for cell in caves.cells)
        ),
    }

    def report(name, ours, *theirs):
        figures = (f"{1000 * time:,.0f}" for time in (ours, *theirs))
        row(name, *figures, *(f"{ours / time:.2f}" for time in theirs))

    table("256 queries, CPU ms", "mazepy", "pyastar2d", "tcod", "To pyastar2d", "To tcod")
    times = []
    for name, maze in maps.items():
        times.append(random_queries(maze))
        report(name, *times[-1])
    means = map(geometric_mean, zip(*times, strict=True))
    report(f"**Geometric mean of all {len(maps)}**", *means)


def near_queries():
    table("9 steps apart, CPU ms", "mazepy", "With diagonals", "pyastar2d", "tcod")
    ends = {"start": (100, 100), "goal": (104, 105)}
    for side in (512, 1024, 4096):
        plain, diagonal = (shapes.shaped(shapes.split, side, each) for each in (False, True))
        runs = [partial(solve, maze, **ends) for maze in (plain, diagonal)]
        runs += [partial(peer, **ends) for peer in compiled_peers(plain)]
        row(f"{side}x{side}", *(f"{1000 * seconds(run, 5, 5):.2f}" for run in runs))


def brute_force():
    with tempfile.TemporaryDirectory() as folder:
        compiled, source = Path(folder, "baseline"), Path(__file__).with_name("counting_baseline.c")
        flags = ["-O2", "-DROWS=5", "-DCOLS=5"]
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", compiled], check=True)
        rounds = [
            (
                seconds(partial(solve, tower(), "brute-force"), 1),
                float(subprocess.check_output([compiled]).split()[2]),
            )
            for _ in range(7)
        ]
    ours, unit = map(min, zip(*rounds, strict=True))
    table("Brute force", "CPU seconds", "T", "In T")
    row("The tower", f"{ours:.2f}", f"{unit:.3f}", f"{ours / unit:.1f}")


def no_route():
    names = [None, "bidirectional", "jump-point", "bfs", "dijkstra"]
    table("1024x1024, diagonals, CPU ms", *(f"`{name}`" if name else "Default" for name in names))
    for title, shape in {"Goal shut off": shapes.shut_off, "Split in two": shapes.split}.items():
        maze = shapes.shaped(shape, 1024, diagonal=True)
        row(title, *(f"{1000 * seconds(partial(solve, maze, name), 2):,.1f}" for name in names))


def hostile_shapes():
    """Each solver's worst shape, at a side and at four times that side."""
    table("CPU µs a cell", "Worst shape", "128x128", "512x512")
    small = {
        (shape, diagonal): shapes.shaped(shape, 128, diagonal)
        for shape in shapes.SHAPES
        for diagonal in (False, True)
    }

    def micros(maze, name):
        size = len(maze.cells)
        return 1e6 * seconds(partial(solve, maze, name, budget=size), 1) / size

    for name in SOLVERS:
        shape, diagonal = worst = max(small, key=lambda key: micros(small[key], name))
        mazes = small[worst], shapes.shaped(shape, 512, diagonal)
        title = shape.__name__.replace("_", " ") + (", diagonals" if diagonal else "")
        row(f"`{name}`", title, *(f"{micros(maze, name):.1f}" for maze in mazes))
    mazes = (shapes.shaped(shapes.pillars, side) for side in (128, 512))
    row("`jump-point`", "(pillars)", *(f"{micros(maze, 'jump-point'):.1f}" for maze in mazes))


LONGEST_ROUTE = """
import resource, sys, mazepy
route = mazepy.solve(mazepy.Maze(4096, 4096, bytes([1]) * 4096**2, (0, 0), (4095, 0)), "dfs")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(route.steps, peak >> (20 if sys.platform == "darwin" else 10))
"""


def memory():
    steps, peak = subprocess.check_output([sys.executable, "-c", LONGEST_ROUTE], cwd=ROOT).split()
    table("4096x4096", "Steps", "Peak memory")
    row("`dfs` through every cell", f"{int(steps):,}", f"{int(peak)} MB")


def main():
    memory()  # first, because a new process inherits the peak of this one
    for part in (
        corner_to_corner,
        many_queries,
        near_queries,
        brute_force,
        no_route,
        hostile_shapes,
    ):
        print()
        try:
            part()
        except ImportError as error:
            print(f"{error.name} is not installed")
