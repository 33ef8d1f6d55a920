"""The Code view without a browser. The sandbox's Python side runs in this process."""

import asyncio
import json
import sys

import pytest

from app.board.frame import FrameRequest
from app.board.scene import Scene
from app.board.shapes import Labels, Path, Pixels
from app.editor.viewport import Screen
from app.state import counterexample
from app.state.session import Session
from app.state.settings import Settings
from app.state.walls import WALLS
from app.views import code
from app.views.code.choices import AGAINST, CODE, ROLE, TASK
from app.views.code.runner import Runner
from app.views.code.state import CodeState, Showing
from app.workers.sandbox import serve
from mazepy import Maze, MazeError, generate, link, solve
from mazepy.checking.listings import listing
from mazepy.formats.link import decode
from tests.checking.programs import BY_HAND, by_hand
from tests.helpers import drawn

pytestmark = pytest.mark.native
MAZE = drawn("S..#. .#... ...#G")


class Here:
    is_ready = True
    tamper = staticmethod(lambda reply: reply)

    async def call(self, request, note):
        streams = sys.stdin, sys.stdout, sys.stderr
        try:
            return self.tamper(serve(json.dumps(request), note))
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams


class View:
    def __init__(self, maze=MAZE):
        self.session, self.sandbox = Session(maze, Settings({"view": "code"})), Here()
        self.session.screen = Screen(800, 600, 1)
        self.state = self.session.part(CodeState)
        self.runner = Runner(self.session, self.sandbox, None, lambda: None)

    def press(self, button, source):
        async def pressed():
            getattr(self.runner, button)(source)
            await self.runner.task

        asyncio.run(pressed())
        return self

    def frame(self, step=None, **showing):
        self.session.ask(code.question(self.session))
        return self.session.question.answer(None).frame(
            FrameRequest(step, None, Showing(**showing))
        )

    def shapes(self, frame, kind):
        scene = Scene(self.session.panes[0], self.session.maze, frame.pictures[0])
        return [shape for shape in scene.shapes() if isinstance(shape, kind)]


def test_the_board_shows_each_variable_in_its_colour_until_it_is_hidden():
    view = View().press("run", listing("dijkstra"))
    frame = view.frame(60)
    rows = {row.name: row for row in frame.report.rows}
    styles = {
        "heap": "shade",
        "cost": "numbers",
        "came_from": "arrows",
        "cell": "marker",
        "g": None,
    }
    assert {name: rows[name].style for name in styles} == styles
    assert len({row.colour for row in rows.values() if row.style}) == 6
    assert listing("dijkstra").split("\n")[frame.report.line - 1].strip() in frame.caption

    def colours(frame):
        lines = [shape.colour for shape in view.shapes(frame, Path | Labels)]
        return {*lines, *(shape.palette[1] for shape in view.shapes(frame, Pixels))}

    gone = colours(frame) - colours(view.frame(60, hidden=frozenset({"heap", "cost"})))
    assert gone == {f"shade-{rows['heap'].colour}", f"variable-{rows['cost'].colour}"}
    assert view.shapes(frame, Labels)[-1].texts[1] == "1"


def test_a_run_belongs_to_its_maze():
    view = View().press("run", BY_HAND)
    assert view.frame().report.outcome[:3] == ("right", "6 steps", "This is a shortest route.")
    view.session.edit(drawn("S..#. .#.#. ...#G"))
    assert view.frame().length == 0
    view.session.undo()
    assert view.frame().length > 0


def test_an_error_ends_on_its_own_line_with_its_variables():
    source = "def solve(maze):\n    return at([(0, 1)], 3)\ndef at(cells, k):\n    return cells[k]"
    view = View().press("run", source)
    report = view.frame().report
    assert (report.outcome.line, report.outcome.trace) == (4, ("at, line 4", "solve, line 2"))
    assert [(row.name, row.brief) for row in report.rows] == [
        ("cells", "list of 1: (0, 1)"),
        ("k", "3"),
    ]


