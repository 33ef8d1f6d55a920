"""A micromouse in any language, in a confined process. The maze and the score stay outside it."""

import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path

from mazepy.checking import mms_api
from mazepy.checking.answers import Answer, Failure, SourceLine
from mazepy.checking.conventions import MOUSE, Loaded
from mazepy.checking.mms import PATIENCE, Simulator
from mazepy.marking.process import Ending, Process
from mazepy.marking.sandbox import PYTHON, Sandbox
from mazepy.marking.supervisor import BY_SIGNAL
from mazepy.maze import Maze

_SECONDS_TO_THINK = 8  # between two lines
_SECONDS_ASLEEP = 1.5  # after a line that gets no reply; then it is taken to be waiting for one
# A mouse that has arrived may fall silent for ever. Once it has done so, it is given less time.
_SECONDS_AFTER_ARRIVAL, _SECONDS_AFTER_ARRIVAL_AGAIN = 3, 0.5
_NAMES_AN_ERROR = re.compile(r"Error|Exception|panic")


def python_command(sandbox: Sandbox, file: Path) -> list[str]:
    """Return the command that runs a Python mouse, with our API if it has none."""
    launcher = sandbox.scratch / ".mms_api.py"
    shutil.copyfile(mms_api.__file__, launcher)
    return [*PYTHON, str(launcher), str(file)]


class MouseProcess:
    """A `Subject` that is started again for each maze, and has its time for each maze anew."""

    def __init__(self, sandbox: Sandbox, command: list[str]) -> None:
        self._sandbox, self._command = sandbox, command
        self.clock: Callable[[], float] = sandbox.clock
        self._seconds = 0.0
        self._seconds_after_arrival: float = _SECONDS_AFTER_ARRIVAL
        self._awaited = ""  # a line that is no command, and after which it has waited for a reply

    def allow(self, seconds: float) -> None:
        self._seconds = seconds

    def racer(self) -> None:
        """A mouse explores with its body, so it has no cells to count."""

    def load(self, repair: str = "") -> Loaded:
        return Loaded(MOUSE)

    def close(self) -> None:
        """No process outlives `ask`."""

    def ask(self, maze: Maze, patience: int = PATIENCE) -> Answer:
        simulator = Simulator(maze, patience)
        given = set(self._sandbox.scratch.iterdir())
        process = self._sandbox.start(self._command)
        try:
            return simulator.answer(self._drive(process, simulator))
        finally:
            process.close()
            for file in set(self._sandbox.scratch.iterdir()) - given:  # such as a map of this maze
                with suppress(OSError):
                    file.unlink()

    def _drive(self, process: Process, simulator: Simulator) -> Failure | None:
        reply: str | None = None
        while not simulator.is_over:
            if simulator.unanswered and simulator.unanswered == self._awaited:
                return Failure("command", self._awaited, [])
            seconds = self._seconds_after_arrival if simulator.has_arrived else _SECONDS_TO_THINK
            if (left := self._seconds - process.seconds) <= 0:
                return Failure("overtime", f"{self._seconds:g}", [])
            line = process.exchange(
                f"{reply}\n" if reply else "",
                min(seconds, left),
                asleep=_SECONDS_ASLEEP if simulator.unanswered else inf,
            )
            if line is None:
                return self._failure_of(process.ending(), simulator, process.seconds)
            reply = simulator.obey(line)
        return None

    def _failure_of(self, ending: Ending, simulator: Simulator, seconds: float) -> Failure | None:
        if ending.limit == "time":
            return self._silence(simulator, seconds)
        if ending.limit == "memory":
            return Failure("memory", "", [])
        if not ending.status and not ending.limit:
            return None
        name = re.escape(Path(self._command[-1]).name)
        calls = re.findall(rf'^  File ".*\b{name}", line (\d+)(?:, in (\S+))?', ending.errors, re.M)
        if calls:
            places = [SourceLine(function or "<module>", int(line)) for line, function in calls]
            return Failure("error", ending.complaint.removeprefix("__main__."), places)
        is_error = ending.status > BY_SIGNAL or _NAMES_AN_ERROR.search(ending.complaint)
        return Failure("error" if is_error and not ending.limit else "exit", ending.in_words(), [])

    def _silence(self, simulator: Simulator, seconds: float) -> Failure:
        if seconds >= self._seconds or self._sandbox.cancelled.is_set():
            return Failure("overtime", f"{self._seconds:g}", [])
        if simulator.has_arrived:
            self._seconds_after_arrival = _SECONDS_AFTER_ARRIVAL_AGAIN
        elif simulator.unanswered and seconds < _SECONDS_TO_THINK:
            self._awaited = simulator.unanswered
            return Failure("command", self._awaited, [])
        return Failure("silence" if simulator.changes else "unflushed", "", [])
