"""Getting another maze, or changing the whole of this one."""

from dataclasses import replace

import js

from app.browser import dom
from app.browser.page import Page
from app.editor import edits
from app.examples import EXAMPLES, open_example
from mazepy.generators import GENERATORS, generate
from mazepy.maze import Maze, check_size


class MazePanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._size = (0, 0)
        self._example: Maze | None = None
        session = page.session
        dom.fill_options("example", ((name, each.title) for name, each in EXAMPLES.items()))
        dom.fill_options("generator", ((name, each.title) for name, each in GENERATORS.items()))
        page.on("example", "change", lambda event: self._open_example(event.target))
        page.on("resize", "submit", self._resize)
        page.on_click("clear", lambda: self._edit(edits.cleared(session.maze)))
        page.on_click("invert", lambda: self._edit(edits.inverted(session.maze)))
        page.on("diagonal", "change", lambda event: self._allow_diagonals(event.target.checked))
        page.on("generate-details", "toggle", lambda _: page.pool.warm_up(1))
        page.on("generate", "submit", self._generate)
        page.on("generator", "change", lambda _: None)

    def render(self) -> None:
        maze = self._page.session.maze
        if self._size != (maze.rows, maze.cols):  # otherwise leave the fields to the user
            self._size = maze.rows, maze.cols
            dom.put("rows", value=str(maze.rows))
            dom.put("cols", value=str(maze.cols))
            dom.put_text("maze-size", f"{maze.rows} × {maze.cols}")
        if maze != self._example:
            dom.put("example", value="")
        dom.put("diagonal", checked=maze.diagonal)
        dom.put_text("generator-summary", GENERATORS[dom.by_id("generator").value].summary)

    def _open_example(self, menu: dom.Element) -> None:
        if menu.value:
            self._page.session.open(*open_example(menu.value))
            dom.put("compare", open=bool(self._page.session.settings.rivals))
            self._example = self._page.session.maze
            _show_the_board()

    def _edit(self, maze: Maze) -> None:
        self._page.session.edit(maze)
        _show_the_board()

    def _allow_diagonals(self, diagonal: bool) -> None:
        self._page.session.edit(replace(self._page.session.maze, diagonal=diagonal))

    def _resize(self, event: dom.Event) -> None:
        event.preventDefault()
        rows, cols = dom.whole_number("rows", "rows"), dom.whole_number("cols", "columns")
        self._edit(edits.resized(self._page.session.maze, rows, cols))

    def _generate(self, event: dom.Event) -> None:
        event.preventDefault()
        page, name = self._page, dom.by_id("generator").value
        size = check_size(
            dom.whole_number("new-rows", "rows"), dom.whole_number("new-cols", "columns")
        )
        has_seed = dom.by_id("seed").value or dom.by_id("seed").validity.badInput
        seed = dom.whole_number("seed", "the seed") if has_seed else int(js.Math.random() * 1e6)
        braid = float(dom.by_id("braid").value)

        async def make() -> None:
            with page.pool.lease() as worker:
                maze = await worker.call(generate, *size, name, seed=seed, braid=braid)
            page.session.open(replace(maze, diagonal=page.session.maze.diagonal))
            _show_the_board()
            dom.put_text("generated", f"The last maze generated had seed {seed}.")

        page.run("maze", "Generating…", make)


def _show_the_board() -> None:
    """On a phone these controls are below the board, out of its sight."""
    js.scrollTo(0, 0)
