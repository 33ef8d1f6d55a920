"""All the counts of one page: chosen, kept, or sent in a link; and the table of sizes."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from app import words
from app.state.session import Session
from app.views.count import (
    CHARTS,
    GROWING,
    METHOD,
    READING,
    RESULT,
    SENT,
    SIZE,
    UP_TO,
    spell_reading,
)
from app.views.count.counter import Counter, Means, check_fits, key_of, planned_seconds
from app.workers.jobs import JobRunner, Machine, explained
from mazepy.counting import Census, Plan, Tally, plan
from mazepy.counting.running.plans import SWEEP_BY_DEFAULT
from mazepy.counting.tables import Size, sizes_between
from mazepy.errors import MazeError, message_of
from mazepy.meeting import BOOK, Rule
from mazepy.messages import msg, sentence

SIZE_FIELDS = ("count-rows", "count-cols")
QUICK_SECONDS = 3  # a result from a link is checked at once, if that takes less


class Entry(NamedTuple):
    """A line in the list of counts."""

    plan: Plan
    census: Census | None
    percent: int
    is_running: bool = False


@dataclass
class CountsState:
    """The part of the session that the Count view and My work share."""

    counters: dict[str, Counter] = field(default_factory=dict)  # by key
    entries: dict[str, Entry] = field(default_factory=dict)
    choices: object = None  # the choices that gave `chosen` or `refusal`
    chosen: Counter | None = None
    refusal: str = ""
    in_link: tuple[Census | None, ...] = ()  # `SENT` and `RESULT`, when they were last written
    sent: dict[tuple[tuple[int, int], Rule], Census] = field(default_factory=dict)  # in links
    shared: Census | None = None  # the sent result that is shown
    doubted: Census | None = None  # a sent result that differs from the count made here


def plan_for(
    size: tuple[int, int], rule: Rule, method: str | None = None, charts: bool = False
) -> Plan:
    """Plan in small chunks, unless the count is too short to need resuming."""
    workers = 1 if size[0] * size[1] <= SWEEP_BY_DEFAULT else None
    return plan(*size, method, rule=rule, charts=charts, workers=workers)


class Counts:
    def __init__(self, session: Session, means: Means) -> None:
        self.means, self._session, self.state = means, session, session.part(CountsState)

    def update(self) -> None:
        """Follow the choices and the store, and keep the link's result in step with them."""
        self._follow_choices()
        kept = self.means.kept.all()
        for key, counter in self.state.counters.items():
            if key in kept and kept[key].fraction > counter.secured and not counter.running:
                counter.catch_up()
        self.state.entries = self._entries(kept)
        self._follow_link()

    def counter(self, planned: Plan) -> Counter:
        if (key := key_of(planned)) not in self.state.counters:
            self.state.counters[key] = Counter(planned, self.means)
        return self.state.counters[key]

    @property
    def running(self) -> Counter | None:
        return next((each for each in self.state.counters.values() if each.running), None)

    def start(self, counter: Counter) -> None:
        """Run one count at a time, since each may take all the workers."""
        check_fits(counter.plan, self.means.machine)
        for other in self.state.counters.values():
            if other is not counter:
                other.cancel()
        counter.start()

    def cancel(self) -> None:
        if self.running:
            self.running.cancel()

    def start_over(self) -> None:
        if self.state.chosen:
            self.state.chosen.forget()

    def results(self, size: tuple[int, int], rule: Rule) -> list[Census]:
        """Return what was counted here by any method, those with charts first."""
        found = [entry.census for entry in self.state.entries.values() if entry.census]
        alike = [each for each in found if ((each.rows, each.cols), each.rule) == (size, rule)]
        return sorted(alike, key=lambda census: census.by_cell is None)

    @property
    def own_result(self) -> Census | None:
        if not (chosen := self.state.chosen):
            return None
        results = self.results((chosen.plan.rows, chosen.plan.cols), chosen.plan.rule)
        return next((each for each in results if each.method == chosen.plan.method), None)

    @property
    def shown(self) -> Census | None:
        chosen = self.state.chosen
        if chosen and chosen.running and chosen.finished:
            return None
        return self.state.shared or self.own_result

    def choose(self, planned: Plan) -> None:
        """Put a count from the list into the form."""
        size, session = (planned.rows, planned.cols), self._session
        is_usual = plan_for(size, planned.rule).method == planned.method
        session.choose(SIZE, size)
        session.choose(METHOD, METHOD.default if is_usual else planned.method)
        session.choose(READING, planned.rule)
        session.choose(CHARTS, planned.charts and planned.method != "sweep")
        self._forget_typed_size()

    def choose_sent(self, census: Census) -> None:
        """Show a result that came in a link, even if it is too large to count in a tab."""
        self._session.choose(SIZE, (census.rows, census.cols))
        self._session.choose(READING, census.rule)
        self._forget_typed_size()

    def take_typed_size(self) -> None:
        """Make a size that can be read a setting. One that cannot stays in its fields."""
        with suppress(MazeError):
            self._session.choose(SIZE, self.typed_size())
            self._forget_typed_size()

    def typed_size(self) -> tuple[int, int]:
        session, (rows, cols) = self._session, self._session.settings[SIZE]
        return (
            session.number_in("count-rows", msg("rows"), rows),
            session.number_in("count-cols", msg("columns"), cols),
        )

    def _forget_typed_size(self) -> None:
        for name in SIZE_FIELDS:
            self._session.fields.pop(name, None)

    def _follow_choices(self) -> None:
        state, settings = self.state, self._session.settings
        typed = [self._session.fields.get(name) for name in SIZE_FIELDS]
        choices = settings[SIZE], settings[METHOD], settings[READING], settings[CHARTS], typed
        if choices == state.choices:
            return
        state.choices, state.doubted = choices, None
        method = None if settings[METHOD] == METHOD.default else settings[METHOD]
        try:
            planned = plan_for(self.typed_size(), settings[READING], method, settings[CHARTS])
            check_fits(planned, self.means.machine)
            state.chosen, state.refusal = self.counter(planned), ""
            self.means.pool.warm_up(1)
        except MazeError as error:
            state.chosen, state.refusal = None, sentence(message_of(error))

    def _follow_link(self) -> None:
        """List each result that came in a link, until the same count has been made here."""
        state, settings = self.state, self._session.settings
        linked = settings[SENT], settings[RESULT]
        for census in linked:
            if census and census not in state.in_link:
                state.sent[(census.rows, census.cols), census.rule] = census
        own, was_shared, chosen = self.own_result, state.shared, (settings[SIZE], settings[READING])
        if own and (sent := state.sent.get(chosen)):
            if not _agree(own, sent):
                state.doubted = state.sent.pop(chosen)
            elif own.by_cell or not settings[CHARTS]:
                del state.sent[chosen]
        state.shared = state.sent.get(chosen)
        others = [each for each in state.sent.values() if each != state.shared]
        state.in_link = others[-1] if others else None, state.shared or own
        if linked != state.in_link:
            self._session.choose(SENT, state.in_link[0])
            self._session.choose(RESULT, state.in_link[1])
            self.means.changed()  # so that the address is written
        is_new = state.shared and state.shared != was_shared
        if is_new and state.chosen and self._is_quick(state.chosen):
            self.start(state.chosen)

    def _is_quick(self, counter: Counter) -> bool:
        return (
            not self.running and planned_seconds(counter.plan, self.means.machine) < QUICK_SECONDS
        )

    def _entries(self, kept: dict[str, Tally]) -> dict[str, Entry]:
        """List the counts, smallest first, with those that are only in this page's memory."""
        entries = {key: self._entry(key, tally) for key, tally in kept.items()}
        for key, counter in self.state.counters.items():
            if counter.running:
                census = counter.finished.census() if counter.finished else None
                entries[key] = Entry(counter.plan, census, int(100 * counter.fraction), True)
            elif counter.finished:
                entries[key] = self._entry(key, counter.finished)
            elif counter.is_paused:
                entries[key] = Entry(counter.plan, None, int(100 * counter.secured))
        return dict(sorted(entries.items(), key=lambda item: _place(item[1].plan)))

    def _entry(self, key: str, tally: Tally) -> Entry:
        if tally.fraction < 1:
            return Entry(tally.plan, None, int(100 * tally.fraction))
        known = self.state.entries.get(key)
        return Entry(tally.plan, (known and known.census) or tally.census(), 100)


