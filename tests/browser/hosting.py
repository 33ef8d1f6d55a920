"""A static host on loopback that serves a build under a sub-path, and the browser to visit it."""

import http.server
import os
import shutil
import threading
from contextlib import contextmanager
from fnmatch import fnmatch
from itertools import takewhile

from builder import serving

SUB_PATH = "/some/where/"
# One name leads to loopback, for a page that must seem to be on the web. No other resolves, so
# nothing can reach another host, not even from a worker.
WEB_NAME = "school.test"
RESOLVE_NOTHING = (
    f"--host-resolver-rules=MAP {WEB_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)
UNUSED = [
    # Chromium's own hidden pages, which cost a second of CPU in each new window.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton"),
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, which turns these off too.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "ThirdPartyStoragePartitioning"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "LensOverlay", "MediaRouter", "OptimizationHints"),
    *("NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]


class Host:
    """`folder` may be swapped, to deploy anew. Files that match `missing` are not found,
    and those that match `stalled` stop halfway. With `hides_html`, `x.html` redirects to `x` and
    `index.html` to its folder, as on Cloudflare Pages.
    """

    def __init__(self, folder):
        self.folder = folder
        self.missing = None
        self.stalled = None
        self.is_down = False
        self.hides_html = False
        self.requests = []
        self.url = ""

    def first_files(self):
        """Name what was asked for before the other views' files, which come in any order."""
        later = ("views-", "code-", "editor-")
        return set(takewhile(lambda name: not name.startswith(later), self.requests))


@contextmanager
def hosted(folder):
    host, closing = Host(folder), threading.Event()

    class Handler(serving.Handler):
        def do_GET(self):  # noqa: N802 (http.server names it)
            self.path = self.path.replace(host.url, SUB_PATH)  # a proxy is asked for whole URLs
            name = self.path.removeprefix(SUB_PATH)
            host.requests.append(name)
            if host.is_down:
                self.close_connection = True
            elif host.stalled and fnmatch(name, host.stalled):
                self.send_response(200)
                self.send_header("Content-Length", "1000")
                self.end_headers()
                self.wfile.write(bytes(500))
                closing.wait()
            elif name == self.path or (host.missing and fnmatch(name, host.missing)):
                self.send_error(404)
            elif host.hides_html and name.endswith(".html"):
                self.send_response(308)
                self.send_header("Location", self.path.removesuffix(".html").removesuffix("index"))
                self.end_headers()
            else:
                if host.hides_html and (host.folder / f"{name}.html").is_file():
                    name += ".html"
                self.directory, self.path = str(host.folder), f"/{name}"
                super().do_GET()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            closing.set()
            server.shutdown()


def find_program(variable, *names):
    return os.environ.get(variable) or next(filter(None, map(shutil.which, names)), None)


def find_chromium():
    return find_program("CHROMIUM", "chromium", "chromium-browser", "google-chrome", "chrome")


def launch_chromium(playwright, *arguments):
    usual = [RESOLVE_NOTHING, "--no-proxy-server", f"--disable-features={','.join(UNUSED)}"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*usual, *arguments])
