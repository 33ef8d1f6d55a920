"""The board during a game. It solves nothing, so it is instant at any size and cannot tell."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from app.board.frame import Frame, FrameRequest, Layer, Picture, Progress
from app.views.play import wording
from mazepy.maze import Maze


class Moment(NamedTuple):
    layers: tuple[Layer, ...]
    is_cut_off: bool  # it is known that no route leads to the goal


@dataclass(frozen=True)
class UnderwayQuestion:
    """It is its own answer. A request's options are the `Moment` to show."""

    maze: Maze
    titles: tuple[str, ...] = ("",)
    work: float = 0

    @property
    def item(self) -> Maze:
        return self.maze

    def answer(self, progress: Callable[[Progress], None]) -> UnderwayQuestion:
        return self

    def frame(self, request: FrameRequest) -> Frame:
        layers, is_cut_off = request.options
        headline, detail = wording.task(self.maze, is_cut_off=is_cut_off)
        return Frame(headline, detail, "", 0, (Picture(layers=layers),))
