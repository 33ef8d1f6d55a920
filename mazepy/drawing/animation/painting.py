"""Paint the panes of a playback, as palette indices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing.animation.colours import GREEN, RED, ROUTE
from mazepy.drawing.animation.lettering import HEIGHT, Lettering, fitted, lettered
from mazepy.drawing.animation.playbacks import Plane, Playback, Token
from mazepy.drawing.palette import GROUNDS
from mazepy.drawing.thin.ink import inked
from mazepy.maze import DIRECTIONS, FLOOR, WALL, Maze, bordered
from mazepy.rooms import AnyMaze, RoomMaze, Rooms, plan

if TYPE_CHECKING:
    from mazepy.drawing.animation.tiled import TiledBoard

_WIDTH, _HEIGHT = 1280, 720  # pixels that the picture aims to stay within
_LARGEST_CELL = 40
_SMALLEST_TOKEN = 11
_DETAILED = 5  # pixels; in a smaller cell or room, the route fills all of it
_HEADER = 48  # pixels above a pane, for its title and caption
_GAP = 24
_NARROWEST_PANE = 260
_PAPER, _INK = FLOOR, WALL


class Painter:
    """Lays out a pane for each playback, and paints them all at any step."""

    def __init__(
        self, playbacks: Sequence[Playback], rooms: Rooms | None, lettering: Lettering = fitted
    ) -> None:
        self._playbacks, self._lettering, count = playbacks, lettering, len(playbacks)
        maze = playbacks[0].maze
        cols, rows = maze.tiling.extent if isinstance(maze, RoomMaze) else (maze.cols, maze.rows)

        def cell_size(across: int) -> float:
            down = -(-count // across)
            width = (_WIDTH - _GAP) / across - _GAP
            height = (_HEIGHT - _GAP) / down - _GAP - _HEADER
            return min(width / (cols + 1), height / (rows + 1), _LARGEST_CELL)

        most_across = min(count, _WIDTH // (_NARROWEST_PANE + _GAP))
        self._across = max(range(most_across, 0, -1), key=cell_size)
        self._board = _board_of(maze, rooms, cell_size(self._across))
        self._pitch = (
            self._board.height + _HEADER + _GAP,
            max(self._board.width, _NARROWEST_PANE) + _GAP,
        )
        self.height = -(-count // self._across) * self._pitch[0] + _GAP
        self.width = self._across * self._pitch[1] + _GAP

    def paint(self, step: int) -> Plane:
        """Paint every pane at `step`, or at its own end if that came sooner."""
        picture = np.full((self.height, self.width), _PAPER, np.uint8)
        board, (pane_height, pane_width) = self._board, self._pitch
        for index, playback in enumerate(self._playbacks):
            state = playback.state(min(step, playback.length))
            row, col = divmod(index, self._across)
            top, middle = _GAP + row * pane_height, (_GAP + pane_width) // 2 + col * pane_width
            for y, text in ((top, playback.title), (top + 22, state.caption)):
                _write(picture, self._lettering(text, pane_width - _GAP), y + HEIGHT, middle, _INK)
            top, left = top + _HEADER, middle - board.width // 2
            pixels = board.paint(state.tints, state.links)
            picture[top : top + board.height, left : left + board.width] = pixels
            maze = playback.maze
            ends = Token(maze.goal, RED, "G"), Token(maze.start, GREEN, "S")
            for token in sorted((*ends, *state.tokens), key=lambda each: bool(each.letter)):
                y, x = board.centre(token)
                _put(picture, token, top + y, left + x, max(board.token_side, _SMALLEST_TOKEN))
        return picture


def _board_of(maze: AnyMaze, rooms: Rooms | None, cell_size: float) -> _Board | TiledBoard:
    if isinstance(maze, Maze):
        return _Board(maze, rooms, cell_size)
    from mazepy.drawing.animation.tiled import TiledBoard

    return TiledBoard(maze, cell_size)


class _Board:
    """One maze inside an outer wall. Each cell is cut three by three, so that a route is a line."""

    def __init__(self, maze: Maze, rooms: Rooms | None, cell_size: float) -> None:
        self._shape = maze.rows, maze.cols
        if rooms is None:
            self._first = 1, 1
            self._ground = _plane(bordered(maze), maze.cols + 2)
            side = max(int(cell_size), 1)
            rim = max(side // 6, 1)
            sizes = [[rim, *[side] * count, rim] for count in self._shape]
        else:
            self._first = rooms.in_plan((0, 0))
            cells = plan(maze, rooms)
            ground, ink = (_plane(b"".join(each), len(cells[0])) for each in (cells, inked(cells)))
            self._ground = np.maximum(ground, FLOOR) - ink
            wall = max(int(cell_size) // 5, 1)
            side = max(int(2 * cell_size) - wall, 1)
            sizes = [[wall, side] * count + [wall] for count in (rooms.rows, rooms.cols)]
        self._cuts = 3 if side >= _DETAILED else 1
        self._parts = [
            np.array([part for size in each for part in self._cut(size, side)]) for each in sizes
        ]
        self._centres = [np.cumsum(each) - (np.array(each) + 1) // 2 for each in sizes]
        self.height, self.width = (sum(each) for each in sizes)
        self.token_side = side - 2 * (side // 8)

    def centre(self, token: Token) -> tuple[int, int]:
        (row, col), (top, left) = token.cell, self._first
        return int(self._centres[0][top + row]), int(self._centres[1][left + col])

    def paint(self, tints: Plane, links: Plane | None) -> Plane:
        colours = self._ground + self._placed(tints) * np.uint8(GROUNDS)
        cuts = self._cuts
        parts = colours.repeat(cuts, 0).repeat(cuts, 1)
        if links is not None:
            self._draw_route(parts, self._placed(links))
        return parts.repeat(self._parts[0], 0).repeat(self._parts[1], 1)

    def _draw_route(self, parts: Plane, links: Plane) -> None:
        if self._cuts == 1:
            parts[links > 0] = ROUTE
            return
        parts[1::3, 1::3][links > 0] = ROUTE
        for link, (down, across) in enumerate(DIRECTIONS, 1):
            rows, cols = np.nonzero(links == link)
            for reach in (1, 2):  # to this cell's edge, and over it into the previous cell
                parts[3 * rows + 1 + reach * down, 3 * cols + 1 + reach * across] = ROUTE

    def _placed(self, values: Plane) -> Plane:
        (top, left), (rows, cols) = self._first, self._shape
        placed = np.zeros_like(self._ground)
        placed[top : top + rows, left : left + cols] = values.reshape(rows, cols)
        return placed

    def _cut(self, size: int, side: int) -> tuple[int, ...]:
        """Return the pixels in each part of a cell, along one axis."""
        if self._cuts == 1:
            return (size,)
        edge = (size - max(size // 4, 1)) // 2 if size == side else 0
        return edge, size - 2 * edge, edge


def _plane(cells: bytes, cols: int) -> Plane:
    return np.frombuffer(cells, np.uint8).reshape(-1, cols)


def _put(picture: Plane, token: Token, y: int, x: int, side: int) -> None:
    if not token.letter:
        side = side * 2 // 3
    top, left = y - side // 2, x - side // 2
    picture[max(top, 0) : top + side, max(left, 0) : left + side] = token.colour
    if token.letter:
        _write(picture, lettered(token.letter, max(side // 10, 1)), y, x, _PAPER)


def _write(picture: Plane, pixels: NDArray[np.bool_], y: int, x: int, colour: int) -> None:
    """Write a line of text, centred on a pixel."""
    height, width = pixels.shape
    top, left = y - height // 2, x - width // 2
    picture[top : top + height, left : left + width][pixels] = colour
