"""The layer of a maze that is being generated. It takes the place of the finished ground."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from app.board.thin_walls import part_in_view, shows_thin_walls, wall_stroke
from app.editor.viewport import Pane
from mazepy.drawing.shapes import Box, Grid, Path, Pixels, Shape
from mazepy.drawing.thin.ink import floor_path, wall_path
from mazepy.maze import FLOOR, WALL, Cell, Maze
from mazepy.messages import msg
from mazepy.rooms import Rooms, plan


class Construction(NamedTuple):
    cells: bytes
    waiting: bytes  # 1 on the cells that the generator will come back to
    head: Cell | None

    def ground(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        """With thin walls, a room that is not dug yet is shaded, and has all its walls."""
        if pane.rooms and shows_thin_walls(pane):
            finished, dug = plan(maze, pane.rooms), self._plan(maze, pane.rooms)
            for lines, colour in ((finished, "filled"), (dug, "floor")):
                floor = floor_path(*part_in_view(lines, pane.rooms, pane.window))
                yield Path(floor, colour, is_floor=True)
            for line, rooms in zip(dug[1::2], finished[1::2], strict=True):
                line[1::2] = rooms[1::2]
            yield wall_stroke(wall_path(*part_in_view(dug, pane.rooms, pane.window)), pane)
        else:
            yield Pixels(self.cells, ("wall", "floor"))
            yield Grid()

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        yield Pixels(self.waiting, (None, "frontier"))
        if self.head:
            yield Box(self.head, "route")

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        at = cell[0] * maze.cols + cell[1]
        if self.cells[at] == WALL and maze.cells[at] == FLOOR:
            yield msg("not dug yet")
        if self.waiting[at]:
            yield msg("to be visited again")

    def _plan(self, maze: Maze, rooms: Rooms) -> list[bytearray]:
        stage = replace(maze, cells=self.cells)
        return plan(stage, rooms, has_gaps=self.cells == maze.cells)
