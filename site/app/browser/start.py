"""Puts the page together."""

import js

from app import words
from app.address import resolve
from app.browser import dom
from app.browser.board import Board
from app.browser.keyboard import Keyboard
from app.browser.location import Location, current_address
from app.browser.page import Page
from app.browser.panels.answer import AnswerPanel
from app.browser.panels.count import CountPanel
from app.browser.panels.header import Header
from app.browser.panels.maze import MazePanel
from app.browser.panels.opening import Opening
from app.browser.panels.saving import Saving
from app.browser.panels.toolbar import Toolbar
from app.browser.panels.transport import Transport
from app.browser.pointer import Pointer
from app.editor.edits import blank
from app.examples import EXAMPLES, open_example
from app.session import Session
from app.settings import Settings
from mazepy.errors import MazeError


def start() -> None:
    session, problem = _first_session()
    page = Page(session)
    board, location = Board(page), Location(page)
    Pointer(page, board)
    Opening(page)
    Saving(page)
    # The board asks for the shot that the panels after it describe.
    parts = (Header(page), board, Keyboard(page, board), Toolbar(page), Transport(page))
    panels = (AnswerPanel(page), MazePanel(page), CountPanel(page), location)
    page.renderers = [part.render for part in (*parts, *panels)]
    if problem:
        location.leave_alone()
        page.notice.warn(problem)
    page.render()
    dom.put("app", inert=False)
    js.document.documentElement.dataset.ready = ""
    js.dispatchEvent(js.Event.new("mazepy:ready"))


def _first_session() -> tuple[Session, str]:
    """Open the link, or else the first example. A bad link opens no maze, and says why."""
    address = current_address()
    try:
        opened = resolve(address) if address.fragment else open_example(next(iter(EXAMPLES)))
    except MazeError as error:
        return Session(
            blank(11, 15), Settings()
        ), f"{words.sentence(str(error))} The board is empty."
    return Session(*opened), ""
