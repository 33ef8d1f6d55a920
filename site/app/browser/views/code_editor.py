"""The editor, and where its text comes from and goes: listings, files, My work and the link."""

from collections.abc import Callable
from functools import cache, partial
from importlib.util import decode_source
from typing import Any

import js
from pyodide.code import run_js
from pyodide.ffi import JsException, create_proxy

from app.browser import device, dom, files
from app.browser.page import Page
from app.state.session import Action
from app.state.work import Document
from app.views.code.choices import ASSIGNMENT, CODE, FILES
from app.views.code.opening import TOO_LONG, remove_file, take_files
from app.views.code.programs import Programs
from app.views.code.state import CodeState
from app.views.titles import titles
from mazepy.checking.listings import TITLES, listing
from mazepy.errors import MazeError
from mazepy.formats.link import LONGEST_TEXT
from mazepy.messages import listed, msg, sentence


class Editor:
    """Shows the session's program. `source` is its text."""

    def __init__(self, page: Page, on_replace: Callable[[bool], None]) -> None:
        """`on_replace` is told whether the program that has gone may be someone else's."""
        self._page, self._session, self._on_replace = page, page.session, on_replace
        self._programs = Programs(page.session, page.works)
        self._programs.update()
        self._take_program()
        self._view: Any = None
        self._shown: Document | None = None
        self._lit: object = None
        page.on(js.window, "storage", lambda _: self._programs.read())
        page.on("code-start", "focus", lambda _: self._programs.read())
        page.on("code-start", "change", lambda event: self._programs.start_from(event.target.value))
        page.on_click("code-answer-open", self._programs.open_answer)
        page.on("code-open", "change", self._picked)
        page.on("code-files", "click", self._remove_file)
        page.on_click("code-leave", self._programs.leave_assignment)
        page.on_click("code-save", lambda: device.download("maze_program.py", self.source.encode()))
        # Caught early: the page would read a dropped file as a maze.
        dom.by_id("code-editor").addEventListener("drop", create_proxy(self._dropped), True)
        page.tasks.run(
            "editor", msg("Loading the editor…"), self._load, is_unasked=True, needs="code"
        )

    def update(self) -> None:
        self._programs.update()
        if self._document is not self._session.program:
            self._on_replace(self._is_foreign)
            self._take_program()
            self._page.changed()

    def render(self, line: int | None, how: str) -> None:
        stored = self._programs.stored
        dom.fill("code-mine", stored, lambda: (_option(*each) for each in titles(stored).items()))
        files, is_assigned = self._session.settings[FILES], self._session.settings[ASSIGNMENT]
        dom.fill("code-files", [*files], lambda: map(_file, files))
        dom.put("code-files", hidden=not files)
        dom.put("code-start", hidden=bool(is_assigned and not stored))
        dom.put("code-mine", hidden=not stored)
        offered = {} if is_assigned else TITLES
        dom.fill("code-listings", offered, lambda: (_option(*each) for each in offered.items()))
        dom.put("code-listings", hidden=not offered)
        dom.put("code-start", value=_listing_names().get(self.source, "") if offered else "")
        dom.put("code-answer", hidden=self._programs.answer is None)
        if self._view is None:
            return
        if self._shown is not self._document:
            self._shown, self._lit = self._document, None
            self._view.open(self.source)
        if self._lit != (line, how):
            self._lit = line, how
            self._view.light(line or 0, how)

    def append(self, lines: str) -> None:
        if self._view:
            self._view.append("\n" * (2 if self.source.endswith("\n") else 3) + lines)

    def _take_program(self) -> None:
        self._document, source = self._session.program, self._session.settings[CODE] or ""
        self.source, self._is_foreign = source, source not in _listing_names()

    async def _load(self) -> None:
        await files.fetch("editor.js")  # which, unlike import(), says what went wrong
        module = await run_js("(url) => import(url)")(files.url_of("editor.js"))
        self._shown = self._document
        self._view = module.createEditor(
            dom.by_id("code-editor"),
            text=self.source,
            longest=LONGEST_TEXT,
            onChange=create_proxy(self._typed),
            onRun=create_proxy(lambda: dom.by_id("code-run").click()),
        )

    def _typed(self, text: str | None = None) -> None:
        """With no text, a change was refused as too long."""
        if text is None:
            self._session.warn(sentence(TOO_LONG))
        elif self._shown is self._session.program:
            self.source = text
            if self._programs.edit(text):
                state = self._session.part(CodeState)
                state.own_maze = state.loaded = None
            self._page.keep_work()
        self._page.changed()

    def _picked(self, event: dom.Event) -> None:
        self._open([*event.target.files])
        event.target.value = ""  # so that the same file can be picked again

    def _dropped(self, event: dom.Event) -> None:
        event.preventDefault()
        event.stopPropagation()
        dom.by_id("app").classList.remove("dropping")
        self._open([*event.dataTransfer.files])
        self._page.changed()

    def _open(self, given: list[dom.Element]) -> None:
        if given:
            label = msg("Reading {file}…", file=given[0].name)
            self._page.tasks.run("code", label, partial(open_program, self._page, given))

    def _remove_file(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            session, files = self._session, self._session.settings[FILES]
            remove_file(session, button.value)
            undo = Action(msg("Undo"), partial(session.choose, FILES, files))
            session.tell(msg("Removed {file}.", file=button.value), undo)


async def open_program(page: Page, given: list[dom.Element]) -> None:
    """Show a Python file in the Code view, or put files beside the program that is there."""
    if any(file.name.lower().endswith(".toml") for file in given):
        from app.browser.panels.teacher import teacher_of

        await teacher_of(page).open_files(given)
        return
    texts = {}
    for file in given:
        if file.size > 4 * LONGEST_TEXT:
            raise MazeError(TOO_LONG)
        try:
            texts[file.name] = decode_source((await file.arrayBuffer()).to_bytes())
        except (JsException, SyntaxError, ValueError, LookupError):
            raise MazeError(msg("{file} is not text in UTF-8", file=file.name)) from None
    take_files(page.session, texts)
    page.show("code")
    page.session.tell_briefly(msg("Opened {file}.", file=listed(texts)))


@cache
def _listing_names() -> dict[str, str]:
    return {listing(name): name for name in TITLES}


def _file(name: str) -> dom.Element:
    label = msg("Remove {file}", file=name)
    remove = dom.make("button", "×", value=name, class_="quiet", aria_label=label, title=label)
    return dom.make("li", dom.make("span", name), remove)


def _option(value: str, title: str) -> dom.Element:
    return dom.make("option", title, value=value)
