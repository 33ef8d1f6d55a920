"""Runs a Python mouse in this process, as the page must."""

import io
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO, cast

from mazepy.checking import mms_api
from mazepy.checking.answers import Answer
from mazepy.checking.budget import Spent
from mazepy.checking.conventions import MOUSE, Loaded
from mazepy.checking.mms import PATIENCE, Simulator
from mazepy.checking.program import AS_IT_STANDS, SECONDS_A_MAZE, Program
from mazepy.checking.surroundings import surroundings
from mazepy.maze import Maze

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
            watching,
        ):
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
