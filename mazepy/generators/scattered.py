"""Mazes that begin as noise: random fill, and caves."""

from mazepy.generators.braiding import open_dead_ends
from mazepy.generators.canvas import Canvas
from mazepy.generators.dice import Dice
from mazepy.maze import FLOOR, WALL

_RANDOM_WALLS = 0.3
_CAVE_WALLS = 0.48
_CAVE_ROUNDS = 3

_WALL_AS_ONE = bytes(cell == WALL for cell in range(256))
_BY_MAJORITY = bytes(WALL if walls >= 5 else FLOOR for walls in range(256))


def random_fill(rows: int, cols: int, dice: Dice, braid: float) -> Canvas:
    canvas = _noise(rows, cols, dice, _RANDOM_WALLS)
    _dig_through(canvas)
    open_dead_ends(canvas, dice, braid)
    return canvas


def caves(rows: int, cols: int, dice: Dice, braid: float) -> Canvas:
    rounds = min(_CAVE_ROUNDS, min(rows, cols) // 12 + 1)  # more would leave a small maze blank
    canvas = _noise(rows + 2 * rounds, cols + 2 * rounds, dice, _CAVE_WALLS)
    for _ in range(rounds):
        canvas = _smoothed(canvas)
    _dig_through(canvas)
    open_dead_ends(canvas, dice, braid)
    return canvas


def _noise(rows: int, cols: int, dice: Dice, walls: float) -> Canvas:
    random = dice.random
    return Canvas(
        rows, cols, bytes(WALL if random() < walls else FLOOR for _ in range(rows * cols))
    )


def _smoothed(canvas: Canvas) -> Canvas:
    """Make a wall of each cell that has five or more walls in the 3x3 block around it.

    The outermost cells have no whole block, and are dropped. The canvas is read as one huge
    integer, a byte a cell, so that a shift and an addition count for every cell at once.
    """
    walls = int.from_bytes(canvas.cells.translate(_WALL_AS_ONE))
    for stride in (1, canvas.width):
        walls += (walls << 8 * stride) + (walls >> 8 * stride)
    canvas.cells[:] = walls.to_bytes(len(canvas.cells)).translate(_BY_MAJORITY)
    inner = b"".join(line[1:-1] for line in canvas.lines()[1:-1])
    return Canvas(canvas.rows - 2, canvas.cols - 2, inner)


def _dig_through(canvas: Canvas) -> None:
    """Join the corners by removing as few walls as possible.

    It floods all the floor in reach, then goes through every wall that it touched, and so on.
    """
    cells, strides = canvas.cells, canvas.strides
    back = (0, *strides)
    entered_by = bytearray(len(cells))  # 1 + the place of a stride in `strides`
    entered_by[canvas.start] = 1
    ways, breaches = list(enumerate(strides, 1)), [canvas.start]
    while not entered_by[canvas.goal]:
        flooded, breaches = breaches, []
        for at in flooded:
            for way, stride in ways:
                if not entered_by[to := at + stride] and cells[to] <= FLOOR:
                    entered_by[to] = way
                    (flooded if cells[to] == FLOOR else breaches).append(to)
    at = canvas.goal
    while at != canvas.start:
        cells[at] = FLOOR
        at -= back[entered_by[at]]
    cells[at] = FLOOR
