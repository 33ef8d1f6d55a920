"""Routes key presses. Single keys act only while the board has the focus."""

import js

from app import keys
from app.browser import dom
from app.browser.page import Page, Panel
from mazepy.drawing.layers import describe


def key_of(event: dom.Event) -> str:
    return keys.name_of(str(getattr(event, "key", "")), str(getattr(event, "code", "")))


class Keyboard(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._announced = ""
        page.on(js.document, "keydown", self._anywhere)
        page.on("board", "keydown", self._on_board)
        page.on("board", "keyup", self._key_up)
        page.on("board", "focus", self._focus)
        page.on("board", "blur", self._blur)

    def update(self) -> None:
        session, scenes = self._session, self._page.scenes
        if session.announcement is not None and scenes:
            text = session.announcement or describe(session.maze, session.cursor, scenes[0].picture)
            self._announced, session.announcement = text, None

    def render(self) -> None:
        dom.put_text("cursor-status", self._announced)

    def _anywhere(self, event: dom.Event) -> None:
        key, session = key_of(event), self._session
        is_command = (event.ctrlKey or event.metaKey) and key in ("z", "y")
        if is_command and not dom.is_elsewhere(event) and self._page.can_edit:
            event.preventDefault()
            (session.redo if key == "y" or event.shiftKey else session.undo)()

    def _on_board(self, event: dom.Event) -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        key, session = key_of(event), self._session
        if key == "?":
            dom.by_id("help-dialog").showModal()
        elif not keys.press_watching_key(session, key) and not (
            self._page.can_edit and keys.press_editing_key(session, key, shift=event.shiftKey)
        ):
            return
        event.preventDefault()

    def _key_up(self, event: dom.Event) -> None:
        if event.key == "Shift":
            keys.lift_shift(self._session)

    def _focus(self, event: dom.Event) -> None:
        if event.target.matches(":focus-visible") and self._page.can_edit:
            self._session.shows_cursor, self._session.announcement = True, ""

    def _blur(self, _: dom.Event) -> None:
        self._session.shows_cursor = False
        self._session.release()
