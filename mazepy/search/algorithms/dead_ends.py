"""Dead-end filling: wall up every cell that no route can pass through."""

from __future__ import annotations

from copy import copy

from mazepy.maze import WALL
from mazepy.search.algorithms.breadth_first import breadth_first
from mazepy.search.grid import Grid
from mazepy.search.protocol import Found, Options

_BITS_SET = bytes(byte.bit_count() for byte in range(256))


def dead_end_filling(grid: Grid, options: Options) -> Found:
    """Fill each dead end back to its junction, then search breadth-first in what is left."""
    trace = options.trace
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
    found = breadth_first(rest, options)
    return Found(found.path, filled + found.explored)
