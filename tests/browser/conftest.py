from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from builder.assembly import build
from tests.browser.hosting import find_chromium, hosted, launch_chromium
from tests.browser.tab import DESKTOP, METERED, Tab, fragment
from tests.helpers import tower, unavailable


@pytest.fixture(scope="session")
def site(runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "site"
    build(folder)
    return folder


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture(scope="module")  # Playwright runs an event loop, which other tests must not see
def playwright():
    with sync_playwright() as playwright:
        if not find_chromium() and not Path(playwright.chromium.executable_path).exists():
            unavailable("no Chromium: put one on PATH, set CHROMIUM, or run `playwright install`")
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def new_tab(chromium, host):
    """Open tabs in fresh profiles. Any console error or foreign request fails the test."""
    tabs = []

    def new_tab(beside=None, warm=False, **options):
        if beside:
            context = beside.page.context
        else:
            context = chromium.new_context(**DESKTOP | {"service_workers": "block"} | options)
        if not (warm or beside):  # most tests need no worker, and starting one takes seconds
            context.add_init_script(METERED)
        tabs.append(Tab(context, host.url))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    """A tab that shows the tower."""
    return new_tab().visit(fragment(tower()))
