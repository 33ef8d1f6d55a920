"""What a program is asked, and what came of it, as plain data that can leave its process."""

import re
from typing import Literal, NamedTuple, get_args

from mazepy.checking.untrusted import unreadable
from mazepy.maze import Cell, Maze, split_rows

# A kind of program goes by the name of the function that it defines. Where it has several, the
# earliest here counts: a `meets` may have a helper called `solve`, and a solver one called `walk`.
Kind = Literal["meets", "solve", "walk"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_DEFINITION = re.compile(rf"^def[ \t]+({'|'.join(KINDS)})\b", re.MULTILINE)

Cause = Literal[
    "syntax",  # the source does not compile
    "missing",  # it lacks the function
    "error",  # an exception escaped
    "input",  # that, from reading more input than there is
    "compare",  # that, from ordering objects that have no order
    "steps",
    "time",
    "recursion",
    "memory",
    "form",  # it returned the wrong sort of thing
    "wall",  # a walker chose a closed side
    "exit",  # the rest are seen only from outside its process
    "silence",
    "unflushed",  # silent from the very first maze
    "garbled",
    "overtime",
]
SLOW: tuple[Cause, ...] = ("steps", "time", "silence", "overtime")
LIMITS: tuple[Cause, ...] = (*SLOW, "recursion", "memory", "unflushed")


class Place(NamedTuple):
    """A frame of the user's own, which a recursion can repeat many `times` in a row."""

    function: str
    line: int
    times: int = 1


class Failure(NamedTuple):
    """Why a program gave no answer. `places` is its call stack, the innermost last."""

    cause: Cause
    detail: str
    places: list[Place]

    @property
    def line(self) -> int | None:
        return self.places[-1].line if self.places else None


class Answer(NamedTuple):
    """A route or a walker's trail, as `path`; or a `length`; or just whether it says `yes`.

    With no route, `path` is empty. `others` has the further routes of a program that lists them
    all, or the cells that a program marked beside its route.
    """

    path: list[Cell]
    yes: bool = False
    failure: Failure | None = None
    length: float | None = None
    others: list[list[Cell]] = []  # noqa: RUF012 (it is never changed)


def failed(cause: Cause, detail: str = "") -> Answer:
    return Answer([], failure=Failure(cause, detail, []))


def question(maze: Maze) -> str:
    """Write a maze as whole numbers, which any language reads easily."""
    header = (maze.rows, maze.cols, *maze.start, *maze.goal, int(maze.diagonal))
    rows = [header, *split_rows(maze.cells, maze.cols)]
    return "".join([" ".join(map(str, row)) + "\n" for row in rows])


def read_question(text: str) -> Maze:
    try:
        rows, cols, start_row, start_col, goal_row, goal_col, diagonal, *cells = map(
            int, text.split()
        )
        start, goal = (start_row, start_col), (goal_row, goal_col)
        return Maze(rows, cols, bytes(cells), start, goal, bool(diagonal))
    except ValueError:
        raise unreadable() from None


def kinds_defined(source: str) -> set[Kind]:
    """Tell what a program seems to be without running it, even while it does not compile."""
    return set(_DEFINITION.findall(source))
