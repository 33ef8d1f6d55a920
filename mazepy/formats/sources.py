"""Getting the input, from a link, a file or a stream, and never more of it than the limit."""

import os
from pathlib import Path
from typing import IO

from mazepy.errors import MazeError
from mazepy.files import check_path, reason
from mazepy.formats.limits import check_length
from mazepy.formats.link import is_link
from mazepy.messages import msg


def fetch(name: str | os.PathLike[str]) -> str | bytes:
    """Return a share link as it is, or else the bytes of the file of that name."""
    if isinstance(name, str) and is_link(name) and not _exists(name):
        return name
    return read_file(name)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """Return a file's bytes, refusing one past MAX_BYTES without reading it."""
    try:
        with check_path(path).open("rb") as file:
            check_length(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        raise MazeError(
            msg("cannot read {file}: {why}", file=os.fspath(path)[:200], why=reason(error))
        ) from None


def read_stream(file: IO[bytes]) -> bytes:
    """Read to the end, or refuse as soon as more than MAX_BYTES have come."""
    chunks, length = [], 0
    try:
        while chunk := file.read(1 << 20):
            length += len(chunk)
            check_length(length)
            chunks.append(chunk)
    except OSError as error:
        raise MazeError(msg("cannot read the input: {why}", why=reason(error))) from None
    return b"".join(chunks)


def _exists(path: str) -> bool:
    try:
        return Path(path).exists()
    except OSError:  # a link is often longer than a file name may be
        return False
