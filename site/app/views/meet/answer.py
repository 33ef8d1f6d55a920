"""The Meet view's answer: the outcome, both trails, and the reason for each move."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from app.board.frame import Frame, FrameRequest, Key, Picture, Progress
from app.board.walkers import Walkers
from mazepy import narration
from mazepy.maze import Maze
from mazepy.meeting import first_lap, meet
from mazepy.messages import msg, paragraph, sentence
from mazepy.walker import Hand

_LEGEND = (Key("trail-a", "A"), Key("trail-b", "B"))


@dataclass(frozen=True)
class MeetQuestion:
    maze: Maze
    hands: tuple[Hand, Hand]
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> MeetAnswer:
        return MeetAnswer(self.maze, self.hands)


class MeetAnswer:
    def __init__(self, maze: Maze, hands: tuple[Hand, Hand]) -> None:
        self.item = meet(maze, hands=hands)
        self._hands = hands
        self._trails = self.item.trail_a, self.item.trail_b
        self._lanes = bytearray(len(maze.cells))
        self._step = 0

    def frame(self, request: FrameRequest) -> Frame:
        walk, length = self.item, self.item.trail_a.steps
        step = length if request.step is None else min(request.step, length)
        self._move_to(step)
        poses = tuple((trail[step], trail.heading(step)) for trail in self._trails)
        walkers = Walkers(bytes(self._lanes), poses, walk.outcome == "meet" and step == length)
        picture = Picture(layers=(walkers,), focus=walk.trail_a[step])
        moves = zip(self._trails, self._hands, strict=True)
        a, b = (narration.move(trail, hand, step) for trail, hand in moves)
        caption = msg("Step {step:,}. A: {a}. B: {b}.", step=step, a=a, b=b)
        headline, cause = narration.outcome(walk)
        on_ends = narration.on_ends(walk.maze)
        detail = paragraph(cause, sentence(on_ends) if on_ends else "")
        return Frame(headline, detail, caption, length, (picture,), _LEGEND)

    def _move_to(self, step: int) -> None:
        """Add or remove the lanes between two steps. A lap uses each once, so XOR does both."""
        first, last = sorted((self._step, step))
        for trail, shift in zip(self._trails, (0, 4), strict=True):
            poses = first_lap(trail)
            for at in range(min(first, len(poses) - 1), min(last, len(poses) - 1)):
                self._lanes[poses[at] >> 2] ^= 1 << (poses[at + 1] & 3) + shift
        self._step = step
