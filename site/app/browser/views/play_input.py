"""The keys, buttons and pointer that move the player."""

from collections.abc import Callable

import js

from app.browser import dom
from app.browser.canvas.board import key_of, point_of
from app.browser.page import Page
from app.state.settings import VIEW
from app.views.play.gestures import Gesture
from app.views.play.keys import HEADINGS
from app.views.play.player import Player, player_of
from mazepy.maze import DIRECTIONS

_USES_ARROWS = "input:not([type=checkbox]), select, [role=tab]"


class Input:
    def __init__(self, page: Page, give_hint: Callable[[], None]) -> None:
        self._page, self._session, self._give_hint = page, page.session, give_hint
        self._gesture: Gesture | None = None
        self._on(js.document, "keydown", self._key)
        self._on("play-arrows", "click", self._arrow)
        self._on("board", "focus", lambda _: self._player.look_around())
        self._on("zoom-in", "click", lambda _: self._player.keep_in_view())
        self._on("board", "touchstart", self._claim_touch)
        self._on("board", "pointerdown", self._press)
        self._on("board", "pointermove", self._drag)
        page.on("board", "pointerup", self._release)
        page.on("board", "pointercancel", lambda _: self._cancel())

    @property
    def _player(self) -> Player:
        return player_of(self._session)

    def _on(
        self, target: str | dom.Element, kind: str, handler: Callable[[dom.Event], None]
    ) -> None:
        """Handle an event only during a game."""

        def handle(event: dom.Event) -> None:
            if self._session.settings[VIEW] == "play" and not self._player.has_arrived:
                handler(event)

        self._page.on(target, kind, handle)

    def _key(self, event: dom.Event) -> None:
        """Arrows work wherever they have no other use; letters only on the board or its buttons."""
        if dom.is_elsewhere(event) or event.altKey or not hasattr(event.target, "closest"):
            return
        key, code, player = key_of(event), str(getattr(event, "code", "")), self._player
        is_arrow = code.startswith("Arrow") and not event.target.closest(_USES_ARROWS)
        if event.ctrlKey or event.metaKey:
            if key != "z" or event.shiftKey:
                return
            player.undo()
        elif not (is_arrow or event.target.closest("#board, #play-bar")):
            return
        elif code in HEADINGS:
            if not (event.repeat and player.is_moving):  # a held key must not run ahead of the eye
                player.move(HEADINGS[code], glides=not event.shiftKey)
        elif key == "backspace":
            player.undo()
        elif key == "h":
            self._give_hint()
        elif key in (" ", "enter", "+", "=") and event.target.id == "board":
            player.look_around()
        else:
            return
        event.preventDefault()

    def _arrow(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._player.move(DIRECTIONS[int(button.value)])

    def _claim_touch(self, event: dom.Event) -> None:
        """A swipe may begin beside the maze, where it would otherwise scroll the page."""
        if event.cancelable:
            event.preventDefault()

    def _press(self, event: dom.Event) -> None:
        self._cancel()  # a second finger means a pinch
        if event.isPrimary and event.button == 0:
            point = point_of(event, self._session.screen)
            self._gesture = Gesture(self._player, self._session.panes[0], point)

    def _drag(self, event: dom.Event) -> None:
        if self._gesture:
            events = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else ()
            for each in events or (event,):
                self._gesture.drag(self._session.panes[0], point_of(each, self._session.screen))

    def _release(self, _: dom.Event) -> None:
        if self._gesture:
            self._gesture.release(self._session.panes[0])
            self._gesture = None

    def _cancel(self) -> None:
        if self._gesture:
            self._gesture.cancel()
            self._gesture = None
