"""Blocks or thin walls: a square maze can be either, a grid of cells or a maze of rooms."""

from app.state.settings import STEP, VIEW, Settings, flag, one_of
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze, Tiling, as_blocks, as_rooms, rooms_of
from mazepy.rooms.tilings.square import Square

FEWEST_ROOMS = 9  # a smaller grid may look like rooms by chance
MOST_ROOMS = 100_000  # more would take many seconds to draw

# "blocks" says that the user chose them, for new mazes too. Release 1.1 drew thin walls over a grid
# of blocks, and its links say "thin".
WALLS = one_of("walls", ("thin", "blocks"), "")
OUTER_WALL = flag("outer")  # the grid that these rooms came from had one

_SAME_IN_ROOMS = {"bfs", "dfs", "dijkstra"}  # the solvers that break ties alike in both forms


def check_room_count(tiling: Tiling) -> None:
    if tiling.rows * tiling.cols > MOST_ROOMS:
        problem = msg(
            "this maze has too many rooms for the page, which draws about {most:,}; the mazepy "
            "command can make, solve and draw it",
            most=MOST_ROOMS,
        )
        raise MazeError(problem)


def is_square(maze: AnyMaze) -> bool:
    """Tell whether a maze is of blocks, or can be shown so."""
    return isinstance(maze, Maze) or isinstance(maze.tiling, Square)


def in_rooms(maze: Maze, settings: Settings) -> tuple[RoomMaze, Settings] | None:
    """Return a grid as rooms, if it has any that the page can show."""
    lattice = rooms_of(maze)
    if not lattice or lattice.rows * lattice.cols > MOST_ROOMS or not (rooms := as_rooms(maze)):
        return None
    return rooms, settings.changed(OUTER_WALL, lattice.top == lattice.left == 1)


def in_blocks(maze: RoomMaze, settings: Settings) -> tuple[Maze, Settings]:
    return as_blocks(maze, settings[OUTER_WALL]), settings.changed(OUTER_WALL, False)


def as_new(maze: AnyMaze, settings: Settings) -> tuple[AnyMaze, Settings]:
    """Return a new maze as it is first shown: in rooms if it can be, unless blocks were chosen."""
    settings = settings.changed(OUTER_WALL, False)
    shown = None if settings[WALLS] == "blocks" else _exactly_in_rooms(maze, settings)
    return shown if shown and len(shown[0].cells) >= FEWEST_ROOMS else (maze, settings)


def as_shown(maze: AnyMaze, settings: Settings) -> tuple[AnyMaze, Settings]:
    """Return the maze of a link or a work as the page shows it, or refuse it.

    A grid with thin walls becomes rooms, unless the route, the outcome or the step could change.
    """
    if isinstance(maze, RoomMaze):
        if is_square(maze) and len(maze.cells) > MOST_ROOMS:
            return in_blocks(maze, settings)
        check_room_count(maze.tiling)
    if settings[WALLS] != "thin":
        return maze, settings
    texts, settings = settings.texts, settings.changed(WALLS, WALLS.default)
    solvers = {texts.get("solver", "bfs"), *texts.get("rivals", "bfs").split(".")}
    counts_cells = settings[VIEW] in ("meet", "code") or settings[STEP] is not None
    if counts_cells or not solvers <= _SAME_IN_ROOMS:
        return maze, settings
    return _exactly_in_rooms(maze, settings) or (maze, settings)


def _exactly_in_rooms(maze: AnyMaze, settings: Settings) -> tuple[RoomMaze, Settings] | None:
    """Return a grid as rooms, if that loses nothing."""
    shown = in_rooms(maze, settings) if isinstance(maze, Maze) else None
    return shown if shown and in_blocks(*shown)[0] == maze else None
