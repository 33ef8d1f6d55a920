from collections import Counter
from dataclasses import replace
from itertools import product
from math import comb
from random import Random

import numpy as np
import pytest

from mazepy import MazeError
from mazepy.counting import Tally, count, plan, run_chunk
from mazepy.counting.engine import arrays, balance, stages
from mazepy.counting.engine.frontier import Frontier
from mazepy.counting.engine.sampling import Sampler
from mazepy.counting.puzzle import questions, trails
from mazepy.counting.puzzle.strands import START, can_finish, packed, rejoin, unpacked
from mazepy.meeting import Rule
from tests.counting import known


def paths(problem):
    opening = [(0, 0)] * problem.balances
    counts = stages.count_paths(Frontier(problem), opening, lambda fraction: None)
    return counts.paths(np.zeros(1, np.intp), np.zeros((problem.balances, 1), np.int16))[0]


class Stones:
    """Another puzzle for the engine: stones, no two side by side, each with one of `gains`."""

    slot_values = 2

    def __init__(self, rows, cols, gains):
        self.rows, self.cols, self.gains, self.balances = rows, cols, gains, len(gains[0])

    def first(self):
        return 0, 0

    def places(self):
        return [col == self.cols - 1 for _ in range(self.rows) for col in range(self.cols)]

    def moves(self, last_col, context, left, above):
        yield 0, 0, 0, 0, 0, (0,) * self.balances
        if not left and not above:
            for gains in self.gains:
                yield 0, 1, int(not last_col), 0, 1, gains

    def simplest_row(self, hint, slots):
        return slots

    simplest_corner = simplest_row


