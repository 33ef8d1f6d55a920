"""Thin walls as text: `+--+` and `|`."""

from itertools import pairwise

from mazepy.drawing.scene import Scene
from mazepy.maze import WALL, Cell
from mazepy.rooms import Rooms, plan

_ARROWS = {(-1, 0): "^", (0, -1): "<", (0, 1): ">", (1, 0): "v"}
# By whether the row of the plan is odd, and whether the column is: what a wall looks like there.
_WALLS = {(0, 0): "+", (0, 1): "--", (1, 0): "|", (1, 1): "##"}


def draw_thin_text(scene: Scene, rooms: Rooms) -> str:
    """Draw the walls, S and G, arrows for a route, and a, b or * where A, B or both walked."""
    signs: dict[int, dict[int, str]] = {}
    for cell, sign in _signs(scene, rooms).items():
        row, col = rooms.in_plan(cell)
        signs.setdefault(row, {})[col] = sign
    lines = []
    for y, cells in enumerate(plan(scene.maze, rooms)):
        looks = [(wall, " " * len(wall)) for wall in (_WALLS[y % 2, 0], _WALLS[y % 2, 1])]
        pieces = [looks[x % 2][cell != WALL] for x, cell in enumerate(cells)]
        for x, sign in signs.get(y, {}).items():
            if cells[x] != WALL:
                pieces[x] = sign.ljust(len(pieces[x]))
        lines.append("".join(pieces))
    return "\n".join(lines) + "\n"


def _signs(scene: Scene, rooms: Rooms) -> dict[Cell, str]:
    maze = scene.maze
    route = (divmod(at, maze.cols) for at in scene.lines.get("route", ()))
    signs = {
        here: _ARROWS[there[0] - here[0], there[1] - here[1]]
        for here, there in pairwise(route)
        if rooms.is_room(here)
    }
    a, b = (set(scene.lines.get(walker, ())) for walker in "ab")
    for at in a | b:
        if rooms.is_room(cell := divmod(at, maze.cols)):
            signs[cell] = "*" if at in a and at in b else "a" if at in a else "b"
    signs |= {maze.goal: "G", maze.start: "S"}
    if maze.start == maze.goal and rooms.is_room(maze.start):
        signs[maze.start] = "SG"
    return signs
