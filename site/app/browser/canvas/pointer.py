"""Mouse, touch and pen on the board: one pointer draws, two pinch."""

from math import dist, exp

import js

from app.browser import dom
from app.browser.canvas.board import point_of
from app.browser.page import Page, Panel
from app.editor import strokes
from app.state.settings import EMBEDDED, VIEW
from mazepy.drawing.pane import Pane
from mazepy.rooms import Point

MIDDLE_BUTTON, RIGHT_BUTTON, PEN_ERASER = 1, 2, 5


class Pointer(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session, self._canvas = page, page.session, dom.by_id("board")
        self._down: dict[int, Point] = {}
        self._pane_index = 0
        self._is_panning = False
        page.on(self._canvas, "pointerdown", self._press)
        page.on(self._canvas, "pointermove", self._move)
        page.on(self._canvas, "pointerup", self._release)
        page.on(self._canvas, "lostpointercapture", self._release)
        page.on(self._canvas, "pointercancel", self._cancel)
        page.on(self._canvas, "pointerleave", self._leave)
        page.on(self._canvas, "touchstart", self._claim_touch)
        page.on(self._canvas, "wheel", self._wheel)
        page.on(self._canvas, "contextmenu", lambda event: event.preventDefault())

    @property
    def _pane(self) -> Pane:
        """The pane in which the gesture began."""
        panes = self._session.panes
        return panes[min(self._pane_index, len(panes) - 1)]

    def _aim(self, event: dom.Event) -> Point:
        """Pick the pane under the pointer, and return where the pointer is."""
        point = point_of(event, self._session.screen)
        holders = (index for index, pane in enumerate(self._session.panes) if pane.holds(*point))
        self._pane_index = next(holders, 0)
        return point

    def _end_at(self, point: Point, event: dom.Event) -> str | None:
        near = strokes.FINGER_REACH if event.pointerType == "touch" else strokes.MOUSE_REACH
        return strokes.end_within(near, point, self._pane, self._session.maze, self._session.tool)

    def _is_on_maze(self, point: Point, reach: float = 0) -> bool:
        """Tell whether a point of the screen is on the maze, or within `reach` CSS pixels of it."""
        pane = self._pane
        (x, y), (width, height), more = (
            pane.point_at(*point),
            pane.tiling.extent,
            reach * pane.pixel,
        )
        is_near_a_cell = dist((x, y), pane.tiling.centre(pane.cell_at(*point))) <= 1 + more
        return is_near_a_cell and -more <= x < width + more and -more <= y < height + more

    def _is_touching_maze(self, point: Point) -> bool:
        """A finger that is meant for a thin outer wall may well land outside it."""
        return self._is_on_maze(point, 0 if self._pane.is_blocks else strokes.FINGER_REACH)

    def _press(self, event: dom.Event) -> None:
        session = self._session
        session.shows_cursor = False
        session.abandon()  # a second finger means a pinch, not a mark
        point = point_of(event, session.screen) if self._down else self._aim(event)
        self._down[event.pointerId] = point
        self._canvas.setPointerCapture(event.pointerId)
        only_watches = session.settings[EMBEDDED] and session.settings[VIEW] != "play"
        drags_view = only_watches or (self._page.can_edit and session.tool.shape == "pan")
        self._is_panning = len(self._down) > 1 or event.button == MIDDLE_BUTTON or drags_view
        if self._is_panning or not self._page.can_edit:
            return
        tool, end = session.tool, self._end_at(point, event)
        if event.button in (RIGHT_BUTTON, PEN_ERASER):
            tool, end = tool._replace(brush="erase"), None
        if end or event.pointerType != "touch" or self._is_touching_maze(point):
            session.press(self._pane.point_at(*point), tool, end)

    def _claim_touch(self, event: dom.Event) -> None:
        """Keep a touch from scrolling the page, unless it is beside the maze or only watches."""
        session = self._session
        is_zoomed = session.viewport.zoom > 1
        is_on_maze = self._is_touching_maze(point_of(event.touches.item(0), session.screen))
        acts = session.stroke or (is_on_maze and not session.settings[EMBEDDED])
        if event.cancelable and (acts or is_zoomed or event.touches.length > 1):
            event.preventDefault()

    def _move(self, event: dom.Event) -> None:
        session = self._session
        if event.pointerId not in self._down:
            self._hover(self._aim(event), event)
            return
        point = point_of(event, session.screen)
        if self._is_panning:
            self._pan(event.pointerId, point)
        elif session.stroke and not self._is_tremor(point, event):
            events = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else []
            points, pane = [*(point_of(each, session.screen) for each in events), point], self._pane
            session.drag([pane.point_at(*each) for each in points])

    def _is_tremor(self, point: Point, event: dom.Event) -> bool:
        """Tell whether a press beside an end, or on a thin wall, is still only a click."""
        stroke = self._session.stroke
        if not stroke or stroke.has_moved or (self._pane.is_blocks and not stroke.carrying):
            return False
        slack = strokes.FINGER_SLACK if event.pointerType == "touch" else strokes.MOUSE_SLACK
        return dist(point, self._down[event.pointerId]) <= slack * self._pane.ratio

    def _hover(self, point: Point, event: dom.Event) -> None:
        session = self._session
        session.hovered = self._pane.cell_at(*point) if self._is_on_maze(point) else None
        can_grab = session.tool.shape == "pan" or self._end_at(point, event)
        self._canvas.classList.toggle("can-grab", bool(can_grab and self._page.can_edit))

    def _leave(self, _: dom.Event) -> None:
        self._session.hovered = None

    def _pan(self, pointer: int, point: Point) -> None:
        last, fingers = self._down[pointer], len(self._down)
        self._down[pointer] = point
        shift = (point[0] - last[0]) / fingers, (point[1] - last[1]) / fingers
        self._session.pan(self._pane.panned(*shift))
        other = next((place for name, place in self._down.items() if name != pointer), None)
        if other and dist(last, other):
            middle = (point[0] + other[0]) / 2, (point[1] + other[1]) / 2
            self._session.pan(self._pane.zoomed(dist(point, other) / dist(last, other), *middle))

    def _release(self, event: dom.Event) -> None:
        if self._down.pop(event.pointerId, None):
            self._session.release()

    def _cancel(self, event: dom.Event) -> None:
        self._down.pop(event.pointerId, None)
        self._session.abandon()

    def _wheel(self, event: dom.Event) -> None:
        scrolls = self._session.settings[EMBEDDED] or dom.root().scrollHeight > js.innerHeight + 1
        if scrolls and not event.ctrlKey:  # a touchpad's pinch comes with ctrlKey
            return
        event.preventDefault()
        point = self._aim(event)
        pixels = event.deltaY * (40 if event.deltaMode else 1) * (4 if event.ctrlKey else 1)
        factor = exp(-min(max(pixels, -150), 150) / 400)
        self._session.viewport = self._pane.zoomed(factor, *point)
