"""How much an animation may hold."""

from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg

MOST_BYTES = 20_000_000
MOST_CELLS = 1025**2  # in all panes together
MOST_PANES = 10
MOST_SECONDS = 120


def check_panes(maze: Maze, panes: int) -> None:
    """Refuse what is too large to draw. Call this before solving."""
    if not 1 <= panes <= MOST_PANES:
        raise MazeError(msg("a race has from 1 to {limit} solvers", limit=MOST_PANES))
    if panes * len(maze.cells) > MOST_CELLS:
        raise MazeError(
            msg(
                "an animation shows up to {limit:,} cells in all, and this would have {cells:,}",
                limit=MOST_CELLS,
                cells=panes * len(maze.cells),
            )
        )
