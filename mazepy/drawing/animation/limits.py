"""How much an animation may hold."""

from mazepy.errors import MazeError
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze

MOST_BYTES = 20_000_000
MOST_CELLS = 1025**2  # in all panes together
MOST_ROOMS = 256**2  # likewise, with a tiling
MOST_PANES = 10
MOST_SECONDS = 120


def check_panes(maze: AnyMaze, panes: int) -> None:
    """Refuse what is too large to draw. Call this before solving."""
    if not 1 <= panes <= MOST_PANES:
        raise MazeError(msg("a race has from 1 to {limit} solvers", limit=MOST_PANES))
    limit = MOST_ROOMS if isinstance(maze, RoomMaze) else MOST_CELLS
    if panes * len(maze.cells) > limit:
        raise MazeError(
            msg(
                "an animation shows up to {limit:,} cells in all, and this would have {cells:,}",
                limit=limit,
                cells=panes * len(maze.cells),
            )
        )
