"""Holds the answer to one question, in the page or in a worker."""

from app.show.shot import Cue, Progress, Question, Shot
from app.show.solving import BRUTE_FORCE, Solving
from app.show.walking import Walking

MOST_QUICK_CELLS = 3_000  # over all panes: what Python in the page answers within a frame or two
MOST_LIVE_CELLS = 100_000  # what a worker answers fast enough to follow a stroke


class Studio:
    def __init__(self, question: Question, progress: Progress = lambda _: None) -> None:
        self._answer = Solving(question, progress) if question.solvers else Walking(question)

    def shoot(self, cue: Cue) -> Shot:
        return self._answer.shoot(cue)


def is_quick(question: Question) -> bool:
    """Tell whether the page can answer on its own thread without a stutter."""
    return _work(question) <= MOST_QUICK_CELLS


def can_follow_a_stroke(question: Question) -> bool:
    return _work(question) <= MOST_LIVE_CELLS


def _work(question: Question) -> float:
    if BRUTE_FORCE in question.solvers:
        return float("inf")
    return len(question.maze.cells) * max(len(question.solvers), 1)
