"""`mazepy count`."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from mazepy import counting
from mazepy.cli.console import progress_bar, say, say_json, table
from mazepy.cli.options import add_size
from mazepy.cli.rules import add_rule, read_rule
from mazepy.counting import METHODS, Census
from mazepy.meeting import BOOK
from mazepy.messages import msg
from mazepy.narration import reading

SUMMARY = msg("count the mazes in which the walkers meet")


def add_options(options: ArgumentParser) -> None:
    add_size(options)
    options.add_argument("--method", choices=METHODS, help=msg("default: the best for the size"))
    options.add_argument("--jobs", type=int, default=1, metavar="N", help=msg("processes to use"))
    options.add_argument(
        "--checkpoint", metavar="FILE", help=msg("keep progress here, and resume it")
    )
    options.add_argument(
        "--charts",
        action="store_true",
        help=msg("sort the meetings by step and by cell, at any size"),
    )
    add_rule(options)


def count(arguments: Namespace) -> None:
    rows, cols = arguments.size
    with progress_bar(msg("Counting {rows}x{cols}", rows=rows, cols=cols)) as progress:
        census = counting.count(
            rows,
            cols,
            arguments.method,
            jobs=arguments.jobs,
            checkpoint=arguments.checkpoint,
            progress=progress,
            rule=read_rule(arguments),
            charts=arguments.charts,
        )
    if arguments.json:
        fields = asdict(census) | ({"rule": None} if census.rule == BOOK else {})
        say_json({name: value for name, value in fields.items() if value is not None})
    else:
        say(_summary(census))


def _summary(census: Census) -> str:
    totals = {
        msg("grids"): census.grids,
        msg("solvable"): census.solvable,
        msg("meeting"): census.meeting,
    }
    size, width = f"{census.rows}x{census.cols}", len(f"{census.grids:,}")
    lines: list[str] = [msg("{size}, by the {method} method", size=size, method=census.method)]
    if census.rule != BOOK:
        lines.append(reading(census.rule))
    lines += [f"{name:<9}{number:>{width},}" for name, number in totals.items()]
    if census.by_step and census.by_cell:
        lines += ["", msg("Meetings by step")]
        lines += [f"{step:<9}{mazes:>{width},}" for step, mazes in census.by_step.items()]
        lines += ["", msg("Meetings by cell"), table(census.by_cell)]
    return "\n".join(lines)
