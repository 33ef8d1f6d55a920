"""The Count view's lower cards: someone's other number, a range of sizes, and kept counts."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app import words
from app.browser import device, dom
from app.browser.page import Page, Panel
from app.browser.views.meet import watch
from app.state.settings import whole_number
from app.views.count import GROWING, QUESTION, UP_TO, GivenCount
from app.views.count.counts import Counts, Entry, SizeRow, SizeTable
from app.workers.jobs import explained
from mazepy import narration
from mazepy.counting import Census, tables
from mazepy.counting.diagnosis import Diagnosis, diagnose, read_number
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.meeting import BOOK, Rule, meet
from mazepy.messages import msg, plural

TASK, FIELD = "diagnosis", "diagnose-number"
QUICK_CELLS = 25  # a link's question about a larger size waits for the button
MOST_LABELLED = 12  # columns of the plot; more have no room for their figures
LABEL_EVERY = 5  # columns, where there are more


@dataclass
class _Asked:
    question: GivenCount | None = None
    found: Diagnosis | None = None
    problem: str = ""


class Diagnosing(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, self._state = page, counts, page.session.part(_Asked)
        self._must_reveal = False
        page.keep_fields(FIELD)
        page.on_submit("diagnose-form", self._ask)
        page.on("diagnose-readings", "click", self._watch)
        page.on_click(
            "diagnose-code", lambda: page.tasks.run("code", msg("Opening…"), self._open_code)
        )

    def update(self) -> None:
        """Show a new answer, or take up a question that came with the address."""
        session = self._page.session
        if self._must_reveal:
            self._must_reveal = False
            asyncio.get_running_loop().call_soon(_reveal_answer)  # once it is rendered
        if (question := session.settings[QUESTION]) == self._state.question:
            return
        self._take(question)
        if question:
            rows, cols, number = question
            session.fields[FIELD] = str(number)
            if rows * cols <= QUICK_CELLS:
                self._answer(question, is_unasked=True)

    def render(self) -> None:
        found = self._state.found
        self._page.put_field(FIELD, "")
        dom.put_text("diagnose-problem", self._state.problem)
        dom.fill("diagnose-verdict", found, lambda: [found.verdict()] if found else [])
        dom.fill("diagnose-readings", found, lambda: _readings(found) if found else [])
        dom.put("diagnose-advice", hidden=found is None or found.fits)

    def _ask(self) -> None:
        session = self._page.session
        try:
            question = *self._counts.typed_size(), read_number(session.fields.get(FIELD, ""))
        except MazeError as error:
            session.choose(QUESTION, None)
            self._take(None, explained(error))
            self._must_reveal = True
        else:
            session.choose(QUESTION, question)
            self._take(question)
            self._answer(question)

    def _take(self, question: GivenCount | None, problem: str = "") -> None:
        self._page.tasks.cancel(TASK)
        self._state.question, self._state.found, self._state.problem = question, None, problem

    def _answer(self, question: GivenCount, *, is_unasked: bool = False) -> None:
        page, state = self._page, self._state

        def report(fraction: float) -> None:
            page.tasks.report(TASK, msg("Trying every reading… {done}%", done=int(100 * fraction)))

        async def work() -> None:
            try:
                state.found = await page.pool.call(diagnose, *question, progress=report)
            except MazeError as error:
                state.problem = explained(error)
            self._must_reveal = not is_unasked

        page.tasks.run(TASK, msg("Trying every reading…"), work, is_unasked=is_unasked)

    async def _open_code(self) -> None:
        """Open the user's last `meets`, or else the listing. Their own open program stays."""
        from app.views.code.choices import CODE, begin_program
        from mazepy.checking.answers import kinds_defined
        from mazepy.checking.listings import TITLES, listing

        session = self._page.session
        if session.settings[CODE] in (None, *map(listing, TITLES)):
            for key, work in self._page.works.all().items():
                if "meets" in kinds_defined(work.settings[CODE] or ""):
                    session.resume_program(key, work)
                    break
            else:
                begin_program(session, listing("meets"))
        dom.by_id("tab-code").click()

    def _watch(self, event: dom.Event) -> None:
        if self._state.found and (button := event.target.closest("button")):
            rule, maze = self._state.found.others[int(button.value)]
            watch(self._page, maze, rule, plays=True)


