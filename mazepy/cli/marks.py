"""One run of `mazepy check`: many submissions marked side by side, and reported in order."""

import shlex
import shutil
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from itertools import zip_longest
from pathlib import Path

from mazepy.assignments import mazes_of
from mazepy.assignments.scoring import Mark
from mazepy.checking.answers import Trip
from mazepy.checking.check import Verdict
from mazepy.checking.conventions import Brief
from mazepy.checking.mice import figures
from mazepy.cli.console import printable, progress_bar, remark, say, say_json
from mazepy.counting.running.machine import usable_cores
from mazepy.errors import MazeError
from mazepy.files import write_atomically
from mazepy.formats import dumps
from mazepy.marking.marker import Marker, Scheme, Submission, matching, submission_at
from mazepy.marking.reports import MOST_SHOWN, REPORTS, Marked, result_of
from mazepy.marking.sandbox import Policy, confining
from mazepy.messages import msg, plural

_MARKS = {"passed": msg("pass"), "failed": msg("FAIL"), "slow": msg("SLOW"), "unclear": msg("????")}
_OF_A_MAZE = {True: _MARKS["passed"], False: _MARKS["failed"], None: _MARKS["unclear"]}
_WHAT_TO_DO = msg(
    "Name its judge with --task, or correct a part, as in --convention wall=1. In Python, you can "
    "also say how to call it, as in --convention 'call=bfs(grid, start, goal)', or add a function "
    "solve(maze) that calls yours and returns the cells of its route."
)
_INDENT = " " * 6
_MOST_JOBS = 4  # by default, since the judging itself uses only one core


def mark_all(arguments: Namespace, scheme: Scheme, brief: Brief) -> bool:
    """Return whether every submission passes."""
    submissions = [submission_at(name) for each in arguments.files for name in matching(each)]
    submissions += map(_command, arguments.commands)
    if len(submissions) > 1 and (arguments.report == "gradescope" or arguments.user):
        option = "--user" if arguments.user else "--report gradescope"
        raise MazeError(msg("{option} is for one submission at a time", option=option))
    files = frozenset(file for each in submissions for file in each.files())
    inputs = {file.resolve() for file in files | scheme.files}
    if arguments.output is not None and Path(arguments.output).resolve() in inputs:
        raise MazeError(msg("{file} is an input, and would be lost", file=arguments.output))
    policy = Policy(arguments.memory, files, trusted=arguments.trust)
    policy = confining(policy, arguments.user, scheme.files)
    marker = Marker(scheme, brief, arguments.timeout, policy, arguments.show_hidden)
    marks = _Marks(submissions, marker, arguments)
    try:
        with _stopped_like_ctrl_c():
            marks.make()
    except BaseException:  # whatever stops the run, the finished marks are kept
        if marks.finished:
            marks.save_and_print()
        raise
    return marks.save_and_print()


class _Marks:
    """The marks so far. They can be saved at any time."""

    def __init__(self, submissions: list[Submission], marker: Marker, arguments: Namespace) -> None:
        self._submissions, self._marker, self._arguments = submissions, marker, arguments
        self._cancelled = threading.Event()
        self.finished: dict[int, Marked] = {}  # by place among the submissions
        self._reported = 0
        self._prints_report = arguments.report and arguments.output is None

    def make(self) -> None:
        """Mark every submission. However this ends, no program is left running."""
        shares = [0.0] * len(self._submissions)

        def mark(place: int) -> None:
            def advance(share: float) -> None:
                shares[place] = max(shares[place], share)
                progress(sum(shares))

            marked = self._marker.mark(self._submissions[place], self._cancelled, advance)
            if not self._cancelled.is_set():  # a program that we cut short has not failed
                self.finished[place] = marked
            advance(1)

        pool = ThreadPoolExecutor(self._arguments.jobs or min(usable_cores(), _MOST_JOBS))
        with progress_bar(msg("Checking"), len(shares)) as progress:
            try:
                for place, _ in enumerate(pool.map(mark, range(len(shares)))):
                    self._report(place)
            finally:
                self._cancelled.set()
                pool.shutdown(cancel_futures=True)

    def save_and_print(self) -> bool:
        """Save and print what is finished. Return whether all of it passed."""
        arguments, places = self._arguments, sorted(self.finished)
        class_marks = [self.finished[place] for place in places]
        passed = sum(each.deciding.verdict.passed for each in class_marks)
        as_report = REPORTS[arguments.report or "csv"]
        if arguments.output is not None:
            write_atomically(arguments.output, as_report(class_marks, arguments.base))
        for place in places[self._reported :]:
            self._report(place)
        if self._prints_report:
            say(as_report(class_marks, arguments.base).decode())
        elif arguments.json:
            say_json({"results": [asdict(result_of(each, arguments.base)) for each in class_marks]})
        elif len(places) > 1:
            say(msg("{passed} of {total} passed.", passed=passed, total=len(places)))
            for line in _race_of_mice(class_marks):
                say(_harmless(line))
        if left := len(self._submissions) - len(places):
            remark(plural("{count} program has no mark", "{count} programs have no mark", left))
        return passed == len(places)

    def _report(self, place: int) -> None:
        if not self._arguments.json and not self._prints_report:
            _report(self.finished[place])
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


