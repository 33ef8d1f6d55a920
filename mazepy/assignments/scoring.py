"""Tries a program on one part of an assignment, and gives its mark.

As with a check, `attempt` runs beside the program and yields plain data. `mark` judges that data
again and puts it into words, anywhere.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from math import isclose
from typing import NamedTuple

from mazepy.assignments import AssignmentPart, Limit, mazes_of, most_explored, task_on, total
from mazepy.checking.answers import SLOW, Answer, Trip
from mazepy.checking.check import Finding, Verdict, check, finding_of, judge_for, verdict
from mazepy.checking.conventions import Loaded, in_words, names_used
from mazepy.checking.judging import Judge, remarks_on_a_mouse
from mazepy.checking.racing import Race
from mazepy.checking.tasks import least_cost
from mazepy.checking.trying import Progress, Subject
from mazepy.checking.untrusted import unreadable
from mazepy.maze import FLOOR, WALL, Maze
from mazepy.messages import msg, plural
from mazepy.search import SOLVERS, solve

Racer = Callable[[Maze], Race]


class Attempt(NamedTuple):
    """What the trials found, or else a run on each maze until time ran out."""

    finding: Finding
    runs: list[Race] = []  # noqa: RUF012 (it is never changed)


class Mark(NamedTuple):
    """`mazes` says of each of the part's mazes whether it was right, or None if not tried."""

    part: AssignmentPart
    verdict: Verdict
    mazes: tuple[bool | None, ...] = ()
    trips: tuple[Trip, ...] = ()  # of a mouse, in each maze that it was tried in

    @property
    def score(self) -> float:
        return total([self.part.points * self.verdict.passed])


def attempt(
    subject: Subject,
    part: AssignmentPart,
    race: Racer | None = None,
    progress: Progress = lambda *_: None,
) -> Attempt:
    """`race` runs the program and counts its cells. There is none for another language."""
    if part.trials:
        return Attempt(check(subject, part.task, progress))
    loaded, mazes = subject.load(), mazes_of(part)
    if (judge := _judge_of(part, loaded)) is None:
        return Attempt(Finding(loaded))
    runs: list[Race] = []
    for _, maze in mazes:
        progress(len(runs), len(mazes))
        if _beyond_its_form(judge, maze):
            runs.append(Race(Answer([]), 0, [], is_sure=False))
        elif part.limit and race:  # it is asked just once, so it cannot remember its route
            runs.append(race(maze))
        else:
            runs.append(Race(subject.ask(maze), 0, [], is_sure=False))
        cause = runs[-1].answer.cause
        if cause in ("overtime", "unflushed") or (cause in SLOW and len(runs) > len(part.mazes)):
            break  # generated mazes are alike, so the rest would take as long
    return Attempt(Finding(loaded), runs)


def mark(part: AssignmentPart, tried: Attempt, suggests_rules: bool = False) -> Mark:
    """Judge an attempt again. Raise MazeError if it must have been forged.

    Only a user who may choose the rules is told of others under which the program would pass.
    """
    loaded, mazes = tried.finding.loaded, [maze for _, maze in mazes_of(part)]
    if part.trials:
        finding = tried.finding if suggests_rules else tried.finding._replace(would_pass=None)
        return Mark(part, verdict(finding, part.task))
    if (judge := _judge_of(part, loaded)) is None:
        return unearned(part, verdict(Finding(loaded), part.task))
    convention, said = judge.convention, []
    for maze, run in zip(mazes, tried.runs, strict=False):
        task = task_on(judge.task, maze)
        if reason := _beyond_its_form(judge, maze):
            said.append(Verdict("failed", reason, maze=maze))
        elif Judge(task, convention).problem(maze, run.answer):
            said.append(verdict(finding_of(loaded, maze, run.answer), task))
        else:
            said.append(Verdict("passed", ""))
    right = [each.passed for each in said]
    if not all(right):
        first = said[right.index(False)]
    elif len(right) < len(mazes):
        raise unreadable()
    elif part.limit:
        first = _against_the_limit(part, part.limit, judge, tried.runs)
    else:
        words = plural(
            "It passes on {count:,} maze.", "It passes on all {count:,} mazes.", len(said)
        )
        answers = (run.answer for run in tried.runs)
        first = Verdict("passed", words, remarks_on_a_mouse(zip(mazes, answers, strict=False)))
    first = first._replace(convention=in_words(convention), task=judge.task)
    trips = tuple(run.answer.trip for run in tried.runs if run.answer.trip)
    return Mark(part, first, (*right, *[None] * (len(mazes) - len(right))), trips)


