"""Undo and redo: a maze is a value, so history is two stacks of them."""

import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from app.state.address import decoded, encoded
from app.state.settings import Changes, Setting, Settings
from app.state.work import Document, checksum
from mazepy.errors import MazeError
from mazepy.generators import GENERATORS
from mazepy.maze import Maze
from mazepy.rooms import AnyMaze

MAX_STEPS = 500
MAX_BYTES = 64 << 20
_RECIPE = re.compile(r"([a-z-]+)\.([0-9]{1,18})\.(100|[0-9]{1,2})(?:\.(.+))?")
_LONGEST_RECIPE = 500_000  # characters that a setting can hold


class Recipe(NamedTuple):
    """How a maze was generated."""

    generator: str
    seed: int
    braid: float
    mask: tuple[bytes, ...] | None = None  # with a value for each room


@lru_cache(maxsize=1)
def _spell_recipe(recipe: Recipe | None) -> str:
    """GENERATOR.SEED.BRAID[.MASK], with the braid in percent and the mask spelt as a maze is."""
    if recipe is None:
        return ""
    text = f"{recipe.generator}.{recipe.seed}.{round(100 * recipe.braid)}"
    if mask := recipe.mask:
        text += "." + encoded(Maze(len(mask), len(mask[0]), b"".join(mask), (0, 0), (0, 0)))
    return text if len(text) <= _LONGEST_RECIPE else "none"


def _parse_recipe(text: str) -> Recipe | None:
    if not (match := _RECIPE.fullmatch(text)) or match[1] not in GENERATORS:
        return None
    recipe = Recipe(match[1], int(match[2]), int(match[3]) / 100)
    if not match[4]:
        return recipe
    try:
        shape = decoded(match[4])
    except MazeError:
        return None
    starts = range(0, len(shape.cells), shape.cols)
    return recipe._replace(mask=tuple(shape.cells[at : at + shape.cols] for at in starts))


MADE: Setting[Recipe | None] = Setting("made", None, _parse_recipe, _spell_recipe)


class Drawing(NamedTuple):
    """A maze, and what else comes back with it on undo."""

    maze: AnyMaze
    document: Document  # the stored work that it belongs to, which undo brings back too
    recipe: Recipe | None = None
    covered: bytes = b""  # the cells before the last inversion, whose terrain is now under walls
    is_counterexample: bool = False  # it is shown for a while, in place of the drawing before it


def looked_at(maze: AnyMaze, recipe: Recipe | None = None) -> Drawing:
    """Return a drawing that is not kept until it is edited."""
    return Drawing(maze, Document(checksum(encoded(maze))), recipe)


class _Step(NamedTuple):
    drawing: Drawing
    changes: Changes  # that take the settings back; most steps have none


class History:
    """The present drawing and those around it. The oldest are forgotten to bound the memory."""

    def __init__(self, drawing: Drawing) -> None:
        self.present = drawing
        self.past: deque[_Step] = deque(maxlen=MAX_STEPS)
        self.future: deque[_Step] = deque()

    def push(self, drawing: Drawing, way_back: Changes | None = None) -> None:
        """Make `drawing` the present one. No change is no step."""
        is_same = drawing.maze == self.present.maze and not self.present.is_counterexample
        if is_same and not way_back:
            key = self.present.document.key
            is_kept = key and drawing.document.key in ("", key)
            self.present = self.present._replace(
                document=self.present.document if is_kept else drawing.document,
                recipe=drawing.recipe or self.present.recipe,
            )
            return
        self.past.append(_Step(self.present, way_back or {}))
        self.present = drawing
        self.future.clear()
        size = sum(len(step.drawing.maze.cells) for step in self.past)
        while size > MAX_BYTES:
            size -= len(self.past.popleft().drawing.maze.cells)

    def undo(self, settings: Settings) -> Settings:
        """Step back from the present drawing and settings; return the settings to go on with."""
        return self._move(self.past, self.future, settings)

    def redo(self, settings: Settings) -> Settings:
        return self._move(self.future, self.past, settings)

    def _move(self, source: deque[_Step], target: deque[_Step], settings: Settings) -> Settings:
        if not source:
            return settings
        drawing, changes = source.pop()
        restored = settings.updated(changes)
        target.append(_Step(self.present, restored.changes_to(settings)))
        self.present = drawing
        return restored
