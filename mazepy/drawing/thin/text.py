"""Thin walls as text: `+--+` and `|`."""

from itertools import pairwise

from mazepy.drawing.scene import Scene
from mazepy.maze import FLOOR, WALL
from mazepy.rooms import Rooms, plan

_NOT_FLOOR = dict.fromkeys(b"+-|#", WALL) | dict(zip(b"23456789", range(2, 10), strict=True))
_CELLS = bytes(_NOT_FLOOR.get(character, FLOOR) for character in range(256))


def draw_thin_text(scene: Scene, rooms: Rooms) -> str:
    """Draw the walls, S and G, arrows for a route, and a, b or * where A, B or both walked.

    A room has two characters. The second is its cost, if that is more than 1.
    """
    lines = [
        _line(cells, is_of_rooms=y % 2 == 1) for y, cells in enumerate(plan(scene.maze, rooms))
    ]
    maze = scene.maze

    def place(at: int) -> tuple[bytearray, int]:
        row, col = rooms.in_plan(divmod(at, maze.cols))
        return lines[row], col + col // 2

    arrows = {-1: "<", 1: ">", -maze.cols: "^", maze.cols: "v"}
    for here, there in pairwise(scene.lines.get("route", ())):
        if rooms.is_room(divmod(here, maze.cols)):
            line, x = place(here)
            line[x] = ord(arrows.get(there - here, "?"))  # a route that jumps was warned of
    for walker in "ab":
        for at in scene.lines.get(walker, ()):
            if maze.cells[at] != WALL and rooms.is_room(divmod(at, maze.cols)):
                line, x = place(at)
                line[x] = ord(walker if chr(line[x]) in (" ", walker) else "*")
    for (row, col), sign in ((maze.goal, "G"), (maze.start, "S")):
        if maze.is_open((row, col)):
            line, x = place(row * maze.cols + col)
            line[x] = ord(sign)
            if maze.start == maze.goal and rooms.is_room(maze.start) and line[x + 1] == ord(" "):
                line[x + 1] = ord("G")
    return (b"\n".join(lines) + b"\n").decode()


def _line(cells: bytearray, *, is_of_rooms: bool) -> bytearray:
    """Give each cell in a wall line one character, and each cell between two lines two."""
    narrow, wide = (b"|", b"#") if is_of_rooms else (b"+", b"-")
    line = bytearray(len(cells) + len(cells) // 2)
    line[0::3] = cells[0::2].translate(narrow.ljust(256))
    line[1::3] = cells[1::2].translate(wide.ljust(256))
    line[2::3] = cells[1::2].translate((wide + b" 23456789").ljust(256))
    return line


def plan_in_thin_text(lines: list[str]) -> list[bytearray]:
    """Return the plan that full lines of `draw_thin_text` show."""
    rows = []
    for line in lines:
        characters = bytearray(line.encode().translate(_CELLS))
        del characters[1::3]  # the marks
        rows.append(characters)
    return rows
