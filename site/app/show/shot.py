"""What the page asks about a maze, and what it gets back. All of it can cross to a worker."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from app.editor.viewport import Window
from mazepy.maze import Cell, Maze
from mazepy.walker import Hand

Progress = Callable[[int], None]


class Question(NamedTuple):
    """Solve `maze` with each of `solvers`; with none, walk it with `hands`."""

    maze: Maze
    solvers: tuple[str, ...]
    hands: tuple[Hand, Hand]


class Cue(NamedTuple):
    """Which moment of the answer to show, and how."""

    step: int | None = None  # None for the answer alone
    heat: bool = False
    labelled: Window | None = None  # the cells that are large enough to show a distance


class Picture(NamedTuple):
    """What is drawn over the maze in one pane. Each `bytes` holds a byte a cell, or nothing."""

    title: str = ""
    marks: bytes = b""  # see mazepy.search.marks
    heat: bytes = b""  # 0 out of reach, then 1 (the start) to 255 (the farthest cell)
    lanes: bytes = b""  # bit h: A left this cell at heading h; bit 4 + h: B did
    labels: Mapping[int, str] = {}
    outline: str = ""  # the route as SVG path data, which shows even when cells are specks
    head: Cell | None = None
    walkers: tuple[tuple[Cell, int], ...] = ()  # cell and heading
    met: bool = False


class Shot(NamedTuple):
    """One moment of an answer."""

    headline: str
    detail: str
    caption: str  # on this step
    length: int  # steps in the whole playback
    pictures: tuple[Picture, ...]
    table: tuple[tuple[str, ...], ...] = ()
