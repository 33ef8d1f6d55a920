"""The shapes that a maze can fill, as masks of rooms."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from mazepy.errors import MazeError
from mazepy.generators.masks.scaling import fitted
from mazepy.generators.options import Mask
from mazepy.maze import INVERTED, Maze, split_rows
from mazepy.messages import msg

if TYPE_CHECKING:
    from numpy.typing import NDArray

    MaskSource = str | os.PathLike[str] | Maze | Sequence[Sequence[Any]] | NDArray[Any]

TEXT_PREFIX = "text:"


def _in_circle(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def _in_heart(x: float, y: float) -> bool:
    """A heart is two discs side by side, and the lines that touch them from a point below."""
    across, down = abs(x) - 0.47, y + 0.45
    in_disc = across * across + down * down <= 0.53 * 0.53
    return in_disc or (down >= 0 and abs(x) <= 0.79 * (1 - y) and (y >= -0.12 or across <= 0))


# Each tells whether a point is inside. x runs to the right and y down, both from -1 to 1.
SHAPES: dict[str, Callable[[float, float], bool]] = {"circle": _in_circle, "heart": _in_heart}


def mask_of(source: MaskSource, rows: int, cols: int) -> Mask:
    """Return the shape as large as fits in so many rooms, centred, with its proportions kept."""
    if isinstance(source, str) and source in SHAPES:
        mask = _drawn(SHAPES[source], rows, cols)
    else:
        mask = fitted(_bitmap(source), rows, cols)
    if sum(line.count(1) for line in mask) < 2:
        raise MazeError(
            msg(
                "the shape covers fewer than two of {rows}x{cols} rooms; make the maze larger",
                rows=rows,
                cols=cols,
            )
        )
    return mask


def _drawn(is_inside: Callable[[float, float], bool], rows: int, cols: int) -> Mask:
    side = min(rows, cols)
    xs, ys = ([(2 * at + 1 - count) / side for at in range(count)] for count in (cols, rows))
    return [bytes([is_inside(x, y) for x in xs]) for y in ys]


def _bitmap(source: MaskSource) -> Mask:
    """Return the shape at its own size. In a maze, the walls draw the shape."""
    if isinstance(source, Maze):
        return split_rows(source.cells.translate(INVERTED), source.cols)
    if isinstance(source, str | os.PathLike):
        from mazepy.generators.masks import pictures

        if isinstance(source, str) and source.startswith(TEXT_PREFIX):
            return pictures.of_text(source.removeprefix(TEXT_PREFIX))
        return pictures.of_file(source)
    try:
        lines = [bytes(map(_truth, line)) for line in source]
    except (TypeError, ValueError):
        lines = []
    if len({len(line) for line in lines}) != 1:
        raise MazeError(
            msg("a mask is a shape's name, a picture's path, or equal rows of true and false")
        )
    return lines


def _truth(value: Any) -> bool:
    return bool(abs(value))  # abs() refuses text, in which even a space would be true
