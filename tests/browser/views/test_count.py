"""The Count view."""

import re

import pytest
from playwright.sync_api import expect

from app.editor.edits import blank
from mazepy.counting import Tally
from tests.browser.tab import fragment
from tests.browser.test_printing import printed, text
from tests.helpers import tower

LONG_SWEEP = 5, 6, "sweep"
CHECKPOINT = "mazepy.count.5x6.sweep"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
CANCEL_PAST_A_QUARTER = """document.getElementById("count-progress").value > 0.25
    && (document.getElementById("count-cancel").click(), true)"""
DENIED = """
const deny = () => { throw new DOMException("denied", "SecurityError") };
for (const name of ["localStorage", "sessionStorage", "caches"])
    Object.defineProperty(globalThis, name, { get: deny });
"""


def test_a_large_count_lasts_is_shared_and_opens_its_mazes(tab, new_tab):
    tab.plan_count(40, 40)
    expect(tab["count-note"]).to_contain_text("limit")
    expect(tab["count-start"]).to_be_disabled()
    tab.plan_count(7, 7)
    expect(tab["count-status"]).to_contain_text("This will take about")
    tab["count-rows"].press("Enter")
    expect(tab["count-result"]).to_contain_text("4,048,208,925,784")
    expect(tab["count-rows"]).to_be_focused()
    expect(tab["save"]).to_be_hidden()
    tab["count-add-charts"].click()
    tab.page.get_by_role("button", name="Step 27").click()
    expect(tab["outcome"]).to_contain_text("on step 27")
    first = tab.maze()
    tab["another"].click()
    expect(tab["outcome"]).to_contain_text("on step 27")
    assert tab.maze() != first
    tab.page.go_back()
    tab["count-longest"].click()
    expect(tab["outcome"]).to_contain_text("on step 28")
    expect(tab["caption"]).to_contain_text(re.compile(r"Step 1?\d\."))  # It plays by itself.
    expect(tab["notice-text"]).to_be_empty()
    tab.shared()
    tab.page.go_back()
    expect(tab["kept-rows"].locator("tr")).to_have_count(2)
    expect(tab["count-result"]).not_to_contain_text("Shared")

    tab.shared()
    elsewhere = new_tab().visit(tab.page.url.removeprefix(tab.url))
    expect(elsewhere["count-result"]).to_contain_text("4,048,208,925,784")
    expect(elsewhere["count-result"]).to_contain_text("Shared by a link")
    elsewhere.page.get_by_role("button", name="Step 27").click()
    expect(elsewhere["outcome"]).to_contain_text("on step 27")
    expect(elsewhere["undo"]).to_be_disabled()  # which would lead to Count, where there is no Redo
    elsewhere.shared()
    elsewhere.reload()["tab-count"].click()
    expect(elsewhere["count-result"]).to_contain_text("Shared by a link")
    elsewhere["count-rows"].fill("3")
    expect(elsewhere["count-result"]).to_be_empty()
    elsewhere["sent-rows"].get_by_role("button").click()
    expect(elsewhere["by-step"]).to_contain_text("Step 28")
    assert elsewhere.page.evaluate("localStorage.length") == 0  # it was only looked at


def test_a_different_number_and_a_table(tab):
    tab["tab-count"].click()
    tab["diagnose-number"].fill("652,853")
    tab["diagnose-number"].press("Enter")
    expect(tab["diagnose-verdict"]).to_contain_text("No reading of the rule gives 652,853")
    tab["diagnose-code"].click()
    expect(tab["code-start"]).to_have_value("meets")
    tab["tab-count"].click()
    tab["diagnose-number"].fill("652852")
    tab["diagnose-start"].click()
    expect(tab["diagnose-readings"]).to_contain_text("last step does not count")
    expect(tab.page.get_by_role("button", name="Watch it").first).to_be_in_viewport()
    tab.page.get_by_role("button", name="Watch it").first.click()
    expect(tab["detail"]).to_contain_text("By the book: They meet")
    expect(tab["tie"]).to_have_value("miss")
    tab.shared()
    tab.page.go_back()
    expect(tab.page.get_by_role("button", name="Watch it").first).to_be_in_viewport()
    assert "last step does not count" in " ".join(map(text, printed(tab)))
    expect(tab.reload()["diagnose-readings"]).to_contain_text("last step does not count")
    expect(tab["diagnose-number"]).to_have_value("652852")
    tab.show(tower(), view="count", size="5x6", diagnose="5x6.7")
    expect(tab["diagnose-number"]).to_have_value("7")
    expect(tab["diagnose-verdict"]).to_be_empty()
    expect(tab["notice-text"]).to_be_empty()

    tab["count-rule"].locator("summary").click()
    tab["count-until"].select_option("home")
    tab["table-last"].fill("4")
    tab["table-start"].click()
    expect(tab["table-rows"]).to_contain_text("1,918")
    with tab.page.expect_download() as saved:
        tab["table-b-file"].click()
    assert saved.value.path().read_text().endswith("3 29\n4 1918\n")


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
    for each in (other, tab):
        each["count-start"].click()
    for each in (tab, other):
        expect(each["count-result"]).to_contain_text(long_total)
    assert (tab.maze(), other.maze()) == (tower(), blank(3, 4))
    assert Tally.loads(tab.page.evaluate(f"localStorage['{CHECKPOINT}']")).fraction == 1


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
    tab.plan_count(5, 7, "sweep")  # far longer than all the pauses together
    for pause in (0, 0, 50, 200, 1500, 0, 700, 20):
        tab["count-start"].click()
        tab.page.wait_for_timeout(pause)
        tab["count-cancel"].click()
        expect(tab["count-note"]).to_have_text("Cancelled.")
    tab.plan_count(5, 5)
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    tab.wait_for_workers(at_most=tab.page.evaluate("navigator.hardwareConcurrency"))


def test_a_long_count_goes_by_stages_and_goes_on_from_a_pause(tab):
    tab.plan_count(6, 6)
    expect(tab["count-status"]).to_contain_text("This will take")
    for module in "mazepy.counting.running.plans", "app.views.count.counter":
        tab.python(f"setattr(sys.modules[{module!r}], 'LONG_SECONDS', 0)")
    tab.plan_count(7, 7)
    tab["count-start"].click()
    tab.page.wait_for_function(CANCEL_PAST_A_QUARTER)
    expect(tab["count-status"]).to_contain_text(re.compile(r"Paused with [2-9]\d% kept"))
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("4,048,208,925,784")
