"""Counts that are known, and a slow, obvious way to count."""

from collections import Counter
from functools import cache
from itertools import compress, product

from mazepy import Maze
from mazepy.meeting import Rule
from tests.test_meeting import plain_meet

# (rows, cols): (solvable, meeting). The squares' solvable counts are OEIS A069343.
SMALL = {
    (1, 1): (1, 1),
    (1, 5): (1, 1),
    (2, 2): (3, 2),
    (3, 3): (51, 33),
    (3, 5): (1_632, 1_104),
    (5, 3): (1_632, 1_152),
    (4, 4): (3_828, 2_312),
    (4, 5): (46_557, 0),
    (4, 6): (546_286, 311_294),
    (6, 4): (546_286, 330_876),
    (5, 5): (1_225_194, 660_148),
}
LARGE = {
    (6, 6): (1_636_193_228, 799_951_108),
    (7, 7): (9_009_490_924_794, 4_048_208_925_784),
    (20, 6): (625576823311351623848371148927043, 315724977950755761548111146476926),
    (6, 20): (625576823311351623848371148927043, 302715445994005460063728820239008),
}
HUGE = {
    (8, 8): (203_037_531_986_079_710, 84_869_534_384_818_948),
    (9, 9): (18_633_578_769_242_938_930_634, 7_319_325_911_789_039_572_706),
    (10, 10): (6939491897974410047045467672, 2582146657226601685778225074),
    (11, 11): (10460300685270373054347943215411456, 3711400483813611318316768653090004),
    (12, 12): (
        63693144523237155451684426136374621458792,
        21666937647655137891571070456159534642520,
    ),
}

# The meeting counts of 3x3, 3x4, 4x4 and 5x5 under other readings.
OTHER_READINGS = {
    Rule(tie="miss"): (31, 0, 2_268, 652_852),
    Rule(until="both"): (33, 0, 2_450, 714_424),
    Rule(until="wait"): (33, 6, 2_350, 668_528),
    Rule(until="home"): (29, 0, 1_918, 551_165),
    Rule(("right", "left")): (51, 0, 3_796, 1_217_720),
    Rule(passing=True): (33, 146, 2_312, 660_148),
}
_STEPS_6X6 = """187695104 202186752 148669440 94250336 60638240 41014042 27814610 18504458
10616832 5561608 2170382 683480 129398 15550 840 36"""
BY_STEP_6X6 = dict(enumerate(map(int, _STEPS_6X6.split()), 5))
BY_STEP_5X5 = dict(
    enumerate([246784, 178048, 110368, 57176, 34579, 19478, 10688, 2562, 451, 14], 4)
)
BY_CELL_5X5 = (
    (3648, 7500, 18792, 32646, 5264),
    (2080, 9454, 55803, 81785, 3664),
    (2071, 26946, 160842, 26946, 2071),
    (3664, 81785, 55803, 9454, 2080),
    (5264, 32646, 18792, 7500, 3648),
)


def rectangles(least, most):
    """Every size with this many cells."""
    sides = range(1, most + 1)
    return [(rows, cols) for rows, cols in product(sides, sides) if least <= rows * cols <= most]


def is_solvable(floor, goal):
    reached = floor & {(0, 0)}
    while more := floor & {(r + i, c + j) for r, c in reached for i, j in AROUND} - reached:
        reached |= more
    return goal in reached


AROUND = (0, 1), (1, 0), (0, -1), (-1, 0)


def meeting_of(floor, goal):
    """Return (step, cell) or None for a solvable grid, from the rules and no table."""

    def step(cell, heading):
        i, j = heading
        for down, across in (j, -i), (i, j), (-j, i), (-i, -j):  # right, straight, left, back
            if (ahead := (cell[0] + down, cell[1] + across)) in floor:
                return ahead, (down, across)
        raise AssertionError("walled in")

    a, b, steps = ((0, 0), (1, 0)), (goal, (-1, 0)), 0
    while a[0] != b[0]:
        if a[0] == goal or b[0] == (0, 0):
            return None
        a, b, steps = step(*a), step(*b), steps + 1
    return steps, a[0]


@cache
def one_by_one(rows, cols):
    """Return the number of solvable grids, and the meetings by step and by cell."""
    cells, goal = list(product(range(rows), range(cols))), (rows - 1, cols - 1)
    grids = ({c for bit, c in enumerate(cells) if n >> bit & 1} for n in range(2 ** len(cells)))
    solved = [floor for floor in grids if goal in floor and is_solvable(floor, goal)]
    met = [meeting for floor in solved if (meeting := meeting_of(floor, goal))]
    on = Counter(cell for _, cell in met)
    by_cell = tuple(tuple(on[row, col] for col in range(cols)) for row in range(rows))
    return len(solved), dict(Counter(step for step, _ in met)), by_cell


@cache
def under_reading(rows, cols, rule):
    """Return the meetings by step and by cell, from the plain walk of every solvable grid."""
    endings = (plain_meet(maze, rule) for maze in solvable_mazes(rows, cols))
    met = [(step, cell) for outcome, step, cell in endings if outcome == "meet"]
    on = Counter(cell for _, cell in met)
    by_cell = tuple(tuple(on[row, col] for col in range(cols)) for row in range(rows))
    return dict(Counter(step for step, _ in met)), by_cell


@cache
def solvable_mazes(rows, cols):
    cells, goal = list(product(range(rows), range(cols))), (rows - 1, cols - 1)
    return [
        Maze(rows, cols, bytes(grid), (0, 0), goal)
        for grid in product((0, 1), repeat=len(cells))
        if grid[0] and grid[-1] and is_solvable(set(compress(cells, grid)), goal)
    ]
