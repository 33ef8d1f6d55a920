"""Draw, solve, meet, count and share."""

from playwright.sync_api import expect

from app.editor.edits import blank
from app.state.settings import Settings
from tests.browser.tab import PHONE, fragment
from tests.helpers import tower

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def test_from_the_tower_to_a_shared_link(new_tab, host):
    tab = new_tab(permissions=CLIPBOARD).visit(fragment(tower()))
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
    tab.open_example("meeting-4x4")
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
    assert tab.shared() == tab.reload().shared()
    assert friend.shared() == (tab.maze(), Settings({"view": "meet"}))  # without our count


def test_a_link_to_meet_has_its_outcome_as_soon_as_the_page_is_ready(new_tab):
    tab = new_tab()
    tab.page.add_init_script(
        "addEventListener('mazepy:ready', () => { window.seen = outcome.textContent })"
    )
    tab.visit(fragment(blank(3, 4), view="meet"))
    assert tab.page.evaluate("seen") == "They miss on step 5"


def test_a_damaged_link_harms_nothing(tab, new_tab):
    cut_off = fragment(blank(3, 3))[:-2]
    tab.page.evaluate("hash => { location.hash = hash }", cut_off)
    expect(tab["notice"]).to_contain_text("damaged or cut off")
    assert tab.maze() == tower()

    fresh = new_tab().visit(cut_off)
    expect(fresh["notice"]).to_contain_text("damaged or cut off")
    fresh.settle()
    assert fresh.page.url.endswith(cut_off)


def test_a_teachers_job(new_tab, host):
    import mazepy
    from mazepy.formats import render
    from mazepy.rooms import as_rooms

    tab = new_tab(permissions=CLIPBOARD).visit()
    maze = mazepy.generate(21, 31, "braid", seed=7)
    tab.open_file("worksheet.png", render(maze, "png").data)
    expect(tab["notice"]).to_contain_text("Opened worksheet.png")
    assert tab.maze() == as_rooms(maze)

    tab["compare"].click()
    tab["rival-greedy"].uncheck()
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
