"""The running total of a count, and the checkpoint that stores it."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from mazepy.counting.census import Census, Part
from mazepy.counting.running.chunks import check_wanted
from mazepy.counting.running.plans import Plan, check_chunk, plan
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg

MAGIC = "mazepy-checkpoint"
VERSION = 1
MAX_CHARACTERS = 1 << 16
# Names for what each method puts in chunk number i. Changing that takes a new name, so that
# chunks of two kinds are never added together.
SPLITS = {"sweep": "folded-halves", "frontier": "solvable-meetings-repeats"}


class Tally:
    """Adds up a plan's chunks in any order, each of them once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._done = 0  # a bit for each chunk
        self._share = 0.0
        self._total = Part()
        # The lowest chunk with a meeting at each step, and on each cell.
        self._step_chunks: dict[int, int] = {}
        self._cell_chunks: dict[int, int] = {}

    def add(self, index: int, part: Part) -> None:
        """Enter the result of chunk `index`, unless it is there already."""
        index = check_chunk(self.plan, index)
        if self._done >> index & 1:
            return
        self._total += part
        self._mark_done(index)
        for chunks, counts in (self._step_chunks, part.by_step), (self._cell_chunks, part.by_cell):
            for key, mazes in enumerate(counts):
                if mazes:
                    chunks[key] = min(index, chunks.get(key, index))

    def pending(self) -> list[int]:
        """Return the chunks that are still to be added."""
        return [index for index in range(self.plan.chunks) if not self._done >> index & 1]

    @property
    def fraction(self) -> float:
        """The share of the work that is done: exactly 1 when all of it is."""
        return 1.0 if self._done.bit_count() == self.plan.chunks else self._share

    def census(self) -> Census:
        """Return the finished count."""
        rows, cols, method, total = self.plan.rows, self.plan.cols, self.plan.method, self._total
        if missing := len(self.pending()):
            raise MazeError(
                msg(
                    "the count is unfinished: {left} of {chunks} chunks left",
                    left=missing,
                    chunks=self.plan.chunks,
                )
            )
        if total.grids != 2 ** (rows * cols):
            raise MazeError(
                msg(
                    "the chunks do not cover the {rows}x{cols} grids once each",
                    rows=rows,
                    cols=cols,
                )
            )
        totals = total.grids, total.solvable, total.meeting
        if method != "sweep":
            return Census(rows, cols, method, *totals)
        by_step = {step: mazes for step, mazes in enumerate(total.by_step) if mazes}
        by_cell = tuple(total.by_cell[row * cols : (row + 1) * cols] for row in range(rows))
        return Census(rows, cols, method, *totals, by_step, by_cell)

    def chunk_with(self, *, step: int | None = None, cell: Cell | None = None) -> int | None:
        """Return a finished chunk with a maze that meets at `step`, or on `cell`, if any has."""
        place = check_wanted(self.plan, step, cell)
        if step is not None:
            return self._step_chunks.get(step)
        return None if place is None else self._cell_chunks.get(place)

    def dumps(self) -> str:
        """Return the checkpoint: a line with the version and a checksum, and a line of JSON."""
        import json

        fields = _describe(self.plan) | {
            "done": f"{self._done:x}",
            "total": asdict(self._total),
            "step_chunks": sorted(self._step_chunks.items()),
            "cell_chunks": sorted(self._cell_chunks.items()),
        }
        body = json.dumps(fields, separators=(",", ":"))
        return f"{MAGIC} {VERSION} {_checksum(body)}\n{body}\n"

    @classmethod
    def loads(cls, text: str) -> Tally:
        """Read what `dumps` wrote, or say why it cannot be trusted."""
        import json

        body = _checked_body(text)
        try:
            return cls._restore(json.loads(body))
        except MazeError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise MazeError(msg("the checkpoint is damaged: a field is missing or wrong")) from None

    @classmethod
    def _restore(cls, fields: dict[str, Any]) -> Tally:
        tally = cls(plan(fields["rows"], fields["cols"], fields["method"]))
        if any(fields[name] != value for name, value in _describe(tally.plan).items()):
            raise MazeError(
                msg("the checkpoint cuts the work into chunks otherwise than this mazepy does")
            )
        done, total = int(fields["done"], 16), fields["total"]
        grids, solvable, meeting = _integers([total["grids"], total["solvable"], total["meeting"]])
        by_step, by_cell = _integers(total["by_step"]), _integers(total["by_cell"])
        tally._total = Part(grids, solvable, meeting, by_step, by_cell)
        for index in range(tally.plan.chunks):
            if done >> index & 1:
                tally._mark_done(index)
        if tally._done != done or len(by_cell) not in (0, tally.plan.rows * tally.plan.cols):
            raise ValueError
        tally._step_chunks = dict(map(_pair, fields["step_chunks"]))
        tally._cell_chunks = dict(map(_pair, fields["cell_chunks"]))
        return tally

    def _mark_done(self, index: int) -> None:
        self._done |= 1 << index
        self._share += self.plan.weight(index)


def _describe(plan: Plan) -> dict[str, object]:
    """Return all that decides what is in each chunk."""
    size = {"rows": plan.rows, "cols": plan.cols}
    return size | {"method": plan.method, "split": SPLITS[plan.method], "chunks": plan.chunks}


def _checksum(body: str) -> str:
    import zlib

    return f"{zlib.crc32(body.encode(errors='replace')):08x}"


def _checked_body(text: str) -> str:
    if len(text) > MAX_CHARACTERS or not text.startswith(f"{MAGIC} "):
        raise MazeError(msg("this is not a mazepy checkpoint"))
    _, version, checksum, body = [*text.split(maxsplit=3), "", "", ""][:4]
    if version.isdecimal() and version != str(VERSION):
        raise MazeError(
            msg(
                "the checkpoint has version {version}; this mazepy reads {known}",
                version=version[:9],
                known=VERSION,
            )
        )
    if version != str(VERSION) or checksum != _checksum(body.rstrip()):
        raise MazeError(msg("the checkpoint is damaged or cut off: its checksum does not match"))
    return body


def _integers(values: list[Any]) -> tuple[int, ...]:
    if any(type(value) is not int for value in values):
        raise TypeError
    return tuple(values)


def _pair(values: list[Any]) -> tuple[int, int]:
    key, index = _integers(values)
    return key, index