def _reveal_answer() -> None:
    """Scroll as little as is needed. If not all of it fits, the verdict matters most."""
    first_reading = dom.by_id("diagnose-readings").firstElementChild
    for element in (first_reading, dom.by_id("diagnose-verdict"), dom.by_id("diagnose-problem")):
        if element and element.textContent:
            element.scrollIntoView(block="nearest")


def _readings(found: Diagnosis) -> list[dom.Element]:
    """Fold away the readings that only add settings which make no difference at this size."""
    items = {rule: _reading(place, rule, maze) for place, (rule, maze) in enumerate(found.others)}
    shown = [items.pop(rule) for rule in found.plainest]
    folded = list(items.values())
    if not folded:
        return shown
    more = plural("{count} more reading", "{count} more readings", len(folded))
    return [*shown, dom.make("details", dom.make("summary", more), *folded)]


def _reading(place: int, rule: Rule, maze: Maze) -> dom.Element:
    facts = {"rows": maze.rows, "cols": maze.cols}
    if meet(maze, rule=rule).outcome == "meet":
        parting = msg("In a {rows} × {cols} maze they meet this way, but not by the book.", **facts)
    else:
        parting = msg("In a {rows} × {cols} maze they meet by the book, but not this way.", **facts)
    text = dom.make("p", narration.reading(rule), " ", dom.make("span", parting, class_="note"))
    return dom.make("div", text, dom.make("button", msg("Watch it"), value=place), class_="reading")


