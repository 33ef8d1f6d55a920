"""Keeps the address bar and the session in step, both ways."""

import asyncio
import time

import js
from pyodide.ffi import JsException

from app.address import Address, Addresser, resolve
from app.browser import dom
from app.browser.page import Page
from app.settings import Settings
from mazepy.maze import Maze

# Safari refuses more than 100 history changes in 30 seconds, and the others ignore a flood.
SECONDS_A_WRITE = 0.34
WRITES_IN_A_BURST = 10


def current_address() -> Address:
    stowed = js.history.state
    return Address(js.location.hash[1:], stowed if isinstance(stowed, str) else "")


class Location:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._addresser = Addresser()
        self._written: tuple[Maze, Settings] | None = None
        self._paid_until = 0.0  # each write is paid for with time
        self._timer: asyncio.TimerHandle | None = None
        page.on(js.window, "hashchange", lambda _: self._follow())
        page.on_click("copy-link", lambda: page.run("link", "Copying…", self._copy))

    def leave_alone(self) -> None:
        """Keep the address as it is until the user changes something."""
        self._written = self._state

    def render(self) -> None:
        if self._state != self._written and not self._timer:
            wait = self._paid_until - time.monotonic() - WRITES_IN_A_BURST * SECONDS_A_WRITE
            self._timer = asyncio.get_running_loop().call_later(max(wait, 0), self._write)

    @property
    def _state(self) -> tuple[Maze, Settings]:
        return self._page.session.history.present, self._page.session.settings

    def _write(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._written = None, self._state
        self._paid_until = max(self._paid_until, time.monotonic()) + SECONDS_A_WRITE
        address = self._addresser.address(*self._state)
        dom.put("too-large", hidden=not address.stowed)
        try:
            js.history.replaceState(address.stowed, "", f"#{address.fragment}")
        except JsException:
            self._page.notice.warn("The browser will not keep this maze over a reload.", _SAVE)

    def _follow(self) -> None:
        address, self._written = current_address(), None
        if address.fragment:
            self._page.session.open(*resolve(address))
            self._page.notice.close()

    async def _copy(self) -> None:
        address, notice = self._addresser.address(*self._state), self._page.notice
        if address.stowed:
            notice.warn("This maze is too large for a link. Send it as a file instead.", _SAVE)
            return
        self._write()
        try:
            await js.navigator.clipboard.writeText(js.location.href)
        except (JsException, AttributeError):
            notice.warn("The browser would not copy. The link is in the address bar.")
        else:
            notice.tell_briefly("Link copied. It holds the maze and this view.")


_SAVE = "Save a file", lambda: dom.by_id("save-dialog").showModal()
