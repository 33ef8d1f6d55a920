"""The mazes that a check tries. They depend on the task alone, and are the same every time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, product, zip_longest
from math import isqrt
from random import Random

from mazepy.checking.shrinking import transposed
from mazepy.checking.tasks import SMALL, Moves, Task, allows, steps_from
from mazepy.maze import FLOOR, MAX_COST, WALL, Cell, Maze, bordered, of_drawing, split_rows

Size = tuple[int, int]  # rows and columns

_FEW = 250  # mazes
_FEW_TINY = 30
_MOST_TRAP_CELLS = 60_000  # in all; it matters only where a task allows no small maze

_TINY_SIDE = 3
_MOST_CELLS_FOR_ANY_ENDS = 6

# fmt: off
_SEEDED_SIZES = (
    (3, 3), (1, 9), (9, 1), (2, 7), (7, 2), (3, 5), (5, 3), (4, 4), (4, 5), (5, 4), (5, 5),
    (5, 7), (7, 5), (7, 7), (3, 17), (17, 3), (9, 9), (8, 13), (13, 8), (15, 15),
)
# fmt: on
_CELLS_OF_A_SIZE = 600  # a size gets as many grids as have this many cells together
_WALLED_SHARES = (0.15, 0.3, 0.45, 0.7)  # of a grid's cells, at which a maze is taken from it

_TRAPS = (
    "G#.... .....S",
    ".####. ...... ..#.#S G#....",
    "........ .G.#.##. ..#....# .#..##.. #....... ...#...S",
    "...#..# ...G..# #.##.## ..###.. .#..... ....#.. ..#..S.",
    "S#... .#.#. .#.#. .#.#. ...#G",
)

_LARGE_SIDES = (26, 52, 104)
_LARGEST_WALK = 52  # a side


@lru_cache(maxsize=8)
def trial_mazes(task: Task, few: bool = False) -> list[Maze]:
    """Return small mazes, smallest first; or only a `few`, with each sort among the first."""
    task = _as_tried(task)
    tiny, traps, seeded = (_fitted(task, list(source(task))) for source in (_tiny, _traps, _seeded))
    if few:
        tiny = _spread(tiny, _FEW_TINY)
        traps = _spread(traps, _FEW // 2)
        seeded = _spread(seeded, _FEW - len(tiny) - len(traps))
        in_turn = chain.from_iterable(zip_longest(tiny, traps, seeded))
        return list(dict.fromkeys(filter(None, in_turn)))
    # A start on the goal comes late, since a mistake shows better in any other maze.
    mazes = dict.fromkeys(tiny + traps + seeded)
    return sorted(mazes, key=lambda maze: (maze.start == maze.goal, len(maze.cells)))


def large_mazes(task: Task) -> Iterator[Maze]:
    """Yield a few mazes of growing size, up to the largest that the task allows."""
    task = _as_tried(task)
    limit = min(task.most_side, _LARGEST_WALK) if task.kind == "walk" else task.most_side
    limit = max(limit, task.least_side)
    sides = [side for side in _LARGE_SIDES if task.least_side <= side < limit] + [limit]
    for side in sides:
        side -= 2 * task.border
        if side > 5 and not task.small:
            thin = _open(2, side)
            yield from _fitted(task, [thin, transposed(thin), _winding(side), _open(side, side)])


def _as_tried(task: Task) -> Task:
    """Add what the kind of program implies."""
    if task.kind == "walk" and task.routes == "maybe":
        return task._replace(routes="promised")
    if task.kind == "meets" and not task.border:
        return task._replace(ends="corners", least_side=task.least_side)
    return task


def _fitted(task: Task, mazes: list[Maze]) -> list[Maze]:
    fitted = (_with_border(maze) if task.border else maze for maze in mazes)
    return [maze for maze in fitted if allows(task, maze)]


def _with_border(maze: Maze) -> Maze:
    start, goal = ((row + 1, col + 1) for row, col in (maze.start, maze.goal))
    return Maze(maze.rows + 2, maze.cols + 2, bordered(maze), start, goal, maze.diagonal)


def _spread(mazes: list[Maze], count: int) -> list[Maze]:
    """Return at most `count` of the mazes, drawn by lot, in their order."""
    return [mazes[at] for at in sorted(_shuffled(range(len(mazes)), Random(1))[:count])]


def _below(limit: int, rng: Random) -> int:
    """Of `Random`'s methods, only `random` is sure to stay the same in every Python."""
    return int(rng.random() * limit)


def _shuffled(numbers: Sequence[int], rng: Random) -> list[int]:
    return sorted(numbers, key=lambda _: rng.random())


def _open(rows: int, cols: int) -> Maze:
    return Maze(rows, cols, bytes([FLOOR]) * (rows * cols), (0, 0), (rows - 1, cols - 1))


