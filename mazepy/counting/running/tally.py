"""The running total of a count, and the text of the checkpoint that stores it."""

from __future__ import annotations

import json
import zlib
from dataclasses import asdict, replace
from typing import Any

from mazepy.counting.census import Census, Part
from mazepy.counting.running.plans import Plan, check_chunk, plan
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.meeting import Rule
from mazepy.messages import msg

MAGIC = "mazepy-checkpoint"
VERSION = 2
MAX_CHARACTERS = 1 << 18
MOST_CELL_GROUPS = 24  # that any release has cut a frontier count into
# Names for what each method puts in chunk number i. Changing that takes a new name, so that
# chunks of two kinds are never added together.
SPLITS = {"sweep": "folded-halves", "frontier": "solvable-meetings-repeats"}


class Tally:
    """Adds up a plan's chunks in any order, each of them once. Its user keeps `seconds`."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.weights = plan.weights()
        self.seconds = 0.0
        self._done = 0  # a bit for each chunk
        self._share = 0.0
        self._total = Part()
        self._added: dict[tuple[int, ...], Part] = {}  # here, and not read from a checkpoint
        # The lowest chunk with a meeting at each step, and on each cell.
        self._step_chunks: dict[int, int] = {}
        self._cell_chunks: dict[int, int] = {}

    def has(self, index: int) -> bool:
        return bool(self._done >> index & 1)

    def add(self, index: int, part: Part) -> None:
        """Enter the result of chunk `index`, unless it is there already."""
        self.add_together((check_chunk(self.plan, index),), part)

    def add_together(self, indices: tuple[int, ...], part: Part) -> None:
        """Enter the result of chunks that were counted as one, unless any is there already."""
        if any(map(self.has, indices)):
            return
        self._total += part
        for index in indices:
            self._mark_done(index)
        self._added[indices], index = part, indices[0]
        for chunks, counts in (self._step_chunks, part.by_step), (self._cell_chunks, part.by_cell):
            for key, mazes in enumerate(counts):
                if mazes > 0:
                    chunks[key] = min(index, chunks.get(key, index))

    def catch_up(self, stored: Tally) -> None:
        """Take in what others have stored of the same plan. This uses `stored` up.

        Its chunks and those added here are joined, unless that would leave less than there is.
        """
        for indices, part in self._added.items():
            stored.add_together(indices, part)
        if stored.fraction > self.fraction:
            stored._added, stored.seconds = self._added, max(stored.seconds, self.seconds)
            vars(self).update(vars(stored))

    def pending(self) -> list[int]:
        """Return the chunks that are still to be added."""
        return [index for index in range(len(self.weights)) if not self.has(index)]

    @property
    def fraction(self) -> float:
        """The share of the work that is done: exactly 1 when all of it is."""
        return 1.0 if self._done.bit_count() == len(self.weights) else self._share

    def census(self) -> Census:
        """Return the finished count."""
        rows, cols, total = self.plan.rows, self.plan.cols, self._total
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
        census = Census(rows, cols, self.plan.method, *totals, rule=self.plan.rule)
        if not self.plan.charts:
            return census
        by_step = {step: mazes for step, mazes in enumerate(total.by_step) if mazes}
        cells = total.by_cell or (0,) * (rows * cols)
        by_cell = tuple(cells[row * cols : (row + 1) * cols] for row in range(rows))
        return replace(census, by_step=by_step, by_cell=by_cell)

    def chunk_with(self, *, step: int | None = None, cell: Cell | None = None) -> int | None:
        """Return a finished chunk with a meeting at `step`, or else on `cell`, if any has."""
        if step is not None:
            return self._step_chunks.get(step)
        return None if cell is None else self._cell_chunks.get(cell[0] * self.plan.cols + cell[1])

    def dumps(self) -> str:
        """Return the checkpoint: a line with the version and a checksum, and a line of JSON."""
        fields = asdict(self.plan) | {
            "split": SPLITS[self.plan.method],
            "chunks": self.plan.chunks,
            "done": f"{self._done:x}",
            "seconds": round(self.seconds, 3),
            "total": asdict(self._total),
            "step_chunks": sorted(self._step_chunks.items()),
            "cell_chunks": sorted(self._cell_chunks.items()),
        }
        body = json.dumps(fields, separators=(",", ":"))
        return f"{MAGIC} {VERSION} {_checksum(body)}\n{body}\n"

    @classmethod
    def loads(cls, text: str) -> Tally:
        """Read a checkpoint of any version, or say why it cannot be trusted."""
        version, body = _checked_body(text)
        try:
            fields = json.loads(body)
            return cls._restore(_from_version_1(fields) if version == 1 else fields)
        except MazeError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
            raise MazeError(msg("the checkpoint is damaged: a field is missing or wrong")) from None

    @classmethod
    def _restore(cls, fields: dict[str, Any]) -> Tally:
        tally = cls(_plan_of(fields))
        done, total = int(fields["done"], 16), fields["total"]
        grids, solvable, meeting = _integers([total["grids"], total["solvable"], total["meeting"]])
        by_step, by_cell = _integers(total["by_step"]), _integers(total["by_cell"])
        tally._total = Part(grids, solvable, meeting, by_step, by_cell)
        tally.seconds = float(fields["seconds"])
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
        self._share += self.weights[index]


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """It knew only the book's rule, and had one chunk for each of the frontier's questions."""
    is_sweep = fields["method"] == "sweep"
    groups = fields["chunks"] if is_sweep else 1
    return {**fields, "rule": {}, "charts": is_sweep, "groups": groups, "seconds": 0}


def _plan_of(fields: dict[str, Any]) -> Plan:
    """Return the checkpoint's plan, which may have other groups than a new one would."""
    size, rule = (fields["rows"], fields["cols"]), Rule(**fields["rule"])
    usual = plan(*size, fields["method"], rule=rule, charts=fields["charts"])
    [groups] = _integers([fields["groups"]])
    is_sweep = usual.method == "sweep"
    if groups >= 1 and (usual.groups % groups == 0 if is_sweep else groups <= MOST_CELL_GROUPS):
        made = replace(usual, groups=groups)
        if [fields[name] for name in ("method", "split", "chunks")] == [
            made.method,
            SPLITS[made.method],
            made.chunks,
        ]:
            return made
    raise MazeError(msg("the checkpoint cuts the work into chunks otherwise than this mazepy does"))


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode(errors='replace')):08x}"


def _checked_body(text: str) -> tuple[int, str]:
    if len(text) > MAX_CHARACTERS or not text.startswith(f"{MAGIC} "):
        raise MazeError(msg("this is not a mazepy checkpoint"))
    _, version, checksum, body = [*text.split(maxsplit=3), "", "", ""][:4]
    is_known = version in map(str, range(1, VERSION + 1))
    if version.isdecimal() and not is_known:
        raise MazeError(
            msg(
                "the checkpoint has version {version}; this mazepy reads up to {known}",
                version=version[:9],
                known=VERSION,
            )
        )
    if not is_known or checksum != _checksum(body.rstrip()):
        raise MazeError(msg("the checkpoint is damaged or cut off: its checksum does not match"))
    return int(version), body


def _integers(values: list[Any]) -> tuple[int, ...]:
    if any(type(value) is not int for value in values):
        raise TypeError
    return tuple(values)


def _pair(values: list[Any]) -> tuple[int, int]:
    key, index = _integers(values)
    return key, index
