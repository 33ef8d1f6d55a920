"""The parent of a program's processes. It confines them and ends them, even if the marker dies.

It is a process apart from the marker, because only a process with one thread can fork safely.
"""

import ctypes
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import psutil

from mazepy.marking.access import Access

READY = "ready"
MOST_OUTPUT = 8_000_000  # bytes
LAST_ERRORS = 8_000  # bytes of standard error that are kept
BY_SIGNAL = 128  # as in a shell, a status of 128 + N means that signal N ended the program
_CANNOT_START = 127
_POLL_SECONDS = 0.2
_PR_SET_CHILD_SUBREAPER = 36


class Orders(NamedTuple):
    command: list[str]
    repeated: bool  # run it for each request; or else run it once, and give it our own pipes
    folder: Path
    environment: dict[str, str]
    access: Access | None  # None for a trusted program, or for one that has a `user`
    user: tuple[int, int] | None  # the user and the group, with whose rights it runs
    largest_file: int
    marker: int  # its process id
    temporary: Path  # to be removed if the marker dies


def main() -> None:
    orders: Orders = pickle.loads(Path(sys.argv[1]).read_bytes())
    supervisor = _Supervisor(orders)
    print(READY, flush=True)
    if not orders.repeated:
        status = supervisor.run([])
        supervisor.end_if_orphaned()
        os._exit(status)  # at once: the marker takes the closing of the pipes as the end
    # Under PYTHONUNBUFFERED, sys.stdout drops the rest of a line when the timer interrupts it.
    with open(sys.stdout.fileno(), "w", encoding="ascii", closefd=False) as replies:
        for line in sys.stdin:
            print(json.dumps(supervisor.captured(*json.loads(line))), file=replies, flush=True)
    time.sleep(2 * _POLL_SECONDS)  # the marker has died: wait for the timer to notice


class _Supervisor:
    def __init__(self, orders: Orders) -> None:
        self._orders, self._command = orders, orders.command
        self._confine: Callable[[], None] | None = None
        self._group: int | None = None
        if sys.platform == "linux":  # a process whose parent has ended becomes our child
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if sys.platform != "win32":
            import resource

            limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: orders.largest_file}
            for name, most in limits.items():
                with suppress(ValueError):  # a stricter limit is in force already
                    resource.setrlimit(name, (most, most))
            signal.signal(signal.SIGTERM, lambda *_: self._end())
            signal.signal(signal.SIGALRM, lambda *_: self.end_if_orphaned())
            signal.setitimer(signal.ITIMER_REAL, _POLL_SECONDS, _POLL_SECONDS)
        if orders.user:
            from mazepy.marking.linux import without_landlock

            self._confine = without_landlock(*orders.user)
        if orders.access is None:
            return
        if sys.platform == "darwin":
            self._command = [
                "/usr/bin/sandbox-exec",
                "-p",
                _seatbelt(orders.access),
                *self._command,
            ]
        else:
            from mazepy.marking.linux import prepare

            self._confine = prepare(orders.access)

    def run(self, arguments: list[str], *streams: IO[bytes]) -> int:
        """Run the command to its end, and leave none of its processes. Return its status."""
        given, output, errors = streams or (None, None, sys.stderr.buffer)
        try:
            child = subprocess.Popen(
                [*self._command, *arguments],
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=self._orders.folder,
                env=self._orders.environment,
                start_new_session=True,
                preexec_fn=self._confine,
            )
        except OSError as error:
            os.write(errors.fileno(), f"{error.strerror}\n".encode())
            return _CANNOT_START
        self._group = child.pid
        status = child.wait()
        self._end_descendants()
        return status if status >= 0 else BY_SIGNAL - status

    def captured(self, arguments: list[str], text: str) -> tuple[int, str | None, str]:
        """Return the status, the output (or None if it is too long) and the last errors."""
        # They are in the scratch folder so that a program can open /dev/stdin.
        folder = self._orders.environment["TMPDIR"]
        with (
            TemporaryFile(dir=folder) as given,
            TemporaryFile(dir=folder) as output,
            TemporaryFile(dir=folder) as errors,
        ):
            if user := self._orders.user:
                for stream in (given, output, errors):
                    os.fchown(stream.fileno(), *user)
            given.write(text.encode())
            given.seek(0)
            status = self.run(arguments, given, output, errors)
            output.seek(0)
            written = output.read(MOST_OUTPUT + 1)
            errors.seek(max(errors.seek(0, os.SEEK_END) - LAST_ERRORS, 0))
            answer = written.decode(errors="replace") if len(written) <= MOST_OUTPUT else None
            return status, answer, errors.read().decode(errors="replace")

    def end_if_orphaned(self) -> None:
        if sys.platform != "win32" and os.getppid() != self._orders.marker:
            self._end_descendants()
            shutil.rmtree(self._orders.temporary, ignore_errors=True)
            self._end()

    def _end(self) -> None:
        self._end_descendants()
        os._exit(BY_SIGNAL + signal.SIGTERM)

    def _end_descendants(self) -> None:
        if sys.platform == "win32":
            return
        if self._group is not None:
            with suppress(OSError):
                os.killpg(self._group, signal.SIGKILL)
            self._group = None
        with suppress(ChildProcessError):  # no child is left
            while True:
                if os.waitpid(-1, os.WNOHANG)[0] == 0:
                    kill(psutil.Process().children(recursive=True))
                    time.sleep(0.001)


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _seatbelt(access: Access) -> str:
    """Return the profile with which macOS confines a program."""

    def within(*paths: Path) -> str:
        return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in paths)

    return f"""
        (version 1) (deny default)
        (allow process-fork process-exec file-read-metadata)
        (allow signal process-info* (target same-sandbox))
        (allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.")
            (sysctl-name-regex #"^kern\\.(os|version|hostname|argmax|usrstack|maxfiles)"))
        (allow file-read* file-map-executable (literal "/") {within(*access.readable)})
        (allow file-read* (require-all (vnode-type DIRECTORY)
            (require-any {within(*access.listable)})))
        (allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
        (allow file-read* file-write* file-map-executable {within(access.scratch)})
        (deny file-write-create (vnode-type SYMLINK))
    """
