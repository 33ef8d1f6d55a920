"""The mazes that a check tries. They depend on the task alone, and are the same every time.

Each is first made without regard to the task's border and least size, and then fitted to them.
`python -m tests.benchmarks trials` measures how many wrong programs they catch.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, permutations, product, zip_longest
from math import isqrt, log2

from mazepy.checking import hard_mazes
from mazepy.checking.tasks import SMALL, Moves, Task, allows, least_cost, steps_from
from mazepy.generators.randomness import Randomness
from mazepy.maze import FLOOR, MAX_COST, WALL, Cell, Maze, bordered, split_rows

# For a program that is started again for each maze. The rest of its few mazes are seeded ones.
_FEW, _FEW_TINY, _FEW_HARD = 280, 50, 100

# Limits for each sort of maze. They matter only where a task allows no small maze.
_MOST_CELLS = 600_000
_LEAST_MAZES = 4

_TINY_SIDE = 3
_TINY_WITH_ANY_ENDS = 6  # cells

# fmt: off
_SEEDED_SIZES = (
    (3, 3), (1, 9), (9, 1), (2, 7), (7, 2), (3, 5), (5, 3), (4, 4), (4, 5), (5, 4), (5, 5),
    (5, 7), (7, 5), (7, 7), (3, 17), (17, 3), (9, 9), (8, 13), (13, 8), (15, 15),
)
# fmt: on
_LARGEST_SEEDED = 15  # a side; beyond it, a seeded maze is padded to the task's least size
_CELLS_OF_A_SIZE = 500  # a size gets as many grids as have this many cells together
_WALLED_SHARES = (0.15, 0.3, 0.45, 0.7)  # of a grid's cells; a maze is taken from it at each

_LARGE_SIDES = (17, 33, 65, 129, 513)
_LEAST_LARGE = 9  # a side
_LARGEST_QUICK = 65  # a side; beyond it, fewer sorts of maze are tried, to save time
_LARGEST_FOR_A_WALKER = 33  # a side
# Diagonal steps against straight ones. In turn, these expose the prices 1.5, 1.41, 1.415 and 1.414.
_CLOSE_RACES = ((7, 10), (17, 24), (41, 58), (99, 140))


@lru_cache(maxsize=8)
def trial_mazes(task: Task, few: bool = False) -> list[Maze]:
    """Return small mazes, the smallest first; or only a `few`, with every sort among the first.

    The list is empty if the task's rules contradict each other.
    """
    task = _with_implied_rules(task)
    most = max(_MOST_CELLS // task.least_side**2, _LEAST_MAZES)
    tiny = _fitted(task, _sample(sorted(_tiny(task), key=_size), most))
    hard = _fitted(task, list(_hard(task))[:most])
    seeded = _fitted(task, _sample(list(_seeded(task)), most))
    if not few:
        # A start on the goal comes last, since a mistake shows better in any other maze.
        mazes = dict.fromkeys(tiny + hard + seeded)
        return sorted(mazes, key=lambda maze: (maze.start == maze.goal, _size(maze)))
    half = _FEW_TINY // 2
    tiny, hard = tiny[:half] + _sample(tiny[half:], half), hard[:_FEW_HARD]
    seeded = _sample(seeded, _FEW - len(tiny) - len(hard))
    in_turn = filter(None, chain.from_iterable(zip_longest(tiny, hard, seeded)))
    return sorted(dict.fromkeys(in_turn), key=lambda maze: maze.start == maze.goal)


def typical_trial(task: Task) -> Maze | None:
    """Return a maze to show: the one with the longest route among a few trials."""
    mazes = trial_mazes(task, few=True)
    return max(mazes, key=lambda maze: least_cost(task.moves, maze) or 0, default=None)


def large_mazes(task: Task) -> Iterator[Maze]:
    """Yield a few mazes of growing size, up to the largest that the task allows."""
    task = _with_implied_rules(task)
    if (limit := _largest_side(task)) < _LEAST_LARGE:
        return
    sides = [side for side in _LARGE_SIDES if side < limit] + [limit]
    for smaller, side in zip([0, *sides], sides, strict=False):
        if task.moves == "diagonal":
            races = (hard_mazes.close_race(*race) for race in _CLOSE_RACES)
            yield from _fitted(task, (maze for maze in races if smaller < maze.rows <= side))
        for maze in _large(task, side, smaller, is_limit=side == limit):
            yield from _fitted(task, [maze])


def growing_corridors(task: Task) -> Iterator[Maze]:
    """Yield winding corridors, each with sides about an eighth longer than the one before."""
    task, side = _with_implied_rules(task), _LEAST_LARGE
    corridor = hard_mazes.long_walks if task.kind == "meets" else hard_mazes.winding
    while side <= _largest_side(task):
        yield from _fitted(task, [corridor(side)])
        side += side // 8


def _largest_side(task: Task) -> int:
    """Return that of a large maze, without its border."""
    side = 0 if task.small else task.most_side - 2 * task.border
    return min(side, _LARGEST_FOR_A_WALKER) if task.kind == "walk" else side


def _with_implied_rules(task: Task) -> Task:
    if task.kind == "walk" and task.routes == "maybe":
        return task._replace(routes="promised")
    if task.kind == "meets" and not task.border:
        least_side = max(task.least_side, 2 if task.ends == "apart" else 1)
        return task._replace(ends="corners", least_side=least_side)
    return task


def _large(task: Task, side: int, smaller: int, is_limit: bool) -> Iterator[Maze]:
    """`smaller` is the side that was tried before this one."""
    yield from (_room(1, side), _room(side, 1))
    if task.kind == "meets":
        even, odd = side - side % 2, side - (side + 1) % 2
        yield from map(hard_mazes.long_walks, [odd] if is_limit else [odd, even])
        return
    yield hard_mazes.late_detour(side)
    tree_side = 2 ** int(log2(side - 1)) + 1
    if tree_side > smaller:
        # A full queue loses its oldest or its newest cells, so the first or the last leaves.
        for leaf in (0,) if side > _LARGEST_QUICK else (0, -1):
            tree = hard_mazes.branching(tree_side, leaf)
            yield from (tree, _transposed(tree))
    winding = hard_mazes.winding(side)
    if task.terrain:
        winding = replace(winding, cells=winding.cells.replace(bytes([FLOOR]), bytes([MAX_COST])))
    yield winding
    room = replace(_room(side, side), diagonal=task.moves == "diagonal")
    if side <= _LARGEST_QUICK:
        yield replace(room, start=(side // 2, side // 2), goal=(0, side // 2))
        # The last row but one is wall, so there is no route.
        yield replace(room, cells=room.cells[: -2 * side] + bytes(side) + room.cells[-side:])
    if is_limit:
        yield room


def _tiny(task: Task) -> Iterator[Maze]:
    """Yield every grid up to 3x3 from corner to corner, and the smallest with any other ends."""
    room = _room(_TINY_SIDE, _TINY_SIDE)
    if task.ends != "corners":
        for start, goal in permutations(product(range(room.rows), range(room.cols)), 2):
            yield replace(room, start=start, goal=goal)
    for rows, cols in product(range(1, _TINY_SIDE + 1), repeat=2):
        ends: Iterable[tuple[Cell, ...]] = [((0, 0), (rows - 1, cols - 1))]
        if task.ends != "corners" and 1 < rows * cols <= _TINY_WITH_ANY_ENDS:
            ends = permutations(product(range(rows), range(cols)), 2)
        for (start, goal), cells in product(ends, product((FLOOR, WALL), repeat=rows * cols)):
            if task.walled_ends or all(cells[row * cols + col] for row, col in (start, goal)):
                yield Maze(rows, cols, bytes(cells), start, goal)


def _hard(task: Task) -> Iterator[Maze]:
    """Yield the stored mazes as they were chosen, and then in other turns and mirror images."""
    if task.kind == "meets":
        mazes = hard_mazes.drawn_for("meets")
        mazes += map(hard_mazes.long_walks, range(5, _LEAST_LARGE + 2))
    elif task.moves == "diagonal":
        mazes = [replace(maze, diagonal=True) for maze in hard_mazes.drawn_for("diagonal")]
        mazes += hard_mazes.drawn_for("four")
    else:
        mazes = hard_mazes.drawn_for(task.moves)
    mazes.sort(key=_size)
    turned = [_upside_down(_transposed(_upside_down(_transposed(maze)))) for maze in mazes]
    backwards = [replace(maze, start=maze.goal, goal=maze.start) for maze in turned]
    mirrored = map(_upside_down, mazes + turned)
    for maze in chain(mazes, backwards, *([] if task.ends == "corners" else [turned, mirrored])):
        yield from (maze, _transposed(maze))


def _seeded(task: Task) -> Iterator[Maze]:
    rng = Randomness(1)
    least, most = (max(side - 2 * task.border, 1) for side in (task.least_side, task.most_side))
    least = min(least, _LARGEST_SEEDED)
    for size in _SEEDED_SIZES:
        if task.square:
            size = (isqrt(size[0] * size[1]),) * 2
        rows, cols = (min(max(side, least), most) for side in size)
        if task.small and rows * cols > SMALL:
            continue
        places = list(product(range(rows), range(cols)))
        for _ in range(_CELLS_OF_A_SIZE // max(rows * cols, SMALL)):
            room = _room(rows, cols)
            if task.ends != "corners" and rng.below(4):  # one in four keeps the corners
                start, *others = rng.shuffled(places)
                room = replace(room, start=start, goal=others[0] if others else start)
            for maze in _with_ever_more_walls(room, task.moves, rng):
                yield maze
                if task.terrain or task.moves == "diagonal":
                    yield _with_features(task, maze, rng)
        yield replace(maze, goal=maze.start)


def _with_ever_more_walls(room: Maze, moves: Moves, rng: Randomness) -> Iterator[Maze]:
    """Add walls at random, but skip any that would close the last route. So the route winds more.

    Yield some stages, and then a maze with no route, made by the first wall that was skipped. The
    cells are one integer with a byte for each, which makes a flood many times quicker.
    """
    rows, cols, width = room.rows, room.cols, room.cols + 1  # a wall between one row and the next
    around = steps_from(moves, _room(3, 3), (1, 1))
    shifts = [8 * ((row - 1) * width + col - 1) for row, col in around]

    def bit(cell: Cell) -> int:
        return 1 << (8 * (cell[0] * width + cell[1]))

    def has_route(floor: int) -> bool:
        reached, earlier = start, 0
        while reached != earlier and not reached & goal:
            earlier = reached
            for shift in shifts:
                reached |= floor & (reached << shift if shift > 0 else reached >> -shift)
        return bool(reached & goal)

    def maze(floor: int) -> Maze:
        lines = split_rows(floor.to_bytes(rows * width, "little"), width)
        return Maze(rows, cols, b"".join(line[:cols] for line in lines), room.start, room.goal)

    start, goal = bit(room.start), bit(room.goal)
    floor, closed = int.from_bytes(bytes([FLOOR] * cols + [WALL]) * rows, "little"), 0
    stages = {round(share * rows * cols) for share in _WALLED_SHARES}
    for count, cell in enumerate(rng.shuffled(product(range(rows), range(cols)))[: max(stages)], 1):
        walled = (floor & ~bit(cell)) | start | goal
        if has_route(walled):
            floor = walled
        else:
            closed = closed or walled
        if count in stages:
            yield maze(floor)
    if closed:
        yield maze(closed)


def _with_features(task: Task, maze: Maze, rng: Randomness) -> Maze:
    """Add terrain, diagonal steps or both, as far as the task has them."""
    cells, diagonal = maze.cells, task.moves == "diagonal"
    if task.terrain and (not diagonal or rng.below(3)):
        dearest = rng.choice((2, 3, MAX_COST, MAX_COST))
        cells = bytes(cell and FLOOR + rng.below(2) * rng.below(dearest) for cell in cells)
        diagonal = diagonal and bool(rng.below(2))
    return replace(maze, cells=cells, diagonal=diagonal)


def _fitted(task: Task, mazes: Iterable[Maze]) -> list[Maze]:
    """Pad the mazes to the task's least size, shape and border. Keep those that it then allows."""
    least, fitted = task.least_side - 2 * task.border, []
    for maze in mazes:
        if task.small and (maze.diagonal or task.moves == "eight") and _size(maze) > _TINY_SIDE**2:
            continue  # with eight moves, brute force finishes only the tiny ones
        side = max(least, maze.rows, maze.cols) if task.square else least
        if maze.rows < side:
            maze = _padded(maze, side)
        if maze.cols < side:
            maze = _transposed(_padded(_transposed(maze), side))
        fitted.append(_with_border(maze) if task.border else maze)
    return [maze for maze in dict.fromkeys(fitted) if allows(task, maze)]


