from collections import Counter
from itertools import product
from math import comb

import pytest

from mazepy import MazeError
from mazepy.counting import count, plan, run_chunk
from mazepy.counting.engine import balance
from mazepy.counting.engine.frontier import explore
from mazepy.counting.puzzle import trails
from mazepy.counting.puzzle.strands import START, can_finish, rejoin
from tests.counting import known


def paths(rule, cols):
    return balance.count_balanced(list(explore(rule, cols)), lambda fraction: None)


class Stones:
    """Another puzzle for the engine: stones, no two side by side, each with one of `gains`."""

    def __init__(self, rows, cols, gains):
        self.rows, self.cols, self.gains, self.balances = rows, cols, gains, len(gains[0])

    def first(self):
        return None, 0

    def places(self):
        return [col == self.cols - 1 for _ in range(self.rows) for col in range(self.cols)]

    def moves(self, last_col, context, left, above):
        yield None, 0, 0, (0,) * self.balances
        if not left and not above:
            for gains in self.gains:
                yield None, 1, int(not last_col), gains


def stones_apart(rows, cols):
    """Return how many placements there are of each number of stones."""
    grids = product([0, 1], repeat=rows * cols)
    pairs = [(at, at + cols) for at in range((rows - 1) * cols)]
    pairs += [(at, at + 1) for at in range(rows * cols) if (at + 1) % cols]
    return Counter(sum(grid) for grid in grids if not any(grid[a] & grid[b] for a, b in pairs))


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (2, 5), (4, 3)])
def test_the_engine_counts_another_puzzle(rows, cols):
    placements = stones_apart(rows, cols)
    assert paths(Stones(rows, cols, [()]), cols) == placements.total()
    # Walks of n steps on a line, and on a plane, that end where they began:
    returns = {n: comb(n, n // 2) for n in placements if n % 2 == 0}
    on_line = sum(placements[n] * ways for n, ways in returns.items())
    on_plane = sum(placements[n] * ways**2 for n, ways in returns.items())
    assert paths(Stones(rows, cols, [(2,), (-2,)]), cols) == on_line
    assert paths(Stones(rows, cols, [(2, 0), (-2, 0), (0, 2), (0, -2)]), cols) == on_plane


def test_strands_are_followed_through_a_tile():
    assert rejoin((START,), 1, 0, (1, 0)) == (START, 2, 1)  # a new strand
    assert rejoin((START, 2, 1), 0, 2, (1, 0)) == (START,)  # joined to the first
    assert rejoin((START, 2, 1), 1, 2, (1, 0)) is None  # joined to itself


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


@pytest.mark.parametrize(("size", "counts"), (known.SMALL | known.LARGE).items())
def test_known_counts(size, counts):
    assert_counts(size, counts)


@pytest.mark.slow
@pytest.mark.native
@pytest.mark.parametrize(("size", "counts"), known.HUGE.items())
def test_the_largest_squares(size, counts):
    assert_counts(size, counts)


@pytest.mark.parametrize(
    ("size", "repeats"), [((3, 3), 0), ((3, 5), 2), ((5, 5), 406), ((4, 6), 392), ((6, 6), 731_104)]
)
def test_grids_that_meet_twice(size, repeats):
    assert run_chunk(plan(*size, "frontier"), 2).meeting == -repeats


@pytest.mark.parametrize(("rows", "cols"), [(2, 10), (3, 9), (4, 6)])
def test_a_frontier_across_the_longer_side_gives_the_same(rows, cols):
    solvable, meetings, repeats = (
        paths(trails.Trails(question, rows, cols, "right"), cols) for question in trails.QUESTIONS
    )
    swept = count(rows, cols, "sweep")
    assert (solvable, meetings - repeats) == (swept.solvable, swept.meeting)


def test_numbers_of_many_digits_are_exact():
    """With two rows, a way through leaves each column by its top cell, its bottom one, or both."""
    top, bottom, both = 1, 0, 1
    for _ in range(299):
        top, bottom, both = top + both, bottom + both, top + bottom + both
    assert count(2, 300).solvable == bottom + both > 2**350


def test_small_digits_and_batches_change_nothing(monkeypatch):
    monkeypatch.setattr(balance, "DIGIT_BITS", 8)
    monkeypatch.setattr(balance, "BATCH", 50)
    assert_counts((6, 6), known.LARGE[6, 6])


def test_a_chunk_reports_its_progress_cell_by_cell():
    for index in range(3):
        seen = []
        run_chunk(plan(5, 5, "frontier"), index, seen.append)
        assert seen == sorted(seen)
        assert len(seen) >= 3 * 25
        assert seen[-1] == pytest.approx(1)


def test_running_out_of_memory_is_explained(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(trails, "explore", exhausted)
    with pytest.raises(MazeError, match=r"out of memory: counting 10x10 takes about 3\.\d GB"):
        count(10, 10)


@pytest.mark.slow
@pytest.mark.native
def test_pruning_changes_nothing_past_the_reach_of_the_sweep(monkeypatch):
    monkeypatch.setattr(trails.Trails, "_find_future", lambda *_: True)
    monkeypatch.setattr(trails, "rounds_corner", lambda *_: False)
    assert_counts((7, 7), known.LARGE[7, 7])
