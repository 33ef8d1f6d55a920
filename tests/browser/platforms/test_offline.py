import os
import re
import shutil

import pytest
from playwright.sync_api import Error, expect

from tests.browser.tab import Tab
from tests.helpers import release

CACHED_BUILDS = "caches.keys().then((names) => names.map((name) => name.split(' ').pop()))"


def wait_until_cached(tab, builds):
    for _ in range(600):
        is_served = tab.page.evaluate("navigator.serviceWorker.controller?.state == 'activated'")
        if is_served and tab.page.evaluate(CACHED_BUILDS) == builds:
            return
        tab.page.wait_for_timeout(100)
    raise AssertionError(f"cached: {tab.page.evaluate(CACHED_BUILDS)}")


def redeployed(site, folder, old_build):
    """A copy of the site as another build, whose app has another name."""
    shutil.copytree(site, folder)
    [app] = folder.glob("app-*.zip")
    app.rename(folder / "app-next.zip")
    for path in (folder / "index.html", folder / "sw.js"):
        text = path.read_text("utf-8").replace(old_build, "next-build")
        path.write_text(text.replace(app.name, "app-next.zip"), "utf-8")
    return folder


def test_a_page_that_loaded_without_the_service_worker_is_taken_over(new_tab):
    tab = new_tab(service_workers="allow").visit()
    html = tab.page.locator("html")
    wait_until_cached(tab, [html.get_attribute("data-build")])
    with tab.page.expect_event("load"):  # a forced reload goes past the service worker
        tab.page.context.new_cdp_session(tab.page).send("Page.reload", {"ignoreCache": True})
    assert tab.page.evaluate("navigator.serviceWorker.controller") is None
    wait_until_cached(tab, [html.get_attribute("data-build")])


def test_offline_after_one_visit_and_a_clean_update(new_tab, host, site, tmp_path):
    tab = new_tab(service_workers="allow").visit()
    first_build = tab.page.locator("html").get_attribute("data-build")
    wait_until_cached(tab, [first_build])
    expect(tab["notice"]).to_contain_text("ready for use offline")
    # Another site on this origin, with an entry of its own under one of our names.
    tab.page.evaluate(
        "caches.open('other').then((it) => it.put('other.txt', new Response('theirs')))"
    )
    assert tab.page.evaluate("fetch('other.txt').then((response) => response.status)") == 404
    tab.page.evaluate("caches.delete('other')")
    tab.errors.clear()

    def go_offline():
        host.is_down = True
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    go_offline()
    tab.reload()["tab-count"].click()
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")

    assert "Masui" in tab.page.evaluate("fetch('manual/rules.html').then((page) => page.text())")

    host.folder, host.is_down = redeployed(site, tmp_path / "next", first_build), False
    expect(tab.reload().page.locator("html")).to_have_attribute("data-build", "next-build")
    wait_until_cached(tab, ["next-build"])
    go_offline()
    expect(tab.reload().page.locator("html")).to_have_attribute("data-build", "next-build")
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    tab.errors[:] = [error for error in tab.errors if "fetching the script" not in error]


def with_the_worker_of_release_1_1(site, folder):
    old = (release("1.1", folder.with_name("source")) / "site/sw.js").read_text("utf-8")
    script, first_line = (site / "sw.js").read_text("utf-8"), "const PAGE ="
    redeployed(site, folder, re.search('BUILD = "(.*)"', script)[1])
    lists = (folder / "sw.js").read_text("utf-8").partition(first_line)[0]
    (folder / "sw.js").write_text(lists + first_line + old.partition(first_line)[2])
    for name in ("index.html", "sw.js"):  # or the host would call the next build "not modified"
        os.utime(folder / name, (1e9, 1e9))
    return folder


def test_a_host_that_hides_html_online_and_offline_after_a_spoiled_cache(
    new_tab, host, site, tmp_path
):
    host.hides_html, host.folder = True, with_the_worker_of_release_1_1(site, tmp_path / "old")
    tab = new_tab(service_workers="allow").visit()
    wait_until_cached(tab, ["next-build"])
    reader = Tab(tab.page.context, host.url).page
    with pytest.raises(Error, match="ERR_FAILED"):
        reader.goto(f"{host.url}manual/rules.html")
    reader.close()  # an older build's cache stays while two tabs are open

    host.folder = site
    expect(tab.reload().page.locator("html")).not_to_have_attribute("data-build", "next-build")
    wait_until_cached(tab, [tab.page.locator("html").get_attribute("data-build")])
    reader = Tab(tab.page.context, host.url).page
    reader.goto(f"{host.url}manual/rules.html")
    expect(reader.locator("body")).to_contain_text("Masui")
    tab["tab-code"].click()
    tab.shared()

    host.is_down = True
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.reload()["code-run"].click()
    expect(tab["code-result"]).to_contain_text("steps")
    for name, words in ("rules.html", "Masui"), ("rules", "Masui"), ("", "Manual"):
        tab.page.goto(f"{host.url}manual/{name}")
        expect(tab.page.locator("body")).to_contain_text(words)
    tab.errors[:] = [error for error in tab.errors if "fetching the script" not in error]


def test_all_that_may_be_cached_for_ever_has_a_hash_in_its_name(site):
    plain = {path.name for path in site.iterdir() if not re.search("-[0-9a-f]{12}", path.name)}
    assert plain == {".nojekyll", "index.html", "sw.js", "licences.txt", "manual"}
    licences = (site / "licences.txt").read_text("utf-8")
    for owner in (
        "Mozilla Public License",
        "Apache License",
        "NumPy Developers",
        "PYTHON SOFTWARE",
        *("zstd", "libffi", "bzip2", "Expat", "mpdecimal", "musl", "@codemirror/view"),
    ):
        assert owner in licences
    assert "<copyright holders>" not in licences
