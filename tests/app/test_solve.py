import random

from app.board.frame import FrameRequest
from app.board.layers import Distances, Heat, Search
from app.editor.viewport import Window
from app.examples import example_maze
from app.state.settings import Settings
from app.views.solve.answer import SolveQuestion
from app.views.solve.choices import solvers, toggled_comparison, with_solver
from app.words import worded
from mazepy.search import SOLVERS
from tests.app.stand_ins import layer
from tests.helpers import drawn, random_maze


def frame(maze, *names, heat=False, **request):
    answer = SolveQuestion(drawn(maze) if isinstance(maze, str) else maze, names).answer(id)
    return answer.frame(FrameRequest(options=heat, **request))


def test_a_route_is_placed_among_the_best():
    assert frame(example_maze("tower-50x9"), "bfs").detail == "This is one of 24 shortest routes."
    race = frame(example_maze("trap"), "greedy", "bfs", "astar", step=999)
    assert race.detail == "This is not the shortest route, which takes 26 steps."
    assert [row.result for row in race.report] == [
        ("44 steps", "not the best"),
        *[("26 steps",)] * 2,
    ]
    titles = [picture.title for picture in race.pictures]
    assert titles == ["Greedy best-first: not the best", "Breadth-first ✓", "A* ✓"]


def test_with_no_route_the_reachable_cells_are_shaded():
    answer = frame("S.#. .##G", "bfs")
    assert answer.headline == "No route"
    marks = layer(answer.pictures[0], Search).marks
    assert [bool(mark) for mark in marks] == [1, 1, 0, 0, 1, 0, 0, 0]


def test_a_solver_that_gave_up_is_told_what_the_page_knows():
    room = "..... .S#.. ..... ....G"
    detail = worded(frame(room, "wall-follower").detail)
    assert detail.endswith("the goal. There is a route: 5 steps.")
    assert frame(room, "wall-follower", step=99).pictures[0].title == "Wall follower ✗"
    cut_off = frame("S.#G", "wall-follower")
    assert (cut_off.headline, cut_off.report[0].result) == ("No route", ("No route",))


def test_the_heat_map_comes_back_when_the_playback_ends():
    pictures = [frame("S..G", "bfs", heat=True, step=step).pictures[0] for step in (3, 4)]
    assert [bool(layer(picture, Heat)) for picture in pictures] == [False, True]


def test_brute_force_stands_beside_breadth_first():
    table = frame("S.. ... ..G", "brute-force").report
    assert [row.solver for row in table] == ["Brute force", "Breadth-first"]
    assert "12 routes tried" in table[0].work


def test_distances_show_in_the_window_alone():
    def labels(**request):
        [picture] = frame(
            "S.3G", "dijkstra", labelled=Window(range(1), range(1, 3)), **request
        ).pictures
        return layer(picture, Distances).labels

    assert (labels(heat=True), labels(step=1)) == ({1: "1", 2: "4"}, {1: "1"})


def test_a_finished_route_is_numbered_along_itself():
    window = Window(range(1), range(3))
    [picture] = frame("S.G ... ...", "brute-force", step=999, labelled=window).pictures
    assert layer(picture, Distances).labels == {0: "0", 1: "1", 2: "2"}


def test_every_solver_plays_any_maze_from_end_to_end():
    rng = random.Random(5)
    for _ in range(40):
        maze = random_maze(rng, 3, 4, 0.25, rng.random() < 0.3, rng.random() < 0.3)
        answer = SolveQuestion(maze, tuple(SOLVERS)).answer(id)
        length = answer.frame(FrameRequest(options=False)).length
        for step in (0, length // 2, length):
            moment = answer.frame(FrameRequest(step, Window(range(3), range(4)), False))
            assert (moment.length, len(moment.pictures)) == (length, len(SOLVERS))


def test_picking_a_rival_as_the_solver_keeps_every_pane():
    race = toggled_comparison(Settings())
    assert solvers(race) == ("bfs", "astar", "greedy", "dfs")
    assert solvers(with_solver(race, "greedy")) == ("greedy", "astar", "bfs", "dfs")
    assert solvers(with_solver(race, "dijkstra")) == ("dijkstra", "astar", "greedy", "dfs")
    assert toggled_comparison(race) == Settings()