class SizeTablePanel(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, self._table = page, counts, page.session.part(SizeTable)
        page.keep_fields("table-last")
        page.on("table-last", "input", self._take_last)
        page.on("table-growing", "input", lambda e: page.session.choose(GROWING, e.target.value))
        page.on_submit("table-form", self._start)
        page.on_click("table-cancel", counts.cancel)
        page.on_click("table-csv", lambda: self._save("meetings.csv", tables.as_csv))
        page.on_click("table-b-file", lambda: self._save("meetings-b-file.txt", tables.as_b_file))

    def update(self) -> None:
        self._table.update(self._page.session, self._counts)

    def render(self) -> None:
        table, settings = self._table, self._page.session.settings
        dom.put("table-growing", value=settings[GROWING])
        self._page.put_field("table-last", settings[UP_TO])
        dom.put("table-start", disabled=table.is_filling or not table.missing)
        dom.put("table-cancel", hidden=not table.is_filling)
        dom.put_text("table-status", self._status() if table.missing else "")
        dom.put_text("table-problem", table.refusal)
        dom.put("table-result", hidden=not table.counted)
        by_cols = settings[GROWING] == "cols"
        dom.fill("table-rows", table.rows, lambda: map(_table_row, table.rows))
        dom.fill("table-plot", (table.rows, by_cols), lambda: _columns(table.rows, by_cols))

    def _status(self) -> str:
        if self._table.is_filling and (counter := self._counts.running):
            size = words.size(counter.plan.rows, counter.plan.cols)
            return msg(
                "Counting {size}: {done}% done.", size=size, done=int(100 * counter.fraction)
            )
        return msg(
            "The missing sizes will take {time}.", time=words.duration(self._table.seconds_left)
        )

    def _take_last(self, event: dom.Event) -> None:
        if (last := whole_number(event.target.value)) is not None:
            self._page.session.choose(UP_TO, last)
            self._page.session.fields.pop("table-last", None)

    def _start(self) -> None:
        self.update()  # the choices may have changed within this frame
        self._table.fill(self._counts)

    def _save(self, name: str, write: Callable[[Sequence[Census]], str]) -> None:
        device.download(name, write(self._table.counted).encode())
        self._page.session.tell_briefly(msg("Saved {file}.", file=name))


def _table_row(row: SizeRow) -> dom.Element:
    size, census = dom.make("th", words.size(*row.size), scope="row"), row.census
    if census is None:
        return dom.make(
            "tr", size, dom.make("td", msg("not counted yet"), colspan=3, class_="note")
        )
    numbers = (dom.make("td", *breakable(each)) for each in (census.solvable, census.meeting))
    return dom.make(
        "tr", size, *numbers, dom.make("td", words.share(census.meeting, census.solvable))
    )


def _columns(rows: list[SizeRow], by_cols: bool) -> list[dom.Element]:
    columns, is_roomy = [], len(rows) <= MOST_LABELLED
    for (height, width), census in rows:
        side, share = width if by_cols else height, tables.share(census) if census else 0
        figure = f"{share:.0%}" if census and is_roomy else ""
        label = str(side) if is_roomy or side % LABEL_EVERY == 0 else ""
        column = dom.make("div", dom.make("span", figure), dom.make("i"), dom.make("span", label))
        column.style.setProperty("--share", share)
        columns.append(column)
    return columns


class KeptList(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._counts = counts
        page.on("kept-rows", "click", self._act)
        page.on("sent-rows", "click", self._show_sent)

    def render(self) -> None:
        entries = self._counts.state.entries
        sent = [*self._counts.state.sent.values()]
        dom.put("kept", hidden=not (entries or sent))
        dom.fill("sent-rows", sent, lambda: [_sent_row(*item) for item in enumerate(sent)])
        # Leave out a running count's percentage, or each change would replace its buttons.
        shown = {
            key: each._replace(percent=0) if each.is_running else each
            for key, each in entries.items()
        }
        dom.fill("kept-rows", shown, lambda: [_kept_row(*item) for item in shown.items()])

    def _show_sent(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._counts.choose_sent([*self._counts.state.sent.values()][int(button.value)])
            dom.by_id("count-rows").focus()

    def _act(self, event: dom.Event) -> None:
        button = event.target.closest("button")
        if not button or not (entry := self._counts.state.entries.get(button.value)):
            return
        if button.name == "forget":
            self._counts.counter(entry.plan).forget()
            dom.by_id("count-start").focus(preventScroll=True)
        else:
            self._counts.choose(entry.plan)
            dom.by_id("count-rows").focus()


def _sent_row(place: int, census: Census) -> dom.Element:
    show = dom.make("button", words.size(census.rows, census.cols), value=place, class_="inline")
    numbers = (dom.make("td", *breakable(n)) for n in (census.solvable, census.meeting))
    how = dom.make("td", msg("From a link"))
    return dom.make("tr", dom.make("th", show, scope="row"), how, *numbers, dom.make("td"))


def _kept_row(key: str, entry: Entry) -> dom.Element:
    plan, size = entry.plan, words.size(entry.plan.rows, entry.plan.cols)
    how: list[str] = [msg("Sweep") if plan.method == "sweep" else msg("Frontier")]
    if plan.charts and plan.method != "sweep":
        how = [msg("Frontier, with charts")]
    if plan.rule != BOOK:
        how.append(dom.make("p", narration.reading(plan.rule), class_="note"))
    if entry.is_running:
        found = [dom.make("td", msg("Counting…"), colspan=2)]
    elif entry.census:
        found = [
            dom.make("td", *breakable(n)) for n in (entry.census.solvable, entry.census.meeting)
        ]
    else:
        found = [dom.make("td", msg("Paused at {done}%", done=entry.percent), colspan=2)]
    label = msg("Forget this {size} count", size=size)
    forget = dom.make(
        "button", "×", value=key, name="forget", class_="quiet icon", aria_label=label, title=label
    )
    forget.disabled = entry.is_running
    show = dom.make("button", size, value=key, class_="inline")
    return dom.make(
        "tr",
        dom.make("th", show, scope="row"),
        dom.make("td", *how),
        *found,
        dom.make("td", forget),
    )


def breakable(number: int) -> list[dom.Element]:
    """Write a number in full, letting a line break after any comma."""
    groups = f"{number:,}".replace(",", ", ").split()
    return [piece for group in groups for piece in (group, dom.make("wbr"))]
