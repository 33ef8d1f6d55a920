"""Fit a perfect maze, whose sides are odd, to any size."""

from collections.abc import Callable

from mazepy.generators.braiding import open_dead_ends
from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.maze import FLOOR, WALL


def carved(
    carve: Callable[[MutableGrid, Randomness], None],
    rows: int,
    cols: int,
    rng: Randomness,
    braid: float,
) -> MutableGrid:
    """Carve at the odd size that fits, braid, then stretch each even side by one cell."""
    grid = MutableGrid(rows - 1 | 1, cols - 1 | 1)
    carve(grid, rng)
    open_dead_ends(grid, rng, braid)
    lines = grid.lines()
    if rows % 2 == 0:
        lines = _stretched(lines, rng)
    if cols % 2 == 0:
        lines = _transposed(_stretched(_transposed(lines), rng))
    return MutableGrid(rows, cols, b"".join(lines))


def _stretched(lines: list[bytes], rng: Randomness) -> list[bytes]:
    """Add a line but no loop, by doubling a line of walls and doors."""
    if len(lines) == 1:  # A bare corridor has no such line. It gets alcoves, the last at its end.
        from_end = reversed(range(len(lines[0])))
        alcoves = (n == 0 or (n % 2 == 0 and rng.random() < 0.5) for n in from_end)
        return [*lines, bytes(FLOOR if alcove else WALL for alcove in alcoves)]
    doubled = rng.choice(range(1, len(lines), 2))
    return lines[: doubled + 1] + lines[doubled:]


def _transposed(lines: list[bytes]) -> list[bytes]:
    cells, length = b"".join(lines), len(lines[0])
    return [cells[place::length] for place in range(length)]
