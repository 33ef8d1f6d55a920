"""The mazes that the plain address opens on: one for each shape of board.

They are made as the site is built, so that the first screen can draw one before Python arrives.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from builder.tools import cached
from mazepy import Maze, generate, link, solve
from mazepy.maze import DIRECTIONS, WALL

CELLS = 660  # about; four panes of them are still solved on the page's own thread
SHORTEST_SIDE = 13
TRIES = 100  # seeds, for each size
BRAID = 0.6

# What makes a maze worth showing.
WINDING = 1.6  # the route's length, as a multiple of the straight way across
INSIDE = 0.9  # the share of the route that is off the border
SAVING = 1.5  # what breadth-first search explores, as a multiple of what A* does
DETOURS = {"greedy": 1.1, "dfs": 1.5}  # their routes, as multiples of the shortest


def opening_mazes() -> str:
    """Return the links' fragments, with spaces between. A seed's maze never changes."""
    return (cached("opening", [Path(__file__)], _write) / "links.txt").read_text()


def _write(folder: Path) -> None:
    short_sides = range(SHORTEST_SIDE, int(CELLS**0.5) + 2, 2)
    wide = {(side, (CELLS // side | 1) + more) for side in short_sides for more in (-2, 0, 2)}
    sizes = sorted(wide | {(cols, rows) for rows, cols in wide})
    mazes = (max(_candidates(*size), key=_worth) for size in sizes)
    (folder / "links.txt").write_text(" ".join(link(maze)[1:] for maze in mazes))


def _candidates(rows: int, cols: int) -> Iterator[Maze]:
    """Yield mazes that lead from the middle of one short side to the middle of the other."""
    row, col = (rows // 2) & ~1, (cols // 2) & ~1
    start, goal = ((row, 0), (row, cols - 1)) if cols > rows else ((0, col), (rows - 1, col))
    for seed in range(TRIES):
        maze = generate(rows, cols, "growing-tree", seed=seed, braid=BRAID)
        yield replace(_without_lone_posts(maze), start=start, goal=goal)


def _without_lone_posts(maze: Maze) -> Maze:
    """A post with no wall on it looks like a speck. Shut a door beside each."""
    cells = bytearray(maze.cells)
    for row, col in product(range(1, maze.rows, 2), range(1, maze.cols, 2)):
        doors = [(row + down) * maze.cols + col + across for down, across in DIRECTIONS[:4]]
        if all(cells[door] for door in doors):
            cells[doors[0]] = WALL
    return replace(maze, cells=bytes(cells))


def _worth(maze: Maze) -> float:
    """Return how near a maze comes to the aim that it misses by most. At 1, it meets them all."""
    bfs = solve(maze, "bfs")
    length = len(bfs.path)
    inside = sum(0 < row < maze.rows - 1 and 0 < col < maze.cols - 1 for row, col in bfs.path)
    return min(
        length / max(maze.rows, maze.cols) / WINDING,
        inside / length / INSIDE,
        bfs.explored / solve(maze, "astar").explored / SAVING,
        *(len(solve(maze, name).path) / length / aim for name, aim in DETOURS.items()),
    )
