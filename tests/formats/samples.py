"""Mazes to write out in other people's styles, made without the package's generators."""

import random
import shlex
from dataclasses import replace

from mazepy import Maze
from mazepy.formats.readers.pixels import SourcePicture
from mazepy.guessing.decision import answer
from mazepy.guessing.request import ReadRequest


def read_pixels(rgba, width, height, invert=False):
    return answer(SourcePicture(rgba, width, height), ReadRequest(invert=invert))


def keywords(options):
    """Turn command-line options into the arguments of `read`."""
    given = {"legend": {}, "swap_ends": "--swap-ends" in options}
    words = shlex.split(options.replace("--swap-ends", ""))
    for name, value in zip(words[::2], words[1::2], strict=True):
        if name == "--legend":
            role, _, symbol = value.partition("=")
            given["legend"].setdefault(role, []).append(symbol)
        else:
            given[name[2:]] = value if name == "--format" else tuple(map(int, value.split(",")))
    return given


def rooms_maze(seed, down=8, across=11, openings=True):
    """A perfect maze of rooms, with its ends at two openings or else in two corner rooms."""
    rng = random.Random(seed)
    rows, cols = 2 * down + 1, 2 * across + 1
    cells = bytearray(rows * cols)
    cells[cols + 1] = 1
    trail = [(1, 1)]
    while trail:
        row, col = trail[-1]
        ways = [(row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)]
        ways = [
            (r, c) for r, c in ways if 0 < r < rows and 0 < c < cols and not cells[r * cols + c]
        ]
        if ways:
            r, c = rng.choice(ways)
            cells[r * cols + c] = cells[(r + row) // 2 * cols + (c + col) // 2] = 1
            trail.append((r, c))
        else:
            trail.pop()
    start, goal = (1, 1), (rows - 2, cols - 2)
    if openings:
        start, goal = (0, rng.randrange(1, cols, 2)), (rows - 1, rng.randrange(1, cols, 2))
        cells[start[1]] = cells[goal[0] * cols + goal[1]] = 1
    return Maze(rows, cols, bytes(cells), start, goal)


def with_inner_ends(maze):
    """Put the ends in rooms that no default would choose."""
    return replace(maze, start=(maze.rows - 2, 1), goal=(1, maze.cols - 2))


def symbols(maze, wall="#", floor=".", start=None, goal=None):
    """Return a list of rows, each a list of the given symbols."""
    rows = [
        [floor if maze.is_open((row, col)) else wall for col in range(maze.cols)]
        for row in range(maze.rows)
    ]
    for (row, col), mark in ((maze.start, start), (maze.goal, goal)):
        if mark is not None:
            rows[row][col] = mark
    return rows


def text(maze, *args, between="", **kwargs):
    return "".join(between.join(row) + "\n" for row in symbols(maze, *args, **kwargs))


def thin(maze, pitch=3, post="+", start=None, goal=None):
    """Draw a maze of rooms with thin walls."""
    lines = []
    for y, row in enumerate(symbols(maze, "|", " ", start, goal)):
        even, odd = (None, " ") if y % 2 else (post, "-")
        wide = [odd * (pitch - 1) if cell == "|" else cell.center(pitch - 1) for cell in row]
        lines.append("".join(wide[x] if x % 2 else even or row[x] for x in range(maze.cols)))
    return "\n".join(lines) + "\n"