def _padded(maze: Maze, rows: int) -> Maze:
    """Add rows of wall above. A start in the corner stays there, at the end of a corridor."""
    added, in_corner = rows - maze.rows, maze.start == (0, 0)
    above = (bytes([FLOOR if in_corner else WALL]) + bytes(maze.cols - 1)) * added
    start, goal = ((row + added, col) for row, col in (maze.start, maze.goal))
    start = maze.start if in_corner else start
    return Maze(rows, maze.cols, above + maze.cells, start, goal, maze.diagonal)


def _with_border(maze: Maze) -> Maze:
    start, goal = ((row + 1, col + 1) for row, col in (maze.start, maze.goal))
    return Maze(maze.rows + 2, maze.cols + 2, bordered(maze), start, goal, maze.diagonal)


def _transposed(maze: Maze) -> Maze:
    cells = b"".join(maze.cells[col :: maze.cols] for col in range(maze.cols))
    return Maze(maze.cols, maze.rows, cells, maze.start[::-1], maze.goal[::-1], maze.diagonal)


def _upside_down(maze: Maze) -> Maze:
    cells = b"".join(split_rows(maze.cells, maze.cols)[::-1])
    start, goal = ((maze.rows - 1 - row, col) for row, col in (maze.start, maze.goal))
    return Maze(maze.rows, maze.cols, cells, start, goal, maze.diagonal)


def _room(rows: int, cols: int) -> Maze:
    return Maze(rows, cols, bytes([FLOOR]) * (rows * cols), (0, 0), (rows - 1, cols - 1))


def _sample(mazes: list[Maze], count: int) -> list[Maze]:
    """Return at most `count` of the mazes, in their order."""
    return [mazes[at] for at in sorted(Randomness(1).shuffled(range(len(mazes)))[:count])]


def _size(maze: Maze) -> int:
    return len(maze.cells)
