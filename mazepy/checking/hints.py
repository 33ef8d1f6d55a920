"""Guesses the mistake behind a wrong answer, partly by trying the program on telling mazes."""

from collections.abc import Callable

from mazepy.checking.answers import LIMITS, Answer, Kind
from mazepy.checking.judging import problem
from mazepy.maze import FLOOR, WALL, Cell, Maze, has_terrain
from mazepy.messages import msg, paragraph, sentence
from mazepy.search import solve

Hint = str

_ANY_ROUTE = sentence(
    msg("if any route will do, there is an option to accept it").with_aside(msg("use --any-route"))
)
# The keys cross from the program's process to where the advice is put into words.
ADVICE: dict[Hint, str] = {
    "remembers": msg(
        "It gets this maze right when it is asked first. Does a global variable or a default "
        "argument keep something from an earlier call?"
    ),
    "once": msg(
        "It gets this maze right when it is asked first. It must go on until its input ends."
    ),
    "revisits": msg("Does it come back to cells that it has already been to?"),
    "slow": sentence(
        msg(
            "it is right on all the small mazes, so it may only be slow: "
            "brute force can be checked on those alone"
        ).with_aside(msg("use --small"))
    ),
    "no-route": msg("This maze has no route, so the right answer is None."),
    "pairs": msg("Its cells look like (column, row), but a cell is (row, column)."),
    "swapped": msg(
        "It works in a square room but not in a long one: are rows and columns swapped?"
    ),
    "up": msg("It never seems to step up."),
    "left": msg("It never seems to step left."),
    "right": msg("It never seems to step right."),
    "down": msg("It never seems to step down."),
    "top": msg("It seems to leave out the top edge: row 0 is part of the maze."),
    "first": msg("It seems to leave out the left edge: column 0 is part of the maze."),
    "last": msg("It seems to leave out the right edge: the last column is part of the maze."),
    "bottom": msg("It seems to leave out the bottom edge: the last row is part of the maze."),
    "stack": paragraph(
        msg(
            "A stack in place of a queue is the usual cause: "
            "breadth-first search goes on from the oldest cell, not the newest."
        ),
        _ANY_ROUTE,
    ),
    "early": paragraph(
        msg("Does it settle for the first route that it finds to a cell, or guess too high?"),
        _ANY_ROUTE,
    ),
    "terrain": msg("A step costs maze.cost(cell), so the fewest steps need not be the cheapest."),
    "diagonal": msg("This maze allows diagonal steps, and each is √2 times as long."),
    "circles": msg("It goes round in circles: can it use its memory to notice that?"),
}
# In an open 4x4 room: a step in each direction away from the edges, and a step onto each edge.
_DIRECTIONS: dict[Hint, tuple[Cell, Cell]] = {
    "up": ((2, 2), (1, 2)),
    "left": ((2, 2), (2, 1)),
    "right": ((1, 1), (1, 2)),
    "down": ((1, 1), (2, 1)),
}
_EDGES: dict[Hint, tuple[Cell, Cell]] = {
    "top": ((1, 1), (0, 1)),
    "first": ((1, 1), (1, 0)),
    "last": ((2, 2), (2, 3)),
    "bottom": ((2, 2), (3, 2)),
}
_LARGEST_SMALL = 20  # cells


def hint(kind: Kind, maze: Maze, answer: Answer, ask: Callable[[Maze], Answer]) -> Hint | None:
    """`maze` is the smallest one found on which the program fails, with `answer`."""
    failure = answer.failure
    if kind != "solve":
        return "circles" if kind == "walk" and not failure and len(set(answer.path)) > 1 else None
    if failure and failure.cause in LIMITS:
        if failure.cause in ("silence", "unflushed", "overtime"):
            return None
        return "slow" if len(maze.cells) > _LARGEST_SMALL else "revisits"
    if failure and failure.cause not in ("error", "exit"):
        return None
    if _is_a_route(maze, answer):
        return _for_a_detour(maze)
    if _is_a_route(maze, answer._replace(path=[cell[::-1] for cell in answer.path])):
        return "pairs"
    return _from_probes(ask) if solve(maze).path else "no-route"


def _for_a_detour(maze: Maze) -> Hint:
    if has_terrain(maze):
        return "terrain"
    if maze.diagonal:
        return "diagonal"
    return "stack" if WALL not in maze.cells else "early"


def _is_a_route(maze: Maze, answer: Answer) -> bool:
    return problem("solve", maze, answer, shortest=False) is None


def _from_probes(ask: Callable[[Maze], Answer]) -> Hint | None:
    def gets_there(rows: int, cols: int, start: Cell, goal: Cell) -> bool:
        room = Maze(rows, cols, bytes([FLOOR]) * (rows * cols), start, goal)
        return _is_a_route(room, ask(room))

    for probes in (_DIRECTIONS, _EDGES):
        if missed := [name for name, ends in probes.items() if not gets_there(4, 4, *ends)]:
            return missed[0] if len(missed) <= 2 else None  # more is no sign of anything
    works_lopsided = gets_there(2, 5, (0, 0), (1, 4)) and gets_there(5, 2, (0, 0), (4, 1))
    return None if works_lopsided else "swapped"
