"""A count's file, which several processes may share."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from mazepy.counting.census import Part
from mazepy.counting.running.plans import Plan
from mazepy.counting.running.tally import MAX_CHARACTERS, Tally
from mazepy.errors import MazeError, message_of
from mazepy.files import check_path, reason, write_atomically
from mazepy.meeting import BOOK
from mazepy.messages import Message, msg
from mazepy.narration import reading

SAVE_EVERY = 2.0  # seconds


class Checkpoint:
    """Keeps a `tally` in a file. Each save first takes in what others have saved there."""

    def __init__(self, path: str | os.PathLike[str], plan: Plan) -> None:
        self._path, self._plan = check_path(path), plan
        self.tally = self._read() or Tally(plan)
        # Ctrl-C can strike in the middle of an entry, so saving starts again from these.
        self._text, self._unsaved = self.tally.dumps(), dict[tuple[int, ...], Part]()
        self._saved_at = time.monotonic()
        self.folder = self._path.absolute().with_name(f"{self._path.name}.mazepy-cuts")

    def add_together(self, indices: tuple[int, ...], part: Part) -> None:
        self._unsaved[indices] = part
        self.tally.add_together(indices, part)
        if self._plan.method == "frontier" or time.monotonic() - self._saved_at >= SAVE_EVERY:
            self.save()

    def save(self) -> None:
        ours = Tally.loads(self._text)
        for indices, part in self._unsaved.items():
            ours.add_together(indices, part)
        with _alone_in(self._path.resolve().parent):
            if (stored := self._read()) and stored.plan == ours.plan:
                ours.catch_up(stored)
            text = ours.dumps()
            if stored is None or stored.plan == ours.plan or stored.fraction < ours.fraction:
                write_atomically(self._path, text.encode())
        self._text, self._unsaved, self._saved_at = text, {}, time.monotonic()
        self.tally.catch_up(ours)

    def _read(self) -> Tally | None:
        name = str(self._path)
        try:
            with self._path.open(encoding="utf-8", errors="replace") as file:
                tally = Tally.loads(file.read(MAX_CHARACTERS + 1))
        except FileNotFoundError:
            return None
        except OSError as error:
            raise MazeError(
                msg("cannot read the checkpoint {file}: {why}", file=name, why=reason(error))
            ) from None
        except MazeError as error:
            raise MazeError(
                msg("cannot resume from {file}: {why}", file=name, why=message_of(error))
            ) from None
        if not tally.plan.counts_as(self._plan):
            raise MazeError(_mismatch(name, tally.plan, self._plan))
        return tally


def _mismatch(file: str, found: Plan, wanted: Plan) -> Message:
    one, other = (f"{plan.rows}x{plan.cols} {plan.method}" for plan in (found, wanted))
    if one != other:
        return msg(
            "the checkpoint {file} is of a {found} count, not of a {wanted} count",
            file=file,
            found=one,
            wanted=other,
        )
    if found.rule == BOOK != wanted.rule:
        return msg("the checkpoint {file} follows the book's reading of the rule", file=file)
    if found.rule != wanted.rule:
        return msg(
            "the checkpoint {file} follows another reading of the rule: {reading}",
            file=file,
            reading=reading(found.rule),
        )
    if found.charts:
        return msg("the checkpoint {file} is of a count with charts", file=file)
    return msg("the checkpoint {file} is of a count without charts", file=file)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Keep other counts from saving in a folder, where the system has such locks.

    The file itself cannot be locked, because saving replaces it.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(ImportError, OSError):
                import fcntl

                descriptor = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
