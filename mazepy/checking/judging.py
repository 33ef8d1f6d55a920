"""Says what is wrong with one answer, in a sentence."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from math import isclose, sqrt
from typing import NamedTuple

from mazepy.checking import mice, walking
from mazepy.checking.answers import Answer, Cause, Failure, Trip
from mazepy.checking.conventions import CHOICES, MOUSE, NATIVE, Convention, gives
from mazepy.checking.replies import means_no_route
from mazepy.checking.tasks import Moves, Task, has_equal_steps, least_cost, steps_from
from mazepy.errors import MazeError, message_of
from mazepy.maze import DIRECTIONS, FLOOR, MAX_COST, Cell, Maze
from mazepy.meeting import meet
from mazepy.messages import Message, msg, paragraph, plural, sentence
from mazepy.narration import steps
from mazepy.rooms import AnyMaze
from mazepy.search.verify import checked_path

_CLOSE = 1e-9  # costs with diagonal steps are rounded
_WRONG_FORM = {
    NATIVE["solve"]: msg(
        "It returns {detail}, not a list of (row, column) cells from start to goal, or None.",
        detail="",
    ),
    NATIVE["meets"]: msg("It returns {detail}, not True or False.", detail=""),
    NATIVE["walk"]: msg(
        "It returns {detail}, not 'ahead', 'right', 'back', 'left' or 'stay'.", detail=""
    ),
}
_CRASHES_AT = msg("It crashes on line {line} with {detail}", line=0, detail="")
_CRASHES = msg("It crashes with {detail}", detail="")
_AT_A_LINE: dict[Cause, Message] = {
    "syntax": msg("Python cannot read line {line}: {detail}", line=0, detail=""),
    "error": _CRASHES_AT,
    "compare": _CRASHES_AT,
    "input": msg("It waits for input on line {line}, and there is no more.", line=0),
    "steps": msg("It does not finish, and was stopped on line {line}.", line=0),
    "time": msg("It ran out of time, and was stopped on line {line}.", line=0),
    "recursion": msg("Its recursion goes too deep, and was stopped on line {line}.", line=0),
    "memory": msg("It runs out of memory on line {line}.", line=0),
}
_ANYWHERE: dict[Cause, Message] = {
    "error": _CRASHES,
    "compare": _CRASHES,
    "input": _CRASHES,
    "missing": msg("It defines no function called {detail}.", detail=""),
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
_OF_A_MOUSE: dict[Cause, Message] = {
    "lost": msg("It never reaches the goal: it goes round rooms that it has seen before."),
    "idle": msg("It never reaches the goal: it goes on giving commands, but no longer moves."),
    "command": msg("It waits for a reply to “{detail}”, which mms does not know.", detail=""),
    "exit": msg("It ends without reaching the goal ({detail}).", detail=""),
    "silence": msg("It gives no further command in time, and was stopped."),
    "unflushed": msg("It never moves. It must end each command with a new line, and flush it."),
    "overtime": msg("It takes more than {detail} seconds in one maze, and was stopped.", detail=""),
}
# What these failures mean, which Python's own words do not tell a beginner.
EXPLANATIONS: dict[Cause, str] = {
    "input": msg(
        "Nobody types while it runs, so input() gets only the maze, and only if the program "
        "reads its maze that way. Put the value in a variable instead."
    ),
    "compare": msg(
        "To put items in order, as a heap does, Python compares them. Where two priorities tie, "
        "it goes on to compare what comes next. Put a counter between them, or give the class "
        "a __lt__ method."
    ),
    "memory": msg(
        "Either one line asks for a huge list, such as [0] * 10**10, or a list grows without end."
    ),
}


class Judge(NamedTuple):
    """A task and a convention together decide which answers are right."""

    task: Task
    convention: Convention

    def problem(self, maze: AnyMaze, answer: Answer) -> str | None:
        """Return None for a right answer."""
        if self.task.kind == "mouse":
            return None if answer.yes else fault_of_a_mouse(answer)
        if answer.failure:
            return failure_in_words(self.convention, answer.failure)
        if self.task.kind != "solve":
            return (_with_meeting if self.task.kind == "meets" else _with_walk)(maze, answer)
        best = least_cost(self.task.moves, maze)
        if not self.finds_a_route(maze, answer):
            return self._with_no_route(maze, answer, best)
        if gives(self.convention) == "route":
            return self._with_route(maze, answer, best)
        if best is None:
            return msg("It says that there is a route, but there is none.")
        return None if answer.length is None else self._with_length(maze, answer.length, best)

    def shortfall(self) -> str | None:
        """Return a complaint if the program's kind of answer tells less than the task asks for."""
        given, asked = gives(self.convention), self.task.asks
        if asked in (given, "anything") or given == "route":
            return None
        wanted = msg("the route itself") if asked == "route" else msg("the length of a route")
        return msg(
            "The task asks for {wanted}, but it gives only {answer}.",
            wanted=wanted,
            answer=CHOICES["answer"][self.convention.answer],
        )

    def finds_a_route(self, maze: AnyMaze, answer: Answer) -> bool:
        """A length that no route could have, such as -1 or a very large one, stands for none."""
        if gives(self.convention) == "route":
            return bool(answer.path)
        if gives(self.convention) == "anything" or answer.length is None:
            return answer.yes and self.convention.answer == "boolean"
        is_standing = maze.start == maze.goal and maze.is_open(maze.start)
        longest = len(maze.cells) * (1 if has_equal_steps(maze) else 2 * MAX_COST)
        return 0 < answer.length <= longest or (answer.length == 0 and is_standing)

    def _with_no_route(self, maze: AnyMaze, answer: Answer, best: float | None) -> str | None:
        if any(answer.others):
            return msg("The cells that it marks do not join the start to the goal.")
        if best is None:
            if self.task.length != "either" and gives(self.convention) == "length":
                wrong = msg("There is no route, so the task asks for -1.")
                return None if answer.length == -1 else wrong
            return None
        if not means_no_route(answer.length):
            return self._with_length(maze, answer.length or 0, best)
        if maze.start == maze.goal:
            return msg(
                "It finds no route, but the start is on the goal, so the route is [{cell}].",
                cell=maze.start,
            )
        if has_equal_steps(maze):
            return msg("It finds no route, but there is one of {steps}.", steps=steps(int(best)))
        return msg("It finds no route, but there is one that costs {best:.4g}.", best=best)

    def _with_length(self, maze: AnyMaze, length: float, best: float) -> str | None:
        counts_cells = self.convention.answer == "count"
        right = best + counts_cells * maze.cost(maze.start)
        is_possible = right < length <= len(maze.cells) and not self.task.shortest
        if is_possible or isclose(length, right, rel_tol=_CLOSE):
            return None
        if not has_equal_steps(maze):
            return msg(
                "It answers {given:.6g}, but the cheapest route costs {best:.6g}.",
                given=length,
                best=right,
            )
        cells = plural("{count:,} cell", "{count:,} cells", int(right))
        return msg(
            "It answers {given:.10g}, but the shortest route has {best}.",
            given=length,
            best=cells if counts_cells else steps(int(right)),
        )

    def _with_route(self, maze: AnyMaze, answer: Answer, best: float | None) -> str | None:
        moves, path = self.task.moves, answer.path
        if fault := _fault(moves, maze, path):
            return fault
        if self.convention.answer == "every-route" and isinstance(maze, Maze):
            return _with_every_route(moves, maze, [path, *answer.others])
        beside = [cell for cells in answer.others for cell in cells]
        if beside and (stray := _stray_mark(maze, path, beside)):
            return msg("It marks {cell}, which is not on its route.", cell=stray)
        if answer.length not in (None, len(path) - 1):
            return msg(
                "It gives the length as {given:.10g}, but its route takes {length}.",
                given=answer.length,
                length=steps(len(path) - 1),
            )
        cost = _cost(maze, path) + len(beside)
        if not self.task.shortest or isclose(cost, best or 0, rel_tol=_CLOSE):
            return None
        if has_equal_steps(maze):
            return msg(
                "Its route takes {length}, but the shortest takes {best}.",
                length=steps(int(cost)),
                best=steps(int(best or 0)),
            )
        return msg(
            "Its route costs {cost:.4g}, but the cheapest costs {best:.4g}.", cost=cost, best=best
        )


