"""Checks a micromouse: finds a simple maze in which it fails, and puts its trips into words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Protocol

from mazepy.checking.answers import Answer, Incident, Trip
from mazepy.checking.conventions import Brief
from mazepy.checking.mms import PATIENCE
from mazepy.checking.tasks import least_cost
from mazepy.generators import generate
from mazepy.maze import FLOOR, Cell, Maze
from mazepy.messages import msg, paragraph, plural
from mazepy.rooms.contest import arena, cell_of, centre

TRIALS = 12  # mazes

_SMALL_SIDES = (6, 8)
_SMALL_TRIALS = 5  # of each size
_MOST_SIMPLER = 40  # mazes with fewer walls that are tried
_SHORT_PATIENCE = 1  # for those, so that a lost mouse takes little time
_SIGNS = re.compile(
    r"""^[ \t]*(?:import|from)[ \t]+API\b(?![.\w])|["'`]wall(?:Front|Left|Right)\b"""
    r"|\bAPI(?:\.|::|_)wall(?:Front|Left|Right)\b",
    re.MULTILINE,
)
_HEADINGS = (
    *(msg("north"), msg("north-east"), msg("east"), msg("south-east")),
    *(msg("south"), msg("south-west"), msg("west"), msg("north-west")),
)


class Mouse(Protocol):
    """A program that is started afresh for each maze."""

    def ask(self, maze: Maze, patience: int = PATIENCE) -> Answer: ...


def is_mouse(brief: Brief, source: str) -> bool:
    """Tell by the task; or, if the user has said nothing, by signs of mms in any language."""
    if brief.task.name or brief.stated or brief.kind:
        return brief.task.kind == "mouse"
    return bool(_SIGNS.search(source))


@cache
def contest_maze(side: int, seed: int) -> Maze:
    return arena(generate(side, side, "micromouse", seed=seed, tiling="square"))


def failing_maze(
    mouse: Mouse, side: int, progress: Callable[[int, int], object]
) -> tuple[int, tuple[Maze, Answer] | None]:
    """Return the number of contest mazes that it gets through, and then one that it does not."""
    for number in range(TRIALS):
        progress(number, TRIALS)
        maze = contest_maze(side, number)
        if fault := _fault(answer := mouse.ask(maze)):
            if len(answer.path) > 1 and "overtime" not in fault:  # or else the maze is no cause
                maze, answer = _in_a_smaller_maze(mouse, side, fault) or (maze, answer)
                maze, answer = _with_fewer_walls(mouse, maze, answer)
            return number, (maze, answer)
    return TRIALS, None


def has_fault(answer: Answer) -> bool:
    """Tell whether it crashed or failed at any time, or never arrived."""
    return bool(_fault(answer))


def _fault(answer: Answer) -> set[str]:
    """Name what went wrong, so that two trips can be compared."""
    trip, failure = answer.trip or Trip(), answer.failure
    facts = {"crash": trip.crash, "no arrival": not trip.runs}
    found = {name for name, is_so in facts.items() if is_so}
    if failure and not trip.crash:  # after a crash, anything may follow
        found.add("lost" if failure.cause == "time" else failure.cause)
    return found | {"wrong wall"} if found and trip.wrong_wall else found


def _in_a_smaller_maze(mouse: Mouse, side: int, fault: set[str]) -> tuple[Maze, Answer] | None:
    """Many mice are written for one size. They show it by acting otherwise in a small corridor."""

    def conduct_in_a_corridor(side: int) -> object:
        answer = mouse.ask(_corridor(side), _SHORT_PATIENCE)
        trip = answer.trip or Trip()
        return _fault(answer), trip.runs > 1, trip.was_stopped

    usual = conduct_in_a_corridor(side)
    for small in (each for each in _SMALL_SIDES if each < side):
        if conduct_in_a_corridor(small) != usual:
            break
        for maze in (contest_maze(small, seed) for seed in range(_SMALL_TRIALS)):
            if _fault(answer := mouse.ask(maze)) == fault:
                return maze, answer
    return None


