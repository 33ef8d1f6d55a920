"""Routes key presses. Single keys act only while the board has the focus."""

import js

from app import keys
from app.browser import dom
from app.browser.board import ZOOM_STEP, Board
from app.browser.page import Page
from app.show.shot import Picture

_ZOOMS = {"+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP}


class Keyboard:
    def __init__(self, page: Page, board: Board) -> None:
        self._page, self._board = page, board
        self._announcement: str | None = None
        page.on(js.document, "keydown", self._anywhere)
        page.on(board.canvas, "keydown", self._on_board)
        page.on(board.canvas, "keyup", self._key_up)
        page.on(board.canvas, "focus", self._focus)
        page.on(board.canvas, "blur", self._blur)

    def render(self) -> None:
        if self._announcement is not None:
            session, shot = self._page.session, self._page.projector.shot
            cell = keys.describe(
                session.maze, session.cursor, shot.pictures[0] if shot else Picture()
            )
            dom.put_text("cursor-status", self._announcement or cell)
            self._announcement = None

    def _anywhere(self, event: dom.Event) -> None:
        key, session = getattr(event, "key", "").lower(), self._page.session
        is_command = (event.ctrlKey or event.metaKey) and key in ("z", "y")
        if is_command and not dom.is_elsewhere(event) and session.settings.view != "count":
            event.preventDefault()
            (session.redo if key == "y" or event.shiftKey else session.undo)()

    def _on_board(self, event: dom.Event) -> None:
        if event.ctrlKey or event.metaKey or event.altKey:
            return
        key, session = event.key.lower(), self._page.session
        if key in _ZOOMS:
            self._board.zoom(_ZOOMS[key])
        elif key == "0":
            self._board.fit()
        elif key == "?":
            dom.by_id("help-dialog").showModal()
        else:
            self._announcement = keys.press_key(session, key, shift=event.shiftKey)
            if self._announcement is None:
                return
            if not self._announcement:
                self._board.shows_cursor = True
                session.viewport = self._board.panes[0].revealing(session.cursor)
        event.preventDefault()

    def _key_up(self, event: dom.Event) -> None:
        if event.key == "Shift" and self._board.shows_cursor:
            keys.lift_shift(self._page.session)

    def _focus(self, _: dom.Event) -> None:
        if self._board.canvas.matches(":focus-visible"):
            self._board.shows_cursor, self._announcement = True, ""

    def _blur(self, _: dom.Event) -> None:
        self._board.shows_cursor = False
        self._page.session.release()
