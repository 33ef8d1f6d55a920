"""Jobs for workers that are more than one call into mazepy."""

from app.show.shot import Cue, Progress, Question, Shot
from app.show.studio import Studio
from mazepy.formats import Written, render
from mazepy.meeting import meet
from mazepy.search import solve

_studios: list[Studio] = []  # at most one: a worker keeps its last answer for playback


def load_question(question: Question, progress: Progress) -> None:
    _studios.clear()
    _studios.append(Studio(question, progress))


def shoot(cue: Cue) -> Shot:
    return _studios[0].shoot(cue)


def export(question: Question, with_answer: bool, format_name: str) -> Written:
    """Write the maze alone, or with the first solver's route, or with the walkers' trails."""
    maze, solvers, hands = question
    if not with_answer:
        return render(maze, format_name)
    return render(solve(maze, solvers[0]) if solvers else meet(maze, hands=hands), format_name)
