"""The Meet view's answer: the outcome, both trails, and the reason for each move."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from app.board.frame import Frame, FrameRequest, Key, Picture, Progress
from app.board.walkers import Walkers
from mazepy import narration
from mazepy.maze import Maze
from mazepy.meeting import BOOK, Rule, Walk, first_lap, meet
from mazepy.messages import msg, paragraph, sentence

MOST_COMPARED = 10_000  # cells of a maze that is walked by the book too, or steps searched

_LEGEND = (Key("trail-a", "A"), Key("trail-b", "B"))


@dataclass(frozen=True)
class MeetQuestion:
    maze: Maze
    rule: Rule
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> MeetAnswer:
        return MeetAnswer(self.maze, self.rule)


class MeetAnswer:
    def __init__(self, maze: Maze, rule: Rule) -> None:
        self.item = meet(maze, rule=rule)
        self._trails = self.item.trail_a, self.item.trail_b
        self._lanes = bytearray(len(maze.cells))
        self._step = 0
        self._detail = _detail(self.item)

    def frame(self, request: FrameRequest) -> Frame:
        walk, length = self.item, self.item.trail_a.steps
        step = length if request.step is None else min(request.step, length)
        self._move_to(step)
        poses = tuple((trail[step], trail.heading(step)) for trail in self._trails)
        walkers = Walkers(bytes(self._lanes), poses, walk.outcome == "meet" and step == length)
        picture = Picture(layers=(walkers,), focus=walk.trail_a[step])
        moves = zip(self._trails, walk.rule.hands, strict=True)
        a, b = (narration.move(trail, hand, step) for trail, hand in moves)
        caption: str = msg("Step {step:,}. A: {a}. B: {b}.", step=step, a=a, b=b)
        if step == walk.step:  # the headline names this one
            caption = msg("A: {a}. B: {b}.", a=a, b=b)
        caption = paragraph(caption, narration.on_passing(walk, step) or "")
        return Frame(narration.outcome(walk)[0], self._detail, caption, length, (picture,), _LEGEND)

    def _move_to(self, step: int) -> None:
        """Add or remove the lanes between two steps. A lap uses each once, so XOR does both."""
        first, last = sorted((self._step, step))
        for trail, shift in zip(self._trails, (0, 4), strict=True):
            poses = first_lap(trail)
            for at in range(min(first, len(poses) - 1), min(last, len(poses) - 1)):
                self._lanes[poses[at] >> 2] ^= 1 << (poses[at + 1] & 3) + shift
        self._step = step


def _detail(walk: Walk) -> str:
    """Explain the outcome, any passing that might be taken for a meeting, and the book's view."""
    sentences: list[str] = [narration.outcome(walk)[1]]
    if walk.outcome in ("miss", "loop"):
        steps = range(min(walk.trail_a.steps, MOST_COMPARED) + 1)
        if step := next((step for step in steps if narration.on_passing(walk, step)), None):
            sentences.append(
                msg(
                    "On step {step:,} they pass through each other: that is not a meeting.",
                    step=step,
                )
            )
    if walk.rule != BOOK and len(walk.maze.cells) <= MOST_COMPARED:
        by_the_book = meet(walk.maze)
        if (by_the_book.outcome == "meet") != (walk.outcome == "meet"):
            sentences.append(
                msg("By the book: {outcome}.", outcome=narration.outcome(by_the_book)[0])
            )
    on_ends = narration.on_ends(walk.maze)
    return paragraph(*sentences, sentence(on_ends) if on_ends else "")
