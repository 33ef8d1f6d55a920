"""Heuristics, the order of a search, and the reasons that a replay gives for it."""

import pytest

from mazepy import MazeError
from mazepy.search import FROM_GOAL, SOLVERS, search_order, solve
from mazepy.search.heuristics import HEURISTICS, overestimation
from mazepy.search.replay import replay
from mazepy.timeline import FRONTIER, VISITED
from tests.helpers import drawn
from tests.search.oracles import empty, every_kind, sample, self_avoiding_walks

TRAP = drawn("..... S..#. ...#G .###. .....")


@every_kind
def test_a_heuristic_keeps_the_guarantee_unless_it_is_said_to_lose_it(terrain, diagonal):
    lost = 0
    for maze in sample(25, 12, terrain, diagonal):
        best = solve(maze, "dijkstra").cost
        for heuristic in HEURISTICS:
            for weight in (0, 0.5, 1, 2.5):
                route = solve(maze, heuristic=heuristic, weight=weight)
                assert route.algorithm == "astar"
                assert route.shortest or overestimation(maze, heuristic, weight)
                assert route.cost == best or not route.shortest
                if route.cost != best and heuristic != "manhattan":
                    assert route.cost <= weight * best
                lost += route.cost != best
    assert lost


def test_a_weaker_guess_explores_more():
    maze = empty(20, 30)
    names = ("manhattan", "octile", "euclidean", "chebyshev", "zero")
    work = [
        solve(maze, "astar", start=(8, 12), goal=(12, 20), heuristic=name).explored
        for name in names
    ]
    assert work == sorted(set(work))
    assert search_order(maze, "astar", heuristic="zero") == search_order(maze, "dijkstra")


@pytest.mark.parametrize("name", ["astar", "greedy"])
def test_a_heuristic_may_be_a_function(name):
    def manhattan(cell, goal):
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    assert search_order(TRAP, name, heuristic=manhattan) == search_order(TRAP, name)
    assert not solve(TRAP, name, heuristic=manhattan).shortest


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"heuristic": "taxi"}, "no heuristic 'taxi'; choose from manhattan"),
        ({"heuristic": lambda cell, goal: None}, r"gave None for \(1, 0\)"),
        ({"heuristic": lambda cell, goal: float("nan")}, "gave nan"),
        *(({"weight": weight}, "the weight") for weight in (-1, "2", None, 1e99, float("nan"))),
        ({"algorithm": "bfs", "weight": 2}, "bfs takes no heuristic or weight; these do: astar"),
    ],
)
def test_a_bad_heuristic_is_refused(options, message):
    with pytest.raises(MazeError, match=message):
        solve(TRAP, **options)


def test_the_order_of_a_search():
    assert search_order(empty(2, 3)) == ((0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (1, 2))
    assert search_order(empty(2, 3), start=(1, 1), goal=(1, 0)) == ((1, 1), (0, 1), (1, 0))
    walks = self_avoiding_walks(empty(3, 3))
    assert search_order(empty(3, 3), "brute-force") == tuple(walk[-1] for walk in walks)
    assert search_order(drawn("#.")) == ()


@pytest.mark.parametrize("name", SOLVERS)
@every_kind
def test_the_frontier_is_in_the_order_in_which_it_will_be_taken(name, terrain, diagonal):
    tuned = {"heuristic": "euclidean", "weight": 1.5} if name == "astar" and terrain else {}
    for maze in sample(6, 8, terrain, diagonal):
        watched = replay(maze, name, budget=40, **tuned)
        order = search_order(maze, name, budget=40, **tuned)
        assert len(order) == watched.length
        for step in range(watched.length + 1):
            marks = watched.frame(step).marks
            why, taken, frontier, waiting = watched.explain(step, most=99)
            assert len(frontier) == waiting == sum(mark & 15 == FRONTIER for mark in marks)
            assert step == 0 or str(order[step - 1]) in why
            assert taken is None or taken.cell == order[step - 1]
            if frontier and step < watched.length:
                assert frontier[0].cell == order[step]
                assert frontier[0] == watched.explain(step + 1).taken
            for cell in frontier:
                assert cell.parent is None or cell.parent in order[:step]
                if "f" in SOLVERS[name].shows:
                    assert cell.f == pytest.approx(cell.g + tuned.get("weight", 1) * cell.h)


@pytest.mark.parametrize(
    ("name", "step", "words"),
    [
        ("bfs", 1, "The search begins at the start, (1, 0)."),
        ("bfs", 2, "(0, 0) had waited longest in the queue. It is 1 step from the start."),
        ("bidirectional", 6, "(1, 4) had waited longest in the queue. It is 1 step from the goal."),
        ("dijkstra", 2, "g = 1. It tied with (1, 1), and comes first in reading order."),
        (
            "astar",
            3,
            "f = g + h = 2 + 3 = 5.".replace(" ", "\xa0")
            + " It tied with (2, 1), and comes first in reading",
        ),
        (
            "astar",
            4,
            "the lower h wins a tie. (0, 0) has a lower g, 1, but waits, because its f is 7.",
        ),
        ("greedy", 2, "(1, 1) looked nearest to the goal, h = 4."),
        ("dfs", 2, "(0, 0) was put on the stack last"),
        ("wall-follower", 3, "With a wall to its right, it went straight on, to (3, 0)."),
        ("wall-follower", 5, "it turned left, to (4, 1)."),
        ("brute-force", 9, "That route was complete, so it backed up to (0, 2) and tried (1, 2)"),
    ],
)
def test_why_a_cell_came_next(name, step, words):
    assert words in replay(TRAP, name).explain(step).why


def test_the_two_sides_are_told_apart_on_request():
    watched = replay(drawn("......"), "bidirectional")
    states = [mark & 15 for mark in watched.frame(2, sides=True).marks]
    assert states == [VISITED, FRONTIER, 0, 0, FRONTIER + FROM_GOAL, VISITED + FROM_GOAL]
    assert [watched.figures(index).from_goal for index in (1, 4)] == [False, True]
    assert max(mark & 15 for mark in watched.frame(2).marks) == VISITED