def _corridor(side: int) -> Maze:
    """Return a maze in which only the goal, and one way to it with one bend, have open doors."""
    size, goals = 2 * side + 1, list(map(cell_of, centre(side, side)))
    (top, left), (bottom, right) = goals[0], goals[-1]
    cells = [(row, col) for row in range(1, size, 2) for col in range(1, size, 2)]
    cells += [(row, 1) for row in range(bottom, size - 1)]
    cells += [(bottom, col) for col in range(1, right)]
    cells += [(top, (left + right) // 2), *(((top + bottom) // 2, col) for col in (left, right))]
    return _opened(Maze(size, size, bytes(size * size), (size - 2, 1), goals[0]), cells)


def _with_fewer_walls(mouse: Mouse, maze: Maze, answer: Answer) -> tuple[Maze, Answer]:
    """Take out the walls that the mouse never came to, and then ever smaller groups of others."""
    fault, simplest, walls = _fault(answer), maze, list(_optional_walls(maze))
    tries = _MOST_SIMPLER

    def take_out(group: list[Cell]) -> None:
        nonlocal simplest, walls, tries
        if group and tries:
            simpler, tries = _opened(simplest, group), tries - 1
            if _fault(mouse.ask(simpler, _SHORT_PATIENCE)) == fault:
                simplest, walls = simpler, [wall for wall in walls if not simpler.is_open(wall)]

    seen = {cell for room in answer.path for cell in _sides(room)}
    take_out([wall for wall in walls if wall not in seen])
    size = len(walls)
    while size and tries:
        for group in [walls[first : first + size] for first in range(0, len(walls), size)]:
            take_out(group)
        size = min(size // 2, len(walls))
    confirmed = mouse.ask(simplest)
    return (simplest, confirmed) if _fault(confirmed) == fault else (maze, answer)


def _optional_walls(maze: Maze) -> Iterator[Cell]:
    """Yield the inner walls, except those that the rules put round the start and the goal."""
    rooms = [maze.start, *map(cell_of, centre(maze.rows // 2, maze.cols // 2))]
    required = {cell for room in rooms for cell in _sides(room)}
    for row in range(1, maze.rows - 1):
        for col in range(1 + row % 2, maze.cols - 1, 2):
            if not maze.is_open((row, col)) and (row, col) not in required:
                yield row, col


def _sides(room: Cell) -> list[Cell]:
    row, col = room
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def _opened(maze: Maze, places: list[Cell]) -> Maze:
    cells = bytearray(maze.cells)
    for row, col in places:
        cells[row * maze.cols + col] = FLOOR
    return replace(maze, cells=bytes(cells))


def figures(trip: Trip) -> str:
    """Give the score, and the way to the goal."""
    if not trip.runs:
        return msg("never arrives")
    return msg("score {score:g}; {arrival}", score=trip.score, arrival=first_arrival(trip))


def first_arrival(trip: Trip) -> str:
    return msg(
        "it first arrives after {rooms} and {turns}",
        rooms=plural("{count:,} room", "{count:,} rooms", trip.moves or 0),
        turns=plural("{count:,} turn", "{count:,} turns", trip.turns or 0),
    )


def what_went_wrong(trip: Trip, failure: str) -> str:
    """Describe a trip that has a fault. `failure` is the words for the program's own, if any."""
    arrival = msg("It reaches the goal, but not without a fault.") if trip.runs else ""
    if trip.crash:
        crash = msg(
            "It crashes into a wall on move {move:,}, “{command}”, in room {room} facing {side}.",
            command=trip.crash.command,
            **_facts(trip.crash),
        )
        return paragraph(arrival, crash)
    return paragraph(arrival, failure or msg("It ends without reaching the goal."))


def remarks(maze: Maze, answer: Answer) -> str:
    """Say what else may explain a trip: a wall noted wrongly, a line that was ignored."""
    said, trip = [], answer.trip or Trip()
    if wall := trip.wrong_wall:
        words = msg(
            "After move {move:,} it notes a wall on the {side} side of room {room}, "
            "where the maze has none.",
            **_facts(wall),
        )
        said.append(words)
    if not trip.runs and not trip.crash and trip.last.move:
        said.append(msg("After move {move:,} it is in room {room}.", **_facts(trip.last)))
    if trip.ignored and answer.cause != "command":
        ignored = msg("It writes “{line}”, which is not a command of mms.", line=trip.ignored)
        said.append(ignored)
    if not trip.runs and not _has_a_way(arena(maze)):
        said.append(msg("No way leads to the centre of this maze."))
    return paragraph(*said)


def _has_a_way(maze: Maze) -> bool:
    """Tell whether the goal of an arena can be reached."""
    goals = map(cell_of, centre(maze.rows // 2, maze.cols // 2))
    return any(least_cost("four", replace(maze, goal=goal)) is not None for goal in goals)


def _facts(incident: Incident) -> dict[str, object]:
    side = _HEADINGS[incident.heading % len(_HEADINGS)]
    return {"move": incident.move, "room": (incident.x, incident.y), "side": side}
