"""The mazes that a check tries, smallest first. They are the same every time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from mazepy.checking.answers import Kind
from mazepy.checking.traps import trap_mazes
from mazepy.generators import generate
from mazepy.maze import FLOOR, MAX_COST, WALL, Maze, bordered
from mazepy.search import solve

_TINY_SIDE = 3
_SMALL_SIZES = ((4, 4), (1, 9), (9, 1), (2, 7), (7, 2), (3, 5), (5, 3), (4, 5))
_LARGE_SIZES = ((5, 7), (7, 5), (8, 8), (3, 25), (25, 3), (9, 15), (15, 9), (21, 21))
_PUZZLE_SIZES = ((3, 5), (5, 3), (4, 5), (5, 5), (4, 6), (6, 4), (7, 7))
# Passages without and with loops, rooms, and scattered walls.
_STYLES = ("backtracker", "braid", "caves", "random")
_ROUNDS = 3


class Options(NamedTuple):
    """What a solver is held to."""

    terrain: bool = False
    diagonal: bool = False
    shortest: bool = True
    small: bool = False  # leave out the mazes that brute force cannot finish


@cache
def trial_mazes(kind: Kind, options: Options) -> list[Maze]:
    """A solver's and a walker's mazes have open ends, and a walker's have a route as well."""
    if kind == "meets":
        return list(_puzzle_grids())
    rng = Random(1)
    tiny, small = list(_tiny()), list(_seeded(_SMALL_SIZES, rng))
    large = [] if options.small else list(_seeded(_LARGE_SIZES, rng))
    if kind == "walk":
        return [maze for maze in tiny + small + large if solve(maze).path]
    extras = []
    for terrain, diagonal in list(product({False, options.terrain}, {False, options.diagonal}))[1:]:
        # With diagonals, brute force cannot finish even the small ones.
        plain = tiny[::5] if options.small and diagonal else tiny[::5] + small + large
        extras += [_varied(maze, terrain, diagonal, rng) for maze in plain]
    traps = [] if options.small else list(trap_mazes())
    return tiny + small + extras + large + traps


def _below(limit: int, rng: Random) -> int:
    """Of `Random`'s methods, only `random` is sure to stay the same in every Python."""
    return int(rng.random() * limit)


def _sizes(side: int) -> list[tuple[int, int]]:
    sides = range(1, side + 1)
    return sorted(product(sides, sides), key=lambda size: size[0] * size[1])


def _grids(size: int) -> list[bytes]:
    """Return every pattern of walls, those with the fewest first."""
    return sorted(map(bytes, product((FLOOR, WALL), repeat=size)), key=sum, reverse=True)


def _tiny() -> Iterator[Maze]:
    for rows, cols in _sizes(_TINY_SIDE):
        for cells in _grids(rows * cols):
            floor = [divmod(at, cols) for at, cell in enumerate(cells) if cell]
            for start, goal in product(floor, repeat=2):
                yield Maze(rows, cols, cells, start, goal)


def _seeded(sizes: tuple[tuple[int, int], ...], rng: Random) -> Iterator[Maze]:
    for rows, cols in sizes:
        made = [Maze(rows, cols, bytes([FLOOR]) * (rows * cols), (0, 0), (rows - 1, cols - 1))]
        for style in _STYLES * _ROUNDS:
            made.append(generate(rows, cols, style, seed=_below(10**9, rng)))
        for maze in made:
            floor = [divmod(at, cols) for at, cell in enumerate(maze.cells) if cell]
            start, goal = (floor[_below(len(floor), rng)] for _ in range(2))
            moved = replace(maze, start=start, goal=goal)
            yield from (maze, moved, _cut(moved, rng))
        yield replace(moved, goal=moved.start)


def _cut(maze: Maze, rng: Random) -> Maze:
    """Wall up a cell of the best route, which leaves a detour or no route."""
    between = solve(maze).path[1:-1]
    if not between:
        return maze
    row, col = between[_below(len(between), rng)]
    cells = bytearray(maze.cells)
    cells[row * maze.cols + col] = WALL
    return replace(maze, cells=bytes(cells))


def _varied(maze: Maze, terrain: bool, diagonal: bool, rng: Random) -> Maze:
    cells = maze.cells
    if terrain:
        cells = bytes(cell and 1 + _below(2, rng) * _below(MAX_COST, rng) for cell in cells)
    return replace(maze, cells=cells, diagonal=diagonal)


def _puzzle_grids() -> Iterator[Maze]:
    """Yield every grid of up to nine cells, every solvable one up to 4x4, then a sample."""

    def grid(rows: int, cols: int, cells: bytes) -> Maze:
        return Maze(rows, cols, cells, (0, 0), (rows - 1, cols - 1))

    single, *sizes = _sizes(4)
    for rows, cols in sizes:
        if rows * cols <= _TINY_SIDE**2:
            yield from (grid(rows, cols, cells) for cells in _grids(rows * cols))
        else:
            between = _grids(rows * cols - 2)
            grids = (grid(rows, cols, bytes([FLOOR, *cells, FLOOR])) for cells in between)
            yield from filter(joins_its_corners, grids)
    # A single cell comes late, since a mistake shows better in any other grid.
    yield from (grid(*single, cells) for cells in _grids(1))
    rng = Random(1)
    for rows, cols in _PUZZLE_SIZES:
        for _ in range(100):
            inner = [rng.random() > 0.25 for _ in range(rows * cols - 2)]
            yield grid(rows, cols, bytes([FLOOR, *inner, FLOOR]))


def joins_its_corners(maze: Maze) -> bool:
    """Flood a small grid with a byte for each cell, which is many times quicker than `solve`."""
    floor, width = int.from_bytes(bordered(maze), "little"), maze.cols + 2
    reached, earlier = floor & 1 << 8 * (width + 1), 0
    while reached != earlier:
        earlier = reached
        for shift in (8, 8 * width):
            reached |= floor & (reached << shift | reached >> shift)
    return bool(reached >> 8 * (maze.rows * width + maze.cols))
