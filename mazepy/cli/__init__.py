"""The `mazepy` command."""

import os
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence

from mazepy import __version__
from mazepy.cli import console
from mazepy.cli.commands import assignment, check, counts, mazes, pictures
from mazepy.errors import MazeError, MazeWarning
from mazepy.messages import msg

BAD_INPUT = 2
INTERRUPTED = 130  # as a shell reports death by SIGINT
CLOSED_PIPE = 141  # and by SIGPIPE


# Each command: the function of its name that runs it, what adds its options, and its summary.
_COMMANDS = (
    (mazes.solve, mazes.solve_options, msg("find a route from the start to the goal")),
    (mazes.meet, mazes.meet_options, msg("walk two wall followers towards each other")),
    (counts.count, counts.count_options, msg("count the mazes in which the walkers meet")),
    (counts.table, counts.table_options, msg("count a range of sizes")),
    (
        counts.examples,
        counts.examples_options,
        msg("draw mazes in which the walkers meet, all equally likely"),
    ),
    (
        counts.diagnose,
        counts.diagnose_options,
        msg("find the readings of the meeting rule that give a count"),
    ),
    (check.check, check.add_options, check.SUMMARY),
    (assignment.assignment, assignment.add_options, assignment.SUMMARY),
    (mazes.generate, mazes.generate_options, msg("make a new maze")),
    (pictures.booklet, pictures.booklet_options, pictures.BOOKLET),
    (pictures.animate, pictures.animate_options, pictures.ANIMATE),
    (mazes.convert, mazes.convert_options, msg("write a maze in another format")),
    (mazes.link, mazes.link_options, msg("print a maze's share link")),
)


def build_parser() -> ArgumentParser:
    # Abbreviations are off, so that a new option never breaks an old script.
    description = msg("Solve, walk, count, make and share grid mazes.")
    parser = ArgumentParser(prog="mazepy", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"mazepy {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for run, add_options, summary in _COMMANDS:
        options = subparsers.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        options.set_defaults(run=run)
        options.add_argument("--json", action="store_true", help=msg("print the answer as JSON"))
        add_options(options)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        arguments = build_parser().parse_args(argv)
        with warnings.catch_warnings(action="always", category=MazeWarning):
            warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
            return arguments.run(arguments) or 0
    except MazeError as error:
        console.remark(msg("error: {cause}", cause=str(error)))
        return BAD_INPUT
    except MemoryError:
        console.remark(msg("error: out of memory"))
        return BAD_INPUT
    except KeyboardInterrupt:
        console.remark(msg("interrupted"))
        return INTERRUPTED
    except console.OutputError as error:
        # Python flushes once more as it exits; let that go nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error.__cause__, BrokenPipeError):
            return CLOSED_PIPE
        console.remark(msg("error: {cause}", cause=str(error)))
        return BAD_INPUT
