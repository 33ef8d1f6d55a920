import random
import re

from app.examples import example_maze
from app.frames import FrameRequest
from app.state.settings import Settings
from app.views.solve.answer import SolveOptions, SolveQuestion
from app.views.solve.choices import solvers, toggled_comparison, tuning, with_solver
from app.views.solve.playback import LINES, Rulers, Turns, Workings, lit_line
from app.words import worded
from mazepy.checking.listings import TITLES, listing
from mazepy.drawing.geometry import Blocks
from mazepy.drawing.layers import Distances, Heat, Search, describe
from mazepy.drawing.pane import Screen, Viewport, lay_out
from mazepy.drawing.shapes import Labels
from mazepy.rooms.tiling import Window
from mazepy.search import SOLVERS, Measures, solve
from tests.app.stand_ins import layer
from tests.helpers import drawn, random_maze
from tests.search.oracles import empty


def frame(maze, *names, showing=None, **request):
    answer = SolveQuestion(drawn(maze) if isinstance(maze, str) else maze, names).answer(id)
    return answer.frame(FrameRequest(options=SolveOptions(**showing or {}), **request))


def test_a_route_is_placed_among_the_best():
    assert frame(example_maze("tower-50x9"), "bfs").detail == "This is one of 24 shortest routes."
    race = frame(example_maze("trap"), "greedy", "bfs", "astar", step=999)
    assert race.detail == "This is not the shortest route, which takes 26 steps."
    assert [row.result for row in race.report.scores] == [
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
    assert [mark > 15 for mark in marks] == [1, 1, 0, 0, 0, 0, 0, 0]
    assert "(0, 1) is nearest the goal" in answer.detail
    assert frame("#.G", "bfs").detail == "The start (0, 0) is a wall."


def test_a_solver_that_gave_up_is_told_what_the_page_knows():
    room = "..... .S#.. ..... ....G"
    detail = worded(frame(room, "wall-follower").detail)
    assert detail.endswith("the goal. There is a route: 5 steps.")
    assert frame(room, "wall-follower", step=99).pictures[0].title == "Wall follower ✗"
    cut_off = frame("S.#G", "wall-follower")
    assert (cut_off.headline, cut_off.report.scores[0].result) == ("No route", ("No route",))


def test_the_heat_map_comes_back_when_the_playback_ends():
    pictures = [
        frame("S..G", "bfs", showing={"heat": "start"}, step=step).pictures[0] for step in (3, 4)
    ]
    assert [bool(layer(picture, Heat)) for picture in pictures] == [False, True]


def test_brute_force_stands_beside_breadth_first():
    table = frame("S.. ... ..G", "brute-force").report.scores
    assert [row.solver for row in table] == ["Brute force", "Breadth-first"]
    assert "12 routes tried" in table[0].work


def test_distances_show_in_the_window_alone():
    def labels(**request):
        [picture] = frame(
            "S.3G", "dijkstra", labelled=Window(range(1), range(1, 3)), **request
        ).pictures
        return layer(picture, Distances).labels

    assert (labels(showing={"heat": "start"}), labels(step=1)) == ({1: "1", 2: "4"}, {1: "1"})


def test_a_finished_route_is_numbered_along_itself():
    window = Window(range(1), range(3))
    [picture] = frame("S.G ... ...", "brute-force", step=999, labelled=window).pictures
    assert layer(picture, Distances).labels == {0: "0", 1: "1", 2: "2"}


def test_every_solver_plays_any_maze_from_end_to_end():
    rng, everything = random.Random(5), SolveOptions("goal", why=True, measures=True)
    for _ in range(40):
        maze = random_maze(rng, 3, 4, 0.25, rng.random() < 0.3, rng.random() < 0.3)
        answer = SolveQuestion(maze, tuple(SOLVERS)).answer(id)
        length = answer.frame(FrameRequest(options=SolveOptions())).length
        for step in (0, length // 2, length):
            moment = answer.frame(FrameRequest(step, Window(range(3), range(4)), everything))
            assert (moment.length, len(moment.pictures)) == (length, len(SOLVERS))


def test_picking_a_rival_as_the_solver_keeps_every_pane():
    race = toggled_comparison(Settings())
    assert solvers(race) == ("bfs", "astar", "greedy", "dfs")
    assert solvers(with_solver(race, "greedy")) == ("greedy", "astar", "bfs", "dfs")
    assert solvers(with_solver(race, "dijkstra")) == ("dijkstra", "astar", "greedy", "dfs")
    assert toggled_comparison(race) == Settings()


def test_the_heat_map_runs_from_either_end():
    window = Window(range(1), range(4))
    [picture] = frame("S.3G", "bfs", showing={"heat": "goal"}, labelled=window).pictures
    assert layer(picture, Distances).labels == {0: "5", 1: "4", 2: "3", 3: "0"}
    [picture] = frame("S..#", "bfs", showing={"heat": "goal"}).pictures
    assert layer(picture, Heat).levels == bytes(4)


def test_cells_show_the_figure_that_the_solver_goes_by():
    race = frame("S..G", "dijkstra", "astar", "greedy", step=2, labelled=Window(range(1), range(4)))
    labels = ["".join(layer(picture, Distances).labels.values()) for picture in race.pictures]
    assert labels == ["012", "333", "321"]
    assert "Zoom in" in frame("S..G", "astar", step=2).caption


def test_a_step_is_explained_on_request_and_its_frontier_linked_to_the_cells():
    maze = drawn("S.. ... ..G")
    assert frame(maze, "astar", step=2).report.moment is None
    shown = frame(maze, "astar", step=2, showing={"why": True, "pointed": (1, 1)})
    explanation, [picture] = shown.report.moment.explanation, shown.pictures
    assert explanation.why.replace("\xa0", " ").startswith(
        "(0, 1) had the lowest f = g + h = 1 + 3 = 4."
    )
    assert layer(picture, Turns).cells == ((0, 2), (1, 1), (1, 0))
    assert describe(maze, (1, 1), picture).endswith(
        "g = 2, h = 2, f = 4, reached from (0, 1), number 2 in line."
    )


def test_an_arrow_sits_on_the_side_of_its_cell_that_faces_the_parent():
    maze, [pane] = drawn("S. .G"), lay_out(Screen(400, 400, 1), 1, Blocks(2, 2), Viewport())
    [picture] = frame(maze, "bfs", step=1, showing={"why": True}, labelled=pane.window).pictures
    [arrows] = layer(picture, Workings).shapes(maze, pane)
    assert re.findall(r"M(.*?)l", arrows.data) == ["0.970 0.500", "0.500 0.970"]


def test_rulers_stay_in_sight_when_the_margin_does_not():
    [pane] = lay_out(Screen(400, 300, 1), 1, Blocks(200, 200), Viewport(20))
    over, beside = (s for s in Rulers().shapes(empty(200, 200), pane) if isinstance(s, Labels))
    assert list(over.texts.values()) == list(map(str, pane.window.cols))
    assert pane.shows((over.shift[1], 100))
    assert pane.shows((100, beside.shift[0]))


def test_a_heuristic_reaches_only_the_solvers_that_take_one():
    chosen = {"heuristic": "euclidean", "weight": "5"}
    used = [tuning(Settings({"solver": name, **chosen})) for name in ("bfs", "greedy", "astar")]
    assert used == [(None, 1), ("euclidean", 1), ("euclidean", 5)]
    maze = example_maze("trap")
    answer = SolveQuestion(maze, ("astar", "bfs"), "euclidean", 5).answer(id)
    routes = [solve(maze, heuristic="euclidean", weight=5), solve(maze, "bfs")]
    assert [traced.route for _, traced in answer.replays()] == routes
    assert answer.item == routes[0] != solve(maze, "astar")


def test_measures_come_on_request():
    rooms = "S.... ##.#. ...#G"
    assert frame(rooms, "bfs").report.measures is None
    shown = frame(rooms, "bfs", showing={"measures": True})
    assert shown.report.measures == Measures(dead_ends=3, junctions=1, loops=0, decisions=1)


def test_every_listing_has_its_lit_lines():
    assert set(LINES) == set(TITLES) & set(SOLVERS)
    for name in LINES:
        source = listing(name)
        first, working, last = (lit_line(name, source, n, 2, has_route=True) for n in range(3))
        assert first < working < last
        assert "return" in source.splitlines()[lit_line(name, source, 2, 2, has_route=False)]
