"""The thin-wall look, for mazes that are a lattice of rooms."""

from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import Rooms, rooms_of

WALLS = ("blocks", "thin")
NOT_OF_ROOMS = msg("this maze is not a lattice of rooms, so its walls were drawn as blocks")


def rooms_to_draw(maze: Maze, walls: str) -> Rooms | None:
    """Return the maze's rooms if `walls` asks for thin walls and the maze allows them."""
    if not isinstance(walls, str) or walls not in WALLS:
        raise MazeError(msg("walls are 'blocks' or 'thin', not {given}", given=repr(walls)))
    return rooms_of(maze) if walls == "thin" else None