def _command(command: str) -> Submission:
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
    return Submission(command, words=words)


def _report(marked: Marked) -> None:
    """Print one submission's marks, with at most one failing maze."""
    result, deciding = result_of(marked), marked.deciding
    heading, said = f"{_MARKS[deciding.verdict.status]}  {marked.file}", [result.convention or ""]
    if marked.has_parts:
        heading += f"  {result.score}/{result.max_score}"
        said += _of_parts(marked.marks, deciding)
    else:
        if len(deciding.mazes) > 1 or deciding.trips:
            said += _of_mazes(deciding)
        said += _in_lines(deciding.verdict, is_drawn=True)
    if (
        result.convention is None
        and deciding.verdict.status == "unclear"
        and deciding.verdict.advice
    ):
        said.append(_WHAT_TO_DO)
    if sys.stderr is not None and sys.stderr.isatty():
        sys.stderr.write("\r\033[K")  # the progress bar is on this line
        sys.stderr.flush()
    say("\n".join(map(_harmless, [heading, *(_INDENT + line for line in said if line)])))


def _of_mazes(mark: Mark) -> Iterator[str]:
    names = [name for name, _ in mazes_of(mark.part)]
    width = max(map(len, names))
    for name, is_right, trip in zip_longest(names, mark.mazes, mark.trips):
        yield f"{_OF_A_MAZE[is_right]}  {name:{width}}  {figures(trip) if trip else ''}".rstrip()


def _race_of_mice(class_marks: list[Marked]) -> Iterator[str]:
    """Say in how many mazes each mouse has the lowest score. A tie counts for both."""
    trips = {each.file: each.deciding.trips for each in class_marks if not each.has_parts}
    by_maze = list(zip_longest(*trips.values(), fillvalue=Trip()))
    lowest = [min((trip.score for trip in each if trip.runs), default=None) for each in by_maze]
    for file, own in trips.items() if by_maze else ():
        wins = sum(
            trip.runs > 0 and trip.score == best for trip, best in zip(own, lowest, strict=False)
        )
        yield plural(
            "{file} has the best score in {count:,} maze.",
            "{file} has the best score in {count:,} mazes.",
            wins,
            file=file,
        )


def _of_parts(marks: list[Mark], deciding: Mark) -> Iterator[str]:
    earlier = None
    for mark in marks:
        verdict, part = mark.verdict, mark.part
        yield f"{_MARKS[verdict.status]}  {part.name}  {mark.score}/{part.points}"
        if verdict != earlier and (part.limit or not verdict.passed):
            yield from (_INDENT + line for line in _in_lines(verdict, mark is deciding) if line)
        earlier = verdict


def _in_lines(verdict: Verdict, is_drawn: bool) -> list[str]:
    said = [verdict.summary, verdict.advice]
    if is_drawn and verdict.task and verdict.task.kind == "mouse":
        said += verdict.input.splitlines() if len(verdict.input) <= 2 * MOST_SHOWN else []
    elif is_drawn and verdict.maze and len(verdict.maze.cells) <= MOST_SHOWN:
        picture, pasted = dumps(verdict.maze).splitlines(), verdict.input.splitlines()
        width = max(map(len, picture))
        said += [
            f"{a:{width}}    {b}".rstrip() for a, b in zip_longest(picture, pasted, fillvalue="")
        ]
    return said


def _harmless(line: str) -> str:
    """Escape control characters, and any that the terminal's encoding lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(line).encode(encoding, "backslashreplace").decode(encoding)
