"""Generating a maze, of the size that the size fields give."""

from dataclasses import replace

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.state.history import Recipe
from app.state.walls import with_thin_walls
from app.workers.jobs import MOST_QUICK_WORK
from app.workers.tasks import NEW_MAZE
from mazepy.generators import GENERATORS, generate
from mazepy.messages import msg
from mazepy.rooms import size_in_cells

_DEFAULTS = {"generator": "backtracker", "braid": "0", "seed": ""}


class Generating(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        dom.add_options("generator", ((name, each.title) for name, each in GENERATORS.items()))
        page.keep_fields(*_DEFAULTS)
        page.on_submit("generate", self._generate)

    def render(self) -> None:
        for name, default in _DEFAULTS.items():
            self._page.put_field(name, default)
        dom.put_text("generator-summary", GENERATORS[self._field("generator")].summary)
        recipe, note = self._session.drawing.recipe, ""
        if recipe:
            title = GENERATORS[recipe.generator].title
            note = msg("This maze: {generator}, seed {seed}.", generator=title, seed=recipe.seed)
        dom.put_text("generated", note)

    def _field(self, name: str) -> str:
        return self._session.fields.get(name, _DEFAULTS[name])

    def _generate(self) -> None:
        page, session, (rows, cols) = self._page, self._session, self._session.typed_size()
        if session.rooms:
            rows, cols = size_in_cells(rows, cols)
        has_seed = bool(self._field("seed"))
        seed = session.number_in("seed", msg("the seed"), 0) if has_seed else _any_seed()
        name, _, braid, _ = recipe = Recipe(
            self._field("generator"), seed, float(self._field("braid"))
        )

        async def make() -> None:
            if rows * cols <= MOST_QUICK_WORK:
                maze = generate(rows, cols, name, seed=seed, braid=braid)
            else:
                with page.pool.lease() as worker:
                    maze = await worker.call(generate, rows, cols, name, seed=seed, braid=braid)
            maze = replace(maze, diagonal=session.maze.diagonal)
            session.open(maze, with_thin_walls(session.settings, maze), recipe=recipe)
            show_the_board()

        page.tasks.run(NEW_MAZE, msg("Generating…"), make)


def _any_seed() -> int:
    return int(js.Math.random() * 1e6)
