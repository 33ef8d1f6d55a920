"""What a format cannot keep, told without writing anything."""

from mazepy.drawing.scene import NOT_OF_ROOMS, rooms_to_draw
from mazepy.formats.mms import MMS_FORMATS, lost_in_mms
from mazepy.formats.table import unmarked_ends
from mazepy.maze import Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze, Rooms, as_grid

_DRAWN = ("text", "txt", "png", "svg", "pdf")  # the others hold data, and have no look


def grid_for(maze: AnyMaze, format: str) -> Maze:
    """Return the maze for a format that holds only a grid."""
    return as_grid(maze, msg("the format {name}, unlike json,", name=format))


def thin_rooms(maze: AnyMaze, format: str, walls: str) -> Rooms | None:
    """Return a grid's rooms if its file gets thin walls, and otherwise None."""
    rooms = rooms_to_draw(maze, walls)
    if rooms is None or format not in _DRAWN:
        return None
    is_on_post = any(y % 2 == x % 2 == 0 for y, x in map(rooms.in_plan, (maze.start, maze.goal)))
    return None if format == "png" and is_on_post else rooms  # the mark would hide the doors


def losses(
    maze: AnyMaze, format: str, walls: str, *, has_route: bool = False, has_trails: bool = False
) -> tuple[str, ...]:
    """Return a clause for each thing that would be missing from the file."""
    if format in MMS_FORMATS:
        return lost_in_mms(maze, format, has_route or has_trails)
    if format == "map":
        return _lost_in_a_map(grid_for(maze, format), has_route, has_trails)
    if isinstance(maze, RoomMaze) or thin_rooms(maze, format, walls):
        return ()
    lost = []
    if format in ("text", "txt", "csv") and (has_route or has_trails) and has_terrain(maze):
        lost.append(msg("terrain costs are left out, since a cell shows either its cost or a path"))
    if walls == "thin" and format in _DRAWN:
        on_post = msg("an end is on a corner of a room, so the walls are drawn as blocks")
        lost.append(on_post if rooms_to_draw(maze, walls) else NOT_OF_ROOMS)
    return tuple(lost)


def _lost_in_a_map(maze: Maze, has_route: bool, has_trails: bool) -> tuple[str, ...]:
    ends = msg(
        "a Moving AI map cannot keep the start {start} and the goal {goal}",
        start=maze.start,
        goal=maze.goal,
    )
    lost = {
        ends: unmarked_ends(maze)[:2] != (maze.start, maze.goal),
        msg("a Moving AI map cannot keep terrain costs"): has_terrain(maze),
        msg("a Moving AI map cannot keep the choice of diagonal steps"): maze.diagonal,
        msg("a Moving AI map cannot keep the route"): has_route,
        msg("a Moving AI map cannot keep the walkers' trails"): has_trails,
    }
    return tuple(loss for loss, is_lost in lost.items() if is_lost)
