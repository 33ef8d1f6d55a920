"""The board inside another site's page."""

import re

from playwright.sync_api import expect

from tests.browser.hosting import hosted
from tests.browser.tab import Tab


def test_the_snippet_plays_in_another_site_and_leaves_its_wheel_alone(tab, tmp_path):
    tab["scrub"].fill("40")
    tab["save"].click()
    tab["embed"].click()
    expect(tab["snippet"]).to_have_value(re.compile("<iframe"))
    page = f'<link rel="icon" href="data:,">{tab["snippet"].input_value()}<p style="height: 200vh">'
    (tmp_path / "index.html").write_text(page)

    with hosted(tmp_path) as blog:
        outer = Tab(tab.page.context.browser.new_context(service_workers="block"), blog.url).page
        outer.goto(blog.url)
        frame = outer.frame_locator("iframe")
        expect(frame.locator("#caption")).to_contain_text("Step 40")
        for name in ("tabs", "toolbar", "solver"):
            expect(frame.locator(f"#{name}")).to_be_hidden()
        for name in ("board", "play", "full-page"):
            expect(frame.locator(f"#{name}")).to_be_in_viewport(ratio=1)
        assert frame.locator("#board").bounding_box()["height"] > 340
        frame.locator("#step-on").click()
        expect(frame.locator("#caption")).to_contain_text("Step 41")
        expect(frame.locator("#full-page")).to_have_attribute(
            "href", re.compile(r"/step=41/crc=\w+$")
        )
        frame.locator("#scrub").press("End")
        expect(frame.locator("#caption")).to_contain_text("77 steps. ")
        frame.locator("#board").hover()
        outer.mouse.wheel(0, 200)
        outer.wait_for_function("scrollY > 0")
        outer.context.close()
