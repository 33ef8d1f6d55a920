"""Keeps the address bar, and the recent mazes, in step with the session."""

import asyncio
import time

import js
from pyodide.ffi import JsException

from app.browser import device, dom
from app.browser.page import Page, Panel
from app.state import recent
from app.state.address import TOO_LARGE, Address, address_of, resolve
from app.state.history import Drawing
from app.state.notice import Action
from app.state.settings import DISPLACED, EMBEDDED, VIEW, Settings
from mazepy.formats import link
from mazepy.messages import msg

# Writes are rate-limited: Safari refuses over 100 in 30 seconds, and the others ignore a flood.
SECONDS_A_WRITE = 0.34
WRITES_IN_A_BURST = 10

_SAVE = Action(msg("Save a file"), lambda: dom.by_id("save").click())


def site_address() -> str:
    """Return the page's address for others, who may want another language."""
    return str(js.location.origin + js.location.pathname)


def current_address() -> Address:
    hidden = js.history.state
    return Address(js.location.hash[1:], hidden if isinstance(hidden, str) else "")


class Location(Panel):
    def __init__(self, page: Page, *, keeps_address: bool) -> None:
        """With `keeps_address`, the address stays as it is until the user changes something."""
        self._page, self._session = page, page.session
        self._written = self._state if keeps_address else None
        self._address = current_address()
        self._entries = 0
        self._limit_until = 0.0  # when the writes so far would end, at the steady rate
        self._timer: asyncio.TimerHandle | None = None
        page.on(js.window, "popstate", lambda _: self._follow())
        page.on(js.window, "pagehide", lambda _: self._keep_among_recent())
        page.on_click("copy-link", lambda: page.tasks.run("link", msg("Copying…"), self._copy))

    def update(self) -> None:
        if self._state == self._written or self._timer:
            return
        wait = self._limit_until - time.monotonic() - WRITES_IN_A_BURST * SECONDS_A_WRITE
        self._timer = asyncio.get_running_loop().call_later(max(wait, 0), self._write)

    def render(self) -> None:
        dom.put("too-large", hidden=not self._address.hidden)
        dom.put_attribute(dom.root(), "data-address-is-behind", self._state != self._written)

    @property
    def _state(self) -> tuple[Drawing, Settings]:
        return self._session.drawing, self._session.shared_settings

    def _write(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._written = None, self._state
        self._limit_until = max(self._limit_until, time.monotonic()) + SECONDS_A_WRITE
        self._address = address = address_of(self._session.drawing.maze, self._written[1])
        is_new_entry, self._entries = self._entries != self._session.entries, self._session.entries
        write = js.history.pushState if is_new_entry else js.history.replaceState
        try:
            write(address.hidden, "", f"#{address.fragment}")
        except JsException:
            self._session.warn(msg("The browser will not keep this maze over a reload."), _SAVE)
        self._keep_among_recent()
        self._page.changed()

    def _keep_among_recent(self) -> None:
        drawing, settings = self._session.drawing, self._session.settings
        if drawing.key and not settings[EMBEDDED]:
            has_board = self._session.question is not None
            kept = settings if has_board else settings.changed(VIEW, VIEW.default)
            fragment = address_of(
                drawing.maze, kept.updated(dict.fromkeys([DISPLACED.name, *link.TEXT_SETTINGS]))
            ).whole
            recent.keep(self._page.store, recent.Entry(int(time.time()), drawing.key, fragment))

    def _follow(self) -> None:
        """Open the entry that the user has gone to: by Back, by Forward, or by a new address."""
        self._keep_among_recent()
        address, self._written = current_address(), None
        if address.lacks_its_maze and self._address.fragment == TOO_LARGE:
            return  # the same address was entered again, and the next write restores its maze
        if address.fragment:
            self._session.open(*resolve(address))
            self._session.notice = None
        else:
            self._page.start_afresh()
            self._written = self._state

    async def _copy(self) -> None:
        self._write()
        settings = self._session.shared_settings.without_unseen_code()
        address = address_of(self._session.drawing.maze, settings)
        if address.hidden:
            too_large = msg("This maze is too large for a link. Send it as a file instead.")
            self._session.warn(too_large, _SAVE)
        elif await device.copy_text(f"{site_address()}#{address.fragment}"):
            self._session.tell_briefly(msg("Link copied. It holds the maze and this view."))
        else:
            self._session.warn(msg("The browser would not copy. The link is in the address bar."))
