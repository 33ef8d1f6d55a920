"""Tries a program on many mazes, and gives a verdict.

`check` runs beside the program and yields plain data. `verdict` puts that into words anywhere.
"""

from typing import Literal, NamedTuple, cast

from mazepy.checking import hints, mice
from mazepy.checking.answers import SLOW, Answer, question, read_question
from mazepy.checking.conventions import (
    MOUSE,
    NATIVE,
    Convention,
    Loaded,
    checked_parts,
    how_it_is_started,
    in_words,
    task_for,
    to_paste,
)
from mazepy.checking.judging import EXPLANATIONS, Judge, failure_in_words, fault_of_a_mouse
from mazepy.checking.tasks import SMALL, Task
from mazepy.checking.trying import Progress, Subject, Wrong, shrunk, try_all
from mazepy.checking.untrusted import unreadable
from mazepy.maze import Maze
from mazepy.meeting import READINGS
from mazepy.messages import Message, listed, msg, paragraph, plural
from mazepy.narration import reading
from mazepy.rooms.contest import arena, as_map

Status = Literal["passed", "failed", "slow", "unclear"]  # "unclear": it was not understood
Fault = Literal[
    "wrong",  # on a small maze
    "large",  # wrong, but only on a large maze
    "slow",  # it does not finish a maze that is too large for brute force
    "stuck",  # it does not finish a large maze, though it is quick on a slightly smaller one
]

_NO_SECOND_TRY = ("silence", "unflushed", "overtime")  # each further try would take as long
_ADVICE: dict[Fault, Message] = {
    "large": msg(
        "It is right on the small mazes, and goes wrong at about {rows} × {cols}.", rows=0, cols=0
    ),
    "slow": msg(
        "It gave no wrong answer, but it did not finish on {rows} × {cols}.", rows=0, cols=0
    ),
    "stuck": msg(
        "It is quick on a slightly smaller maze, but does not finish on {rows} × {cols}. "
        "Look for a table that is full, or a number that overflows.",
        rows=0,
        cols=0,
    ),
}


class Finding(NamedTuple):
    """How many mazes a program got right, and then its first wrong `answer`, if any."""

    loaded: Loaded
    right: int = 0
    answer: Answer | None = None
    maze: str | None = None  # as a question
    fault: Fault = "wrong"
    too_slow_for: tuple[int, int] | None = None  # a size from which on it was not tried
    hint: hints.Hint | None = None
    reading: int | None = None  # the place in READINGS of the rule that a `meets` follows
    would_pass: Task | None = None


class Verdict(NamedTuple):
    """`input` is the failing maze in the program's own form. `task` has the rules that held."""

    status: Status
    summary: str
    advice: str = ""
    maze: Maze | None = None
    input: str = ""
    convention: str | None = None
    task: Task | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"


def check(subject: Subject, asked: Task, progress: Progress = lambda *_: None) -> Finding:
    loaded = subject.load()
    if loaded.convention is None or loaded.failure:
        return Finding(loaded)
    judge = judge_for(asked, loaded.convention)
    if judge.shortfall():
        return Finding(loaded)
    if judge.convention == MOUSE:
        right, failed = mice.failing_maze(cast(mice.Mouse, subject), judge.task.most_side, progress)
        return finding_of(loaded, *failed, right) if failed else Finding(loaded, right)
    right, wrong, is_large, skipped = try_all(subject, judge, progress)
    if wrong:
        return _investigated(subject, judge, finding_of(loaded, *wrong, right, is_large), wrong)
    return Finding(loaded, right, too_slow_for=(skipped.rows, skipped.cols) if skipped else None)


def finding_of(
    loaded: Loaded, maze: Maze, answer: Answer, right: int = 0, is_large: bool = False
) -> Finding:
    """Note a wrong answer. `is_large` says that the program was right on all the small mazes."""
    fault: Fault = "large" if is_large else "wrong"
    if answer.cause in SLOW and len(maze.cells) > SMALL:
        fault = "stuck" if is_large else "slow"
    return Finding(loaded, right, answer, question(maze), fault)


def judge_for(asked: Task, convention: Convention) -> Judge:
    """The convention may have come from the program's own process, so it is checked first."""
    checked_parts(convention._asdict())
    return Judge(task_for(asked, convention), convention)


def _investigated(subject: Subject, judge: Judge, found: Finding, wrong: Wrong) -> Finding:
    """Ask again, to tell a mistake on this maze from one that depends on the earlier mazes."""
    cause = wrong.answer.cause
    if found.fault == "stuck" or cause in _NO_SECOND_TRY or subject.load().failure:
        return found
    if found.fault == "slow":
        other = hints.other_rules_passed(subject, judge, wrong, among=("small",))
        return found._replace(would_pass=other and other.task)
    if cause == "time":
        return found
    if not judge.problem(wrong.maze, subject.ask(wrong.maze)):
        return found._replace(hint="once" if cause == "exit" else "remembers")
    return _explained(subject, judge, found, wrong)


