"""What a view asks about a maze, and what it gets back. All but the answer cross to a worker."""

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


class BoardAnswer(Protocol):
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

    def answer(self, progress: Callable[[Progress], None]) -> BoardAnswer: ...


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


# The position in a playback


AUTO_SECONDS = 10  # how long a playback lasts at automatic speed
SLOWEST_AUTO = 2.5  # steps a second
LONGEST_TICK = 0.25  # seconds; a tab that was hidden goes on from where it was


class Clock:
    """Counts steps from 0 to `length`. Until it is first moved it rests on the answer."""

    def __init__(self, step: int | None = None) -> None:
        self.length = 0
        self.playing = False
        self._position: float | None = step

    @property
    def step(self) -> int | None:
        """The step to show, or None for the answer alone."""
        return None if self.wanted is None else min(self.wanted, self.length)

    @property
    def wanted(self) -> int | None:
        """The step that was asked for, which may be before the length is known."""
        return None if self._position is None else int(self._position)

    @property
    def shown(self) -> int:
        return self.length if self.step is None else self.step

    def toggle(self) -> None:
        """Pause, or play: from the beginning if there is nothing ahead."""
        if not self.playing and self.shown >= self.length:
            self._position = 0
        self.playing = not self.playing

    def rest(self) -> None:
        """Go back to showing the answer alone."""
        self.playing, self._position = False, None

    def seek(self, step: int) -> None:
        self.playing = False
        self._position = max(step, 0)  # just after an edit, the length is not known yet

    def nudge(self, steps: int) -> None:
        """Step either way. Forward from the answer begins at step 0, before any move."""
        self.seek(0 if self.step is None and steps > 0 else self.shown + steps)

    def tick(self, seconds: float, speed: str) -> None:
        if not self.playing or self._position is None:
            return
        rate = max(self.length / AUTO_SECONDS, SLOWEST_AUTO) if speed == "auto" else int(speed)
        self._position = min(self._position + rate * min(seconds, LONGEST_TICK), self.length)
        self.playing = self._position < self.length
