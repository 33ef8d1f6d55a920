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
    if format == "png":
        return draw_thin_png(scene, rooms), ()
    if format == "svg":
        return draw_thin_svg(scene, rooms).encode(), ()
    maze, lost = scene.maze, []
    if has_terrain(maze):
        lost.append(msg("thin-wall text cannot keep terrain costs"))
    if not (maze.is_open(maze.start) and maze.is_open(maze.goal)):
        lost.append(msg("thin-wall text cannot keep an end that is on a wall"))
    return draw_thin_text(scene, rooms).encode(), tuple(lost)
