"""Asks a program one maze after another, until it gets one wrong."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, Protocol

from mazepy.checking import budget
from mazepy.checking.answers import SLOW, Answer
from mazepy.checking.conventions import Loaded, takes_one_maze
from mazepy.checking.judging import Judge
from mazepy.checking.repairs import Repair
from mazepy.checking.trials import large_mazes, trial_mazes
from mazepy.maze import Maze

Progress = Callable[[int, int], object]  # mazes tried, and mazes in all

_REPORTS = 50  # of progress
_SECONDS_BEFORE_LARGER = 1.5  # a program that takes longer on one maze is given no larger one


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
    tried = try_each(subject, judge, mazes_for(judge, takes_one_maze(judge.convention)), progress)
    if tried.wrong:
        return tried
    right, seconds = tried.right, 0.0
    clock = getattr(subject, "clock", budget.clock)  # one in another process has its own
    for maze in as_it_is_asked(judge, large_mazes(judge.task)):
        if seconds > _SECONDS_BEFORE_LARGER:
            return Tried(right, too_slow_for=maze)
        began = clock()
        answer = subject.ask(maze)
        seconds = clock() - began
        if answer.failure and answer.failure.cause in (*SLOW, "memory"):
            return Tried(right, too_slow_for=maze)
        if judge.problem(maze, answer):
            return Tried(right, Wrong(maze, answer), is_large=True)
        right += 1
    return Tried(right)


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
