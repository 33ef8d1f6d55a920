"""Fingers."""

from playwright.sync_api import expect

from app.editor.edits import blank
from tests.browser.tab import PHONE, fragment


def test_an_end_is_easy_to_catch_the_page_scrolls_and_a_notice_hides_no_control(new_tab):
    maze = blank(41, 9)
    tab = new_tab(permissions=["clipboard-write"], **PHONE).visit(fragment(maze))
    device = tab.page.context.new_cdp_session(tab.page)

    def swipe(*points):
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            device.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    x, y = tab.point(maze, (0, 0))
    swipe((x + 6, y + 7), tab.point(maze, (10, 4)), tab.point(maze, (20, 4)))
    moved = tab.maze()
    assert (moved.start, moved.cells) == ((20, 4), maze.cells)
    assert tab.page.evaluate("scrollY") == 0

    tab["copy-link"].tap()
    expect(tab["notice"]).to_contain_text("Link copied")
    notice = tab["notice"].bounding_box()
    last_control = tab["play"].bounding_box()
    assert notice["y"] > last_control["y"] + last_control["height"]

    swipe(*[(30, y + 200 - 20 * step) for step in range(8)])
    tab.page.wait_for_function("scrollY > 50")
    assert tab.maze() == moved
