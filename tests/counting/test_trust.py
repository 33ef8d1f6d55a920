"""The two methods check each other, and random samples check the sizes that only one reaches."""

import random
import re
from collections import Counter
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from mazepy.counting import count
from mazepy.counting.puzzle import bitslice
from tests.counting import known
from tests.helpers import ROOT

WORDS = 4096


def assert_methods_agree(size):
    assert replace(count(*size, "frontier", charts=True), method="sweep") == count(*size, "sweep")


@pytest.mark.parametrize("size", [size for size in known.rectangles(1, 25) if max(size) <= 10])
@pytest.mark.heavy
def test_the_methods_agree_up_to_25_cells(size):
    assert_methods_agree(size)


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("size", known.rectangles(11, 30))
def test_the_methods_agree_up_to_30_cells(size):
    assert_methods_agree(size)


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("size", [(5, 7), (7, 5), (6, 6)])
def test_the_methods_agree_on_the_largest_sweeps(size):
    assert_methods_agree(size)


def solvable_by_labels(rows, cols):
    """Count with no walker: label the last row's cells by what they are joined to, the start 1."""
    ways = Counter([(1,) + (0,) * (cols - 1)])
    for cell in range(rows * cols):
        col, before, ways = cell % cols, ways, Counter()
        for labels, grids in before.items():
            joined = {labels[col], labels[col - 1] if col else 0} - {0}
            label = min(joined, default=cols + 2)
            merged = [label if each in joined else each for each in labels]
            for row, last in (list(labels), 0), (merged, label):
                row[col], names = last, {0: 0, 1: 1}
                if 1 in row:
                    ways[tuple(names.setdefault(each, len(names)) for each in row)] += grids
    return sum(grids for labels, grids in ways.items() if labels[-1] == 1)


@pytest.mark.parametrize(
    "size",
    [(5, 5), (7, 7), (20, 6), *(pytest.param(size, marks=pytest.mark.slow) for size in known.HUGE)],
)
def test_solvable_counts_agree_with_connectivity_labels(size):
    assert solvable_by_labels(*size) == (known.SMALL | known.LARGE | known.HUGE)[size][0]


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


def test_the_manual_has_the_counts_that_are_tested():
    page = (ROOT / "docs" / "counting.md").read_text(encoding="utf-8").replace(",", "")
    rows = re.findall(r"`mazepy count (\d+)x(\d+)` \| (\d+) \| (\d+)", page)
    table = {(int(r), int(c)): (int(solvable), int(met)) for r, c, solvable, met in rows}
    tested = known.SMALL | known.LARGE | known.HUGE
    assert table == {size: counts for size, counts in tested.items() if min(size) > 1}
