"""Keeps the address bar and the tab's history in step with the session."""

import asyncio
import os
import time
from typing import NamedTuple

import js
from pyodide.ffi import JsException

from app.browser import device, dom
from app.browser.page import Page, Panel
from app.state.address import Address, address_of, resolve
from app.state.history import History
from app.state.session import Action
from app.state.settings import Settings
from mazepy.messages import msg
from mazepy.rooms import AnyMaze

# Writes are rate-limited: Safari refuses over 100 in 30 seconds, and the others ignore a flood.
SECONDS_A_WRITE = 0.34
WRITES_IN_A_BURST = 10
MOST_HISTORIES = 6  # of entries that were left, whose undo steps are kept for a return
LEFT_PREFIX = "mazepy.entry."
LAST_LEFT = "mazepy.left"  # the key of the name of the entry that was left last

_SAVE = Action(msg("Save a file"), lambda: dom.by_id("save").click())
_left = device.WebStore("sessionStorage")


def site_address() -> str:
    """Return the page's address for others, who may want another language."""
    return str(js.location.origin + js.location.pathname)


def arriving_address(*, is_reload: bool = False) -> Address:
    """Return what the present history entry held when it was left, and name it if it is new."""
    address = Address.of_entry(js.location.hash[1:], js.history.state)
    # A write while a reload is under way makes Chromium load the entry without its state.
    name = address.entry or (is_reload and _left.get(LAST_LEFT)) or ""
    if text := _left.get(LEFT_PREFIX + name):
        fragment, _, state = text.partition(" ")
        return Address.of_entry(fragment, state)
    return address._replace(entry=address.entry or _new_entry())


class _Shown(NamedTuple):
    """What a history entry is to hold."""

    maze: AnyMaze
    settings: Settings
    documents: str


class Location(Panel):
    def __init__(self, page: Page, address: Address) -> None:
        self._page, self._session = page, page.session
        self._histories: dict[str, History] = {}
        self._limit_until = 0.0  # when the writes so far would end, at the steady rate
        self._timer: asyncio.TimerHandle | None = None
        self._arrive(address)
        page.on(js.window, "popstate", lambda _: self._follow())
        page.on(js.window, "pageshow", lambda _: self._forget_leaving())
        page.on(js.window, "pagehide", lambda _: self._leave())
        page.on(js.window, "beforeunload", self._ask_before_losing_work)
        page.on_click("copy-link", lambda: page.tasks.run("link", msg("Copying…"), self._copy))

    def update(self) -> None:
        self._catch_up()
        if self._shown != self._written and not self._timer:
            wait = self._limit_until - time.monotonic() - WRITES_IN_A_BURST * SECONDS_A_WRITE
            self._timer = asyncio.get_running_loop().call_later(max(wait, 0), self._write)

    def render(self) -> None:
        dom.put("too-large", hidden=not self._address.hidden)
        dom.put_attribute(dom.root(), "data-address-is-behind", self._shown != self._written)

    def _arrive(self, address: Address) -> None:
        """The address stays as it is until the user changes something, even if it did not open."""
        self._address, self._entries = address, self._session.entries
        self._forget_leaving()
        self._note_the_session()
        self._written: _Shown | None = self._shown
        wanted = self._wanted()
        self._put(wanted if wanted.hidden else address._replace(documents=wanted.documents))

    def _note_the_session(self) -> None:
        session, self._history = self._session, self._session.history
        self._shown = _Shown(
            session.own_drawing.maze, session.shared_settings, self._page.documents
        )

    def _catch_up(self) -> None:
        """If the session has gone on to another document, finish this entry and add one."""
        self._page.keep_work()
        is_new_entry, self._entries = self._entries != self._session.entries, self._session.entries
        if is_new_entry:
            if self._shown != self._written:
                self._write()
            self._remember_history()
            self._address = self._address._replace(entry=_new_entry())
        self._note_the_session()
        if is_new_entry:
            self._write(is_new_entry=True)

    def _wanted(self) -> Address:
        maze, settings, documents = self._shown
        return address_of(maze, settings)._replace(entry=self._address.entry, documents=documents)

    def _write(self, *, is_new_entry: bool = False) -> None:
        self._stop_timer()
        self._written = self._shown
        self._put(self._wanted(), is_new_entry=is_new_entry)
        self._page.changed()

    def _put(self, address: Address, *, is_new_entry: bool = False) -> None:
        self._address = address
        self._limit_until = max(self._limit_until, time.monotonic()) + SECONDS_A_WRITE
        write = js.history.pushState if is_new_entry else js.history.replaceState
        try:
            write(address.state, "", f"#{address.fragment}" if address.fragment else "")
        except JsException:
            self._session.warn(msg("The browser will not keep this maze over a reload."), _SAVE)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _ask_before_losing_work(self, event: dom.Event) -> None:
        if self._page.works.at_risk:
            event.preventDefault()

    def _leave(self) -> None:
        """Put the true address in the tab's storage, for a return to this entry.

        The entry can no longer be written, and a reload ignores what was written since it began.
        """
        self._page.keep_work()
        self._note_the_session()
        address = self._address if self._shown == self._written else self._wanted()
        _left.put(LEFT_PREFIX + address.entry, f"{address.fragment} {address.state}")
        _left.put(LAST_LEFT, address.entry)

    def _forget_leaving(self) -> None:
        _left.put(LEFT_PREFIX + self._address.entry, None)

    def _remember_history(self) -> None:
        self._histories[self._address.entry] = self._history
        if len(self._histories) > MOST_HISTORIES:
            del self._histories[next(iter(self._histories))]

    def _follow(self) -> None:
        """Open the entry that the user has gone to: by Back, by Forward, or by a new address."""
        address, session = arriving_address(), self._session
        is_new = not (address.hidden or address.documents)
        if is_new and address.fragment == self._address.fragment:
            self._put(self._address)  # the same address was entered again
            return
        self._stop_timer()
        self._leave()
        self._remember_history()
        self._address, self._written = address, None  # which holds if the link does not open
        if address.fragment:
            session.visit(*resolve(address))
            self._page.take_documents(address.documents)
        else:
            self._page.start_afresh()
        history = self._histories.pop(address.entry, None)
        if history and history.present.maze == session.maze:
            session.history = history
        session.notice = None
        self._page.after_event()
        self._arrive(address)

    async def _copy(self) -> None:
        self._catch_up()
        self._write()
        address = address_of(self._shown.maze, self._shown.settings.for_others())
        if address.hidden:
            too_large = msg("This maze is too large for a link. Send it as a file instead.")
            self._session.warn(too_large, _SAVE)
        elif not await device.copy_text(f"{site_address()}#{address.fragment}"):
            self._session.warn(msg("The browser would not copy. The link is in the address bar."))
        elif self._session.drawing.is_counterexample:
            self._session.tell_briefly(msg("Link copied. It holds your maze, not the failing one."))
        else:
            self._session.tell_briefly(msg("Link copied. It holds the maze and this view."))


def _new_entry() -> str:
    return os.urandom(6).hex()
