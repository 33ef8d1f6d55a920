"""The main flow again, in Firefox. Playwright cannot drive a stock one, so Selenium does."""

import pytest

from app.state.address import Address, resolve
from app.state.settings import VIEW
from mazepy.formats import render
from tests.browser.hosting import find_program
from tests.browser.tab import fragment
from tests.helpers import drawn, tower, unavailable


@pytest.fixture
def firefox():
    from selenium import webdriver

    browser = find_program("FIREFOX", "firefox-esr", "firefox")
    driver = find_program("GECKODRIVER", "geckodriver")
    if not (browser and driver):
        unavailable(
            "no Firefox or no geckodriver: put them on PATH, or set FIREFOX and GECKODRIVER"
        )
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so no other host can be reached
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1280, 900)
        yield firefox


def test_the_main_flow(firefox, host, tmp_path):
    from selenium.webdriver import ActionChains
    from selenium.webdriver.support.ui import WebDriverWait

    def element(name):
        return firefox.find_element("id", name)

    def expect_text(name, text):
        WebDriverWait(firefox, 90, 0.1).until(lambda _: text in element(name).text, f"no {text!r}")

    firefox.get(host.url + fragment(tower()))
    expect_text("steps", "77 steps")
    firefox.get(host.url + fragment(drawn("S.. ... ..G")))
    expect_text("steps", "4 steps")
    pen = ActionChains(firefox).move_to_element_with_offset(element("board"), -88, 0)
    pen.click_and_hold().move_by_offset(176, 0).release().perform()
    expect_text("steps", "No route")
    element("tab-meet").click()
    expect_text("outcome", "blocked")
    element("undo").click()
    expect_text("outcome", "They miss on step 4")

    (tmp_path / "tower.png").write_bytes(render(tower(), "png").data)
    element("open-file").send_keys(str(tmp_path / "tower.png"))
    expect_text("maze-size", "50 × 9")
    element("tab-count").click()
    element("count-start").click()
    expect_text("count-result", "660,148")
    element("copy-link").click()
    expect_text("notice", "Link copied")
    maze, settings = resolve(Address(firefox.current_url))
    assert (maze, settings[VIEW]) == (tower(), "count")
    firefox.refresh()
    expect_text("count-status", "This will take")
