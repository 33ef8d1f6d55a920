"""The steps round the carving of a perfect maze: its shape before, its loops and size after."""

from array import array
from collections.abc import Container
from typing import NamedTuple

from mazepy.generators.grid import OUTSIDE, Mask, MutableGrid, TiledGrid
from mazepy.generators.perfect import Carver, Regions
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import GeneratorLog
from mazepy.maze import FLOOR, WALL
from mazepy.rooms.tiling import Tiling

_NOWHERE = -1
_ALCOVE = 0.5  # the chance of one, at every other cell of a corridor


class MazeRequest(NamedTuple):
    """What every generator is given, besides a size."""

    rng: Randomness
    braid: float = 0.0
    mask: Mask | None = None
    log: GeneratorLog | None = None
    tiling: Tiling | None = None  # in place of the size; None for rooms in a grid of blocks


def carved(carve: Carver, rows: int, cols: int, request: MazeRequest) -> MutableGrid:
    """Carve at the odd size that fits, braid, then stretch each even side by one cell.

    A shape is not stretched: it gets a line of wall below it, or on its right.
    """
    rng, braid, mask, log, tiling = request
    odd_size = (rows - 1) | 1, (cols - 1) | 1
    grid = MutableGrid(*odd_size) if tiling is None else TiledGrid(tiling)
    if mask is not None:
        _cut(grid, mask)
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


# Shapes


def _cut(grid: MutableGrid, mask: Mask) -> None:
    """Put the rooms that the mask lacks, and their doors, `OUTSIDE`.

    The ends become the rooms nearest to the top left and the bottom right.
    """
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    inside = bytearray(len(cells))
    for row, line in zip(grid.room_rows(), mask, strict=True):
        inside[row.start : row.stop : row.step] = line[: len(row)]
    _join_pieces(grid, inside)
    for at in grid.rooms():
        if not inside[at]:
            cells[at] = OUTSIDE
            for door, _ in ways[kinds[at]]:
                cells[at + door] = OUTSIDE
    rooms = grid.rooms()
    # Rounded, so that a tie is a tie on every machine.
    ranks = [round(x + y, 6) for x, y in map(grid.centre, rooms)]
    ranked = list(zip(ranks, rooms, strict=True))
    (_, grid.start), (_, grid.goal) = min(ranked), max(ranked)


def _join_pieces(grid: MutableGrid, inside: bytearray) -> None:
    """Join a shape's pieces by the shortest corridors.

    All pieces spread over the gaps at the same pace. Where two first touch, the ways by which
    they came become a corridor.
    """
    cells, kinds, ways = grid.cells, grid.kinds, grid.ways
    reached = [at for at in grid.rooms() if inside[at]]
    pieces, apart = Regions(len(cells)), len(reached) - 1
    came_from = array("i", [_NOWHERE]) * len(cells)
    for at in reached:
        came_from[at] = at
        for _, room in ways[kinds[at]]:
            if room > 0 and inside[at + room]:
                apart -= pieces.join(at, at + room)
    for at in reached:
        if not apart:
            break
        for to in (at + room for door, room in ways[kinds[at]] if cells[at + door] != OUTSIDE):
            if came_from[to] == _NOWHERE:
                came_from[to] = at
                pieces.join(at, to)
                reached.append(to)
            elif pieces.join(at, to):
                apart -= 1
                for end in (at, to):
                    while not inside[end]:
                        inside[end], end = True, came_from[end]


# Loops


def open_dead_ends(
    grid: MutableGrid,
    rng: Randomness,
    share: float,
    log: GeneratorLog | None,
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


# Even sizes


def _padded(grid: MutableGrid, rows: int, cols: int) -> MutableGrid:
    cells = b"".join(line.ljust(cols, bytes([WALL])) for line in grid.lines())
    padded = MutableGrid(rows, cols, cells.ljust(rows * cols, bytes([WALL])))
    padded.start, padded.goal = (padded.number(*grid.cell(at)) for at in (grid.start, grid.goal))
    return padded


def _stretched(lines: list[bytes], rng: Randomness) -> list[bytes]:
    """Add a line but no loop, by doubling a line of walls and doors."""
    if len(lines) == 1:  # A bare corridor has no such line. It gets alcoves, the last at its end.
        from_end = reversed(range(len(lines[0])))
        alcoves = (n == 0 or (n % 2 == 0 and rng.random() < _ALCOVE) for n in from_end)
        return [*lines, bytes(FLOOR if alcove else WALL for alcove in alcoves)]
    doubled = rng.choice(range(1, len(lines), 2))
    return lines[: doubled + 1] + lines[doubled:]


def _transposed(lines: list[bytes]) -> list[bytes]:
    cells, length = b"".join(lines), len(lines[0])
    return [cells[place::length] for place in range(length)]
