import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE


@pytest.mark.parametrize(
    ("device", "theme"),
    [
        pytest.param(DESKTOP, "light", id="desktop-light"),
        pytest.param(PHONE, "dark", id="phone-dark"),
        pytest.param(DESKTOP, "dark", id="desktop-dark", marks=pytest.mark.slow),
        pytest.param(PHONE, "light", id="phone-light", marks=pytest.mark.slow),
    ],
)
def test_axe_finds_nothing_and_nothing_overflows_in_any_view(new_tab, runtime, device, theme):
    tab = new_tab(color_scheme=theme, reduced_motion="reduce", **device).visit()
    expect(tab.page.locator("html")).to_have_attribute("data-theme", theme)
    tab.page.evaluate((runtime / "node_modules/axe-core/axe.min.js").read_text("utf-8"))

    def check():
        tab.settle()
        violations = tab.page.evaluate("axe.run({ preload: false }).then((run) => run.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
        assert (
            tab.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        )
        assert tab.page.evaluate("document.getAnimations().length") == 0

    check()
    tab.page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    tab["examples"].click()
    check()
    tab["example-list"].locator("[value=trap]").click()
    tab["brush-terrain"].check()
    tab["step-on"].click()
    check()
    tab["tab-meet"].click()
    tab.open_file("grid.csv", b"0,1,1\n0,0,1\n1,0,1\n")
    expect(tab["preview-dialog"]).to_be_visible()
    check()
    tab["preview-open"].click()
    check()
    tab["notice-close"].click()
    for dialog in ("save", "help"):
        tab[dialog].click()
        check()
        tab.page.keyboard.press("Escape")
    tab["tab-count"].click()
    check()
    tab["count-start"].click()
    expect(tab["count-result"]).to_contain_text("660,148")
    check()
