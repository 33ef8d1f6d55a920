import pickle
import random
from dataclasses import replace
from itertools import pairwise

import pytest

import mazepy
from mazepy import MazeError, meet, solve
from mazepy.meeting import READINGS, lap_indices
from mazepy.rooms import TILINGS, Tiling
from mazepy.rooms.tiling import polygon
from mazepy.search import ORIGIN, SOLVERS, route_marks
from mazepy.search.replay import replay
from tests.rooms.test_generating import degrees, is_perfect, made
from tests.rooms.test_tilings import shut, steps_to_all

NAMES = [name for name in SOLVERS if name != "jump-point"]


def random_mazes(tiling, count):
    """Yield small mazes with any doors and any ends: some have loops, and some no route."""
    rng, blank = random.Random(tiling), shut(made(tiling, 3, 4).tiling)
    rooms = blank.rooms()
    walls = [(a, b) for a in rooms for b in blank.tiling.around(a) if a < b and b in rooms]
    for _ in range(count):
        share = rng.uniform(0.4, 0.9)
        maze = blank.with_doors(wall for wall in walls if rng.random() < share)
        yield replace(maze, start=rng.choice(rooms), goal=rng.choice(rooms))


def all_routes(maze, path):
    if path[-1] == maze.goal:
        return [path]
    onward = [room for room in maze.neighbors(path[-1]) if room not in path]
    return [route for room in onward for route in all_routes(maze, [*path, room])]


@pytest.mark.parametrize("tiling", TILINGS)
def test_every_solver_keeps_its_promise(tiling, monkeypatch):
    for maze in random_mazes(tiling, 30):
        routes = all_routes(maze, [maze.start])
        best = min((len(route) - 1 for route in routes), default=None)
        for name in [*NAMES, None]:
            route = solve(maze, name)
            assert list(route.path) in routes or (not route.path and (route.gave_up or not routes))
            assert route.steps == best or not route.shortest
            assert route.shortest or name in ("greedy", "dfs", "wall-follower")
        assert mazepy.count_routes(maze) == sum(len(route) - 1 == best for route in routes)
        assert mazepy.measure(maze).dead_ends == degrees(maze).count(1)
        by_corridors = solve(maze, "brute-force")
        with monkeypatch.context() as patch:
            patch.setattr("mazepy.search.brute_force.suits_corridors", lambda _: False)
            assert solve(maze, "brute-force") == by_corridors
        assert by_corridors.routes == len(routes)


@pytest.mark.parametrize("name", ["bfs", "dfs", "wall-follower", "brute-force"])
def test_square_rooms_get_the_route_that_their_blocks_get(name):
    for seed in range(10):
        rooms = solve(made("square", 4, 5, seed=seed, braid=0.8), name)
        blocks = solve(mazepy.generate(7, 9, seed=seed, braid=0.8), name)
        assert [(2 * row, 2 * col) for row, col in rooms.path] == list(blocks.path[::2])


@pytest.mark.parametrize("name", NAMES)
def test_a_search_can_be_watched_with_its_reasons(name):
    maze = made("round", 4, None, seed=2, braid=0.3)
    watched = replay(maze, name)
    assert watched.route == solve(maze, name) == pickle.loads(pickle.dumps(watched.route))
    for step, room in enumerate(mazepy.search_order(maze, name)[:-1][:40], 1):
        assert str(room) in watched.explain(step).why
        marks = watched.frame(step).marks
        while (link := marks[maze.tiling.place(room)] >> 4) not in (0, ORIGIN):
            room, last = maze.tiling.around(room)[link - 1], room
            assert room in maze.neighbors(last)
        assert room in (maze.start, maze.goal) or SOLVERS[name].fills
    last = watched.frame(watched.length).marks
    assert bytes(mark & 240 for mark in last) == route_marks(watched.route)
    assert watched.distance(maze.tiling.place(maze.goal)) == watched.route.steps


class Octagons(Tiling):
    """Octagons and small squares in turn, with nothing but what a new tiling must have."""

    name = "octagon"
    extent = property(lambda self: (self.cols + 0.4, self.rows + 0.4))

    def around(self, room):
        steps = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
        return [(room[0] + down, room[1] + across) for down, across in steps[:: 1 + sum(room) % 2]]

    def outline(self, room):
        far = 0.3 if sum(room) % 2 else 0.7
        corners = [complex(x, -far) * 1j**turns for turns in range(4) for x in (-0.3, 0.3)]
        return polygon(
            [
                (room[1] + 0.7 + z.real, room[0] + 0.7 + z.imag)
                for z in corners[:: 1 + sum(room) % 2]
            ]
        )


