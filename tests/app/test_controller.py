"""The page from event to scene, with no browser."""

import subprocess
import sys

import pytest

from app import words
from app.editor.edits import blank
from app.examples import EXAMPLES, example_maze
from app.frames import Clock
from app.state import counterexample
from app.state.settings import SPEED, STEP, Settings
from mazepy.drawing.shapes import Path
from tests.app.stand_ins import controller_for
from tests.helpers import ROOT, drawn


def test_each_example_shows_what_its_title_says():
    pages = {
        name: controller_for(example_maze(name), **example.settings.texts)
        for name, example in EXAMPLES.items()
    }
    assert {name: page.frames.frame.headline for name, page in pages.items()}.items() >= {
        "tower-50x9": "77 steps",
        "trap": "44 steps",
        "marsh": "21 steps, cost 21",
        "meeting-4x4": "They meet at (1, 2) on step 5",
        "miss": "They miss on step 8",
        "loop": "They loop for ever",
        "blocked": "The maze is blocked",
    }.items()


def test_an_untouched_page_meets_on_the_puzzle_and_a_touched_one_on_its_own_maze():
    page = controller_for(blank(5, 9))
    page.session.is_untouched = True
    page.pick_tab("meet")
    page.after_event()
    assert page.session.maze == example_maze("meeting-4x4")
    page.pick_tab("solve")
    page.after_event()
    assert (page.session.maze, len(page.session.history.past)) == (blank(5, 9), 0)
    page.session.edit(drawn("S.G"))
    page.pick_tab("meet")
    page.after_event()
    assert page.session.maze == drawn("S.G")


def test_an_edit_ends_the_playback():
    page = controller_for(drawn("S.....G"))
    session = page.session
    session.choose(SPEED, "4")
    session.toggle_playback()
    for now in (1, 1, 1.25):
        page.update(now)
    assert (session.clock.step, session.clock.playing) == (1, True)
    session.press((1.5, 0.5))
    page.after_event()
    assert (session.clock.step, session.clock.playing) == (None, False)


def test_a_link_holds_the_step_at_which_playback_stands():
    page = controller_for(drawn("S.....G"), step="3")
    assert page.frames.frame.caption.startswith("Step 3")
    page.session.step(1)
    assert page.session.shared_settings[STEP] == 4
    page.session.invert()
    page.update(1)
    assert page.session.shared_settings[STEP] is None


def test_a_zoomed_view_follows_the_search_until_it_is_moved_by_hand():
    page = controller_for(blank(40, 60), solver="dfs")
    session = page.session
    session.zoom(8)
    for step in (5, 700, 1900):
        session.seek(step)
        page.update(step)
        assert session.panes[0].shows(page.pictures[0].focus)
    session.toggle_playback()
    session.pan(moved := session.panes[0].centred_on((20, 0)))
    for now in range(2000, 2005):
        page.update(now)
    assert session.viewport == moved


def test_the_route_is_drawn_from_centre_to_centre():
    page = controller_for(drawn("S...... ######G"))
    [scene] = page.scenes
    [route] = [each for each in scene.shapes() if isinstance(each, Path) and each.colour == "route"]
    assert route.data == "M0.500 0.500l6 0l0 1"


def test_the_clock_steps_either_way_and_stops_at_the_end():
    clock = Clock()
    clock.length = 3
    for step in (0, 1):
        clock.nudge(1)
        assert clock.step == step
    clock.nudge(-5)
    clock.toggle()
    clock.tick(0.1, "500")
    assert (clock.step, clock.playing) == (3, False)
    clock.toggle()
    assert (clock.step, clock.playing) == (0, True)


def test_a_step_taken_before_the_answer_arrives_is_kept():
    clock = Clock()
    clock.nudge(1)
    clock.nudge(1)
    clock.length = 5
    assert clock.step == 1
    for steps in (9, 1, -1):
        clock.nudge(steps)
    assert clock.step == 4


def test_wording():
    assert words.large_number(25 * 10**4999) == "about 2.5 × 10⁵⁰⁰⁰"
    assert words.share(1, 2**1100) == "under 0.01%"
    durations = [words.duration(seconds) for seconds in (0.2, 47, 7200)]
    assert durations == ["about 1 second", "about 45 seconds", "about 2 hours"]


@pytest.mark.native
@pytest.mark.heavy
def test_nothing_that_the_page_does_on_its_own_thread_needs_numpy():
    done = subprocess.run(
        [sys.executable, "-m", "tests.app.without_numpy"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 100


def test_undo_leaves_alone_the_settings_that_its_step_did_not_change():
    session = controller_for(drawn("S.G"), task="old").session
    session.open(drawn("S..G"), session.settings.updated({"walls": "blocks"}))
    session.settings = session.settings.updated({"task": "new"})
    session.undo()
    assert session.settings.texts == {"task": "new"}


def test_a_program_is_shared_only_from_the_code_view():
    texts = {"code": "abc", "task": "def", "speed": "4"}
    assert Settings(texts | {"view": "play"}).for_others().texts.keys() == {
        "speed",
        "view",
    }
    assert Settings(texts | {"view": "code"}).for_others().texts.keys() > texts.keys()


def test_leaving_the_code_view_offers_the_way_back_from_a_failing_maze():
    page = controller_for(blank(5, 9), view="code")
    counterexample.show(page.session, drawn("S.G"))
    page.pick_tab("solve")
    page.notice.action.run()
    assert page.session.maze == blank(5, 9)
