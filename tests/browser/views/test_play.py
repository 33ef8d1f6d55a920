"""The Play view."""

import pytest
from playwright.sync_api import expect

from app.views.play.game import Course
from mazepy import generate, solve
from tests.browser.tab import DESKTOP, PHONE, fragment
from tests.helpers import drawn

PLAY = {"view": "play", "walls": "thin"}
# Two mazes that are alike as far as the start can see.
TWINS = drawn("S.... ####. ...#. .#.#. .#..G"), drawn("S.... ####. ..... .#### ....G")


def touch(tab, *points):
    """Press, move and lift a real finger."""
    devtools = tab.page.context.new_cdp_session(tab.page)
    for index, (x, y) in enumerate(points):
        event = {"type": "touchMove" if index else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        devtools.send("Input.dispatchTouchEvent", event)
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def assert_accessible(tab, runtime):
    tab.settle()
    tab.page.evaluate((runtime / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    violations = tab.page.evaluate("axe.run({ preload: false }).then((run) => run.violations)")
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("embed", "tiling"), [("0", "round"), ("1", "square")])
def test_a_maze_is_played_through_on_a_phone(new_tab, runtime, embed, tiling):
    maze = generate(6, 6, seed=3, tiling=tiling)
    route, course = solve(maze).path, Course(maze)
    tab = new_tab(**PHONE, reduced_motion="reduce").visit(fragment(maze, view="play", embed=embed))
    expect(tab["play-moves"]).to_have_text("0 moves")
    board = tab["board"].bounding_box()

    glide, way = course.glide(*route[:2]), course.ways_from(route[0])[route[1]]
    swipe = (complex(*tab.point(maze, maze.goal)) + far * way / abs(way) for far in (0, 15, 30))
    touch(tab, *((point.real, point.imag) for point in swipe))
    expect(tab["play-moves"]).to_contain_text(f"{len(glide)} move")
    tab["play-hint"].tap()
    expect(tab["play-caption"]).to_contain_text("Hint: go")
    if embed == "0":
        assert_accessible(tab, runtime)

    touch(tab, *(tab.point(maze, room) for room in route[len(glide) :]))
    expect(tab["headline"]).to_have_text(f"Solved in {len(route) - 1} moves")
    expect(tab["detail"]).to_contain_text("with 1 hint")
    assert tab["board"].bounding_box() == board
    tab["scrub"].fill(tab["scrub"].get_attribute("max"))
    tab["step-back"].tap()
    expect(tab["caption"]).to_contain_text("win")
    if embed == "0":
        assert_accessible(tab, runtime)
    tab["play-again"].tap()
    expect(tab["play-moves"]).to_have_text("0 moves")
    for width, height in ((360, 740), (700, 450), (1280, 800)):
        tab.page.set_viewport_size({"width": width, "height": height})
        board, bar = tab["board"].bounding_box(), tab["play-bar"].bounding_box()
        assert bar["y"] == pytest.approx(board["y"] + board["height"], abs=1)


def test_keys_fog_and_speech_and_a_game_stays_with_its_tab_and_its_maze(new_tab, runtime):
    tab = new_tab(**DESKTOP, color_scheme="dark", reduced_motion="reduce")
    tab.visit(fragment(TWINS[0], walls="thin"))["tab-play"].click()
    expect(tab["board"]).to_be_focused()
    expect(tab["board"]).to_have_accessible_name(
        "Maze board. Arrow keys walk to the next junction, Space tells the ways on, "
        "H gives a hint, Backspace takes a move back."
    )
    expect(tab["cursor-status"]).to_contain_text("Move 0. You can go to the right.")
    expect(tab["scrub"]).to_be_hidden()
    tab["fog"].check()
    in_fog = tab.picture()
    tab.page.keyboard.press("Shift+ArrowRight")
    expect(tab["cursor-status"]).to_contain_text("to the right, to the left (the way back)")
    expect(tab["play-time"]).not_to_have_text("0:00")
    tab["save"].click()
    expect(tab["with-answer"]).to_be_hidden()
    tab.page.keyboard.press("Escape")
    tab["play-help"].evaluate("details => { details.open = true }")
    assert_accessible(tab, runtime)

    tab.show(TWINS[1], **PLAY, fog="1")
    expect(tab["play-moves"]).to_have_text("0 moves")
    assert tab.picture() == in_fog
    tab.page.go_back()
    expect(tab["play-moves"]).to_have_text("1 move")
    expect(tab.reload()["play-moves"]).to_have_text("1 move")
    other = new_tab(beside=tab, warm=True).visit("#" + tab.page.url.partition("#")[2])
    expect(other["play-moves"]).to_have_text("0 moves")
    other.page.close()

    tab["generate-now"].click()
    expect(tab["notice"]).to_contain_text("Your game in the last maze is kept.")
    tab["notice-action"].click()
    expect(tab["play-moves"]).to_have_text("1 move")
    tab["board"].press("Control+z")
    expect(tab["play-moves"]).to_have_text("0 moves")
    tab.page.keyboard.press("ArrowRight")
    expect(tab["headline"]).to_have_text("Solved in 4 moves")
    assert_accessible(tab, runtime)
    tab.show(drawn("S.#G"), **PLAY)
    expect(tab["headline"]).to_have_text("No route")
