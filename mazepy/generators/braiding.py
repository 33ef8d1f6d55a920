"""Braiding: knock through dead ends, which makes loops."""

from collections.abc import Container

from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.maze import FLOOR, WALL


def open_dead_ends(
    grid: MutableGrid,
    rng: Randomness,
    share: float,
    log: Recording | None,
    spare: Container[int] = (),
) -> None:
    """Rid the grid of a share of its dead ends, leaving the walls beside `spare` cells alone.

    A dead end stays if none of its walls has floor on another side.
    """
    if not share:
        return
    cells, beside = grid.cells, grid.beside

    def is_dead_end(at: int) -> bool:
        return cells[at] == FLOOR and grid.open_sides(at) == 1

    def may_go(at: int) -> bool:
        is_thin = cells[at] == WALL and grid.open_sides(at) > 1
        return is_thin and not any(each in spare for each in beside(at))

    floor = (at for at, cell in enumerate(cells) if cell == FLOOR)
    dead_ends = rng.shuffled(filter(is_dead_end, floor))
    to_open = round(share * len(dead_ends))
    for at in filter(is_dead_end, dead_ends):
        if to_open <= 0:
            break
        if walls := list(filter(may_go, beside(at))):
            wall = rng.choice(walls)
            to_open -= sum(map(is_dead_end, beside(wall)))
            cells[wall] = FLOOR
            if log:
                log.step(grid, at, done=[wall])
