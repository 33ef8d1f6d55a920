"""The frames of an animation: a pane for each search or walk, drawn by the board's layers."""

from __future__ import annotations

from cmath import rect
from collections.abc import Callable, Iterator, Sequence
from math import ceil, pi
from typing import NamedTuple

from mazepy import narration
from mazepy.drawing import geometry
from mazepy.drawing.figures import figure_of, letter
from mazepy.drawing.layers import Layer, Search, Walkers
from mazepy.drawing.pane import Pane
from mazepy.drawing.paths import command
from mazepy.drawing.scene import Contents
from mazepy.drawing.shapes import Badge, FigureShape, Group, Path, Pixels, Text
from mazepy.drawing.typesetting import text_width
from mazepy.errors import MazeError
from mazepy.meeting import Walk, footprints
from mazepy.messages import msg, plural
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search.replay import Replay

MOST_PANES = 10
MOST_CELLS = 1025**2  # in all panes together
MOST_ROOMS = 256**2  # the same, with a tiling

# In pixels.
_WIDTH, _HEIGHT = 1280, 720  # which the picture aims to stay within
_SMALLEST_ROOM, _LARGEST_CELL = 3, 48
_NARROWEST_PANE = 260
_GAP = 20
_FONT, _LINE_HEIGHT = 17, 23  # of the title and the caption
_HEADER = 2 * _LINE_HEIGHT + 4


class Track(NamedTuple):
    """What one pane plays."""

    title: str
    length: int  # in steps
    at: Callable[[int], tuple[Layer, str]]  # a step's layer and caption


class Placed(NamedTuple):
    """A shape with its (0, 0) on a pixel, and so many pixels to its unit."""

    shape: FigureShape | Pixels
    x: int = 0
    y: int = 0
    scale: int = 1


def search_track(replay: Replay, title: str) -> Track:
    maze = replay.route.maze

    def at(step: int) -> tuple[Layer, str]:
        layer = Search.at(maze, *replay.frame(step, sides=True))
        caption = plural("{count:,} cell", "{count:,} cells", step)
        if isinstance(maze, RoomMaze):
            caption = plural("{count:,} room", "{count:,} rooms", step)
        if step < replay.length:
            return layer, caption
        length = narration.route_length(replay.route)
        return layer._replace(head=None), msg("{cells}: {length}", cells=caption, length=length)

    return Track(title, replay.length, at)


def walk_track(walk: Walk[AnyMaze]) -> Track:
    lanes, last = footprints(walk), walk.trail_a.steps

    def at(step: int) -> tuple[Layer, str]:
        caption = narration.outcome(walk)[0] if step == last else msg("Step {step:,}", step=step)
        return Walkers.at(walk, step, lanes.seek(step)), caption

    return Track(msg("Two wall followers"), last, at)


def check_panes(maze: AnyMaze, panes: int) -> None:
    """Refuse what is too large to draw. Call this before solving."""
    if not 1 <= panes <= MOST_PANES:
        raise MazeError(msg("a race has from 1 to {limit} solvers", limit=MOST_PANES))
    limit = MOST_ROOMS if isinstance(maze, RoomMaze) else MOST_CELLS
    if panes * len(maze.cells) > limit:
        raise MazeError(
            msg(
                "an animation shows up to {limit:,} cells in all, and this would have {cells:,}",
                limit=limit,
                cells=panes * len(maze.cells),
            )
        )


