"""Take up an interrupted count from its file."""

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
