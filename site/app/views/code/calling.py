"""How the user's program is to be called: the brief, the menus' words, and an adapter."""

import re
from collections.abc import Iterable
from functools import lru_cache

from app.state.settings import Settings
from app.views.code import rules
from app.views.code.choices import ASSIGNMENT, FILES, STATED
from app.workers.sandbox import Submission
from mazepy.assignments import Assignment, Part, mazes_of, task_on
from mazepy.assignments.file import unpack
from mazepy.checking.conventions import CHOICES, Brief, Convention, Loaded, names_used
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.search.grid import NUMPY_FROM

NOTHING = '""'  # typed for a part that is to be empty, since an empty field means "automatic"

USUAL_PARTS = {
    "call": msg("The call"),
    "form": msg("The grid is"),
    "order": msg("It writes"),
    "wall": msg("A wall is"),
    "floor": msg("Floor is"),
    "answer": msg("The answer is"),
    "place": msg("The answer is in"),
}
RARE_PARTS = {
    "start": msg("The start’s mark"),
    "goal": msg("The goal’s mark"),
    "reads": msg("It reads"),
    "lines": msg("The lines that it reads"),
    "sets": msg("Variables to set"),
    "origin": msg("It has"),
    "ring": msg("The grid has"),
    "omits": msg("Its route is"),
    "mark": msg("The route’s mark"),
}
_EXAMPLES = {
    "call": ["solve(grid, start, goal)"],
    "wall": ["1", "0", "#"],
    "floor": ["0", "1", "."],
    "place": ["result", "result[0]", "printed", "grid"],
    "start": ["S", "A"],
    "goal": ["G", "E", "B"],
    "lines": ["grid", "rows cols / grid", "side / grid", "rows cols / start / goal / grid"],
    "sets": ["maze=grid", "maze=grid; N=side"],
    "mark": ["1", "*"],
}

_ADAPTER = """\
def adapter(grid, start, goal):
    # grid is a list of rows, with 0 for floor and 1 for wall. A cell is (row, column).
    # Call your code, and return the cells of the route, or its length, or None.
    rows, cols = len(grid), len(grid[0])
    return {call}
"""
_ADAPTED = Convention("adapter(grid, start, goal)")._asdict()
# What the adapter's comment promises. How to read its answer is still found by trying.
ADAPTER_PARTS = {
    part: _ADAPTED[part] for part in ("call", "form", "wall", "floor", "start", "goal", "order")
}


def assignment_of(settings: Settings) -> Assignment | None:
    """Raise MazeError if it cannot be read."""
    found = _unpacked(settings[ASSIGNMENT]) if settings[ASSIGNMENT] else None
    if isinstance(found, str):
        raise MazeError(found)
    return found


@lru_cache(maxsize=2)
def _unpacked(packed: str) -> Assignment | str:
    try:
        return unpack(packed)
    except MazeError as error:
        return message_of(error)


def has_large_maze(part: Part) -> bool:
    """Tell whether solving its mazes needs NumPy, which the page's own thread lacks."""
    return any(len(maze.cells) >= NUMPY_FROM for _, maze in mazes_of(part))


def stated(settings: Settings) -> dict[str, str]:
    """Leave out a part or a value from a later release.

    In an assignment nothing counts as stated, since whoever marks it has only the student's file.
    """
    if settings[ASSIGNMENT]:
        return {}
    return {
        part: value
        for part, value in settings[STATED].items()
        if part in Convention._fields and value in CHOICES.get(part, [value])
    }


def submission(settings: Settings, source: str, maze: Maze | None = None) -> Submission:
    """On a maze of an assignment's part, that part's rules hold."""
    task, forbidden = rules.asked(settings), []
    if assignment := assignment_of(settings):
        task, forbidden = assignment.task, [*assignment.forbidden]
        for part in assignment.parts:
            if maze and any(maze == each.maze for each in mazes_of(part)):
                task = task_on(part.task, maze)
    return Submission(source, settings[FILES], Brief(task, stated(settings)), forbidden)


def options(settings: Settings) -> object:
    """Return all but the source that a result depends on."""
    return rules.asked(settings), settings[STATED], settings[FILES], settings[ASSIGNMENT]


def suggestions(part: str, loaded: Loaded | None) -> list[str]:
    """Return what might be typed for a part, first what was found or tried."""
    ways: Iterable[Convention | None] = [loaded.convention, *loaded.tried] if loaded else []
    values = [*(getattr(way, part) for way in ways if way), *_EXAMPLES[part]]
    return [*dict.fromkeys(filter(None, values)), *[NOTHING] * (not getattr(Convention(), part))]


def adapter(loaded: Loaded | None) -> str:
    """Return a function for the user to finish. It begins with the likeliest call."""
    known = {"grid", "start", "goal", "rows", "cols", "side"}
    tried = loaded.tried if loaded else []
    calls = (way.call for way in tried if way.call and names_used(way) <= known)
    call = next(calls, "your_function(grid, start, goal)")
    return _ADAPTER.format(call=re.sub(r"\bside\b", "rows", call))