class Animation:
    """Lays out a pane for each track, and gives the shapes of them all at any step."""

    def __init__(
        self,
        contents: Contents,
        tracks: Sequence[Track],
        words: Callable[[str], str] = str,  # puts a message into the reader's language
        is_right_to_left: bool = False,
    ) -> None:
        self._maze, self._tracks = contents.maze, tracks
        self._words, self._is_right_to_left = words, is_right_to_left
        self._figure = figure = figure_of(contents)
        self.tiling = geometry.tiling_for(contents.maze)
        self.length = max(track.length for track in tracks)

        def cell_size(across: int) -> float:
            width = (_WIDTH - _GAP) / across - _GAP
            height = (_HEIGHT - _GAP) / ceil(len(tracks) / across) - _GAP - _HEADER
            return min(width / figure.width, height / figure.height, _LARGEST_CELL)

        most_across = min(len(tracks), _WIDTH // (_NARROWEST_PANE + _GAP))
        self._across = max(range(most_across, 0, -1), key=cell_size)
        smallest = _SMALLEST_ROOM if isinstance(contents.maze, RoomMaze) else 1
        self._scale = max(int(cell_size(self._across)), smallest)
        self._pane = Pane.whole(self.tiling, self._scale)
        self._pane_width = max(ceil(figure.width * self._scale), _NARROWEST_PANE) + _GAP
        self._pane_height = ceil(figure.height * self._scale) + _HEADER + _GAP
        self.width = self._across * self._pane_width + _GAP
        self.height = ceil(len(tracks) / self._across) * self._pane_height + _GAP

    def ground(self) -> Iterator[Placed]:
        """Yield the shapes that lie under every frame."""
        ground = [shape for shape in self._figure.shapes if not height_of(shape)]
        for index in range(len(self._tracks)):
            yield from self._placed(ground, index)

    def frame(self, step: int) -> Iterator[Placed]:
        """Show each pane at `step`, or at its own end if that came sooner; from the bottom up."""
        for index, track in enumerate(self._tracks):
            layer, caption = track.at(min(step, track.length))
            middle, top = self._pane_top(index)
            yield Placed(self._text(track.title, middle, top, is_bold=True))
            yield Placed(self._text(caption, middle, top + _LINE_HEIGHT))
            shapes = [*filter(height_of, self._figure.shapes), *self._shapes_of(layer)]
            yield from self._placed(sorted(shapes, key=height_of), index)

    def _pane_top(self, index: int) -> tuple[float, float]:
        """Return the middle of a pane's upper edge."""
        row, col = divmod(index, self._across)
        return _GAP / 2 + (col + 0.5) * self._pane_width, _GAP + row * self._pane_height

    def _placed(self, shapes: Sequence[FigureShape | Pixels], index: int) -> list[Placed]:
        figure, scale, (middle, top) = self._figure, self._scale, self._pane_top(index)
        x = round(middle - (figure.left + figure.width / 2) * scale)
        y = round(top + _HEADER - figure.top * scale)
        return [Placed(shape, x, y, scale) for shape in shapes]

    def _text(self, message: str, middle: float, top: float, *, is_bold: bool = False) -> Text:
        text = self._words(message)
        size = min(_FONT, (self._pane_width - _GAP) / (text_width(text, 1) or 1))
        return Text(
            text, middle, top + _FONT, size, "wall", "middle", is_bold, self._is_right_to_left
        )

    def _shapes_of(self, layer: Layer) -> Iterator[FigureShape | Pixels]:
        for shape in layer.shapes(self._maze, self._pane):
            if isinstance(shape, Badge):
                yield _as_group(shape)
            elif isinstance(shape, Path | Pixels):
                yield shape


def height_of(shape: FigureShape | Pixels) -> int:
    """The ground lies under the tints, those under the lines, and those under marks and text."""
    if isinstance(shape, Path):
        return 2 if shape.width else 0
    return 1 if isinstance(shape, Pixels) else 3


def _as_group(badge: Badge) -> Group:
    """Draw a disc one unit wide, with a tip if it has a heading, and a white edge."""
    outline = "M0 0" + geometry.circle(0.5)
    if badge.heading is not None:
        corners = ((0.5, -0.3 * pi), (0.82, 0), (0.5, 0.3 * pi))  # clockwise, as the circle is
        left, tip, right = (rect(length, badge.heading + angle) for length, angle in corners)
        outline += f"{command('M', left)}{command('L', tip)}{command('L', right)}z"
    shapes = Path(outline, "floor", 0.16), Path(outline, badge.colour), letter(badge.letter)
    return Group(shapes, *badge.centre, 2 * badge.radius)
