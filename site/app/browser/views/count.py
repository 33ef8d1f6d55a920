"""The Count view's controls: the form that starts a count, and the result with its charts."""

import asyncio
from functools import lru_cache

import js

from app import words
from app.browser import dom
from app.browser.device import InBuffers
from app.browser.page import Page, Panel
from app.browser.views.count_cards import Diagnosing, KeptList, SizeTablePanel, breakable
from app.browser.views.meet import Departure, watch_example
from app.browser.views.rule_fields import RuleFields
from app.views.count import CHARTS, METHOD, READING, SIZE
from app.views.count.counter import Counter, Kept, Means, check_fits, planned_seconds
from app.views.count.counts import SIZE_FIELDS, Counts, plan_for
from app.views.count.examples import wish_for
from app.workers.jobs import Machine
from mazepy.counting import Census
from mazepy.counting.running.plans import may_meet
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import Message, msg, plural

METHOD_NAMES = {"sweep": msg("the sweep"), "frontier": msg("the frontier method")}
LONG_NUMBER = 10**60  # above this, the totals are in smaller type
LONG_IN_A_CELL = 10**6  # from this on, the heat map shows percentages
HEAT_EXPONENT = 0.6  # below 1, so that a cell with few meetings still has a tint


class Controls(Panel):
    def __init__(self, page: Page) -> None:
        means = Means(page.pool, page.machine, Kept(page.store), page.changed, new_store=InBuffers)
        self._counts = Counts(page.session, means)
        self._departure = page.session.part(Departure)
        kinds = _Form, _Result, Diagnosing, SizeTablePanel, KeptList
        self._parts = [kind(page, self._counts) for kind in kinds]
        page.on(js.window, "storage", lambda _: None)  # Another tab has counted: render again.

    def update(self) -> None:
        self._counts.update()
        if (scroll := self._departure.scroll) is not None:
            self._departure.scroll = None
            asyncio.get_running_loop().call_soon(js.scrollTo, 0, scroll)  # once it is rendered
        for part in self._parts:
            part.update()

    def render(self) -> None:
        for part in self._parts:
            part.render()


