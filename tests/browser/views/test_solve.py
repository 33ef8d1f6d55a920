"""The Solve view."""

from playwright.sync_api import expect

from mazepy.search import measure
from tests.helpers import drawn

# The search can end within a quarter of a second, so the page itself clicks, at the first report.
CANCEL_AT_FIRST_REPORT = """() => {
    const detail = document.getElementById("detail");
    const cancel = document.getElementById("answer-cancel");
    globalThis.cancelTops = new Set();
    new MutationObserver((_, observer) => {
        if (!cancel.checkVisibility()) return;
        cancelTops.add(cancel.getBoundingClientRect().top);
        if (!detail.textContent.includes("has taken")) return;
        observer.disconnect();
        cancel.click();
    }).observe(detail, { childList: true, characterData: true, subtree: true });
}"""


def test_brute_force_runs_in_a_worker_and_plays_back(tab):
    tab.page.evaluate(CANCEL_AT_FIRST_REPORT)
    tab["solver"].select_option("brute-force")
    expect(tab["detail"]).to_have_text("Cancelled.")
    assert tab.page.evaluate("cancelTops.size") == 1  # the button stayed in one place
    tab["answer-retry"].click()
    expect(tab["steps"]).to_have_text("77 steps")
    expect(tab["scores"]).to_contain_text("5,696,363 224,256 routes tried", use_inner_text=True)
    expect(tab["scores"]).to_contain_text("Breadth-first")
    for step in ("5000000", "12"):
        tab["scrub"].fill(step)
        expect(tab["caption"]).to_contain_text(f"Step {int(step):,}:")


def test_a_search_explains_itself_and_its_listing_opens_to_edit(tab):
    maze = drawn("..... S..#. ...#G .###. .....")
    tab.show(maze, solver="astar")
    tab["why"].locator("summary").click()
    expect(tab["why-reason"]).to_have_text("The search begins at the start, (1, 0).")
    tab["scrub"].fill("4")
    expect(tab["why-reason"]).to_contain_text("(0, 0) has a lower g, 1, but waits")
    expect(tab["listing"].locator("[aria-current]")).to_contain_text("heappop(heap)")

    tab.page.mouse.move(*tab.point(maze, (0, 0)))
    expect(tab["pointed"]).to_contain_text("g = 1, h = 6, f = 7, reached from (1, 0)")
    expect(tab["frontier-rows"].locator("[data-hovered] th")).to_have_text("(0, 0)")
    tab["frontier-rows"].locator("tr").first.hover()
    expect(tab["pointed"]).to_contain_text("Row 2, column 1")

    tab["weight"].select_option("2")
    expect(tab["caption"]).to_contain_text("Step 4:")
    expect(tab["tuning-note"]).to_contain_text("up to 2 times as much")
    expect(tab["solver-summary"]).not_to_contain_text("Always shortest")
    tab["measures"].locator("summary").click()
    expect(tab["measure-loops"]).to_have_text(str(measure(maze).loops))
    tab["heat"].check()
    tab["heat-from"].select_option("goal")
    tab.page.mouse.move(*tab.point(maze, (0, 4)))
    expect(tab["pointed"]).to_contain_text("distance 2")
    chosen = {"solver": "astar", "why": "1", "weight": "2", "measures": "1", "from": "goal"}
    assert chosen.items() <= tab.shared()[1].texts.items()

    tab["edit-listing"].click()
    expect(tab["code-editor"]).to_contain_text("A*: go on from the lowest cost plus estimate.")
    tab["tab-solve"].click()
    tab["compare"].click()
    tab["race-own"].click()
    expect(tab["code-editor"]).to_be_visible()
    assert tab.shared()[1].texts["against"] == "astar.bfs.greedy.dfs"
