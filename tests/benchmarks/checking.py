"""The Code view in Chromium: from a button to its result on a warm page, beside release 1.1."""

import subprocess
import sys
import tarfile
import tempfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from app.editor.edits import blank
from builder.assembly import build
from mazepy import generate, link
from tests.browser.hosting import hosted, launch_chromium
from tests.browser.tab import DESKTOP, METERED, Tab
from tests.browser.views.test_code import write
from tests.checking.test_conventions import EXPECTED, sample

RUNS = 3
RELEASE = "6803455"  # 1.1
ROOT = Path(__file__).parents[2]
PRESS = """async (name) => {
    const pause = () => new Promise((done) => setTimeout(done, 50));
    document.getElementById(name).click();
    await new Promise(requestAnimationFrame);
    do await pause(); while (!document.getElementById("code-stop").hidden);
}"""
CASES = {
    "Run, 41x41 backtracker": ("code-run", generate(41, 41, seed=1)),
    "Run, 41x41 open room": ("code-run", blank(41, 41)),
    "Check, to a pass": ("code-check", blank(41, 41)),
}


@contextmanager
def opened(playwright, site):
    """Yield a tab, and a function that presses a button and returns the seconds of CPU."""
    with hosted(site) as host, launch_chromium(playwright) as browser:
        context = browser.new_context(**DESKTOP, service_workers="block")
        context.add_init_script(METERED)
        tab, browser_itself = Tab(context, host.url), browser.new_browser_cdp_session()

        def cpu_seconds():
            found = browser_itself.send("SystemInfo.getProcessInfo")["processInfo"]
            return sum(each["cpuTime"] for each in found if each["type"] == "renderer")

        def timed(button):
            before = cpu_seconds()
            tab.page.evaluate(PRESS, button)
            return cpu_seconds() - before

        yield tab, timed


def listing_times(tab, timed):
    times = []
    for button, maze in CASES.values():
        tab.visit(link(maze, settings={"view": "code"}))
        tab.page.wait_for_selector(".cm-content")
        times.append([timed(button) for _ in range(RUNS)])
    return times


def finding_times(tab, timed):
    """A first run finds the convention, and the second has it."""
    tab.visit(link(blank(5, 5), settings={"view": "code"}))
    added = {}
    for row in EXPECTED:
        write(tab, sample(row["file"]))
        added[row["file"]] = timed("code-run") - timed("code-run")
    return added


def build_release(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([sys.executable, "build.py"], cwd=folder, capture_output=True, check=True)
    return folder / "_site"


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        with opened(playwright, build_release(Path(scratch, "release"))) as page:
            before = listing_times(*page)
        with opened(playwright, site) as page:
            now, added = listing_times(*page), finding_times(*page)
    print("| Breadth-first listing | Seconds of CPU | In release 1.1 | Ratio |\n|---|--:|--:|--:|")
    for name, new, old in zip(CASES, now, before, strict=True):
        print(f"| {name} | {min(new):.2f} | {min(old):.2f} | {min(new) / min(old):.1f} |")
    print(f"\nThe first Check takes {now[-1][0]:.2f} s; in release 1.1, {before[-1][0]:.2f} s.")
    slowest = max(added, key=added.get)
    print(
        f"Finding the convention adds a median of {median(added.values()):.2f} s of CPU over "
        f"{len(added)} samples, and at most {added[slowest]:.2f} s ({slowest})."
    )
