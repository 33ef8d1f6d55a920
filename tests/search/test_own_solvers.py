"""A user's function as a solver, and paths that come from outside."""

import re
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from mazepy import MazeError, MazeWarning, dumps
from mazepy.search import Route, route_from, route_indices, solve
from tests.helpers import drawn
from tests.search.oracles import every_kind, sample

RING = drawn("S.G .#. ...")
SHORT = [(0, 0), (0, 1), (0, 2)]
LONG = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]


@pytest.mark.parametrize("form", [list, tuple, iter, np.array, lambda path: map(list, path)])
def test_a_function_is_run_and_named(form):
    def mine(maze):
        assert maze == RING
        return form(SHORT)

    route = solve(RING, mine)
    assert (route.algorithm, route.path, route.shortest) == ("mine", tuple(SHORT), True)
    assert type(route.path[1][1]) is int


@every_kind
def test_a_route_is_measured_against_a_best_one(terrain, diagonal):
    for maze in sample(40, 7, terrain, diagonal):
        best, rough = solve(maze), solve(maze, "dfs")
        route = solve(maze, lambda maze: solve(maze, "dfs").path)
        assert (route.path, route.cost, route.reason) == (rough.path, rough.cost, rough.reason)
        assert route.shortest == (rough.cost == pytest.approx(best.cost))


def test_a_walk_may_double_back_but_is_then_not_shortest():
    route = route_from(drawn("..."), [(0, 0), (0, 1), *SHORT], "mine")
    assert (route.steps, route.shortest) == (4, False)


def test_missing_a_route_is_giving_up():
    route = route_from(RING, None, "mine")
    assert (route.gave_up, route.reason) == (True, "mine found no route, but there is one")
    assert not route_from(drawn("S#G"), None, "mine").gave_up


@pytest.mark.parametrize(
    ("cells", "diagonal", "message"),
    [
        (SHORT[::2], False, "step 1, from (0, 0) to (0, 2), jumps over cells"),
        ([*SHORT[:2], (1, 1), (5, 5)], False, "step 2, from (0, 1) to (1, 1), goes into a wall"),
        ([(0, 0), (-1, 0)], False, "step 1, from (0, 0) to (-1, 0), leaves the maze"),
        ([*SHORT, (0, 3)], False, "step 3, from (0, 2) to (0, 3), leaves the maze"),
        ([*SHORT[:2], (1, 2)], False, "step 2, from (0, 1) to (1, 2), is diagonal"),
        ([*SHORT[:2], (1, 2)], True, "step 2, from (0, 1) to (1, 2), cuts a wall's corner"),
        ([(0, 0), *SHORT], False, "step 1 stays on (0, 0)"),
        (SHORT[1:], False, "begins at (0, 1), not at the start (0, 0)"),
        (LONG[::-1], False, "backwards"),
        (SHORT[:2], False, "ends at (0, 1), not at the goal (0, 2)"),
        ([(0, 0), (0, 1.0)], False, "item 1 of the path is (0, 1.0)"),
        ([0, 1, 2], False, "item 0 of the path is 0"),
        (2, False, "or None; not 2"),
        (set(SHORT), False, "in order"),
        ("RR", False, "not 'RR'"),
    ],
)
def test_the_first_fault_is_named(cells, diagonal, message):
    with pytest.raises(MazeError, match=re.escape(message)):
        solve(RING, lambda maze: cells, diagonal=diagonal)


@pytest.mark.native
@pytest.mark.heavy
def test_an_endless_path_is_refused():
    with pytest.raises(MazeError, match="goes on for more than"):
        solve(RING, lambda maze: cycle(SHORT[:2]))


def test_the_functions_own_error_comes_through():
    with pytest.raises(ZeroDivisionError):
        solve(RING, lambda maze: 1 / 0)


@pytest.mark.parametrize("write", [Route.matrix, Route.drawing, route_indices])
def test_an_impossible_path_draws_a_complaint_but_part_of_a_route_does_not(write):
    route = solve(RING)
    assert write(replace(route, path=tuple(LONG[1:4]))) != write(route)
    with pytest.warns(MazeWarning, match="step 1, .* goes into a wall"):
        assert write(replace(route, maze=drawn("S#G .#. ...")))
    with pytest.raises(MazeError, match="leaves the maze"):
        write(replace(route, path=((0, 0), (-1, 0))))


def test_a_path_that_jumps_is_written_with_a_warning_but_has_no_arrows():
    route = replace(solve(RING), path=((0, 0), (2, 1), (0, 2)))
    for format in ("csv", "json", "svg"):
        with pytest.warns(MazeWarning, match="jumps"):
            assert dumps(route, format)
    with pytest.raises(MazeError, match="jumps"):
        route.drawing()
