"""The Code view in Chromium: from a button to its result on a warm page, beside start-up."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from app.editor.edits import blank
from builder.assembly import build
from mazepy import generate, link
from tests.browser.hosting import hosted, launch_chromium
from tests.browser.tab import DESKTOP, METERED, Tab

RUNS = 4
TIME_BUTTON = """async (name) => {
    const began = performance.now(), frame = () => new Promise(requestAnimationFrame);
    document.getElementById(name).click();
    do await frame().then(frame); while (!document.getElementById("code-stop").hidden);
    return (performance.now() - began) / 1000;
}"""


def main():
    cases = {
        "Run, 41x41 backtracker": ("code-run", generate(41, 41, seed=1)),
        "Run, 41x41 open room": ("code-run", blank(41, 41)),
        "Check, to a pass": ("code-check", blank(41, 41)),
    }
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        with hosted(site) as host, launch_chromium(playwright) as browser:
            context = browser.new_context(**DESKTOP, service_workers="block")
            context.add_init_script(METERED)
            tab, browser_itself = Tab(context, host.url), browser.new_browser_cdp_session()

            def cpu_seconds():
                found = browser_itself.send("SystemInfo.getProcessInfo")["processInfo"]
                return sum(each["cpuTime"] for each in found if each["type"] == "renderer")

            def timed(button):
                before = cpu_seconds()
                return tab.page.evaluate(TIME_BUTTON, button), cpu_seconds() - before

            tab.visit()
            print(f"The page's start-up takes {cpu_seconds():.1f} s of CPU.\n")
            print("| Breadth-first listing | Seconds | Seconds of CPU | |\n|---|--:|--:|---|")
            for name, (button, maze) in cases.items():
                tab.visit(link(maze, settings={"view": "code"}))
                tab.page.wait_for_selector(".cm-content")
                seconds, cpu = min(timed(button) for _ in range(RUNS))
                print(f"| {name} | {seconds:.2f} | {cpu:.2f} | {tab['caption'].text_content()} |")
