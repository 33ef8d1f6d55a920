"""A first visit in Chromium, from a gzip host on a line of 10 Mbit/s and 40 ms."""

import gzip
import http.server
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import mazepy
from builder import serving
from builder.assembly import build
from tests.browser.hosting import launch_chromium
from tests.browser.tab import DESKTOP

RUNS = 3
BYTES_A_SECOND = 10e6 / 8
ROUND_TRIP_SECONDS = 0.04
PACKET_BYTES = 8192
COMPRESSED_ALREADY = (".zip", ".gif", ".png")
# Notes when the page is ready, and then goes on as a visitor would, without any delay of a driver.
VISITOR = """() => globalThis.times = (async () => {
    if (window !== top) return;
    const byId = (id) => document.getElementById(id);
    const until = (isDone) => new Promise((done) => {
        const check = () => isDone() && (observer.disconnect(), done(performance.now() / 1000));
        const observer = new MutationObserver(check);
        observer.observe(document, { attributes: true, childList: true, subtree: true });
        check();
    });
    const drawn = await until(() => document.documentElement?.hasAttribute("data-drawn"));
    const ready = await until(() => document.documentElement.hasAttribute("data-ready"));
    byId("tab-code").click();
    await until(() => document.querySelector(".cm-content"));
    byId("code-run").click();
    return [drawn, ready, await until(() => /steps/.test(byId("code-result").textContent))];
})()"""


class Line:
    """One line for the page, its workers and its service worker. Their packets take turns."""

    def __init__(self):
        self._lock, self._free_at = threading.Lock(), 0.0

    def send(self, data, out):
        for at in range(0, len(data), PACKET_BYTES):
            packet = data[at : at + PACKET_BYTES]
            with self._lock:
                # A thread that wakes a little late does not lose its turn.
                begins = max(self._free_at, time.monotonic() - 0.002)
                arrives = self._free_at = begins + len(packet) / BYTES_A_SECOND
            time.sleep(max(arrives - time.monotonic(), 0))
            out.write(packet)


def as_sent(folder):
    """Each file's bytes on the line, by its path."""
    return {
        f"/{path.relative_to(folder).as_posix()}": (
            path.read_bytes()
            if path.suffix in COMPRESSED_ALREADY
            else gzip.compress(path.read_bytes(), 6)
        )
        for path in folder.rglob("*")
        if path.is_file()
    }


@contextmanager
def slow_host(files, log):
    """It lets files be cached for ten minutes, as GitHub Pages does."""
    line = Line()

    class Handler(serving.Handler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def do_GET(self):  # noqa: N802 (http.server names it)
            name, began = "/index.html" if self.path == "/" else self.path, time.monotonic()
            time.sleep(ROUND_TRIP_SECONDS)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(name))
            self.send_header("Content-Length", len(files[name]))
            self.send_header("Cache-Control", "max-age=600")
            if not name.endswith(COMPRESSED_ALREADY):
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            line.send(files[name], self.wfile)
            log.append((began, time.monotonic(), name))

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def visit(playwright, files, fragment):
    """Seconds to a maze, to ready and to the first Run's result; and when each file came."""
    log = []
    with slow_host(files, log) as url, launch_chromium(playwright) as browser:
        page = browser.new_context(**DESKTOP).new_page()
        page.add_init_script(f"({VISITOR})()")
        page.goto(url + fragment, wait_until="commit")
        return page.evaluate("times"), log


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(scratch, "site"))
        files = as_sent(Path(scratch, "site"))
        [w] = (len(files[name]) / BYTES_A_SECOND for name in files if name.endswith(".wasm"))
        print(f"W, the time that Pyodide's .wasm takes on the line, is {w:.2f} s.\n")
        print("| First visit | Maze drawn | Ready | First Run's result |\n|---|--:|--:|--:|")
        to_code = mazepy.link(mazepy.generate(11, 15, seed=1), settings={"view": "code"})
        for title, fragment in ("The plain address", ""), ("A link to the Code view", to_code):
            runs = [visit(playwright, files, fragment)[0] for _ in range(RUNS)]
            medians = map(median, zip(*runs, strict=True))
            print(f"| {title} | {' | '.join(f'{s:.1f} s, {s / w:.2f} W' for s in medians)} |")
