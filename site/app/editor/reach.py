"""What a pointer means: which end to pick up, and with thin walls, which door, post or room."""

from math import dist

from app.editor.stroke import Tool
from app.editor.viewport import Pane
from mazepy.maze import Cell, Maze

Point = tuple[float, float]

# In CSS pixels: how near to an end a drag must begin, and how far it must go to be no click.
MOUSE_REACH, FINGER_REACH = 8, 16
MOUSE_SLACK, FINGER_SLACK = 3, 6


def end_within(reach: float, point: Point, pane: Pane, maze: Maze, tool: Tool) -> str | None:
    """Return the nearer end in reach, which may be more than its cell.

    The eraser picks up no end that stands on a wall, since that wall is what it is after.
    """
    ends = {"start": maze.start, "goal": maze.goal}
    distances = {
        name: dist(point, pane.centre_of(cell))
        for name, cell in ends.items()
        if tool.brush != "erase" or maze.is_open(cell)
    }
    for name in sorted(distances, key=distances.__getitem__):
        if distances[name] <= reach * pane.ratio or pane.cell_at(*point) == ends[name]:
            return name
    return None


def aimed_at(point: Point, pane: Pane, tool: Tool, *, is_press: bool, is_carrying: bool) -> Cell:
    """Return the cell that a pointer stands for in a stroke.

    With thin walls, an end and terrain go in the nearest room. A press is on the nearest door. A
    wall is then drawn from post to post, so that a shaky hand makes no stray ones.
    """
    if pane.rooms is None:
        return pane.cell_at(*point)
    place, top, left = pane.place_at(*point), pane.rooms.top, pane.rooms.left

    def nearest(first_row: int, first_col: int) -> Cell:
        row, col = round((place[0] - first_row) / 2), round((place[1] - first_col) / 2)
        return first_row + 2 * row, first_col + 2 * col

    if is_carrying or tool.brush == "terrain":
        return nearest(top, left)
    if is_press:
        return min(nearest(top + 1, left), nearest(top, left + 1), key=lambda at: dist(at, place))
    if tool.brush == "wall" or tool.shape == "line":
        return nearest(top + 1, left + 1)
    return pane.cell_at(*point)
