"""Which end of the maze a pointer means to pick up."""

from math import dist

from app.editor.stroke import Tool
from app.editor.viewport import Pane
from mazepy.maze import Maze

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
