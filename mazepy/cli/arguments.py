"""The command line's grammar."""

from argparse import ArgumentParser

from mazepy import __version__
from mazepy.cli.commands import (
    animate,
    assignment,
    booklet,
    check,
    convert,
    count,
    diagnose,
    examples,
    generate,
    link,
    meet,
    solve,
    table,
)
from mazepy.messages import msg

_COMMANDS = (
    solve,
    meet,
    count,
    table,
    examples,
    diagnose,
    check,
    assignment,
    generate,
    booklet,
    animate,
    convert,
    link,
)


def build_parser() -> ArgumentParser:
    # Abbreviations are off, so that a new option never breaks an old script.
    description = msg("Solve, walk, count, make and share grid mazes.")
    parser = ArgumentParser(prog="mazepy", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"mazepy {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in _COMMANDS:
        name = command.__name__.rpartition(".")[2]
        options = subparsers.add_parser(
            name, help=command.SUMMARY, description=command.SUMMARY, allow_abbrev=False
        )
        options.set_defaults(run=getattr(command, name))
        options.add_argument("--json", action="store_true", help=msg("print the answer as JSON"))
        command.add_options(options)
    return parser
