"""Mazes that catch an A* which is nearly right. Random ones do so once in thousands."""

from collections.abc import Iterator
from itertools import product

from mazepy.maze import Maze, of_drawing

# In each, a cell is first reached by a longer way, so its cost must be lowered later. Which of
# them shows that depends on the heuristic, and on how ties are broken.
_REACHED_TWICE = (
    ".####. ...... ..#.#S G#....",
    "........ .G.#.##. ..#....# .#..##.. #....... ...#...S",
    "...#..# ...G..# #.##.## ..###.. .#..... ....#.. ..#..S.",
)
_LONG_WAYS = ((21, 21), (7, 25))


def trap_mazes() -> Iterator[Maze]:
    for drawing in _REACHED_TWICE:
        yield from map(of_drawing, _turned(drawing.split()))
    for size in _LONG_WAYS:
        yield of_drawing(_with_late_detour(*size))


def _with_late_detour(rows: int, cols: int) -> list[str]:
    """Draw a ring. The shorter way round first steps away from the goal; the longer, near it.

    A heuristic that guesses too high, by a tenth or more, keeps to the longer.
    """
    inside = "." + "#" * (cols - 2) + "."
    detour = [inside[:-3] + end for end in ("...", ".##", "...")]
    top, bottom = ".S".ljust(cols, "."), "G".rjust(cols, ".")
    return [top, *[inside] * (rows - 6), *detour, inside, bottom]


def _turned(rows: list[str]) -> Iterator[list[str]]:
    """Yield a drawing in each of its eight turns and mirror images."""
    across = ["".join(column) for column in zip(*rows, strict=True)]
    for lines, down, along in product((rows, across), (1, -1), (1, -1)):
        yield [line[::along] for line in lines[::down]]
