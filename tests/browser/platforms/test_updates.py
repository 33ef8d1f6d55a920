"""A browser that has used a release is given this build, and loses nothing."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from app.views.code.choices import CODE
from mazepy import generate
from tests.browser.platforms.test_offline import wait_until_cached
from tests.browser.tab import fragment
from tests.browser.test_keeping import listed
from tests.browser.views.test_code import press, write
from tests.checking.programs import BY_HAND
from tests.helpers import drawn, release, tower

pytestmark = pytest.mark.slow  # each builds a release, runtime and all


def using(version, new_tab, host, folder):
    """Return a tab in which a release is cached, with the dark theme and a paused count."""
    source = release(version, folder)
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
    return tab


def update(tab, host, site, folder):
    # Copied afresh: files dated before the release's would be answered with "not modified".
    host.folder = shutil.copytree(site, folder / "deployed", copy_function=shutil.copy)
    html = tab.reload().page.locator("html")
    assert html.get_attribute("data-build") in (site / "sw.js").read_text("utf-8")
    expect(html).to_have_attribute("data-theme", "dark")
    wait_until_cached(tab, [html.get_attribute("data-build")])


def counted(tab):
    expect(tab["count-start"]).to_have_text("Resume")
    return round(tab["count-progress"].evaluate("bar => bar.value"), 6)


def test_from_1_0_the_maze_and_the_count_stay(new_tab, host, site, tmp_path):
    tab = using("1.0", new_tab, host, tmp_path)
    done = counted(tab)
    update(tab, host, site, tmp_path)
    assert (counted(tab), tab.maze()) == (done, tower())
    host.is_down = True
    expect(tab.reload()["count-start"]).to_have_text("Resume")
    tab.errors.clear()


def test_from_1_1_the_drafts_recent_mazes_game_and_count_stay(new_tab, host, site, tmp_path):
    tab = using("1.1", new_tab, host, tmp_path)
    done = counted(tab)
    tab.show(drawn("S... .... ...G"))
    tab["board"].focus()
    for key in "ArrowDown", "ArrowRight", "Space":
        tab.page.keyboard.press(key)
    expect(tab["undo"]).to_be_enabled()
    tab["tab-code"].click()
    write(tab, f"{BY_HAND}# my draft\n")
    tab.page.wait_for_function("Object.values(localStorage).join().includes('my draft')")
    tab.page.evaluate(
        "hash => { location.hash = hash }",
        fragment(generate(13, 11, seed=3), view="play", walls="thin"),
    )
    expect(tab["play-moves"]).to_have_text("0 moves")
    tab["board"].focus()
    for key in "ArrowDown", "ArrowRight", "ArrowDown":
        tab.page.keyboard.press(key)
    expect(tab["play-moves"]).not_to_have_text("0 moves")
    tab.page.wait_for_timeout(1500)  # for the walk to end
    moves = tab["play-moves"].text_content()

    update(tab, host, site, tmp_path)
    host.is_down = True
    expect(tab.reload()["play-moves"]).to_have_text(moves)
    assert len(listed(tab)) >= 2
    tab["work-drawings"].locator("[name=open]").filter(has_text="3 × 4").first.click()
    assert tab.maze() == drawn("S... .#.. ...G")
    listed(tab)
    tab["work-programs"].locator("[name=open]").first.click()
    expect(tab["code-editor"]).to_contain_text("popleft")
    assert "# my draft" in tab.shared()[1][CODE]
    press(tab, "run", "5 steps")
    tab.plan_count(5, 7, "sweep")
    assert counted(tab) == done
    tab.errors.clear()
