"""Says what is wrong with one answer, in a sentence."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from mazepy.checking import walking
from mazepy.checking.answers import Answer, Cause, Failure, Kind
from mazepy.errors import MazeError, message_of
from mazepy.maze import Cell, Maze, is_plain
from mazepy.meeting import meet
from mazepy.messages import Message, msg, plural, sentence
from mazepy.narration import route_length, steps
from mazepy.search import flat_distances, route_from, solve
from mazepy.search.verify import checked_path

_LARGEST_SHARED = 25  # cells

_WRONG_FORM = {
    "solve": msg(
        "It returns {detail}, not a list of (row, column) cells from start to goal, or None.",
        detail="",
    ),
    "meets": msg("It returns {detail}, not True or False.", detail=""),
    "walk": msg("It returns {detail}, not 'ahead', 'right', 'back', 'left' or 'stay'.", detail=""),
}
_AT_A_LINE: dict[Cause, Message] = {
    "syntax": msg("Python cannot read line {line}: {detail}", line=0, detail=""),
    "error": msg("It crashes on line {line} with {detail}", line=0, detail=""),
    "steps": msg("It does not finish, and was stopped on line {line}.", line=0),
    "time": msg("It ran out of time, and was stopped on line {line}.", line=0),
    "recursion": msg("Its recursion goes too deep, and was stopped on line {line}.", line=0),
    "memory": msg("It runs out of memory on line {line}.", line=0),
}
_ANYWHERE: dict[Cause, Message] = {
    "error": msg("It crashes with {detail}", detail=""),
    "memory": msg("It runs out of memory."),
    "recursion": msg("Its recursion goes too deep."),
    "wall": msg("It chooses {detail}, but that side is not open.", detail=""),
    "exit": msg("It ends without an answer ({detail}).", detail=""),
    "silence": msg("It gives no answer in time, and was stopped."),
    "unflushed": msg(
        "It gives no answer at all: it must answer each maze before it reads the next, "
        "and flush its output."
    ),
    "garbled": msg("It writes {detail}, which is not an answer.", detail=""),
    "overtime": msg("It takes more than {detail} seconds in all, and was stopped.", detail=""),
}


def problem(kind: Kind, maze: Maze, answer: Answer, shortest: bool = True) -> str | None:
    """Return None for a right answer."""
    if answer.failure:
        return failure_in_words(kind, answer.failure)
    if kind == "solve":
        return _with_route(maze, answer, shortest)
    return _with_meeting(maze, answer) if kind == "meets" else _with_walk(maze, answer)


def failure_in_words(kind: Kind, failure: Failure) -> str:
    if failure.cause == "missing":
        if failure.detail:
            return msg("It defines no function called {name}.", name=failure.detail)
        return msg("It defines no function called solve, meets or walk.")
    if failure.cause == "form":
        words = _WRONG_FORM[kind]
    elif failure.places and failure.cause in _AT_A_LINE:
        words = _AT_A_LINE[failure.cause]
    else:
        words = _ANYWHERE.get(failure.cause, _ANYWHERE["silence"])
    return Message(words.template, {"line": failure.line, "detail": failure.detail})


def _with_route(maze: Maze, answer: Answer, shortest: bool) -> str | None:
    try:
        is_small = len(maze.cells) <= _LARGEST_SHARED and is_plain(maze)
        if is_small and _is_shortest(maze, list(checked_path(maze, answer.path))):
            return None
        route = route_from(maze, answer.path, "solve")
    except MazeError as error:
        return sentence(message_of(error))
    if route.gave_up:
        if maze.start == maze.goal:
            return msg(
                "It finds no route, but the start is on the goal, so the route is [{cell}].",
                cell=maze.start,
            )
        return msg("It finds no route, but there is one of {steps}.", steps=_best_steps(maze))
    if route.shortest or not shortest:
        return None
    if is_plain(maze):
        return msg(
            "Its route takes {length}, but the shortest takes {best}.",
            length=route_length(route),
            best=_best_steps(maze),
        )
    return msg(
        "Its route costs {cost:.4g}, but the cheapest costs {best:.4g}.",
        cost=route.cost,
        best=solve(maze).cost,
    )


def _is_shortest(maze: Maze, path: list[Cell]) -> bool:
    """A quick way to accept: mazes that differ only in their goal share one search."""
    distances = _distances(maze.rows, maze.cols, maze.cells, maze.start)
    return distances[maze.goal[0] * maze.cols + maze.goal[1]] == (len(path) - 1 if path else inf)


@lru_cache(maxsize=4096)
def _distances(rows: int, cols: int, cells: bytes, start: Cell) -> Sequence[float]:
    return flat_distances(Maze(rows, cols, cells, start, start))


def _best_steps(maze: Maze) -> str:
    return steps(solve(maze).steps or 0)


def _with_meeting(maze: Maze, answer: Answer) -> str | None:
    walk = meet(maze)
    if answer.meet == (walk.outcome == "meet"):
        return None
    if walk.outcome == "meet":
        return msg(
            "It returns False, but the walkers meet at {cell} on step {step:,}.",
            cell=walk.cell,
            step=walk.step,
        )
    if walk.outcome == "miss":
        return msg("It returns True, but the walkers miss on step {step:,}.", step=walk.step)
    if walk.outcome == "loop":
        return msg("It returns True, but the walkers loop for ever without meeting.")
    return msg("It returns True, but no route joins the two ends, so the maze does not count.")


def _with_walk(maze: Maze, answer: Answer) -> str | None:
    if answer.path and walking.ending(maze, [answer.path]):
        return None
    return plural(
        "The walker has not reached the goal after {count:,} step.",
        "The walker has not reached the goal after {count:,} steps.",
        walking.step_limit(maze),
    )
