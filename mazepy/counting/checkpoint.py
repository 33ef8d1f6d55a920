"""Keep a ledger in a file, so that an interrupted count can go on."""

import os
from contextlib import suppress
from pathlib import Path

from mazepy.counting.ledger import MAX_CHARACTERS, Ledger
from mazepy.counting.plans import Plan
from mazepy.errors import MazeError


def resume(path: Path, plan: Plan) -> Ledger:
    """Return the ledger in the file, or an empty one if there is no file."""
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            ledger = Ledger.loads(file.read(MAX_CHARACTERS + 1))
    except FileNotFoundError:
        return Ledger(plan)
    except OSError as error:
        raise MazeError(f"cannot read the checkpoint {path}: {error.strerror}") from None
    except MazeError as error:
        raise MazeError(f"cannot resume from {path}: {error}") from None
    if ledger.plan != plan:
        found, wanted = (f"{p.rows}x{p.cols} {p.method}" for p in (ledger.plan, plan))
        raise MazeError(f"the checkpoint {path} is of a {found} count, not of a {wanted} count")
    return ledger


def save(path: Path, text: str) -> None:
    """Replace the file in one step: whenever this stops, it holds the old text or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise MazeError(f"cannot write the checkpoint {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
