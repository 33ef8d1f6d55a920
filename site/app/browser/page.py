"""Joins the controller to the browser: events in, and a rendering in the next animation frame."""

from collections.abc import Callable
from importlib import import_module

import js
from pyodide.ffi import create_proxy

from app.browser import device, dom, files
from app.browser.workers import WebWorker
from app.controller import Controller, Services
from app.state.session import Session
from app.state.settings import VIEW
from app.views import AWAITED
from app.workers.jobs import Pool, explained
from mazepy.errors import MazeError
from mazepy.rooms import AnyMaze


class Panel:
    """A part of the page. It binds its events once, as it is made."""

    def update(self) -> None:
        """Do what follows from the state, such as starting a job. This comes before rendering."""

    def render(self) -> None:
        """Write the state into the DOM, and change nothing else."""


class Page(Controller):
    def __init__(self, session: Session, opening_maze: AnyMaze) -> None:
        changed = self._request_animation_frame
        pool = Pool(lambda: WebWorker(on_ready=changed), changed)
        services = Services(pool, device.machine(), device.WebStore(), changed, files.load)
        super().__init__(session, opening_maze, services)
        self.panels: list[Panel] = []
        self._controls: dict[str, Panel] = {}  # of the views shown so far
        self._callback = create_proxy(self._on_animation_frame)
        self._is_due = False

    def on(
        self, target: str | dom.Element, kind: str, handler: Callable[[dom.Event], object]
    ) -> None:
        """Handle an event on an element, or on its id. Bad input becomes a notice."""

        def handle(event: dom.Event) -> None:
            try:
                handler(event)
            except Exception as error:
                self.session.warn(explained(error))
                if not isinstance(error, MazeError):
                    raise
            finally:
                self.after_event()
                self.changed()

        dom.listen(dom.by_id(target) if isinstance(target, str) else target, kind, handle)

    def on_click(self, name: str, action: Callable[[], object]) -> None:
        self.on(name, "click", lambda _: action())

    def on_submit(self, name: str, action: Callable[[], object]) -> None:
        def submit(event: dom.Event) -> None:
            event.preventDefault()
            action()

        self.on(name, "submit", submit)

    def keep_fields(self, *names: str) -> None:
        """Copy these fields into `session.fields` as they change. A ticked box is "on"."""

        def keep(event: dom.Event) -> None:
            field = event.target
            text = field.value if field.type != "checkbox" or field.checked else ""
            self.session.fields[field.id] = "?" if field.validity.badInput else text

        for name in names:
            self.on(name, "input", keep)

    def put_field(self, name: str, default: object) -> None:
        """Render a kept field, but leave alone what the browser cannot read as a number."""
        if (text := self.session.fields.get(name, str(default))) != "?":
            dom.put(name, value=text)

    def refresh(self, now: float) -> None:
        """Update and render, at a time in seconds."""
        self.update(now)
        is_awaited = self.view is AWAITED
        dom.put("view", inert=is_awaited)
        panels = self.panels if is_awaited else [*self.panels, self._view_controls()]
        for panel in panels:
            panel.update()
        with dom.keeping_focus():
            for panel in panels:
                panel.render()

    def _view_controls(self) -> Panel:
        name = self.session.settings[VIEW]
        if name not in self._controls:
            self._controls[name] = import_module(f"app.browser.views.{name}").Controls(self)
        return self._controls[name]

    def _request_animation_frame(self) -> None:
        if not self._is_due:
            self._is_due = True
            js.requestAnimationFrame(self._callback)

    def _on_animation_frame(self, milliseconds: float) -> None:
        self._is_due = False
        self.refresh(milliseconds / 1000)
        if self.session.clock.playing:
            self.changed()
