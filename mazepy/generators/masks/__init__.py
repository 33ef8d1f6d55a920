"""The shapes that a maze can fill, as masks of rooms."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any

from mazepy.errors import MazeError
from mazepy.generators.masks.scaling import fitted
from mazepy.generators.options import Mask
from mazepy.maze import FLOOR, WITHOUT_COSTS, Maze, split_rows
from mazepy.messages import msg
from mazepy.rooms.tiling import Room, Tiling

if TYPE_CHECKING:
    from numpy.typing import NDArray

    MaskSource = str | os.PathLike[str] | Maze | Sequence[Sequence[Any]] | NDArray[Any]

TEXT_PREFIX = "text:"
_PIXELS_A_UNIT = 3  # of a shape that is laid over a tiling
_FLOOR_RUN = re.compile(b"\1+")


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
    return _checked(_fitted(_shape_of(source), rows, cols), rows, cols)


def mask_over(source: MaskSource, tiling: Tiling) -> Mask:
    """Fit the shape to a tiling in the same way, and take the rooms whose centres lie in it."""
    shape, size = _shape_of(source), (tiling.rows, tiling.cols)
    if not isinstance(shape, str) and (len(shape), len(shape[0])) == size:
        return _checked([line[: tiling.length(row)] for row, line in enumerate(shape)], *size)
    width, height = tiling.extent
    cols, rows = (ceil(side * tiling.filled * _PIXELS_A_UNIT) for side in tiling.extent)
    pixels = _fitted(shape, rows, cols)

    def is_inside(room: Room) -> bool:
        x, y = tiling.centre(room)
        # Rounded first, since the last digit of a sine differs between machines.
        row = round((y - height / 2) * _PIXELS_A_UNIT + rows / 2, 6)
        col = round((x - width / 2) * _PIXELS_A_UNIT + cols / 2, 6)
        return 0 <= row < rows and 0 <= col < cols and pixels[int(row)][int(col)] == 1

    lines = (((row, col) for col in range(tiling.length(row))) for row in range(tiling.rows))
    return _checked([bytes(map(is_inside, line)) for line in lines], *size)


def _shape_of(source: MaskSource) -> str | Mask:
    return source if isinstance(source, str) and source in SHAPES else bitmap_of(source)


def _fitted(shape: str | Mask, rows: int, cols: int) -> Mask:
    return (
        _drawn(SHAPES[shape], rows, cols) if isinstance(shape, str) else fitted(shape, rows, cols)
    )


def _checked(mask: Mask, rows: int, cols: int) -> Mask:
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


def bitmap_of(source: MaskSource) -> Mask:
    """Return the shape at its own size. In a maze, it is the walls and all that they enclose."""
    if isinstance(source, Maze):
        return _filled(source)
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


def _filled(maze: Maze) -> Mask:
    """Flood the floor from a ring round the maze, a run of cells at a time; keep what stays dry."""
    width, flooded = maze.cols + 3, b"\2"
    ring = b"\1" * (width - 1)
    rows = (
        b"\1" + row + b"\1" for row in split_rows(maze.cells.translate(WITHOUT_COSTS), maze.cols)
    )
    cells = bytearray(b"\0".join([b"", ring, *rows, ring, b""]))
    todo = [1]
    while todo:
        if cells[at := todo.pop()] == FLOOR:
            first, end = cells.rindex(0, 0, at) + 1, cells.index(0, at)
            cells[first:end] = flooded * (end - first)
            for stride in (-width, width):
                runs = _FLOOR_RUN.finditer(cells, max(first + stride, 0), end + stride)
                todo += [run.start() for run in runs]
    dry = bytes(cells).translate(b"\1\1".ljust(256, b"\0"))
    return [line[2:-1] for line in split_rows(dry[:-1], width)[1:-1]]


def _truth(value: Any) -> bool:
    return bool(abs(value))  # abs() refuses text, in which even a space would be true
