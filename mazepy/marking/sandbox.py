"""One submission's scratch folder, and the confined processes that run in it."""

import json
import os
import pickle
import shutil
import site
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from mazepy.errors import MazeError
from mazepy.marking.access import Access, access, belongings, located, named_files
from mazepy.marking.process import PACKAGE, Ending, Process
from mazepy.marking.supervisor import MOST_OUTPUT, READY, Orders
from mazepy.messages import msg

PYTHON = [sys.executable, "-X", "utf8"]

_SECONDS_TO_START = 60
_LARGEST_FILE, _LARGEST_BUILD = 2 * MOST_OUTPUT, 256 << 20  # bytes
_COMPILER_MEGABYTES = 2048
_LONGEST_REPLY = 7 * MOST_OUTPUT  # JSON writes a byte as up to six
_KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "PYENV_VERSION")


class Policy(NamedTuple):
    """What the programs of one run may use."""

    megabytes: int = 1024  # resident, for all of a program's processes together
    private: frozenset[Path] = frozenset()  # every file under check, and the task's files
    with_mazepy: bool = True  # whether mazepy can be read, and so imported
    trusted: bool = False  # the user vouches for the programs, so only the limits apply
    user: tuple[int, int] | None = None  # the user and group to run as, where there is no Landlock


class Finished(NamedTuple):
    output: str
    ending: Ending


class Sandbox:
    """A context manager, for one thread. Leaving it ends its processes and removes its folder."""

    def __init__(self, policy: Policy, cancelled: threading.Event | None = None) -> None:
        self._policy, self.cancelled = policy, cancelled or threading.Event()
        self._private = {path.resolve() for path in policy.private}
        self._temporary = tempfile.TemporaryDirectory(prefix="mazepy-", ignore_cleanup_errors=True)
        self._top = Path(self._temporary.name).resolve()
        self.scratch = self._folder = self._top / "scratch"
        self.scratch.mkdir()
        self.own: list[Path] = []  # the originals of the files that were copied in
        self.withheld: list[str] = []  # the files that a program asks for and is not given
        self._processes: list[Process] = []
        self._runners: dict[tuple[str, ...], Process] = {}
        self._library = PACKAGE.parent
        if not policy.trusted:  # the folder that holds mazepy may hold much else
            self._library = self._top / "library"
            self._library.mkdir()
            (self._library / "mazepy").symlink_to(PACKAGE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.close()
        try:
            self._temporary.cleanup()
        except RecursionError:  # the program made folders too deep for Python
            subprocess.run(["rm", "-rf", self._top], check=False, capture_output=True)

    def clock(self) -> float:
        """Return the seconds of all its processes so far, as `Process` counts them."""
        return sum(process.seconds for process in self._processes)

    def add(self, file: str | Path) -> Path:
        """Copy in a program and its helpers, before anything runs. Return the file to run."""
        file = located(file)
        copy = self._copy(file, file.parent)
        return file if self._policy.trusted else copy

    def add_command(self, words: list[str]) -> list[str]:
        """Copy in the files that a user's command names. Return the command to run."""
        here = Path.cwd().resolve()
        if self._policy.trusted:
            self._folder = here
            return words
        files = named_files(words)
        renamed = {words[0]: str(located(shutil.which(words[0]) or words[0]))}
        self._private -= {file.resolve() for file in files.values()}
        for word, file in files.items():
            renamed[word] = str(self._copy(file, here if here in file.parents else file.parent))
        for word in filter(os.path.isdir, words[1:]):  # such as Java's class path
            if not here.is_relative_to(folder := Path(word).resolve()):
                self.own.append(folder)
                renamed[word] = str(folder)
        return [renamed.get(word, word) for word in words]

    def start(self, command: Sequence[str]) -> Process:
        """Start a program that stays, and answers line by line."""
        return self._start(command, False, self._policy.megabytes, _LARGEST_FILE)

    def run(
        self,
        command: Sequence[str],
        text: str,
        seconds: float,
        *,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] | None = None,
    ) -> Finished:
        """Run a program to its end, with `text` as its input and `files` in its folder.

        Its supervisor is kept, so running it again is cheap, even with other arguments.
        """
        for name, content in (files or {}).items():
            try:
                (self.scratch / name).unlink(missing_ok=True)
                with (self.scratch / name).open("xb") as file:
                    file.write(content.encode())
            except OSError as error:  # the program has put a folder there
                return Finished("", Ending(1, f"{name}: {error.strerror}"))
        key = tuple(command)
        if key not in self._runners:
            self._runners[key] = self._start(command, True, self._policy.megabytes, _LARGEST_FILE)
        run = _run(self._runners[key], arguments, text, seconds)
        if run.ending.limit or run.ending.status < 0:
            self._runners.pop(key).close()
        return run

    def compile(self, command: Sequence[str], seconds: float) -> Finished:
        """Run a compiler, which may use more memory and write larger files than the program."""
        process = self._start(command, True, _COMPILER_MEGABYTES, _LARGEST_BUILD)
        run = _run(process, [], "", seconds)
        process.close()
        return run

    def _copy(self, file: Path, top: Path) -> Path:
        given, withheld = belongings(file, top, self._private)
        if not self._policy.trusted:
            self.withheld += [each.relative_to(top).as_posix() for each in withheld]
        for original in given:
            copy = self.scratch / original.relative_to(top)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, copy)
            copy.chmod(0o700)
            self.own.append(original)
        return self.scratch / file.relative_to(top)

    def _start(
        self, command: Sequence[str], repeated: bool, megabytes: int, largest_file: int
    ) -> Process:
        if user := self._policy.user:
            self._top.chmod(0o711)
            for path in (self.scratch, *self.scratch.rglob("*")):
                os.chown(path, *user, follow_symlinks=False)
        orders = Orders(
            list(command),
            repeated,
            self._folder,
            self._environment(megabytes),
            None if self._policy.trusted or user else self._access(command[0]),
            user,
            largest_file,
            os.getpid(),
            self._top,
        )
        (file := self._top / "orders").write_bytes(pickle.dumps(orders))
        self._processes.append(process := Process(file, self.scratch, megabytes, self.cancelled))
        if process.exchange("", _SECONDS_TO_START) != READY and not process.ending().limit:
            raise MazeError(process.ending().in_words())
        return process

    def _access(self, tool: str) -> Access:
        # A folder that holds a submission or a task may hold the marker's solution too.
        private = {*self._private, *(path.parent for path in (*self._private, *self.own))}
        private |= {Path.cwd().resolve(), Path.home().resolve(), self._top.parent}
        own = [*self.own, self._library]
        if self._policy.with_mazepy:
            own.append(PACKAGE)
        else:
            private.add(PACKAGE)
        return access(self.scratch, own, tool, private)

    def _environment(self, megabytes: int) -> dict[str, str]:
        scratch = str(self.scratch)
        kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        given = {
            "HOME": scratch,
            "LANG": "C.UTF-8",
            "PYTHONUSERBASE": site.getuserbase(),
            "ASAN_OPTIONS": "detect_leaks=0",  # to look for leaks, it would trace the program
            # Java would choose the size of its heap by the whole machine's memory.
            "JAVA_TOOL_OPTIONS": f"-XX:MaxRAM={megabytes}m -XX:MaxRAMPercentage=70",
        }
        chosen = given | (dict(os.environ) if self._policy.trusted else kept)
        modules = filter(None, [str(self._library), chosen.get("PYTHONPATH")])
        return chosen | {
            "PYTHONPATH": os.pathsep.join(modules),
            "TMPDIR": scratch,
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONHASHSEED": "0",  # the order of a set of strings should not vary
            "OPENBLAS_NUM_THREADS": "1",  # NumPy takes memory for each thread
        }


