"""Dead-end filling: wall up every cell that no route can pass through."""

from __future__ import annotations

from mazepy.search.algorithms.breadth_first import Flood, flood_to_goal
from mazepy.search.grid import BITS_SET, BLOCKED, Grid
from mazepy.search.protocol import Found, Options


def dead_end_filling(grid: Grid, options: Options) -> Found:
    """Fill each dead end back to its junction, then search breadth-first in what is left."""
    trace = options.trace
    links, exits, moves = bytearray(grid.layout.blocked), grid.layout.choices, grid.moves
    ways_out = bytearray(grid.layout.exits.translate(BITS_SET))
    ends, filled = (grid.start, grid.goal), 0
    for at in range(len(links)):
        while not links[at] and ways_out[at] <= 1 and at not in ends:
            links[at] = BLOCKED
            filled += 1
            if trace:
                trace.fill(at)
            for stride, _ in moves[exits[at]]:
                if not links[at + stride]:
                    at += stride
                    ways_out[at] -= 1
                    break
    # The exits may stay as they are: the four cells around a diagonal step are never dead ends.
    found = flood_to_goal(Flood(grid, links), trace)
    return Found(found.path, filled + found.explored)
