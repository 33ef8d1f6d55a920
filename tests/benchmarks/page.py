"""The built page in Chromium: start-up beside stock PyScript, counts, and frames at 1024x1024."""

import gzip
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

import mazepy
from app.editor.edits import blank
from builder.assembly import build
from builder.runtime import PYTHON, fetch_runtime
from tests.browser.hosting import hosted, launch_chromium
from tests.browser.tab import DESKTOP, Tab

RUNS = 5
LOOKING_SECONDS = 5
STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs",
  "files": {"./numpy.zip": "/lib/python%s/site-packages/*"}}'>
import js, numpy
js.document.documentElement.dataset.ready = ""
</script>"""
NOTE_READY = """new MutationObserver(() => {
    const { dataset } = document.documentElement;
    if ("drawn" in dataset) globalThis.drawnAt ??= performance.now();
    if ("ready" in dataset) globalThis.readyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true })"""
WATCH_FRAMES = """() => {
    const seen = globalThis.seen = { frames: 0, paints: 0, longest: 0, began: performance.now() };
    const frame = () => ++seen.frames && seen === globalThis.seen && requestAnimationFrame(frame);
    requestAnimationFrame(frame);
    const context = document.getElementById("board").getContext("2d");
    context.clearRect = (...box) => {
        seen.paints++;
        CanvasRenderingContext2D.prototype.clearRect.apply(context, box);
    };
    new PerformanceObserver((list) => {
        for (const task of list.getEntries()) seen.longest = Math.max(seen.longest, task.duration);
    }).observe({ type: "longtask" });
}"""
TIME_COUNT = """() => new Promise((done) => {
    const began = performance.now(), result = document.getElementById("count-result");
    new MutationObserver(() => result.textContent && done(performance.now() - began))
        .observe(result, { childList: true });
    document.getElementById("count-start").click();
})"""


def stock_site(runtime, folder):
    """The same versions, as they come."""
    shutil.copytree(runtime / "node_modules/pyodide", folder / "pyodide")
    shutil.copytree(runtime / "node_modules/@pyscript/core/dist", folder / "pyscript")
    shutil.copy(next(runtime.glob("numpy-*.whl")), folder / "numpy.zip")
    (folder / "index.html").write_text(STOCK_PAGE % PYTHON)


def start_up(playwright, host):
    """Seconds to a maze, to input and to input after a reload; and the files fetched first."""
    with launch_chromium(playwright) as browser:
        tab = Tab(browser.new_context(**DESKTOP, service_workers="block"), host.url)
        tab.page.add_init_script(NOTE_READY)
        host.requests.clear()
        drawn, cold = tab.visit().page.evaluate("[globalThis.drawnAt ?? readyAt, readyAt]")
        fetched = host.first_files()
        return drawn / 1000, cold / 1000, tab.reload().page.evaluate("readyAt") / 1000, fetched


def first_count(playwright, host):
    """Seconds from the click to the answer, for a new visitor who has looked round first."""
    with launch_chromium(playwright) as browser:
        tab = Tab(browser.new_context(**DESKTOP), host.url)
        tab.page.add_init_script(NOTE_READY)
        start_up = tab.visit().page.evaluate("readyAt")
        tab.page.wait_for_timeout(LOOKING_SECONDS * 1000)
        tab["tab-count"].click()
        expect(tab["count-status"]).not_to_be_empty()
        return tab.page.evaluate(TIME_COUNT) / 1000, start_up / 1000


def compare_start_ups(playwright, hosts):
    runs = [{name: start_up(playwright, host) for name, host in hosts.items()} for _ in range(RUNS)]
    print("| Start-up | Maze drawn, s | Cold, s | Warm, s | Bytes, MB | Gzipped, MB |")
    print("|---|--:|--:|--:|--:|--:|")
    rows = {}
    for name, host in hosts.items():
        files = [(host.folder / (path or "index.html")).read_bytes() for path in runs[0][name][3]]
        sizes = sum(map(len, files)) / 1e6, sum(len(gzip.compress(data)) for data in files) / 1e6
        rows[name] = [*(median(run[name][at] for run in runs) for at in range(3)), *sizes]
    rows["Ratio"] = [ours / stock for ours, stock in zip(*rows.values(), strict=True)]
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")


def time_counts(tab):
    print("\n| Count, warm workers | Page, s | Native on one core, s | Ratio |\n|---|--:|--:|--:|")
    for side, runs in ((5, 7), (6, 3), (7, 1)):
        tab.plan_count(side, side)
        tab.page.evaluate(TIME_COUNT)
        page = median(tab.page.evaluate(TIME_COUNT) for _ in range(runs)) / 1000
        native = median(seconds_to_count(side) for _ in range(runs))
        print(f"| {side}x{side} | {page:.2f} | {native:.2f} | {page / native:.1f} |")


def seconds_to_count(side):
    began = time.perf_counter()
    mazepy.count(side, side)
    return time.perf_counter() - began


def report_frames(tab, title, action):
    tab.page.evaluate(WATCH_FRAMES)
    action()
    seen = tab.page.evaluate("({ ...seen, seconds: (performance.now() - seen.began) / 1000 })")
    rates = " | ".join(f"{seen[name] / seen['seconds']:.0f}" for name in ("frames", "paints"))
    longest = f"{seen['longest']:.0f}" if seen["longest"] else "under 50"
    print(f"| {title} | {rates} | {longest} |", flush=True)


def time_frames(tab):
    def paint():
        with tab.pressed(tab.point(maze, (100, 100))):
            tab.page.mouse.move(*tab.point(maze, (700, 900)), steps=200)

    def answer():
        tab.settle()
        expect(tab["steps"]).not_to_have_text("Working…")

    def play(title):
        tab["scrub"].fill("1000")
        expect(tab["caption"]).to_contain_text("Step 1,000")
        tab["play"].click()
        report_frames(tab, title, lambda: tab.page.wait_for_timeout(4000))

    print("\n| 1024x1024 | Frames a second | New pictures a second | Longest task, ms |")
    print("|---|--:|--:|--:|")
    maze = blank(1024, 1024)  # for where its cells fall
    tab["tab-solve"].click()
    tab.generate(1024, 1024, "random")
    report_frames(tab, "Generating and solving", lambda: expect(tab["steps"]).to_contain_text(","))
    report_frames(tab, "Painting", paint)
    report_frames(tab, "After the stroke", answer)
    tab["undo"].click()
    answer()
    play("Playing breadth-first, 30% walls")
    tab.generate(1024, 1024)
    expect(tab["notice"]).not_to_contain_text("Generating")
    answer()
    play("Playing breadth-first, perfect maze")
    tab["tab-meet"].click()
    expect(tab["outcome"]).to_contain_text("They")
    play("Playing the walkers")


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        ours, stock = Path(scratch, "ours"), Path(scratch, "stock")
        build(ours)
        stock_site(fetch_runtime(), stock)
        with hosted(ours) as host, hosted(stock) as stock_host:
            compare_start_ups(playwright, {"mazepy": host, "Stock, with NumPy": stock_host})
            click, ready = map(
                median, zip(*(first_count(playwright, host) for _ in range(RUNS)), strict=True)
            )
            print(f"\nThe first 5x5 count: {click:.2f} s, or {click / ready:.2f} of the start-up.")
            with launch_chromium(playwright) as browser:
                tab = Tab(browser.new_context(**DESKTOP), host.url).visit()
                time_counts(tab)
                time_frames(tab)