class _Form(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, session = page, counts, page.session
        self._rule = RuleFields(page, "count-", lambda rule: session.choose(READING, rule))
        page.keep_fields(*SIZE_FIELDS)
        for name in SIZE_FIELDS:
            page.on(name, "input", lambda _: counts.take_typed_size())
        page.on("count-method", "input", lambda event: session.choose(METHOD, event.target.value))
        page.on("count-charts", "input", lambda event: session.choose(CHARTS, event.target.checked))
        page.on_submit("count-form", self._start)
        page.on_click("count-add-charts", self._add_charts)
        page.on_click("count-cancel", counts.cancel)
        page.on_click("count-forget", counts.start_over)

    def render(self) -> None:
        settings, state = self._page.session.settings, self._counts.state
        counter = state.chosen
        for name, side in zip(SIZE_FIELDS, settings[SIZE], strict=True):
            self._page.put_field(name, side)
        dom.put("count-method", value=settings[METHOD])
        is_sweep = counter is not None and counter.plan.method == "sweep"
        dom.put("count-charts", checked=is_sweep or settings[CHARTS], disabled=is_sweep)
        self._rule.render(settings[READING])
        is_running = counter is not None and counter.running
        is_paused = counter is not None and counter.is_paused
        dom.put("count-start", disabled=is_running or not counter, textContent=_label(counter))
        dom.put("count-cancel", disabled=not self._counts.running)
        dom.put("count-forget", hidden=not (is_paused and counter and not counter.finished))
        fraction = counter.fraction if counter else 0
        dom.put("count-progress", hidden=not (is_running or is_paused), value=fraction)
        dom.put_text("count-status", self._status(counter) if counter else "")
        dom.put_text("count-note", counter.note if counter else state.refusal)

    def _status(self, counter: Counter) -> Message:
        method, left = METHOD_NAMES[counter.plan.method], words.duration(counter.seconds_left)
        done, kept = int(100 * counter.fraction), int(100 * counter.secured)
        if counter.running and self._page.pool.is_starting:
            return msg("Starting a worker…")
        if counter.running and done > kept + 1:
            return msg(
                "{done}% done, {time} left. Cancelling now would keep {kept}%.",
                done=done,
                time=left,
                kept=kept,
            )
        if counter.running:
            return msg("{done}% done, {time} left.", done=done, time=left)
        if counter.is_paused:
            return msg("Paused with {kept}% kept, and {time} left.", kept=kept, time=left)
        if counter.finished:
            seconds = counter.finished.seconds
            return msg("Counted in {seconds:,.2f} s, by {method}.", seconds=seconds, method=method)
        whole = words.duration(planned_seconds(counter.plan, self._page.machine))
        return msg("This will take {time}, by {method}.", time=whole, method=method)

    def _start(self) -> None:
        self._counts.update()  # the choices may have changed within this frame
        if self._counts.state.chosen:
            self._counts.start(self._counts.state.chosen)

    def _add_charts(self) -> None:
        self._page.session.choose(CHARTS, True)
        self._start()


def _label(counter: Counter | None) -> Message:
    if counter and counter.failed:
        return msg("Try again")
    if counter and counter.is_paused:
        return msg("Resume")
    return msg("Count again") if counter and counter.finished else msg("Count")


class _Result(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts = page, counts
        page.on("charts", "click", self._open_clicked)
        page.on_click("count-example", lambda: self._open(plays=True))
        page.on_click("count-longest", self._open_longest)

    def render(self) -> None:
        census, state = self._counts.shown, self._counts.state
        _render_charts(census, is_shared=state.shared is not None)
        has_mazes = (
            census is not None and census.meeting > 0 and _is_drawable(census, self._page.machine)
        )
        has_charts = bool(census and census.by_step)
        dom.put("count-more", hidden=not has_mazes)
        dom.put("count-longest", hidden=not has_charts)
        is_running = state.chosen is not None and state.chosen.running
        dom.put("count-add-charts", hidden=has_charts, disabled=is_running)
        dom.put_text("count-check", self._check(census) if census else "")

    def _check(self, census: Census) -> str:
        """Set the result beside a shared one that differed, or beside the other method's."""
        if doubted := self._counts.state.doubted:
            return msg(
                "The link's result was wrong: it gave {meeting:,} meeting and {solvable:,} "
                "solvable, or other charts. This one was counted here.",
                meeting=doubted.meeting,
                solvable=doubted.solvable,
            )
        results = self._counts.results((census.rows, census.cols), census.rule)
        if not (other := next((each for each in results if each.method != census.method), None)):
            return ""
        return msg(
            "Counted here by {method}: {meeting:,} meeting and {solvable:,} solvable.",
            method=METHOD_NAMES[other.method],
            meeting=other.meeting,
            solvable=other.solvable,
        )

    def _open_clicked(self, event: dom.Event) -> None:
        if wanted := _clicked(event):
            self._open(*wanted, plays=False)

    def _open_longest(self) -> None:
        if (census := self._counts.shown) and census.by_step:
            self._open(max(census.by_step), plays=True)

    def _open(self, step: int | None = None, cell: Cell | None = None, *, plays: bool) -> None:
        census, chosen = self._counts.shown, self._counts.state.chosen
        if census and _is_drawable(census, self._page.machine):
            wish = wish_for(census, step, cell, chosen.finished if chosen else None)
            watch_example(self._page, wish, plays=plays)
        else:
            raise MazeError(msg("a tab cannot pick examples of this size; use the command line"))


@lru_cache(maxsize=1)
def _is_drawable(census: Census, machine: Machine) -> bool:
    """Drawing examples costs about as much as charts do."""
    try:
        check_fits(plan_for((census.rows, census.cols), census.rule, charts=True), machine)
    except MazeError:
        return False
    return True


def _render_charts(census: Census | None, *, is_shared: bool) -> None:
    dom.put("count-empty", hidden=census is not None)
    dom.put("charts", hidden=not (census and census.by_step))
    dom.fill(
        "count-result", (census, is_shared), lambda: _totals(census, is_shared) if census else ()
    )
    dom.by_id("count-result").classList.toggle("long", bool(census and census.grids > LONG_NUMBER))
    if census and (by_step := census.by_step) and (by_cell := census.by_cell):
        dom.fill("by-step", by_step, lambda: _bars(by_step))
        dom.fill("by-cell", by_cell, lambda: _cells(by_cell))
        dom.by_id("by-cell").style.setProperty("--cols", census.cols)


def _clicked(event: dom.Event) -> tuple[int | None, Cell | None] | None:
    """Return the step or the cell whose button was clicked."""
    button = event.target.closest("button")
    if not button:
        return None
    first, *second = map(int, button.value.split(","))
    return (None, (first, second[0])) if second else (first, None)


def _totals(census: Census, is_shared: bool) -> list[dom.Element]:
    share = words.share(census.meeting, census.solvable)
    meeting = msg("in which the walkers meet: {share} of the solvable", share=share)
    if not may_meet(census.rows, census.cols, census.rule):
        meeting = msg("meetings: where rows + columns is odd, the walkers can only pass each other")
    solvable = msg("solvable: {share} of all", share=words.share(census.solvable, census.grids))
    grids = msg("grids of {size}", size=words.size(census.rows, census.cols))
    totals = (census.meeting, meeting), (census.solvable, solvable), (census.grids, grids)
    figures = [dom.make("p", dom.make("strong", *breakable(n)), " ", text) for n, text in totals]
    shared = msg("Shared by a link, and not yet counted here.")
    return [*figures, dom.make("p", shared, class_="shared")] if is_shared else figures


def _bars(by_step: dict[int, int]) -> list[dom.Element]:
    bars, most = [], max(by_step.values())
    for step, mazes in sorted(by_step.items()):
        parts = (msg("Step {step}", step=step), dom.make("i"), f"{mazes:,}")
        bar = dom.make("button", *(dom.make("span", part, " ") for part in parts), value=step)
        bar.style.setProperty("--share", mazes / most)
        bars.append(bar)
    return bars


def _cells(by_cell: tuple[tuple[int, ...], ...]) -> list[dom.Element]:
    buttons, most, total = [], max(map(max, by_cell)), sum(map(sum, by_cell))
    for row, counts in enumerate(by_cell):
        for col, mazes in enumerate(counts):
            label = plural(
                "{count:,} meeting at {cell}",
                "{count:,} meetings at {cell}",
                mazes,
                cell=(row, col),
            )
            button = dom.make(
                "button",
                _brief(mazes, total, most),
                value=f"{row},{col}",
                aria_label=label,
                title=label,
            )
            button.disabled = not mazes
            button.style.setProperty("--share", (mazes / most) ** HEAT_EXPONENT)
            buttons.append(button)
    return buttons


def _brief(mazes: int, total: int, most: int) -> str:
    return f"{mazes:,}" if most < LONG_IN_A_CELL or not mazes else f"{100 * mazes / total:.2g}%"
