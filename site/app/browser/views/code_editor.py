"""The editor, and where its text comes from and goes: listings, files, drafts and the link."""

import time
from collections.abc import Callable
from functools import cache, partial
from importlib.util import decode_source
from typing import Any

import js
from pyodide.code import run_js
from pyodide.ffi import JsException, create_proxy

from app.browser import device, dom, files
from app.browser.page import Page
from app.views.code import drafts
from app.views.code.choices import CODE
from mazepy.checking.listings import TITLES, listing
from mazepy.errors import MazeError
from mazepy.formats.link import LONGEST_TEXT
from mazepy.messages import msg, plural, sentence

FIRST_LISTING = "bfs"
ADDRESS_LAG = 1.5  # seconds by which the address bar may be behind the editor

_TOO_LONG = msg("a program can have up to {most:,} characters", most=LONGEST_TEXT)


class Editor:
    """`source` is the text. It follows the code setting, and is put back if that goes."""

    def __init__(self, page: Page, on_replace: Callable[[bool], None]) -> None:
        """`on_replace` is told whether the program that has gone came from a link or a file."""
        self._page, self._session, self._on_replace = page, page.session, on_replace
        self._drafts = drafts.all_drafts(page.store)
        self.source = self._shown = self._first_source()
        self._session.choose(CODE, self.source)
        self._is_foreign = self._is_unknown(self.source)
        self._view: Any = None
        self._lit: object = None
        self._has_warned = False
        page.on("code-start", "focus", lambda _: self._read_drafts())
        page.on("code-start", "change", lambda event: self._start_from(event.target.value))
        page.on("code-open", "change", self._picked)
        page.on_click("code-save", lambda: device.download("maze_program.py", self.source.encode()))
        # Caught early: the page would read a dropped file as a maze.
        dom.by_id("code-editor").addEventListener("drop", create_proxy(self._dropped), True)
        page.tasks.run("editor", msg("Loading the editor…"), self._load, is_unasked=True)

    def update(self) -> None:
        wanted = self._session.settings[CODE]
        if wanted is None:
            self._session.choose(CODE, self.source)
        elif wanted != self.source:
            self._on_replace(self._is_foreign)
            self.source, self._is_foreign = wanted, self._is_unknown(wanted)
            self._page.changed()

    def render(self, line: int | None, how: str) -> None:
        dom.fill("code-listings", None, lambda: (_option(*each) for each in TITLES.items()))
        options = (_option(draft.key, _title(draft)) for draft in self._drafts)
        dom.fill("code-drafts", self._drafts, lambda: options)
        dom.put("code-drafts", hidden=not self._drafts)
        dom.put("code-start", value=_listing_names().get(self.source, ""))
        if self._view is None:
            return
        if self._shown != self.source:
            self._shown = self.source
            self._view.replace(self.source)
        if self._lit != (line, how):
            self._lit = line, how
            self._view.light(line or 0, how)

    def _first_source(self) -> str:
        linked, newest = self._session.settings[CODE], next(iter(self._drafts), None)
        if newest and (linked is None or _was_reloaded_just_after(newest.time)):
            return newest.source
        return listing(FIRST_LISTING) if linked is None else linked

    def _is_unknown(self, source: str) -> bool:
        return source not in (*_listing_names(), *(draft.source for draft in self._drafts))

    async def _load(self) -> None:
        await files.fetch("editor.js")  # which, unlike import(), says what went wrong
        module = await run_js("(url) => import(url)")(files.url_of("editor.js"))
        self._shown = self.source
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
            self._session.warn(sentence(_TOO_LONG))
        elif text != self._shown:
            is_kept = drafts.keep(self._page.store, self.source, text, time.time())
            self.source = self._shown = text
            self._session.choose(CODE, text)
            if not is_kept and not self._has_warned:
                self._has_warned = True
                self._session.tell_briefly(
                    msg("The browser will not store your code. It is in the address, or save it.")
                )
        self._page.changed()

    def _read_drafts(self) -> None:
        self._drafts = drafts.all_drafts(self._page.store)

    def _start_from(self, name: str) -> None:
        kept = {draft.key: draft.source for draft in self._drafts}
        self._session.choose(CODE, kept[name] if name in kept else listing(name))

    def _picked(self, event: dom.Event) -> None:
        if event.target.files.length:
            self.open_file(event.target.files.item(0))
        event.target.value = ""  # so that the same file can be picked again

    def _dropped(self, event: dom.Event) -> None:
        event.preventDefault()
        event.stopPropagation()
        dom.by_id("app").classList.remove("dropping")
        if event.dataTransfer.files.length:
            self.open_file(event.dataTransfer.files.item(0))
            self._page.changed()

    def open_file(self, file: dom.Element) -> None:
        label = msg("Reading {file}…", file=file.name)
        self._page.tasks.run("code", label, partial(open_program, self._page, file))


async def open_program(page: Page, file: dom.Element) -> None:
    """Show a Python file in the Code view."""
    if file.size > 4 * LONGEST_TEXT:
        raise MazeError(_TOO_LONG)
    try:
        source = decode_source((await file.arrayBuffer()).to_bytes())
    except (JsException, SyntaxError, ValueError, LookupError):
        raise MazeError(msg("{file} is not Python in UTF-8 text", file=file.name)) from None
    if len(source) > LONGEST_TEXT:
        raise MazeError(_TOO_LONG)
    page.session.choose(CODE, source)
    page.show("code")
    page.session.tell_briefly(msg("Opened {file}.", file=file.name))


def _was_reloaded_just_after(moment: float) -> bool:
    is_reload = js.performance.getEntriesByType("navigation")[0].type == "reload"
    return bool(is_reload and js.performance.timeOrigin / 1000 - moment < ADDRESS_LAG)


@cache
def _listing_names() -> dict[str, str]:
    return {listing(name): name for name in TITLES}


def _option(value: str, title: str) -> dom.Element:
    return dom.make("option", title, value=value)


def _title(draft: drafts.Draft) -> str:
    when = js.Date.new(draft.time * 1000).toLocaleString(
        dom.root().lang, dateStyle="medium", timeStyle="short"
    )
    lines = draft.source.count("\n") + 1
    return plural("{when}, {count:,} line", "{when}, {count:,} lines", lines, when=when)
