"""The Solve view."""

from playwright.sync_api import expect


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
