"""The canvas: its size in device pixels, and painting it when its content changes."""

import js
from pyodide.ffi import create_proxy

from app.browser import dom
from app.browser.canvas.painter import Painter
from app.browser.page import Page, Panel
from app.keys import ZOOM_STEP
from mazepy.drawing.pane import Screen


def point_of(event: dom.Event, screen: Screen) -> tuple[float, float]:
    """Return where a pointer or a touch is, in the canvas's own pixels."""
    box = dom.by_id("board").getBoundingClientRect()
    return (
        (event.clientX - box.left) * screen.width / box.width,
        (event.clientY - box.top) * screen.height / box.height,
    )


class Board(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._canvas = page, dom.by_id("board")
        self._painter = Painter(self._canvas)
        self._painted: object = None
        session = page.session
        self._measure()
        js.ResizeObserver.new(create_proxy(self._resized)).observe(self._canvas)
        page.on(js.window, "resize", lambda _: self._measure())  # the pixel ratio may have changed
        page.on(self._canvas, "contextrestored", lambda _: self._start_afresh())
        page.on_click("zoom-in", lambda: session.zoom(ZOOM_STEP))
        page.on_click("zoom-out", lambda: session.zoom(1 / ZOOM_STEP))
        page.on_click("zoom-fit", session.fit)

    def render(self) -> None:
        session, scenes = self._page.session, self._page.scenes
        content = scenes, session.theme, session.screen
        # Until there is something to paint, what the first screen drew is left alone.
        if (scenes or self._painted) and content != self._painted:
            self._painted = content
            self._painter.paint(scenes, session.screen, session.theme)

    def _start_afresh(self) -> None:
        self._painter, self._painted = Painter(self._canvas), None

    def _resized(self, *_: object) -> None:
        self._measure()
        self.render()  # in the next frame, a stretched picture would already have shown
        self._page.changed()

    def _measure(self) -> None:
        box, ratio = self._canvas.getBoundingClientRect(), js.devicePixelRatio
        width = round(box.right * ratio) - round(box.left * ratio)  # as the browser snaps it
        height = round(box.bottom * ratio) - round(box.top * ratio)
        if width and height:
            self._page.session.screen = Screen(width, height, ratio)
