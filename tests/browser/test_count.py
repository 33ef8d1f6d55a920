"""The Count view."""

import pytest
from playwright.sync_api import expect

from app.editor.edits import blank
from mazepy.counting import Tally
from tests.browser.tab import fragment
from tests.helpers import tower

LONG_SWEEP = 5, 6, "sweep"
CHECKPOINT = "mazepy.count.5x6.sweep"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
DENIED = """
const deny = () => { throw new DOMException("denied", "SecurityError") };
for (const name of ["localStorage", "sessionStorage", "caches"])
    Object.defineProperty(globalThis, name, { get: deny });
"""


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
    assert 0 < Tally.loads(tab.page.evaluate(f"localStorage['{CHECKPOINT}']")).fraction < 1

    other = new_tab(beside=tab).visit()
    other.show(blank(3, 4))
    other.plan_count(*LONG_SWEEP)
    for each in (tab, other):
        each["count-start"].click()
    for each in (tab, other):
        expect(each["count-result"]).to_contain_text(long_total)
    assert (tab.maze(), other.maze()) == (tower(), blank(3, 4))
    assert tab.page.evaluate(f"localStorage['{CHECKPOINT}']") is None


@pytest.mark.parametrize("fault", [FULL, DENIED], ids=["full", "denied"])
def test_storage_that_does_not_work(new_tab, fault):
    tab = new_tab()
    tab.page.add_init_script(fault)
    tab.visit(fragment(tower()))["theme"].click()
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
