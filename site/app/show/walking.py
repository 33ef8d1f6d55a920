"""The Meet view's answer: the outcome, both trails, and the reason for each move."""

from app.show.shot import Cue, Picture, Question, Shot
from app.words import sentence
from mazepy import narration
from mazepy.meeting import first_lap, meet


class Walking:
    def __init__(self, question: Question) -> None:
        self._hands = question.hands
        self._walk = meet(question.maze, hands=question.hands)
        self._trails = self._walk.trail_a, self._walk.trail_b
        self._lanes = bytearray(len(question.maze.cells))
        self._step = 0

    def shoot(self, cue: Cue) -> Shot:
        walk, length = self._walk, self._walk.trail_a.steps
        step = length if cue.step is None else min(cue.step, length)
        self._move_to(step)
        picture = Picture(
            lanes=bytes(self._lanes),
            walkers=tuple((trail[step], trail.heading(step)) for trail in self._trails),
            met=walk.outcome == "meet" and step == length,
        )
        moves = zip("AB", self._trails, self._hands, strict=True)
        reasons = [f"{name}: {narration.move(trail, hand, step)}." for name, trail, hand in moves]
        headline, cause = narration.outcome(walk)
        detail = f"{cause} {sentence(narration.on_ends(walk.maze) or '')}".rstrip()
        return Shot(headline, detail, " ".join([f"Step {step:,}.", *reasons]), length, (picture,))

    def _move_to(self, step: int) -> None:
        """Add or remove the lanes between two steps. A lap uses each once, so XOR does both."""
        first, last = sorted((self._step, step))
        for trail, shift in zip(self._trails, (0, 4), strict=True):
            poses = first_lap(trail)
            for at in range(min(first, len(poses) - 1), min(last, len(poses) - 1)):
                self._lanes[poses[at] >> 2] ^= 1 << (poses[at + 1] & 3) + shift
        self._step = step
