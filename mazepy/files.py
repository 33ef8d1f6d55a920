"""Writing a file so that nobody ever sees half of it."""

import os
from pathlib import Path

from mazepy.errors import MazeError
from mazepy.messages import msg


def check_path(path: str | os.PathLike[str]) -> Path:
    try:
        checked = Path(path)
    except TypeError:
        kind = type(path).__name__
        raise MazeError(msg("a file is named by a path, not by {kind}", kind=kind)) from None
    if "\0" in str(checked):
        raise MazeError(msg("a file's name cannot hold a null character"))
    return checked


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Give `path` all of `data`, or leave it as it was and raise MazeError.

    A link is followed, and an existing file keeps its permissions. A device or a pipe cannot
    be replaced, so it is written directly.
    """
    try:
        given = Path(path)
        if given.exists() and not given.is_file():
            given.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(given)), data)
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse now, before any slow work, a file that `write_atomically` would refuse after it."""
    given = check_path(path)
    try:
        if given.is_dir() or given.is_file():
            given.open("ab").close()
        if given.is_file() or not given.exists():
            draft = _draft_beside(Path(os.path.realpath(given)))
            draft.touch(exist_ok=False)
            draft.unlink()
    except (OSError, ValueError) as error:
        raise _unwritable(path, error) from None


def reason(error: Exception) -> str:
    """Return the system's words for a failure, without its number or the file's name."""
    return (getattr(error, "strerror", None) or str(error)).lower()


def _unwritable(path: str | os.PathLike[str], error: Exception) -> MazeError:
    return MazeError(msg("cannot write {file}: {why}", file=os.fspath(path), why=reason(error)))


def _draft_beside(target: Path) -> Path:
    return target.with_name(f".mazepy-{os.urandom(8).hex()}.tmp")


def _replace(target: Path, data: bytes) -> None:
    existed = target.exists()
    if existed:
        target.open("ab").close()  # a rename alone would overwrite a read-only file
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            if existed:
                draft.chmod(target.stat().st_mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
