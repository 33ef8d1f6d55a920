"""Tries a program on many mazes, and gives a verdict.

`check` runs beside the program and yields plain data. `verdict` puts that into words anywhere.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mazepy.checking.answers import LIMITS, Answer, Kind, Subject, question, read_question
from mazepy.checking.hints import ADVICE, Hint, hint
from mazepy.checking.judging import failure_in_words, problem
from mazepy.checking.mazes import Options, joins_its_corners, trial_mazes
from mazepy.checking.shrinking import shrink
from mazepy.checking.untrusted import unreadable
from mazepy.maze import Maze
from mazepy.meeting import READINGS, meet
from mazepy.messages import msg, paragraph, plural
from mazepy.narration import reading
from mazepy.search import solve

Progress = Callable[[int, int], object]  # mazes tried, and mazes in all

_REPORT_EVERY = 250  # mazes
_MOST_SLOW_FAILURES = 6  # while shrinking: each costs a whole budget
_BLOCKED = Maze(3, 3, bytes([1, 1, 1, 0, 0, 0, 1, 1, 1]), (0, 0), (2, 2))


class Finding(NamedTuple):
    """How many mazes a program got right, and then its first wrong `answer`, if any."""

    kind: Kind
    right: int
    answer: Answer | None = None
    maze: str | None = None  # as a question; None if the program did not even load
    hint: Hint | None = None
    reading: int | None = None  # the place in READINGS of the rule that a `meets` follows


class Verdict(NamedTuple):
    passed: bool
    summary: str
    advice: str = ""
    maze: Maze | None = None


class _ShrinkingTooSlowError(Exception):
    pass


def check(subject: Subject, options: Options, progress: Progress = lambda *_: None) -> Finding:
    kind, failure = subject.load()
    if failure:
        return Finding(kind, 0, Answer([], failure=failure))
    mazes = trial_mazes(kind, options)
    for right, maze in enumerate(mazes):
        if right % _REPORT_EVERY == 0:
            progress(right, len(mazes))
        answer = subject.ask(maze)
        if problem(kind, maze, answer, options.shortest):
            first = Finding(kind, right, answer, question(maze))
            return _investigated(first, subject, options, progress)
    return Finding(kind, len(mazes))


def verdict(finding: Finding, options: Options) -> Verdict:
    """Judge the finding's answer again. One that does not hold up raises MazeError."""
    kind, answer = finding.kind, finding.answer
    if answer is None:
        summary = plural(
            "It passes on {count:,} maze.", "It passes on all {count:,} mazes.", finding.right
        )
        return Verdict(True, summary, reading(READINGS[0]) if kind == "meets" else "")
    if finding.maze is None and answer.failure:
        return Verdict(False, failure_in_words(kind, answer.failure))
    maze = read_question(finding.maze or "")
    is_a_trial = len(maze.cells) <= 1000 and (finding.reading or 0) in range(len(READINGS))
    if not is_a_trial or not (wrong := problem(kind, maze, answer, options.shortest)):
        raise unreadable()
    advice = ADVICE.get(finding.hint or "", "")
    if finding.reading:
        follows = msg("It follows another reading of the rule.")
        advice = paragraph(follows, reading(READINGS[finding.reading]))
    return Verdict(False, wrong, advice, maze)


def _investigated(
    first: Finding, subject: Subject, options: Options, progress: Progress
) -> Finding:
    """Confirm a wrong answer, shrink its maze, and look for the mistake behind it."""
    kind, maze, answer = first.kind, read_question(first.maze or ""), first.answer
    assert answer is not None
    cause = answer.failure.cause if answer.failure else None
    if cause in ("time", "silence", "unflushed", "overtime"):  # too slow to try again
        return first._replace(hint=hint(kind, maze, answer, subject.ask))
    if subject.load().failure:
        return first
    answer = subject.ask(maze)
    if not problem(kind, maze, answer, options.shortest):
        return first._replace(hint="once" if cause == "exit" else "remembers")
    if kind == "meets":
        return first._replace(reading=None if cause else _reading_followed(subject, progress))
    maze, answer = _shrunk(kind, maze, answer, subject, options)
    return Finding(kind, first.right, answer, question(maze), hint(kind, maze, answer, subject.ask))


def _shrunk(
    kind: Kind, maze: Maze, answer: Answer, subject: Subject, options: Options
) -> tuple[Maze, Answer]:
    failures = [(maze, answer)]

    def still_fails(smaller: Maze) -> bool:
        slow = [each for _, each in failures if each.failure and each.failure.cause in LIMITS]
        if len(slow) > _MOST_SLOW_FAILURES:
            raise _ShrinkingTooSlowError
        if kind == "walk" and not solve(smaller).path:
            return False
        attempt = subject.ask(smaller)
        if attempt.failure and attempt.failure.cause == "overtime":
            raise _ShrinkingTooSlowError
        if fails := problem(kind, smaller, attempt, options.shortest) is not None:
            failures.append((smaller, attempt))
        return fails

    with suppress(_ShrinkingTooSlowError):
        shrink(maze, still_fails)
    return failures[-1]


def _reading_followed(subject: Subject, progress: Progress) -> int | None:
    """Return the reading nearest to the book's that agrees with a `meets` on solvable grids.

    A single cell is left out: the walk is over before it begins, so it tells nothing.
    """
    mazes = [maze for maze in trial_mazes("meets", Options()) if maze.start != maze.goal]
    mazes = list(filter(joins_its_corners, mazes))
    answers: list[bool] = []

    def agrees(place: int, at: int) -> bool:
        if at == len(answers):
            if at % _REPORT_EVERY == 0:
                progress(at, len(mazes))
            answer = subject.ask(mazes[at])
            if answer.failure:
                raise LookupError
            answers.append(answer.meet)
        return answers[at] == (meet(mazes[at], rule=READINGS[place]).outcome == "meet")

    with suppress(LookupError):
        for place in range(len(READINGS)):
            if all(agrees(place, at) for at in range(len(mazes))):
                # Under some readings they always meet, but never where there is no route.
                return None if all(answers) and subject.ask(_BLOCKED).meet else place
    return None
