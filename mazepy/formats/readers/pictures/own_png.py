"""The pixels of mazepy's own PNGs, which the palette module describes."""

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing.palette import GROUNDS, PALETTE, Layer
from mazepy.drawing.thin.png_reading import maze_in_thin_png
from mazepy.formats.table import Table, table_of_maze
from mazepy.maze import Maze, check_size
from mazepy.messages import msg


def read_own_pixels(pixels: NDArray[np.uint8]) -> Table | None:
    """Return None unless a (height, width, 4) array is exactly as mazepy draws."""
    maze = maze_in_thin_png(pixels) or _in_blocks(pixels)
    colours = [f"#{colour.hex()}" for colour in PALETTE[:GROUNDS]]
    return table_of_maze(maze, msg("mazepy picture"), colours) if maze else None


def _in_blocks(pixels: NDArray[np.uint8]) -> Maze | None:
    words = pixels.view("<u4")[..., 0]
    palette = np.frombuffer(b"".join(colour + b"\xff" for colour in PALETTE), "<u4")
    margins = palette[Layer.MARGIN * GROUNDS :]
    size = int((words.diagonal() != words[0, 0]).argmax())
    if words[0, 0] not in margins or not size or len(words) % size or words.shape[1] % size:
        return None
    tiles = words[::size, ::size]
    if (tiles[-1] != tiles[0, 0]).any() or (tiles[:, -1] != tiles[0, 0]).any():
        return None
    order = np.argsort(palette).astype(np.uint8)
    inner, ordered = tiles[1:-1, 1:-1], palette[order]
    indices = np.array([order[np.searchsorted(ordered, row) % len(order)] for row in inner])
    if not inner.size or (palette[indices] != inner).any():
        return None
    layers = indices // GROUNDS
    starts, goals = (
        np.argwhere((layers == end) | (layers == Layer.BOTH_ENDS))[:2].tolist()
        for end in (Layer.START, Layer.GOAL)
    )
    if len(starts) != 1 or len(goals) != 1:
        return None
    cells, is_diagonal = (indices % GROUNDS).tobytes(), bool(words[0, 0] == margins[1])
    return Maze(*check_size(*inner.shape), cells, starts[0], goals[0], is_diagonal)
