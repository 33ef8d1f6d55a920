"""Programs that are checked from outside: a Python file, or a command in any language."""

import re
import reprlib
from abc import ABC, abstractmethod
from time import monotonic

from mazepy.checking.answers import Answer, Cause, Failure, Kind, Loaded, failed, question
from mazepy.checking.program import SECONDS_A_MAZE
from mazepy.checking.untrusted import parse
from mazepy.errors import MazeError
from mazepy.marking.process import Process
from mazepy.marking.sandbox import PYTHON, Sandbox
from mazepy.maze import Maze

# A little longer than a Python program gives itself, since its own verdict names a line.
PATIENCE = SECONDS_A_MAZE + 3

_CHILD = "from mazepy.marking.child import main; main()"
_NUMBERS = re.compile(r"-?[0-9]{1,9}(?:\s+-?[0-9]{1,9})*+")


class Outside(ABC):
    """A `Subject` in a process of its own, which is started again whenever it has ended."""

    def __init__(self, sandbox: Sandbox, command: list[str], seconds: float) -> None:
        self._sandbox, self._command = sandbox, command
        self._seconds = self._seconds_left = seconds
        self._process: Process | None = None

    def load(self) -> Loaded:
        self.close()
        self._process = self._sandbox.start(self._command)
        return self._greeting()

    def ask(self, maze: Maze) -> Answer:
        if self._process is None and (failure := self.load().failure):
            return Answer([], failure=failure)
        reply = self._exchange(question(maze))
        if isinstance(reply, Failure):
            return Answer([], failure=reply)
        if (answer := self._understood(reply)) is None:
            self.close()
        return answer or failed("garbled", reprlib.repr(reply))

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None

    @abstractmethod
    def _greeting(self) -> Loaded: ...

    @abstractmethod
    def _understood(self, reply: str) -> Answer | None: ...

    def _when_silent(self) -> Cause:
        return "silence"

    def _exchange(self, text: str) -> str | Failure:
        process, began = self._process, monotonic()
        assert process is not None
        reply = process.exchange(text, min(PATIENCE, self._seconds_left))
        self._seconds_left -= monotonic() - began
        if self._seconds_left <= 0 or self._sandbox.cancelled.is_set():
            failure = Failure("overtime", f"{self._seconds:g}", [])
        elif reply is not None:
            return reply
        elif (ending := process.ending()).limit == "time":
            failure = Failure(self._when_silent(), "", [])
        elif ending.limit == "memory":
            failure = Failure("memory", "", [])
        else:
            failure = Failure("exit", ending.in_words(), [])
        self.close()
        return failure


class PythonFile(Outside):
    def __init__(self, sandbox: Sandbox, file: str, kind: Kind | None, seconds: float) -> None:
        words = [str(sandbox.add(file)), *([kind] if kind else [])]
        super().__init__(sandbox, [*PYTHON, "-P", "-c", _CHILD, *words], seconds)
        self._kind = kind

    def _greeting(self) -> Loaded:
        reply = self._exchange("")
        if isinstance(reply, Failure):
            return Loaded(self._kind or "solve", reply)
        try:
            loaded = parse(Loaded, reply)
        except MazeError:
            return Loaded(self._kind or "solve", Failure("garbled", reprlib.repr(reply), []))
        return loaded._replace(kind=self._kind or loaded.kind)

    def _understood(self, reply: str) -> Answer | None:
        try:
            return parse(Answer, reply)
        except MazeError:
            return None


class Command(Outside):
    """It answers with a number of cells and then each cell; or, for `meets`, with 1 or 0."""

    def __init__(self, sandbox: Sandbox, command: list[str], kind: Kind, seconds: float) -> None:
        super().__init__(sandbox, command, seconds)
        self._kind, self._has_answered = kind, False

    def _greeting(self) -> Loaded:
        return Loaded(self._kind)

    def _when_silent(self) -> Cause:
        return "silence" if self._has_answered else "unflushed"

    def _understood(self, reply: str) -> Answer | None:
        self._has_answered = True
        if not _NUMBERS.fullmatch(reply):
            return None
        count, *numbers = map(int, reply.split())
        if self._kind == "meets":
            return Answer([], bool(count)) if count in (0, 1) and not numbers else None
        if len(numbers) != 2 * count:
            return None
        return Answer(list(zip(numbers[::2], numbers[1::2], strict=True)))
