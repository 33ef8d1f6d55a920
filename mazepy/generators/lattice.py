"""Fit a perfect maze, whose sides are odd, to any size."""

from collections.abc import Callable

from mazepy.generators.braiding import open_dead_ends
from mazepy.generators.grid import MutableGrid, TiledGrid
from mazepy.generators.options import Options
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.generators.shapes import cut
from mazepy.maze import FLOOR, WALL

Carver = Callable[[MutableGrid, Randomness, Recording | None], None]


def carved(carve: Carver, rows: int, cols: int, options: Options) -> MutableGrid:
    """Carve at the odd size that fits, braid, then stretch each even side by one cell.

    A shape is not stretched: it gets a line of wall below it, or on its right.
    """
    rng, braid, mask, log, tiling = options
    odd_size = (rows - 1) | 1, (cols - 1) | 1
    grid = MutableGrid(*odd_size) if tiling is None else TiledGrid(tiling)
    if mask is not None:
        cut(grid, mask)
    carve(grid, rng, log)
    open_dead_ends(grid, rng, braid, log)
    if tiling or odd_size == (rows, cols):
        return grid
    if mask is not None:
        return _padded(grid, rows, cols)
    lines = grid.lines()
    if rows % 2 == 0:
        lines = _stretched(lines, rng)
    if cols % 2 == 0:
        lines = _transposed(_stretched(_transposed(lines), rng))
    return MutableGrid(rows, cols, b"".join(lines))


def _padded(grid: MutableGrid, rows: int, cols: int) -> MutableGrid:
    cells = b"".join(line.ljust(cols, bytes([WALL])) for line in grid.lines())
    padded = MutableGrid(rows, cols, cells.ljust(rows * cols, bytes([WALL])))
    padded.start, padded.goal = (padded.number(*grid.cell(at)) for at in (grid.start, grid.goal))
    return padded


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