def _explained(subject: Subject, judge: Judge, found: Finding, wrong: Wrong) -> Finding:
    """Shrink the maze, and look for the mistake or for other rules that the program follows."""
    if judge.task.kind == "meets" and (place := hints.reading_followed(subject, judge)):
        return found._replace(reading=place)
    wrong, is_large = shrunk(subject, judge, wrong), found.fault == "large"
    found = finding_of(found.loaded, *wrong, found.right, is_large)
    if is_large:  # only these rules can excuse a mistake that needs a large maze
        other = hints.other_rules_passed(subject, judge, wrong, among=("shortest", "small"))
        return found._replace(would_pass=other and other.task)
    found = found._replace(hint=hints.hint(subject, judge, wrong))
    if found.hint not in (None, "oldest"):  # "oldest" may be a depth-first search, as intended
        return found
    other = hints.other_rules_passed(subject, judge, wrong)
    return found._replace(would_pass=other and other.task)


def verdict(finding: Finding, asked: Task) -> Verdict:
    """Judge the finding's answer again. One that does not hold up raises MazeError."""
    convention, failure = finding.loaded.convention, finding.loaded.failure
    if convention is None:
        return not_understood(finding.loaded)
    judge = judge_for(asked, convention)
    if failure:
        words = failure_in_words(convention, failure)
        return Verdict("failed", words, EXPLANATIONS.get(failure.cause, ""))
    if shortfall := judge.shortfall():
        said = Verdict("failed", shortfall)
    elif finding.answer is None:
        said = _of_a_pass(finding, judge)
    elif convention == MOUSE:
        said = _of_a_failing_mouse(finding, finding.answer)
    else:
        said = _of_a_failure(finding, finding.answer, judge)
    chosen = ""
    if judge.task.name != asked.name and convention != MOUSE:
        chosen = msg("It has the form of {task}, so that task’s rules hold.", task=judge.task.name)
    advice = paragraph(said.advice, chosen)
    return said._replace(advice=advice, convention=in_words(convention), task=judge.task)


def not_understood(loaded: Loaded) -> Verdict:
    summary = msg("It was not understood, so it has neither passed nor failed.")
    for each in loaded.tried:
        checked_parts(each._asdict())
    ways = listed(
        f"“{each.call}”" if each.call else how_it_is_started(each) for each in loaded.tried
    )
    tried = msg("No route came back from easy mazes by any of these ways: {ways}.", ways=ways)
    if not loaded.tried:
        tried = msg(
            "It reads no input, and has no Python function that could take a maze. In any other "
            "language, only a whole program that reads its maze can be checked."
        )
    furthest = ""
    if failure := loaded.failure:
        words = failure_in_words(NATIVE["solve"], failure)
        furthest = msg("The try that got furthest ended so: {failure}", failure=words)
    explanation = EXPLANATIONS.get(failure.cause, "") if failure else ""
    return Verdict("unclear", summary, paragraph(tried, explanation, furthest))


def _of_a_pass(finding: Finding, judge: Judge) -> Verdict:
    summary = plural(
        "It passes on {count:,} maze.", "It passes on all {count:,} mazes.", finding.right
    )
    advice = reading(READINGS[0]) if judge.task.kind == "meets" else ""
    if judge.task.kind == "mouse":
        advice = msg("It reaches the centre of each contest maze, and never crashes.")
    if finding.too_slow_for:
        rows, cols = finding.too_slow_for
        slow = msg(
            "It is too slow to be tried on {rows} × {cols} and larger.", rows=rows, cols=cols
        )
        advice = paragraph(advice, slow)
    return Verdict("passed", summary, advice)


def _of_a_failure(finding: Finding, answer: Answer, judge: Judge) -> Verdict:
    maze = read_question(finding.maze or "")
    is_a_trial = max(maze.rows, maze.cols) <= judge.task.most_side
    has_a_reading = (finding.reading or 0) in range(len(READINGS))
    if not (is_a_trial and has_a_reading) or not (wrong := judge.problem(maze, answer)):
        raise unreadable()
    status: Status = "slow" if finding.fault in ("slow", "stuck") else "failed"
    advice = [
        EXPLANATIONS.get(answer.cause, "") if answer.cause else "",
        hints.ADVICE.get(finding.hint or "", ""),
    ]
    if words := _ADVICE.get(finding.fault):
        advice.append(Message(words.template, {"rows": maze.rows, "cols": maze.cols}))
    if finding.reading:
        advice += [
            msg("It follows another reading of the rule."),
            reading(READINGS[finding.reading]),
        ]
    if finding.would_pass:
        advice.append(hints.would_pass(finding.would_pass, judge.task))
    return Verdict(status, wrong, paragraph(*advice), maze, to_paste(judge.convention, maze))


def _of_a_failing_mouse(finding: Finding, answer: Answer) -> Verdict:
    if not mice.has_fault(answer):
        raise unreadable()
    maze = arena(read_question(finding.maze or ""))
    return Verdict(
        "failed", fault_of_a_mouse(answer), mice.remarks(maze, answer), maze, as_map(maze)
    )