def stones_apart(rows, cols):
    """Return how many placements there are of each number of stones."""
    grids = product([0, 1], repeat=rows * cols)
    pairs = [(at, at + cols) for at in range((rows - 1) * cols)]
    pairs += [(at, at + 1) for at in range(rows * cols) if (at + 1) % cols]
    return Counter(sum(grid) for grid in grids if not any(grid[a] & grid[b] for a, b in pairs))


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (2, 5), (4, 3)])
def test_the_engine_counts_another_puzzle(rows, cols):
    placements = stones_apart(rows, cols)
    assert paths(Stones(rows, cols, [(0,)])) == placements.total()
    # Walks of n steps on a line, and on a plane, that end where they began:
    returns = {n: comb(n, n // 2) for n in placements if n % 2 == 0}
    on_line = sum(placements[n] * ways for n, ways in returns.items())
    on_plane = sum(placements[n] * ways**2 for n, ways in returns.items())
    assert paths(Stones(rows, cols, [(2,), (-2,)])) == on_line
    assert paths(Stones(rows, cols, [(2, 0), (-2, 0), (0, 2), (0, -2)])) == on_plane


def test_the_engine_draws_every_path_equally_often(monkeypatch):
    monkeypatch.setattr(stages, "BLOCK", 2)
    sampler = Sampler(Frontier(Stones(2, 4, [(2,)])), [-4], lambda fraction: None)
    drawn = Counter(map(tuple, sampler.draw(900, Random(1))))
    assert sampler.total == len(drawn) == stones_apart(2, 4)[2] == 18
    assert sum((times - 50) ** 2 / 50 for times in drawn.values()) < 41  # chi-squared, at 0.1%


def test_distinct_keys_are_each_found_once():
    rng = Random(1)
    for size in 0, 1, 5, 3000:
        keys = np.array(
            [rng.getrandbits(11) << rng.choice([0, 30, 51]) for _ in range(size)], np.int64
        )
        found, where = arrays.distinct(keys)
        assert (sorted(found), list(found[where])) == (sorted(set(keys)), list(keys))


def test_strands_are_followed_through_a_tile():
    assert rejoin((START,), 1, 0, (1, 0)) == (START, 2, 1)  # a new strand
    assert rejoin((START, 2, 1), 0, 2, (1, 0)) == (START,)  # joined to the first
    assert rejoin((START, 2, 1), 1, 2, (1, 0)) is None  # joined to itself


def test_ends_come_back_from_their_number():
    for mates in (START,), (1, 0, START, 6, 5, 4, 3), (3, 2, 1, 0, START):
        legs = tuple(end % 4 for end in range(len(mates)))
        assert unpacked(packed(mates, legs)) == (mates, legs)


def test_legs_must_come_in_order():
    a, b = trails.A, trails.B
    assert can_finish((START, 2, 1), (a, b, b), may_change=True)
    assert not can_finish((START, 2, 1), (a, b, b), may_change=False)
    assert not can_finish((START, 2, 1), (b, a, a), may_change=True)
    assert not can_finish((START, 2, 1, 4, 3, 6, 5), (a, b, b, a, a, b, b), may_change=False)


def assert_counts(size, counts):
    census = count(*size, "frontier")
    assert (census.grids, census.solvable, census.meeting) == (2 ** (size[0] * size[1]), *counts)
    assert (census.method, census.by_step, census.by_cell) == ("frontier", None, None)


@pytest.mark.parametrize("size", [*known.SMALL, (6, 6), (7, 7)])
@pytest.mark.heavy
def test_known_counts(size):
    assert_counts(size, (known.SMALL | known.LARGE)[size])


@pytest.mark.native
def test_a_long_grid():
    assert_counts((6, 20), known.LARGE[6, 20])


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize("hand", ["right", "left"])
@pytest.mark.parametrize("size", sorted({*known.LARGE, *known.HUGE} - {(12, 12)}))  # it takes hours
def test_the_largest_counts(size, hand):
    """Left-handed walkers in the flipped grid count the same, and a square is swept by columns."""
    counts = (known.LARGE | known.HUGE)[size]
    census = count(*(size if hand == "right" else size[::-1]), rule=Rule((hand, hand)))
    assert (census.solvable, census.meeting) == counts


@pytest.mark.parametrize(
    ("size", "repeats"), [((3, 3), 0), ((3, 5), 2), ((5, 5), 406), ((4, 6), 392), ((6, 6), 731_104)]
)
def test_grids_that_meet_twice(size, repeats):
    assert run_chunk(plan(*size, "frontier"), 2).meeting == -repeats


@pytest.mark.parametrize(("rows", "cols"), [(2, 8), (3, 7), (4, 6)])
def test_a_frontier_across_the_longer_side_gives_the_same(rows, cols):
    half = range((rows * cols + 1) // 2)
    meetings, repeats = (
        paths(trails.Trails(trails.Lines(question, rows, cols, "right", half, turned=True)))
        for question in (trails.MEETINGS, trails.REPEATS)
    )
    assert meetings - repeats == count(rows, cols, "sweep").meeting


def test_numbers_of_many_digits_are_exact():
    """With two rows, a way through leaves each column by its top cell, its bottom one, or both."""
    top, bottom, both = 1, 0, 1
    for _ in range(149):
        top, bottom, both = top + both, bottom + both, top + bottom + both
    assert count(2, 150).solvable == bottom + both > 2**180


def test_small_digits_and_blocks_and_little_memory_change_nothing(monkeypatch):
    monkeypatch.setattr(balance, "DIGIT_BITS", 6)
    monkeypatch.setattr(balance, "CARRY_BITS", 8)
    monkeypatch.setattr(stages, "BLOCK", 300)
    monkeypatch.setattr(stages, "KEPT_BYTES", 100_000)
    assert_counts((6, 6), known.LARGE[6, 6])


@pytest.mark.parametrize(("size", "groups"), [((5, 5), 3), ((3, 5), 12)])
@pytest.mark.heavy
def test_groups_of_cells_add_up_to_the_whole(size, groups):
    tally = Tally(replace(plan(*size, "frontier", charts=True), groups=groups))
    for index in tally.pending():
        tally.add(index, run_chunk(tally.plan, index))
    assert replace(tally.census(), method="sweep") == count(*size, "sweep")


def test_the_steps_of_6x6():
    assert count(6, 6, charts=True).by_step == known.BY_STEP_6X6


def test_a_chunk_reports_its_progress_all_the_way():
    for index in range(3):
        seen = []
        run_chunk(plan(5, 5, "frontier"), index, seen.append)
        assert seen == sorted(seen)
        assert len(seen) >= 20
        assert seen[-1] == pytest.approx(1)


def test_running_out_of_memory_is_explained(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(questions, "count_paths", exhausted)
    with pytest.raises(MazeError, match=r"out of memory: counting 10x10 takes about [01]\.\d GB"):
        count(10, 10)


@pytest.mark.slow
@pytest.mark.native
def test_pruning_and_simplifying_change_nothing_past_the_reach_of_the_sweep(monkeypatch):
    monkeypatch.setattr(trails.Trails, "_find_future", lambda *_: True)
    monkeypatch.setattr(trails, "rounds_corner", lambda *_: False)
    monkeypatch.setattr(trails, "simplest_row", lambda hand, hint, slots: slots)
    monkeypatch.setattr(trails, "simplest_corner", lambda hand, hint, slots: slots)
    assert_counts((7, 7), known.LARGE[7, 7])
