"""The two files that the mms micromouse simulator reads: a map of `+---+`, and a list of rooms."""

from dataclasses import replace

from mazepy.errors import MazeError, message_of
from mazepy.formats.results import Written
from mazepy.maze import Cell, Maze, is_plain
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze, rooms_of
from mazepy.rooms.contest import arena, as_map, cell_of, centre
from mazepy.search import Route
from mazepy.walker import DELTAS

MMS_FORMATS = ("mms", "num")  # the map shows the ends as S and G, and the list has none


def write_for_mms(item: AnyMaze | Route[AnyMaze] | Walk[AnyMaze], format: str) -> Written:
    maze = item.maze if isinstance(item, Route | Walk) else item
    walled = _with_its_ends(maze, format) or arena(maze)
    text = _list_of_rooms(walled) if format == "num" else as_map(walled)
    return Written(text.encode(), lost_in_mms(maze, format, has_line=item is not maze))


def lost_in_mms(maze: AnyMaze, format: str, has_line: bool) -> tuple[str, ...]:
    """Return a clause for each thing that would be missing, or why nothing can be written."""
    try:
        loses_ends = _with_its_ends(maze, format) is None
    except MazeError as error:
        return (message_of(error),)
    has_features = isinstance(maze, Maze) and not is_plain(maze)
    lost = {
        msg("the start becomes the bottom left room, and the goal the centre"): loses_ends,
        msg("mms has no terrain and no diagonal steps"): has_features,
        msg("a file for mms holds only the maze, and no route or trail"): has_line,
    }
    return tuple(loss for loss, is_lost in lost.items() if is_lost)


def _with_its_ends(maze: AnyMaze, format: str) -> Maze | None:
    """Return the maze's arena with its own ends, or None if the format cannot keep those."""
    walled = arena(maze)
    start, goal = (_in_arena(maze, end) for end in (maze.start, maze.goal))
    if format == "num":
        goals = map(cell_of, centre(walled.rows // 2, walled.cols // 2))
        can_keep = start == walled.start and goal in goals
    else:
        can_keep = start != goal and all(row % 2 and col % 2 for row, col in (start, goal))
    return replace(walled, start=start, goal=goal) if can_keep else None


def _in_arena(maze: AnyMaze, end: Cell) -> Cell:
    if isinstance(maze, RoomMaze):
        return cell_of(end)
    rooms = rooms_of(maze)
    return rooms.in_plan(end) if rooms else end


def _list_of_rooms(walled: Maze) -> str:
    """Each line has x, y from the bottom, and 1 for a wall to the north, east, south and west."""
    width, height, lines = walled.cols // 2, walled.rows // 2, []
    for x in range(width):
        for y in range(height):
            row, col = cell_of((height - 1 - y, x))
            walls = (not walled.is_open((row + down, col + across)) for down, across in DELTAS)
            lines.append(" ".join(str(int(each)) for each in (x, y, *walls)))
    return "\n".join(lines) + "\n"
