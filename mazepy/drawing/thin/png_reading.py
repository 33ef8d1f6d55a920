"""The maze in one of our own thin-wall PNGs, which `tiles` describes."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing.palette import GROUNDS, Layer
from mazepy.drawing.thin.tiles import BLANK, FIRST_MARGIN, PALETTE, Margin, Tiles
from mazepy.maze import WALL, Maze
from mazepy.rooms import cells_in_plan

_WORDS = np.frombuffer(b"".join(colour + b"\xff" for colour in PALETTE), "<u4")
_ORDER = np.argsort(_WORDS).astype(np.uint8)


def maze_in_thin_png(pixels: NDArray[np.uint8]) -> Maze | None:
    """Return None unless a (height, width, 4) array is exactly as `draw_thin_png` draws."""
    words = pixels.view("<u4")[..., 0]
    shade = _indices(words[:1, :1])
    if shade is None or shade[0, 0] < FIRST_MARGIN or (layout := _layout(words)) is None:
        return None
    tiles, lines = layout

    def sampled(*places: list[int]) -> NDArray[np.uint8] | None:
        return _indices(words[np.ix_(*places)])

    edges = [
        [
            [tiles.centred(line, tiles.mark) + offset for line in each]
            for offset in (0, tiles.mark - 1)
        ]
        for each in lines
    ]
    ground = sampled(*(list(map(tiles.first, each)) for each in lines))
    corners = [
        each // GROUNDS for ys, xs in product(*edges) if (each := sampled(ys, xs)) is not None
    ]
    if ground is None or len(corners) < 4 or not (ends := _ends(np.array(corners))):
        return None
    cells = np.where(ground < BLANK, ground % GROUNDS, WALL).astype(np.uint8)
    top, left, bottom, right, diagonal = Margin.of_colour(int(shade[0, 0]))
    size = len(cells) - 2 + top + bottom, cells.shape[1] - 2 + left + right
    start, goal = ((row - 1 + top, col - 1 + left) for row, col in ends)
    own = cells_in_plan([bytearray(row) for row in cells], (top, left), size, (start, goal))
    return Maze(*size, own, start, goal, bool(diagonal))


def _ends(corners: NDArray[np.uint8]) -> list[tuple[int, int]]:
    """Find the marks, from the layers at the four corners of the square that one would fill."""
    start, goal = (np.isin(corners, (end, Layer.BOTH_ENDS)) for end in (Layer.START, Layer.GOAL))
    is_start = start.all(axis=0)
    is_goal = goal.sum(axis=0) >= 3  # a start in a door round the corner covers the fourth
    if not is_goal.any():  # the start is beside it, and is drawn over it
        is_goal = (start | goal).all(axis=0) & ~is_start
    ends = [divmod(int(is_end.argmax()), is_end.shape[1]) for is_end in (is_start, is_goal)]
    is_on_post = any(row % 2 == col % 2 == 0 for row, col in ends)  # where it hides the doors
    return ends if is_start.any() and is_goal.any() and not is_on_post else []


def _layout(words: NDArray[np.uint32]) -> tuple[Tiles, list[range]] | None:
    """Find the tiles from the margin's width, and the plan's rows and columns from them."""
    margin = int((words.diagonal() != words[0, 0]).argmax())
    for tiles in (Tiles(2 * margin), Tiles(2 * margin + 1)) if margin else ():
        rooms = [(length - tiles.length(0)) // tiles.pitch for length in words.shape]
        fits = tuple(map(tiles.length, rooms)) == words.shape
        if fits and min(rooms) > 0 and Tiles.for_rooms(*rooms) == tiles:
            return tiles, [range(2 * count + 1) for count in rooms]
    return None


def _indices(words: NDArray[np.uint32]) -> NDArray[np.uint8] | None:
    ordered = _WORDS[_ORDER]
    indices = np.array([_ORDER[np.searchsorted(ordered, row) % len(_ORDER)] for row in words])
    return indices if (_WORDS[indices] == words).all() else None