def fault_of_a_mouse(answer: Answer) -> str:
    failure = failure_in_words(MOUSE, answer.failure) if answer.failure else ""
    return mice.what_went_wrong(answer.trip or Trip(), failure)


def remarks_on_a_mouse(trips: Iterable[tuple[Maze, Answer]]) -> str:
    """Say what was amiss in the first of these trips that arrived, but not cleanly."""
    for maze, answer in trips:
        fault = fault_of_a_mouse(answer) if answer.trip and mice.has_fault(answer) else ""
        if answer.trip and (said := paragraph(fault, mice.remarks(maze, answer))):
            return said
    return ""


def failure_in_words(convention: Convention, failure: Failure) -> str:
    if failure.cause == "form" and convention not in _WRONG_FORM:
        return msg(
            "It gives {detail}, which cannot be read as {answer}.",
            detail=failure.detail,
            answer=CHOICES["answer"][convention.answer],
        )
    if failure.cause == "form":
        words = _WRONG_FORM[convention]
    elif convention == MOUSE and failure.cause in _OF_A_MOUSE:
        words = _OF_A_MOUSE[failure.cause]
    elif failure.places and failure.cause in _AT_A_LINE:
        words = _AT_A_LINE[failure.cause]
    else:
        words = _ANYWHERE.get(failure.cause, _ANYWHERE["silence"])
    return Message(words.template, {"line": failure.line, "detail": failure.detail})


