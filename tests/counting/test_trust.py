"""The two methods check each other, and random samples check the sizes that only one reaches."""

import random
from math import sqrt

import numpy as np
import pytest

from mazepy.counting import bitslice, count
from tests.counting import known

WORDS = 4096


def assert_methods_agree(size):
    swept, frontier = count(*size, "sweep"), count(*size, "frontier")
    assert (swept.solvable, swept.meeting) == (frontier.solvable, frontier.meeting)


@pytest.mark.parametrize("size", known.rectangles(1, 25))
def test_the_methods_agree_up_to_25_cells(size):
    assert_methods_agree(size)


@pytest.mark.native
@pytest.mark.parametrize("size", known.rectangles(26, 30))
def test_the_methods_agree_up_to_30_cells(size):
    assert_methods_agree(size)


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("size", [(5, 7), (7, 5), (6, 6)])
def test_the_methods_agree_on_the_largest_sweeps(size):
    assert_methods_agree(size)


def sample(rows, cols, grids):
    """Return how many of some random grids with open corners are solvable, and how many meet."""
    rng, solvable, meeting = random.Random(f"{rows}x{cols}"), 0, 0
    for _ in range(grids // (64 * WORDS)):
        noise = bytearray(rng.randbytes(rows * cols * WORDS * 8))
        floor = np.frombuffer(noise, np.uint64).reshape(-1, WORDS)
        floor[0] = floor[-1] = 2**64 - 1
        through = bitslice.solvable(floor, cols)
        solvable += int(np.bitwise_count(through).sum())
        for met in bitslice.meetings(floor, cols, through):
            meeting += int(np.bitwise_count(met.grids).sum())
    return solvable, meeting


def standard_errors(hits, trials, chance):
    return (hits - trials * chance) / sqrt(trials * chance * (1 - chance))


@pytest.mark.parametrize("grids", [2**18, pytest.param(2**27, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("size", "counts"), (known.LARGE | known.HUGE).items())
def test_large_counts_are_within_the_error_of_a_sample(size, counts, grids):
    solvable, meeting = sample(*size, grids)
    with_open_corners = 2 ** (size[0] * size[1] - 2)
    assert abs(standard_errors(solvable, grids, counts[0] / with_open_corners)) < 3
    assert abs(standard_errors(meeting, grids, counts[1] / with_open_corners)) < 3
    assert abs(standard_errors(meeting, solvable, counts[1] / counts[0])) < 3
