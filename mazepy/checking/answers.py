"""What a program is asked, and what came of it, as plain data that can leave its process."""

import re
from typing import Literal, NamedTuple

from mazepy.checking.untrusted import unreadable
from mazepy.maze import Cell, Maze, split_rows

Kind = Literal["meets", "solve", "walk", "mouse"]
# The kinds that are the name of a function. If a program defines several, the earliest here counts:
# a `meets` may have a helper called `solve`, and a solver one called `walk`.
KINDS: tuple[Kind, ...] = ("meets", "solve", "walk")
_DEFINITION = re.compile(rf"^def[ \t]+({'|'.join(KINDS)})\b", re.MULTILINE)

Cause = Literal[
    "syntax",  # the source does not compile
    "missing",  # it lacks the function
    "error",  # an exception escaped
    "input",  # it read more input than there is
    "compare",  # it tried to order objects that have no order
    "steps",
    "time",
    "recursion",
    "memory",
    "form",  # it returned the wrong sort of thing
    "wall",  # a walker chose a closed side
    "lost",  # a mouse went on and on, and found nothing new
    "idle",  # a mouse gave commands without end, but did not move
    "command",  # a mouse waited for the reply to a line that is no command
    "exit",  # the rest are seen only from outside its process
    "silence",
    "unflushed",  # silent from the very first maze
    "garbled",
    "overtime",
]
SLOW: tuple[Cause, ...] = ("steps", "time", "silence", "overtime")
LIMITS: tuple[Cause, ...] = (*SLOW, "recursion", "memory", "unflushed")


class SourceLine(NamedTuple):
    """A frame of the user's own, which a recursion can repeat many `times` in a row."""

    function: str
    line: int
    times: int = 1


class Failure(NamedTuple):
    """Why a program gave no answer. `places` is its call stack, the innermost last."""

    cause: Cause
    detail: str
    places: list[SourceLine]

    @property
    def line(self) -> int | None:
        return self.places[-1].line if self.places else None


class Incident(NamedTuple):
    """Something that a mouse did, and where. The `heading` counts eighths, clockwise from north."""

    move: int = 0
    x: int = 0
    y: int = 0
    heading: int = 0
    command: str = ""


class Trip(NamedTuple):
    """What a mouse did in one maze. A *run* leads from the start to the goal."""

    runs: int = 0
    moves: int | None = None  # rooms, until it first arrived
    turns: int | None = None  # until it first arrived
    score: float = 0
    last: Incident = Incident()  # where it was in the end
    crash: Incident | None = None  # the first
    wrong_wall: Incident | None = None  # the first that it noted, and that the maze lacks
    ignored: str = ""  # the first line that was no command
    was_stopped: bool = False


class Answer(NamedTuple):
    """A route or a walker's trail, as `path`; or a `length`; or just whether it says `yes`.

    With no route, `path` is empty. `others` has the further routes of a program that lists them
    all, or the cells that a program marked beside its route. A mouse has a `trip`, and its `path`
    has each room that it visited.
    """

    path: list[Cell]
    yes: bool = False
    failure: Failure | None = None
    length: float | None = None
    others: list[list[Cell]] = []  # noqa: RUF012 (it is never changed)
    trip: Trip | None = None

    @property
    def cause(self) -> Cause | None:
        return self.failure.cause if self.failure else None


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
