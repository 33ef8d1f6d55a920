import pickle
import random
from dataclasses import asdict, astuple, replace
from itertools import product

import numpy as np
import pytest

from mazepy.counting import Census, Tally, count, plan, run_chunk
from mazepy.counting.puzzle import bitslice
from mazepy.meeting import Rule
from tests.counting import known


def finished(count_plan):
    tally = Tally(count_plan)
    for index in tally.pending():
        tally.add(index, run_chunk(count_plan, index))
    return tally


@pytest.mark.parametrize(("size", "counts"), known.SMALL.items())
def test_known_counts(size, counts):
    census = count(*size, "sweep")
    assert (census.grids, census.solvable, census.meeting) == (2 ** (size[0] * size[1]), *counts)


def test_the_histograms_of_5x5():
    assert count(5, 5) == Census(
        5, 5, "sweep", 2**25, 1_225_194, 660_148, known.BY_STEP_5X5, known.BY_CELL_5X5
    )


@pytest.mark.parametrize("size", [*known.rectangles(1, 10), (3, 4), (2, 6), (3, 5), (5, 3)])
def test_the_sweep_agrees_with_one_grid_at_a_time(size):
    census = count(*size, "sweep")
    assert (census.solvable, census.by_step, census.by_cell) == known.one_by_one(*size)


@pytest.mark.parametrize("chunks", [2, 4, 8])
def test_how_the_grids_are_cut_up_changes_nothing(chunks, monkeypatch):
    whole = count(4, 4)
    monkeypatch.setattr(bitslice, "WORDS_AT_ONCE", 20)
    assert finished(replace(plan(4, 4), groups=chunks)).census() == whole


@pytest.mark.parametrize(("rows", "cols"), [(7, 7), (10, 10), (6, 20), (9, 3)])
def test_bit_slicing_agrees_with_one_grid_at_a_time_on_large_grids(rows, cols):
    rng, cells, goal = (
        random.Random(cols),
        list(product(range(rows), range(cols))),
        (rows - 1, cols - 1),
    )
    grids = [{cell for cell in cells if rng.random() < 0.65} | {(0, 0), goal} for _ in range(128)]
    floor = bitslice.pack(np.array([[cell in grid for grid in grids] for cell in cells]))

    through = bitslice.solvable(floor, cols)
    solved = [known.is_solvable(grid, goal) for grid in grids]
    assert bitslice.unpack(through).tolist() == solved

    found = {
        int(met.words[bit // 64] * 64 + bit % 64): (met.step, cells[met.cells_of_a[row]])
        for met in bitslice.meetings(floor, cols, through)
        for row, bit in np.argwhere(bitslice.unpack(met.grids))
    }
    outcomes = {n: known.meeting_of(grid, goal) for n, grid in enumerate(grids) if solved[n]}
    assert found == {n: outcome for n, outcome in outcomes.items() if outcome}
    assert 0 < len(found) < len(outcomes)


def test_a_census_shows_itself_in_a_notebook():
    assert "<th>at step 13</th><td>14</td>" in count(5, 5)._repr_html_()
    assert "<td>1,636,193,228</td>" in count(6, 6)._repr_html_()


def test_a_census_pickled_before_there_were_rules_follows_the_book(monkeypatch):
    census, whole = count(3, 3), Census.__getstate__
    monkeypatch.setattr(Census, "__getstate__", lambda self: whole(self)[:-1])
    assert pickle.loads(pickle.dumps(census)) == census


def test_a_census_can_be_rebuilt_from_its_fields():
    census = count(3, 3, rule=Rule(tie="miss"))
    assert Census(**asdict(census)) == Census(*astuple(census)) == census
