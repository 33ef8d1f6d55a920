"""The shape that a command fills."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mazepy import formats, guessing
from mazepy.cli.console import warn
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import check_blocks

_DRAWINGS = (".txt", ".csv", ".json", ".map")


def add_mask(options: ArgumentParser) -> None:
    summary = msg("fill circle, heart, text:WORDS, a picture, or the walls of a maze file")
    options.add_argument("--mask", metavar="SHAPE", help=summary)


def read_mask(arguments: Namespace) -> str | Maze | None:
    name: str | None = arguments.mask
    if name is None or name.startswith("text:") or Path(name).suffix.lower() not in _DRAWINGS:
        return name
    reading = guessing.read(formats.fetch(name))
    for warning in reading.warnings:
        warn(warning)
    return check_blocks(reading.maze, "--mask")
