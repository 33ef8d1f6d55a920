"""Square mazes that are hard on some solver: each is a function of its side, an even number."""

import numpy as np

from mazepy import Maze


def pillars(a):
    a[1, 1::2] = a[-4, :-1] = a[-2, 1:] = 1


def pillars_and_comb(a):
    """Nearly every cell is a jump point, and each scans to the far side."""
    pillars(a)
    a[1:-5:2, -2] = 1


def pillars_on_every_side(a):
    a[1, 1::2] = a[-2, 1::2] = a[1::2, 1] = a[1::2, -2] = 1
    shut_off(a)


def pillars_on_the_diagonal(a):
    steps = np.arange(2, len(a) - 2, 3)
    a[steps, steps] = a[steps, -steps] = 1
    shut_off(a)


def shut_off(a):
    a[-2, -2:] = a[-2:, -2] = 1


def split(a):
    a[len(a) // 2] = 1


def snake(a):
    a[1:-1:4, :-1] = a[3:-1:4, 1:] = 1


def wide_snake(a):
    a[3:-2:8, :-2] = a[7:-2:8, 2:] = 1


def toothed_snake(a):
    """A dead end beside every other cell of the route stays on a greedy frontier."""
    a[2:-3:6, :-1] = a[5:-3:6, 1:] = a[1:-3:3, 1:-1:2] = 1


def comb(a):
    a[1:, 1:-1:2] = 1


def lattice(a):
    a[1:-1:2, 1:-1:2] = 1
    shut_off(a)


def staircases(a):
    rows, cols = np.indices(a.shape)
    a[((rows + cols) % 5 == 3) & (rows > 1) & (cols > 1)] = 1
    shut_off(a)


def nested_cups(a):
    for depth in range(2, len(a) // 2 - 1, 2):
        a[-depth, depth : -depth + 1] = a[depth : -depth + 1, -depth] = 1


SHAPES = (
    *(pillars, pillars_and_comb, pillars_on_every_side, pillars_on_the_diagonal, shut_off, split),
    *(snake, wide_snake, toothed_snake, comb, lattice, staircases, nested_cups),
)


def shaped(shape, side, diagonal=False, terrain=False):
    walls = np.zeros((side, side), bool)
    shape(walls)
    costs = np.random.default_rng(1).integers(1, 10, walls.shape, np.uint8) if terrain else 1
    cells = np.where(walls, np.uint8(0), costs).tobytes()
    return Maze(side, side, cells, (0, 0), (side - 1, side - 1), diagonal)
