"""Reading and writing mazes. Each reader and writer is imported when it is first needed."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mazepy.errors import MazeError, MazeWarning
from mazepy.files import check_path, write_atomically
from mazepy.formats.limits import MAX_BYTES, check_length
from mazepy.formats.results import Reading, Written
from mazepy.formats.sources import fetch, read_stream
from mazepy.maze import Cell, Maze
from mazepy.messages import listed, msg

if TYPE_CHECKING:
    from mazepy.drawing.scene import Item

__all__ = [
    "EXTENSIONS",
    "MAX_BYTES",
    "Reading",
    "Written",
    "check_length",
    "dumps",
    "fetch",
    "format_of",
    "load",
    "loads",
    "picture_size",
    "read",
    "read_pixels",
    "read_stream",
    "render",
    "save",
]

EXTENSIONS = {
    ".txt": "text",
    ".csv": "csv",
    ".json": "json",
    ".map": "map",
    ".png": "png",
    ".svg": "svg",
}


def load(
    path: str | os.PathLike[str],
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    invert: bool = False,
) -> Maze:
    """Read a maze file of any supported kind, or a share link. Each guess is a MazeWarning."""
    reading = read(fetch(path), start=start, goal=goal, invert=invert)
    _warn(reading.warnings)
    return reading.maze


def loads(
    text: str | bytes, *, start: Cell | None = None, goal: Cell | None = None, invert: bool = False
) -> Maze:
    """Read a maze from a file's content, or from a share link. Each guess is a MazeWarning."""
    reading = read(text, start=start, goal=goal, invert=invert)
    _warn(reading.warnings)
    return reading.maze


def read(
    data: str | bytes, *, start: Cell | None = None, goal: Cell | None = None, invert: bool = False
) -> Reading:
    """Read a maze, telling its format from the content, and report what was assumed.

    `start` and `goal` replace the file's ends. `invert` swaps walls and floor.
    """
    from mazepy.formats.detect import read_any
    from mazepy.formats.ends import finish

    if not isinstance(data, str | bytes | bytearray):
        raise MazeError(
            msg("a maze is read from text or bytes, not from {kind}", kind=type(data).__name__)
        )
    check_length(len(data))
    return finish(read_any(data if isinstance(data, str) else bytes(data)), start, goal, invert)


def read_pixels(
    rgba: bytes,
    width: int,
    height: int,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    invert: bool = False,
) -> Reading:
    """Find the maze in a decoded picture: four bytes a pixel, row by row. This needs NumPy."""
    from mazepy.formats.ends import finish
    from mazepy.formats.pixels import find_maze

    return finish(find_maze(rgba, width, height), start, goal, invert)


def picture_size(data: bytes) -> tuple[int, int] | None:
    """Return (width, height) from a picture's header, or None if `data` is no picture."""
    from mazepy.formats.picture import header_size

    return header_size(data)


def render(item: Item, format: str, *, walls: str = "blocks") -> Written:
    """Write a maze, a route or a walk as "text" or "txt", "csv", "json", "map", "png", "svg"."""
    from mazepy.formats.writers import write

    return write(item, format, walls)


def dumps(item: Item, format: str = "text", *, walls: str = "blocks") -> str:
    """Return a maze, a route or a walk in any format but "png". Each loss is a MazeWarning."""
    if format == "png":
        raise MazeError(msg("a PNG is not text: save it to a file instead"))
    written = render(item, format, walls=walls)
    _warn(written.lost)
    return written.data.decode()


def save(item: Item, path: str | os.PathLike[str], *, walls: str = "blocks") -> None:
    """Write a file, whole or not at all, in its extension's format. Each loss is a MazeWarning."""
    written = render(item, format_of(path), walls=walls)
    write_atomically(path, written.data)
    _warn(written.lost)


def format_of(path: str | os.PathLike[str]) -> str:
    """Return the format that a file's extension stands for."""
    extension = check_path(path).suffix.lower()
    if extension not in EXTENSIONS:
        raise MazeError(
            msg(
                "cannot tell the format of {file}: end it in one of {choices}",
                file=os.fspath(path),
                choices=listed(EXTENSIONS),
            )
        )
    return EXTENSIONS[extension]


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, MazeWarning, stacklevel=3)
