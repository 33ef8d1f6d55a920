"""The layer of walkers and their trails."""

from collections.abc import Iterator
from typing import NamedTuple

from app.board.svg_paths import any_of, cells_in_view
from app.editor.viewport import Pane, is_detailed, marker_side, pixel
from mazepy.drawing.shapes import Badge, Box, Path, Pixels, Shape
from mazepy.maze import Cell, Maze
from mazepy.messages import msg
from mazepy.walker import DELTAS

APART = 0.16  # of a cell: A walks above and left of centre, B below and right

_TRAILS = (None, *("trail-a" if lane & 15 else "trail-b" for lane in range(1, 256)))
_WALKED = any_of(range(1, 256))
_DOTS = (0.001, 0.249)  # the same in both directions
_LOOKS = (("A", "trail-a", -APART), ("B", "trail-b", APART))


class Walkers(NamedTuple):
    lanes: bytes  # bit h: A left this cell at heading h; bit 4 + h: B did
    poses: tuple[tuple[Cell, int], ...]  # each walker's cell and heading
    met: bool = False

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        if is_detailed(pane):
            width = max(0.11, 1.5 * pixel(pane))
            yield Path(self._trail(pane, 0), "trail-a", width, -APART)
            yield Path(self._trail(pane, 1), "trail-b", width * 1.3, APART, _DOTS)
        else:
            yield Pixels(self.lanes, _TRAILS)
        if self.met:
            yield Box(self.poses[0][0], "route")
        radius = max(0.21 * marker_side(pane), 8 * pixel(pane))
        for ((row, col), heading), (letter, colour, shift) in zip(self.poses, _LOOKS, strict=False):
            yield Badge((row + shift, col + shift), radius, letter, colour, heading)

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        lanes = self.lanes[cell[0] * maze.cols + cell[1]]
        for walker, (at, _) in enumerate(self.poses):
            letter = _LOOKS[walker][0]
            if lanes >> 4 * walker & 15:
                yield msg("on {walker}’s trail", walker=letter)
            if at == cell:
                yield msg("{walker} is here", walker=letter)

    def _trail(self, pane: Pane, walker: int) -> str:
        return "".join(
            [
                f"M{col} {row}l{across} {down}"
                for row, col, lane in cells_in_view(_WALKED, self.lanes, pane)
                for heading, (down, across) in enumerate(DELTAS)
                if lane >> 4 * walker + heading & 1
            ]
        )
