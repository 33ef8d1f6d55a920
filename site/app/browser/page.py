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
        self.notice = Notice(lambda: session.topic, self.refresh)
        self.renderers: list[Callable[[], None]] = []
        self._chores: dict[str, asyncio.Task[None]] = {}
        self._maze = session.maze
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

    def run(self, kind: str, doing: str, chore: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Do something slow, with a notice that can cancel it. It replaces a chore of its kind.

        One of the kind "maze" fetches a maze, and is dropped if the user changes the maze first.
        """

        async def supervised() -> None:
            self.notice.wait(doing, lambda: self._cancel(kind))
            try:
                await chore()
                self.notice.stop_waiting()
            except MazeError as error:
                self.notice.warn(words.sentence(str(error)))
            except WorkerError as error:
                self.notice.warn(str(error), ("Try again", lambda: self.run(kind, doing, chore)))
            self.refresh()

        self._cancel(kind)
        self._drop_what_is_stale()
        self._chores[kind] = asyncio.ensure_future(supervised())

    def _cancel(self, kind: str) -> None:
        if kind in self._chores and self._chores.pop(kind).cancel():
            self.notice.stop_waiting()

    def _drop_what_is_stale(self) -> None:
        maze = self.session.history.present
        if maze is not self._maze:
            self._maze = maze
            self._cancel("maze")
        self.notice.follow()

    def refresh(self) -> None:
        """Render in the next frame, once, however often this is called."""
        if not self._frame_is_due:
            self._frame_is_due = True
            js.requestAnimationFrame(self._frame)

    def render(self) -> None:
        with dom.keeping_focus():
            self._drop_what_is_stale()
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
