"""The table over a range of sizes. It shows the counts that are kept, and counts the others."""

import asyncio
from typing import NamedTuple

from app import words
from app.state.session import Session
from app.views.count.choices import GROWING, READING, SIZE, UP_TO
from app.views.count.counter import check_fits, planned_seconds
from app.views.count.counts import Counts, plan_for
from app.workers.pool import Machine
from mazepy.counting import Census, Plan
from mazepy.counting.tables import Size, sizes_between
from mazepy.errors import MazeError, message_of
from mazepy.meeting import Rule
from mazepy.messages import msg, sentence

MOST_ROWS = 60


class Row(NamedTuple):
    size: Size
    census: Census | None


class Table:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.refusal = ""
        self.task: asyncio.Task[None] | None = None
        self._plans: dict[Size, tuple[Plan, float]] = {}  # each with its seconds
        self._choices: object = None

    @property
    def counted(self) -> list[Census]:
        """The results up to the first that is missing, since a sequence has no gaps."""
        missing = next((at for at, row in enumerate(self.rows) if not row.census), len(self.rows))
        return [row.census for row in self.rows[:missing] if row.census]

    @property
    def missing(self) -> list[Plan]:
        return [self._plans[row.size][0] for row in self.rows if not row.census]

    @property
    def seconds_left(self) -> float:
        return sum(self._plans[row.size][1] for row in self.rows if not row.census)

    def update(self, session: Session, counts: Counts) -> None:
        settings = session.settings
        choices = (
            settings[GROWING],
            settings[SIZE],
            settings[READING],
            session.fields.get("table-last"),
            settings[UP_TO],
        )
        if choices != self._choices:
            self._choices, self._plans, self.refusal = choices, {}, ""
            try:
                for size in _sizes(session):
                    planned = _plan_of(size, settings[READING], counts.means.machine)
                    self._plans[size] = planned, planned_seconds(planned, counts.means.machine)
            except MazeError as error:  # The sizes before this one are still shown.
                self.refusal = sentence(message_of(error))
        results = {size: counts.results(size, settings[READING]) for size in self._plans}
        self.rows = [Row(size, found[0] if found else None) for size, found in results.items()]

    def fill(self, counts: Counts) -> None:
        """Count the missing sizes in turn, until one is cancelled or fails."""

        async def count_in_turn(plans: list[Plan]) -> None:
            try:
                for counter in map(counts.counter, plans):
                    if not counter.finished:
                        counts.start(counter)
                    if counter.task:
                        await asyncio.wait([counter.task])
                    if not counter.finished:
                        self.refusal = counter.note if counter.failed else self.refusal
                        return
            finally:
                self.task = None
                counts.means.changed()

        self.task = self.task or asyncio.ensure_future(count_in_turn(self.missing))


def _plan_of(size: Size, rule: Rule, machine: Machine) -> Plan:
    try:
        planned = plan_for(size, rule)
        check_fits(planned, machine)
    except MazeError as error:
        named = msg("{problem}: {why}", problem=words.size(*size), why=message_of(error))
        raise MazeError(named) from None
    return planned


def _sizes(session: Session) -> list[Size]:
    settings = session.settings
    last = session.number_in("table-last", msg("the last side"), settings[UP_TO])
    if not 1 <= last <= MOST_ROWS:
        raise MazeError(msg("a table goes up to a side from 1 to {most}", most=MOST_ROWS))
    rows, cols = settings[SIZE]
    if settings[GROWING] == "rows":
        return sizes_between((1, cols), (last, cols))
    if settings[GROWING] == "cols":
        return sizes_between((rows, 1), (rows, last))
    return sizes_between((1, 1), (last, last))
