"""The main flow of every view again, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from app.state.address import Address, resolve
from app.state.settings import VIEW
from mazepy.formats import render
from tests.browser.drivers import launch_firefox, launch_webkit
from tests.browser.tab import fragment
from tests.helpers import drawn, tower

STRICTEST = {"network.cookie.cookieBehavior": 2, "privacy.resistFingerprinting": True}
SAVE_THE_BOARD = """
const format = document.getElementById("format");
format.value = "board.png";
format.dispatchEvent(new Event("input"));
document.getElementById("download").click();
"""


def test_in_firefox_with_site_data_blocked_and_fingerprinting_resisted(host, tmp_path):
    with launch_firefox(STRICTEST) as browser:
        use_every_view(browser, host, tmp_path)
        assert browser.execute_script("try { localStorage.length } catch { return 'denied' }")
        browser.find_element("id", "tab-solve").click()
        browser.execute_script(SAVE_THE_BOARD)
        notice = browser.find_element("id", "notice-text")
        WebDriverWait(browser, 60, 0.1).until(lambda _: "privacy settings" in notice.text)


@pytest.mark.slow
def test_in_webkit(host, tmp_path):
    with launch_webkit(host) as browser:
        use_every_view(browser, host, tmp_path)


def use_every_view(browser, host, folder):
    def element(name):
        return browser.find_element("id", name)

    def wait(condition, what):
        WebDriverWait(browser, 120, 0.1).until(lambda _: condition(), what)

    def expect_text(name, text):
        wait(lambda: text in element(name).text, f"no {text!r} in #{name}")

    def click(name):
        wait(lambda: element(name).is_displayed() and element(name).is_enabled(), f"no #{name}")
        wait(lambda: not element("view").get_property("inert"), "the view did not load")
        element(name).click()

    browser.get(host.url + fragment(drawn("S.. ... ..G")))
    expect_text("steps", "4 steps")
    assert browser.execute_script("return document.documentElement.dataset.failed") is None
    pen = ActionChains(browser).move_to_element_with_offset(element("board"), -88, 0)
    pen.click_and_hold().move_by_offset(176, 0).release().perform()
    expect_text("steps", "No route")
    click("tab-meet")
    expect_text("outcome", "blocked")
    click("undo")
    expect_text("outcome", "They miss on step 4")

    click("tab-code")
    click("code-run")
    expect_text("code-result", "4 steps")

    click("tab-play")
    click("play-hint")
    for key in (Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.RIGHT):
        element("board").send_keys(Keys.SHIFT, key)
    expect_text("headline", "4")

    (folder / "tower.png").write_bytes(render(tower(), "png").data)
    element("open-file").send_keys(str(folder / "tower.png"))
    wait(lambda: element("maze-size").get_property("textContent") == "50 × 9", "no tower")
    click("tab-count")
    click("count-start")
    expect_text("count-result", "660,148")
    click("copy-link")
    wait(lambda: "view=count" in browser.current_url, "the address is behind")
    maze, settings = resolve(Address(browser.current_url))
    assert (maze, settings[VIEW]) == (tower(), "count")
