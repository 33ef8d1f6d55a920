"""The canvas: its size in device pixels, its panes, and what it shows in this frame."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from app.browser import dom
from app.browser.page import Page
from app.browser.painter import Painter, shows_numbers
from app.editor.viewport import Pane, Screen, Viewport, lay_out
from app.show.shot import Cue, Picture
from mazepy.search import SOLVERS

ZOOM_STEP = 1.5


class Board:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.canvas = dom.by_id("board")
        self.shows_cursor = False
        self._painter = Painter(self.canvas.getContext("2d"))
        self._theme = js.document.documentElement.dataset.theme
        self._screen = Screen(1, 1, 1)
        self._painted: object = None
        self._measure()
        js.ResizeObserver.new(create_proxy(self._resized)).observe(self.canvas)
        page.on(js.window, "resize", lambda _: self._measure())  # the pixel ratio may have changed
        page.on(self.canvas, "contextrestored", lambda _: self._start_afresh())
        page.on_click("zoom-in", lambda: self.zoom(ZOOM_STEP))
        page.on_click("zoom-out", lambda: self.zoom(1 / ZOOM_STEP))
        page.on_click("zoom-fit", self.fit)

    @property
    def panes(self) -> list[Pane]:
        session = self._page.session
        count, maze = max(len(session.question.solvers), 1), session.maze
        return lay_out(self._screen, count, maze.rows, maze.cols, session.viewport)

    def point_of(self, event: dom.Event) -> tuple[float, float]:
        """Return where a pointer is, in the canvas's own pixels."""
        box = self.canvas.getBoundingClientRect()
        return (
            (event.clientX - box.left) * self._screen.width / box.width,
            (event.clientY - box.top) * self._screen.height / box.height,
        )

    def zoom(self, factor: float) -> None:
        """Zoom about the cell cursor if it shows, else about the middle."""
        pane, session = self.panes[0], self._page.session
        middle = pane.x + pane.width / 2, pane.y + pane.height / 2
        point = pane.centre_of(session.cursor) if self.shows_cursor else middle
        session.viewport = pane.zoomed(factor, *point)

    def fit(self) -> None:
        self._page.session.viewport = Viewport()

    def render(self) -> None:
        session, projector = self._page.session, self._page.projector
        if session.settings.view == "count":
            return
        if self._theme != js.document.documentElement.dataset.theme:
            self._start_afresh()
        panes, step, heat = self.panes, session.clock.step, session.settings.heat
        is_labelled = shows_numbers(panes[0]) and (heat or step is not None)
        cue = Cue(step, heat, panes[0].window if is_labelled else None)
        projector.want(session.question, cue, drawing=session.stroke is not None)
        if projector.shot:
            session.clock.length = projector.shot.length
        if session.clock.step != step:  # it was taken before the length was known
            self._page.refresh()
        bare = [Picture(SOLVERS[name].title) for name in session.question.solvers] or [Picture()]
        pictures = list(projector.shot.pictures) if projector.shot else bare
        scene = panes, session.maze, pictures, session.cursor if self.shows_cursor else None
        if scene != self._painted:
            self._painted = scene
            self._painter.paint(*scene)

    def _start_afresh(self) -> None:
        self._theme = js.document.documentElement.dataset.theme
        self._painter, self._painted = Painter(self.canvas.getContext("2d")), None

    def _resized(self, *_: Any) -> None:
        self._measure()
        self.render()  # resizing blanks a canvas; the next frame would be one too late

    def _measure(self) -> None:
        box, ratio = self.canvas.getBoundingClientRect(), js.devicePixelRatio
        width = round(box.right * ratio) - round(box.left * ratio)  # as the browser snaps it
        height = round(box.bottom * ratio) - round(box.top * ratio)
        if width and height and Screen(width, height, ratio) != self._screen:
            self._screen = Screen(width, height, ratio)
            self.canvas.width, self.canvas.height = width, height
