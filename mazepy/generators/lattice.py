"""Fit a perfect maze, whose sides are odd, to any size."""

from collections.abc import Callable

from mazepy.generators.braiding import open_dead_ends
from mazepy.generators.canvas import Canvas
from mazepy.generators.dice import Dice
from mazepy.maze import FLOOR, WALL


def carved(
    carve: Callable[[Canvas, Dice], None], rows: int, cols: int, dice: Dice, braid: float
) -> Canvas:
    """Carve at the odd size that fits, braid, then stretch each even side by one cell."""
    canvas = Canvas(rows - 1 | 1, cols - 1 | 1)
    carve(canvas, dice)
    open_dead_ends(canvas, dice, braid)
    lines = canvas.lines()
    if rows % 2 == 0:
        lines = _stretched(lines, dice)
    if cols % 2 == 0:
        lines = _transposed(_stretched(_transposed(lines), dice))
    return Canvas(rows, cols, b"".join(lines))


def _stretched(lines: list[bytes], dice: Dice) -> list[bytes]:
    """Add a line but no loop, by doubling a line of walls and doors."""
    if len(lines) == 1:  # A bare corridor has no such line. It gets alcoves, the last at its end.
        from_end = reversed(range(len(lines[0])))
        alcoves = (n == 0 or (n % 2 == 0 and dice.random() < 0.5) for n in from_end)
        return [*lines, bytes(FLOOR if alcove else WALL for alcove in alcoves)]
    doubled = dice.choice(range(1, len(lines), 2))
    return lines[: doubled + 1] + lines[doubled:]


def _transposed(lines: list[bytes]) -> list[bytes]:
    cells, length = b"".join(lines), len(lines[0])
    return [cells[place::length] for place in range(length)]
