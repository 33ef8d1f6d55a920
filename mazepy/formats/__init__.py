"""Reading and writing mazes. Each reader and writer is imported when it is first needed."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TYPE_CHECKING

from mazepy.errors import MazeError, MazeWarning
from mazepy.files import reason, write_atomically
from mazepy.formats.limits import MAX_BYTES, MAX_PIXELS, check_length
from mazepy.formats.results import Reading, Written
from mazepy.maze import Cell, Maze

if TYPE_CHECKING:
    from mazepy.formats.scene import Item

__all__ = [
    "EXTENSIONS",
    "MAX_BYTES",
    "MAX_PIXELS",
    "Reading",
    "Written",
    "dumps",
    "format_of",
    "load",
    "loads",
    "picture_size",
    "read",
    "read_file",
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
    from mazepy.formats.link import is_link

    is_shared = isinstance(path, str) and is_link(path) and not _exists(path)
    data = str(path) if is_shared else read_file(path)
    reading = read(data, start=start, goal=goal, invert=invert)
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
        raise MazeError(f"a maze is read from text or bytes, not from {type(data).__name__}")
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


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Return a file's bytes, refusing one past MAX_BYTES without reading it."""
    if not isinstance(path, str | os.PathLike):
        raise MazeError(f"a file is named by a path, not by {type(path).__name__}")
    try:
        with Path(path).open("rb") as file:
            check_length(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(f"cannot read {os.fspath(path)[:200]}: {reason(error)}") from None


def read_stream(file: IO[bytes]) -> bytes:
    """Read to the end, or refuse as soon as more than MAX_BYTES have come."""
    chunks, length = [], 0
    try:
        while chunk := file.read(1 << 20):
            length += len(chunk)
            check_length(length)
            chunks.append(chunk)
    except OSError as error:
        raise MazeError(f"cannot read the input: {reason(error)}") from None
    return b"".join(chunks)


def render(item: Item, format: str) -> Written:
    """Write a maze, a route or a walk as "text", "csv", "json", "map", "png" or "svg"."""
    from mazepy.formats.writers import write

    return write(item, format)


def dumps(item: Item, format: str = "text") -> str:
    """Return a maze, a route or a walk in any format but "png". Each loss is a MazeWarning."""
    if format == "png":
        raise MazeError("a PNG is not text: save it to a file instead")
    written = render(item, format)
    _warn(written.lost)
    return written.data.decode()


def save(item: Item, path: str | os.PathLike[str]) -> None:
    """Write a file, whole or not at all, in its extension's format. Each loss is a MazeWarning."""
    written = render(item, format_of(path))
    write_atomically(path, written.data)
    _warn(written.lost)


def format_of(path: str | os.PathLike[str]) -> str:
    """Return the format that a file's extension stands for."""
    extension = Path(path).suffix.lower()
    if extension not in EXTENSIONS:
        choices = ", ".join(EXTENSIONS)
        raise MazeError(f"cannot tell the format of {os.fspath(path)}: end it in one of {choices}")
    return EXTENSIONS[extension]


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # a link is often longer than a file name may be
        return False


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, MazeWarning, stacklevel=3)
