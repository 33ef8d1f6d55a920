"""The mazes that the plain address opens on: one for each shape of board.

They are made as the site is built, so that the first screen can draw one before Python arrives.
"""

from dataclasses import replace
from itertools import count

from mazepy import Maze, generate, solve

CELLS = 560  # about; a phone's finger can still hit one


def opening_mazes() -> list[Maze]:
    short_sides = range(11, int(CELLS**0.5) + 2, 2)
    wide = {(side, (CELLS // side | 1) + more) for side in short_sides for more in (-2, 0, 2)}
    sizes = wide | {(cols, rows) for rows, cols in wide}
    return [_telling_maze(rows, cols) for rows, cols in sorted(sizes)]


def _telling_maze(rows: int, cols: int) -> Maze:
    """Find a maze on which A* saves much work, and hastier solvers go the long way round."""
    start = (rows // 4 & ~1, cols // 4 & ~1)
    for seed in count():
        maze = replace(generate(rows, cols, "backtracker", seed=seed, braid=0.8), start=start)
        bfs, astar, greedy, dfs = (solve(maze, name) for name in ("bfs", "astar", "greedy", "dfs"))
        detours = [(route.steps or 0) / (bfs.steps or 1) for route in (greedy, dfs)]
        if bfs.explored >= 1.7 * astar.explored and detours[0] > 1.1 and detours[1] > 1.5:
            break
    return maze
