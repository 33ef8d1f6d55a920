"""The jobs by which a worker answers a question, and makes frames of its answer."""

from collections.abc import Callable

from app.board.frame import Answer, Frame, FrameRequest, Progress, Question

MOST_QUICK_WORK = 3_000  # what Python on the page's own thread gets through in a frame or two

_answers: list[tuple[Question, Answer]] = []  # at most one: a worker keeps its last for playback


def is_quick(question: Question) -> bool:
    return question.work <= MOST_QUICK_WORK


def ignore(progress: Progress) -> None:
    """Stand in for a listener to progress."""


def load_question(question: Question, progress: Callable[[Progress], None]) -> None:
    _answers.clear()
    _answers.append((question, question.answer(progress)))


def make_frame(request: FrameRequest) -> Frame:
    [(_, answer)] = _answers
    return answer.frame(request)


def answer_to(question: Question) -> Answer:
    """Return the answer that this worker holds already, or else work it out."""
    held = (answer for asked, answer in _answers if asked == question)
    return next(held, None) or question.answer(ignore)
