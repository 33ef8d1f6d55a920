"""Both counting methods against T, the time of a compiled one-grid-at-a-time count of 5x5.

Every count runs on one core in a new process, with nothing stored; importing is not timed.
"""

import os
import subprocess
import sys
import tempfile
import time
from math import inf
from pathlib import Path
from statistics import median

from mazepy import count
from mazepy.meeting import BOOK, READINGS
from tests.counting import known

BASELINE = Path(__file__).with_name("counting_baseline.c")
BASELINE_RUNS = 7  # One run in several takes half as long again, so T is the best of these.
COUNTS = known.SMALL | known.LARGE | known.HUGE
CASES = [  # method, size, runs
    ("sweep", (5, 5), 7),
    ("frontier", (6, 6), 3),
    ("frontier", (7, 7), 3),
    ("frontier", (20, 6), 3),
    ("frontier", (8, 8), 1),
    ("frontier", (9, 9), 1),
]
ONE_COUNT = """
import resource, sys, time
from mazepy.counting import count
from mazepy.counting.puzzle import questions, sweep
began = time.thread_time()  # not the process's: BLAS's threads spin for a while after the import
census = count({size[0]}, {size[1]}, {method!r})
seconds = time.thread_time() - began
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(census.solvable, census.meeting, seconds, peak >> (20 if sys.platform == "darwin" else 10))
"""


def measure(command, size):
    """Run a count, insist on the right answer, and return the figures printed after it."""
    solvable, meeting, *figures = subprocess.check_output(command, text=True).split()
    assert (int(solvable), int(meeting)) == COUNTS[size]
    return [float(figure) for figure in figures]


def report(compiled):
    """Time the baseline beside each size, so that a busy machine slows both alike."""
    print("| Count | CPU seconds | T | In T | Peak memory |\n|---|--:|--:|--:|--:|")
    for method, size, runs in CASES:
        command = [sys.executable, "-c", ONE_COUNT.format(size=size, method=method)]
        [unit] = min(measure([compiled], (5, 5)) for _ in range(BASELINE_RUNS))
        figures = [measure(command, size) for _ in range(runs)]
        seconds, megabytes = map(median, zip(*figures, strict=True))
        times = f"{seconds:.3f} | {unit:.3f} | {seconds / unit:.2f}"
        print(f"| {size[0]}x{size[1]} {method} | {times} | {megabytes:.0f} MB |", flush=True)


def report_readings():
    """Time each reading of 5x5 against the book's, turn by turn, and keep the best of each."""
    best = dict.fromkeys(READINGS, inf)
    for rule in READINGS * 5:
        began = time.process_time()
        count(5, 5, rule=rule)
        best[rule] = min(best[rule], time.process_time() - began)
    slowest = max(best, key=best.get)
    print(
        f"\nThe slowest reading takes {best[slowest] / best[BOOK]:.2f} times the book's: {slowest}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder, "baseline")
        flags = ["-O2", "-DROWS=5", "-DCOLS=5"]
        subprocess.run([os.environ.get("CC", "cc"), *flags, BASELINE, "-o", compiled], check=True)
        report(compiled)
    report_readings()
