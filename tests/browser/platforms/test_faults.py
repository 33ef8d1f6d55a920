"""Each fault must end in the right answer or a clear message, with the drawing intact."""

import pytest
from playwright.sync_api import expect

from app.editor.edits import blank
from mazepy.formats import render
from tests.browser.hosting import launch_chromium
from tests.browser.tab import Tab


def test_a_missing_worker_file(tab, host):
    for pattern in ("numpy-*", "worker-*"):
        host.missing = pattern
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
        tab["tab-count"].click()
        tab["count-start"].click()
        expect(tab["count-note"]).to_contain_text(f"could not start: {pattern[:-2]}")
    host.missing = None
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    assert all("404" in error for error in tab.errors)
    tab.errors.clear()


@pytest.mark.parametrize("pattern", ["*.wasm", "*/core.js", "*/donkey-*", "app-*", "main-*"])
def test_a_missing_runtime_file_is_named(new_tab, host, pattern):
    host.missing, tab = pattern, new_tab()
    tab.page.goto(host.url)
    expect(tab["loading"].get_by_text("this file did not load")).to_be_visible()
    expect(tab["loading-detail"]).to_contain_text(pattern.strip("*/"))
    tab.page.close()
    tab.errors.clear()


def test_a_thousand_edits_and_twenty_counts_leak_nothing(tab):
    maze = blank(9, 9)
    tab.show(maze)

    def work(edits, counts):
        tab["tab-solve"].click()
        tab["board"].evaluate(
            """async (board, edits) => {
                const press = (key) => board.dispatchEvent(new KeyboardEvent("keydown", { key }));
                press("ArrowRight");
                for (let i = 0; i < edits; i++) {
                    press(" ");
                    if (i % 3 == 0) await new Promise(requestAnimationFrame);
                }
            }""",
            edits,
        )
        tab["tab-count"].click()
        for _ in range(counts):
            tab["count-start"].click()
            tab.settle()
            expect(tab["count-result"]).to_contain_text("660,148")
        # A proxy that is never destroyed keeps its Python object alive.
        return tab.python("(gc.collect(), len(gc.get_objects()))[1]"), set(tab.page.workers)

    objects, workers = work(520, 2)  # enough to fill the undo history
    objects_after, workers_after = work(1000, 20)
    assert objects_after - objects < 20
    assert workers_after == workers


def test_a_session_in_which_chromium_samples_its_heap(playwright, host):
    """It does so in some sessions, by lot, and crashes if WebAssembly is switching stacks."""
    always = "stable-probability/1/nonstable-probability/1/renderer-prob-pct/100"
    often = "renderer-sampling-rate-bytes/100000"
    sampling = f"--enable-features=HeapProfilerReporting:{always}/{often}"
    with launch_chromium(playwright, sampling) as browser:
        tab = Tab(browser.new_context(service_workers="block"), host.url).visit()
        tab.open_file("maze.png", render(blank(80, 80), "png").data)
        expect(tab["steps"]).to_have_text("158 steps")


def test_the_content_security_policy_stops_an_inline_script(tab):
    ran = tab.page.evaluate(
        """() => {
            const script = document.createElement("script");
            script.textContent = "globalThis.ran = true";
            document.body.append(script);
            return "ran" in globalThis;
        }"""
    )
    tab.settle()
    assert (ran, "Content Security Policy" in tab.errors.pop()) == (False, True)
