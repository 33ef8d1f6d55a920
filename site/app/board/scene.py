"""A pane's whole content: the maze, a view's layers over it, the two ends and the cursor."""

from collections.abc import Iterator
from typing import NamedTuple

from app.board.colours import ramp
from app.board.construction import Construction
from app.board.frame import Picture
from app.board.svg_paths import any_of, cells_in_view
from app.board.thin_walls import shows_thin_walls, thin_ground
from app.editor.viewport import Pane, marker_side, shows_numbers
from mazepy.drawing.shapes import Badge, Box, Grid, Labels, Path, Pixels, Shape
from mazepy.maze import FLOOR, MAX_COST, WALL, Cell, Maze, has_terrain
from mazepy.messages import Message, listed, msg

GROUND = ("wall", "floor", *ramp("floor", "terrain", MAX_COST + 2)[3:])  # a 2 must stand out

_COSTLY = any_of(range(FLOOR + 1, MAX_COST + 1))
_BOTTOM_TO_TOP = (Pixels, Grid, Path, Labels, Box, Badge)


class Scene(NamedTuple):
    pane: Pane
    maze: Maze
    picture: Picture
    cursor: Cell | None = None

    def shapes(self) -> list[Shape]:
        """Return what to paint, from the bottom up."""
        layers = self.picture.layers
        over = [shape for layer in layers for shape in layer.shapes(self.maze, self.pane)]
        shapes = [*self._ground(), *self._ends(over), *over]
        shapes.sort(key=_height)
        if self.cursor:
            shapes += [Box(self.cursor, "floor", 6), Box(self.cursor, "cursor", 3)]
        return shapes

    def _ground(self) -> Iterator[Shape]:
        maze = self.maze
        stages = [layer for layer in self.picture.layers if isinstance(layer, Construction)]
        if stages:
            yield from stages[0].ground(maze, self.pane)
        elif shows_thin_walls(self.pane):
            yield from thin_ground(maze, self.pane)
            if has_terrain(maze):
                yield Pixels(maze.cells, (None, None, *GROUND[2:]))
        else:
            yield Pixels(maze.cells, GROUND)
            yield Grid()
        if shows_numbers(self.pane):
            costly = cells_in_view(_COSTLY, maze.cells, self.pane)
            costs = {row * maze.cols + col: str(cost) for row, col, cost in costly}
            yield Labels(costs, size=0.3, shift=(0.32, 0.32), weight=400)

    def _ends(self, others: list[Shape]) -> Iterator[Badge]:
        maze, side, is_large = self.maze, marker_side(self.pane), shows_numbers(self.pane)
        for (row, col), letter, colour in ((maze.goal, "G", "goal"), (maze.start, "S", "start")):
            if maze.start == maze.goal:
                apart = 0.2 if colour == "goal" else -0.2
                yield Badge((row - apart, col + apart), side * 0.26, letter, colour)
            elif is_large and self._is_crowded((row, col), others):
                aside, radius = (0.52, 0.3) if self.pane.rooms else (0.29, 0.17)
                yield Badge((row - aside, col + aside), radius, letter, colour)
            elif self.pane.rooms:
                yield Badge((row, col), max(0.56, side / 2), letter, colour)
            else:
                yield Badge((row, col), side * (0.36 if is_large else 0.5), letter, colour)

    def _is_crowded(self, cell: Cell, shapes: list[Shape]) -> bool:
        """Tell whether an end had better step aside, into its cell's corner."""
        index = cell[0] * self.maze.cols + cell[1]
        return any(
            isinstance(shape, Badge) or (isinstance(shape, Labels) and index in shape.texts)
            for shape in shapes
        )


def _height(shape: Shape) -> int:
    if isinstance(shape, Path) and shape.is_cover:
        return _BOTTOM_TO_TOP.index(Box)
    is_floor = isinstance(shape, Path) and shape.is_floor
    return -1 if is_floor else _BOTTOM_TO_TOP.index(type(shape))


def describe(maze: Maze, cell: Cell, picture: Picture) -> Message:
    """Say all that the board shows at one cell."""
    cost = maze.cost(cell)
    grounds = {WALL: msg("wall"), FLOOR: msg("open")}
    facts: list[str] = [grounds.get(cost) or msg("cost {cost}", cost=cost)]
    if cell == maze.start:
        facts.append(msg("start"))
    if cell == maze.goal:
        facts.append(msg("goal"))
    facts += [fact for layer in picture.layers for fact in layer.facts(maze, cell)]
    return msg("Row {row}, column {col}: {facts}.", row=cell[0], col=cell[1], facts=listed(facts))