def confining(policy: Policy, user: str | None = None, secrets: Iterable[Path] = ()) -> Policy:
    """Return a policy under which programs may run here, or refuse. Call it before any runs.

    Where the system cannot confine them, they run as `user`, who must not read the `secrets`.
    """
    if policy.trusted or not (why := _obstacle(Policy())):
        return policy
    if user is None:
        raise MazeError(
            msg(
                "programs cannot be confined on this system ({why}). If you vouch for these "
                "files, add --trust: they then run with your own rights",
                why=why,
            )
        )
    if sys.platform != "linux" or os.geteuid() != 0:
        raise MazeError(msg("only root on Linux can run a program as another user"))
    import pwd

    try:
        account = pwd.getpwnam(user)
    except KeyError:
        raise MazeError(msg("there is no user called {user}", user=user)) from None
    policy = policy._replace(user=(account.pw_uid, account.pw_gid))
    for secret in (None, *secrets):
        if why := _obstacle(policy, secret):
            raise MazeError(msg("{user} cannot confine a program: {why}", user=user, why=why))
    return policy


@cache
def _obstacle(policy: Policy, secret: Path | None = None) -> str | None:
    """Say why programs cannot be confined. A test program must run, and fail to read a file."""
    if sys.platform not in ("linux", "darwin"):
        return sys.platform
    script = 'if true < "$0"; then echo open; else echo closed; fi'
    with tempfile.NamedTemporaryFile() as outside, Sandbox(policy) as sandbox:
        file = str(secret.resolve()) if secret else outside.name
        try:
            run = sandbox.run(["/bin/sh", "-c", script, file], "", _SECONDS_TO_START)
        except MazeError as error:
            return str(error)
    if run.output == "open\n":
        return msg("it can read {file}", file=file)
    return None if run.output == "closed\n" else run.ending.in_words()


def _run(runner: Process, arguments: Sequence[str], text: str, seconds: float) -> Finished:
    reply = runner.exchange(json.dumps([list(arguments), text]) + "\n", seconds, _LONGEST_REPLY)
    if reply is None:
        return Finished("", runner.ending()._replace(status=-1))  # the runner has ended too
    status, output, errors = json.loads(reply)
    return Finished(output or "", Ending(status, errors, "output" if output is None else None))
