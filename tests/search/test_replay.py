import pickle
import random
from dataclasses import replace
from itertools import islice

import pytest

from mazepy import MazeError, timeline
from mazepy.generators import generate
from mazepy.maze import DIRECTIONS
from mazepy.search import ORIGIN, SOLVERS, route_marks, solve
from mazepy.search.replay import replay
from mazepy.timeline import FILLED, FRONTIER, VISITED
from tests.helpers import drawn, tower
from tests.search.oracles import cost_of, empty, every_kind, sample, self_avoiding_walks

every_solver = pytest.mark.parametrize("name", SOLVERS)


def route_in(marks, cols, tip):
    """Follow the links back from the index `tip`, and check that no other cell has one."""
    path = [divmod(tip, cols)]
    while (link := marks[path[-1][0] * cols + path[-1][1]] >> 4) != ORIGIN:
        assert link
        down, across = DIRECTIONS[link - 1]
        path.append((path[-1][0] + down, path[-1][1] + across))
    assert len(path) == sum(mark > 15 for mark in marks)
    return tuple(reversed(path))


def snapshot(watched, step):
    frame = watched.frame(step)
    return frame, [watched.distance(index) for index in range(len(frame.marks))]


@every_solver
@every_kind
def test_each_frame_shows_a_legal_route_to_its_head(name, terrain, diagonal):
    for maze in sample(12, 8, terrain, diagonal):
        watched = replay(maze, name, budget=60)
        assert watched.route == solve(maze, name, budget=60)
        assert watched.length == watched.route.explored
        for step in range(1, watched.length):
            marks, head = watched.frame(step)
            if marks[head] == FILLED:
                assert max(marks) <= FILLED
                continue
            path = route_in(marks, maze.cols, head)
            assert marks[head] & 15 == VISITED
            assert path[0] == maze.start or (name, path[0]) == ("bidirectional", maze.goal)
            cost = cost_of(maze, path)
            if name in ("dijkstra", "astar", "greedy", "brute-force"):
                assert watched.distance(head) == pytest.approx(cost)
            elif name != "jump-point":
                assert watched.distance(head) == len(path) - 1
        last = watched.frame(watched.length).marks
        assert bytes(mark & 240 for mark in last) == route_marks(watched.route)


@every_solver
def test_frames_are_the_same_in_any_order(name, monkeypatch):
    monkeypatch.setattr(timeline, "_FEWEST_CHANGES", 7)  # so that a small maze has long jumps
    rng = random.Random(1)
    for maze in [generate(11, 14, "braid", seed=2), *sample(4, 12, diagonal=True)]:
        watched = replay(maze, name, budget=150)
        steps = range(watched.length + 1)
        in_order = [snapshot(watched, step) for step in steps]
        watched = pickle.loads(pickle.dumps(watched))
        for step in [*reversed(steps), *rng.choices(steps, k=60)]:
            assert snapshot(watched, step) == in_order[step]


@pytest.mark.parametrize("name", [n for n in SOLVERS if n not in ("brute-force", "wall-follower")])
def test_a_step_finishes_one_cell(name):
    watched = replay(tower(), name)
    for step in range(watched.length + 1):
        assert sum(mark & 15 >= VISITED for mark in watched.frame(step).marks) == step


@every_solver
@every_kind
def test_in_the_last_frame_the_answer_counts_up_from_the_start(name, terrain, diagonal):
    for maze in [drawn("S.G ... ..."), *sample(12, 6, terrain, diagonal)]:
        watched = replay(maze, name, budget=500)
        path, head = watched.route.path, watched.frame(watched.length).head
        floor = replace(maze, cells=bytes(map(bool, maze.cells)))
        priced = {"cost": maze, "length": floor}.get(SOLVERS[name].adds)
        expected = [cost_of(priced, path[: n + 1]) if priced else n for n in range(len(path))]
        shown = [watched.distance(row * maze.cols + col) for row, col in path]
        assert shown == pytest.approx(expected)
        assert not path or divmod(head, maze.cols) == maze.goal


def test_brute_force_ends_with_numbers_on_its_answer_alone():
    watched = replay(drawn("S.G ... ..."), "brute-force")
    assert snapshot(watched, watched.length)[1] == [0, 1, 2, *[None] * 6]


def test_a_tentative_distance_is_shown_until_it_is_bettered():
    watched = replay(drawn("S. .9 #.", diagonal=True), "dijkstra")
    assert snapshot(watched, 0) == ((bytes([FRONTIER, 0, 0, 0, 0, 0]), None), [0, *[None] * 5])
    assert snapshot(watched, 1)[1] == [0, 1, 1, pytest.approx(9 * 2**0.5), None, None]
    assert snapshot(watched, 2)[1] == [0, 1, 1, 10, None, None]


def test_brute_force_plays_the_classic_recursion_across_its_checkpoints():
    maze = empty(5, 5)
    walks = list(islice(self_avoiding_walks(maze), 17_000))
    watched = replay(maze, "brute-force", budget=40_000)
    for step in [17_000, 16_386, 16_385, 16_384, 1, 9000, 8999, 2, 16_999]:
        marks, head = watched.frame(step)
        assert route_in(marks, 5, head) == walks[step - 1]


def test_brute_force_is_not_held_in_memory():
    assert len(pickle.dumps(replay(tower(), "brute-force", budget=500_000))) < 60_000


@every_solver
def test_a_walled_end_has_one_blank_frame(name):
    watched = replay(drawn("#.."), name)
    assert watched.length == 0
    assert snapshot(watched, 0) == ((bytes(3), None), [None] * 3)


@pytest.mark.parametrize("step", [-1, 4, 1.5])
def test_a_step_outside_the_search_is_refused(step):
    with pytest.raises(MazeError, match="steps 0 to 3"):
        replay(drawn("..."), "bfs").frame(step)


def test_route_marks_link_each_cell_to_the_one_before():
    route = solve(drawn("S.# ..# #.G", diagonal=True))
    assert route_in(route_marks(route), 3, 8) == route.path
