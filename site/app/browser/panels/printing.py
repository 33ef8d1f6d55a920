"""Printing: this maze as a worksheet, or a booklet of new ones."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import js

from app import words
from app.browser import device, dom
from app.browser.location import site_address
from app.browser.page import Page, Panel
from app.browser.panels.generating import any_seed
from app.state.walls import is_square
from app.workers.frames import MOST_QUICK_WORK
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.messages import msg, sentence

if TYPE_CHECKING:
    from mazepy.drawing.shapes import Figure
    from mazepy.printing.booklet import SetRequest
    from mazepy.printing.layout import Design

MOST_QUICK_CELLS = 20 * MOST_QUICK_WORK  # a sheet is drawn once, so it may take longer than a frame

_TASK = "print"
_PDF_NAME = "mazes.pdf"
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
_SIZES = {"round": {"print-rows": "12"}, "triangle": {"print-cols": "28"}}  # these fill a page too
_LETTER_REGIONS = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


class Printing(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._is_prepared = False  # for the printing that the dialog began
        self._problem = ""  # with what is typed in the dialog
        self._style = js.CSSStyleSheet.new()
        js.document.adoptedStyleSheets.push(self._style)
        if js.navigator.language.partition("-")[2] in _LETTER_REGIONS:
            page.session.fields["print-paper"] = "letter"
        page.keep_fields(*_DEFAULTS, "print-key", "print-plain")
        page.on_click("print", self._open)
        page.on_submit("print-form", lambda: self._start(self._print))
        page.on_click("print-pdf", lambda: self._start(self._download))
        page.on_click("print-close", lambda: dom.by_id("print-dialog").close())
        page.on(js.window, "beforeprint", lambda _: self._before_printing())
        page.on(js.window, "afterprint", lambda _: self._after_printing())

    def render(self) -> None:
        for name, default in self._defaults.items():
            self._page.put_field(name, default)
        is_round = self._tiling == "round"
        dom.put_text("print-rows-label", msg("Rings") if is_round else msg("Rooms down"))
        for name in ("print-cols-field", "print-mask-field"):
            dom.put(name, hidden=is_round)
        dom.put("print-this", hidden=self._field("print-what") != "this")
        dom.put("print-set", hidden=self._field("print-what") == "this")
        dom.put("print-pdf", hidden=bool(words.language.catalogue))  # it has only Western letters
        dom.put("print-problem", hidden=not self._problem)
        dom.put_text("print-problem", self._problem)

    @property
    def _tiling(self) -> str | None:
        """A set has the tiling of the maze on the board. Squares are the command's default."""
        maze = self._session.maze
        return None if isinstance(maze, Maze) or is_square(maze) else maze.tiling.name

    @property
    def _defaults(self) -> dict[str, str]:
        return _DEFAULTS | _SIZES.get(self._tiling or "", {})

    def _field(self, name: str) -> str:
        return self._session.fields.get(name, self._defaults[name])

    def _number(self, name: str, meaning: str) -> int:
        return self._session.number_in(name, meaning, int(self._defaults[name] or 0))

    def _open(self) -> None:
        self._problem = ""
        dom.by_id("print-dialog").showModal()

    def _start(self, deliver: Callable[[list[Figure]], Awaitable[None]]) -> None:
        """A choice that is refused, at once or later, is told in the dialog, to be put right."""
        dialog = dom.by_id("print-dialog")

        async def run() -> None:
            try:
                request = None if self._field("print-what") == "this" else self._request()
                dialog.close()
                pages = await (self._booklet(request) if request else self._this_maze())
            except MazeError as error:
                self._open()
                self._problem = sentence(message_of(error))
            else:
                await deliver(pages)

        self._page.tasks.run(_TASK, msg("Preparing the pages…"), run)

    async def _print(self, pages: list[Figure]) -> None:
        self._is_prepared = True
        self._show(pages)
        js.print()

    async def _download(self, pages: list[Figure]) -> None:
        from app.views.worksheets import as_pdf

        device.download(_PDF_NAME, await self._page.pool.call(as_pdf, pages))

    def _design(self) -> Design:
        from mazepy.printing.layout import Design

        is_full = not self._session.fields.get("print-plain")
        return Design(
            self._field("print-paper"),
            has_name_line=is_full,
            has_footer=is_full,
            has_code=is_full,
            words=words.worded,
            is_right_to_left=words.language.is_right_to_left,
        )

    def _request(self) -> SetRequest:
        from mazepy.printing.booklet import SetRequest, check_request

        has_seed, is_round = bool(self._field("print-seed")), self._tiling == "round"
        request = SetRequest(
            self._number("print-rows", msg("rows")),
            None if is_round else self._number("print-cols", msg("columns")),
            self._number("print-count", msg("the number of mazes")),
            self._number("print-seed", msg("the seed")) if has_seed else any_seed(),
            self._field("print-difficulty"),
            mask=None if is_round else self._field("print-mask") or None,
            tiling=self._tiling,
        )
        check_request(request)
        return request

    async def _this_maze(self) -> list[Figure]:
        from app.views.worksheets import sheet_and_key, task_of
        from mazepy.printing.layout import lay_out

        task = task_of(self._session, site_address())
        has_key = bool(self._session.fields.get("print-key"))
        if len(task.maze.cells) <= (MOST_QUICK_WORK if has_key else MOST_QUICK_CELLS):
            sheets, keys = sheet_and_key(task, has_key)
        else:
            sheets, keys = await self._page.pool.call(sheet_and_key, task, has_key)
        return lay_out(sheets + keys, self._design())

    async def _booklet(self, request: SetRequest) -> list[Figure]:
        from app.views.worksheets import booklet
        from mazepy.printing.booklet import booklet_pages

        def report(share: float) -> None:
            self._page.tasks.report(_TASK, msg("Choosing mazes: {share:.0%}", share=share))

        sheets = await self._page.pool.call(booklet, request, site_address(), progress=report)
        self._session.tell(msg("This set has the seed {seed}.", seed=request.seed))
        return booklet_pages(request, sheets, self._design(), int(self._field("print-per-page")))

    def _before_printing(self) -> None:
        """The browser's own Print gets the pupil's sheet alone, whatever the dialog last held."""
        if self._is_prepared or self._session.question is None:  # Count prints as it stands
            return
        from app.views.worksheets import task_of
        from mazepy.printing.layout import lay_out
        from mazepy.printing.sheets import worksheet

        sheet = worksheet(task_of(self._session, site_address()))
        self._show(lay_out([sheet], self._design()))

    def _after_printing(self) -> None:
        self._is_prepared = False

    def _show(self, pages: list[Figure]) -> None:
        from mazepy.printing import html

        self._style.replaceSync(html.style(pages))
        dom.by_id("worksheet").innerHTML = html.body(pages)  # which has escaped all text
