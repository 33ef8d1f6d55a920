"""Which method takes a count, how it is cut into chunks, and what that will cost."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mazepy.counting.running import costs
from mazepy.errors import MazeError
from mazepy.maze import check_size
from mazepy.meeting import BOOK, Rule, check_rule
from mazepy.messages import Message, msg

METHODS = ("sweep", "frontier")
SWEEP_BY_DEFAULT = 25  # cells
SWEEP_LIMIT = 36  # cells
LONG_SECONDS = 10  # A question that takes less is not worth sharing out.


class Task(NamedTuple):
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
    def tasks(self) -> list[Task]:
        """What each chunk of a frontier count does."""
        if not may_meet(self.rows, self.cols, self.rule):
            return [Task("solvable")]
        asked = [Task("meetings"), Task("repeats")]
        if self.charts:
            asked = [
                *(t._replace(measure="step") for t in asked),
                *(t._replace(measure="cell") for t in asked),
            ]
        return [
            Task("solvable"),
            *(t._replace(group=group) for group in range(self.groups) for t in asked),
        ]

    @property
    def chunks(self) -> int:
        return self.groups if self.method == "sweep" else len(self.tasks)

    @property
    def seconds(self) -> float:
        """A rough time for all the chunks on one desktop core."""
        if self.method == "sweep":
            return costs.sweep_seconds(self.rows * self.cols, self.rule)
        return sum(self._seconds())

    @property
    def memory(self) -> int:
        """Roughly how many bytes a worker needs to do any chunk whole."""
        if self.method == "sweep":
            return costs.BASE_BYTES
        return costs.BASE_BYTES + max(self._cost(task).memory for task in self.tasks)

    @property
    def shared_memory(self) -> int:
        """Roughly how many bytes a worker needs if the long chunks are shared out."""
        return costs.sharing(self.rows, self.cols).memory if self.stored else self.memory

    @property
    def stored(self) -> int:
        """Roughly the most bytes that lie between the stages of the long chunks: 0 if none is."""
        is_shared = self.method == "frontier" and any(map(self.is_long, range(self.chunks)))
        return costs.sharing(self.rows, self.cols).stored if is_shared else 0

    @property
    def stages(self) -> int:
        """The engine takes half a row at a time."""
        return 2 * max(self.rows, self.cols)

    @property
    def shares(self) -> int:
        """Into how many jobs a stage of a long chunk is cut."""
        return costs.sharing(self.rows, self.cols).shares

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
        tasks, joined = self.tasks, dict[Task, tuple[int, ...]]()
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

    def _cost(self, task: Task) -> costs.Cost:
        return costs.frontier_cost(self.rows, self.cols, task.question, task.measure)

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
        costs.check_reach(rows, cols, bool(charts) and may_meet(rows, cols, rule))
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
