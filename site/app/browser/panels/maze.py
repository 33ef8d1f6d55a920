"""Changing the whole of the maze."""

from collections.abc import Callable
from dataclasses import replace

import js

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.editor import edits
from app.state.session import SIZE_FIELDS
from app.state.walls import WALLS
from mazepy.messages import msg
from mazepy.rooms import rooms_of


def show_the_board() -> None:
    """On a phone the controls are below the board, out of its sight."""
    js.scrollTo(0, 0)


class MazePanel(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        page.keep_fields(*SIZE_FIELDS)
        page.on_submit("size-form", lambda: self._watch(self._resize))
        page.on_click("clear", lambda: self._watch(page.session.clear))
        page.on_click("invert", lambda: self._watch(page.session.invert))
        page.on("diagonal", "change", lambda event: self._allow_diagonals(event.target.checked))
        page.on("thin", "change", lambda event: self._draw_thin(event.target.checked))

    def render(self) -> None:
        maze, rooms = self._session.maze, self._session.rooms
        shown = rooms or maze
        self._page.put_field("rows", shown.rows)
        self._page.put_field("cols", shown.cols)
        size = words.size(shown.rows, shown.cols)
        dom.put_text("maze-size", msg("{size} rooms", size=size) if rooms else size)
        dom.put("thin", checked=bool(rooms))
        drawing = self._session.drawing
        dom.put("thin-choice", hidden=drawing.is_counterexample or rooms_of(drawing.maze) is None)
        # Between thin walls no step is diagonal, and their negative is no maze.
        dom.put("diagonal-choice", hidden=bool(rooms) and not maze.diagonal)
        dom.put("invert", hidden=bool(rooms))
        dom.put("diagonal", checked=maze.diagonal)

    def _watch(self, change: Callable[[], None]) -> None:
        change()
        show_the_board()

    def _resize(self) -> None:
        session = self._session
        if session.rooms:
            session.edit(edits.resized_in_rooms(session.maze, session.rooms, *session.typed_size()))
        else:
            session.edit(edits.resized(session.maze, *session.typed_size()))

    def _draw_thin(self, thin: bool) -> None:
        self._session.choose(WALLS, "thin" if thin else "blocks")
        for field in SIZE_FIELDS:  # what was typed is in the other unit
            self._session.fields.pop(field, None)

    def _allow_diagonals(self, diagonal: bool) -> None:
        self._session.edit(replace(self._session.maze, diagonal=diagonal))
