"""What every panel shares: the session, the workers, the notice, and the render loop.

Data flows one way. An event changes the session and asks for a frame; in that frame the
projector is asked for a shot, and each panel writes what it reads from the two into the DOM.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import js
from pyodide.ffi import create_proxy

from app import words
from app.browser import dom
from app.browser.notice import Notice
from app.browser.web_worker import WebWorker
from app.pool import Pool, WorkerError
from app.session import Session
from app.show.projector import Projector
from mazepy.errors import MazeError


class Page:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.pool = Pool(WebWorker)
        self.projector = Projector(self.pool, self.refresh)
        self.notice = Notice(self.refresh)
        self.renderers: list[Callable[[], None]] = []
        self._chore: asyncio.Task[None] | None = None
        self._frame = create_proxy(self._on_frame)
        self._frame_is_due = False
        self._last_tick: float | None = None

    def on(
        self, target: str | dom.Element, kind: str, handler: Callable[[dom.Event], object]
    ) -> None:
        """Handle an event on an element, or on its id. Bad input becomes a notice."""

        def handle(event: dom.Event) -> None:
            try:
                handler(event)
            except MazeError as error:
                self.notice.warn(words.sentence(str(error)))
            self.refresh()

        dom.listen(dom.by_id(target) if isinstance(target, str) else target, kind, handle)

    def on_click(self, name: str, action: Callable[[], object]) -> None:
        self.on(name, "click", lambda _: action())

    def run(self, doing: str, chore: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Do something slow, with a notice that can cancel it. A new chore replaces the last."""

        async def supervised() -> None:
            self.notice.wait(doing, self.cancel_chore)
            try:
                await chore()
                self.notice.stop_waiting()
            except MazeError as error:
                self.notice.warn(words.sentence(str(error)))
            except WorkerError as error:
                self.notice.warn(str(error), ("Try again", lambda: self.run(doing, chore)))
            self.refresh()

        self.cancel_chore()
        self._chore = asyncio.ensure_future(supervised())

    def cancel_chore(self) -> None:
        if self._chore:
            self._chore.cancel()
            self.notice.stop_waiting()

    def refresh(self) -> None:
        """Render in the next frame, once, however often this is called."""
        if not self._frame_is_due:
            self._frame_is_due = True
            js.requestAnimationFrame(self._frame)

    def render(self) -> None:
        for render in self.renderers:
            render()

    def _on_frame(self, milliseconds: float) -> None:
        self._frame_is_due = False
        clock, now = self.session.clock, milliseconds / 1000
        if self._last_tick is not None and not self.projector.is_behind:
            clock.tick(now - self._last_tick, self.session.settings.speed)
        self._last_tick = now if clock.playing else None
        self.render()
        if clock.playing:
            self.refresh()