def _tiny(task: Task) -> Iterator[Maze]:
    """Yield every grid up to 3x3 from corner to corner, and the smallest with any two ends."""
    for rows, cols in product(range(1, _TINY_SIDE + 1), repeat=2):
        ends: list[tuple[Cell, ...]] = [((0, 0), (rows - 1, cols - 1))]
        if task.ends != "corners" and rows * cols <= _MOST_CELLS_FOR_ANY_ENDS:
            places = list(product(range(rows), range(cols)))
            ends = [(a, b) for a, b in product(places, repeat=2) if a != b or rows * cols <= 2]
        for cells, (start, goal) in product(product((FLOOR, WALL), repeat=rows * cols), ends):
            if task.walled_ends or all(cells[row * cols + col] for row, col in (start, goal)):
                yield Maze(rows, cols, bytes(cells), start, goal)


def _inner_size(task: Task, rows: int, cols: int) -> Size:
    """Return the nearest size that the task allows, not counting a border."""
    rim = 2 * task.border
    least, most = max(task.least_side - rim, 1), max(task.most_side - rim, 1)
    if task.square:
        rows = cols = isqrt(rows * cols)
    return min(max(rows, least), most), min(max(cols, least), most)


def _seeded(task: Task) -> Iterator[Maze]:
    rng = Random(1)
    for rows, cols in (_inner_size(task, *size) for size in _SEEDED_SIZES):
        if task.small and rows * cols > SMALL:
            continue
        for _ in range(max(_CELLS_OF_A_SIZE // max(rows * cols, SMALL), 1)):
            room = _open(rows, cols)
            if task.ends != "corners" and _below(4, rng) and rows * cols > 1:
                start, goal = (divmod(at, cols) for at in _shuffled(range(rows * cols), rng)[:2])
                room = replace(room, start=start, goal=goal)
            for maze in _ever_more_walls(room, task.moves, rng):
                yield maze
                if task.terrain or task.moves == "diagonal":
                    yield _varied(task, maze, rng)


def _ever_more_walls(room: Maze, moves: Moves, rng: Random) -> Iterator[Maze]:
    """Add walls by lot, but none that closes the last route. Yield stages, and one with no route.

    The cells are one integer with a byte for each, which makes a flood many times quicker.
    """
    rows, cols, width = room.rows, room.cols, room.cols + 1
    around = steps_from(moves, _open(3, 3), (1, 1))
    shifts = [8 * ((row - 1) * width + col - 1) for row, col in around]
    onward, back = [s for s in shifts if s > 0], [-s for s in shifts if s < 0]

    def bit(cell: Cell) -> int:
        return 1 << 8 * (cell[0] * width + cell[1])

    def has_route(floor: int) -> bool:
        reached, earlier = start, 0
        while reached != earlier and not reached & goal:
            earlier = reached
            for shift in onward:
                reached |= floor & reached << shift
            for shift in back:
                reached |= floor & reached >> shift
        return bool(reached & goal)

    def maze(floor: int) -> Maze:
        lines = split_rows(floor.to_bytes(rows * width, "little"), width)
        return Maze(rows, cols, b"".join(line[:cols] for line in lines), room.start, room.goal)

    start, goal = bit(room.start), bit(room.goal)
    floor = int.from_bytes(bytes([FLOOR] * cols + [WALL]) * rows, "little")
    order, closed, done = _shuffled(range(rows * cols), rng), 0, 0
    for share in _WALLED_SHARES:
        for at in order[done : (done := round(share * len(order)))]:
            fewer = floor & ~bit(divmod(at, cols)) | start | goal
            if has_route(fewer):
                floor = fewer
            else:
                closed = closed or fewer
        yield maze(floor)
    if closed:
        yield maze(closed)


def _varied(task: Task, maze: Maze, rng: Random) -> Maze:
    cells = maze.cells
    if task.terrain:
        cells = bytes(cell and 1 + _below(2, rng) * _below(MAX_COST, rng) for cell in cells)
    return replace(maze, cells=cells, diagonal=task.moves == "diagonal")


def _traps(task: Task) -> Iterator[Maze]:
    for drawing in _TRAPS:
        rows = drawing.split()
        across = ["".join(column) for column in zip(*rows, strict=True)]
        for lines, down, along in product((rows, across), (1, -1), (1, -1)):
            yield of_drawing([line[::along] for line in lines[::down]])


def _winding(side: int) -> Maze:
    lane, gap = [FLOOR] * side, [WALL] * (side - 1) + [FLOOR]
    rows = [(lane, gap, lane, gap[::-1])[row % 4] for row in range(side - 1)] + [lane]
    return replace(_open(side, side), cells=bytes(chain.from_iterable(rows)))
