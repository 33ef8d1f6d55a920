"""A file with thin walls, and what it cannot keep."""

from mazepy.drawing.scene import Scene
from mazepy.drawing.thin.png import draw_thin_png
from mazepy.drawing.thin.svg import draw_thin_svg
from mazepy.drawing.thin.text import draw_thin_text
from mazepy.maze import has_terrain
from mazepy.messages import msg
from mazepy.rooms import Rooms


def write_thin(scene: Scene, rooms: Rooms, format: str) -> tuple[bytes, tuple[str, ...]]:
    """Return the bytes of a "png", an "svg" or a text, and a clause for each loss."""
    maze, lost = scene.maze, []
    if format == "png":
        if any(y % 2 == x % 2 == 0 for y, x in map(rooms.in_plan, (maze.start, maze.goal))):
            lost.append(msg("a thin-wall PNG cannot keep an end that is on a corner of a room"))
        return draw_thin_png(scene, rooms), tuple(lost)
    if format == "svg":
        return draw_thin_svg(scene, rooms).encode(), ()
    if has_terrain(maze):
        lost.append(msg("thin-wall text cannot keep terrain costs"))
    if not (maze.is_open(maze.start) and maze.is_open(maze.goal)):
        lost.append(msg("thin-wall text cannot keep an end that is on a wall"))
    if maze.start == maze.goal:
        lost.append(msg("thin-wall text cannot keep both ends in one cell"))
    return draw_thin_text(scene, rooms).encode(), tuple(lost)
