"""A program's answers and failures, in words."""

from collections.abc import Sequence
from math import inf

from app.views.code.state import CodeReport, Outcome
from app.workers.fitting import judge_of, misfit
from mazepy.assignments import Assignment, total
from mazepy.assignments.scoring import Mark
from mazepy.checking import mice, walking
from mazepy.checking.answers import LIMITS, Answer, Failure, SourceLine, Trip
from mazepy.checking.check import Finding, Verdict, not_understood
from mazepy.checking.conventions import MOUSE, Convention, Loaded, gives
from mazepy.checking.judging import EXPLANATIONS, Judge, failure_in_words, fault_of_a_mouse
from mazepy.checking.tasks import Task, has_equal_steps
from mazepy.maze import Cell, Maze
from mazepy.messages import msg, paragraph, plural, sentence
from mazepy.narration import route_length, steps
from mazepy.rooms import AnyMaze
from mazepy.search import route_from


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
        outcome = of_failure(finding.loaded.convention, failure)._replace(detail=verdict.summary)
    if verdict.maze is None:
        return outcome._replace(advice=verdict.advice)
    cells_a_room = 2 if finding.loaded.convention == MOUSE else 1
    size = {"rows": verdict.maze.rows // cells_a_room, "cols": verdict.maze.cols // cells_a_room}
    headline = msg("Fails on this {rows} × {cols} maze", **size)
    if verdict.status == "slow":
        headline = msg("Too slow for this {rows} × {cols} maze", **size)
    return outcome._replace(headline=headline, advice=verdict.advice)


def of_marks(assignment: Assignment, marks: list[Mark], shown: Mark | None) -> Outcome:
    """Give the points so far, and the verdict on the part that is `shown`."""
    headline = msg(
        "Points: {score:g} of {most:g}",
        score=total([each.score for each in marks]),
        most=total([part.points for part in assignment.parts]),
    )
    is_whole = bool(marks) and all(each.verdict.passed for each in marks)
    if shown is None:
        hidden = msg("The hidden parts are tried only when it is marked.")
        passed = msg("It passes every part here.") if marks else ""
        advice = hidden if assignment.withheld else ""
        return Outcome("right" if marks else "plain", headline, passed, advice)
    said = shown.verdict
    detail = msg("{part}: {verdict}", part=shown.part.name, verdict=said.summary)
    if said.status in ("failed", "slow"):
        return Outcome("wrong", headline, detail, said.advice)
    return Outcome("right" if is_whole else "plain", headline, detail, said.advice)


def _of_not_understood(loaded: Loaded, failure: Failure | None = None) -> Outcome:
    """`failure` is from running the file as it stands."""
    said, ended = not_understood(loaded), ""
    if failure and failure != loaded.failure:
        words = failure_in_words(Convention(), failure)
        ended = paragraph(
            msg("It was run as it stands."), words, EXPLANATIONS.get(failure.cause, "")
        )
    failure = failure or loaded.failure
    advice = paragraph(ended, said.advice)
    return Outcome("plain", msg("Not understood"), said.summary, advice, failure and failure.line)


def of_answer(
    loaded: Loaded, asked: Task, maze: AnyMaze, answer: Answer, trails: list[list[Cell]]
) -> Outcome:
    """No answer is called wrong on a maze that the task or the convention rules out."""
    if loaded.convention is None:
        return _of_not_understood(loaded, answer.failure)
    judge = judge_of(loaded, asked, maze)
    outcome = _judged(judge, maze, answer, trails)
    if outcome.tone != "right" and not loaded.failure and (reason := misfit(judge, maze)):
        unfit = paragraph(msg("This maze does not fit the program."), reason)
        error = outcome.detail if answer.failure else ""
        return Outcome("plain", msg("Not judged"), unfit, error, outcome.line)
    return outcome


def _judged(judge: Judge, maze: AnyMaze, answer: Answer, trails: list[list[Cell]]) -> Outcome:
    if answer.failure:
        return of_failure(judge.convention, answer.failure)
    kind = judge.task.kind
    if kind == "walk" and len(trails) == 2 and all(trails):
        return _of_two_walkers(maze, trails)
    is_route = gives(judge.convention) == "route"
    lenient = judge._replace(
        task=judge.task._replace(shortest=judge.task.shortest and not is_route)
    )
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
    if not has_equal_steps(maze) and judge.task.moves in ("four", "diagonal"):
        length = route_length(route_from(maze, answer.path, kind))
    if longer := judge._replace(task=judge.task._replace(shortest=True)).problem(maze, answer):
        return Outcome("plain" if judge.task.shortest else "right", length, longer)
    best = (
        msg("This is a shortest route.")
        if has_equal_steps(maze)
        else msg("This is a cheapest route.")
    )
    return Outcome("right", length, best)


def _of_two_walkers(maze: AnyMaze, trails: list[list[Cell]]) -> Outcome:
    step, ending = len(trails[0]) - 1, walking.ending(maze, trails)
    if ending == "meet":
        headline = msg("They meet at {cell} on step {step:,}", cell=trails[0][-1], step=step)
        return Outcome("right", headline, msg("Both stand in one place at once."))
    if ending == "arrive":
        cause = msg("One reaches the other’s starting place before they meet.")
        return Outcome("plain", msg("They miss on step {step:,}", step=step), cause)
    limit = plural("The limit is {count:,} step.", "The limit is {count:,} steps.", step)
    return Outcome("plain", msg("They have not met"), limit)


def of_trip(answer: Answer, arena: Maze) -> Outcome:
    """Sum up what a mouse did in one maze."""
    trip, failure, remarks = answer.trip or Trip(), answer.failure, mice.remarks(arena, answer)
    if failure and failure.cause == "syntax":
        return of_failure(MOUSE, failure)
    score = msg("Score {score:g}", score=trip.score)
    if not mice.has_fault(answer):
        runs = plural("It makes {count:,} run.", "It makes {count:,} runs.", trip.runs)
        stop = msg("It was then stopped, and keeps its lowest score.") if trip.was_stopped else ""
        arrival = paragraph(sentence(mice.first_arrival(trip)), runs, stop)
        return Outcome("right", score, arrival, remarks)
    headline = score if trip.runs else msg("Crashed") if trip.crash else msg("Not there")
    outcome = of_failure(MOUSE, failure) if failure else Outcome("wrong", "")
    if answer.cause == "lost":  # the line on which it was stopped is not at fault
        outcome = Outcome("wrong", "")
    return outcome._replace(headline=headline, detail=fault_of_a_mouse(answer), advice=remarks)


def of_mouse_race(titles: Sequence[str], answers: list[Answer]) -> CodeReport:
    """The user's mouse is the first. The lower score wins."""
    trips = [answer.trip or Trip() for answer in answers]
    own, other = (trip.score if trip.runs else inf for trip in trips)
    headline = msg("Your mouse wins") if own < other else msg("The other mouse wins")
    if own == other:
        headline = msg("A tie") if own < inf else msg("Neither arrives")
    table: list[tuple[str, str, str]] = [(msg("Mouse"), msg("Score"), msg("Result"))]
    for title, answer, trip in zip(titles, answers, trips, strict=True):
        result = sentence(mice.first_arrival(trip)) if trip.runs else fault_of_a_mouse(answer)
        table.append((title, f"{trip.score:g}", result))
    rule = msg("The lower score wins. It is the cost of the best run, and a tenth of all costs.")
    outcome = Outcome("right" if own < other else "plain", headline, rule)
    return CodeReport(outcome, scores=tuple(table))


def call(function: str, line: int) -> str:
    if function == "<module>":
        return msg("line {line}", line=line)
    return msg("{function}, line {line}", function=function, line=line)


def _place(place: SourceLine) -> str:
    where = call(place.function, place.line)
    if place.times == 1:
        return where
    return plural("{call} ({count:,} time)", "{call} ({count:,} times)", place.times, call=where)
