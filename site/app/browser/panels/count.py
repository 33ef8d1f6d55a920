"""The Count view: the size, the run, and its result."""

import js

from app import words
from app.browser import dom
from app.browser.page import Page
from app.browser.panels import charts
from app.counter import Counter, Machine
from mazepy.counting import Census, plan
from mazepy.errors import MazeError
from mazepy.narration import counted

ASSUMED_GIGABYTES = 4  # where the browser does not tell
SPARE_SHARE = 0.3  # of the device's memory


class CountPanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        gigabytes = getattr(js.navigator, "deviceMemory", ASSUMED_GIGABYTES)
        self._machine = Machine(
            js.navigator.hardwareConcurrency or 1, int(gigabytes * SPARE_SHARE * 2**30)
        )
        self._order: tuple[tuple[int, int], str] | None = None  # the size and the method
        self._counter: Counter | None = None
        self._refusal = ""
        self._charted: Census | None = None
        page.on("count-form", "input", lambda _: self._read_form())
        page.on("count-form", "submit", self._start)
        page.on_click("count-cancel", lambda: self._counter.cancel() if self._counter else None)
        page.on_click("count-forget", lambda: self._counter.forget() if self._counter else None)
        page.on("charts", "click", self._open_example)

    def render(self) -> None:
        if self._page.session.settings.view != "count":
            return
        self._follow_settings()
        counter = self._counter
        is_running = counter is not None and counter.running
        is_paused = (
            counter is not None and not (is_running or counter.census) and counter.fraction > 0
        )
        dom.put("count-size", disabled=is_running)
        label = "Try again" if counter and counter.failed else "Resume" if is_paused else "Count"
        dom.put("count-start", disabled=is_running or not counter, textContent=label)
        dom.put("count-cancel", disabled=not is_running)
        dom.put("count-forget", hidden=not is_paused)
        dom.put(
            "count-progress",
            hidden=not (is_running or is_paused),
            value=counter.fraction if counter else 0,
        )
        dom.put_text("count-status", self._status(counter) if counter else "")
        dom.put_text("count-note", counter.note if counter else self._refusal)
        census = counter.census if counter else None
        if census != self._charted:
            self._charted = census
            charts.show(census)

    def _status(self, counter: Counter) -> str:
        workers = counted(self._machine.workers_for(counter.plan), "worker")
        how = f"by the {counter.plan.method} method on {workers}"
        if counter.census:
            return f"Counted in {counter.seconds:,.2f} s, {how}."
        left = words.duration(counter.seconds_left)
        if counter.running or counter.fraction:
            return f"{int(100 * counter.fraction)}% done, {left} left, {how}."
        return f"This will take {left}, {how}."

    def _read_form(self) -> None:
        try:
            size = dom.whole_number("count-rows", "rows"), dom.whole_number("count-cols", "columns")
        except MazeError as error:
            self._counter, self._refusal = None, words.sentence(str(error))
            return
        self._page.session.choose(size=size, method=dom.by_id("count-method").value)
        self._plan()

    def _follow_settings(self) -> None:
        settings = self._page.session.settings
        if self._order != (settings.size, settings.method):
            dom.put("count-rows", value=str(settings.size[0]))
            dom.put("count-cols", value=str(settings.size[1]))
            dom.put("count-method", value=settings.method)
            self._plan()
            if self._counter:
                self._page.pool.warm_up(self._machine.workers_for(self._counter.plan))

    def _plan(self) -> None:
        page, settings = self._page, self._page.session.settings
        self._order = settings.size, settings.method
        if self._counter:
            self._counter.cancel()
        try:
            planned = plan(*settings.size, None if settings.method == "auto" else settings.method)
            self._counter = Counter(
                planned, page.pool, self._machine, dom.LocalStore(), page.refresh
            )
        except MazeError as error:
            self._counter, self._refusal = None, words.sentence(str(error))

    def _start(self, event: dom.Event) -> None:
        event.preventDefault()
        self._follow_settings()
        if self._counter:
            self._counter.start()

    def _open_example(self, event: dom.Event) -> None:
        page, counter, wanted = self._page, self._counter, charts.clicked(event)
        if not (counter and wanted):
            return

        async def find() -> None:
            maze = await counter.example(*wanted)
            page.session.open(
                maze, page.session.settings._replace(view="meet", hands=("right", "right"))
            )
            dom.by_id("tab-meet").focus()

        page.run("maze", "Finding such a maze…", find)
