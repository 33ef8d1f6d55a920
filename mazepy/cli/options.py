"""Options that several commands take."""

import random
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mazepy import formats, guessing
from mazepy.cli.console import remark, warn
from mazepy.maze import Maze
from mazepy.meeting import BOOK, SETTINGS, Rule, departures
from mazepy.messages import listed, msg
from mazepy.rooms import TILINGS, as_grid

LOCAL_SITE = "http://127.0.0.1:8000/"  # where `python build.py --serve` puts the page
_MAZE_FILES = (".txt", ".csv", ".json", ".map")


def add_tiling(options: ArgumentParser) -> None:
    """Add `--tiling`, and a size whose columns are None if it is one number, as for rings."""
    options.add_argument("size", type=_size_or_rings, metavar="ROWSxCOLS")
    summary = msg(
        "make rooms of a shape: {names}. The size then counts rooms, or rings",
        names=listed(TILINGS),
    )
    options.add_argument("--tiling", choices=list(TILINGS), metavar="NAME", help=summary)


def add_algorithm(
    options: ArgumentParser, names: Iterable[str], default: str | None, usual: str
) -> None:
    choices = list(names)
    summary = msg("{names} (default: {usual})", names=listed(choices), usual=usual)
    options.add_argument(
        "--algorithm", choices=choices, default=default, metavar="NAME", help=summary
    )


def add_base(options: ArgumentParser) -> None:
    summary = msg("the page's address (default: {base})", base=LOCAL_SITE)
    options.add_argument("--base", default=LOCAL_SITE, metavar="URL", help=summary)


def size(text: str) -> tuple[int, int]:
    return _pair(text, "xX×", msg("a size as ROWSxCOLS, such as 5x5"))


def _size_or_rings(text: str) -> tuple[int, int | None]:
    return (int(text), None) if re.fullmatch("[0-9]{1,18}", text) else size(text)


def cell(text: str) -> tuple[int, int]:
    return _pair(text, ",", msg("a cell as ROW,COLUMN, such as 0,4"))


def _pair(text: str, separator: str, example: str) -> tuple[int, int]:
    number = r"\s*(-?[0-9]{1,18})\s*"
    match = re.fullmatch(rf"\(?{number}[{separator}]{number}\)?", text)
    if match is None:
        problem = msg("write {example}, not {given}", example=example, given=repr(text))
        raise ArgumentTypeError(problem)
    return int(match[1]), int(match[2])


def add_rule(options: ArgumentParser) -> None:
    group = options.add_argument_group(msg("the reading of the rule (default: the book's)"))
    group.add_argument(
        "--hands",
        type=lambda text: tuple(hand.strip() for hand in text.split(",")),
        default=BOOK.hands,
        metavar="A,B",
        help=msg("each walker's hand on the wall (default: right,right)"),
    )
    group.add_argument(
        "--until",
        choices=SETTINGS["until"],
        default=BOOK.until,
        help=msg(
            "walk until either has arrived; until both have; until both have, the first waiting; "
            "or until either has arrived or is home again (default: either)"
        ),
    )
    group.add_argument(
        "--tie",
        choices=SETTINGS["tie"],
        default=BOOK.tie,
        help=msg("the outcome if they meet just as the walk is over (default: meet)"),
    )
    group.add_argument("--passing", action="store_true", help=msg("swapping cells is a meeting"))


def read_rule(arguments: Namespace) -> Rule:
    return Rule(arguments.hands, arguments.until, arguments.tie, arguments.passing)


def rule_as_options(rule: Rule) -> str:
    """Spell a reading as the options that choose it."""
    spelled = {
        "hands": f"--hands {','.join(rule.hands)}",
        "until": f"--until {rule.until}",
        "tie": f"--tie {rule.tie}",
        "passing": "--passing",
    }
    return " ".join(spelled[name] for name in departures(rule))


def add_mask(options: ArgumentParser) -> None:
    summary = msg("fill circle, heart, text:WORDS, a picture, or the walls of a maze file")
    options.add_argument("--mask", metavar="SHAPE", help=summary)


def read_mask(arguments: Namespace) -> str | Maze | None:
    name: str | None = arguments.mask
    if name is None or name.startswith("text:") or Path(name).suffix.lower() not in _MAZE_FILES:
        return name
    reading = guessing.read(formats.fetch(name))
    for warning in reading.warnings:
        warn(warning)
    return as_grid(reading.maze, "--mask")


@contextmanager
def chosen_seed(arguments: Namespace) -> Iterator[int]:
    """Give the `--seed`, or else a new one, which is reported once the work has succeeded."""
    seed = random.randrange(10**6) if arguments.seed is None else arguments.seed
    yield seed
    if arguments.seed is None:
        remark(msg("made with --seed {seed}", seed=seed))
