"""What a view asks about a maze, and what it gets back. All but an `Answer` cross to a worker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from app.editor.viewport import Pane, Window
from mazepy.drawing.scene import Item
from mazepy.drawing.shapes import Shape
from mazepy.maze import Cell, Maze


class Progress(NamedTuple):
    """How far a slow answer has got."""

    text: str
    fraction: float


class Layer(Protocol):
    """One thing that is drawn on the board, such as a search or two trails. It is a value."""

    def shapes(self, maze: Maze, pane: Pane) -> Iterable[Shape]:
        """Return what to paint in the part of the maze that a pane shows."""

    def facts(self, maze: Maze, cell: Cell) -> Iterable[str]:
        """Say what it shows at one cell, for those who cannot see it."""


class Picture(NamedTuple):
    """What is drawn over the maze in one pane."""

    title: str = ""
    layers: tuple[Layer, ...] = ()
    focus: Cell | None = None  # what a zoomed view follows


class Key(NamedTuple):
    """An entry in the legend. `swatch` is a class in the style sheet."""

    swatch: str
    label: str


class FrameRequest(NamedTuple):
    """Which moment of an answer to show, and how."""

    step: int | None = None  # None for the answer alone
    labelled: Window | None = None  # the cells in view, if they are large enough for numbers
    options: Any = None  # the view's own


class Frame(NamedTuple):
    """One moment of an answer."""

    headline: str
    detail: str
    caption: str  # on this step
    length: int  # steps in the whole playback
    pictures: tuple[Picture, ...]
    legend: tuple[Key, ...] = ()
    report: Any = None  # for the view's own controls


class Answer(Protocol):
    """Stays where it was worked out, and makes frames there."""

    @property
    def item(self) -> Item:
        """What a file with the answer in it holds."""

    def frame(self, request: FrameRequest) -> Frame: ...


class Question(Protocol):
    """A value: the board gets a new answer just when its question is no longer equal."""

    @property
    def maze(self) -> Maze: ...

    @property
    def titles(self) -> tuple[str, ...]:
        """One for each pane."""

    @property
    def work(self) -> float:
        """Roughly how many cells answering looks at, which decides where that is done."""

    def answer(self, progress: Callable[[Progress], None]) -> Answer: ...


@dataclass(frozen=True)
class Unsolved:
    """A question that takes no work, and so is its own answer. A subclass makes the frames."""

    maze: Maze
    titles: tuple[str, ...] = ("",)
    work: float = 0

    @property
    def item(self) -> Maze:
        return self.maze

    def answer(self, progress: Callable[[Progress], None]) -> Self:
        return self
