"""The table of sizes with its plot, and the list of counts that are kept."""

from collections.abc import Callable, Sequence

from app import words
from app.browser import device, dom
from app.browser.page import Page, Panel
from app.browser.views.count.counting import breakable
from app.state.settings import whole_number
from app.views.count.choices import GROWING, UP_TO
from app.views.count.counts import Counts, Entry, Row, Table
from mazepy import narration
from mazepy.counting import Census, tables
from mazepy.meeting import BOOK
from mazepy.messages import msg

MOST_LABELLED = 12  # columns of the plot; more have no room for their figures


class SizeTable(Panel):
    def __init__(self, page: Page, counts: Counts) -> None:
        self._page, self._counts, self._table = page, counts, page.session.part(Table)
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


def _table_row(row: Row) -> dom.Element:
    size, census = dom.make("th", words.size(*row.size), scope="row"), row.census
    if census is None:
        return dom.make(
            "tr", size, dom.make("td", msg("not counted yet"), colspan=3, class_="note")
        )
    numbers = (dom.make("td", *breakable(each)) for each in (census.solvable, census.meeting))
    return dom.make(
        "tr", size, *numbers, dom.make("td", words.share(census.meeting, census.solvable))
    )


def _columns(rows: list[Row], by_cols: bool) -> list[dom.Element]:
    columns, is_roomy = [], len(rows) <= MOST_LABELLED
    for (height, width), census in rows:
        side, share = width if by_cols else height, tables.share(census) if census else 0
        figure = f"{share:.0%}" if census and is_roomy else ""
        label = str(side) if is_roomy or side % 5 == 0 else ""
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
        # A running count's percentage is left out, so that its buttons are not forever replaced.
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