@pytest.mark.heavy
def test_a_failed_check_shows_its_maze_beside_a_right_answer_and_a_pass_brings_ours_back():
    view = View().press("check", by_hand("popleft", "pop"))
    assert view.state.outcome.headline == "Fails on this 2 × 3 maze"
    own, right = (picture.layers[-1].path for picture in view.frame().pictures)
    assert (len(own), len(right)) == (5, 3)
    view.press("check", listing("exercise"))
    assert len(view.session.maze.cells) == 1
    view.session.settings = view.session.settings.updated({"small": "1"})
    view.press("check", BY_HAND)
    assert (view.state.outcome.headline, view.session.maze) == ("Passed", MAZE)


@pytest.mark.heavy
def test_a_failing_maze_is_in_blocks_and_ours_comes_back_by_one_undo():
    ours = generate(7, 9, seed=1)
    view = View(ours)
    view.session.choose(WALLS, "thin")
    view.press("check", by_hand("popleft", "pop"))
    view.press("check", by_hand("while queue", "while True"))
    session, failing = view.session, view.session.maze
    assert (session.rooms, session.typed_size(), session.own_drawing.maze) == (None, (7, 9), ours)
    assert view.state.verdict_beside(failing).tone == "wrong"

    session.undo()
    assert (session.maze, session.settings.texts) == (ours, {"view": "code", "walls": "thin"})
    assert view.state.verdict_beside(ours) is None

    session.redo()
    session.edit(MAZE)  # which makes the board ours again
    assert not counterexample.displaced(session)


def test_an_outcome_says_when_the_code_has_changed_and_its_route_can_be_saved():
    view = View().press("run", BY_HAND)
    outcome = view.frame().report.outcome
    assert view.state.dated(outcome, BY_HAND, view.state.options) == outcome
    assert view.state.dated(outcome, "", view.state.options).tone == "plain"
    assert view.state.dated(outcome, "", view.state.options).advice == "The code has changed since."
    assert view.session.question.answer(None).item.steps == 6


@pytest.mark.parametrize("name", ["bfs", "astar", "dfs"])
def test_a_listing_ties_with_its_fast_twin(name):
    view = View(generate(11, 15, "braid", seed=3))
    view.session.choose(AGAINST, (name,))
    view.press("race", listing(name))
    own, twin = view.frame().report.scores
    assert own[1:] == twin[1:]
    assert own[1] == str(solve(view.session.maze, name).explored)
    heads = [[picture.focus for picture in view.frame(step).pictures] for step in (1, 9, 20)]
    assert [own for own, _ in heads] == [twin for _, twin in heads] != [None] * 3


@pytest.mark.parametrize(
    ("role", "headline"), [("alone", "10 steps"), ("b", "They meet at (1, 2) on step 5")]
)
def test_a_walker_alone_and_as_b(role, headline):
    view = View(drawn("S#.# .... .#.# #..G"))
    view.session.choose(ROLE, role)
    frame = view.press("run", listing("walker")).frame()
    assert frame.headline == headline
    assert view.frame(0).pictures[0].layers[-1].poses[0][0] == (0, 0)


@pytest.mark.parametrize("button", ["run", "check", "race"])
def test_a_forged_reply_is_refused_in_words(button):
    view = View()
    view.sandbox.tamper = lambda reply: reply.replace("[", "[[", 1)
    assert "cannot be read" in view.press(button, listing("exercise")).state.outcome.detail


def test_a_solver_that_never_asks_for_neighbours_explores_what_it_looks_at():
    scores = View(drawn("S.#. ..#G")).press("race", BY_HAND).frame().report.scores
    assert scores[0] == ("Your solver", "4", "No route")


def test_a_race_cannot_mark_cells_outside_the_maze():
    view = View()
    view.sandbox.tamper = lambda reply: reply.replace("],true],", ",999],true],")
    with pytest.raises(MazeError, match="cannot be read"):
        view.press("race", listing("bfs")).frame()


def test_a_huge_maze_is_refused():
    view = View(Maze(600, 600, b"\1" * 360_000, (0, 0), (0, 1))).press("run", BY_HAND)
    assert view.state.outcome.detail == "Code runs on mazes of up to 262,144 cells."


def test_code_and_task_come_out_of_a_link():
    address = link(MAZE, settings={"code": "a\r\nb", "task": "מבוך"})
    settings = Settings(decode(address).settings)
    assert (settings[CODE], settings[TASK]) == ("a\nb", "מבוך")
    assert Settings().changed(CODE, "")[CODE] == ""
    assert Settings({"code": "damaged"})[CODE] is None
