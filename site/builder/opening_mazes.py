"""The mazes that the plain address opens on: one for each shape of board.

They are made as the site is built, so that the first screen can draw one before Python arrives.
"""

from collections.abc import Iterator
from itertools import product
from math import isqrt
from pathlib import Path

from builder.tools import cached
from mazepy import generate, link, solve
from mazepy.rooms.maze import RoomMaze, with_ends

ROOMS = 180  # about; four panes of them are still solved on the page's own thread
SHORTEST_SIDE = 7
TRIES = 120  # seeds, for each size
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
    short_sides = range(SHORTEST_SIDE, isqrt(ROOMS) + 1)
    wide = {(side, round(ROOMS / side) + more) for side in short_sides for more in (-1, 0, 1)}
    sizes = sorted(wide | {(cols, rows) for rows, cols in wide})
    mazes = (_best(*size) for size in sizes)
    (folder / "links.txt").write_text(" ".join(link(maze)[1:] for maze in mazes))


def _best(rows: int, cols: int) -> RoomMaze:
    """Return the first maze that meets every aim; or else the one that comes nearest."""
    worths = {}
    for maze in _candidates(rows, cols):
        worths[maze] = _worth(maze)
        if worths[maze] >= 1:
            break
    return max(worths, key=worths.__getitem__)


def _candidates(rows: int, cols: int) -> Iterator[RoomMaze]:
    """Yield mazes that lead from the middle of one short side to the middle of the other."""
    row, col = rows // 2, cols // 2
    start, goal = ((row, 0), (row, cols - 1)) if cols > rows else ((0, col), (rows - 1, col))
    for seed in range(TRIES):
        maze = generate(rows, cols, "growing-tree", seed=seed, braid=BRAID, tiling="square")
        yield with_ends(_without_bare_corners(maze), start, goal)


def _without_bare_corners(maze: RoomMaze) -> RoomMaze:
    """A corner that no wall touches looks like a speck. Shut a door beside each."""
    for row, col in product(range(maze.rows - 1), range(maze.cols - 1)):
        between = {(row, col + 1), (row + 1, col)}
        if between <= {*maze.neighbors((row, col))} & {*maze.neighbors((row + 1, col + 1))}:
            maze = maze.with_doors([((row, col), (row, col + 1))], is_open=False)
    return maze


def _worth(maze: RoomMaze) -> float:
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
