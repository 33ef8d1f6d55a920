import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from mazepy import MazeError
from mazepy.counting import Census, Tally, count, find_meeting, plan, run_chunk
from mazepy.counting.puzzle import bitslice
from mazepy.meeting import meet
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


@pytest.mark.parametrize("size", [*known.rectangles(1, 12), (3, 5), (5, 3)])
def test_the_sweep_agrees_with_one_grid_at_a_time(size):
    census = count(*size, "sweep")
    assert (census.solvable, census.by_step, census.by_cell) == known.one_by_one(*size)


@pytest.mark.parametrize("chunks", [2, 4, 8])
def test_how_the_grids_are_cut_up_changes_nothing(chunks, monkeypatch):
    whole = count(4, 4)
    monkeypatch.setattr(bitslice, "WORDS_AT_ONCE", 20)
    assert finished(replace(plan(4, 4), chunks=chunks)).census() == whole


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
        int(met.words[bit // 64] * 64 + bit % 64): (met.step, cells[met.cells[row]])
        for met in bitslice.meetings(floor, cols, through)
        for row, bit in np.argwhere(bitslice.unpack(met.grids))
    }
    outcomes = {n: known.meeting_of(grid, goal) for n, grid in enumerate(grids) if solved[n]}
    assert found == {n: outcome for n, outcome in outcomes.items() if outcome}
    assert 0 < len(found) < len(outcomes)


@pytest.mark.parametrize("size", [(1, 1), (2, 2), (3, 5), (6, 4), (5, 5)])
def test_every_bar_and_every_cell_has_an_example(size):
    tally = Tally.loads(finished(plan(*size)).dumps())
    census = tally.census()
    for step in range(20):
        index = tally.chunk_with(step=step)
        assert (index is not None) == (step in census.by_step)
        if index is not None:
            walk = meet(find_meeting(tally.plan, index, step=step))
            assert (walk.outcome, walk.step) == ("meet", step)
    for row, col in product(*map(range, size)):
        index = tally.chunk_with(cell=(row, col))
        assert (index is not None) == (census.by_cell[row][col] > 0)
        if index is not None:
            maze = find_meeting(tally.plan, index, cell=(row, col))
            assert (maze.start, maze.goal) == ((0, 0), (size[0] - 1, size[1] - 1))
            assert meet(maze).cell == (row, col)


@pytest.mark.parametrize(
    ("method", "index", "wanted", "message"),
    [
        ("sweep", 0, {"step": 9}, "no maze in chunk 0 meets at step 9"),
        ("sweep", 0, {}, "either a step or a cell"),
        ("sweep", 0, {"step": 2, "cell": (1, 1)}, "either a step or a cell"),
        ("sweep", 0, {"cell": (3, 0)}, "outside"),
        ("sweep", 1, {"step": 2}, "numbered from 0 to 0"),
        ("frontier", 0, {"step": 2}, "no examples"),
    ],
)
def test_an_impossible_search_is_refused(method, index, wanted, message):
    with pytest.raises(MazeError, match=message):
        find_meeting(plan(3, 3, method), index, **wanted)


def test_a_census_shows_itself_in_a_notebook():
    assert "<th>at step 13</th><td>14</td>" in count(5, 5)._repr_html_()
    assert "<td>1,636,193,228</td>" in count(6, 6)._repr_html_()
