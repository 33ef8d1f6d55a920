"""Watching the maze on the board being generated, in place of a view's own playback."""

from collections.abc import Callable
from typing import NamedTuple

from app.frames import BoardAnswer, Frame, FrameRequest, Key, Progress, Question
from app.state.history import Recipe
from app.state.session import Session
from mazepy.drawing.layers import Construction, Picture
from mazepy.generators import GENERATORS, record
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search import Route

_WORK_A_CELL = 4  # of recording a generator, as against solving


class Making:
    question: Question | None = None  # the view's, when the user asked to watch; else None
    is_due = False  # the playback is to start as soon as its length is known


def recipe_to_watch(session: Session) -> Recipe | None:
    """Return how the maze was made, unless it was made of blocks and is now shown as rooms."""
    maze, recipe = session.drawing.maze, session.drawing.recipe
    if recipe and isinstance(maze, RoomMaze):
        return recipe if GENERATORS[recipe.generator].works_on(maze.tiling.name) else None
    return recipe


def question_shown(session: Session, question: Question | None) -> Question | None:
    """Return the view's question, or the generator's playback until that question changes."""
    making, recipe = session.part(Making), recipe_to_watch(session)
    if question is None or recipe is None or question != making.question:
        making.question = None
        return question
    return MakingQuestion(question, recipe)


def toggle(session: Session) -> None:
    making = session.part(Making)
    making.question = None if making.question else session.question
    if making.question:
        session.ask(question_shown(session, making.question))
        session.seek(0)
        making.is_due = True


def start_if_due(session: Session) -> bool:
    """Call this while the board has a frame. Tell whether it set the playback going."""
    making = session.part(Making)
    is_due, making.is_due = making.is_due and making.question is not None, False
    if is_due and not session.clock.playing:
        session.toggle_playback()
    return is_due


def stop(session: Session) -> None:
    session.part(Making).question = None


class MakingQuestion(NamedTuple):
    """The view's own question is still answered, since its controls show the result."""

    inner: Question
    recipe: Recipe

    @property
    def maze(self) -> AnyMaze:
        return self.inner.maze

    @property
    def titles(self) -> tuple[str, ...]:
        return ("",)

    @property
    def work(self) -> float:
        return self.inner.work + _WORK_A_CELL * len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> BoardAnswer:
        return _MakingAnswer(self.inner.answer(progress), self.maze, self.recipe)


class _MakingAnswer:
    def __init__(self, inner: BoardAnswer, maze: AnyMaze, recipe: Recipe) -> None:
        self._inner, self._cols = inner, maze.cols
        self._generator = GENERATORS[recipe.generator]
        name, seed, braid, mask = recipe
        tiling = maze.tiling.name if isinstance(maze, RoomMaze) else None
        _, self._log = record(
            maze.rows, maze.cols, name, seed=seed, braid=braid, mask=mask, tiling=tiling
        )
        self._result: tuple[object, Frame] | None = None  # the view's options, and its frame

    @property
    def item(self) -> AnyMaze | Route[AnyMaze] | Walk[AnyMaze]:
        return self._inner.item

    def frame(self, request: FrameRequest) -> Frame:
        length = self._log.length
        step = length if request.step is None else min(request.step, length)
        cells, waiting, head, doors = self._log.stage(step)
        focus = None if head is None else divmod(head, self._cols)
        caption = msg("Step {step:,} of {steps:,}.", step=step, steps=length)
        if self._result is None or self._result[0] != request.options:
            self._result = request.options, self._inner.frame(FrameRequest(options=request.options))
        return self._result[1]._replace(
            headline=self._generator.title,
            detail=self._generator.summary,
            caption=caption if step < length else msg("The maze is finished."),
            length=length,
            pictures=(Picture("", (Construction(cells, waiting, focus, doors),), focus),),
            legend=(Key("frontier", msg("to be visited again")),),
        )
