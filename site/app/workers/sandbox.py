"""What runs inside the sandbox, beside the user's code: requests and replies are JSON."""

import builtins
import gc
import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from time import monotonic
from typing import Any, Literal, NamedTuple, Protocol

from app import archives
from app.workers.fitting import fitted, judge_of, misfit
from mazepy.assignments.file import unpack
from mazepy.assignments.scoring import attempt
from mazepy.checking.answers import Answer, read_question
from mazepy.checking.check import check
from mazepy.checking.conventions import Brief, Loaded, is_native
from mazepy.checking.program import FILENAME, MAX_DEPTH, Program, tick_limit
from mazepy.checking.python_mouse import PythonMouse, record_mouse
from mazepy.checking.racing import Race, race
from mazepy.checking.surroundings import Repair
from mazepy.checking.tracing import record
from mazepy.checking.untrusted import parse
from mazepy.checking.walking import Role
from mazepy.errors import MazeError
from mazepy.formats.link import decode, link
from mazepy.maze import Maze

LACKS = "lacks "  # begins a reply that names a missing archive
_SECONDS_A_NOTE = 0.1
_FOLDER = "beside-"  # how the name of a folder with the user's files begins

Note = Callable[[str], object]


class ProgramToRun(NamedTuple):
    """A program, the files beside it, and all that decides how it is called."""

    source: str
    files: dict[str, str] = {}  # noqa: RUF012 (it is never changed)
    brief: Brief = Brief()
    forbidden: list[str] = []  # noqa: RUF012 (it is never changed)
    depth: int = MAX_DEPTH


class Request(NamedTuple):
    """A "trial" is a run within a check's limits, an "attempt" is at a `part`, a mouse "drives".

    The `maze` is a link. The reply to a run, a trial or a race ends with the maze that was used.
    """

    action: Literal["understand", "run", "trial", "race", "drive", "check", "attempt"]
    submission: ProgramToRun
    maze: str = ""
    role: Role = "alone"
    may_fit: bool = False  # whether a maze that does not suit the program is changed
    prefers_its_own: bool = False
    assignment: str = ""  # as a link spells it
    part: int = 0
    lines_from: int | None = None  # the move after which a mouse's lines are recorded


class CrashError(MazeError):
    """The sandbox's interpreter died."""


class SandboxHandle(Protocol):
    """The page's handle on it."""

    @property
    def is_ready(self) -> bool: ...

    async def call(self, request: Request, note: Note) -> str:
        """Return the untrusted reply. If the call is cancelled, the program is ended."""


_last: tuple[ProgramToRun, Program] | None = None  # so that its convention is found only once


def start() -> Callable[[str, Note], str]:
    """Prepare a new interpreter, and return what answers its requests."""
    _free_chains_in_a_loop()
    return _serve_or_ask


def _serve_or_ask(text: str, note: Note) -> str:
    """Reply to a request. If an import missed an archive, ask for that, and the request again."""
    global _last
    reply = ""
    with suppress(archives.MissingArchive):
        if archives.is_here(archives.NUMPY):
            import_module("numpy")  # here, so that it does not count against the program's time
        reply = serve(text, note)
    if missed := archives.take_missed():  # the program may have caught the exception
        _last = None
        return LACKS + missed
    return reply


def serve(text: str, note: Note) -> str:
    global _last
    request = parse(Request, text)
    source, files, brief, forbidden, depth = submission = request.submission
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), _Nowhere(), _Nowhere()
    kind = PythonMouse if brief.task.kind == "mouse" else Program
    program = kind(source, brief, depth, forbidden=forbidden)
    if _last and _last[0] == submission and not is_native(_last[1].convention):
        program = _last[1]
    _last = submission, program
    with _beside(files):
        return json.dumps(_reply(request, program, note), separators=(",", ":"))