def unearned(part: AssignmentPart, said: Verdict) -> Mark:
    """Return the mark of a program that could not be tried on the part's mazes."""
    return Mark(part, said, (None if said.status == "unclear" else False,) * len(mazes_of(part)))


def concealed(given: Mark) -> Mark:
    """Keep only the outcome of a hidden part. Even an error's words could spell out its maze."""
    if not given.part.hidden:
        return given
    words = {
        "passed": msg("It passes this hidden part."),
        "failed": msg("It fails this hidden part."),
        "slow": msg("It is too slow for this hidden part."),
        "unclear": msg("It could not be marked on this hidden part."),
    }
    status, convention = given.verdict.status, given.verdict.convention
    return Mark(given.part, Verdict(status, words[status], convention=convention))


def _judge_of(part: AssignmentPart, loaded: Loaded) -> Judge | None:
    """There is none for a program that did not load, or whose answers tell too little."""
    if loaded.convention is None or loaded.failure:
        return None
    judge = judge_for(part.task, loaded.convention)
    return None if judge.shortfall() else judge


def _beyond_its_form(judge: Judge, maze: Maze) -> str | None:
    """Say why the program cannot be given this maze. It could be right on it only by luck."""
    convention = judge.convention
    if convention.form == "maze":
        return None
    used, corners = names_used(convention), ((0, 0), (maze.rows - 1, maze.cols - 1))
    for name, corner in zip(("start", "goal"), corners, strict=True):
        end, symbol = getattr(maze, name), getattr(convention, name)
        if not symbol and name not in used and end != corner:
            return msg(
                "It takes no start and goal, and this maze does not have them in the corners."
            )
        if symbol and (maze.start == maze.goal or not maze.is_open(end)):
            return msg(
                "It takes the ends as marks in the grid, "
                "but here an end is on a wall or on the other end."
            )
    if "side" in used and maze.rows != maze.cols:
        return msg("It takes only square mazes.")
    if max(maze.rows, maze.cols) > task_on(judge.task, maze).most_side:
        return msg("It lists every route, and this maze is too large for that.")
    return None


def _against_the_limit(
    part: AssignmentPart, limit: Limit, judge: Judge, runs: list[Race]
) -> Verdict:
    """On a maze where its count cannot be believed, the program is charged Dijkstra's cells."""
    most, counted, charged = most_explored(part, limit), 0, 0
    for (_, maze), run in zip(mazes_of(part), runs, strict=False):
        counted += run.explored
        is_counted = _is_credible(judge, maze, run)
        charged += run.explored if is_counted else solve(maze, "dijkstra").explored
    allowed = msg(
        "The limit is {times:g} times the cells that {solver} explores.",
        times=limit.times,
        solver=SOLVERS[limit.solver].title,
    )
    if max(charged, counted) <= most:
        words = msg(
            "It is right, and explores {cells:,} cells of {most:,} allowed.",
            cells=charged,
            most=most,
        )
        return Verdict("passed", words, allowed)
    if counted > most:
        words = msg(
            "It is right, but explores {cells:,} cells, and the limit is {most:,}.",
            cells=counted,
            most=most,
        )
        return Verdict("failed", words, allowed)
    words = msg("It is right, but the cells that it explores could not be counted.")
    advice = msg(
        "They are counted in Python, from the main file’s variables or its calls of maze.neighbors."
    )
    return Verdict("unclear", words, advice)


def _is_credible(judge: Judge, maze: Maze, run: Race) -> bool:
    """Tell whether the cells that were counted are enough to find the answer.

    The count comes from the program's own process. But a search that saw only those cells and
    their neighbours would give the same answer whether all the others were wall or floor.
    """
    if run.explored < len(run.visits) or not (run.is_sure or judge.task.shortest):
        return False
    seen = {maze.start, maze.goal}
    for row, col in (divmod(at, maze.cols) for at in run.visits):
        seen.update(product(range(row - 1, row + 2), range(col - 1, col + 2)))

    def best_with(unseen: int) -> float | None:
        places = product(range(maze.rows), range(maze.cols))
        cells = (
            cost if at in seen else unseen for at, cost in zip(places, maze.cells, strict=True)
        )
        return least_cost(task_on(judge.task, maze).moves, replace(maze, cells=bytes(cells)))

    worst, best = best_with(WALL), best_with(FLOOR)
    if worst is None or best is None:
        return worst == best
    return isclose(worst, best) or not judge.task.shortest
