"""Looks for the mistake behind a wrong answer. Only what an experiment confirms is said."""

from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mazepy.checking.answers import SLOW
from mazepy.checking.conventions import NATIVE, gives, takes_one_maze
from mazepy.checking.judging import Judge
from mazepy.checking.surroundings import Repair
from mazepy.checking.tasks import Task, allows, changes, count_shortest, steps_from
from mazepy.checking.trying import Subject, Wrong, mazes_for, try_all, try_each
from mazepy.maze import Cell, Maze
from mazepy.meeting import READINGS, meet
from mazepy.messages import listed, msg, sentence
from mazepy.search import flood

Hint = str

# Only the key leaves the program's process. It is put into words outside.
ADVICE: dict[Hint, str] = {
    "remembers": msg(
        "It gets this maze right when it is asked first. Does a global variable or a default "
        "argument keep something from an earlier call?"
    ),
    "once": msg(
        "It gets this maze right when it is asked first. It must go on until its input ends."
    ),
    "oldest": msg(
        "It uses a stack where it needs a queue: it is right if pop() takes the oldest item, "
        "as pop(0) or popleft() does."
    ),
    "guarded": msg(
        "It reads the grid at a negative index, which Python takes from the far side. "
        "It is right if it checks 0 <= row and 0 <= column first."
    ),
    "pairs": msg("Its cells are (column, row), but a cell is (row, column)."),
    "up": msg("It finds only the routes that never step up."),
    "left": msg("It finds only the routes that never step left."),
    "right": msg("It finds only the routes that never step right."),
    "down": msg("It finds only the routes that never step down."),
    "top": msg("It leaves out the top edge: row 0 is part of the maze."),
    "first": msg("It leaves out the left edge: column 0 is part of the maze."),
    "last": msg("It leaves out the right edge: the last column is part of the maze."),
    "bottom": msg("It leaves out the bottom edge: the last row is part of the maze."),
    "circles": msg("It goes round in circles: can it use its memory to notice that?"),
}
# For each mistake, the steps that a program with that mistake never takes.
_NEVER: dict[Hint, Callable[[Maze, Cell, Cell], bool]] = {
    "up": lambda maze, cell, to: to[0] < cell[0],
    "left": lambda maze, cell, to: to[1] < cell[1],
    "right": lambda maze, cell, to: to[1] > cell[1],
    "down": lambda maze, cell, to: to[0] > cell[0],
    "top": lambda maze, cell, to: to[0] == 0,
    "first": lambda maze, cell, to: to[1] == 0,
    "last": lambda maze, cell, to: to[1] == maze.cols - 1,
    "bottom": lambda maze, cell, to: to[0] == maze.rows - 1,
}
# Other rules that a program may have been written for, each with its words and its option.
_OTHER_RULES: dict[tuple[str, Any], tuple[str, str]] = {
    ("moves", "four"): (msg("there are only four moves"), "--moves four"),
    ("terrain", False): (msg("no cell costs more than another"), ""),
    ("shortest", False): (msg("any route will do"), "--any-route"),
    ("moves", "eight"): (msg("there are eight moves, which may cut corners"), "--moves eight"),
    ("moves", "diagonal"): (msg("diagonal steps are allowed"), "--moves diagonal"),
    ("routes", "promised"): (msg("a route always exists"), "--promised"),
    ("ends", "apart"): (msg("the start is never on the goal"), "--ends apart"),
    ("square", True): (msg("mazes are square"), "--square"),
    ("moves", "right-down"): (msg("the only moves are right and down"), "--moves right-down"),
    ("border", True): (msg("mazes have a wall all round"), "--border"),
    ("small", True): (msg("mazes are small enough for brute force"), "--small"),
}
_REPAIRS: tuple[Repair, ...] = ("guarded", "oldest")
_MOST_OTHER_TASKS = 16  # that are tried
_MOST_CHANGES = 3  # in one of them
_BLOCKED = Maze(3, 3, bytes([1, 1, 1, 0, 0, 0, 1, 1, 1]), (0, 0), (2, 2))


def hint(subject: Subject, judge: Judge, wrong: Wrong) -> Hint | None:
    """`wrong` is the smallest failure that was found."""
    failure = wrong.answer.failure
    if judge.task.kind != "solve":
        is_walk = judge.task.kind == "walk"
        return "circles" if is_walk and not failure and len(set(wrong.answer.path)) > 1 else None
    sample = [wrong.maze, *mazes_for(judge, few=True)]
    for repair in _REPAIRS:
        is_mended = not subject.load(repair).failure and not try_each(subject, judge, sample).wrong
        subject.load()
        if is_mended:
            return repair
    if failure:
        return None
    if not judge.finds_a_route(*wrong):
        return _step_never_taken(subject, judge, sample)
    answers = ((maze, subject.ask(maze)) for maze in sample)
    is_swapped = judge.convention == NATIVE["solve"] and not any(
        judge.problem(maze, answer._replace(path=[cell[::-1] for cell in answer.path]))
        for maze, answer in answers
    )
    return "pairs" if is_swapped else None


