"""Generating a maze, on the tiling that the menu names, and watching it being made."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import js

from app.browser import dom
from app.browser.page import Page, Panel
from app.browser.panels.maze import show_the_board
from app.state.history import Recipe
from app.state.session import Action
from app.state.walls import OUTER_WALL
from app.views import making
from app.workers.frames import MOST_QUICK_WORK
from app.workers.jobs import NEW_MAZE
from mazepy.errors import MazeError
from mazepy.generators import GENERATORS, generate
from mazepy.maze import Maze
from mazepy.messages import msg
from mazepy.rooms import TILINGS, AnyMaze, RoomMaze, Tiling, size_in_cells
from mazepy.rooms.tilings.square import Square

if TYPE_CHECKING:
    from app.views.new_maze import ShapeToFill

_DEFAULTS = {"generator": "backtracker", "braid": "0", "seed": "", "mask": "", "mask-text": ""}
_TILING_TITLES = {
    "square": msg("Squares"),
    "hex": msg("Hexagons"),
    "triangle": msg("Triangles"),
    "round": msg("Round"),
}
_SEEDS = 10**6
_WORK_A_ROOM = 4  # of generating, as against a cell


class Generating(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        self._awaited: str | None = None  # the tiling of the maze that is on its way
        dom.add_options("tiling", ((name, _TILING_TITLES.get(name, name)) for name in TILINGS))
        page.keep_fields(*_DEFAULTS)
        page.on_submit("generate", lambda: self._generate(self._tiling))
        page.on("tiling", "change", lambda event: self._switch_tiling(event.target.value))
        page.on("mask-file", "change", lambda _: self._generate(self._tiling))
        page.on_click("watch-making", self._toggle_watching)

    def update(self) -> None:
        if not self._page.tasks.notice:
            self._awaited = None
        if self._page.frames.frame and making.start_if_due(self._session):
            self._page.changed()

    def render(self) -> None:
        tiling = self._tiling
        kind = self._kind(tiling)
        dom.put("tiling", value=tiling)
        has_columns = TILINGS[tiling].has_columns
        dom.put_text("rows-label", msg("Rows") if has_columns else msg("Rings"))
        dom.put("cols-field", hidden=not has_columns)
        dom.fill("generator", tiling, lambda: (_option(name, tiling) for name in GENERATORS))
        dom.put("generator", value=kind)
        for name in _DEFAULTS.keys() - {"generator"}:
            self._page.put_field(name, _DEFAULTS[name])
        dom.put_text("generator-summary", GENERATORS[kind].summary)
        dom.put("mask-row", hidden=not _takes_a_shape(kind))
        for shape in ("text", "picture", "drawing"):
            dom.put(f"mask-{shape}-part", hidden=self._shape_name(kind) != shape)
        recipe, note = self._session.drawing.recipe, ""
        if recipe:
            title = GENERATORS[recipe.generator].title
            note = msg("This maze: {generator}, seed {seed}.", generator=title, seed=recipe.seed)
        dom.put_text("generated", note)
        is_watching = self._session.part(making.Making).question is not None
        can_watch = making.recipe_to_watch(self._session) is not None
        dom.put("watch-making", hidden=not can_watch, ariaPressed=str(is_watching).lower())

    def _field(self, name: str) -> str:
        return self._session.fields.get(name, _DEFAULTS[name])

    @property
    def _tiling(self) -> str:
        maze = self._session.own_drawing.maze
        return self._awaited or (maze.tiling.name if isinstance(maze, RoomMaze) else Square.name)

    def _kind(self, tiling: str) -> str:
        """Return the chosen generator; or the first, while the tiling does not suit that."""
        chosen = self._field("generator")
        return chosen if _suits(chosen, tiling) else _DEFAULTS["generator"]

    def _shape_name(self, kind: str) -> str:
        return self._field("mask") if _takes_a_shape(kind) else ""

    def _toggle_watching(self) -> None:
        session = self._session
        making.toggle(session)
        session.notice = None
        if session.part(making.Making).question:
            back = Action(msg("Stop watching"), lambda: making.stop(session))
            session.tell(msg("This is how the maze was made."), back)
            show_the_board()

    def _switch_tiling(self, tiling: str) -> None:
        shown, kind = self._kind(self._tiling), self._kind(tiling)
        self._generate(tiling)
        if not _suits(shown, tiling):
            self._session.tell_briefly(
                msg(
                    "{generator} needs squares, so {other} makes this maze.",
                    generator=GENERATORS[shown].title,
                    other=GENERATORS[kind].title,
                )
            )

    def _generate(self, tiling_name: str) -> None:
        session, kind, braid = self._session, self._kind(tiling_name), float(self._field("braid"))
        has_seed = bool(self._field("seed"))
        seed = session.number_in("seed", msg("the seed"), 0) if has_seed else any_seed()

        async def make() -> None:
            from app.views import new_maze

            shape = await self._shape(self._shape_name(kind))
            tiling = new_maze.plan(session, tiling_name, kind, shape)
            recipe = Recipe(kind, seed, braid, new_maze.mask_for(shape, tiling) if shape else None)
            maze = await self._made(tiling, recipe)
            if GENERATORS[kind].fills_shapes:
                session.open_new(maze, recipe)
            else:  # what it promises, such as that the walkers meet, holds only for blocks
                session.open(maze, session.settings.changed(OUTER_WALL, False), recipe=recipe)
            show_the_board()

        self._page.tasks.run(NEW_MAZE, msg("Generating…"), make)
        self._awaited = tiling_name

    async def _made(self, tiling: Tiling, recipe: Recipe) -> AnyMaze:
        """Squares are made as blocks, which the session shows as rooms if it can."""
        size, name = (tiling.rows, tiling.cols), None if isinstance(tiling, Square) else tiling.name
        kind, seed, braid, mask = recipe
        if type(tiling) is Square:
            outer_wall = 1 if GENERATORS[kind].make_blocks else 0  # it takes a room's width in all
            size = size_in_cells(tiling.rows + outer_wall, tiling.cols + outer_wall)
        make = partial(generate, *size, kind, seed=seed, braid=braid, mask=mask, tiling=name)
        is_quick = size[0] * size[1] * (_WORK_A_ROOM if name else 1) <= MOST_QUICK_WORK
        maze: AnyMaze = make() if is_quick else await self._page.pool.call(make)
        is_diagonal = self._session.maze.diagonal
        return replace(maze, diagonal=is_diagonal) if isinstance(maze, Maze) else maze

    async def _shape(self, name: str) -> ShapeToFill:
        from app.browser.canvas import stencils
        from app.views.new_maze import drawn_shape

        if name == "text":
            return stencils.of_text(self._field("mask-text"))
        if name == "picture":
            if not dom.by_id("mask-file").files.length:
                raise MazeError(msg("choose a picture for the shape"))
            return await stencils.of_picture(dom.by_id("mask-file").files.item(0))
        if name == "drawing":
            recipe = self._session.drawing.recipe
            return drawn_shape(self._session.maze, recipe.mask if recipe else None)
        return name


def _suits(kind: str, tiling: str) -> bool:
    return tiling == Square.name or GENERATORS[kind].works_on(tiling)


def _takes_a_shape(kind: str) -> bool:
    return GENERATORS[kind].fills_shapes and not GENERATORS[kind].make_blocks


def _option(kind: str, tiling: str) -> dom.Element:
    title = GENERATORS[kind].title
    if _suits(kind, tiling):
        return dom.make("option", title, value=kind)
    title = msg("{generator} (squares only)", generator=title)
    return dom.make("option", title, value=kind, disabled="")


def any_seed() -> int:
    return int(js.Math.random() * _SEEDS)
