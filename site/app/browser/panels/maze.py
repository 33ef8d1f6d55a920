"""Changing the whole of the maze."""

from collections.abc import Callable
from dataclasses import replace

import js

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.editor import edits
from app.state.session import SIZE_FIELDS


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

    def render(self) -> None:
        maze = self._session.maze
        self._page.put_field("rows", maze.rows)
        self._page.put_field("cols", maze.cols)
        dom.put_text("maze-size", words.size(maze.rows, maze.cols))
        dom.put("diagonal", checked=maze.diagonal)

    def _watch(self, change: Callable[[], None]) -> None:
        change()
        show_the_board()

    def _resize(self) -> None:
        self._session.edit(edits.resized(self._session.maze, *self._session.typed_size()))

    def _allow_diagonals(self, diagonal: bool) -> None:
        self._session.edit(replace(self._session.maze, diagonal=diagonal))
