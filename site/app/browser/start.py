"""Puts the page together."""

import asyncio
from contextlib import suppress
from typing import Any

import js

from app import words
from app.browser import device, dom
from app.browser.canvas.board import Board, Keyboard
from app.browser.canvas.pointer import Pointer
from app.browser.importing.opening import Opening
from app.browser.location import Location, arriving_address
from app.browser.page import Page
from app.browser.panels.answer import PlaybackPanel, ResultPanel
from app.browser.panels.embedding import Embedding
from app.browser.panels.gallery import Gallery
from app.browser.panels.generating import Generating
from app.browser.panels.header import Header
from app.browser.panels.help import Help
from app.browser.panels.maze import MazePanel, Toolbar
from app.browser.panels.notice import NoticePanel
from app.browser.panels.printing import Printing
from app.browser.panels.saving import Saving
from app.browser.warming import warm_up
from app.first_session import first_session
from app.state.address import Address, resolve
from app.views import AWAITED
from app.workers.jobs import WorkerError

PANELS = (
    *(Header, Help, Board, Pointer, Keyboard, Toolbar, PlaybackPanel, ResultPanel),
    *(MazePanel, Generating, Gallery, Opening, Saving, Printing, Embedding, NoticePanel),
)

_background: set[asyncio.Future[None]] = set()  # a task that nothing holds may be collected


def start(catalogue: Any) -> None:
    """Start the page, given its language's compiled catalogue as an ArrayBuffer, if it has one."""
    if catalogue:
        words.speak(words.Language(catalogue.to_bytes(), dom.root().dir == "rtl"))
    is_reload = any(each.type == "reload" for each in js.performance.getEntriesByType("navigation"))
    address, chosen = arriving_address(is_reload=is_reload), dom.root().dataset
    opening_maze, _ = resolve(Address(chosen.opening))
    session = first_session(address, opening_maze, device.WebStore())
    session.theme = chosen.theme
    page = Page(session, opening_maze)
    if not session.is_untouched:
        page.take_documents(address.documents)
    page.after_event()
    page.panels = [*(panel(page) for panel in PANELS), Location(page, address)]
    page.refresh(0)
    _background.add(asyncio.ensure_future(_become_ready(page)))


async def _become_ready(page: Page) -> None:
    """A link to any view but the first waits for that view's code, so that it shows its answer."""
    if page.view is AWAITED:
        with suppress(WorkerError):  # the page's own task says what is wrong
            await page.load_rest()
        page.refresh(0)
    dom.put("app", inert=False)
    dom.root().dataset.drawn = dom.root().dataset.ready = ""
    js.dispatchEvent(js.Event.new("mazepy:ready"))
    await warm_up(page)
