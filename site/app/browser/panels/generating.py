"""Generating a maze, of the size that the size fields give, and watching it being made."""

from dataclasses import replace

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.state.history import Recipe
from app.state.session import SIZE_FIELDS, Action
from app.views import making
from app.workers.frames import MOST_QUICK_WORK
from app.workers.jobs import NEW_MAZE
from mazepy.errors import MazeError
from mazepy.generators import GENERATORS, generate
from mazepy.generators.grid import Mask
from mazepy.messages import msg
from mazepy.rooms import RoomMaze, rooms_of, size_in_cells

_DEFAULTS = {"generator": "backtracker", "braid": "0", "seed": "", "mask": "", "mask-text": ""}


class Generating(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        dom.add_options("generator", ((name, each.title) for name, each in GENERATORS.items()))
        page.keep_fields(*_DEFAULTS)
        page.on_submit("generate", self._generate)
        page.on("mask-file", "change", lambda _: self._generate())
        page.on_click("watch-making", self._toggle_watching)

    def update(self) -> None:
        if self._page.frames.frame and making.start_if_due(self._session):
            self._page.changed()

    def render(self) -> None:
        for name, default in _DEFAULTS.items():
            self._page.put_field(name, default)
        dom.put_text("generator-summary", GENERATORS[self._field("generator")].summary)
        dom.put("mask-row", hidden=not GENERATORS[self._field("generator")].fills_shapes)
        for shape in ("text", "picture", "drawing"):
            dom.put(f"mask-{shape}-part", hidden=self._shape != shape)
        recipe, note = self._session.drawing.recipe, ""
        if recipe:
            title = GENERATORS[recipe.generator].title
            note = msg("This maze: {generator}, seed {seed}.", generator=title, seed=recipe.seed)
        dom.put_text("generated", note)
        is_watching = self._session.part(making.Making).question is not None
        dom.put("watch-making", hidden=not recipe, ariaPressed=str(is_watching).lower())

    def _field(self, name: str) -> str:
        return self._session.fields.get(name, _DEFAULTS[name])

    @property
    def _shape(self) -> str:
        return self._field("mask") if GENERATORS[self._field("generator")].fills_shapes else ""

    def _toggle_watching(self) -> None:
        session = self._session
        session.use_blocks()
        self._page.after_event()
        making.toggle(session)
        session.notice = None
        if session.part(making.Making).question:
            back = Action(msg("Stop watching"), lambda: making.stop(session))
            session.tell(msg("This is how the maze was made."), back)
            show_the_board()

    def _generate(self) -> None:
        page, session, size = self._page, self._session, self._session.typed_size()
        has_seed = bool(self._field("seed"))
        seed = session.number_in("seed", msg("the seed"), 0) if has_seed else any_seed()
        name, braid, shape = self._field("generator"), float(self._field("braid")), self._shape
        if isinstance(session.maze, RoomMaze):
            size = size_in_cells(*size)

        async def make() -> None:
            mask = tuple(await self._mask(shape, *size)) if shape else None
            rows, cols = size_in_cells(len(mask), len(mask[0])) if mask else size
            recipe = Recipe(name, seed, braid, mask)
            if rows * cols <= MOST_QUICK_WORK:
                maze = generate(rows, cols, name, seed=seed, braid=braid, mask=mask)
            else:
                with page.pool.lease() as worker:
                    maze = await worker.call(
                        generate, rows, cols, name, seed=seed, braid=braid, mask=mask
                    )
            maze = replace(maze, diagonal=session.maze.diagonal)
            session.open_new(maze, recipe)
            show_the_board()

        page.tasks.run(NEW_MAZE, msg("Generating…"), make)

    async def _mask(self, shape: str, rows: int, cols: int) -> Mask:
        """Fit a shape to the size that was typed; if none was, pick a size that suits it."""
        from app.browser.canvas import stencils
        from app.editor.outlines import size_for, without_lone_posts
        from mazepy.generators.masks import Lettering, bitmap_of, mask_of

        session, recipe = self._session, self._session.drawing.recipe
        bitmap: Mask | Lettering
        if shape == "text":
            bitmap = stencils.of_text(self._field("mask-text"))
        elif shape == "picture":
            if not dom.by_id("mask-file").files.length:
                raise MazeError(msg("choose a picture for the shape"))
            bitmap = await stencils.of_picture(dom.by_id("mask-file").files.item(0))
        elif shape != "drawing":
            bitmap = mask_of(shape, 120, 120)
        elif recipe and recipe.mask:  # the drawing has been filled once already
            bitmap = recipe.mask
        else:
            maze, rooms = session.blocks, None
            if isinstance(session.maze, RoomMaze):
                rooms = rooms_of(maze)
            bitmap = bitmap_of(without_lone_posts(maze, rooms) if rooms else maze)
        size = (rows + 1) // 2, (cols + 1) // 2
        if not any(field in session.fields for field in SIZE_FIELDS):
            size = size_for(bitmap, size)
        return mask_of(shape if shape in ("circle", "heart") else bitmap, *size)


def any_seed() -> int:
    return int(js.Math.random() * 1e6)
