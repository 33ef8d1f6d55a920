"""What counts were measured to cost, which method takes one, and how it is cut into chunks."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.meeting import BOOK, Rule, check_rule
from mazepy.messages import Message, msg

BASE_BYTES = 60 << 20  # Python, NumPy and a chunk of the sweep
SMALL_BYTES = 200 << 20  # Less than this is taken to be at hand.


class Cost(NamedTuple):
    seconds: float
    memory: int


class Sharing(NamedTuple):
    """Into how many shares a stage is cut, and the bytes in a worker and between the stages."""

    shares: int
    memory: int = 0
    stored: int = 0


class _Width(NamedTuple):
    """The limits for one shorter side. The costs are of the totals, each question in one chunk."""

    longest: int
    longest_with_charts: int
    square_seconds: float
    longest_seconds: float
    square_megabytes: int
    longest_megabytes: int


_WIDTHS = {
    1: _Width(4096, 1000, 0.002, 3, 0, 20),
    2: _Width(1000, 100, 0.01, 3, 0, 20),
    3: _Width(500, 50, 0.02, 5, 0, 30),
    4: _Width(200, 30, 0.05, 5, 0, 50),
    5: _Width(100, 20, 0.1, 15, 1, 100),
    6: _Width(60, 14, 0.25, 25, 5, 200),
    7: _Width(40, 11, 0.7, 60, 20, 400),
    8: _Width(20, 10, 2.5, 40, 70, 400),
    9: _Width(12, 9, 11, 20, 280, 200),
    10: _Width(10, 0, 120, 0, 1000, 0),
    11: _Width(11, 0, 900, 0, 5000, 0),
    12: _Width(12, 0, 5300, 0, 36000, 0),
}
_QUESTION_SHARES = {"solvable": 0.07, "meetings": 0.38, "repeats": 0.55}  # of the time
_MEASURE_FACTORS = {None: 1, "step": 3, "cell": 1.5}
_SHARINGS = {  # by the shorter side. Checkpoints depend on the shares.
    7: Sharing(4, 300 << 20, 400 << 20),
    8: Sharing(4, 300 << 20, 400 << 20),
    9: Sharing(8, 300 << 20, 400 << 20),
    10: Sharing(8, 500 << 20, 400 << 20),
    11: Sharing(32, 1500 << 20, 4 << 30),
    12: Sharing(64, 4 << 30, 32 << 30),
}


def check_reach(rows: int, cols: int, charts: bool) -> None:
    """Refuse a size that is past the frontier method's limits."""
    short, long = sorted((rows, cols))
    limits = {side: w.longest_with_charts if charts else w.longest for side, w in _WIDTHS.items()}
    if not limits.get(short):
        widest = max(side for side, longest in limits.items() if longest)
        why = msg("the shorter side's limit is {limit}", limit=widest)
    elif long > limits[short]:
        why = msg(
            "with a shorter side of {side}, the longer side's limit is {limit}",
            side=short,
            limit=limits[short],
        )
    else:
        return
    if charts:
        raise MazeError(
            msg("charts of {rows}x{cols} are out of reach: {why}", rows=rows, cols=cols, why=why)
        )
    raise MazeError(msg("{rows}x{cols} is out of reach: {why}", rows=rows, cols=cols, why=why))


def sharing(rows: int, cols: int) -> Sharing:
    return _SHARINGS.get(min(rows, cols), Sharing(1))


def sweep_seconds(cells: int, rule: Rule) -> float:
    return 1.5e-9 * 2.0**cells * (1 if rule.hands[0] == rule.hands[1] else 1.7)


def frontier_cost(rows: int, cols: int, question: str, measure: str | None) -> Cost:
    """Estimate one question."""
    short, long = sorted((rows, cols))
    width = _WIDTHS[short]
    seconds, megabytes = width.square_seconds * long / short, width.square_megabytes * long / short
    if question == "solvable":
        return Cost(seconds * _QUESTION_SHARES[question], int(megabytes / 8) << 20)
    # In a longer grid the balances range more widely, and the numbers have more digits.
    stretch = (long - short) / max(width.longest - short, 1)
    seconds += width.longest_seconds * stretch**3
    megabytes += width.longest_megabytes * stretch**2
    scale = _MEASURE_FACTORS[measure]
    return Cost(seconds * scale * _QUESTION_SHARES[question], int(megabytes * scale) << 20)


