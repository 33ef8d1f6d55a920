"""Mazes that begin as noise: random fill, and caves."""

from mazepy.generators.carving import MazeRequest, open_dead_ends
from mazepy.generators.grid import MutableGrid
from mazepy.generators.randomness import Randomness
from mazepy.maze import FLOOR, WALL

_RANDOM_WALLS = 0.3  # the chance that a cell begins as a wall
_CAVE_WALLS = 0.48
_CAVE_ROUNDS = 3
_CELLS_A_ROUND = 12  # of the shorter side; more rounds would leave a small maze blank
_MAJORITY = 5  # of nine cells

_WALL_AS_ONE = bytes(cell == WALL for cell in range(256))
_BY_MAJORITY = bytes(WALL if walls >= _MAJORITY else FLOOR for walls in range(256))


def random_fill(rows: int, cols: int, request: MazeRequest) -> MutableGrid:
    return _finished(_noise(rows, cols, request.rng, _RANDOM_WALLS), request)


def caves(rows: int, cols: int, request: MazeRequest) -> MutableGrid:
    rounds = min(_CAVE_ROUNDS, min(rows, cols) // _CELLS_A_ROUND + 1)
    grid = _noise(rows + 2 * rounds, cols + 2 * rounds, request.rng, _CAVE_WALLS)
    for _ in range(rounds):
        if request.log:
            request.log.sweep(grid)
        grid = _smoothed(grid)
    return _finished(grid, request)


def _finished(grid: MutableGrid, request: MazeRequest) -> MutableGrid:
    if request.log:
        request.log.sweep(grid)
    _dig_through(grid)
    open_dead_ends(grid, request.rng, request.braid, request.log)
    return grid


def _noise(rows: int, cols: int, rng: Randomness, walls: float) -> MutableGrid:
    random = rng.random
    return MutableGrid(
        rows, cols, bytes(WALL if random() < walls else FLOOR for _ in range(rows * cols))
    )


def _smoothed(grid: MutableGrid) -> MutableGrid:
    """Make a wall of each cell that has five or more walls in the 3x3 block around it.

    The outermost cells have no whole block, and are dropped. The grid is read as one huge
    integer, a byte a cell, so that a shift and an addition count for every cell at once.
    """
    walls = int.from_bytes(grid.cells.translate(_WALL_AS_ONE))
    for stride in (1, grid.width):
        walls += (walls << 8 * stride) + (walls >> 8 * stride)
    grid.cells[:] = walls.to_bytes(len(grid.cells)).translate(_BY_MAJORITY)
    inner = b"".join(line[1:-1] for line in grid.lines()[1:-1])
    return MutableGrid(grid.rows - 2, grid.cols - 2, inner)


def _dig_through(grid: MutableGrid) -> None:
    """Join the corners by removing as few walls as possible.

    It floods all the floor in reach, then goes through every wall that it touched, and so on.
    """
    cells, strides = grid.cells, grid.strides
    back = (0, *strides)
    entered_by = bytearray(len(cells))  # 1 + the place of a stride in `strides`
    entered_by[grid.start] = 1
    ways, breaches = list(enumerate(strides, 1)), [grid.start]
    while not entered_by[grid.goal]:
        flooded, breaches = breaches, []
        for at in flooded:
            for way, stride in ways:
                if not entered_by[to := at + stride] and cells[to] <= FLOOR:
                    entered_by[to] = way
                    (flooded if cells[to] == FLOOR else breaches).append(to)
    at = grid.goal
    while at != grid.start:
        cells[at] = FLOOR
        at -= back[entered_by[at]]
    cells[at] = FLOOR
