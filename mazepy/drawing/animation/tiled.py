"""The board of an animation, for a maze with a tiling. This needs Pillow."""

from math import ceil

import numpy as np
from PIL import Image, ImageDraw

from mazepy.drawing.animation.colours import ROUTE
from mazepy.drawing.animation.playbacks import Plane, Token
from mazepy.drawing.palette import GROUNDS
from mazepy.drawing.paths import Point
from mazepy.drawing.raster import paint_image
from mazepy.drawing.shapes import Path
from mazepy.drawing.tiled import Door, TiledScene, tiled_figure
from mazepy.maze import FLOOR, WALL
from mazepy.rooms import RoomMaze
from mazepy.search import ORIGIN

_SMALLEST_ROOM = 3  # pixels
_TOKEN_SIDE = 0.6  # in rooms, like the next
_ROUTE_WIDTH = 0.15


class TiledBoard:
    """Finds once which room each pixel is in, so that a frame's colours are one look-up."""

    def __init__(self, maze: RoomMaze, room_size: float) -> None:
        self._tiling, self._scale = maze.tiling, max(room_size, _SMALLEST_ROOM)
        self._figure = figure = tiled_figure(TiledScene(maze, {}))
        walls = [each for each in figure.shapes if isinstance(each, Path) and each.colour == "wall"]
        ink = paint_image(figure._replace(shapes=walls), self._scale)
        self.width, self.height = ink.size
        self.token_side = ceil(_TOKEN_SIDE * self._scale)
        self._is_wall = np.asarray(ink.getchannel(0)) < 255
        places = Image.new("I", ink.size, len(maze.cells))  # one past the last is the outside
        pen = ImageDraw.Draw(places)
        for room in maze.rooms():
            points = (point for side in self._tiling.outline(room) for point in side.points())
            pen.polygon(list(map(self._pixel, points)), self._tiling.place(room))
        self._places = np.asarray(places)

    def centre(self, token: Token) -> tuple[int, int]:
        x, y = self._pixel(self._tiling.centre(token.cell))
        return round(y), round(x)

    def paint(self, tints: Plane, links: Plane | None) -> Plane:
        """A room's link is 1 more than the side by which the route came in."""
        colours: Plane = (np.append(tints, 0) * GROUNDS + FLOOR).astype(np.uint8)[self._places]
        colours[self._is_wall] = WALL
        if links is None:
            return colours
        tiling, image = self._tiling, Image.fromarray(colours)
        pen, width = ImageDraw.Draw(image), ceil(_ROUTE_WIDTH * self._scale)
        for place in np.flatnonzero((links > 0) & (links != ORIGIN)).tolist():
            room, side = divmod(place, tiling.cols), int(links[place]) - 1
            door = Door.in_side(tiling.outline(room)[side]).middle
            before = tiling.around(room)[side]
            points = tiling.centre(room), (door.real, door.imag), tiling.centre(before)
            pen.line(list(map(self._pixel, points)), ROUTE, width, joint="curve")
        return np.asarray(image)

    def _pixel(self, point: Point) -> Point:
        x, y = point[0] - self._figure.left, point[1] - self._figure.top
        return x * self._scale, y * self._scale
