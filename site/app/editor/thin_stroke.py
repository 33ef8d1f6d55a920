"""A gesture on a maze with thin walls. Whatever it does, the maze stays a lattice of rooms."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from app.editor.stroke import Run, Stroke, Tool, line_between, rectangle_between
from mazepy.maze import FLOOR, WALL, Cell, Maze
from mazepy.rooms import Rooms


class ThinStroke(Stroke):
    """The wall brush shuts the doors on its way; but if they are all shut, it opens them."""

    def __init__(
        self, maze: Maze, rooms: Rooms, tool: Tool, cell: Cell, carrying: str | None = None
    ) -> None:
        self._rooms = rooms
        self._way: list[Cell] = []
        super().__init__(maze, tool, cell, carrying)

    def finish(self) -> Maze:
        return self.maze

    def _draw(self, cells: Sequence[Cell]) -> None:
        if self.carrying:
            super()._draw(cells)
            return
        for cell in cells:
            if self._way[-1:] != [cell]:
                self._way.append(cell)
        self._last = cells[-1]
        before, rooms, brush = self._before, self._rooms, self.tool.brush
        touched = [
            (row, col)
            for row, left, right in self._runs()
            if 0 <= row < before.rows
            for col in range(max(left, 0), min(right + 1, before.cols))
        ]
        open_rooms = [cell for cell in touched if rooms.is_room(cell) and before.is_open(cell)]
        doors = [
            cell
            for cell in touched
            if rooms.is_door(cell) and any(map(before.is_open, rooms.beside(cell)))
        ]
        if brush == "terrain":
            changes = dict.fromkeys(open_rooms, self.tool.cost)
        elif brush == "wall" and any(map(before.is_open, doors)):
            changes = dict.fromkeys(set(doors) - {before.start, before.goal}, WALL)
        else:
            solid = (room for door in doors for room in rooms.beside(door) if not before.cost(room))
            changes = dict.fromkeys(
                [*doors, *solid, *(open_rooms if brush == "erase" else ())], FLOOR
            )
        self.maze = _changed(before, changes)

    def _runs(self) -> Iterable[Run]:
        way, tool = self._way, self.tool
        if len(way) > 2 and self._begins_askew():
            way = way[1:]
        if tool.shape == "rectangle" and len(way) > 1:
            return rectangle_between(way[0], way[-1], filled=tool.brush != "wall")
        ends = [way[0], way[-1]] if tool.shape == "line" else [way[0], *way]
        return (run for first, last in pairwise(ends) for run in self._line(first, last))

    def _begins_askew(self) -> bool:
        """Tell whether the stroke was pressed on a door, but runs another way from its post."""
        door, post, onward = (
            self._way[0],
            self._way[1],
            self._way[2 if self.tool.shape == "free" else -1],
        )
        is_in_line = door[0] == post[0] == onward[0] or door[1] == post[1] == onward[1]
        return self._rooms.is_door(door) and self._is_post(post) and not is_in_line

    def _line(self, first: Cell, last: Cell) -> Iterable[Run]:
        """Between two posts, keep to the wall lines, as a staircase if need be."""
        if not (self._is_post(first) and self._is_post(last)):
            return line_between(first, last)
        halved = line_between((0, 0), ((last[0] - first[0]) // 2, (last[1] - first[1]) // 2))
        posts = [(first[0] + 2 * down, first[1] + 2 * across) for down, across, _ in halved]
        return (run for one, other in pairwise(posts) for run in line_between(one, other))

    def _is_post(self, cell: Cell) -> bool:
        return not (self._rooms.is_room(cell) or self._rooms.is_door(cell))


def _changed(maze: Maze, changes: dict[Cell, int]) -> Maze:
    cells = bytearray(maze.cells)
    for (row, col), value in changes.items():
        if 0 <= row < maze.rows and 0 <= col < maze.cols:
            cells[row * maze.cols + col] = value
    return maze if cells == maze.cells else replace(maze, cells=bytes(cells))