def test_a_fifth_tiling_needs_no_other_code(monkeypatch):
    monkeypatch.setitem(TILINGS, "octagon", Octagons)
    for name in ("backtracker", "wilson", "eller", "sidewinder"):
        assert is_perfect(made("octagon", 7, 8, name, seed=1, mask="circle"))
    maze = made("octagon", 5, 5, "prim", seed=1, braid=0.5)
    best = steps_to_all(maze.neighbors, maze.start)[maze.goal]
    assert {solve(maze, name).steps for name in ("bfs", "astar", "brute-force")} == {best}
    trail = meet(maze).trail_a
    assert trail[:] == slow_trail(maze, trail, "right", trail.steps)
    assert mazepy.loads(mazepy.link(maze)) == mazepy.loads(mazepy.dumps(maze, "json")) == maze


def test_a_users_function_goes_by_neighbors_and_is_checked():
    def downhill(maze):
        steps, path = steps_to_all(maze.neighbors, maze.goal), [maze.start]
        while path[-1] != maze.goal:
            path.append(min(maze.neighbors(path[-1]), key=steps.get))
        return path

    maze = made("hex", 6, 7, seed=1, braid=0.5)
    route = solve(maze, downhill, start=(2, 2))
    assert (route.steps, route.shortest) == (solve(maze, start=(2, 2)).steps, True)
    with pytest.raises(MazeError, match=r"step 1, from \(0, 0\) to \(5, 6\), goes through no door"):
        solve(maze, lambda maze: [maze.start, maze.goal])
    assert solve(maze, "astar").explored < solve(maze, heuristic="zero").explored


def slow_trail(maze, trail, hand, steps):
    """Follow the wall from the trail's first pose, by `around` and `neighbors` alone."""
    rooms, behind = [trail[0]], trail.heading(0)
    for _ in range(steps):
        around, turn = maze.tiling.around(rooms[-1]), -1 if hand == "right" else 1
        tried = [around[(behind + turn * (k + 1)) % len(around)] for k in range(len(around))]
        rooms.append(next((room for room in tried if room in maze.neighbors(rooms[-1])), rooms[-1]))
        if rooms[-1] != rooms[-2]:
            behind = maze.tiling.around(rooms[-1]).index(rooms[-2])
    return rooms


@pytest.mark.parametrize("tiling", TILINGS)
def test_the_walkers_meet_when_a_slow_walk_says_so(tiling):
    rules = [rule for rule in READINGS if rule.until == "both" and rule.tie == "meet"]
    for number, maze in enumerate(random_mazes(tiling, 40)):
        rule = rules[number % len(rules)]
        walk = meet(maze, rule=rule)
        steps = 300 if walk.outcome == "loop" else walk.trail_a.steps
        trails = walk.trail_a, walk.trail_b
        a, b = (slow_trail(maze, *each, steps) for each in zip(trails, rule.hands, strict=True))
        assert [a[: len(walk.trail_a)], b[: len(walk.trail_b)]] == [trail[:] for trail in trails]
        assert divmod(lap_indices(walk.trail_b)[0], maze.cols) == maze.goal
        poses = pairwise([(None, None), *zip(a, b, strict=True)])
        together = [now[0] == now[1] or (rule.passing and now[::-1] == was) for was, now in poses]
        first = together.index(True) if any(together) else None
        assert first == (walk.step if walk.outcome == "meet" else None)
        assert (walk.outcome == "blocked") == (solve(maze).steps is None)


@pytest.mark.parametrize("hands", [("right", "right"), ("left", "right"), ("right", "left")])
def test_in_square_rooms_the_walkers_go_as_they_do_over_blocks(hands):
    for seed in range(10):
        rooms = meet(made("square", 4, 5, seed=seed, braid=0.5), hands=hands)
        blocks = meet(mazepy.generate(7, 9, seed=seed, braid=0.5), hands=hands)
        for ours, theirs in (rooms.trail_a, blocks.trail_a), (rooms.trail_b, blocks.trail_b):
            assert all((2 * r, 2 * c) == at for (r, c), at in zip(ours, theirs[::2], strict=False))


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("jump-point", lambda maze: solve(maze, "jump-point")),
        ("diagonal", lambda maze: solve(maze, diagonal=True)),
        ("octile", lambda maze: solve(maze, heuristic="octile")),
        ("matrix", lambda maze: solve(maze).matrix()),
        ("drawing", lambda maze: solve(maze).drawing()),
        ("solve_many", lambda maze: mazepy.solve_many(maze, [])),
        ("distances", mazepy.distances),
        ("to_networkx", mazepy.to_networkx),
    ],
)
def test_what_needs_the_square_grid_says_so_by_name(name, call):
    with pytest.raises(MazeError, match=f"{name} needs the square .*hex"):
        call(made("hex", 3, 3))
