"""The mazes that the plain address opens on: one for each shape of board.

They are made as the site is built, so that the first screen can draw one before Python arrives.
"""

from dataclasses import replace
from itertools import count, product
from pathlib import Path

from builder.tools import cached
from mazepy import Maze, generate, link, solve
from mazepy.walker import DELTAS

CELLS = 660  # about; four panes of them are still solved on the page's own thread


def opening_mazes() -> str:
    """Return the links' fragments, with spaces between. A seed's maze never changes."""
    return (cached("opening", [Path(__file__)], _write) / "links.txt").read_text()


def _write(folder: Path) -> None:
    short_sides = range(11, int(CELLS**0.5) + 2, 2)
    wide = {(side, (CELLS // side | 1) + more) for side in short_sides for more in (-2, 0, 2)}
    sizes = sorted(wide | {(cols, rows) for rows, cols in wide})
    (folder / "links.txt").write_text(" ".join(link(_telling_maze(*size))[1:] for size in sizes))


def _telling_maze(rows: int, cols: int) -> Maze:
    """Find a maze on which A* saves much work, and hastier solvers go the long way round."""
    row, col = rows // 2 & ~1, cols // 2 & ~1
    start, goal = ((row, 0), (row, cols - 1)) if cols > rows else ((0, col), (rows - 1, col))
    mazes = (
        replace(generate(rows, cols, "backtracker", seed=seed, braid=0.7), start=start, goal=goal)
        for seed in count()
    )
    return next(filter(_is_telling, mazes))


def _is_telling(maze: Maze) -> bool:
    posts = product(range(1, maze.rows, 2), range(1, maze.cols, 2))
    if any(all(maze.is_open((r + down, c + across)) for down, across in DELTAS) for r, c in posts):
        return False  # a post with no wall on it looks like a speck
    bfs = solve(maze, "bfs")

    def detour(solver: str) -> float:
        return len(solve(maze, solver).path) / len(bfs.path)

    saves_work = bfs.explored >= 1.55 * solve(maze, "astar").explored
    return saves_work and detour("greedy") > 1.1 and detour("dfs") > 1.5
