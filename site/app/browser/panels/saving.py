"""Saving the maze as a file, the board as a picture, or the playback as an animation."""

import asyncio
from functools import partial

import js
from pyodide.ffi import create_once_callable

from app.browser import device, dom
from app.browser.canvas.captions import readers_lettering
from app.browser.canvas.readback import is_scrambled
from app.browser.page import Page, Panel
from app.state.settings import VIEW
from app.state.walls import is_square
from app.workers import exports
from app.workers.frames import MOST_QUICK_WORK, is_quick
from mazepy.errors import MazeError
from mazepy.formats import EXTENSIONS, Written
from mazepy.formats.losses import losses
from mazepy.maze import Maze
from mazepy.messages import msg, paragraph, sentence
from mazepy.rooms import AnyMaze, RoomMaze

# A choice of format is one of these, or "maze", and then the extension.
THIN, BOARD, ANIMATION = "thin", "board", "animation"
ANIMATED_VIEWS = ("solve", "meet")
OF_ANY_MAZE = (".json", ".png", ".svg", ".pdf")  # the other formats hold only a grid
NEED_A_WORKER = (".png", ".pdf")  # which has NumPy and the PDF library
TASK = "file"
FOR_SHOWING = msg(
    "this is for showing: the file opens again as this maze, but a copy that was edited, resized "
    "or pasted does not"
)


class Saving(Panel):
    def __init__(self, page: Page) -> None:
        self._page, self._session = page, page.session
        page.keep_fields("format", "with-answer")
        for name in ("save", "save-instead"):
            page.on_click(name, lambda: dom.by_id("save-dialog").showModal())
        page.on_click("download", lambda: page.tasks.run(TASK, msg("Saving…"), self._download))

    def render(self) -> None:
        kind, extension = self._choice
        dom.put("format", value=extension if kind == "maze" else kind + extension)
        dom.put("grid-formats", disabled=not is_square(self._session.maze))
        dom.put("thin-text", disabled=not isinstance(self._session.maze, RoomMaze))
        dom.put("animations", disabled=self._session.settings[VIEW] not in ANIMATED_VIEWS)
        dom.put("with-answer-choice", hidden=kind in (BOARD, ANIMATION))
        if dom.by_id("save-dialog").open:
            dom.put_text("save-losses", paragraph(*map(sentence, self._losses())))

    @property
    def _choice(self) -> tuple[str, str]:
        kind, dot, extension = self._session.fields.get("format", ".txt").partition(".")
        if kind == ANIMATION and self._session.settings[VIEW] not in ANIMATED_VIEWS:
            return BOARD, ".png"
        if not is_square(self._session.maze) and kind in ("", THIN):
            return "maze", dot + extension if dot + extension in OF_ANY_MAZE else ".png"
        if kind == THIN and not isinstance(self._session.maze, RoomMaze):
            return "maze", ".txt"
        return kind or "maze", dot + extension

    @property
    def _grid(self) -> Maze | None:
        """The maze as blocks, if the chosen format needs them."""
        return None if self._choice[1] in OF_ANY_MAZE else self._session.blocks

    @property
    def _includes_answer(self) -> bool:
        return bool(self._session.fields.get("with-answer"))

    @property
    def _walls(self) -> str:
        return "thin" if self._choice[0] == THIN else "blocks"

    def _losses(self) -> tuple[str, ...]:
        kind, extension = self._choice
        if kind in (BOARD, ANIMATION):
            return (FOR_SHOWING,)
        is_walk = self._session.settings[VIEW] == "meet"
        return losses(
            self._grid or self._session.maze,
            EXTENSIONS[extension],
            self._walls,
            has_route=self._includes_answer and not is_walk,
            has_trails=self._includes_answer and is_walk,
        )

    async def _download(self) -> None:
        maze, (kind, extension) = self._session.maze, self._choice
        if kind == BOARD:
            from mazepy.formats.enclosure import enclose

            written = Written(enclose(await _board_as_png(), maze))
        elif kind == ANIMATION:
            written = await self._animation(extension[1:])
        else:
            written = await self._maze(extension)
        stem = "maze" if kind == THIN else kind
        filename = f"{stem}-{_size(maze)}{extension}"
        device.download(filename, written.data)
        saved = msg("Saved {file}.", file=filename)
        if written.lost:
            self._session.warn(paragraph(saved, *map(sentence, written.lost)))
        else:
            self._session.tell_briefly(saved)

    async def _maze(self, extension: str) -> Written:
        maze, question = self._session.maze, self._page.view.question(self._session)
        options = EXTENSIONS[extension], self._walls, self._grid
        if question and self._includes_answer:
            job, is_small = partial(exports.with_answer, question, *options), is_quick(question)
        else:
            job = partial(exports.maze_file, maze, *options)
            is_small = len(maze.cells) <= MOST_QUICK_WORK
        if is_small and extension not in NEED_A_WORKER:
            return job()
        return await self._page.pool.call(job)

    async def _animation(self, format_name: str) -> Written:
        def report(share: float) -> None:
            self._page.tasks.report(TASK, msg("Animating: {done}%", done=int(100 * share)))

        question = self._page.view.question(self._session)
        return await self._page.pool.call(
            exports.animation, question, format_name, readers_lettering, progress=report
        )


def _size(maze: AnyMaze) -> str:
    size = f"{maze.rows}x{maze.cols}"
    if isinstance(maze, Maze) or is_square(maze):
        return size
    return f"round-{maze.rows}" if maze.tiling.name == "round" else f"{maze.tiling.name}-{size}"


async def _board_as_png() -> bytes:
    """Copy the canvas on to the colour that is behind it."""
    if is_scrambled():
        raise MazeError(msg("this browser’s privacy settings scramble pictures of the board"))
    board = dom.by_id("board")
    context = dom.make("canvas", width=board.width, height=board.height).getContext("2d")
    context.fillStyle = js.getComputedStyle(dom.root()).getPropertyValue("--card").strip()
    context.fillRect(0, 0, board.width, board.height)
    context.drawImage(board, 0, 0)
    blob = asyncio.get_running_loop().create_future()
    context.canvas.toBlob(create_once_callable(blob.set_result))
    return bytes((await (await blob).arrayBuffer()).to_bytes())
