"""The command line's grammar."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from functools import partial

from mazepy import __version__
from mazepy.cli import commands
from mazepy.counting import METHODS
from mazepy.formats import EXTENSIONS
from mazepy.generators import GENERATORS
from mazepy.search import SOLVERS

LOCAL_SITE = "http://127.0.0.1:8000/"  # where `python build.py --serve` puts the page
_FILE_KINDS = " ".join(EXTENSIONS)


def build_parser() -> ArgumentParser:
    # Abbreviations are off, so that a new option never breaks an old script.
    description = "Solve, walk, count, make and share grid mazes."
    parser = ArgumentParser(prog="mazepy", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"mazepy {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        options = subparsers.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        options.set_defaults(run=run)
        options.add_argument("--json", action="store_true", help="print the answer as JSON")
        return options

    _solve(command(commands.solve, "find a route from the start to the goal"))
    _meet(command(commands.meet, "walk two wall followers towards each other"))
    _count(command(commands.count, "count the mazes in which the walkers meet"))
    _generate(command(commands.generate, "make a new maze"))
    _convert(command(commands.convert, "write a maze in another format"))
    _link(command(commands.link, "print a maze's share link"))
    return parser


def _solve(options: ArgumentParser) -> None:
    _takes_maze(options)
    _takes_algorithm(options, list(SOLVERS), None, "one that is sure to find the best route")
    options.add_argument(
        "--diagonal", action="store_true", default=None, help="allow diagonal steps"
    )
    options.add_argument("--budget", type=int, metavar="N", help="cells that brute force may enter")
    options.add_argument(
        "--show", choices=("steps", "matrix", "drawing"), help="print only this form of the answer"
    )
    _takes_output(options, "also save the maze with its route")


def _meet(options: ArgumentParser) -> None:
    _takes_maze(options)
    options.add_argument(
        "--hands",
        type=lambda text: tuple(text.split(",")),
        default="right,right",
        metavar="A,B",
        help="each walker's hand on the wall (default: %(default)s)",
    )
    _takes_output(options, "also save the maze with both trails")


def _count(options: ArgumentParser) -> None:
    _takes_size(options)
    options.add_argument("--method", choices=METHODS, help="default: the best for the size")
    options.add_argument("--jobs", type=int, default=1, metavar="N", help="processes to use")
    options.add_argument("--checkpoint", metavar="FILE", help="keep progress here, and resume it")


def _generate(options: ArgumentParser) -> None:
    _takes_size(options)
    _takes_algorithm(options, list(GENERATORS), "backtracker", "%(default)s")
    options.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same maze")
    options.add_argument(
        "--braid", type=float, default=0.0, metavar="SHARE", help="dead ends to open, from 0 to 1"
    )
    _takes_output(options, "save the maze instead of printing it")


def _convert(options: ArgumentParser) -> None:
    _takes_maze(options)
    options.add_argument("output", metavar="OUT", help=f"a file ending in one of {_FILE_KINDS}")


def _link(options: ArgumentParser) -> None:
    _takes_maze(options)
    options.add_argument(
        "--base",
        default=LOCAL_SITE,
        metavar="URL",
        help="the page's address (default: %(default)s)",
    )


def _takes_maze(options: ArgumentParser) -> None:
    options.add_argument("file", metavar="FILE", help="a path, - for standard input, or a link")
    cell = partial(_pair, separator=",", example="a cell as ROW,COLUMN, such as 0,4")
    for end in ("start", "goal"):
        options.add_argument(f"--{end}", type=cell, metavar="R,C", help=f"the {end}, from 0,0")
    options.add_argument("--invert", action="store_true", help="swap walls and floor")


def _takes_size(options: ArgumentParser) -> None:
    size = partial(_pair, separator="xX×", example="a size as ROWSxCOLS, such as 5x5")
    options.add_argument("size", type=size, metavar="ROWSxCOLS")


def _takes_algorithm(
    options: ArgumentParser, names: list[str], default: str | None, usual: str
) -> None:
    summary = f"{', '.join(names)} (default: {usual})"
    options.add_argument(
        "--algorithm", choices=names, default=default, metavar="NAME", help=summary
    )


def _takes_output(options: ArgumentParser, purpose: str) -> None:
    options.add_argument("--output", metavar="OUT", help=f"{purpose}: {_FILE_KINDS}")


def _pair(text: str, separator: str, example: str) -> tuple[int, int]:
    number = r"\s*(-?[0-9]{1,18})\s*"
    match = re.fullmatch(rf"\(?{number}[{separator}]{number}\)?", text)
    if match is None:
        raise ArgumentTypeError(f"write {example}, not {text!r}")
    return int(match[1]), int(match[2])
