"""Runs a Python mouse in this process, as the page must, and records it.

A flood fill runs thousands of lines for each move. So a mouse's variables are recorded before each
of its moves, and only a part of its run line by line.
"""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    suppress,
)
from functools import partial
from importlib.util import find_spec
from inspect import CO_OPTIMIZED
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, TextIO, cast

from mazepy.checking import mms_api
from mazepy.checking.answers import Answer
from mazepy.checking.budget import Spent, clock
from mazepy.checking.conventions import MOUSE, Loaded
from mazepy.checking.mms import PATIENCE, Change, Simulator
from mazepy.checking.program import AS_IT_STANDS, FILENAME, SECONDS_A_MAZE, Program
from mazepy.checking.surroundings import surroundings
from mazepy.checking.tracing.recorder import Output, Recorder, Statement, Tracer, _Scope
from mazepy.checking.tracing.recording import GLOBALS, Call, RunLog
from mazepy.maze import FLOOR, Maze
from mazepy.rooms import AnyMaze

SECONDS_A_TRIP = 12  # well below the time after which the page ends a silent sandbox


class PythonMouse(Program):
    """A whole program, which is run from its top for each maze."""

    def load(self, repair: str = "") -> Loaded:
        self.convention = MOUSE
        with self._limited(None, SECONDS_A_MAZE):
            self._compiled("", True, "")
        return Loaded(MOUSE, self._failure)

    def ask(self, maze: Maze, patience: int = PATIENCE) -> Answer:
        return self.drive(Simulator(maze, patience))

    def drive(
        self,
        simulator: Simulator,
        watching: AbstractContextManager[object] = nullcontext(),  # noqa: B008 (it has no state)
        before_move: Callable[[], object] = lambda: None,
    ) -> Answer:
        """Run the mouse inside `watching`, until it ends or the simulator stops it."""

        def stop() -> None:
            self._stop("steps", sys._getframe())  # the simulator knows the true cause
            self._budget.spend()
            raise Spent

        self._modules = []
        with (
            _own_modules(),
            self._limited(None, SECONDS_A_TRIP),
            surroundings(self._builtins, "", ""),  # it puts the streams back
            suppress(SystemExit),
            TemporaryDirectory() as folder,
            watching,
        ):
            self._builtins["open"] = partial(_open_in, Path(folder))
            sys.stdin = sys.stdout = cast(TextIO, _Wire(simulator, before_move, stop))
            self._execute(AS_IT_STANDS, {})
        return simulator.answer(self._failure)


class _Wire(io.TextIOBase):
    """A mouse's standard input and output. A line that is no command counts as printed."""

    def __init__(
        self, simulator: Simulator, before_move: Callable[[], object], stop: Callable[[], None]
    ) -> None:
        self._simulator, self._before_move, self._stop = simulator, before_move, stop
        self._unfinished = ""
        self._replies: deque[str] = deque()

    def write(self, text: str) -> int:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in lines:
            if line.startswith("moveForward"):
                self._before_move()
            if reply := self._simulator.obey(line):
                self._replies.append(reply)
            elif line and self._simulator.unanswered:
                print(line, file=sys.stderr)
        if self._simulator.is_over:
            self._stop()
        return len(text)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        if not self._replies:
            self._simulator.stop_waiting()
            self._stop()
        return f"{self._replies.popleft()}\n"

    def reconfigure(self, **_: object) -> None:
        """Some mice set their buffering, and there is none."""


def _open_in(folder: Path, name: str, mode: str = "r", *others: Any, **options: Any) -> Any:
    """Keep the files that a mouse writes in a folder that lasts for one maze."""
    own = folder / Path(name).name
    return (Path(name) if "r" in mode and not own.exists() else own).open(mode, *others, **options)


@contextmanager
def _own_modules() -> Iterator[None]:
    """Lend our API to a mouse that has none. Then forget its helpers, which remember the maze."""
    earlier, folder = set(sys.modules), Path.cwd()
    if find_spec("API") is None:
        sys.modules["API"] = mms_api
    try:
        yield
    finally:
        for name in sys.modules.keys() - earlier:
            file = getattr(sys.modules[name], "__file__", None)
            if name == "API" or (file and Path(file).parent == folder):
                del sys.modules[name]


MOST_LINES = 20_000
_SHARE_OF_THE_TIME = 2 / 3  # of a trip's, after which nothing more is recorded


class MouseRun(NamedTuple):
    """By step, `shown` has the number of `changes` so far. Its last step is the end of the run.

    The `log` has the same steps, as far as it goes. Those in the range `lines` are single lines,
    and each other one is the moment before a move.
    """

    loaded: Loaded
    answer: Answer
    changes: list[Change]
    shown: list[int]
    lines: tuple[int, int]
    log: RunLog


