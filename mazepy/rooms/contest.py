"""A maze as a micromouse contest has it: walled all round, from the bottom left to the centre."""

from dataclasses import replace

from mazepy.errors import MazeError
from mazepy.maze import FLOOR, WALL, Cell, Maze
from mazepy.messages import msg
from mazepy.rooms.blocks import as_rooms, plan, rooms_of
from mazepy.rooms.maze import AnyMaze, RoomMaze
from mazepy.rooms.tiling import Room
from mazepy.rooms.tilings.square import Square

CONTEST_SIDE = 16  # rooms


def centre(rows: int, cols: int) -> list[Room]:
    """Return the one, two or four rooms that are the goal."""
    middles = ({(side - 1) // 2, side // 2} for side in (rows, cols))
    middle_rows, middle_cols = map(sorted, middles)
    return [(row, col) for row in middle_rows for col in middle_cols]


def is_for_a_mouse(maze: RoomMaze) -> bool:
    """Tell whether a maze has a contest's ends. Its outer wall is then drawn with no gap."""
    has_the_ends = maze.start == (maze.rows - 1, 0) and maze.goal in centre(maze.rows, maze.cols)
    return has_the_ends and isinstance(maze.tiling, Square)


def cell_of(room: Room) -> Cell:
    """Return where a room is in an `arena`."""
    return 2 * room[0] + 1, 2 * room[1] + 1


def arena(maze: AnyMaze) -> Maze:
    """Return a maze of square rooms as blocks inside a closed wall, or refuse any other maze.

    One cell is a mouse's half-step. The start and the goal become those of a contest.
    """
    lines = _lines_of_rooms(maze) if isinstance(maze, RoomMaze) else _lines_of_blocks(maze)
    lines[0] = lines[-1] = bytearray(len(lines[0]))
    for line in lines:
        line[0] = line[-1] = WALL
        line[1::2] = bytes(min(cost, FLOOR) for cost in line[1::2])
    rows, cols = len(lines) // 2, len(lines[0]) // 2
    start, goal = cell_of((rows - 1, 0)), cell_of(centre(rows, cols)[0])
    return Maze(len(lines), len(lines[0]), b"".join(lines), start, goal)


def has_another_goal(maze: AnyMaze) -> bool:
    """Tell a maze that starts as in a contest, but whose goal is not in the centre."""
    rooms = maze if isinstance(maze, RoomMaze) else as_rooms(maze)
    if rooms is None or rooms.start != (rooms.rows - 1, 0):
        return False
    return rooms.goal not in centre(rooms.rows, rooms.cols)


def _lines_of_rooms(maze: RoomMaze) -> list[bytearray]:
    if not isinstance(maze.tiling, Square):
        raise MazeError(
            msg(
                "a micromouse maze has square rooms, not the {tiling} tiling",
                tiling=maze.tiling.name,
            )
        )
    lines = [bytearray(2 * maze.cols + 1) for _ in range(2 * maze.rows + 1)]
    for room in maze.rooms():
        for other in (room, *maze.neighbors(room)):
            lines[room[0] + other[0] + 1][room[1] + other[1] + 1] = FLOOR
    return lines


def _lines_of_blocks(maze: Maze) -> list[bytearray]:
    middle = len(maze.cells) // 2  # a picture of a contest maze has no post there
    with_post = replace(maze, cells=maze.cells[:middle] + bytes([WALL]) + maze.cells[middle + 1 :])
    for each in (maze, with_post):
        if rooms := rooms_of(each):
            return plan(each, rooms, has_gaps=False)
    raise MazeError(msg("a micromouse maze has rooms with thin walls, and this one has not"))


def as_map(maze: Maze) -> str:
    """Draw an arena as mms reads it, with S and G in their rooms."""
    marks = {maze.goal: " G ", maze.start: " S "}

    def drawn(cell: Cell) -> str:
        row, col = cell
        wall = (("+", "---"), ("|", "   "))[row % 2][col % 2]
        return marks.get(cell) or (" " * len(wall) if maze.is_open(cell) else wall)

    lines = ([drawn((row, col)) for col in range(maze.cols)] for row in range(maze.rows))
    return "".join(f"{''.join(line)}\n" for line in lines)
