"""One run of `mazepy check`: many submissions marked side by side, and reported in order."""

import glob
import os
import shlex
import shutil
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from mazepy.checking import check as checking
from mazepy.checking.conventions import Brief
from mazepy.cli.console import printable, progress_bar, remark, say, say_json
from mazepy.cli.summary import Result, as_csv
from mazepy.counting.running.machine import usable_cores
from mazepy.errors import MazeError
from mazepy.files import reason, write_atomically
from mazepy.formats import dumps
from mazepy.formats.link import link
from mazepy.marking import toolchains
from mazepy.marking.belongings import named_files
from mazepy.marking.sandbox import Policy, Sandbox, require_confinement
from mazepy.marking.subjects import subject_of_command, subject_of_file
from mazepy.messages import msg, paragraph, plural

_MARKS = {"passed": msg("pass"), "failed": msg("FAIL"), "slow": msg("SLOW"), "unclear": msg("????")}
_WHAT_TO_DO = msg(
    "Say how to call it, as in --convention 'call=bfs(grid, start, goal)' --convention wall=1, "
    "or add a function solve(maze) that calls yours and returns the cells of its route."
)
_MOST_SHOWN = 2500  # cells of a failing maze that are printed
_MOST_JOBS = 4  # by default, since the judging itself uses only one core


class _Submission(NamedTuple):
    name: str  # a file, or a command as it was typed
    command: list[str] | None = None


def mark_all(arguments: Namespace, brief: Brief) -> bool:
    """Return whether every submission passes."""
    submissions = [*_files(arguments.files), *map(_command, arguments.commands)]
    if not arguments.trust:
        require_confinement()
    marks = _Marks(submissions, brief, arguments)
    try:
        with _stopped_like_ctrl_c():
            marks.make()
    except BaseException:  # whatever stops the run, the finished marks are kept
        if marks.finished:
            marks.hand_over()
        raise
    return marks.hand_over()


class _Marks:
    """The verdicts so far, which can be handed over at any time."""

    def __init__(self, submissions: list[_Submission], brief: Brief, arguments: Namespace) -> None:
        self._submissions, self._brief, self._arguments = submissions, brief, arguments
        files = [Path(name) for name, command in submissions if command is None]
        files += [
            file for _, command in submissions for file in named_files(command or []).values()
        ]
        self._policy = Policy(arguments.memory, frozenset(files), trusted=arguments.trust)
        self._cancelled = threading.Event()
        self.finished: dict[int, checking.Verdict] = {}  # by place among the submissions
        self._reported = 0

    def make(self) -> None:
        """However this ends, no program is left running."""
        shares = [0.0] * len(self._submissions)

        def mark(place: int) -> None:
            def advance(tried: int, total: int) -> None:
                shares[place] = max(shares[place], tried / total)
                progress(sum(shares))

            with Sandbox(self._policy, self._cancelled) as sandbox:
                verdict = _verdict(
                    self._submissions[place], sandbox, self._brief, self._arguments.timeout, advance
                )
                if not self._cancelled.is_set():  # a program that we cut short has not failed
                    self.finished[place] = verdict
            advance(1, 1)

        pool = ThreadPoolExecutor(self._arguments.jobs or min(usable_cores(), _MOST_JOBS))
        with progress_bar(msg("Checking"), len(shares)) as progress:
            try:
                for place, _ in enumerate(pool.map(mark, range(len(shares)))):
                    self._report(place)
            finally:
                self._cancelled.set()
                pool.shutdown(cancel_futures=True)

    def hand_over(self) -> bool:
        """Save and print what is finished. Return whether all of it passed."""
        places = sorted(self.finished)
        results = [self._result(place) for place in places]
        passed = sum(bool(result.passed) for result in results)
        if self._arguments.output is not None:
            write_atomically(self._arguments.output, as_csv(results))
        for place in places[self._reported :]:
            self._report(place)
        if self._arguments.json:
            say_json({"results": [result._asdict() for result in results]})
        elif len(results) > 1:
            say(msg("{passed} of {total} passed.", passed=passed, total=len(results)))
        if left := len(self._submissions) - len(results):
            remark(plural("{count} program has no mark", "{count} programs have no mark", left))
        return passed == len(results)

    def _result(self, place: int) -> Result:
        return _result(self._submissions[place].name, self.finished[place], self._arguments.base)

    def _report(self, place: int) -> None:
        if not self._arguments.json:
            _report(self._result(place), self.finished[place])
        self._reported += 1


