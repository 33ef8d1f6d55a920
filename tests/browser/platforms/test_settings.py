"""Browsers' own settings, other sites on the origin, and an update from the first release."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import RESOLVE_NOTHING, find_chromium
from tests.browser.platforms.test_offline import wait_until_cached
from tests.browser.tab import DESKTOP, Tab, fragment
from tests.helpers import release, tower


def test_with_site_data_blocked(playwright, host, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    launch = playwright.chromium.launch_persistent_context
    with launch(
        tmp_path, executable_path=find_chromium(), args=[RESOLVE_NOTHING], **DESKTOP
    ) as context:
        tab = Tab(context, host.url).visit(fragment(tower()))
        assert (
            tab.page.evaluate("() => { try { localStorage } catch { return 'denied' } }")
            == "denied"
        )
        expect(tab["steps"]).to_have_text("77 steps")
        tab["tab-count"].click()
        tab["count-start"].click()
        expect(tab["count-result"]).to_contain_text("660,148")


def test_a_stalled_download_is_given_up_and_named(new_tab, host):
    tab = new_tab()
    tab.page.clock.install()
    tab.visit()["tab-count"].click()
    host.stalled = "numpy-*"
    with tab.page.expect_response("**/numpy-*"):
        tab["count-start"].click()
    expect(tab["count-status"]).to_contain_text("Starting")
    tab.page.clock.fast_forward(25_000)
    expect(tab["count-note"]).to_contain_text("numpy.zip stalled")
    host.stalled = None
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")


@pytest.mark.slow  # it builds the first release, runtime and all
def test_an_update_from_the_first_release_loses_nothing(new_tab, host, site, tmp_path):
    source = release("1.0", tmp_path)
    subprocess.run([sys.executable, "build.py"], cwd=source, check=True)
    host.folder = source / "_site"
    tab = new_tab(service_workers="allow").visit()
    wait_until_cached(tab, [tab.page.locator("html").get_attribute("data-build")])
    tab["theme"].click()
    tab.plan_count(5, 7, "sweep")
    tab["count-start"].click()
    tab.page.wait_for_function("document.getElementById('count-progress').value > 0.01")
    tab["count-cancel"].click()
    expect(tab["count-start"]).to_have_text("Resume")
    done = tab["count-progress"].evaluate("bar => bar.value")

    # Copied afresh: files dated before the first release's would be answered with "not modified".
    host.folder = shutil.copytree(site, tmp_path / "deployed", copy_function=shutil.copy)
    html = tab.reload().page.locator("html")
    assert html.get_attribute("data-build") in (site / "sw.js").read_text("utf-8")
    expect(html).to_have_attribute("data-theme", "dark")
    expect(tab["count-start"]).to_have_text("Resume")
    assert tab["count-progress"].evaluate("bar => bar.value") == pytest.approx(done)
    assert tab.maze() == tower()
    wait_until_cached(tab, [html.get_attribute("data-build")])
    host.is_down = True
    expect(tab.reload()["count-start"]).to_have_text("Resume")
    tab.errors.clear()
