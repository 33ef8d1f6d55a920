"""Dead-end filling: wall up every cell that no route can pass through."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING

from mazepy.maze import WALL
from mazepy.search.breadth_first import breadth_first
from mazepy.search.grid import Found, Grid

if TYPE_CHECKING:
    from mazepy.search.trace import Trace

_BITS_SET = bytes(byte.bit_count() for byte in range(256))


def dead_end_filling(grid: Grid, trace: Trace | None = None) -> Found:
    """Fill each dead end back to its junction, then search breadth-first in what is left."""
    cells, exits, moves = bytearray(grid.cells), grid.exits, grid.moves
    ways_out = bytearray(exits.translate(_BITS_SET))
    ends, filled = (grid.start, grid.goal), 0
    for at in range(len(cells)):
        while cells[at] and ways_out[at] <= 1 and at not in ends:
            cells[at] = WALL
            filled += 1
            if trace:
                trace.fill(at)
            for stride, _ in moves[exits[at]]:
                if cells[at + stride]:
                    at += stride
                    ways_out[at] -= 1
                    break
    # The exits may stay as they are: the four cells around a diagonal step are never dead ends.
    rest = copy(grid)
    rest.cells = bytes(cells)
    found = breadth_first(rest, trace)
    return Found(found.path, filled + found.explored)
