"""Taking a maze away: as a file, or printed as a worksheet."""

import js

from app.browser import device, dom
from app.browser.page import Page, Panel
from app.workers import jobs
from mazepy.formats import EXTENSIONS, Written, render
from mazepy.messages import msg, paragraph, sentence


class Saving(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._sheet: Written | None = None  # made ahead of the printing that is under way
        page.keep_fields("format", "with-answer")
        for name in ("save", "save-instead"):
            page.on_click(name, lambda: dom.by_id("save-dialog").showModal())
        page.on_click("download", lambda: page.tasks.run("file", msg("Saving…"), self._download))
        page.on_click("print", lambda: page.tasks.run("file", msg("Preparing…"), self._print))
        page.on(js.window, "beforeprint", lambda _: self._lay_out_sheet())
        page.on(js.window, "afterprint", lambda _: self._clear_sheet())

    async def _written(self, format_name: str) -> Written:
        question, maze = self._session.question, self._session.maze
        if question and self._session.fields.get("with-answer"):
            if jobs.is_quick(question):
                return jobs.export_answer(question, format_name)
            with self._page.pool.lease() as worker:
                return await worker.call(jobs.export_answer, question, format_name)
        if len(maze.cells) <= jobs.MOST_QUICK_WORK:
            return render(maze, format_name)
        with self._page.pool.lease() as worker:
            return await worker.call(render, maze, format_name)

    async def _download(self) -> None:
        maze, extension = self._session.maze, self._session.fields.get("format", ".txt")
        written = await self._written(EXTENSIONS[extension])
        filename = f"maze-{maze.rows}x{maze.cols}{extension}"
        device.download(filename, written.data)
        saved = msg("Saved {file}.", file=filename)
        if written.lost:
            self._session.warn(paragraph(saved, *map(sentence, written.lost)))
        else:
            self._session.tell_briefly(saved)

    async def _print(self) -> None:
        self._sheet = await self._written("svg")
        js.print()

    def _lay_out_sheet(self) -> None:
        """The browser's own Print cannot wait for a worker, so it gets the maze alone."""
        svg = (self._sheet or render(self._session.maze, "svg")).data.decode()
        drawing = js.DOMParser.new().parseFromString(svg, "image/svg+xml").documentElement
        dom.by_id("worksheet-maze").replaceChildren(drawing)

    def _clear_sheet(self) -> None:
        self._sheet = None
        dom.by_id("worksheet-maze").replaceChildren()
