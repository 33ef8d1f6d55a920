"""Printing: this maze as a worksheet, or a booklet of new ones."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

import js

from app.browser import dom, files
from app.browser.location import site_address
from app.browser.page import Page, Panel
from app.browser.panels.generating import any_seed
from app.browser.workers import libraries
from app.words import worded
from app.workers.jobs import MOST_QUICK_WORK
from app.workers.pool import WorkerError
from mazepy.messages import msg

if TYPE_CHECKING:
    from mazepy.printing.layout import Pages

IDLE_SECONDS = 1
MOST_QUICK_CELLS = 20 * MOST_QUICK_WORK  # a sheet is drawn once, so it may take longer than a frame

_TASK = "print"
_DEFAULTS = {
    "print-what": "this",
    "print-rows": "20",
    "print-cols": "16",
    "print-count": "10",
    "print-difficulty": "medium",
    "print-mask": "",
    "print-per-page": "1",
    "print-seed": "",
    "print-paper": "a4",
}
_LETTER_REGIONS = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


class Printing(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._prepared: Pages | None = None  # for the printing that the dialog began
        self._is_loaded = False
        self._style = js.CSSStyleSheet.new()
        js.document.adoptedStyleSheets.push(self._style)
        if js.navigator.language.partition("-")[2] in _LETTER_REGIONS:
            page.session.fields["print-paper"] = "letter"
        page.keep_fields(*_DEFAULTS, "print-key")
        page.on_click("print", lambda: dom.by_id("print-dialog").showModal())
        page.on_submit("print-form", self._start)
        page.on_click("print-close", lambda: dom.by_id("print-dialog").close())
        page.on(js.window, "beforeprint", lambda _: self._before_printing())
        page.on(js.window, "afterprint", lambda _: self._after_printing())
        self._loading = asyncio.ensure_future(self._load_ahead(IDLE_SECONDS))

    def render(self) -> None:
        for name, default in _DEFAULTS.items():
            self._page.put_field(name, default)
        dom.put("print-this", hidden=self._field("print-what") != "this")
        dom.put("print-set", hidden=self._field("print-what") == "this")

    def _field(self, name: str) -> str:
        return self._session.fields.get(name, _DEFAULTS[name])

    def _number(self, name: str, meaning: str) -> int:
        return self._session.number_in(name, meaning, int(_DEFAULTS[name] or 0))

    async def _load_ahead(self, delay: float) -> None:
        """The browser's own Print cannot wait, so what a sheet needs is fetched ahead of it."""
        await asyncio.sleep(delay)
        with suppress(WorkerError):
            await self._load()

    async def _load(self) -> None:
        await files.load_rest()
        if find_spec("qrcodegen") is None:
            libraries.install("qrcodegen", await files.fetch_bytes("library-qrcodegen.zip"))
        self._is_loaded = True

    def _start(self) -> None:
        dom.by_id("print-dialog").close()
        prepare = self._this_maze if self._field("print-what") == "this" else self._booklet

        async def run() -> None:
            self._prepared = await prepare()
            self._show(self._prepared)
            js.print()

        self._page.tasks.run(_TASK, msg("Preparing the pages…"), run)

    async def _this_maze(self) -> Pages:
        from app.views.worksheets import sheet_and_key, task_of
        from mazepy.printing.layout import lay_out

        await self._load()
        task = task_of(self._session, site_address())
        has_key = bool(self._session.fields.get("print-key"))
        if len(task.maze.cells) <= (MOST_QUICK_WORK if has_key else MOST_QUICK_CELLS):
            sheets = sheet_and_key(task, has_key)
        else:
            with self._page.pool.lease() as worker:
                sheets = await worker.call(sheet_and_key, task, has_key)
        return lay_out(*sheets, paper=self._field("print-paper"), words=worded)

    async def _booklet(self) -> Pages:
        from app.views.worksheets import booklet
        from mazepy.printing.booklet import keys_per_page
        from mazepy.printing.layout import lay_out
        from mazepy.printing.sets import SetRequest, check_request

        def report(share: float) -> None:
            self._page.tasks.report(_TASK, msg("Choosing mazes: {share:.0%}", share=share))

        has_seed = bool(self._field("print-seed"))
        request = SetRequest(
            self._number("print-rows", msg("rows")),
            self._number("print-cols", msg("columns")),
            self._number("print-count", msg("the number of mazes")),
            self._number("print-seed", msg("the seed")) if has_seed else any_seed(),
            self._field("print-difficulty"),
            mask=self._field("print-mask") or None,
        )
        check_request(request)
        with self._page.pool.lease() as worker:
            sheets = await worker.call(booklet, request, site_address(), progress=report)
        self._session.tell(msg("This set has the seed {seed}.", seed=request.seed))
        per_page = int(self._field("print-per-page"))
        return lay_out(
            *sheets,
            paper=self._field("print-paper"),
            per_page=per_page,
            keys_per_page=keys_per_page(request, per_page),
            words=worded,
        )

    def _before_printing(self) -> None:
        """The browser's own Print gets the pupil's sheet alone, whatever the dialog last held."""
        if self._prepared or self._session.question is None:  # Count prints as it stands
            return
        if not self._is_loaded:  # the paper says to print again
            if self._loading.done():
                self._loading = asyncio.ensure_future(self._load_ahead(0))
            return
        from app.views.worksheets import task_of
        from mazepy.printing.layout import lay_out
        from mazepy.printing.sheets import worksheet

        sheet = worksheet(task_of(self._session, site_address()))
        self._show(lay_out([sheet], [], paper=self._field("print-paper"), words=worded))

    def _after_printing(self) -> None:
        self._prepared = None

    def _show(self, pages: Pages) -> None:
        self._style.replaceSync(pages.style)
        dom.by_id("worksheet").innerHTML = pages.body  # `lay_out` has escaped all text
