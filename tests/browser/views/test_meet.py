"""The Meet view."""

from playwright.sync_api import expect

from app.views.meet import rule_in
from mazepy import Rule
from tests.helpers import drawn


def test_playback_steps_both_ways_and_an_edit_leaves_nothing_stale(tab):
    maze = drawn("S#.# .... .#.# #..G")
    tab.show(maze, view="meet", speed="1")
    tab["step-on"].click()
    expect(tab["caption"]).to_contain_text("Step 0. A: at (0, 0), facing down.")
    tab["step-on"].click()
    first_step = tab.picture()
    tab["step-on"].click()
    expect(tab["caption"]).to_contain_text("Step 2. A: wall on the right, so straight on.")
    assert tab.picture() != first_step
    tab["step-back"].click()
    assert tab.picture() == first_step

    tab["play"].click()
    expect(tab["caption"]).to_contain_text("Step 2.")
    tab.drag(maze, (2, 2))
    expect(tab["outcome"]).to_have_text("The maze is blocked")
    expect(tab["play"]).to_have_accessible_name("Start the playback")
    assert tab.picture() == tab.reload().picture()

    tab["hand-b"].select_option("left")
    tab["readings"].locator("summary").click()
    tab["until"].select_option("wait")
    assert rule_in(tab.shared()[1]) == Rule(("right", "left"), "wait")
    tab["by-the-book"].click()
    assert rule_in(tab.shared()[1]) == Rule()
