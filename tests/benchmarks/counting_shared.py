"""10x10 shared out in every way, against one plain process. It needs two idle cores for 9 minutes.

Every native count runs in a new process. Its CPU time includes that of all its workers, and of
Dask's scheduler. Its wall time does not include starting the cluster.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from mazepy.counting import Part, Tally, count, plan
from mazepy.counting.running import plans
from mazepy.counting.running.runner import forget_frontiers, run_job
from mazepy.counting.running.schedule import InMemory, Schedule
from tests.counting import known
from tests.counting.test_runner import local_cluster

SIDE = 10
WAYS = {
    "plain": "One plain process",
    "jobs": "`jobs=2`, with a checkpoint",
    "dask": "Two local Dask workers, with a checkpoint",
    "dask-untrimmed": "The same, without Dask's trimming of memory",
}
UNTRIMMED = {"distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None}


def count_in(way, folder):
    with ExitStack() as stack:
        options = {} if way == "plain" else {"checkpoint": Path(folder, "count.txt")}
        if way == "jobs":
            options["jobs"] = 2
        if way.startswith("dask"):
            from dask import config
            from distributed import Client

            stack.enter_context(config.set({} if way == "dask" else UNTRIMMED))
            cluster = stack.enter_context(local_cluster(folder))
            options["executor"] = stack.enter_context(Client(cluster)).get_executor()
        began = time.perf_counter()
        census = count(SIDE, SIDE, **options)
        print(time.perf_counter() - began)
    assert (census.solvable, census.meeting) == (known.LARGE | known.HUGE)[SIDE, SIDE]


def measure(way):
    """Return the wall seconds, the CPU seconds, and the megabytes of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", __name__, way, folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            output = process.stdout.read()
            _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = used.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    return float(output), used.ru_utime + used.ru_stime, megabytes


def seconds_in_a_tab():
    from playwright.sync_api import sync_playwright

    from builder.assembly import build
    from tests.benchmarks.page import TIME_COUNT
    from tests.browser.hosting import hosted, launch_chromium
    from tests.browser.tab import DESKTOP, Tab

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(site := Path(scratch, "site"))
        with hosted(site) as host, launch_chromium(playwright) as browser:
            tab = Tab(browser.new_context(**DESKTOP), host.url).visit()
            tab.plan_count(SIDE, SIDE)
            seconds = tab.page.evaluate(TIME_COUNT) / 1000
            meeting = (known.LARGE | known.HUGE)[SIDE, SIDE][1]
            assert f"{meeting:,}" in tab["count-result"].text_content()
            return seconds


def work_of(side):
    """Do the jobs one at a time. The critical path is the longest job of every stage in turn."""
    tally, store = Tally(plan(side, side)), InMemory()
    schedule, stages, moved, most = Schedule(tally, store), defaultdict(list), 0, 0
    while job := schedule.take():
        began, inputs = time.process_time(), schedule.inputs(job)
        if isinstance(result := run_job(job, inputs), Part):
            tally.add_together(job.chunks, result)
        else:
            store.put(job.name, result)
            moved += sum(map(len, result))
        if job.stage is not None:
            stages[job._replace(share=0)].append(time.process_time() - began)
        moved += sum(map(len, [*inputs.states, inputs.receipt, *inputs.counts]))
        most = max(most, sum(len(piece) for each in store._pieces.values() for piece in each))
        schedule.finish(job)
    forget_frontiers()
    assert tally.census().meeting == (known.LARGE | known.HUGE)[side, side][1]
    path = max(sum(max(stages[s]) for s in stages if s.chunks == (i,)) for i in (1, 2))
    work, longest = sum(map(sum, stages.values())), max(map(max, stages.values()))
    times = f"{work:.1f} | {longest:.2f} | {path:.1f}"
    return f"| {side}x{side} | {tally.plan.shares} | {times} | {moved >> 20} | {most >> 20} |"


def report_work(sides):
    print(
        "| Size | Shares | Work, s | Longest job, s | Critical path, s | Moved, MB | Stored, MB |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    with patch.object(plans, "LONG_SECONDS", 0):
        for side in sides:
            print(work_of(side), flush=True)


def main():
    print(f"| {SIDE}x{SIDE} | Seconds | Speed-up | CPU seconds | CPU ratio | Largest process |")
    print("|---|--:|--:|--:|--:|--:|")
    for way, name in WAYS.items():
        wall, cpu, megabytes = measure(way)
        if way == "plain":
            plain_wall, plain_cpu = wall, cpu
        times = f"{wall:.0f} | {plain_wall / wall:.2f} | {cpu:.0f} | {cpu / plain_cpu:.2f}"
        print(f"| {name} | {times} | {megabytes} MB |", flush=True)
    wall = seconds_in_a_tab()
    print(
        f"\nA Chromium tab takes {wall:.0f} s: {wall / plain_wall:.1f} times the plain process.\n"
    )
    report_work(range(8, SIDE + 1))


if __name__ == "__main__":
    count_in(*sys.argv[1:])
