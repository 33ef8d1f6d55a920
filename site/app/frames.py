"""What a view asks about a maze, and what it gets back. All but an `Answer` cross to a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from mazepy.drawing.layers import Picture
from mazepy.meeting import Walk
from mazepy.rooms import AnyMaze
from mazepy.rooms.tiling import Window
from mazepy.search import Route


class Progress(NamedTuple):
    """How far a slow answer has got."""

    text: str
    fraction: float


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
    def item(self) -> AnyMaze | Route[AnyMaze] | Walk[AnyMaze]:
        """What a file with the answer in it holds."""

    def frame(self, request: FrameRequest) -> Frame: ...


class Question(Protocol):
    """A value: the board gets a new answer just when its question is no longer equal."""

    @property
    def maze(self) -> AnyMaze: ...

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

    maze: AnyMaze
    titles: tuple[str, ...] = ("",)
    work: float = 0

    @property
    def item(self) -> AnyMaze:
        return self.maze

    def answer(self, progress: Callable[[Progress], None]) -> Self:
        return self
