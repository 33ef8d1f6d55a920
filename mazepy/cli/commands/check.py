"""`mazepy check`."""

import os
import shlex
import shutil
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from mazepy.checking import check as checking
from mazepy.checking.answers import KINDS
from mazepy.checking.mazes import Options
from mazepy.cli.console import printable, progress_bar, say, say_json
from mazepy.cli.marking.process import Limits
from mazepy.cli.marking.subjects import Command, Outside, PythonFile
from mazepy.cli.marking.summary import Result, as_csv
from mazepy.cli.options import add_base
from mazepy.errors import MazeError
from mazepy.files import check_writable, reason, write_atomically
from mazepy.formats import dumps
from mazepy.formats.link import link
from mazepy.messages import msg, paragraph

SUMMARY = msg("check programs against many mazes; they run with your own rights")
SOME_FAILED = 1


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add("files", nargs="*", metavar="FILE.py", help=msg("defines solve, meets or walk"))
    add(
        "--run",
        action="append",
        default=[],
        dest="commands",
        metavar="COMMAND",
        help=msg("a program in any language, which reads mazes and writes answers (repeatable)"),
    )
    add(
        "--kind",
        choices=KINDS,
        help=msg("the function to check (default: the first of these defined)"),
    )
    add("--terrain", action="store_true", help=msg("also try mazes with costs"))
    add("--diagonal", action="store_true", help=msg("also try mazes with diagonal steps"))
    add("--any-route", action="store_true", help=msg("accept a route that is not the shortest"))
    add("--small", action="store_true", help=msg("only mazes that brute force can finish"))
    add(
        "--timeout",
        type=float,
        default=60,
        metavar="S",
        help=msg("seconds a program (default: 60)"),
    )
    add("--memory", type=int, default=1024, metavar="MB", help=msg("for each (default: 1024)"))
    add(
        "--jobs",
        type=int,
        metavar="N",
        help=msg("programs at once (default: a core each, up to 4)"),
    )
    add("--output", metavar="OUT.csv", help=msg("also save a summary"))
    add_base(options)


def check(arguments: Namespace) -> int | None:
    _refuse_bad_options(arguments)
    cancelled = threading.Event()
    names, subjects = [*arguments.files, *arguments.commands], _subjects(arguments, cancelled)
    results = []
    with closing(_verdicts(subjects, arguments, cancelled)) as verdicts:
        for name, verdict in zip(names, verdicts, strict=True):
            results.append(_result(name, verdict, arguments.base))
            if not arguments.json:
                _report(results[-1], verdict)
    passed = sum(result.passed for result in results)
    if arguments.output is not None:
        write_atomically(arguments.output, as_csv(results))
    if arguments.json:
        say_json({"results": [result._asdict() for result in results]})
    elif len(results) > 1:
        say(msg("{passed} of {total} passed.", passed=passed, total=len(results)))
    return None if passed == len(results) else SOME_FAILED


def _refuse_bad_options(arguments: Namespace) -> None:
    if not arguments.files and not arguments.commands:
        raise MazeError(msg("name a Python file to check, or a program with --run"))
    if arguments.commands and arguments.kind == "walk":
        raise MazeError(msg("a walker must be a Python file"))
    ranges = {"timeout": (0.1, 86_400), "memory": (32, 1_048_576), "jobs": (1, 256)}
    for name, (least, most) in ranges.items():
        if (value := getattr(arguments, name)) is not None and not least <= value <= most:
            raise MazeError(
                msg("--{name} must be from {least} to {most:,}", name=name, least=least, most=most)
            )
    if arguments.output is not None:
        if Path(arguments.output).suffix.lower() != ".csv":
            raise MazeError(msg("the summary is a CSV file, so its name must end in .csv"))
        check_writable(arguments.output)


def _subjects(arguments: Namespace, cancelled: threading.Event) -> list[Outside]:
    """Refuse a name that leads nowhere before anything runs."""
    limits, kind = Limits(arguments.timeout, arguments.memory), arguments.kind
    subjects: list[Outside] = []
    for file in arguments.files:
        try:
            Path(file).open("rb").close()
        except (OSError, ValueError) as error:
            raise MazeError(
                msg("cannot read {file}: {why}", file=file, why=reason(error))
            ) from None
        subjects.append(PythonFile(file, kind, limits, cancelled))
    for command in arguments.commands:
        try:
            words = shlex.split(command, posix=sys.platform != "win32")
        except ValueError:
            raise MazeError(msg("a quote is left open in {command}", command=command)) from None
        if not words or shutil.which(words[0]) is None:
            raise MazeError(msg("cannot run {command}: no such program", command=repr(command)))
        subjects.append(Command(words, kind or "solve", limits, cancelled))
    return subjects


def _verdicts(
    subjects: list[Outside], arguments: Namespace, cancelled: threading.Event
) -> Generator[checking.Verdict, None, None]:
    """Yield the verdicts in order. Closing the generator kills whatever still runs."""
    options = Options(
        arguments.terrain, arguments.diagonal, not arguments.any_route, arguments.small
    )
    shares = dict.fromkeys(subjects, 0.0)

    def judge(subject: Outside) -> checking.Verdict:
        def advance(tried: int, total: int) -> None:
            shares[subject] = max(shares[subject], tried / total)
            progress(sum(shares.values()))

        with closing(subject):
            finding = checking.check(subject, options, advance)
        advance(1, 1)
        return checking.verdict(finding, options)

    pool = ThreadPoolExecutor(arguments.jobs or min(os.cpu_count() or 1, 4))
    with progress_bar(msg("Checking"), len(subjects)) as progress:
        try:
            yield from pool.map(judge, subjects)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)


def _result(name: str, verdict: checking.Verdict, base: str) -> Result:
    problem = None if verdict.passed else str(paragraph(verdict.summary, verdict.advice))
    if verdict.maze is None:
        return Result(name, verdict.passed, problem, None, None)
    return Result(name, False, problem, dumps(verdict.maze), link(verdict.maze, base))


def _report(result: Result, verdict: checking.Verdict) -> None:
    mark = msg("pass") if result.passed else msg("FAIL")
    lines = [f"{mark}  {result.file}", f"      {verdict.summary}"]
    lines += [
        f"      {line}" for line in [verdict.advice, *(result.maze or "").splitlines()] if line
    ]
    if sys.stderr is not None and sys.stderr.isatty():
        sys.stderr.write("\r\033[K")  # the progress bar is on this line
        sys.stderr.flush()
    say("\n".join(map(_harmless, lines)))


def _harmless(line: str) -> str:
    """A program's words cannot send the terminal commands, or stop the report with a character."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return printable(line).encode(encoding, "backslashreplace").decode(encoding)
