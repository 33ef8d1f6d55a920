"""Whether a maze of rooms is shown with thin walls."""

from app.state.settings import Settings, one_of
from mazepy.maze import Maze
from mazepy.rooms import Rooms, rooms_of

FEWEST_ROOMS = 9  # a smaller grid may be a lattice by chance

# Left unsaid, it means blocks. "blocks" says that the user chose them, for new mazes too.
WALLS = one_of("walls", ("thin", "blocks"), "")


def thin_rooms(maze: Maze, settings: Settings) -> Rooms | None:
    """Return the maze's rooms if it is to be drawn with thin walls."""
    return rooms_of(maze) if settings[WALLS] == "thin" else None


def with_thin_walls(settings: Settings, maze: Maze) -> Settings:
    """Return the settings for a new maze: thin walls if it has rooms, unless blocks were chosen."""
    if settings[WALLS] == "blocks":
        return settings
    rooms = rooms_of(maze)
    is_of_rooms = rooms is not None and rooms.rows * rooms.cols >= FEWEST_ROOMS
    return settings.changed(WALLS, "thin" if is_of_rooms else "")
