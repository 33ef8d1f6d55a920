"""A program's answers and failures, in words."""

from app.views.code.state import Outcome
from mazepy.checking import walking
from mazepy.checking.answers import LIMITS, Answer, Failure, Place
from mazepy.checking.check import Finding, Verdict, judge_for, not_understood
from mazepy.checking.conventions import NATIVE, Convention, Loaded, gives
from mazepy.checking.judging import EXPLANATIONS, Judge, failure_in_words
from mazepy.checking.tasks import Task
from mazepy.maze import Cell, Maze, is_plain
from mazepy.messages import msg, plural
from mazepy.narration import route_length, steps
from mazepy.search import route_from


def judge_of(loaded: Loaded, maze: Maze) -> Judge:
    """A run is judged by the moves of the program's task, or else by those of the maze."""
    judge = judge_for(Task(), loaded.convention or NATIVE["solve"])
    return judge._replace(task=judge.task._replace(moves="diagonal")) if maze.diagonal else judge


def of_failure(convention: Convention, failure: Failure) -> Outcome:
    headline = msg("Stopped") if failure.cause in LIMITS else msg("Error")
    words, advice = failure_in_words(convention, failure), EXPLANATIONS.get(failure.cause, "")
    trace = tuple(map(_place, reversed(failure.places))) if failure.cause != "syntax" else ()
    return Outcome("wrong", headline, words, advice, failure.line, trace)


def of_verdict(finding: Finding, verdict: Verdict) -> Outcome:
    if verdict.passed:
        return Outcome("right", msg("Passed"), verdict.summary, verdict.advice)
    if finding.loaded.convention is None:
        return _of_not_understood(finding.loaded)
    outcome = Outcome("wrong", msg("Failed"), verdict.summary)
    if failure := finding.loaded.failure or (finding.answer and finding.answer.failure):
        outcome = of_failure(finding.loaded.convention, failure)
    if verdict.maze is None:
        return outcome
    size = {"rows": verdict.maze.rows, "cols": verdict.maze.cols}
    headline = msg("Fails on this {rows} × {cols} maze", **size)
    if verdict.status == "slow":
        headline = msg("Too slow for this {rows} × {cols} maze", **size)
    return outcome._replace(headline=headline, advice=verdict.advice)


def _of_not_understood(loaded: Loaded) -> Outcome:
    said = not_understood(loaded)
    line = loaded.failure and loaded.failure.line
    return Outcome("plain", msg("Not understood"), said.summary, said.advice, line)


def of_answer(loaded: Loaded, maze: Maze, answer: Answer, trails: list[list[Cell]]) -> Outcome:
    if loaded.convention is None:
        return _of_not_understood(loaded)
    if answer.failure:
        return of_failure(loaded.convention, answer.failure)
    judge = judge_of(loaded, maze)
    kind = judge.task.kind
    if kind == "walk" and len(trails) == 2 and all(trails):
        return _of_two_walkers(maze, trails)
    is_route = gives(judge.convention) == "route"
    lenient = judge._replace(task=judge.task._replace(shortest=not is_route))
    if wrong := lenient.problem(maze, answer):
        return Outcome("wrong", msg("Not there") if kind == "walk" else msg("Wrong answer"), wrong)
    is_right = msg("That is right for this maze.")
    if kind == "walk":
        return Outcome("right", steps(len(answer.path) - 1), msg("The walker reaches the goal."))
    if kind == "meets":
        headline = msg("They meet") if answer.yes else msg("They do not meet")
        return Outcome("right", headline, is_right)
    if not judge.finds_a_route(maze, answer):
        return Outcome("right", msg("No route"), is_right)
    if not is_route:
        headline = msg("It answers {given:.10g}", given=answer.length or 0)
        return Outcome("right", msg("There is a route") if answer.yes else headline, is_right)
    length = steps(len(answer.path) - 1)
    if not is_plain(maze):
        length = route_length(route_from(maze, answer.path, kind))
    if longer := judge._replace(task=judge.task._replace(shortest=True)).problem(maze, answer):
        return Outcome("plain", length, longer)
    best = msg("This is a shortest route.") if is_plain(maze) else msg("This is a cheapest route.")
    return Outcome("right", length, best)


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
