"""The canvas: its size, painting it when its content changes, and the keys pressed on it."""

import js
from pyodide.ffi import create_proxy

from app import keys
from app.browser import dom
from app.browser.canvas.painter import Painter
from app.browser.page import Page, Panel
from app.keys import ZOOM_STEP
from mazepy.drawing.layers import describe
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


# Keys. Single keys act only while the board has the focus.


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
