"""The board during a game. It solves nothing, so it is instant at any size and cannot tell."""

from __future__ import annotations

from typing import NamedTuple

from app.frames import Frame, FrameRequest, Unsolved
from app.views.play import wording
from mazepy.drawing.layers import Layer, Picture
from mazepy.rooms import check_blocks


class Moment(NamedTuple):
    layers: tuple[Layer, ...]
    is_cut_off: bool  # it is known that no route leads to the goal


class UnderwayQuestion(Unsolved):
    """A request's options are the `Moment` to show."""

    def frame(self, request: FrameRequest) -> Frame:
        layers, is_cut_off = request.options
        headline, detail = wording.task(check_blocks(self.maze, "Play"), is_cut_off=is_cut_off)
        return Frame(headline, detail, "", 0, (Picture(layers=layers),))
