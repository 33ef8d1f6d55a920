"""How the user's program is to be called; the form that corrects this; and an adapter."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from app.state.settings import Settings
from app.views.code import rules
from app.views.code.choices import ASSIGNMENT, FILES, MAIN_FILE, OTHER_MOUSE, STATED
from app.workers.sandbox import ProgramToRun
from mazepy.assignments import Assignment, AssignmentPart, mazes_of, task_on
from mazepy.assignments.file import unpack
from mazepy.checking.conventions import CHOICES, Brief, Convention, Loaded, names_used
from mazepy.checking.listings import listing
from mazepy.checking.mice import is_mouse
from mazepy.checking.tasks import TASKS, UNNAMED, Task
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search.grid import NUMPY_FROM

NOTHING = '""'  # typed for a part that is to be empty, since an empty field means "automatic"

USUAL_PARTS = {
    "call": msg("The call"),
    "form": msg("Form of the grid"),
    "order": msg("Order of a cell’s numbers"),
    "wall": msg("Symbol for a wall"),
    "floor": msg("Symbol for floor"),
    "answer": msg("Kind of answer"),
    "place": msg("Where the answer is"),
}
RARE_PARTS = {
    "start": msg("Symbol for the start"),
    "goal": msg("Symbol for the goal"),
    "reads": msg("Where it reads the maze"),
    "lines": msg("The lines that it reads"),
    "sets": msg("Variables to set"),
    "origin": msg("Number of the first row"),
    "ring": msg("Wall round the grid"),
    "omits": msg("Ends of its route"),
    "mark": msg("Symbol for the route"),
}
_READS_THE_GRID = re.compile(r"^[^#\n]*\.(cells\b|to_array|is_open)", re.MULTILINE)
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
# The parts that the adapter's comment promises. The form of its answer is still found by trying.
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


def has_large_maze(part: AssignmentPart) -> bool:
    """Tell whether solving its mazes needs NumPy, which the page's own thread lacks."""
    return any(len(maze.cells) >= NUMPY_FROM for _, maze in mazes_of(part))


def stated(settings: Settings) -> dict[str, str]:
    """Return the parts of the convention that the user chose, but for any of a later release.

    In an assignment there are none, since the teacher marks only the student's file.
    """
    if settings[ASSIGNMENT]:
        return {}
    return {
        part: value
        for part, value in settings[STATED].items()
        if part in Convention._fields and value in CHOICES.get(part, [value])
    }


def submission(settings: Settings, source: str, maze: AnyMaze | None = None) -> ProgramToRun:
    """On a maze of an assignment's part, that part's rules hold."""
    task, forbidden = rules.asked(settings), []
    if is_a_mouse(settings, source):
        task = task if task.kind == "mouse" else TASKS["micromouse"]
    if assignment := assignment_of(settings):
        task, forbidden = assignment.task, [*assignment.forbidden]
        for part in assignment.parts:
            if isinstance(maze, Maze) and any(maze == each.maze for each in mazes_of(part)):
                # Terrain changes which conventions are tried, so it must be as in the marking.
                terrain = assignment.task.terrain or has_terrain(maze)
                task = task_on(part.task, maze)._replace(terrain=terrain)
    return ProgramToRun(source, settings[FILES], Brief(task, stated(settings)), forbidden)


def is_a_mouse(settings: Settings, source: str) -> bool:
    task = rules.asked(settings)
    with suppress(MazeError):
        task = assignment.task if (assignment := assignment_of(settings)) else task
    return _is_mouse(task, bool(stated(settings)), "\n".join([source, *settings[FILES].values()]))


@lru_cache(maxsize=2)
def _is_mouse(task: Task, has_stated: bool, sources: str) -> bool:
    return is_mouse(Brief(task), "" if has_stated else sources)


def other_mouse(settings: Settings, source: str) -> ProgramToRun:
    """Return the mouse to race: the chosen one, or else a listing that differs from `source`."""
    files = dict(settings[OTHER_MOUSE])
    usual = listing("left-wall" if source == listing("flood-fill") else "flood-fill")
    return ProgramToRun(files.pop(MAIN_FILE, usual), files, Brief(TASKS["micromouse"]))


def may_take_rooms(settings: Settings, source: str) -> bool:
    """Tell a solver that moves only by `maze.neighbors`, and so needs no grid of blocks."""
    sources = "\n".join([source, *settings[FILES].values()])
    has_own_rules = settings[ASSIGNMENT] or rules.asked(settings).name not in UNNAMED
    is_plain = not has_own_rules and rules.asked(settings).moves == "four"
    return is_plain and ".neighbors" in sources and not _READS_THE_GRID.search(sources)


def options(settings: Settings) -> object:
    """Return everything that a result depends on, except the source."""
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
