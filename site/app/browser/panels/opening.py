"""Bringing a maze in: the file picker, drag and drop, and paste."""

from functools import partial

import js
from pyodide.ffi import JsException

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.pictures import read_picture
from app.state.address import Address, resolve
from app.state.notice import Action
from app.workers.tasks import NEW_MAZE
from mazepy import formats
from mazepy.errors import MazeError, message_of
from mazepy.formats import Reading, link
from mazepy.maze import Maze
from mazepy.messages import msg, paragraph, sentence

MOST_QUICK_BYTES = 20_000  # more is read in a worker


class Opening(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        self._last_opened: tuple[dom.Element, Maze] | None = None
        page.on("open-file", "change", self._picked)
        page.on(js.document, "paste", self._pasted)
        page.on(js.document, "dragover", self._dragged_over)
        page.on(js.document, "dragleave", lambda _: dom.by_id("app").classList.remove("dropping"))
        page.on(js.document, "drop", self._dropped)

    def _picked(self, event: dom.Event) -> None:
        if event.target.files.length:
            self._take_file(event.target.files.item(0))
        event.target.value = ""  # so that the same file can be picked again

    def _pasted(self, event: dom.Event) -> None:
        if not dom.is_elsewhere(event):
            event.preventDefault()
            self._take_transfer(event.clipboardData)

    def _dragged_over(self, event: dom.Event) -> None:
        event.preventDefault()
        dom.by_id("app").classList.add("dropping")

    def _dropped(self, event: dom.Event) -> None:
        event.preventDefault()
        dom.by_id("app").classList.remove("dropping")
        self._take_transfer(event.dataTransfer)

    def _take_transfer(self, transfer: dom.Element) -> None:
        text = transfer.getData("text/plain")
        # A spreadsheet copies its cells both as a picture and as text, which is the more exact.
        if transfer.files.length and "\t" not in text:
            self._take_file(transfer.files.item(0))
        elif link.is_link(text):
            self._page.session.open(*resolve(Address(text)))
            self._page.session.tell_briefly(msg("Opened the link."))
        else:
            self._take_file(js.File.new(js.Array.of(text), words.worded(msg("the text"))))

    def _take_file(self, file: dom.Element, *, invert: bool = False) -> None:
        self._page.tasks.run(
            NEW_MAZE, msg("Reading {file}…", file=file.name), partial(self._open, file, invert)
        )

    async def _open(self, file: dom.Element, invert: bool) -> None:
        session = self._page.session
        swap = Action(
            msg("Swap walls and floor"), partial(self._take_file, file, invert=not invert)
        )
        try:
            reading = await self._read(file, invert)
        except MazeError as error:
            failure = msg("Could not open {file}.", file=file.name)
            session.warn(paragraph(failure, sentence(message_of(error))))
            return
        if self._last_opened == (file, session.maze):  # a swap amends the import's undo step
            session.undo()
        session.open(reading.maze)
        self._last_opened = file, reading.maze
        if session.question is None:
            self._page.show("solve")
        size = words.size(reading.maze.rows, reading.maze.cols)
        opened = msg(
            "Opened {file}: {kind}, {size}.", file=file.name, kind=reading.format, size=size
        )
        assumed = map(sentence, (*reading.notes, *reading.warnings))
        (session.warn if reading.warnings else session.tell)(paragraph(opened, *assumed), swap)

    async def _read(self, file: dom.Element, invert: bool) -> Reading:
        formats.check_length(file.size)
        try:
            data = (await file.arrayBuffer()).to_bytes()
        except JsException:
            raise MazeError(
                msg("the browser could not read it; is it a folder, or has it moved?")
            ) from None
        is_picture = formats.picture_size(data) is not None
        if not is_picture and len(data) <= MOST_QUICK_BYTES:
            return formats.read(data, invert=invert)
        with self._page.pool.lease() as worker:
            return await worker.call(
                read_picture if is_picture else formats.read, data, invert=invert
            )
