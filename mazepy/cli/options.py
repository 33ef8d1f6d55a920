"""Kinds of option that several commands take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable

from mazepy.messages import listed, msg
from mazepy.rooms import TILINGS

LOCAL_SITE = "http://127.0.0.1:8000/"  # where `python build.py --serve` puts the page


def add_size(options: ArgumentParser) -> None:
    options.add_argument("size", type=size, metavar="ROWSxCOLS")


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
