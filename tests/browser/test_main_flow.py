"""Draw, solve, meet, count and share."""

import pytest
from playwright.sync_api import expect

from app.editor.edits import blank
from tests.browser.tab import PHONE, fragment
from tests.helpers import CORPUS, drawn, tower

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_from_the_tower_to_a_shared_link(new_tab, host):
    tab = new_tab(permissions=CLIPBOARD).visit()
    named = tab.page.get_by_test_id
    expect(named("steps")).to_have_text("77 steps")
    expect(tab["detail"]).to_contain_text("24 shortest routes")
    assert not [name for name in host.requests if "numpy" in name]

    tab.drag(tower(), (10, 7))
    expect(named("steps")).to_have_text("No route")
    named("undo").click()
    expect(named("steps")).to_have_text("77 steps")
    named("redo").click()
    expect(named("steps")).to_have_text("No route")

    named("tab-meet").click()
    expect(named("outcome")).to_have_text("The maze is blocked")
    tab["example"].select_option("meeting-4x4")
    expect(named("outcome")).to_have_text("They meet at (1, 2) on step 5")

    named("tab-count").click()
    named("count-start").click()
    expect(named("count-result")).to_contain_text("660,148")
    expect(named("count-result")).to_contain_text("1,225,194")
    expect(tab["by-step"].locator("button").last).to_have_text("Step 13 14")
    tab["by-cell"].get_by_label("5,264 meetings at (0, 4)").click()
    expect(named("outcome")).to_contain_text("They meet at (0, 4)")

    named("copy-link").click()
    expect(tab["notice"]).to_contain_text("Link copied")
    address = tab.page.evaluate("navigator.clipboard.readText()")
    friend = new_tab().visit(address.removeprefix(host.url))
    assert friend["outcome"].inner_text() == named("outcome").inner_text()
    assert friend.shared() == tab.shared() == tab.reload().shared()


def test_a_damaged_link_harms_nothing(tab, new_tab):
    cut_off = fragment(blank(3, 3))[:-2]
    tab.page.evaluate("hash => { location.hash = hash }", cut_off)
    expect(tab["notice"]).to_contain_text("damaged or cut off")
    assert tab.maze() == tower()

    fresh = new_tab().visit(cut_off)
    expect(fresh["notice"]).to_contain_text("damaged or cut off")
    fresh.settle()
    assert fresh.page.url.endswith(cut_off)


def test_brute_force_runs_in_a_worker_and_plays_back(tab):
    tab["solver"].select_option("brute-force")
    expect(tab["detail"]).to_contain_text("has entered")
    tab["answer-cancel"].click()
    expect(tab["detail"]).to_have_text("Cancelled.")
    tab["answer-retry"].click()
    expect(tab["steps"]).to_have_text("77 steps")
    expect(tab["scores"]).to_contain_text("5,696,363 224,256 routes tried", use_inner_text=True)
    expect(tab["scores"]).to_contain_text("Breadth-first")
    for step in ("5000000", "12"):
        tab["scrub"].fill(step)
        expect(tab["caption"]).to_contain_text(f"Step {int(step):,}:")


def test_playback_steps_both_ways_and_an_edit_leaves_nothing_stale(tab):
    maze = drawn("S#.# .... .#.# #..G")
    tab.show(maze, view="meet", speed="1")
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
    expect(tab["play"]).to_have_accessible_name("Play")
    assert tab.picture() == tab.reload().picture()

    tab["hand-b"].select_option("left")
    assert tab.shared()[1].hands == ("right", "left")


def test_larger_counts_use_the_frontier_method(tab):
    tab.plan_count(40, 40)
    expect(tab["count-note"]).to_contain_text("limit")
    expect(tab["count-start"]).to_be_disabled()
    tab.plan_count(6, 6)
    expect(tab["count-status"]).to_contain_text("This will take about")
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("799,951,108")
    tab.plan_count(7, 7)
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("9,009,490,924,794")


def test_a_teachers_job(new_tab, host):
    import mazepy
    from mazepy.formats import render

    tab = new_tab(permissions=CLIPBOARD).visit()
    maze = mazepy.generate(21, 31, "braid", seed=7)
    tab.open_file("worksheet.png", render(maze, "png").data)
    expect(tab["notice"]).to_contain_text("Opened worksheet.png")
    assert tab.maze() == maze

    tab["compare"].locator("summary").click()
    tab["rival-astar"].check()
    tab["rival-dfs"].check()
    expect(tab["score-rows"].locator("th")).to_have_text(["Breadth-first", "A*", "Depth-first"])
    answer = tab.picture()
    tab["play"].click()
    expect(tab["caption"]).to_contain_text("Step")
    assert tab.picture() != answer

    tab["tab-count"].click()
    tab["count-start"].click()
    tab.page.get_by_role("button", name="Step 13").click()
    expect(tab["outcome"]).to_contain_text("on step 13")
    tab["copy-link"].click()
    expect(tab["notice"]).to_contain_text("Link copied")
    address = tab.page.evaluate("navigator.clipboard.readText()")
    phone = new_tab(**PHONE).visit(address.removeprefix(host.url))
    expect(phone["outcome"]).to_contain_text("on step 13")
    expect(phone["board"]).to_be_in_viewport(ratio=1)


@pytest.mark.skipif(not CORPUS.exists(), reason="no folder of public mazes")
def test_the_browser_reads_public_pictures_as_pillow_does(tab):
    import mazepy

    for path in sorted(CORPUS.glob("image-*/*")):
        tab["open-file"].set_input_files(path)
        expect(tab["notice"]).to_contain_text(f"Opened {path.name}")
        assert tab.maze() == mazepy.read(path.read_bytes()).maze
