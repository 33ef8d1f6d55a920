"""Keeps the address bar and the session in step, both ways."""

import asyncio
import time
from collections import deque
from urllib.parse import unquote

import js
from pyodide.ffi import JsException

from app.address import Address, Addresser, resolve
from app.browser import dom
from app.browser.page import Page
from app.settings import Settings
from mazepy.maze import Maze

# Browsers ignore or refuse history changes past about 100 in 30 seconds.
MOST_WRITES, PER_SECONDS = 9, 3


def current_address() -> Address:
    stowed = js.history.state
    return Address(unquote(js.location.hash[1:]), stowed if isinstance(stowed, str) else "")


class Location:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._addresser = Addresser()
        self._written: tuple[Maze, Settings] | None = None
        self._writes: deque[float] = deque(maxlen=MOST_WRITES)
        self._timer: asyncio.TimerHandle | None = None
        page.on(js.window, "hashchange", lambda _: self._follow())
        page.on_click("copy-link", lambda: page.run("Copying…", self._copy))

    def leave_alone(self) -> None:
        """Keep the address as it is until the user changes something."""
        self._written = self._state

    def render(self) -> None:
        if self._state != self._written and not self._timer:
            is_busy = len(self._writes) == MOST_WRITES
            wait = self._writes[0] + PER_SECONDS - time.monotonic() if is_busy else 0
            self._timer = asyncio.get_running_loop().call_later(max(wait, 0), self._write)

    @property
    def _state(self) -> tuple[Maze, Settings]:
        return self._page.session.history.present, self._page.session.settings

    def _write(self) -> None:
        self._timer, self._written = None, self._state
        self._writes.append(time.monotonic())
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
