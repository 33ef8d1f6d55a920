"""Take up an interrupted count from its file."""

from pathlib import Path

from mazepy.counting.running.plans import Plan
from mazepy.counting.running.tally import MAX_CHARACTERS, Tally
from mazepy.errors import MazeError, message_of
from mazepy.files import reason
from mazepy.messages import msg


def resume(path: Path, plan: Plan) -> Tally:
    """Return the tally in the file, or an empty one if there is no file."""
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            tally = Tally.loads(file.read(MAX_CHARACTERS + 1))
    except FileNotFoundError:
        return Tally(plan)
    except OSError as error:
        raise MazeError(
            msg("cannot read the checkpoint {file}: {why}", file=str(path), why=reason(error))
        ) from None
    except MazeError as error:
        raise MazeError(
            msg("cannot resume from {file}: {why}", file=str(path), why=message_of(error))
        ) from None
    if tally.plan != plan:
        found, wanted = (f"{p.rows}x{p.cols} {p.method}" for p in (tally.plan, plan))
        raise MazeError(
            msg(
                "the checkpoint {file} is of a {found} count, not of a {wanted} count",
                file=str(path),
                found=found,
                wanted=wanted,
            )
        )
    return tally
