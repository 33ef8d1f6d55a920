"""A supervised program, seen from the marker: it is asked questions, and is held to limits."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from math import inf
from pathlib import Path
from time import monotonic
from typing import IO, Literal, NamedTuple, cast

import psutil

from mazepy.marking.supervisor import BY_SIGNAL, LAST_ERRORS, MOST_OUTPUT, kill
from mazepy.messages import listed, msg

Limit = Literal["time", "memory", "output", "processes"]

PACKAGE = Path(__file__).resolve().parents[1]  # the folder of mazepy

_MOST_PROCESSES, _MOST_THREADS = 64, 1_000
_MOST_FILES, _MOST_STORED = 2_000, 512 << 20  # in the scratch folder; the second is in bytes
_POLL_SECONDS = 0.1
_SECONDS_TO_END = 5
_LONGEST_COMPLAINT = 200
_NAMES_AN_ERROR = re.compile(r"(?!\s).*(Error|Exception|ERROR|\berror)\b")
_STOPPED: dict[Limit, str] = {
    "time": msg("stopped for taking too long"),
    "memory": msg("stopped for using too much memory"),
    "output": msg("stopped for writing too much"),
    "processes": msg("stopped for starting too many processes or threads"),
}
# An empty module stands for mazepy, because importing all of it would double the time to start.
_LAUNCH = (
    "import sys, types; package = sys.modules['mazepy'] = types.ModuleType('mazepy'); "
    f"package.__path__ = {[str(PACKAGE)]!r}; "
    "from mazepy.marking.supervisor import main; main()"
)


class Ending(NamedTuple):
    """How a program ended. `limit` is the one for which it was stopped, if any."""

    status: int
    errors: str  # the end of its standard error
    limit: Limit | None = None

    @property
    def complaint(self) -> str:
        """The last line that names an error, such as Java's exception, or else the last line."""
        lines = [line for line in self.errors.splitlines() if line.strip()]
        lines = [line for line in lines if not line.startswith("Picked up JAVA_TOOL_OPTIONS")]
        lines = list(filter(_NAMES_AN_ERROR.match, lines)) or lines
        return lines[-1].strip()[:_LONGEST_COMPLAINT] if lines else ""

    def in_words(self) -> str:
        """For example, "exit status 1, no luck" or "Segmentation fault"."""
        if self.limit:
            return _STOPPED[self.limit]
        how: str | None = None
        if self.status - BY_SIGNAL in set(signal.Signals):
            how = signal.strsignal(self.status - BY_SIGNAL)
        return listed([how or msg("exit status {status}", status=self.status), self.complaint])


