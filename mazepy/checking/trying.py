"""Asks a program one maze after another, until it gets one wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol

from mazepy.checking import budget
from mazepy.checking.answers import SLOW, Answer
from mazepy.checking.conventions import Loaded, takes_one_maze
from mazepy.checking.judging import Judge
from mazepy.checking.surroundings import Repair
from mazepy.checking.trials import growing_corridors, large_mazes, trial_mazes
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg

Progress = Callable[[int, int], object]  # mazes tried, and mazes in all

_REPORTS = 50  # of progress
_SECONDS_BEFORE_LARGER = 1.5  # a program that takes longer on one maze is given no larger one
_QUICK_SECONDS = 0.3
_MOST_SLOW_CORRIDORS = 2  # in a row


class Subject(Protocol):
    """A program to check, in this process or in another."""

    def load(self, repair: Repair = "") -> Loaded:
        """Start it afresh, so that it remembers no earlier maze."""

    def ask(self, maze: Maze) -> Answer: ...


class Wrong(NamedTuple):
    maze: Maze
    answer: Answer


class Tried(NamedTuple):
    """How many mazes a program got right, and the first that it did not."""

    right: int
    wrong: Wrong | None = None
    is_large: bool = False  # whether that is one of the large mazes
    too_slow_for: Maze | None = None  # the large maze from which on it was not tried


def try_all(subject: Subject, judge: Judge, progress: Progress = lambda *_: None) -> Tried:
    """Try the task's mazes, and then its large ones, on which slowness is not a fault."""
    if not (mazes := mazes_for(judge, few=takes_one_maze(judge.convention))):
        raise MazeError(msg("no maze keeps to all of these rules at once"))
    tried = try_each(subject, judge, mazes, progress)
    if tried.wrong:
        return tried
    right, seconds = tried.right, 0.0
    for maze in as_it_is_asked(judge, large_mazes(judge.task)):
        if seconds > _SECONDS_BEFORE_LARGER:
            break
        answer, seconds = _timed(subject, maze)
        if _is_unfinished(answer):
            break
        if judge.problem(maze, answer):
            return Tried(right, Wrong(maze, answer), is_large=True)
        right += 1
    else:
        return Tried(right)
    if wrong := _wrong_in_a_corridor(subject, judge):
        return Tried(right, wrong, is_large=True)
    return Tried(right, too_slow_for=maze)


def _wrong_in_a_corridor(subject: Subject, judge: Judge) -> Wrong | None:
    """Tell a slow program from one that never ends once a table is full or a number overflows.

    A corridor offers no choice, so a slow program takes only a little longer on a slightly longer
    one. To be quick on one and not to finish the next is a fault.
    """
    slow_in_a_row = 1  # the first answer may include the time to start
    for maze in as_it_is_asked(judge, growing_corridors(judge.task)):
        answer, seconds = _timed(subject, maze)
        if _is_unfinished(answer) and (slow_in_a_row or answer.cause == "overtime"):
            break
        if judge.problem(maze, answer):
            return Wrong(maze, answer)
        slow_in_a_row = 0 if seconds < _QUICK_SECONDS else slow_in_a_row + 1
        if slow_in_a_row > _MOST_SLOW_CORRIDORS:
            break
    return None


def _timed(subject: Subject, maze: Maze) -> tuple[Answer, float]:
    clock = getattr(subject, "clock", budget.clock)  # one in another process has its own
    began = clock()
    return subject.ask(maze), clock() - began


def _is_unfinished(answer: Answer) -> bool:
    return answer.cause in (*SLOW, "memory")


def try_each(
    subject: Subject, judge: Judge, mazes: list[Maze], progress: Progress = lambda *_: None
) -> Tried:
    for right, maze in enumerate(mazes):
        if right % (len(mazes) // _REPORTS + 1) == 0:
            progress(right, len(mazes))
        answer = subject.ask(maze)
        if judge.problem(maze, answer):
            return Tried(right, Wrong(maze, answer))
    return Tried(len(mazes))


def mazes_for(judge: Judge, few: bool) -> list[Maze]:
    return list(as_it_is_asked(judge, trial_mazes(judge.task, few)))


def as_it_is_asked(judge: Judge, mazes: Iterable[Maze]) -> Iterable[Maze]:
    """Only our own form can say which mazes have diagonal steps. In any other, all do."""
    if judge.task.moves != "diagonal" or judge.convention.form == "maze":
        return mazes
    return (replace(maze, diagonal=True) for maze in mazes)
