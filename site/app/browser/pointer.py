"""Mouse, touch and pen on the board: one pointer draws, two pinch."""

from math import dist, exp

import js

from app.browser import dom
from app.browser.board import Board
from app.browser.page import Page
from app.browser.painter import SMALLEST_MARKER
from app.editor.viewport import Pane

Point = tuple[float, float]

MIDDLE_BUTTON, RIGHT_BUTTON, PEN_ERASER = 1, 2, 5


class Pointer:
    def __init__(self, page: Page, board: Board) -> None:
        self._session, self._board = page.session, board
        self._down: dict[int, Point] = {}
        self._pane_index = 0
        self._is_panning = False
        page.on(board.canvas, "pointerdown", self._press)
        page.on(board.canvas, "pointermove", self._move)
        page.on(board.canvas, "pointerup", self._release)
        page.on(board.canvas, "lostpointercapture", self._release)
        page.on(board.canvas, "pointercancel", self._cancel)
        page.on(board.canvas, "wheel", self._wheel)
        page.on(board.canvas, "contextmenu", lambda event: event.preventDefault())

    @property
    def _pane(self) -> Pane:
        """The pane in which the gesture began."""
        panes = self._board.panes
        return panes[min(self._pane_index, len(panes) - 1)]

    def _aim(self, point: Point) -> None:
        holders = (index for index, pane in enumerate(self._board.panes) if pane.holds(*point))
        self._pane_index = next(holders, 0)

    def _end_at(self, point: Point) -> str | None:
        """Return the end under the pointer. A marker may be larger than its cell."""
        pane, maze = self._pane, self._session.maze
        for name, cell in (("start", maze.start), ("goal", maze.goal)):
            is_near = dist(point, pane.centre_of(cell)) <= SMALLEST_MARKER / 2 * pane.ratio
            if is_near or pane.cell_at(*point) == cell:
                return name
        return None

    def _press(self, event: dom.Event) -> None:
        point = self._board.point_of(event)
        self._board.canvas.setPointerCapture(event.pointerId)
        self._board.shows_cursor = False
        self._down[event.pointerId] = point
        self._session.abandon()  # a second finger means a pinch, not a mark
        if len(self._down) > 1:
            self._is_panning = True
            return
        self._aim(point)
        self._is_panning = event.button == MIDDLE_BUTTON or self._session.tool.shape == "pan"
        if not self._is_panning:
            brush = "erase" if event.button in (RIGHT_BUTTON, PEN_ERASER) else self._end_at(point)
            self._session.press(self._pane.cell_at(*point), brush)

    def _move(self, event: dom.Event) -> None:
        point = self._board.point_of(event)
        if event.pointerId not in self._down:
            self._aim(point)
            can_grab = self._session.tool.shape == "pan" or self._end_at(point)
            self._board.canvas.classList.toggle("can-grab", bool(can_grab))
        elif self._is_panning:
            self._pan(event.pointerId, point)
        else:
            events = event.getCoalescedEvents() if hasattr(event, "getCoalescedEvents") else []
            points, pane = [*map(self._board.point_of, events), point], self._pane
            self._session.drag([pane.cell_at(*each) for each in points])

    def _pan(self, pointer: int, point: Point) -> None:
        last, fingers = self._down[pointer], len(self._down)
        self._down[pointer] = point
        shift = (point[0] - last[0]) / fingers, (point[1] - last[1]) / fingers
        self._session.viewport = self._pane.panned(*shift)
        other = next((place for name, place in self._down.items() if name != pointer), None)
        if other and dist(last, other):
            middle = (point[0] + other[0]) / 2, (point[1] + other[1]) / 2
            factor = dist(point, other) / dist(last, other)
            self._session.viewport = self._pane.zoomed(factor, *middle)

    def _release(self, event: dom.Event) -> None:
        if self._down.pop(event.pointerId, None):
            self._session.release()

    def _cancel(self, event: dom.Event) -> None:
        self._down.pop(event.pointerId, None)
        self._session.abandon()

    def _wheel(self, event: dom.Event) -> None:
        page_scrolls = js.document.documentElement.scrollHeight > js.innerHeight + 1
        if page_scrolls and not event.ctrlKey:  # a touchpad's pinch comes with ctrlKey
            return
        event.preventDefault()
        point = self._board.point_of(event)
        self._aim(point)
        pixels = event.deltaY * (40 if event.deltaMode else 1) * (4 if event.ctrlKey else 1)
        factor = exp(-min(max(pixels, -150), 150) / 400)
        self._session.viewport = self._pane.zoomed(factor, *point)
