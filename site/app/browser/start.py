"""Puts the page together."""

import asyncio
from contextlib import suppress
from typing import Any

import js

from app import archives, words
from app.browser import device, dom, files
from app.browser.canvas.board import Board, Keyboard
from app.browser.canvas.pointer import Pointer
from app.browser.importing.opening import Opening
from app.browser.location import Location, arriving_address
from app.browser.page import Page
from app.browser.panels.answer import PlaybackPanel, ResultPanel
from app.browser.panels.embedding import Embedding
from app.browser.panels.gallery import Gallery
from app.browser.panels.generating import Generating
from app.browser.panels.header import Header, NoticePanel
from app.browser.panels.help import Help
from app.browser.panels.maze import MazePanel, Toolbar
from app.browser.panels.printing import Printing
from app.browser.panels.saving import Saving
from app.first_session import first_session
from app.state.address import Address, resolve
from app.state.settings import VIEW
from app.views import AWAITED
from app.workers.jobs import JobRunner, WorkerError

PANELS = (
    *(Header, Help, Board, Pointer, Keyboard, Toolbar, PlaybackPanel, ResultPanel),
    *(MazePanel, Generating, Gallery, Opening, Saving, Printing, Embedding, NoticePanel),
)

IDLE_SECONDS = 0.3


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
    if picked := getattr(chosen, "picked", None):  # a tab, while Python was on its way
        page.pick_tab(picked)
    page.refresh(0)
    JobRunner(page.changed).start(lambda: _finish_loading(page), lambda _: _announce("loaded"))


async def _finish_loading(page: Page) -> None:
    """Become ready, and then load ahead. If that fails, whatever needs it will try again."""
    if page.view is AWAITED:  # so that the page is ready with its answer on screen
        with suppress(WorkerError):  # the view's own task says what is wrong
            await page.load(page.session.settings[VIEW])
        page.refresh(0)
    dom.put("actions", inert=False)
    dom.root().dataset.drawn = dom.root().dataset.ready = ""
    _announce("ready")
    await js.mazepyBoot.allCode
    await page.load()
    await asyncio.sleep(IDLE_SECONDS)
    if js.mazepyBoot.canSpare():
        await files.fetch(archives.NUMPY)
        if page.session.settings[VIEW] != "code":  # where the sandbox is what matters
            page.pool.warm_up(1)


def _announce(stage: str) -> None:
    js.dispatchEvent(js.Event.new(f"mazepy:{stage}"))
