import pickle
import subprocess
import sys

import pytest

from mazepy import MazeError
from mazepy.counting import plan, run_chunk


@pytest.mark.parametrize(
    ("size", "method"),
    [((1, 1), "sweep"), ((5, 5), "sweep"), ((2, 13), "frontier"), ((6, 6), "frontier")],
)
def test_the_default_method(size, method):
    assert plan(*size).method == method


@pytest.mark.parametrize(
    ("request_", "chunks"),
    [
        ((4, 4, "sweep"), 1),
        ((5, 5, "sweep"), 8),
        ((5, 6, "sweep"), 256),
        ((6, 6, "sweep"), 4096),
        ((6, 6, "frontier"), 3),
        ((6, 7, "frontier"), 1),
        ((10, 10, "frontier"), 3),
        ((12, 12, "frontier"), 3),
        ((4096, 1, "frontier"), 1),
    ],
)
def test_chunks_are_fixed_and_share_out_the_work(request_, chunks):
    made = plan(*request_)
    assert made.chunks == chunks
    assert sum(made.weights()) == pytest.approx(1)
    assert pickle.loads(pickle.dumps(made)) == made


def test_larger_squares_are_expected_to_cost_more():
    plans = [plan(side, side, "frontier", workers=1) for side in range(5, 13)]
    for cost in [each.seconds for each in plans], [each.memory for each in plans]:
        assert cost == sorted(set(cost))


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ((0, 5), "at least one row"),
        ((2.5, 2), "whole numbers"),
        ((5, 5, "guess"), "'sweep' or 'frontier'"),
        ((6, 7, "sweep"), "42 cells: the sweep's limit is 36"),
        ((13, 13), "the shorter side's limit is 12"),
        ((4096, 4096), "the shorter side's limit is 12"),
        ((6, 61), "shorter side of 6, the longer side's limit is 60"),
        ((61, 6), "shorter side of 6, the longer side's limit is 60"),
    ],
)
def test_what_is_out_of_reach_is_refused_with_the_limit(request_, message):
    with pytest.raises(MazeError, match=message):
        plan(*request_)


def test_only_long_questions_about_meetings_are_shared_out():
    sizes = (9, 9), (10, 10), (12, 12), (7, 39), (6, 60)
    long = [[index for index in range(3) if plan(*size).is_long(index)] for size in sizes]
    assert long == [[], [1, 2], [1, 2], [1, 2], []]


def test_charts_have_limits_of_their_own():
    with pytest.raises(MazeError, match=r"charts of 10x10 are out of reach: .* limit is 9"):
        plan(10, 10, charts=True)


@pytest.mark.parametrize("index", [-1, 8, 0.5, "0", None])
def test_a_chunk_outside_the_plan_is_refused(index):
    with pytest.raises(MazeError, match="from 0 to 7"):
        run_chunk(plan(5, 5), index)


@pytest.mark.native
def test_planning_and_merging_need_no_numpy():
    script = (
        "import sys; from mazepy.counting import *;"
        "tally = Tally(plan(1, 1)); tally.add(0, Part(2, 1, 1, (1,), (1,)));"
        "Tally.loads(tally.dumps()).census(); plan(9, 9);"
        "print({'numpy', 'multiprocessing', 'concurrent.futures'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
