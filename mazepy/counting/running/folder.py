"""The pieces of a long count on disk: a file for each job, written whole or not at all."""

import os
import shutil
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from mazepy.counting.running.plans import Plan
from mazepy.counting.running.schedule import LostPieceError
from mazepy.errors import MazeError
from mazepy.files import reason, write_atomically
from mazepy.messages import msg

_ENTRY = struct.Struct("<QQI")  # A file begins with each piece's start, length and checksum.


class Folder:
    """A `PieceStore`, which workers use directly if they can see it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __contains__(self, name: str) -> bool:
        return (self.path / name).exists()

    def make(self) -> None:
        try:
            self.path.mkdir(exist_ok=True)
        except OSError as error:
            raise MazeError(
                msg("cannot write {file}: {why}", file=str(self.path), why=reason(error))
            ) from None

    def put(self, name: str, pieces: Sequence[bytes]) -> None:
        starts = accumulate(map(len, pieces), initial=len(pieces) * _ENTRY.size)
        entries = [
            _ENTRY.pack(start, len(piece), _checksum(name, index, piece))
            for index, (start, piece) in enumerate(zip(starts, pieces, strict=False))
        ]
        write_atomically(self.path / name, b"".join([*entries, *pieces]))

    def piece(self, name: str, index: int) -> bytes:
        path = self.path / name
        try:
            with suppress(FileNotFoundError, struct.error), path.open("rb") as file:
                file.seek(index * _ENTRY.size)
                start, length, checksum = _ENTRY.unpack(file.read(_ENTRY.size))
                if start + length <= file.seek(0, os.SEEK_END):
                    file.seek(start)
                    if _checksum(name, index, piece := file.read(length)) == checksum:
                        return piece
        except OSError as error:
            raise MazeError(
                msg("cannot read the checkpoint {file}: {why}", file=str(path), why=reason(error))
            ) from None
        raise LostPieceError(name)

    def drop(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)


def _checksum(name: str, index: int, piece: bytes) -> int:
    return zlib.crc32(piece, zlib.crc32(f"{name} {index}".encode()))


@contextmanager
def folder_for(plan: Plan, path: Path | None) -> Iterator[Folder]:
    """Provide a temporary folder, or one at `path` that is removed only if all goes well."""
    if path is None:
        with TemporaryDirectory(prefix="mazepy-", ignore_cleanup_errors=True) as temporary:
            _check_room(plan, Path(temporary))
            yield Folder(Path(temporary))
        return
    folder = Folder(path)
    folder.make()
    _check_room(plan, path)
    yield folder
    shutil.rmtree(path, ignore_errors=True)


def _check_room(plan: Plan, path: Path) -> None:
    room = shutil.disk_usage(path).free
    for file in path.iterdir():
        with suppress(FileNotFoundError):  # Another process may be counting here.
            room += file.stat().st_size
    if room < plan.stored:
        raise MazeError(
            msg(
                "{rows}x{cols} needs about {needed:.1f} GB on the disk of {folder}, and {room:.1f} "
                "GB is free; a checkpoint can be put on another disk",
                rows=plan.rows,
                cols=plan.cols,
                needed=plan.stored / 2**30,
                folder=str(path.parent),
                room=room / 2**30,
            )
        )
