"""Browsers' own settings, and a download that stalls."""

import json

from playwright.sync_api import expect

from tests.browser.hosting import RESOLVE_NOTHING, find_chromium
from tests.browser.tab import DESKTOP, Tab, fragment
from tests.helpers import tower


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
