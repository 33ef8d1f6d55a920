"""A task: the rules that a program is held to. They never come from the program's behaviour."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from mazepy.checking.answers import Kind
from mazepy.errors import MazeError
from mazepy.maze import DIRECTIONS, WALL, Cell, Maze, bordered, has_terrain, is_plain, split_rows
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.rooms.contest import CONTEST_SIDE
from mazepy.search import solve

Moves = Literal[
    "four",
    "diagonal",  # as a maze with `diagonal` has them: √2 long, and never cutting a corner
    "eight",  # each costs 1, and may cut corners
    "right-down",
]
Ends = Literal["anywhere", "apart", "corners"]  # "apart" is anywhere but on one cell
Routes = Literal["maybe", "promised", "unique"]  # "unique": just one shortest route
Length = Literal["either", "steps", "cells"]  # what an answer that is a number counts
Asks = Literal["anything", "length", "route"]  # the least that an answer must give

UNNAMED = ("", "standard")  # under the first, a judge's form selects its own task
MOST_SIDE = 1000
SMALL = 20  # the most cells that brute force can finish
_REMEMBERED = 20_000  # best routes, so that checking sixty programs finds each once

_STEPS: dict[Moves, tuple[Cell, ...]] = {
    "four": DIRECTIONS[:4],
    "eight": DIRECTIONS,
    "right-down": ((0, 1), (1, 0)),
}


class Task(NamedTuple):
    """The defaults are the rules of a check that names no task."""

    name: str = ""
    kind: Kind = "solve"
    least_side: int = 1
    most_side: int = 260  # past what fits in a byte, with more cells than fit in two
    square: bool = False
    ends: Ends = "anywhere"
    walled_ends: bool = False  # whether the start or the goal may be a wall
    border: bool = False  # whether every cell at the edge is a wall
    routes: Routes = "maybe"
    moves: Moves = "four"
    terrain: bool = False
    shortest: bool = True
    length: Length = "either"
    small: bool = False
    asks: Asks = "anything"


# fmt: off
TASKS = {task.name: task for task in (
    Task("standard"),
    Task("baekjoon-2178", least_side=2, most_side=100, ends="corners", routes="promised",
         length="cells", asks="length"),
    Task("abc007-c", least_side=3, most_side=50, ends="apart", border=True, routes="promised",
         length="steps", asks="length"),
    Task("cses-1193", most_side=1000, ends="apart", asks="route"),
    Task("poj-3984", least_side=5, most_side=5, ends="corners", routes="unique", asks="route"),
    Task("leetcode-1091", most_side=100, square=True, ends="corners", walled_ends=True,
         moves="eight", length="cells", asks="length"),
    Task("rat-in-a-maze", least_side=2, most_side=5, square=True, ends="corners",
         walled_ends=True, shortest=False),
    Task("meeting", kind="meets", ends="corners", walled_ends=True),
    Task("micromouse", kind="mouse", least_side=CONTEST_SIDE, most_side=CONTEST_SIDE),  # rooms
)}
# fmt: on


def named_task(name: str) -> Task:
    if name.lower() not in TASKS:
        problem = msg(
            "there is no task called {name}; the tasks are {names}",
            name=repr(name),
            names=listed(TASKS),
        )
        raise MazeError(problem)
    return TASKS[name.lower()]


def with_sides(task: Task, text: str) -> Task:
    """Limit the rows and the columns to one number, or to a range such as "2-50"."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", text)
    least, most = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= least <= most <= MOST_SIDE:
        problem = msg(
            "the sides are a number or a range, such as 5 or 2-50, up to {most:,}; not {given}",
            most=MOST_SIDE,
            given=repr(text),
        )
        raise MazeError(problem)
    return task._replace(least_side=least, most_side=most)


def changes(task: Task, usual: Task = Task()) -> dict[str, Any]:  # noqa: B008
    """Return the rules in which a task differs from another."""
    return {name: rule for name, rule in task._asdict().items() if rule != getattr(usual, name)}


def allows(task: Task, maze: Maze) -> bool:
    """Tell whether a program may be asked this maze."""
    rows, cols, ends = maze.rows, maze.cols, (maze.start, maze.goal)
    if not task.least_side <= min(rows, cols) <= max(rows, cols) <= task.most_side:
        return False
    is_ruled_out = (
        (task.square and rows != cols)
        or (task.small and rows * cols > SMALL)
        or (task.ends == "corners" and ends != ((0, 0), (rows - 1, cols - 1)))
        or (task.ends == "apart" and maze.start == maze.goal)
        or (not task.walled_ends and not all(map(maze.is_open, ends)))
        or (task.border and not _has_border(maze))
        or (maze.diagonal and task.moves != "diagonal")
        or (not task.terrain and has_terrain(maze))
    )
    if is_ruled_out or task.routes == "maybe":
        return not is_ruled_out
    count = count_shortest(task.moves, maze)
    return count == 1 if task.routes == "unique" else count > 0


def has_equal_steps(maze: AnyMaze) -> bool:
    """Tell whether every step costs 1, as it does between rooms."""
    return isinstance(maze, RoomMaze) or is_plain(maze)


def steps_from(moves: Moves, maze: Maze, cell: Cell) -> list[Cell]:
    """Return the open cells that one move reaches from an open cell."""
    if moves == "diagonal":
        return maze.neighbors(cell)
    rows, cols, cells = maze.rows, maze.cols, maze.cells
    around = [(cell[0] + down, cell[1] + across) for down, across in _STEPS[moves]]
    return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols and cells[r * cols + c]]


@lru_cache(maxsize=_REMEMBERED)
def least_cost(moves: Moves, maze: AnyMaze) -> float | None:
    """Return the cost of a cheapest route, or None if there is none."""
    if isinstance(maze, RoomMaze):
        return solve(maze).steps
    if moves in ("four", "diagonal") and not is_plain(maze):
        return solve(maze, "dijkstra").cost
    return _fewest_moves(moves, maze)[0]


def count_shortest(moves: Moves, maze: Maze) -> int:
    """Return the number of routes with the fewest moves, not counting diagonal steps of ours."""
    return _fewest_moves(moves, maze)[1]


def _fewest_moves(moves: Moves, maze: Maze) -> tuple[int | None, int]:
    """Return the fewest moves to the goal, and the routes that have them. It needs no NumPy."""
    unseen, width = bytearray(bordered(maze)), maze.cols + 2
    start, goal = ((row + 1) * width + col + 1 for row, col in (maze.start, maze.goal))
    offsets = [down * width + across for down, across in _STEPS.get(moves, _STEPS["four"])]
    wave, distance = {start: 1} if unseen[start] else {}, 0
    while wave and goal not in wave:
        for cell in wave:
            unseen[cell] = False
        earlier, wave, distance = wave, {}, distance + 1
        for cell, routes in earlier.items():
            for offset in offsets:
                if unseen[to := cell + offset]:
                    wave[to] = wave.get(to, 0) + routes
    return (distance, wave[goal]) if wave else (None, 0)


def _has_border(maze: Maze) -> bool:
    rows = split_rows(maze.cells, maze.cols)
    return set(rows[0] + rows[-1]) | {row[at] for row in rows for at in (0, -1)} == {WALL}