def _reply(request: Request, program: Program, note: Note) -> object:
    task, noting = request.submission.brief.task, _Noting(program, note)
    if request.action == "check":
        return check(noting, task, noting.advance)
    if request.action == "attempt":
        part = unpack(request.assignment).parts[request.part]
        return attempt(noting, part, noting.race, noting.advance)
    if request.action == "understand":
        return program.understand()
    maze = decode(request.maze).maze
    if isinstance(program, PythonMouse):
        return record_mouse(program, maze, request.lines_from)
    if request.may_fit and isinstance(maze, Maze):
        judge = judge_of(program.understand(), task, maze)
        if judge.convention.form != "maze" and misfit(judge, maze):
            maze = fitted(judge, maze)
    if request.action == "race":
        return program.load(), race(program, maze), link(maze)
    ticks = tick_limit(maze) if request.action == "trial" else None
    run = record(program, maze, request.role, ticks, request.prefers_its_own)
    return run, link(read_question(run.own_maze) if run.own_maze else maze)


@contextmanager
def _beside(files: dict[str, str]) -> Iterator[None]:
    """Work in a new folder that holds these files, and then forget the modules among them."""
    with TemporaryDirectory(prefix=_FOLDER) as folder, chdir(folder):
        for name, text in files.items():
            Path(name).write_text(text, "utf-8")
        sys.path.append(folder)  # last, since a helper may be called queue.py
        try:
            yield
        finally:
            sys.path[:] = [each for each in sys.path if each != folder]
            for name in (Path(each).stem for each in files):
                if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
                    del sys.modules[name]


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _Noting:
    """Sends a note of the percentage done between answers, which also shows that they come."""

    def __init__(self, program: Program, note: Note) -> None:
        self._program, self._note = program, note
        self._percent, self._noted_at = 0, 0.0

    def advance(self, tried: int, total: int) -> None:
        self._percent = 100 * tried // total

    def load(self, repair: Repair = "") -> Loaded:
        return self._program.load(repair)

    def ask(self, maze: Maze, *patience: int) -> Answer:
        """Only a mouse takes the `patience`."""
        self._send_note()
        return self._program.ask(maze, *patience)

    def race(self, maze: Maze) -> Race:
        self._send_note()
        return race(self._program, maze)

    def _send_note(self) -> None:
        if monotonic() > self._noted_at + _SECONDS_A_NOTE:
            self._noted_at = monotonic()
            self._note(str(self._percent))


_build_class = builtins.__build_class__
_waiting: list[object] = []
_is_freeing = _is_collecting = False


def _free_chains_in_a_loop() -> None:
    """Let a program free a long chain of objects, such as nodes that each hold their parent.

    Python frees such a chain by recursion in C, and a few thousand links overflow a browser's
    stack. So each object of the user's classes first waits in a list, and a loop frees them.
    """
    folders = str(Path(gettempdir(), _FOLDER))

    def build_class(body: Any, *arguments: Any, **options: Any) -> Any:
        made = _build_class(body, *arguments, **options)
        is_the_users = body.__code__.co_filename.startswith((FILENAME, folders))
        if is_the_users and isinstance(made, type) and not hasattr(made, "__del__"):
            type.__setattr__(made, "__del__", _wait)
        return made

    vars(builtins)["__build_class__"] = build_class
    gc.callbacks.append(_note_collection)


def _note_collection(phase: str, _: object) -> None:
    """The collector frees a whole chain at once, in any order. So first cut its links."""
    global _is_collecting
    _is_collecting = phase == "start"
    for dead in [] if _is_collecting else [*_waiting]:
        with suppress(AttributeError, TypeError):
            object.__setattr__(dead, "__dict__", {})
        for name in getattr(type(dead), "__slots__", ()):
            with suppress(AttributeError, TypeError):
                object.__delattr__(dead, name)


def _wait(dying: object) -> None:
    """Python calls this only once for an object, so it is freed when it leaves the list."""
    global _is_freeing
    if not (_is_freeing or _is_collecting):
        _is_freeing = True
        try:
            while _waiting:
                _waiting.pop()
        finally:
            _is_freeing = False
    _waiting.append(dying)
