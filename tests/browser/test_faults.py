"""Each fault must end in the right answer or a clear message, with the drawing intact."""

import pytest
from playwright.sync_api import expect

from app.editor.edits import blank
from mazepy.counting import Ledger
from mazepy.formats import render
from tests.browser.hosting import launch_chromium
from tests.browser.tab import Tab
from tests.helpers import tower

LONG_SWEEP = 5, 6, "sweep"
CHECKPOINT = "mazepy.count.5x6.sweep"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
DENIED = """
const deny = () => { throw new DOMException("denied", "SecurityError") };
for (const name of ["localStorage", "sessionStorage", "caches"])
    Object.defineProperty(globalThis, name, { get: deny });
"""


@pytest.fixture(scope="module")
def long_total():
    import mazepy

    return f"{mazepy.count(*LONG_SWEEP[:2], 'frontier').solvable:,}"


def start_long_sweep(tab):
    tab.plan_count(*LONG_SWEEP)
    tab["count-start"].click()
    tab.page.wait_for_function("document.getElementById('count-progress').value > 0.02")


def test_a_worker_killed_in_mid_count(tab, long_total):
    start_long_sweep(tab)
    tab.page.workers[0].evaluate("setTimeout(() => self.close())")
    expect(tab["count-note"]).to_contain_text("stopped unexpectedly")
    expect(tab["count-result"]).to_be_empty()
    tab.page.get_by_role("button", name="Try again").click()
    expect(tab["count-result"]).to_contain_text(long_total)
    assert tab.maze() == tower()


def test_a_long_sweep_resumes_after_a_reload_and_in_a_second_tab(tab, new_tab, long_total):
    start_long_sweep(tab)
    tab.page.get_by_test_id("count-cancel").click()
    expect(tab["count-note"]).to_have_text("Cancelled.")
    tab["count-start"].click()
    tab.reload()
    expect(tab["count-start"]).to_have_text("Resume")
    assert 0 < Ledger.loads(tab.page.evaluate(f"localStorage['{CHECKPOINT}']")).fraction < 1

    other = new_tab(beside=tab).visit()
    other.show(blank(3, 4))
    other.plan_count(*LONG_SWEEP)
    for each in (tab, other):
        each["count-start"].click()
    for each in (tab, other):
        expect(each["count-result"]).to_contain_text(long_total)
    assert (tab.maze(), other.maze()) == (tower(), blank(3, 4))
    assert tab.page.evaluate("localStorage.length") == 0


def test_a_missing_worker_file(tab, host):
    for pattern in ("numpy-*", "worker-*"):
        host.missing = pattern
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
        tab["tab-count"].click()
        tab["count-start"].click()
        expect(tab["count-note"]).to_contain_text(f"failed to load ({pattern[:-1]}")
    host.missing = None
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    assert all("404" in error for error in tab.errors)
    tab.errors.clear()


@pytest.mark.parametrize("pattern", ["*.wasm", "*/core.js", "*/donkey-*", "app-*", "main-*"])
def test_a_missing_runtime_file_is_named(new_tab, host, pattern):
    host.missing, tab = pattern, new_tab()
    tab.page.goto(host.url)
    expect(tab["loading-text"]).to_contain_text("could not start")
    expect(tab["loading-text"]).to_contain_text(pattern.strip("*/"))
    tab.page.close()
    tab.errors.clear()


@pytest.mark.parametrize("fault", [FULL, DENIED], ids=["full", "denied"])
def test_storage_that_does_not_work(new_tab, fault):
    tab = new_tab()
    tab.page.add_init_script(fault)
    tab.visit()["theme"].click()
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    start_long_sweep(tab)
    expect(tab["count-note"]).to_contain_text("full or denied")
    assert tab.reload().maze() == tower()


def test_cancel_and_restart_many_times(tab):
    tab.plan_count(*LONG_SWEEP)
    for pause in (0, 0, 50, 200, 1500, 0, 700, 20, 2500, 0):
        tab["count-start"].click()
        tab.page.wait_for_timeout(pause)
        tab["count-cancel"].click()
        expect(tab["count-note"]).to_have_text("Cancelled.")
    tab.plan_count(5, 5)
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    tab.wait_for_workers(at_most=tab.page.evaluate("navigator.hardwareConcurrency"))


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
