"""Asks a program one maze after another until it gets one wrong, and makes that maze smaller."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple, Protocol

from mazepy.checking import budget
from mazepy.checking.answers import LIMITS, SLOW, Answer
from mazepy.checking.conventions import Loaded, takes_one_maze
from mazepy.checking.judging import Judge
from mazepy.checking.surroundings import Repair
from mazepy.checking.tasks import allows, least_cost
from mazepy.checking.trials import growing_corridors, large_mazes, trial_mazes
from mazepy.errors import MazeError
from mazepy.maze import FLOOR, Cell, Maze, split_rows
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
    is_large: bool = False  # whether the wrong answer was on one of the large mazes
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
    """Only our own form tells a program if a maze has diagonal steps. In any other, all do."""
    if judge.task.moves != "diagonal" or judge.convention.form == "maze":
        return mazes
    return (replace(maze, diagonal=True) for maze in mazes)


# Shrinking

_LARGEST_THOROUGH = 900  # cells; a larger maze is only cut down, and not made plainer


_MOST_SLOW_FAILURES = 6  # each costs a whole budget
_MOST_CELLS = 1_500_000  # in all the mazes that are asked
_CELLS_A_START = 5000  # what starting a one-maze program counts as


class _EnoughShrinkingError(Exception):
    pass


def shrunk(subject: Subject, judge: Judge, wrong: Wrong) -> Wrong:
    """Return the simplest maze found in which the program still fails, with its answer."""
    smallest, slow, cells = wrong, 0, 0

    def still_fails(maze: Maze) -> bool:
        nonlocal smallest, slow, cells
        cells += len(maze.cells)
        if slow > _MOST_SLOW_FAILURES or cells > _MOST_CELLS:
            raise _EnoughShrinkingError
        has_no_walk = judge.task.kind == "walk" and least_cost("four", maze) is None
        is_other_moves = maze.diagonal != wrong.maze.diagonal and judge.convention.form != "maze"
        if has_no_walk or is_other_moves or not allows(judge.task, maze):
            return False
        cells += _CELLS_A_START * takes_one_maze(judge.convention)
        answer = subject.ask(maze)
        if answer.cause == "overtime":
            raise _EnoughShrinkingError
        slow += answer.cause in LIMITS and answer.cause != "recursion"
        if fails := judge.problem(maze, answer) is not None:
            smallest = Wrong(maze, answer)
        return fails

    with suppress(_EnoughShrinkingError):
        shrink(wrong.maze, still_fails)
    return smallest


def shrink(maze: Maze, still_fails: Callable[[Maze], bool]) -> Maze:
    """Return a simpler maze that fails. `still_fails` may refuse those that a task rules out.

    First, ever fewer rows and columns are cut out at a time, which finds about the least size that
    fails in some dozens of calls. A small maze then goes on until no single simplification fails.
    """
    fails = cache(still_fails)
    for power in reversed(range(max(maze.rows, maze.cols).bit_length())):
        while smaller := next(filter(fails, _cuts(maze, 2**power)), None):
            maze = smaller
    earlier = None
    while maze != earlier and len(maze.cells) <= _LARGEST_THOROUGH:
        earlier = maze
        while smaller := next(filter(fails, _fine_cuts(maze)), None):
            maze = smaller
        if maze.diagonal and fails(replace(maze, diagonal=False)):
            maze = replace(maze, diagonal=False)
        for at in range(len(maze.cells)):
            maze = next(filter(fails, _plainer(maze, at)), maze)
    return maze


def _cuts(maze: Maze, count: int) -> Iterator[Maze]:
    """Cut out so many rows and columns, or either alone: in the middle, or at one end.

    Cutting both keeps a square maze square, and a cut in the middle keeps its border.
    """
    for down, across in ((count, count), (count, 0), (0, count)):
        if down < maze.rows and across < maze.cols:
            for share in (0.5, 1, 0):
                row, col = int(share * (maze.rows - down)), int(share * (maze.cols - across))
                yield _without(maze, range(row, row + down), range(col, col + across))


def _fine_cuts(maze: Maze) -> Iterator[Maze]:
    """Cut out one or two rows or columns anywhere; or one of each, if the maze is square."""
    for count in (2, 1):
        rows, cols = (
            [range(first, first + count) for first in range(side - count + 1) if count < side]
            for side in (maze.rows, maze.cols)
        )
        yield from (_without(maze, cut, range(0)) for cut in rows)
        yield from (_without(maze, range(0), cut) for cut in cols)
    if maze.rows == maze.cols:
        yield from (_without(maze, *cut) for cut in product(rows, cols))


def _plainer(maze: Maze, at: int) -> Iterator[Maze]:
    """Open a wall, or lower a cost."""
    cell = maze.cells[at]
    for plainer in range(FLOOR, cell) if cell else [FLOOR]:
        yield replace(maze, cells=maze.cells[:at] + bytes([plainer]) + maze.cells[at + 1 :])


def _without(maze: Maze, rows: range, cols: range) -> Maze:
    """An end that is cut out moves to the next cell. It stays open, or stays a wall."""
    lines = split_rows(maze.cells, maze.cols)
    del lines[rows.start : rows.stop]
    cells = bytearray().join(line[: cols.start] + line[cols.stop :] for line in lines)
    height, width = maze.rows - len(rows), maze.cols - len(cols)

    def place(at: int, cut: range, side: int) -> int:
        return min(at if at < cut.start else max(at - len(cut), cut.start), side - 1)

    def moved(end: Cell) -> Cell:
        row, col = place(end[0], rows, height), place(end[1], cols, width)
        cells[row * width + col] = maze.cost(end)
        return row, col

    start, goal = moved(maze.start), moved(maze.goal)
    return Maze(height, width, bytes(cells), start, goal, maze.diagonal)
