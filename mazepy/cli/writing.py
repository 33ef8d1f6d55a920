"""The file that a command saves."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from mazepy import formats, guessing
from mazepy.cli.console import progress_bar, say, warn
from mazepy.drawing.scene import WALLS, Item
from mazepy.errors import MazeError
from mazepy.files import check_writable, write_atomically
from mazepy.formats.sources import read_file
from mazepy.messages import listed, msg
from mazepy.rooms import AnyMaze

FILE_KINDS = " ".join(formats.EXTENSIONS)


def add_output(options: ArgumentParser, purpose: str) -> None:
    options.add_argument("--output", metavar="OUT", help=f"{purpose}: {FILE_KINDS}")
    add_walls(options)


def add_walls(options: ArgumentParser) -> None:
    summary = msg("how to draw a maze of rooms in text and pictures (default: blocks)")
    options.add_argument("--walls", choices=WALLS, default="blocks", help=summary)


def check_output(arguments: Namespace) -> None:
    """Refuse an output that cannot be written. Call this before any slow work."""
    if arguments.output is not None:
        formats.format_of(arguments.output)
        check_writable(arguments.output)


def save_output(item: Item, arguments: Namespace) -> None:
    """Save the output, if one was asked for, after saying what its format cannot keep."""
    if arguments.output is None:
        return
    with progress_bar(msg("Saving"), None):
        written = formats.render(item, formats.format_of(arguments.output), walls=arguments.walls)
        inputs = filter(None, map(vars(arguments).get, ("file", "mask")))
        if any(is_same_file(name, arguments.output) for name in inputs):
            _check_replaceable(arguments.output, item, written)
    for loss in written.lost:
        warn(loss)
    write_atomically(arguments.output, written.data)


def _check_replaceable(path: str, item: Item, written: formats.Written) -> None:
    """An input may be replaced only if it holds nothing but what we would write for its maze.

    The new file must keep all of that maze too, but for ends or steps that the user has changed.
    So the input is opened again, without the user's options. Line endings make no difference.
    """
    maze = item if isinstance(item, AnyMaze) else item.maze
    format = formats.format_of(path)
    data = read_file(path)
    with suppress(MazeError):
        held = guessing.read(data).maze
        maze = held if held.cells == maze.cells else maze
    ours = [written, *(formats.render(maze, format, walls=walls) for walls in WALLS)]
    lines = data.splitlines()
    if written.lost or all(each.data.splitlines() != lines for each in ours):
        raise MazeError(
            msg(
                "{file} is the input, and was left as it is: {loss}; save under another name",
                file=path,
                loss=listed(written.lost) or msg("it is not just what mazepy writes for this maze"),
            )
        )


def say_text(item: Item, arguments: Namespace) -> None:
    """Print a maze, a route or a walk as text, with the walls that were asked for."""
    written = formats.render(item, "text", walls=arguments.walls)
    say(written.data.decode())
    for loss in written.lost:
        warn(loss)


def is_same_file(name: str, output: str) -> bool:
    with suppress(OSError, ValueError):  # one is missing, or the name is a link
        source = os.fstat(0) if name == "-" else Path(name).stat()
        return Path(output).is_file() and os.path.samestat(source, Path(output).stat())
    return False
