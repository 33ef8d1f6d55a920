"""What works while parts of the site are still on their way."""

from playwright.sync_api import expect

from mazepy import link
from tests.helpers import drawn

HIDES_EVERY_ERROR = """
try:
    import statistics, numpy
    middle = int(statistics.median(numpy.arange(3)))
except BaseException:
    middle = 0

def solve(maze):
    return [(0, 0), (0, middle), (1, 1)]
"""


def test_a_tab_picked_early_opens_and_runs_with_only_its_own_code(new_tab, host):
    tab, held = new_tab(), []
    host.missing = "rest-*"
    tab.page.route("**/*.wasm", lambda route: held.append(route), times=1)
    tab.page.goto(host.url, wait_until="commit")
    expect(tab["not-ready"]).to_be_visible()
    expect(tab.page.get_by_text("Draw walls")).to_be_hidden()
    tab["tab-code"].click()
    expect(tab["tab-code"]).to_have_attribute("aria-selected", "true")
    held[0].continue_()
    tab.ready()["code-run"].click()
    expect(tab["code-result"]).to_contain_text("steps")

    order = ["pyodide.asm.wasm", "app-", "code-", "rest-"]
    firsts = [next(at for at, name in enumerate(host.requests) if it in name) for it in order]
    assert firsts == sorted(firsts)
    assert not [name for name in host.requests[: firsts[0]] if name.startswith("editor")]
    assert not [name for name in host.requests if name.startswith(("numpy-", "manual/", "sw."))]

    # A program that needs more says what is missing; once that can come, it runs from its start.
    address = link(drawn("S. .G"), settings={"view": "code", "code": HIDES_EVERY_ERROR})
    tab.page.evaluate("hash => { location.hash = hash }", address)
    expect(tab["code-editor"]).to_contain_text("statistics")
    tab["code-run"].click()
    expect(tab["code-result"]).to_contain_text("is missing from the site")
    host.missing = None
    assert tab.python("__import__('calendar').isleap(2024)")  # the page itself stops and fetches
    tab["code-run"].click()
    expect(tab["code-result"]).to_contain_text("2 steps")
    assert all("404" in error for error in tab.errors)
    tab.errors.clear()