def open_rooms(arena: Maze) -> Maze:
    """Return the grid over which a mouse's variables are placed: a cell (x, y) for each room."""
    width, height = arena.cols // 2, arena.rows // 2
    cells = bytes([FLOOR]) * (width * height)
    return Maze(width, height, cells, (0, 0), (width // 2, height // 2))


def record_mouse(mouse: PythonMouse, maze: AnyMaze, lines_from: int | None = None) -> MouseRun:
    """Lines are recorded once the mouse has made `lines_from` moves; if that is None, never."""
    loaded, simulator, output = mouse.load(), Simulator(maze), Output()
    recorder = _MouseRecorder(mouse, simulator, output, lines_from)
    answer = simulator.answer(loaded.failure)
    if not loaded.failure:
        with redirect_stderr(cast(Any, output)):
            answer = mouse.drive(simulator, recorder.watching(), recorder.before_move)
    recorder.shown[-1:] = [len(simulator.changes)]
    log = recorder.recording()
    return MouseRun(loaded, answer, simulator.changes, recorder.shown, recorder.lines, log)


class _MouseRecorder(Recorder):
    _looks_for_scans = False  # one step may hold a whole flood, which would seem to be one

    def __init__(
        self, mouse: PythonMouse, simulator: Simulator, output: Output, lines_from: int | None
    ) -> None:
        super().__init__(mouse, open_rooms(simulator.maze), output)
        self._simulator, self._lines_from = simulator, lines_from
        self._callers: list[tuple[FrameType, int]] = []  # at the last move, the outermost first
        self._is_by_line = False
        self.shown: list[int] = []
        self.lines = 0, 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        with self.tracing():
            self._deadline = clock() + _SHARE_OF_THE_TIME * SECONDS_A_TRIP
            self._go_by_line(self._lines_from == 0)
            callers = None
            try:
                yield
            except BaseException as error:
                callers = _own(walk_tb(error.__traceback__))
                raise
            finally:
                has_last_step = self._is_by_line and self._has_ended
                self._go_by_line(False)
                if not has_last_step:
                    self._note_callers(callers or self._callers)

    def before_move(self) -> None:
        if self._is_by_line and self.is_whole:
            return
        self._note_callers(_own(walk_stack(sys._getframe()))[::-1])
        if self._simulator.moves + 1 == self._lines_from and self.is_whole:
            self._go_by_line(True)
            for frame, _ in self._callers:
                frame.f_trace = self._on_event

    def _go_by_line(self, is_by_line: bool) -> None:
        if is_by_line:
            self.lines = len(self.shown), len(self.shown)
        elif self._is_by_line:
            self._callers = []  # the stack has changed since
        self._is_by_line = is_by_line
        sys.settrace(self._on_call if is_by_line else None)

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        tracer = super()._on_event(frame, event, argument)
        self.lines = self.lines[0], len(self.shown)
        if self.lines[1] - self.lines[0] >= MOST_LINES:
            self._go_by_line(False)
        return tracer

    def _step(self, frame: FrameType, scope: _Scope) -> None:
        super()._step(frame, scope)
        if self.is_whole:
            self.shown[len(self._lines) - 1 :] = [len(self._simulator.changes)]

    def _note_callers(self, callers: list[tuple[FrameType, int]]) -> None:
        """Make one step of all the calls that are under way."""
        if callers and self.is_whole:
            pairs = zip(callers, self._callers, strict=False)
            kept = sum(new is old for (new, _), (old, _) in pairs)
            del self._stack[max(kept, 1) :]
            for depth, (frame, line) in enumerate(callers):
                if depth == len(self._stack):
                    caller, (_, called_on) = self._stack[-1], callers[depth - 1]
                    call = Call(frame.f_code.co_name, caller.number, called_on, {})
                    self._calls.append(call)
                    self._stack.append(_Scope(len(self._calls) - 1, call))
                scope = self._stack[depth]
                scope.statement = self._statements.get(line) or Statement(line)
                if GLOBALS < depth < len(callers) - 1:  # `_step` looks at the other two
                    self._scan(scope, frame.f_locals.copy(), len(self._lines))
                    self._compare(scope.watches.values(), len(self._lines))
            self._callers, self._last = callers, None
            self._step(frame, scope)
        if not (callers and self.is_whole):
            self.shown.append(len(self._simulator.changes))


def _own(frames: Iterable[tuple[FrameType, int]]) -> list[tuple[FrameType, int]]:
    """Keep the frames that the recorder steps through: the file, and its named functions."""

    def is_stepped(code: CodeType) -> bool:
        is_function = code.co_flags & CO_OPTIMIZED and code.co_name.isidentifier()
        return code.co_filename == FILENAME and bool(is_function or code.co_name == "<module>")

    return [(frame, line) for frame, line in frames if is_stepped(frame.f_code)]
