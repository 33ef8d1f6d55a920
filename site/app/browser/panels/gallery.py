"""The examples, with their pictures."""

import js

from app.browser import dom
from app.browser.canvas.painter import Painter
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.examples import EXAMPLES, example_maze
from mazepy.drawing.geometry import tiling_for
from mazepy.drawing.layers import Picture, Scene
from mazepy.drawing.pane import Screen, Viewport, lay_out
from mazepy.rooms import AnyMaze

PICTURE_SIZE = 168, 126  # CSS pixels


class Gallery(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        page.on_click("examples", lambda: dom.by_id("gallery-dialog").showModal())
        page.on("example-list", "click", self._open)

    def render(self) -> None:
        if dom.by_id("gallery-dialog").open:
            dom.fill("example-list", self._session.theme, lambda: map(self._card, EXAMPLES))

    def _open(self, event: dom.Event) -> None:
        if button := event.target.closest("button"):
            self._page.open_picked(example_maze(button.value), EXAMPLES[button.value].settings)
            dom.by_id("gallery-dialog").close()
            show_the_board()

    def _card(self, name: str) -> dom.Element:
        picture = picture_of(example_maze(name), PICTURE_SIZE, self._session.theme)
        return dom.make("button", picture, EXAMPLES[name].title, value=name)


def picture_of(maze: AnyMaze, size: tuple[int, int], theme: str) -> dom.Element:
    ratio, canvas = js.devicePixelRatio, dom.make("canvas")
    width, height = (round(length * ratio) for length in size)
    screen = Screen(width, height, ratio / 2)  # so that the margin and the ends are small
    [pane] = lay_out(screen, 1, tiling_for(maze), Viewport())
    Painter(canvas).paint([Scene(pane, maze, Picture())], screen, theme)
    return canvas