@contextmanager
def _stopped_like_ctrl_c() -> Iterator[None]:
    """Let SIGTERM keep the finished marks too."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _files(names: list[str]) -> Iterator[_Submission]:
    """Refuse a name that leads nowhere. Expand `*.py`, since the shells of Windows do not."""
    for name in names:
        matches = [] if os.path.lexists(name) else sorted(glob.glob(name))  # noqa: PTH207
        for file in matches or [name]:
            try:
                Path(file).open("rb").close()
            except (OSError, ValueError) as error:
                raise MazeError(
                    msg("cannot read {file}: {why}", file=file, why=reason(error))
                ) from None
            yield _Submission(file)


def _command(command: str) -> _Submission:
    lexer = shlex.shlex(command, posix=True)
    lexer.commenters, lexer.whitespace_split = "", True
    if sys.platform == "win32":  # there, a backslash is part of a path, and ' is no quote
        lexer.escape, lexer.quotes = "", '"'
    try:
        words = list(lexer)
    except ValueError:
        raise MazeError(msg("a quote is left open in {command}", command=command)) from None
    if not words or shutil.which(words[0]) is None:
        raise MazeError(msg("cannot run {command}: no such program", command=repr(command)))
    return _Submission(command, words)


def _verdict(
    submission: _Submission,
    sandbox: Sandbox,
    brief: Brief,
    seconds: float,
    advance: Callable[[int, int], None],
) -> checking.Verdict:
    name, words = submission
    try:
        if words is None:
            subject = subject_of_file(sandbox, name, brief, seconds)
        else:
            subject = subject_of_command(sandbox, words, brief, seconds)
    except toolchains.BuildError as error:
        return checking.Verdict("failed", msg("It does not compile: {error}", error=str(error)))
    except toolchains.MissingToolError as error:
        return checking.Verdict("unclear", msg("It was not checked: {why}.", why=str(error)))
    with closing(subject):
        return checking.verdict(checking.check(subject, brief.task, advance), brief.task)


def _result(name: str, verdict: checking.Verdict, base: str) -> Result:
    maze = verdict.maze
    return Result(
        name,
        None if verdict.status == "unclear" else verdict.passed,
        None if verdict.passed else str(paragraph(verdict.summary, verdict.advice)),
        dumps(maze) if maze else None,
        link(maze, base) if maze else None,
        verdict.convention and str(verdict.convention),
        verdict.input or None,
    )


def _report(result: Result, verdict: checking.Verdict) -> None:
    said = [verdict.convention or "", verdict.summary, verdict.advice]
    if verdict.status == "unclear" and verdict.advice:
        said.append(_WHAT_TO_DO)
    if verdict.maze and len(verdict.maze.cells) <= _MOST_SHOWN:
        picture, pasted = (result.maze or "").splitlines(), verdict.input.splitlines()
        width = max(map(len, picture))
        said += [
            f"{a:{width}}    {b}".rstrip() for a, b in zip_longest(picture, pasted, fillvalue="")
        ]
    lines = [
        f"{_MARKS[verdict.status]}  {result.file}",
        *(f"      {line}" for line in said if line),
    ]
    if sys.stderr is not None and sys.stderr.isatty():
        sys.stderr.write("\r\033[K")  # the progress bar is on this line
        sys.stderr.flush()
    say("\n".join(map(_harmless, lines)))


def _harmless(line: str) -> str:
    """A program's words cannot send the terminal commands, or stop the report with a character."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(line).encode(encoding, "backslashreplace").decode(encoding)
