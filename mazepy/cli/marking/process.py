"""A child process that is asked questions, and is killed if it takes too long over one."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from math import ceil, inf
from pathlib import Path
from time import monotonic
from typing import IO, NamedTuple, cast

import mazepy

_LONGEST_LINE = 8_000_000  # bytes
_POLL_SECONDS = 0.05
_LAST_WORDS = 200  # bytes of standard error
# With -P, no file in the current folder can stand in for a module.
_LAUNCH = (
    f"import sys; sys.path.insert(0, {str(Path(mazepy.__file__).parent.parent)!r}); "
    "from mazepy.cli.marking.child import main; del sys.path[0]; main()"
)


class Limits(NamedTuple):
    seconds: float  # spent waiting for one program, in all
    megabytes: int


class Process:
    """Runs `child.main` with these words. Setting `cancelled` kills it."""

    def __init__(self, words: list[str], limits: Limits, cancelled: threading.Event) -> None:
        bounds = [
            str(limits.megabytes << 20),
            str(ceil(limits.seconds) * (os.cpu_count() or 1) + 5),
        ]
        command = [sys.executable, "-P", "-X", "utf8", "-c", _LAUNCH, *bounds, *words]
        if sys.platform == "win32" and words[0] == "command":  # it has neither limits nor exec
            command = words[1:]
        # NumPy takes memory for each thread, and the order of a set of strings should not vary.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
        )
        self.timed_out = False
        self._deadline, self._cancelled, self._closed = inf, cancelled, threading.Event()
        self._errors = b""
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._watchdog.start()
        self._listener.start()

    def exchange(self, question: str, seconds: float) -> str | None:
        """Return the next line that is not blank, or None if the process ended or timed out."""
        questions, answers = cast(IO[bytes], self._child.stdin), cast(IO[bytes], self._child.stdout)
        self._deadline = monotonic() + seconds
        with suppress(OSError):  # it has ended, as reading will show
            questions.write(question.encode())
            questions.flush()
        while (line := answers.readline(_LONGEST_LINE)) and line.isspace():
            pass
        self._deadline = inf
        return line.decode(errors="replace").strip() if line and not self.timed_out else None

    def last_words(self) -> tuple[int, str]:
        """End the process. Return its exit status, and its last line on standard error."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        self.close()
        lines = self._errors.decode(errors="replace").strip().splitlines()
        return self._child.returncode, lines[-1] if lines else ""

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._watchdog.join()
        self._kill()
        self._child.wait()
        self._listener.join(1)
        for stream in (self._child.stdin, self._child.stdout):
            with suppress(OSError):
                cast(IO[bytes], stream).close()

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            if monotonic() > self._deadline or self._cancelled.is_set():
                self.timed_out = True
                self._kill()
                return

    def _listen(self) -> None:
        with cast(IO[bytes], self._child.stderr) as stream:
            while chunk := os.read(stream.fileno(), 65_536):
                self._errors = (self._errors + chunk)[-_LAST_WORDS:]

    def _kill(self) -> None:
        """Kill whatever it has started, too."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
