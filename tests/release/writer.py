"""Run with a release on the path: write all that it can store, at random, into a folder."""

import json
import pickle
import random
import sys
import warnings
from dataclasses import asdict
from itertools import product
from pathlib import Path

import mazepy

IS_FIRST = mazepy.__version__ == "1.0.0"
EXTENSIONS = (".txt", ".csv", ".json", ".map", ".png")
SOLVERS = ("bfs", "astar", "dfs", "greedy", "jump-point", "wall-follower", "dijkstra")
GENERATORS = "backtracker prim kruskal wilson division eller caves random braid".split()  # noqa: SIM905


def random_maze(rng):
    rows, cols = rng.randint(1, 9), rng.randint(1, 9)
    if rng.random() < 0.3:
        return mazepy.generate(rows, cols, rng.choice(GENERATORS), seed=rng.randrange(999))
    walls, most = rng.choice([0, 0.2, 0.5, 0.9]), rng.choice([1, 1, 1, 9])
    cells = bytes(0 if rng.random() < walls else rng.randint(1, most) for _ in range(rows * cols))
    ends = [divmod(rng.randrange(rows * cols), cols) for _ in range(2)]
    start, goal = ends if rng.random() < 0.6 else [(0, 0), (rows - 1, cols - 1)]
    return mazepy.Maze(rows, cols, cells, start, goal, rng.random() < 0.15)


def plain(maze):
    return [maze.rows, maze.cols, maze.cells.hex(), maze.start, maze.goal, maze.diagonal]


def files(rng, folder):
    """Each file's name, and the maze that this release reads from it."""
    for index in range(120):
        maze = random_maze(rng)
        item = rng.choice([maze, mazepy.solve(maze, rng.choice(SOLVERS)), mazepy.meet(maze)])
        for extension in EXTENSIONS if index % 4 == 0 else EXTENSIONS[:-1]:
            path = folder / f"{index}{extension}"
            mazepy.save(item, path)
            yield path.name, plain(mazepy.load(path))
    for index in range(0 if IS_FIRST else 24):  # thin walls, and SVG
        mask = rng.choice([None, None, "heart"])
        maze = mazepy.generate(rng.choice([13, 14]), 15, seed=index, braid=0.3, mask=mask)
        item = rng.choice([maze, mazepy.solve(maze), mazepy.meet(maze)])
        for walls, extension in product(["thin", "blocks"], ["txt", "png", "svg"]):
            mazepy.save(item, path := folder / f"{walls}{index}.{extension}", walls=walls)
            yield path.name, plain(mazepy.load(path))


def sets(rng, folder):
    for index in range(0 if IS_FIRST else 6):
        size = rng.randint(5, 12), rng.randint(5, 12)
        mazes = [mazepy.generate(*size, name, seed=index) for name in rng.sample(GENERATORS, 4)]
        mazepy.save_many(mazes, path := folder / f"set{index}.npz")
        yield path.name, [plain(maze) for maze in mazepy.load_many(path)]


class Stop(Exception):  # noqa: N818
    pass


def checkpoints(rng, folder):
    counts = [(5, 5, "sweep"), (4, 6, "sweep"), (4, 4, "frontier"), (3, 5, "frontier")]
    counts = [(*each, {}) for each in counts]
    if not IS_FIRST:
        counts += [
            (6, 4, "sweep", {"rule": mazepy.Rule(hands=("left", "right"), passing=True)}),
            (5, 3, "frontier", {"rule": mazepy.Rule(until="home"), "charts": True}),
        ]
    for rows, cols, method, options in counts:
        census = asdict(mazepy.count(rows, cols, method, **options))
        for limit in rng.uniform(0.3, 0.9), 2:
            path = folder / f"{rows}x{cols}-{method}-{limit}.checkpoint"

            def stop(fraction, limit=limit):
                if fraction > limit:
                    raise Stop

            try:  # noqa: SIM105
                mazepy.count(rows, cols, method, checkpoint=path, progress=stop, **options)
            except Stop:
                pass
            yield path.name, census


def main(folder, seed):
    rng = random.Random(seed)
    warnings.simplefilter("ignore")
    mazes = [random_maze(rng) for _ in range(100)]
    items = [mazes[0], mazepy.solve(mazes[0]), mazepy.meet(mazes[0]), mazepy.count(3, 3)]
    (folder / "items.pickle").write_bytes(pickle.dumps([*items, mazepy.read("S.G")]))
    index = {
        "package": mazepy.__file__,
        "files": dict(files(rng, folder)),
        "sets": dict(sets(rng, folder)),
        "links": {mazepy.link(maze, "https://example.org/m/"): plain(maze) for maze in mazes},
        "checkpoints": dict(checkpoints(rng, folder)),
        "seeds": {
            name: plain(mazepy.generate(12, 17, name, seed=seed, braid=0.3)) for name in GENERATORS
        },
    }
    (folder / "index.json").write_text(json.dumps(index))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
