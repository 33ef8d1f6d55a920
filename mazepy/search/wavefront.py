"""Breadth-first search's fast path: expand the whole queue at once."""

from collections.abc import Generator, Sequence

import numpy as np

from mazepy.search.grid import Grid


def expand_while_wide(
    grid: Grid, flood_links: bytearray, cells: list[int], narrow: int
) -> Generator[Sequence[int], None, list[int]]:
    """Yield each queue once it is expanded; return the first that is shorter than `narrow`.

    The cells come in the very order that the plain loop gives, with the same links.
    """
    links = np.frombuffer(flood_links, np.uint8)
    strides = np.array(grid.strides[:4])
    link_of_step = np.array([grid.links[stride] for stride in grid.strides[:4]], np.uint8)
    queue = np.array(cells)
    while len(queue) >= narrow:
        neighbours = (queue[:, None] + strides).ravel()
        unseen = (links[neighbours] == 0).nonzero()[0]
        found, claims = neighbours[unseen], link_of_step[unseen & 3]
        # Several cells may claim one neighbour. Written backwards, the first claim stands.
        links[found[::-1]] = claims[::-1]
        yield queue.data
        queue = found[links[found] == claims]
    return list(queue.data)
