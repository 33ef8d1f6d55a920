"""Undo and redo: a maze is a value, so history is two stacks of them."""

from collections import deque
from typing import NamedTuple

from app.state.settings import Changes, Settings
from mazepy.maze import Maze

MAX_STEPS = 500
MAX_BYTES = 64 << 20


class Recipe(NamedTuple):
    """How a maze was generated."""

    generator: str
    seed: int
    braid: float
    mask: tuple[bytes, ...] | None = None  # with a value for each room


class Drawing(NamedTuple):
    """A maze, and what else comes back with it on undo."""

    maze: Maze
    key: str = ""  # names it among the recent mazes, through all its edits; empty if not kept
    recipe: Recipe | None = None
    covered: bytes = b""  # the cells before the last inversion, whose terrain is now under walls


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
        if drawing.maze == self.present.maze and not way_back:
            self.present = self.present._replace(recipe=drawing.recipe or self.present.recipe)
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
