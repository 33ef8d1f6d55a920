"""What there is to see at each step of a search or a walk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from mazepy import narration
from mazepy.drawing.animation.colours import BROWN, GREEN, PURPLE, ROUTE, Tint
from mazepy.maze import Cell
from mazepy.meeting import Walk, lap_indices
from mazepy.messages import msg, plural
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search.replay import Replay

Plane = NDArray[np.uint8]


class Token(NamedTuple):
    """A square that stands on a cell."""

    cell: Cell
    colour: int
    letter: str = ""


class State(NamedTuple):
    """A `Tint` for each cell and its link in the route (see `search.route`), row by row."""

    tints: Plane
    links: Plane | None
    tokens: Sequence[Token]
    caption: str


class Playback(Protocol):
    maze: AnyMaze
    title: str
    length: int  # in steps

    def state(self, step: int) -> State: ...


class SearchPlayback:
    maze: AnyMaze

    def __init__(self, replay: Replay, title: str) -> None:
        self.maze, self.title, self.length = replay.route.maze, title, replay.length
        self._replay = replay

    def state(self, step: int) -> State:
        frame = self._replay.frame(step)
        marks = np.frombuffer(frame.marks, np.uint8)
        caption = plural("{count:,} cell", "{count:,} cells", step)
        if isinstance(self.maze, RoomMaze):
            caption = plural("{count:,} room", "{count:,} rooms", step)
        tokens = []
        if step == self.length:
            length = narration.route_length(self._replay.route)
            caption = msg("{cells}: {length}", cells=caption, length=length)
        elif frame.head is not None:
            tokens.append(Token(divmod(frame.head, self.maze.cols), ROUTE))
        return State(marks & np.uint8(15), marks >> np.uint8(4), tokens, caption)


class WalkPlayback:
    def __init__(self, walk: Walk[AnyMaze]) -> None:
        self.maze, self.length = walk.maze, walk.trail_a.steps
        self.title: str = msg("Two wall followers")
        self._walk = walk
        self._laps = [np.asarray(lap_indices(trail)) for trail in (walk.trail_a, walk.trail_b)]

    def state(self, step: int) -> State:
        walk = self._walk
        walked = np.zeros(len(self.maze.cells), np.uint8)
        for bit, lap in enumerate(self._laps):
            walked[lap[: step + 1]] |= 1 << bit
        tints = np.array([Tint.NONE, Tint.A, Tint.B, Tint.BOTH], np.uint8)[walked]
        a, b = walk.trail_a[step], walk.trail_b[step]
        tokens = [Token(a, PURPLE, "M")] if a == b else [Token(a, GREEN, "A"), Token(b, BROWN, "B")]
        is_over = step == self.length
        caption = narration.outcome(walk)[0] if is_over else msg("Step {step:,}", step=step)
        return State(tints, None, tokens, caption)