def _fault(moves: Moves, maze: AnyMaze, path: list[Cell]) -> str | None:
    """Name the first thing that keeps a path from being a route."""
    if isinstance(maze, Maze) and moves in ("eight", "right-down"):
        for step, (last, cell) in enumerate(pairwise(path), 1):
            if cell not in steps_from(moves, maze, last):
                return msg(
                    "Step {step}, from {last} to {cell}, is not a move that the task allows.",
                    step=step,
                    last=last,
                    cell=cell,
                )
        if maze.is_open(path[0]):  # what remains to be checked is the ends
            maze = replace(maze, cells=bytes([FLOOR]) * len(maze.cells), diagonal=True)
    try:
        deque(checked_path(maze, path), maxlen=0)
    except MazeError as error:
        return sentence(message_of(error))
    return None


def _cost(maze: AnyMaze, path: list[Cell]) -> float:
    if has_equal_steps(maze):
        return len(path) - 1
    return sum(
        maze.cost(cell) * (sqrt(2) if cell[0] != last[0] and cell[1] != last[1] else 1)
        for last, cell in pairwise(path)
    )


def _stray_mark(maze: AnyMaze, path: list[Cell], beside: list[Cell]) -> Cell | None:
    """Return a mark that cannot be part of the route. One that touches two others can be."""
    marked = {*path, *beside}
    for row, col in beside:
        touching = sum((row + down, col + across) in marked for down, across in DIRECTIONS[:4])
        if touching < 2 or not maze.is_open((row, col)):
            return row, col
    return None


def _with_every_route(moves: Moves, maze: Maze, routes: list[list[Cell]]) -> str | None:
    def onwards(path: list[Cell]) -> list[list[Cell]]:
        if path[-1] == maze.goal:
            return [path]
        fresh = [cell for cell in steps_from(moves, maze, path[-1]) if cell not in path]
        return [route for cell in fresh for route in onwards([*path, cell])]

    right = onwards([maze.start])
    if sorted(routes) == sorted(right):
        return None
    if fault := next(filter(None, (_fault(moves, maze, each) for each in routes if each)), None):
        return fault
    return plural(
        "It lists {count:,} route, but it should list each of {right:,} once.",
        "It lists {count:,} routes, but it should list each of {right:,} once.",
        len(routes),
        right=len(right),
    )


def _with_meeting(maze: AnyMaze, answer: Answer) -> str | None:
    walk = meet(maze)
    if answer.yes == (walk.outcome == "meet"):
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


def _with_walk(maze: AnyMaze, answer: Answer) -> str | None:
    if answer.path and walking.ending(maze, [answer.path]):
        return None
    return plural(
        "The walker has not reached the goal after {count:,} step.",
        "The walker has not reached the goal after {count:,} steps.",
        walking.step_limit(maze),
    )
