"""Generators that rely on whole rows and columns, and a way to make them fill a shape."""

from functools import wraps

from mazepy.generators.grid import OUTSIDE, MutableGrid
from mazepy.generators.lattice import Carver
from mazepy.generators.perfect.joining import kruskal
from mazepy.generators.randomness import Randomness
from mazepy.generators.recording import Recording
from mazepy.generators.regions import Regions
from mazepy.maze import FLOOR, WALL


def cut_to_shape(carve: Carver) -> Carver:
    """Carve the whole rectangle, keep what is inside the shape, and join the pieces."""

    @wraps(carve)
    def carve_shape(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
        if grid.cells.count(WALL) == grid.rows * grid.cols:
            carve(grid, rng, log)
            return
        if log:
            log.keep_within(grid)
        whole = MutableGrid(grid.rows, grid.cols)
        carve(whole, rng, log)
        for at, cell in enumerate(whole.cells):
            if cell == FLOOR and grid.cells[at] != OUTSIDE:
                grid.cells[at] = FLOOR
        kruskal(grid, rng, log)

    return carve_shape


@cut_to_shape
def division(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    """Begin with every door open. Each cut shuts a line of doors, all but one."""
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
    cells, columns = grid.cells, range(0, grid.cols, 2)
    regions = Regions(grid.cols)  # of this row's rooms, by column
    for row in range(0, grid.rows, 2):
        first, is_last = grid.number(row, 0), row == grid.rows - 1
        for col in columns:
            cells[at := first + col] = FLOOR
            if col and (is_last or rng.random() < 0.5) and regions.join(col, col - 2):
                cells[at - 1] = FLOOR
            if log:
                log.step(grid, at, done=[at - 1, at])
        if is_last:
            return
        groups, regions = regions.among(columns), Regions(grid.cols)
        for group in groups:
            certain = rng.choice(group)  # a region with no door down would be cut off
            for col in group:
                if col == certain or rng.random() < 0.3:
                    cells[door := first + grid.width + col] = FLOOR
                    regions.join(col, certain)
                    if log:
                        log.step(grid, door, done=[door], waiting=[door + grid.width])


@cut_to_shape
def sidewinder(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells = grid.cells
    for row in range(0, grid.rows, 2):
        first, last = grid.number(row, 0), grid.number(row, grid.cols - 1)
        run_from = first
        for at in range(first, last + 1, 2):
            cells[at] = FLOOR
            if at < last and (row == 0 or rng.random() < 0.5):
                cells[at + 1] = FLOOR
                if log:
                    log.step(grid, at, waiting=[at, at + 1])
                continue
            door = rng.choice(range(run_from, at + 1, 2)) - grid.width
            if row:
                cells[door] = FLOOR
            if log:
                log.step(grid, at, done=[*range(run_from, at + 1), door])
            run_from = at + 2


@cut_to_shape
def binary_tree(grid: MutableGrid, rng: Randomness, log: Recording | None) -> None:
    cells, up_or_right = grid.cells, (-grid.width, 1)
    for at in grid.rooms():
        ways = [way for way in up_or_right if cells[at + way] != OUTSIDE]
        door = at + rng.choice(ways) if ways else at
        cells[at] = cells[door] = FLOOR
        if log:
            log.step(grid, at, done=[at, door])
