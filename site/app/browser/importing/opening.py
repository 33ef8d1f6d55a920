"""Bringing a maze in: the file picker, drag and drop, paste, and the box to paste into."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

import js
from pyodide.ffi import JsException

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.state.address import Address, resolve
from app.state.session import Action
from app.workers.jobs import NEW_MAZE
from mazepy import formats
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, paragraph, sentence

_NUMBER = re.compile(r"\s*[-+]?[0-9.,]{0,20}\s*")


class Opening(Panel):
    def __init__(self, page: Page) -> None:
        self._page = page
        self._preview: Panel | None = None  # its code is fetched with the first file
        page.on("open-file", "change", self._picked)
        page.on(js.document, "paste", self._pasted)
        page.on(js.document, "dragover", self._dragged_over)
        page.on(js.document, "dragleave", lambda _: dom.by_id("app").classList.remove("dropping"))
        page.on(js.document, "drop", self._dropped)
        page.on_click("paste", self._show_box)
        page.on_click("paste-close", lambda: dom.by_id("paste-dialog").close())
        page.on_submit("paste-form", self._submitted)

    def update(self) -> None:
        if self._preview:
            self._preview.update()

    def render(self) -> None:
        if self._preview:
            self._preview.render()

    def _picked(self, event: dom.Event) -> None:
        if event.target.files.length:
            self._take_files([*event.target.files])
        event.target.value = ""  # so that the same file can be picked again

    def _pasted(self, event: dom.Event) -> None:
        transfer, target = event.clipboardData, event.target
        if getattr(target, "id", "") == "paste-text":
            is_maze = _is_file(transfer)
        elif getattr(target, "type", "") == "number" and not target.closest("dialog"):
            is_maze = _is_file(transfer) or not _NUMBER.fullmatch(transfer.getData("text/plain"))
        else:
            is_maze = not dom.is_elsewhere(event)
        if is_maze:
            event.preventDefault()
            dom.by_id("paste-dialog").close()
            self._take_transfer(transfer)

    def _show_box(self) -> None:
        dom.by_id("paste-dialog").showModal()
        dom.by_id("paste-text").select()  # the last text can be mended, but a paste replaces it

    def _submitted(self) -> None:
        dom.by_id("paste-dialog").close()
        self._take_text(dom.by_id("paste-text").value)

    def _dragged_over(self, event: dom.Event) -> None:
        event.preventDefault()
        dom.by_id("app").classList.add("dropping")

    def _dropped(self, event: dom.Event) -> None:
        event.preventDefault()
        dom.by_id("app").classList.remove("dropping")
        self._take_transfer(event.dataTransfer)

    def _take_transfer(self, transfer: dom.Element) -> None:
        if _is_file(transfer):
            self._take_files([*transfer.files])
        else:
            self._take_text(transfer.getData("text/plain"))

    def _take_text(self, text: str) -> None:
        name = words.worded(msg("the text"))
        self._run(name, partial(self._open_text, name, text))

    def _take_files(self, given: list[dom.Element]) -> None:
        if any(file.name.lower().endswith((".py", ".toml")) for file in given):
            self._run(given[0].name, partial(self._open_program, given))
        else:
            self._take_file(given[0], others=len(given) - 1)

    async def _open_program(self, given: list[dom.Element]) -> None:
        from app.browser.views.code_editor import open_program

        await open_program(self._page, given)
        if len(given) == 1 and "def " not in await given[0].text():  # it may only hold a maze
            as_maze = Action(msg("Read it as a maze"), partial(self._take_file, given[0]))
            self._page.session.tell(msg("Opened {file}.", file=given[0].name), as_maze)

    def _take_file(self, file: dom.Element, others: int = 0) -> None:
        self._run(file.name, partial(self._open_file, file, others))

    def _run(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        async def explained() -> None:
            try:
                await work()
            except MazeError as error:
                self._page.session.warn(refusal(name, message_of(error)))

        self._page.tasks.run(NEW_MAZE, msg("Reading {file}…", file=name), explained)

    async def _open_text(self, name: str, text: str) -> None:
        from mazepy.guessing.content import link_in

        formats.check_length(len(text))
        if address := link_in(text):
            self._page.session.visit(*resolve(Address(address)))
            self._page.session.tell_briefly(msg("Opened the link."))
        else:
            await self._open(name, text, 0)

    async def _open_file(self, file: dom.Element, others: int) -> None:
        formats.check_length(file.size)
        try:
            data = (await file.arrayBuffer()).to_bytes()
        except JsException:
            raise MazeError(
                msg("the browser could not read it; is it a folder, or has it moved?")
            ) from None
        if b'"format": "mazepy-work"' in data[:100]:
            from app.browser.panels.my_work import dialog_of

            dialog_of(self._page).restore(data)
        else:
            await self._open(file.name, data, others)

    async def _open(self, name: str, data: str | bytes, others: int) -> None:
        from app.browser.importing.preview import Preview

        if not isinstance(self._preview, Preview):
            self._preview = Preview(self._page)
        if offer := await self._preview.take(name, data, others):
            problem, insist = offer
            self._page.session.warn(refusal(name, problem), Action(msg("Look anyway"), insist))


def refusal(name: str, problem: str) -> str:
    return paragraph(msg("Could not open {file}.", file=name), sentence(problem))


def _is_file(transfer: dom.Element) -> bool:
    """A spreadsheet copies its cells both as a picture and as text, which is the more exact."""
    return bool(transfer.files.length) and "\t" not in transfer.getData("text/plain")
