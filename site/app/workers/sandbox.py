"""What runs inside the sandbox, beside the user's code: requests and replies are JSON."""

import io
import json
import re
import sys
from collections.abc import Callable
from importlib import import_module
from time import monotonic
from typing import Literal, NamedTuple, Protocol
from zipfile import ZipFile

from mazepy.checking.answers import Answer, read_question
from mazepy.checking.check import Finding, check
from mazepy.checking.conventions import Brief, Loaded
from mazepy.checking.program import MAX_DEPTH, Program, tick_limit
from mazepy.checking.racing import race
from mazepy.checking.repairs import Repair
from mazepy.checking.tasks import Task
from mazepy.checking.tracing.run import record
from mazepy.checking.untrusted import parse
from mazepy.checking.walking import Role
from mazepy.errors import MazeError
from mazepy.maze import Maze

_SECONDS_A_NOTE = 0.1
_NEEDS_NUMPY = re.compile(r"numpy|to_array|mazepy")

Note = Callable[[str], object]


class Request(NamedTuple):
    """A "trial" is a run within the limits of a check."""

    action: Literal["run", "trial", "race", "check"]
    source: str
    maze: str = ""
    role: Role = "alone"
    brief: Brief = Brief()
    depth: int = MAX_DEPTH


class CrashError(MazeError):
    """The sandbox's interpreter died."""


class Sandbox(Protocol):
    """The page's handle on it."""

    @property
    def is_ready(self) -> bool: ...

    async def call(self, request: Request, note: Note) -> str:
        """Return the untrusted reply. If the call is cancelled, the program is ended."""


def serve(text: str, note: Note) -> str:
    request = parse(Request, text)
    if _NEEDS_NUMPY.search(request.source):
        _import_numpy()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _Nowhere(), _Nowhere()
    program = Program(request.source, request.brief, request.depth)
    reply: object
    if request.action == "check":
        reply = _check(program, request.brief.task, note)
    elif request.action == "race":
        reply = program.load(), race(program, read_question(request.maze))
    else:
        maze = read_question(request.maze)
        ticks = tick_limit(maze) if request.action == "trial" else None
        reply = record(program, maze, request.role, ticks)
    return json.dumps(reply, separators=(",", ":"))


def _import_numpy() -> None:
    """This takes a second or two, which should not count against the program's time."""
    if "numpy" not in sys.modules:
        with ZipFile("/tmp/numpy.zip") as archive:
            archive.extractall("/tmp/numpy")
        sys.path.append("/tmp/numpy")
        import_module("numpy")


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def _check(program: Program, task: Task, note: Note) -> Finding:
    """Send a note of the percentage done between answers, which also shows that they come."""
    percent, noted_at = 0, 0.0

    def advance(tried: int, total: int) -> None:
        nonlocal percent
        percent = 100 * tried // total

    class Noting:
        def load(self, repair: Repair = "") -> Loaded:
            return program.load(repair)

        def ask(self, maze: Maze) -> Answer:
            nonlocal noted_at
            if monotonic() > noted_at + _SECONDS_A_NOTE:
                noted_at = monotonic()
                note(str(percent))
            return program.ask(maze)

    return check(Noting(), task, advance)
