"""The examples and the recent mazes, with their pictures."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

import js

from app import words
from app.board.frame import Picture
from app.board.scene import Scene
from app.browser import dom
from app.browser.canvas.painter import Painter
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.editor.viewport import Screen, Viewport, lay_out
from app.examples import EXAMPLES, example_maze
from app.state import recent
from app.state.address import Address, resolve
from app.state.settings import VIEW, Settings
from app.state.walls import WALLS, thin_rooms
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.messages import msg

PICTURE_SIZE = 168, 126  # CSS pixels
# The settings that say how a maze is shown. Any others, such as an assignment's, outlast it.
OF_A_MAZE = (
    *("view", "walls", "step", "speed", "solver", "rivals", "heuristic", "weight", "heat", "from"),
    *("why", "measures", "hands", "until", "tie", "passing", "fog", "opponent", "own"),
)

_EXAMPLES_VIEWS = {example.settings[VIEW] for example in EXAMPLES.values()}


class Gallery(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._recent: list[recent.Entry] | None = None  # None until the dialog is first opened
        page.on_click("examples", self._show)
        page.on("example-list", "click", self._open_example)
        page.on("recent-list", "click", self._open_recent)
        page.on_click("recent-forget", self._forget)

    def render(self) -> None:
        if self._recent is not None:
            theme = self._session.theme
            dom.fill("example-list", theme, self._examples)
            dom.fill("recent-list", (theme, self._recent), self._recent_cards)
            dom.put("recent", hidden=not self._recent)

    def _show(self) -> None:
        self._recent = recent.entries(self._page.store)
        dom.by_id("gallery-dialog").showModal()

    def _forget(self) -> None:
        for entry in self._recent or ():
            recent.forget(self._page.store, entry.key)
        self._recent = []

    def _open_example(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._open(example_maze(button.value), EXAMPLES[button.value].settings, is_kept=False)

    def _open_recent(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            [entry] = [entry for entry in self._recent or () if entry.key == button.value]
            self._open(*resolve(Address(entry.fragment)), is_kept=True)

    def _open(self, maze: Maze, its_settings: Settings, *, is_kept: bool) -> None:
        settings = self._session.settings
        if settings[VIEW] in _EXAMPLES_VIEWS:
            settings = settings.updated({name: its_settings.texts.get(name) for name in OF_A_MAZE})
        else:  # the maze is wanted for this view: to play it, or to run a program on it
            settings = settings.changed(WALLS, its_settings[WALLS])
        self._session.open(maze, settings, is_kept=is_kept)
        dom.by_id("gallery-dialog").close()
        show_the_board()

    def _examples(self) -> Iterator[dom.Element]:
        for name, example in EXAMPLES.items():
            yield self._card(name, example_maze(name), example.title)

    def _recent_cards(self) -> Iterator[dom.Element]:
        for entry in self._recent or ():
            with suppress(MazeError):  # a later release may have written it
                maze, settings = resolve(Address(entry.fragment))
                rooms = thin_rooms(maze, settings)
                size = words.size((rooms or maze).rows, (rooms or maze).cols)
                title = msg("{size} rooms", size=size) if rooms else size
                if settings[VIEW] == "play" and settings.texts.get("fog") == "1":
                    maze = replace(maze, cells=bytes(len(maze.cells)))  # it is yet to be seen
                when = _dates().format(js.Date.new(entry.time * 1000))
                yield self._card(entry.key, maze, title, when)

    def _card(self, value: str, maze: Maze, title: str, aside: str = "") -> dom.Element:
        ratio, canvas = js.devicePixelRatio, dom.make("canvas")
        width, height = (round(length * ratio) for length in PICTURE_SIZE)
        screen = Screen(width, height, ratio / 2)  # so that the margin and the ends are small
        [pane] = lay_out(screen, 1, maze.rows, maze.cols, Viewport())
        Painter(canvas).paint([Scene(pane, maze, Picture())], screen, self._session.theme)
        return dom.make("button", canvas, title, dom.make("small", aside), value=value)


@cache
def _dates() -> dom.Element:
    return js.Intl.DateTimeFormat.new(dom.root().lang, dateStyle="medium", timeStyle="short")
