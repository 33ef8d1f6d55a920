"""Jobs for workers that are more than one call into mazepy."""

from collections.abc import Callable

from app.board.frame import Answer, Frame, FrameRequest, Progress, Question
from mazepy.formats import Written, render

MOST_QUICK_WORK = 3_000  # what Python on the page's own thread gets through in a frame or two

_answers: dict[Question, Answer] = {}  # at most one: a worker keeps its last for playback


def is_quick(question: Question) -> bool:
    return question.work <= MOST_QUICK_WORK


def ignore(progress: Progress) -> None:
    """Stand in for a listener to progress."""


def load_question(question: Question, progress: Callable[[Progress], None]) -> None:
    _answers.clear()
    _answers[question] = question.answer(progress)


def make_frame(request: FrameRequest) -> Frame:
    [answer] = _answers.values()
    return answer.frame(request)


def export_answer(question: Question, format_name: str) -> Written:
    answer = _answers.get(question) or question.answer(ignore)
    return render(answer.item, format_name)
