"""One tab of the built site, driven as a person would drive it."""

import json
import os
from contextlib import contextmanager

from playwright.sync_api import expect

from app.state.address import Address, resolve
from mazepy.drawing.geometry import tiling_for
from mazepy.drawing.pane import Screen, Viewport, lay_out
from mazepy.formats import link

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "device_scale_factor": 2.625,
    "has_touch": True,
    "is_mobile": True,
}
METERED = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
PATIENCE = int(os.environ.get("MAZEPY_PATIENCE", 60_000))  # milliseconds

expect.set_options(timeout=PATIENCE)


def fragment(maze, **settings):
    return "#" + link.seal(link.encode_maze(maze), settings)


class Tab:
    def __init__(self, context, url):
        self.url = url
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._logged)
        context.on("request", self._requested)

    def _logged(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def _requested(self, request):
        origin = self.url[: self.url.index("/", 8)]
        if not request.url.removeprefix("blob:").startswith(f"{origin}/"):
            self.errors.append(f"a request to another origin: {request.url}")

    def __getitem__(self, element_id):
        return self.page.locator(f"#{element_id}")

    def visit(self, suffix=""):
        self.page.goto(self.url + suffix)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]")
        return self

    def show(self, maze, **settings):
        """Paste a link into the address bar."""
        self.page.evaluate("hash => { location.hash = hash }", fragment(maze, **settings))
        self.settle()

    def settle(self):
        """Wait out a few frames."""
        self.page.evaluate(
            "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"
        )

    def shared(self):
        """The maze and the settings in the address bar."""
        self.settle()
        self.page.wait_for_selector("html:not([data-address-is-behind])")
        return resolve(
            Address.of_entry(*self.page.evaluate("[location.hash.slice(1), history.state]"))
        )

    def maze(self):
        return self.shared()[0]

    def point(self, maze, cell, pane=0, panes=1):
        """Where a cell's centre is in the window, while the maze is fitted."""
        box = self["board"].bounding_box()
        screen = Screen(*self["board"].evaluate("c => [c.width, c.height, devicePixelRatio]"))
        x, y = lay_out(screen, panes, tiling_for(maze), Viewport())[pane].centre_of(cell)
        return box["x"] + x / screen.ratio, box["y"] + y / screen.ratio

    def drag(self, maze, *cells, button="left"):
        with self.pressed(self.point(maze, cells[0]), button):
            for cell in cells[1:]:
                self.page.mouse.move(*self.point(maze, cell))

    @contextmanager
    def pressed(self, point, button="left"):
        self.page.mouse.move(*point)
        self.page.mouse.down(button=button)
        yield
        self.page.mouse.up(button=button)

    def picture(self):
        self.settle()
        return self["board"].evaluate("canvas => canvas.toDataURL()")

    def open_file(self, name, data):
        self["open-file"].set_input_files({"name": name, "mimeType": "", "buffer": data})

    def open_example(self, name):
        self["examples"].click()
        self["example-list"].locator(f"[value='{name}']").click()

    def generate(self, rows, cols, algorithm="backtracker", seed=1):
        """Generate a maze of so many cells."""
        if self["thin"].is_checked():
            self["thin"].uncheck()
        self["generate-details"].evaluate("details => { details.open = true }")
        self["generator"].select_option(algorithm)
        for name, value in (("rows", rows), ("cols", cols), ("seed", seed)):
            self[name].fill(str(value))
        self["generate-start"].click()

    def plan_count(self, rows, cols, method="auto"):
        self["tab-count"].click()
        self["count-rows"].fill(str(rows))
        self["count-cols"].fill(str(cols))
        self["count-method"].select_option(method)

    def wait_for_workers(self, at_most):
        for _ in range(100):
            if len(self.page.workers) <= at_most:
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{len(self.page.workers)} workers are still running")

    def python(self, expression):
        """Evaluate an expression in the page's own interpreter."""
        code = f"import gc, js, json, sys\njs.answer = json.dumps({expression})"
        text = self.page.evaluate(
            """(code) => new Promise((done) => {
                const script = Object.assign(document.createElement("script"), { type: "py" });
                script.textContent = code;
                script.addEventListener("py:done", () => done(globalThis.answer));
                document.body.append(script);
            })""",
            code,
        )
        return json.loads(text)
