"""A program's answers and failures, in words."""

from app.views.code.state import Outcome
from mazepy.checking import walking
from mazepy.checking.answers import LIMITS, Answer, Failure, Kind, Place
from mazepy.checking.check import Finding, Verdict
from mazepy.checking.judging import failure_in_words, problem
from mazepy.maze import Cell, Maze, is_plain
from mazepy.messages import msg, plural
from mazepy.narration import route_length, steps
from mazepy.search import route_from


def of_failure(kind: Kind, failure: Failure) -> Outcome:
    headline = msg("Stopped") if failure.cause in LIMITS else msg("Error")
    words = failure_in_words(kind, failure)
    trace = tuple(map(_place, reversed(failure.places))) if failure.cause != "syntax" else ()
    return Outcome("wrong", headline, words, "", failure.line, trace)


def of_verdict(finding: Finding, verdict: Verdict) -> Outcome:
    if verdict.passed:
        return Outcome("right", msg("Passed"), verdict.summary, verdict.advice)
    outcome = Outcome("wrong", "", verdict.summary)
    if finding.answer and finding.answer.failure:
        outcome = of_failure(finding.kind, finding.answer.failure)
    if verdict.maze is None:
        return outcome
    rows, cols = verdict.maze.rows, verdict.maze.cols
    headline = msg("Fails on this {rows} × {cols} maze", rows=rows, cols=cols)
    return outcome._replace(headline=headline, advice=verdict.advice)


def of_answer(kind: Kind, maze: Maze, answer: Answer, trails: list[list[Cell]]) -> Outcome:
    if answer.failure:
        return of_failure(kind, answer.failure)
    if kind == "walk" and len(trails) == 2 and all(trails):
        return _of_two_walkers(maze, trails)
    if wrong := problem(kind, maze, answer, shortest=False):
        return Outcome("wrong", msg("Not there") if kind == "walk" else msg("Wrong answer"), wrong)
    if kind == "walk":
        return Outcome("right", steps(len(answer.path) - 1), msg("The walker reaches the goal."))
    if kind == "meets":
        headline = msg("They meet") if answer.meet else msg("They do not meet")
        return Outcome("right", headline, msg("That is right for this maze."))
    route = route_from(maze, answer.path, kind)
    if not route.shortest:
        return Outcome("plain", route_length(route), problem(kind, maze, answer) or "")
    best = msg("This is a shortest route.") if is_plain(maze) else msg("This is a cheapest route.")
    detail = best if route.path else msg("That is right for this maze.")
    return Outcome("right", route_length(route), detail)


def _of_two_walkers(maze: Maze, trails: list[list[Cell]]) -> Outcome:
    step, ending = len(trails[0]) - 1, walking.ending(maze, trails)
    if ending == "meet":
        headline = msg("They meet at {cell} on step {step:,}", cell=trails[0][-1], step=step)
        return Outcome("right", headline, msg("Both stand on one cell at once."))
    if ending == "arrive":
        cause = msg("One reaches the other’s starting cell before they ever share a cell.")
        return Outcome("plain", msg("They miss on step {step:,}", step=step), cause)
    limit = plural("The limit is {count:,} step.", "The limit is {count:,} steps.", step)
    return Outcome("plain", msg("They have not met"), limit)


def call(function: str, line: int) -> str:
    if function == "<module>":
        return msg("line {line}", line=line)
    return msg("{function}, line {line}", function=function, line=line)


def _place(place: Place) -> str:
    where = call(place.function, place.line)
    if place.times == 1:
        return where
    return plural("{call} ({count:,} time)", "{call} ({count:,} times)", place.times, call=where)
