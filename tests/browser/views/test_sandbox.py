"""What users' code cannot do, in three browsers. It aims only at the test's own host."""

import json
import time

import pytest

from mazepy import link
from tests.browser.drivers import launch_firefox, launch_webkit
from tests.helpers import drawn

MAZE = drawn("S. .G")
# Pyodide hands a program the worker's JavaScript through any function's constructor.
ESCAPE = """
import pyodide_js
javascript = pyodide_js.runPython.constructor("source", "return (0, eval)(source)")
"""
ATTEMPTS = {
    "fetch": "fetch(URL, { mode: 'no-cors' })",
    "import": "import(URL)",
    "request": "{ const x = new XMLHttpRequest(); x.open('GET', URL, false); x.send() }",
    "socket": "new Promise((onopen, onerror) => "
    "Object.assign(new WebSocket(URL.replace('http', 'ws')), { onopen, onerror }))",
    "worker": "new Promise((onmessage, onerror) => Object.assign(self.held = new Worker(URL), "
    "{ onmessage, onerror: (event) => onerror(event.preventDefault()) }))",
    "cache": "caches.keys().then(([ours]) => ours.length)",  # WebKit's sandbox has an empty one
    "database": "new Promise((onsuccess, onerror) => "
    "Object.assign(indexedDB.open('mazepy'), { onsuccess, onerror }))",
    "files": "navigator.storage.getDirectory()",
    "storage": "localStorage.length",
    "page": "document.title",
}
TOO_LONG = "postMessage('reply ' + 'x'.repeat(2e7))"
HARMLESS = {"arithmetic": "1 + 1"}


def attempts(url):
    """Return a program that starts every attempt, and prints how each has ended so far."""
    script = f"""
        if (!globalThis.ended) {{
            globalThis.ended = {{ origin }};
            const URL = {json.dumps(url)};
            for (const [name, source] of Object.entries({json.dumps(ATTEMPTS | HARMLESS)})) {{
                (async () => eval(source))().then(
                    () => (ended[name] = "allowed"), () => (ended[name] = "refused"));
            }}
        }}
        JSON.stringify(ended)"""
    body = f"print(javascript({script!r})); raise Exception('<b>{{0}}</b>')"
    return f"{ESCAPE}\nprint('<img src=x>')\ndef solve(maze): {body}"


class Visitor:
    """Drives any browser through its `evaluate`, which takes one expression."""

    def __init__(self, evaluate):
        self.evaluate = evaluate

    def wait_for(self, expression):
        deadline = time.monotonic() + 120
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, (expression, self.text("code-result"))
            time.sleep(0.05)

    def text(self, name):
        return self.evaluate(f"document.getElementById('{name}').textContent")

    def settle(self):
        self.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def follow(self, source):
        self.wait_for("'ready' in document.documentElement.dataset")
        address = link(MAZE, settings={"view": "code", "code": source, "step": 1})
        self.evaluate(f"location.hash = '{address}'")
        self.wait_for("!!document.querySelector('.cm-content')")
        self.settle()
        assert "Run shows the program" in self.text("code-result")  # it has not run by itself

    def run(self):
        self.evaluate("document.getElementById('code-run').click()")
        self.settle()
        self.wait_for("document.getElementById('code-stop').hidden")
        return self.text("code-result")


def try_everything(visitor, host):
    visitor.follow(attempts(f"{host.url}leak.js"))
    ended, deadline = {}, time.monotonic() + 60
    while len(ended) < len(ATTEMPTS) + 2 and time.monotonic() < deadline:
        said = visitor.run()
        assert "Exception" in said, said
        first, line = visitor.text("code-output").splitlines()
        ended = json.loads(line)
    assert first == "<img src=x>"
    assert ended == dict.fromkeys(ATTEMPTS, "refused") | {"arithmetic": "allowed", "origin": "null"}
    assert [name for name in host.requests if "leak" in name] == []

    assert "Exception: <b>{0}</b>" in visitor.text("code-result")
    assert visitor.evaluate("document.querySelectorAll('#code b, #inspector img').length") == 0

    visitor.follow(f"{ESCAPE}\njavascript({TOO_LONG!r})")
    assert "interfered with its checker" in visitor.run()
    visitor.follow("def solve(maze):\n    return [(0, 0), (0, 1), (1, 1)]")
    assert "2 steps" in visitor.run()


def test_in_chromium_and_offline(new_tab, host):
    tab = new_tab(service_workers="allow").visit(link(MAZE, settings={"view": "code"}))
    visitor = Visitor(tab.page.evaluate)
    visitor.wait_for("navigator.serviceWorker.controller?.state == 'activated'")
    visitor.wait_for("!!document.querySelector('.cm-content')")
    host.is_down = True  # it still notes each request
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.reload()
    try_everything(visitor, host)
    expected = ("leak.js", "fetching the script")
    tab.errors[:] = [error for error in tab.errors if not any(each in error for each in expected)]


def try_through_selenium(browser, host):
    browser.get(host.url)
    visitor = Visitor(lambda source: browser.execute_script(f"return {source}"))
    visitor.wait_for("'offline' in document.documentElement.dataset")
    try_everything(visitor, host)


def test_in_firefox(host):
    with launch_firefox() as browser:
        try_through_selenium(browser, host)


@pytest.mark.slow
def test_in_webkit(host):
    with launch_webkit(host) as browser:
        try_through_selenium(browser, host)
