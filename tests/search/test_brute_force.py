import pytest

from mazepy.search import brute_force, solve
from mazepy.search.replay import replay
from tests.helpers import drawn, tower
from tests.search.oracles import cost_of, empty, every_kind, sample, self_avoiding_walks


@pytest.mark.heavy
def test_the_tower():
    route = solve(tower(), "brute-force")
    assert (route.steps, route.routes, route.explored) == (77, 224_256, 5_696_363)
    assert (route.shortest, route.gave_up) == (True, False)
    assert route.path == solve(tower(), "bfs").path


@pytest.mark.parametrize(("side", "routes"), [(1, 1), (2, 2), (3, 12), (4, 184), (5, 8512)])
def test_routes_across_a_square_match_oeis_a007764(side, routes):
    assert solve(empty(side, side), "brute-force").routes == routes


@every_kind
def test_it_is_the_classic_recursion(terrain, diagonal):
    for maze in sample(25, 3 if diagonal else 4, terrain, diagonal):
        walks = list(self_avoiding_walks(maze))
        routes = [walk for walk in walks if walk[-1] == maze.goal]
        best = min(routes, key=lambda walk: round(cost_of(maze, walk), 9), default=())
        route = solve(maze, "brute-force")
        assert (route.path, route.routes, route.explored) == (best, len(routes), len(walks))
        assert solve(maze, "dfs").path == (routes[0] if routes else ())


@every_kind
@pytest.mark.parametrize("longest", [2, 1024])
def test_corridors_change_nothing_at_any_budget(monkeypatch, terrain, diagonal, longest):
    def everything():
        for number, maze in enumerate(sample(25, 8, terrain, diagonal)):
            watched = replay(maze, "brute-force", budget=1 + 13 * number)
            yield watched.route, [watched.frame(step) for step in range(watched.length, 0, -9)]

    monkeypatch.setattr(brute_force, "STINT", 10)
    monkeypatch.setattr(brute_force, "LONGEST", longest)
    by_corridors = list(everything())
    monkeypatch.setattr(brute_force, "suits_corridors", lambda grid: False)
    assert list(everything()) == by_corridors


def test_a_budget_that_is_just_enough():
    needed = solve(empty(3, 3), "brute-force").explored
    assert not solve(empty(3, 3), "brute-force", budget=needed).gave_up
    assert not solve(drawn("."), "brute-force", budget=1).gave_up
    short = solve(empty(3, 3), "brute-force", budget=needed - 1)
    assert (short.gave_up, short.shortest, short.explored) == (True, False, needed - 1)


def test_running_out_keeps_the_best_so_far_and_says_so():
    route = solve(tower(), "brute-force", budget=5000)
    assert route.steps > 77
    assert "budget of 5,000 cells; there may be a shorter route" in route.reason
    route = solve(tower(), "brute-force", budget=10)
    assert (route.steps, route.routes, route.gave_up) == (None, 0, True)
    assert "there may be a route" in route.reason


def test_a_budget_may_be_huge():
    assert solve(empty(3, 3), "brute-force", budget=10**30).routes == 12


def test_a_budget_may_be_a_whole_float():
    assert solve(tower(), "brute-force", budget=1e3).explored == 1000


def test_progress_counts_up():
    seen = []
    solve(tower(), "brute-force", budget=100_000, progress=seen.append)
    assert len(seen) > 3
    assert seen == sorted(set(seen))
    assert seen[-1] == 100_000
