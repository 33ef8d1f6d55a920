"""The file formats: strict readers, and writers. Each is imported when it is first needed."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from mazepy.errors import MazeError, MazeWarning
from mazepy.files import check_path, write_atomically
from mazepy.formats.results import Reading, Written
from mazepy.formats.sources import MAX_BYTES, check_length, fetch, read_stream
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
    "picture_size",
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
    ".pdf": "pdf",
    ".mms": "mms",
    ".num": "num",
}


def picture_size(data: bytes) -> tuple[int, int] | None:
    """Return (width, height) from a picture's header, or None if `data` is no picture."""
    from mazepy.formats.readers.pixels import picture_size as stated_size

    return stated_size(data)


def render(item: Item, format: str, *, walls: str = "blocks") -> Written:
    """Write a maze, a route or a walk in one of the formats of `EXTENSIONS`."""
    from mazepy.formats.writers import write

    return write(item, format, walls)


def dumps(item: Item, format: str = "text", *, walls: str = "blocks") -> str:
    """Return a maze, a route or a walk in any format that is text. Each loss is a MazeWarning."""
    if format == "png":
        raise MazeError(msg("a PNG is not text: save it to a file instead"))
    if format == "pdf":
        raise MazeError(msg("a PDF is not text: save it to a file instead"))
    written = render(item, format, walls=walls)
    _warn(written.lost)
    return written.data.decode()


def save(item: Item, path: str | os.PathLike[str], *, walls: str = "blocks") -> None:
    """Write a file, whole or not at all, in its extension's format. Each loss is a MazeWarning."""
    written = render(item, format_of(path), walls=walls)
    _warn(written.lost)  # first, so that a warning that is made an error leaves the old file
    write_atomically(path, written.data)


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
