"""Taking a maze away: as a file, or printed as a worksheet."""

import asyncio

import js

from app import jobs, words
from app.browser import dom, wire
from app.browser.page import Page
from app.show.studio import is_quick
from mazepy.formats import EXTENSIONS

KEEP_URL_SECONDS = 60  # a download may start late


class Saving:
    def __init__(self, page: Page) -> None:
        self._page = page
        for name in ("save", "save-instead"):
            page.on_click(name, lambda: dom.by_id("save-dialog").showModal())
        page.on_click("download", lambda: page.run("file", "Writing the file…", self._download))
        page.on_click("print", self._print)
        page.on(js.window, "beforeprint", lambda _: self._lay_out_worksheet())
        page.on(js.window, "afterprint", lambda _: dom.by_id("worksheet-maze").replaceChildren())

    async def _download(self) -> None:
        question, extension = self._page.session.question, dom.by_id("format").value
        order = question, dom.by_id("with-answer").checked, EXTENSIONS[extension]
        if is_quick(question):
            written = jobs.export(*order)
        else:
            with self._page.pool.lease() as worker:
                written = await worker.call(jobs.export, *order)
        filename = f"maze-{question.maze.rows}x{question.maze.cols}{extension}"
        url = js.URL.createObjectURL(wire.to_blob(written.data))
        dom.make("a", href=url, download=filename).click()
        asyncio.get_running_loop().call_later(KEEP_URL_SECONDS, js.URL.revokeObjectURL, url)
        if written.lost:
            self._page.notice.warn(
                " ".join([f"Saved {filename}.", *map(words.sentence, written.lost)])
            )
        else:
            self._page.notice.tell_briefly(f"Saved {filename}.")

    def _print(self) -> None:
        dom.by_id("save-dialog").close()
        js.print()

    def _lay_out_worksheet(self) -> None:
        question = self._page.session.question
        # This must finish before the event returns, so no worker can help with a slow solver.
        if not is_quick(question) and question.solvers:
            question = question._replace(solvers=("astar",))
        svg = jobs.export(question, dom.by_id("with-answer").checked, "svg").data.decode()
        drawing = js.DOMParser.new().parseFromString(svg, "image/svg+xml").documentElement
        dom.by_id("worksheet-maze").replaceChildren(drawing)
