"""Changing the maze: the drawing tools, and the edits to the whole of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import js

from app import words
from app.browser import dom
from app.browser.page import Page, Panel
from app.state.session import SIZE_FIELDS
from app.state.settings import Settings
from app.state.walls import in_rooms, is_square
from mazepy.maze import Maze
from mazepy.messages import msg, plural
from mazepy.rooms import AnyMaze, RoomMaze


def show_the_board() -> None:
    """On a phone the controls are below the board, out of its sight."""
    js.scrollTo(0, 0)


class MazePanel(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        page.keep_fields(*SIZE_FIELDS)
        page.on_submit("size-form", lambda: self._watch(page.session.resize))
        page.on_click("clear", lambda: self._watch(page.session.clear))
        page.on_click("invert", lambda: self._watch(page.session.invert))
        page.on("diagonal", "change", lambda event: self._allow_diagonals(event.target.checked))
        page.on(
            "thin", "change", lambda event: page.session.choose_walls(thin=event.target.checked)
        )

    def render(self) -> None:
        session = self._session
        maze = session.drawing.maze
        self._page.put_field("rows", maze.rows)
        self._page.put_field("cols", maze.cols)
        dom.put_text("maze-size", size_of(maze))
        is_thin = isinstance(maze, RoomMaze)
        can_switch = is_square(maze) and (is_thin or _has_rooms(maze))
        dom.put("thin", checked=is_thin)
        dom.put("thin-choice", hidden=session.drawing.is_counterexample or not can_switch)
        # Between thin walls no step is diagonal, and their negative is no maze.
        dom.put("diagonal-choice", hidden=is_thin)
        dom.put("invert", hidden=is_thin)
        dom.put("diagonal", checked=maze.diagonal)

    def _watch(self, change: Callable[[], None]) -> None:
        change()
        show_the_board()

    def _allow_diagonals(self, diagonal: bool) -> None:
        self._session.edit(replace(self._session.blocks, diagonal=diagonal))


def size_of(maze: AnyMaze) -> str:
    if not isinstance(maze, RoomMaze):
        return words.size(maze.rows, maze.cols)
    if maze.tiling.has_columns:
        return msg("{size} rooms", size=words.size(maze.rows, maze.cols))
    return plural("{count:,} ring", "{count:,} rings", maze.rows)


@lru_cache(maxsize=1)
def _has_rooms(maze: Maze) -> bool:
    return in_rooms(maze, Settings()) is not None


class Toolbar(Panel):
    def __init__(self, page: Page) -> None:
        self._session = page.session
        page.on("toolbar", "change", lambda event: self._pick(event.target))
        page.on_click("undo", page.session.undo)
        page.on_click("redo", page.session.redo)

    def render(self) -> None:
        tool, history = self._session.tool, self._session.history
        dom.put(f"brush-{tool.brush}", checked=True)
        dom.put(f"shape-{tool.shape}", checked=True)
        dom.put("cost", value=str(tool.cost), hidden=tool.brush != "terrain")
        dom.put("brush-terrain", disabled=not is_square(self._session.maze))
        dom.put("undo", disabled=not history.past)
        dom.put("redo", disabled=not history.future)

    def _pick(self, field: dom.Element) -> None:
        tool = self._session.tool
        if field.name == "brush":
            shape = "free" if tool.shape == "pan" else tool.shape  # picking a brush means drawing
            self._session.pick(tool._replace(brush=field.value, shape=shape))
        elif field.name == "shape":
            self._session.pick(tool._replace(shape=field.value))
        elif field.name == "cost":
            self._session.pick(tool._replace(cost=int(field.value)))
