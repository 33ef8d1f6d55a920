"""Generators that rely on whole rows, and a way to make them fill a shape."""

from functools import wraps
from operator import add

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.lattice import Carver
from mazepy.generators.perfect.joining import kruskal
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.generators.regions import Regions
from mazepy.maze import FLOOR, WALL


def cut_to_shape(carve: Carver) -> Carver:
    """Carve all the rows, keep what is inside the shape, and join the pieces.

    Only a whole rectangle of squares is sure to come out in one piece.
    """

    @wraps(carve)
    def carve_shape(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
        if grid.cells.count(WALL) == grid.rows * grid.cols:
            carve(grid, rng, log)
            return
        if log:
            log.keep_within(grid)
        whole = grid.blank()
        carve(whole, rng, log)
        for at, cell in enumerate(whole.cells):
            if cell == FLOOR and grid.cells[at] != OUTSIDE:
                grid.cells[at] = FLOOR
        kruskal(grid, rng, log)

    return carve_shape


@cut_to_shape
def division(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    """Begin with every door open. Each cut shuts a straight line of doors, all but one."""
    cells, down = grid.cells, grid.width
    for row in range(grid.rows):
        first, gap = grid.number(row, 0), 1 + row % 2  # posts stay
        cells[first : first + grid.cols : gap] = [FLOOR] * len(range(0, grid.cols, gap))
    if log:
        log.step(grid, grid.start, done=[at for at, cell in enumerate(cells) if cell == FLOOR])
    chambers = [(grid.start, (grid.rows + 1) // 2, (grid.cols + 1) // 2)]
    while chambers:
        corner, height, breadth = chambers.pop()  # in rooms
        if height == breadth == 1:
            continue
        if height > breadth or (height == breadth and rng.random() < 0.5):
            cut = 1 + rng.below(height - 1)
            rest = corner + 2 * cut * down
            doors = range(rest - down, rest - down + 2 * breadth, 2)
            chambers += (corner, cut, breadth), (rest, height - cut, breadth)
        else:
            cut = 1 + rng.below(breadth - 1)
            rest = corner + 2 * cut
            doors = range(rest - 1, rest - 1 + 2 * height * down, 2 * down)
            chambers += (corner, height, cut), (rest, height, breadth - cut)
        for door in doors:
            cells[door] = WALL
        cells[kept := rng.choice(doors)] = FLOOR
        if log and len(doors) > 1:
            log.step(grid, kept, done=doors)


@cut_to_shape
def eller(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds, rows = grid.cells, grid.kinds, grid.room_rows()
    left, below, regions = grid.ways_towards(0, -1), grid.ways_towards(1), Regions(len(cells))
    for row in rows:
        is_last = row is rows[-1]
        for at in row:
            cells[opened := at] = FLOOR
            for door, room in left[kinds[at]] if at != row.start else ():
                if (is_last or rng.random() < 0.5) and regions.join(at, at + room):
                    cells[opened := at + door] = FLOOR
            if log:
                log.step(grid, at, done=[opened, at])
        for group in () if is_last else regions.among(row):
            exits = [(at, at + door, at + room) for at in group for door, room in below[kinds[at]]]
            certain = rng.choice(exits)[1] if exits else None  # with none, it would be cut off
            for at, door, room in exits:
                if (door == certain or rng.random() < 0.3) and regions.join(at, room):
                    cells[door] = FLOOR
                    if log:
                        log.step(grid, door, done=[door], waiting=[room])


@cut_to_shape
def sidewinder(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds = grid.cells, grid.kinds
    right, above = grid.ways_towards(0, 1), grid.ways_towards(-1)
    for row in grid.room_rows():
        run, exits, last = list[int](), list[int](), row[-1]
        for at in row:
            cells[at] = FLOOR
            for door, _ in above[kinds[at]]:
                if cells[at + door] == WALL:
                    exits.append(at + door)
            if at < last and (not exits or rng.random() < 0.5):
                cells[door := at + right[kinds[at]][0][0]] = FLOOR
                if log:
                    run += at, door
                    log.step(grid, at, waiting=[at, door])
                continue
            cells[door := rng.choice(exits or [at])] = FLOOR
            if log:
                log.step(grid, at, done=[*run, at, door])
            run, exits = [], []


@cut_to_shape
def binary_tree(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, kinds = grid.cells, grid.kinds
    up_or_right = list(map(add, grid.ways_towards(-1), grid.ways_towards(0, 1)))
    for at in grid.rooms():
        doors = [at + door for door, _ in up_or_right[kinds[at]] if cells[at + door] != OUTSIDE]
        door = rng.choice(doors) if doors else at
        cells[at] = cells[door] = FLOOR
        if log:
            log.step(grid, at, done=[at, door])