def _step_never_taken(subject: Subject, judge: Judge, sample: list[Maze]) -> Hint | None:
    """Return the mistake in `_NEVER` that explains on which mazes the program finds a route."""

    def has_a_route(maze: Maze, never: Callable[[Maze, Cell, Cell], bool]) -> bool:
        def steps(cell: Cell) -> list[Cell]:
            return [to for to in steps_from(moves, maze, cell) if not never(maze, cell, to)]

        return maze.is_open(maze.start) and maze.goal in flood(maze.start, steps)

    moves = judge.task.moves
    possible, has_found_one = list(_NEVER), False
    for maze in sample:
        answer = subject.ask(maze)
        finds = judge.finds_a_route(maze, answer)
        has_found_one |= finds and maze.start != maze.goal
        possible = [name for name in possible if has_a_route(maze, _NEVER[name]) == finds]
        if answer.failure or not possible:
            return None
    return possible[0] if has_found_one and len(possible) == 1 else None


def other_rules_passed(
    subject: Subject, judge: Judge, wrong: Wrong, among: Container[str] = Task._fields
) -> Judge | None:
    """Find the fewest changes to the rules under which the whole check passes.

    The first change is to a rule `among` these. Each must remove the latest failure.
    """
    queue = list(_excusing(judge, wrong, among))
    tried = {other.task for other in queue}
    for other in queue:
        mazes = mazes_for(other, few=True)
        if not mazes or subject.load().failure:
            continue
        failure = try_each(subject, other, mazes).wrong or try_all(subject, other).wrong
        if failure is None:
            return other
        if len(changes(other.task, judge.task)) < _MOST_CHANGES:
            further = [
                each for each in _excusing(other, failure, Task._fields) if each.task not in tried
            ]
            tried.update(each.task for each in further)
            queue += further[: max(0, _MOST_OTHER_TASKS - len(queue))]
    return None


def _excusing(judge: Judge, wrong: Wrong, among: Container[str]) -> Iterator[Judge]:
    """Yield the tasks, one rule away, which rule this maze out or accept this answer."""
    task, failure = judge.task, wrong.answer.failure
    is_too_large = bool(failure and failure.cause in (*SLOW, "recursion"))
    for name, value in _OTHER_RULES:
        other = judge._replace(task=task._replace(**{name: value}))
        is_pointless = (
            other.task == task
            or name not in among
            or (name == "shortest" and gives(judge.convention) != "route")
            or (name == "small" and not is_too_large)
            or (name in ("ends", "border") and task.ends == "corners")
            or (name in ("moves", "shortest") and task.kind != "solve")
            or (value == "diagonal" and judge.convention.form == "maze")
        )
        maze = replace(wrong.maze, diagonal=True) if value == "diagonal" else wrong.maze
        if not is_pointless and (
            not allows(other.task, maze) or not other.problem(maze, wrong.answer)
        ):
            yield other


def would_pass(other: Task, task: Task) -> str:
    """Say under which other rules a program passes, and how to ask for them."""
    found = [_OTHER_RULES[each] for each in changes(other, task).items() if each in _OTHER_RULES]
    claim = msg("it would pass a task in which {rules}", rules=listed(words for words, _ in found))
    options = " ".join(option for _, option in found if option)
    return sentence(claim.with_aside(msg("use {options}", options=options)) if options else claim)


def reading_followed(subject: Subject, judge: Judge) -> int | None:
    """Return the first of the `READINGS` that agrees with a `meets` wherever there is a route.

    A maze of one cell is left out, since the walkers take no step in it.
    """
    mazes = mazes_for(judge, takes_one_maze(judge.convention))
    mazes = [each for each in mazes if each.start != each.goal and count_shortest("four", each)]
    answers: list[bool] = []

    def agrees(place: int, at: int) -> bool:
        if at == len(answers):
            answer = subject.ask(mazes[at])
            if answer.failure:
                raise LookupError
            answers.append(answer.yes)
        return answers[at] == (meet(mazes[at], rule=READINGS[place]).outcome == "meet")

    with suppress(LookupError):
        for place in range(len(READINGS)):
            if all(agrees(place, at) for at in range(len(mazes))):
                # Under some readings they always meet, but never where there is no route.
                return None if all(answers) and subject.ask(_BLOCKED).yes else place
    return None
