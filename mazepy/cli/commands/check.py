"""`mazepy check`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy.checking.answers import KINDS
from mazepy.cli.options import add_base
from mazepy.errors import MazeError
from mazepy.files import check_writable
from mazepy.messages import msg

SUMMARY = msg("check programs against many mazes, each confined to a scratch folder")
SOME_FAILED = 1


def add_options(options: ArgumentParser) -> None:
    add = options.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help=msg("a program in Python, C, C++, Java or JavaScript"),
    )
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
    add(
        "--trust",
        action="store_true",
        help=msg("vouch for the programs: run them with your own rights, not confined"),
    )
    add("--output", metavar="OUT.csv", help=msg("also save a summary"))
    add_base(options)


def check(arguments: Namespace) -> int | None:
    _refuse_bad_options(arguments)
    from mazepy.cli.marks import mark_all  # it needs psutil, which other commands can do without

    return None if mark_all(arguments) else SOME_FAILED


def _refuse_bad_options(arguments: Namespace) -> None:
    if not arguments.files and not arguments.commands:
        raise MazeError(msg("name a file to check, or a command with --run"))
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
