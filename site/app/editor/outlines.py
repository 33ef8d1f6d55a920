"""The shapes that the page can fill with a maze, and a size that suits each."""

from dataclasses import replace
from math import sqrt

from mazepy.generators.grid import Mask
from mazepy.generators.masks import Lettering, extent
from mazepy.maze import INVERTED, Maze, split_rows
from mazepy.rooms import Rooms

FEWEST_ROOMS = 520  # in the shape's box, so that the shape can be made out
SHORTEST_SIDE = 20  # rooms
LONGEST_SIDE = 400


def without_lone_posts(maze: Maze, rooms: Rooms) -> Maze:
    """Return what was drawn with thin walls: the shut doors, and the posts that they touch."""
    lines = [b"\0\1" * maze.cols, b"\1\0" * maze.cols]
    first = rooms.top + rooms.left
    doors = b"".join(lines[(row + first) % 2][: maze.cols] + b"\0" for row in range(maze.rows))
    width = maze.cols + 1  # a blank column keeps the rows apart
    rows = split_rows(maze.cells.translate(INVERTED), maze.cols)
    walls = int.from_bytes(b"\0".join(rows) + b"\0")
    shut = walls & int.from_bytes(doors)
    drawn = walls & (shut | shut << 8 | shut >> 8 | shut << 8 * width | shut >> 8 * width)
    cells = b"".join(line[:-1] for line in split_rows(drawn.to_bytes(len(doors)), width))
    return replace(maze, cells=cells.translate(INVERTED))


def size_for(shape: Mask | Lettering, size: tuple[int, int]) -> tuple[int, int]:
    """Return a size in the proportions of a shape's box, with about as many rooms as now."""
    bitmap = shape.bitmap if isinstance(shape, Lettering) else shape
    least_rooms = size[0] * size[1]
    height, width = (len(span) for span in extent(bitmap))
    scale = max(
        sqrt(max(least_rooms, FEWEST_ROOMS) / (height * width)), SHORTEST_SIDE / min(height, width)
    )
    scale = min(scale, max(LONGEST_SIDE, sqrt(least_rooms)) / max(height, width))
    return max(round(height * scale), 1), max(round(width * scale), 1)
