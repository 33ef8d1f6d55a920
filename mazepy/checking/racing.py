"""Finds the cells that a user's solver explores, so that it can race the built-in ones."""

from contextlib import nullcontext
from dataclasses import fields
from typing import NamedTuple

from mazepy.checking.answers import Answer
from mazepy.checking.program import RUN_SECONDS, Program
from mazepy.checking.tracing.placing import Placing, is_walk
from mazepy.checking.tracing.recorder import Output, Recorder
from mazepy.maze import DIRECTIONS, Cell, Maze
from mazepy.rooms import AnyMaze

MOST_VISITS = 500_000  # that are kept
_SCALE = 10  # times the steps that a recording for the page may have
_COST_OF_A_LEFTOVER = 10  # in cells, so that the current cell is preferred to its parent
_MOST_SCANS = 4  # a program that goes over the whole grid more often is searching by doing so


class Race(NamedTuple):
    """`visits` holds the first of the `explored` cells, in order, by `row * cols + col`.

    Unless `is_sure`, the run was too long to record or its search was not found. The cells are
    then those whose neighbours it asked for, if any, and their number must not earn a mark.
    """

    answer: Answer
    explored: int
    visits: list[int]
    is_sure: bool = True


def race(program: Program, maze: AnyMaze) -> Race:
    """Count from what the program's variables held; or in rooms, from its calls of `neighbors`."""
    asked: dict[Cell, None] = {}

    def neighbors(_: AnyMaze, cell: Cell) -> list[Cell]:
        if maze.is_open(cell):
            asked[int(cell[0]), int(cell[1])] = None
        return maze.neighbors(cell)

    loaded = program.load()
    if loaded.failure or loaded.convention is None:
        return Race(Answer([], failure=loaded.failure), 0, [], False)
    watching = type("Watched", (type(maze),), {"neighbors": neighbors})
    watched = watching(*(getattr(maze, each.name) for each in fields(maze)))
    recorder = Recorder(program, maze, Output(), _SCALE)
    with recorder.tracing() if isinstance(maze, Maze) else nullcontext():
        answer = program.answer(watched, None, RUN_SECONDS)
    is_recorded = isinstance(maze, Maze) and recorder.is_whole
    found = _explored(recorder.placing(), maze) if is_recorded else []
    cells = found or list(asked)
    has_route = answer.path or answer.yes or answer.length is not None
    if has_route and cells and maze.goal not in cells:
        cells.append(maze.goal)  # a search may stop at the goal without expanding it
    visits = [row * maze.cols + col for row, col in cells[:MOST_VISITS]]
    return Race(answer, len(cells), visits, bool(found))


def _explored(placing: Placing, maze: AnyMaze) -> list[Cell]:
    """Return the fewest cells that explain all that the program stored while it searched.

    A variable explains a stored cell if it held a neighbour of that cell earlier. So the variable
    for the current cell explains the whole frontier. A cell that is not explained counts too.
    """
    if placing.most_scans > _MOST_SCANS:
        return [divmod(at, maze.cols) for at, cost in enumerate(maze.cells) if cost]
    grown = [each.growth.cells for each in placing.holders if each.growth]
    first_seen: dict[Cell, int] = {}
    for cells in grown:
        first_seen |= {cell: min(at, first_seen.get(cell, at)) for cell, at in cells.items()}
    stored = (placing.stored or first_seen).keys()

    def with_leftovers(held: dict[Cell, int]) -> tuple[int, dict[Cell, int]]:
        leftovers = {}
        for row, col in stored - held.keys():
            seen = first_seen[row, col]
            if all(held.get((row + r, col + c), seen) >= seen for r, c in DIRECTIONS):
                leftovers[row, col] = seen
        return len(held) + _COST_OF_A_LEFTOVER * len(leftovers), held | leftovers

    accounts = list(map(with_leftovers, grown))
    steps = min(accounts, key=lambda each: each[0])[1] if accounts else {}
    explored = sorted(steps, key=steps.__getitem__)
    # If all that shows is the way back from the goal, the search itself was not found.
    way_back = [cell for cell in explored if cell != maze.start]
    is_only_route = maze.goal in way_back[:1] and is_walk(way_back)
    return [] if is_only_route else explored