def _agree(one: Census, other: Census) -> bool:
    """Compare the totals, and the charts too if both have them."""
    if (one.solvable, one.meeting) != (other.solvable, other.meeting):
        return False
    have_charts = one.by_cell and other.by_cell
    return not have_charts or (one.by_step, one.by_cell) == (other.by_step, other.by_cell)


def _place(planned: Plan) -> tuple[int, int, str, str]:
    reading = "" if planned.rule == BOOK else spell_reading(planned.rule)
    return planned.rows * planned.cols, planned.rows, reading, key_of(planned)


MOST_ROWS = 60


class SizeRow(NamedTuple):
    size: Size
    census: Census | None


class SizeTable:
    """A range of sizes. It shows the counts that are kept, and can count the others."""

    def __init__(self) -> None:
        self.rows: list[SizeRow] = []
        self.refusal = ""
        self.is_filling = False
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
        self.rows = [SizeRow(size, found[0] if found else None) for size, found in results.items()]

    def fill(self, counts: Counts) -> None:
        """Count the missing sizes in turn, until one is cancelled or fails."""

        async def count_in_turn() -> None:
            for counter in map(counts.counter, self.missing):
                if not counter.finished:
                    counts.start(counter)
                await counter.runner.wait()
                if not counter.finished:
                    self.refusal = counter.note if counter.failed else self.refusal
                    return

        def end(error: Exception | None) -> None:
            self.is_filling = False
            self.refusal = explained(error) if error else self.refusal

        if not self.is_filling:
            self.is_filling = True
            JobRunner(counts.means.changed).start(count_in_turn, end)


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