def workers_that_fit(rows: int, cols: int, memory: int, wanted: int) -> int:
    """Return how many workers of this size the memory at hand holds. Refuse if it holds none."""
    if memory * wanted <= SMALL_BYTES or sys.platform == "emscripten":
        return wanted
    from mazepy.counting.running.machine import spare_memory

    if memory > (spare := spare_memory()):
        raise MazeError(
            msg(
                "{rows}x{cols} needs about {needed:.1f} GB of memory, and {spare:.1f} GB is free",
                rows=rows,
                cols=cols,
                needed=memory / 2**30,
                spare=spare / 2**30,
            )
        )
    return min(wanted, spare // memory)


METHODS = ("sweep", "frontier")
SWEEP_BY_DEFAULT = 25  # cells
SWEEP_LIMIT = 36  # cells
LONG_SECONDS = 10  # A question that takes less is not worth sharing out.


class FrontierChunk(NamedTuple):
    """A chunk of a frontier count: one question, perhaps by step or by cell, on some cells."""

    question: Literal["solvable", "meetings", "repeats"]
    measure: Literal["step", "cell"] | None = None
    group: int = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """A count, cut into chunks that can run anywhere and in any order.

    A sweep has as many chunks as `groups`. A frontier count has one for each question. In an old
    checkpoint it may have `groups` for each question about meetings, by the cell of the meeting.
    """

    rows: int
    cols: int
    method: str
    rule: Rule
    charts: bool
    groups: int

    @property
    def tasks(self) -> list[FrontierChunk]:
        """What each chunk of a frontier count does."""
        if not may_meet(self.rows, self.cols, self.rule):
            return [FrontierChunk("solvable")]
        asked = [FrontierChunk("meetings"), FrontierChunk("repeats")]
        if self.charts:
            asked = [
                *(t._replace(measure="step") for t in asked),
                *(t._replace(measure="cell") for t in asked),
            ]
        return [
            FrontierChunk("solvable"),
            *(t._replace(group=group) for group in range(self.groups) for t in asked),
        ]

    @property
    def chunks(self) -> int:
        return self.groups if self.method == "sweep" else len(self.tasks)

    @property
    def seconds(self) -> float:
        """A rough time for all the chunks on one desktop core."""
        if self.method == "sweep":
            return sweep_seconds(self.rows * self.cols, self.rule)
        return sum(self._seconds())

    @property
    def memory(self) -> int:
        """Roughly how many bytes a worker needs to do any chunk whole."""
        if self.method == "sweep":
            return BASE_BYTES
        return BASE_BYTES + max(self._cost(task).memory for task in self.tasks)

    @property
    def shared_memory(self) -> int:
        """Roughly how many bytes a worker needs if the long chunks are shared out."""
        return sharing(self.rows, self.cols).memory if self.stored else self.memory

    @property
    def stored(self) -> int:
        """Roughly the most bytes that lie between the stages of the long chunks: 0 if none is."""
        is_shared = self.method == "frontier" and any(map(self.is_long, range(self.chunks)))
        return sharing(self.rows, self.cols).stored if is_shared else 0

    @property
    def stages(self) -> int:
        """The engine takes half a row at a time."""
        return 2 * max(self.rows, self.cols)

    @property
    def shares(self) -> int:
        """Into how many jobs a stage of a long chunk is cut."""
        return sharing(self.rows, self.cols).shares

    @property
    def most_jobs(self) -> int:
        """How many jobs can run at once, roughly."""
        return self.shares if self.stored else self.chunks

    def is_long(self, index: int) -> bool:
        """Tell whether a chunk is worth sharing out, stage by stage."""
        if self.method == "sweep" or self.shares == 1:
            return False
        task = self.tasks[index]
        return task.question != "solvable" and self._cost(task).seconds > LONG_SECONDS

    def together(self, indices: Iterable[int]) -> list[tuple[int, ...]]:
        """Join the chunks of one question, which would repeat each other's work."""
        if self.method == "sweep":
            return [(index,) for index in indices]
        tasks, joined = self.tasks, dict[FrontierChunk, tuple[int, ...]]()
        for index in indices:
            question = tasks[index]._replace(group=0)
            joined[question] = (*joined.get(question, ()), index)
        return list(joined.values())

    def weights(self) -> list[float]:
        """Return each chunk's part of the work. The parts add up to 1."""
        if self.method == "sweep":
            return [1 / self.groups] * self.groups
        seconds = self._seconds()
        return [each / sum(seconds) for each in seconds]

    def counts_as(self, other: "Plan") -> bool:
        """Tell whether two plans are of one count, however they cut it up."""
        return replace(self, groups=other.groups) == other

    def _cost(self, task: FrontierChunk) -> Cost:
        return frontier_cost(self.rows, self.cols, task.question, task.measure)

    def _seconds(self) -> list[float]:
        return [
            self._cost(task).seconds / (1 if task.question == "solvable" else self.groups)
            for task in self.tasks
        ]


def plan(
    rows: int,
    cols: int,
    method: str | None = None,
    *,
    rule: Rule | None = BOOK,
    charts: bool = False,
    workers: int | None = None,
) -> Plan:
    """Plan a count, or refuse one that is out of reach. This does none of the work.

    A sweep for one of `workers` has fewer and larger chunks.
    """
    rows, cols = check_size(rows, cols)
    rule, cells = check_rule(rule), rows * cols
    limit = frontier_limit(rows, cols, rule)
    if method is None:
        method = "sweep" if cells <= (SWEEP_LIMIT if limit else SWEEP_BY_DEFAULT) else "frontier"
    if method not in METHODS:
        raise MazeError(
            msg("the method must be 'sweep' or 'frontier', not {given}", given=repr(method))
        )
    if method == "frontier":
        if limit:
            advice = msg(
                "{limit}; the sweep takes every reading, up to {cells} cells",
                limit=limit,
                cells=SWEEP_LIMIT,
            )
            raise MazeError(advice)
        check_reach(rows, cols, bool(charts) and may_meet(rows, cols, rule))
        return Plan(rows, cols, method, rule, bool(charts), 1)
    if cells > SWEEP_LIMIT:
        raise MazeError(
            msg(
                "{rows}x{cols} has {cells} cells: the sweep's limit is {limit}",
                rows=rows,
                cols=cols,
                cells=cells,
                limit=SWEEP_LIMIT,
            )
        )
    in_a_chunk = 25 if workers == 1 else 22  # cells that take every setting
    return Plan(rows, cols, method, rule, True, 2 ** min(max(cells - in_a_chunk, 0), 12))


def may_meet(rows: int, cols: int, rule: Rule) -> bool:
    """Walkers that begin on opposite colours of the chessboard stay so, unless one waits."""
    return (rows + cols) % 2 == 0 or rule.passing or rule.until == "wait"


def frontier_limit(rows: int, cols: int, rule: Rule) -> Message | None:
    """Say why the frontier method cannot take a reading at this size, if it cannot."""
    if not may_meet(rows, cols, rule):
        return None
    if rule.hands[0] != rule.hands[1]:
        return msg("the frontier method needs both walkers to use the same hand")
    if rule.until in ("both", "wait"):
        return msg("the frontier method needs the walk to be over when the first walker arrives")
    if (rows + cols) % 2:
        return msg("the frontier method cannot count walkers that meet by swapping cells")
    return None


def check_chunk(plan: Plan, index: int) -> int:
    """Return a chunk's number as a plain integer, or refuse it if the plan has no such chunk."""
    if index not in range(plan.chunks):
        raise MazeError(
            msg(
                "the chunks are numbered from 0 to {last}, not {given}",
                last=plan.chunks - 1,
                given=repr(index),
            )
        )
    return int(index)
