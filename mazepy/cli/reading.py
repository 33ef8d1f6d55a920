"""The maze that a command is given."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from mazepy import formats, guessing
from mazepy.cli.console import progress_bar, remark, warn
from mazepy.cli.options import cell
from mazepy.errors import MazeError
from mazepy.guessing.request import FORMATS
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze, RoomMaze


def add_maze(options: ArgumentParser) -> None:
    options.add_argument(
        "file", metavar="FILE", help=msg("a path, - for standard input, or a link")
    )
    options.add_argument("--start", type=cell, metavar="R,C", help=msg("the start, from 0,0"))
    options.add_argument("--goal", type=cell, metavar="R,C", help=msg("the goal, from 0,0"))
    options.add_argument("--swap-ends", action="store_true", help=msg("swap the file's two ends"))
    options.add_argument("--invert", action="store_true", help=msg("swap walls and floor"))
    options.add_argument(
        "--format", metavar="NAME", help=msg("the file's format: {names}", names=listed(FORMATS))
    )
    options.add_argument(
        "--legend",
        type=_legend_entry,
        action="append",
        default=[],
        metavar="ROLE=SYMBOL",
        help=msg(
            "a cell's text, or #rrggbb, is wall, floor, start, goal or a cost; may be repeated"
        ),
    )


def read_maze(arguments: Namespace) -> formats.Reading[Any]:
    """Read FILE, and report what was assumed."""
    content = _content(arguments.file)
    legend: dict[str, list[str]] = {}
    for role, symbol in arguments.legend:
        legend.setdefault(role, []).append(symbol)
    with progress_bar(msg("Reading"), None):
        reading = guessing.read(
            content,
            start=arguments.start,
            goal=arguments.goal,
            invert=arguments.invert,
            swap_ends=arguments.swap_ends,
            format=arguments.format,
            legend=legend,
        )
    maze = reading.maze
    read = msg("read {rows}x{cols} as {kind}", rows=maze.rows, cols=maze.cols, kind=reading.format)
    if isinstance(maze, RoomMaze):
        read = msg(
            "read a maze with the {tiling} tiling as {kind}",
            tiling=maze.tiling.name,
            kind=reading.format,
        )
    remark("; ".join([read, *reading.notes]))
    for warning in reading.warnings:
        warn(warning)
    return reading


def maze_facts(reading: formats.Reading[AnyMaze]) -> dict[str, object]:
    """Return the fields with which an answer in JSON begins."""
    facts = {name: getattr(reading.maze, name) for name in ("rows", "cols", "start", "goal")}
    if isinstance(reading.maze, RoomMaze):
        facts["tiling"] = reading.maze.tiling.name
    return facts | {"warnings": reading.warnings}


def _legend_entry(text: str) -> tuple[str, str]:
    role, equals, symbol = text.partition("=")
    if not equals:
        raise ArgumentTypeError(
            msg("write ROLE=SYMBOL, such as wall=X, not {given}", given=repr(text))
        )
    return role, symbol


def _content(name: str) -> str | bytes:
    if name != "-":
        return formats.fetch(name)
    if sys.stdin is None:
        raise MazeError(msg("standard input is closed"))
    return formats.read_stream(sys.stdin.buffer)