class Process:
    """Made by `Sandbox.start`. Setting `cancelled` stops it, as if its time had run out.

    Its time is the `seconds` in which it computed, or slept while its answer was awaited. Waiting
    for a free processor does not count, so that a busy machine changes no mark.
    """

    def __init__(
        self, orders: Path, scratch: Path, megabytes: int, cancelled: threading.Event
    ) -> None:
        pipe = subprocess.PIPE
        self._supervisor = subprocess.Popen(
            # With -P, no file in the current folder can stand in for a module.
            [sys.executable, "-P", "-c", _LAUNCH, str(orders)],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
        )
        self._questions = cast(IO[bytes], self._supervisor.stdin)
        self._answers = cast(IO[bytes], self._supervisor.stdout)
        self._root = psutil.Process(self._supervisor.pid)
        self._scratch, self._most_memory, self._cancelled = scratch, megabytes << 20, cancelled
        self._limit: Limit | None = None
        self._descendants: list[psutil.Process] = []
        self._computed = self._slept = 0.0
        self._most_slept = inf
        self._asked_at, self._sampled_at = inf, monotonic()
        self._deadline, self._closed, self._errors = inf, threading.Event(), b""
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._watchdog.start()
        self._listener.start()

    @property
    def seconds(self) -> float:
        return self._computed + self._slept

    def exchange(
        self, question: str, seconds: float, longest: int = MOST_OUTPUT, asleep: float = inf
    ) -> str | None:
        """Return the next line that is not blank, or None if there is none: `ending` says why.

        Of its `seconds`, the program may spend at most so many `asleep`.
        """
        self._most_slept = self._slept + asleep
        self._deadline, self._asked_at = self.seconds + seconds, monotonic()
        if self._closed.is_set():
            return None
        with suppress(OSError):  # it has ended, as reading will show
            self._questions.write(question.encode())
            self._questions.flush()
        while (line := self._answers.readline(longest)) and line.isspace():
            pass
        self._deadline = self._asked_at = inf
        if len(line) == longest:
            self._limit = "output"
        return line.decode(errors="replace").strip() if line and not self._limit else None

    def ending(self) -> Ending:
        """End the process, and say how it ended."""
        self.close()
        return Ending(
            self._supervisor.returncode, self._errors.decode(errors="replace"), self._limit
        )

    def close(self) -> None:
        if self._closed.is_set():
            return
        self._closed.set()
        self._watchdog.join()
        self._listener.join(1)
        for stream in (self._questions, self._answers):
            with suppress(OSError):
                stream.close()

    def _watch(self) -> None:
        while not self._limit and not self._closed.wait(_POLL_SECONDS):
            self._limit = self._limit_passed() or self._limit
        if sys.platform == "win32":  # there, the supervisor gets no chance to do this
            self._find_descendants()
            kill(self._descendants)
        self._supervisor.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._supervisor.wait(_SECONDS_TO_END)
        kill([*self._descendants, self._root])  # a trusted program can stop its supervisor
        self._supervisor.wait()

    def _limit_passed(self) -> Limit | None:
        self._find_descendants()
        self._count_time()
        is_late = self.seconds > self._deadline or self._slept > self._most_slept
        if is_late or self._cancelled.is_set():
            return "time"
        usage = list(map(_usage, self._descendants))
        if len(usage) > _MOST_PROCESSES or sum(threads for threads, _ in usage) > _MOST_THREADS:
            return "processes"
        # Only resident memory counts: Java and AddressSanitizer reserve far more than they use.
        if sum(resident for _, resident in usage) > self._most_memory:
            return "memory"
        return "output" if _is_overfull(self._scratch) else None

    def _count_time(self) -> None:
        now, processes = monotonic(), [self._root, *self._descendants]
        computed = max(sum(map(_processor_seconds, processes)), self._computed)
        if self._asked_at <= self._sampled_at and not any(map(_wants_a_processor, processes)):
            self._slept += max(now - self._sampled_at - (computed - self._computed), 0)
        self._computed, self._sampled_at = computed, now

    def _find_descendants(self) -> None:
        with suppress(psutil.Error):
            self._descendants = self._root.children(recursive=True) or self._descendants

    def _listen(self) -> None:
        with cast(IO[bytes], self._supervisor.stderr) as stream:
            while chunk := os.read(stream.fileno(), 65_536):
                self._errors = (self._errors + chunk)[-LAST_ERRORS:]


def _processor_seconds(process: psutil.Process) -> float:
    """Include those of its children that have ended."""
    try:
        return sum(process.cpu_times()[:4])
    except psutil.Error:
        return 0


def _wants_a_processor(process: psutil.Process) -> bool:
    """Only Linux can tell. On other systems, waiting for a processor counts as time."""
    with suppress(psutil.Error):
        threads = process.threads() if sys.platform == "linux" else []
        return any(psutil.Process(each.id).status() == psutil.STATUS_RUNNING for each in threads)
    return False


def _usage(process: psutil.Process) -> tuple[int, int]:
    """Return its threads and its resident bytes."""
    try:
        threads, resident = process.num_threads(), process.memory_info().rss
        if threads > 1 and not resident:  # Linux reports none once the first thread has ended
            resident = max(psutil.Process(each.id).memory_info().rss for each in process.threads())
    except (psutil.Error, ValueError):  # it has just ended
        return 0, 0
    return threads, resident


def _is_overfull(scratch: Path) -> bool:
    paths, stored = [scratch], 0
    for path in paths:
        with suppress(OSError):  # the program has just removed it
            stored += path.lstat().st_size
            if path.is_dir() and not path.is_symlink():
                paths += path.iterdir()
        if len(paths) > _MOST_FILES or stored > _MOST_STORED:
            return True
    return False
