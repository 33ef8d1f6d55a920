"""How many wrong solvers the mazes of a check catch. It takes some minutes.

A mutant counts as wrong if it fails on any maze that its task allows: one of the check's own, or
one of thousands of random ones. Those that the check misses are listed on standard error.
"""

import sys

from mazepy.checking.tasks import TASKS, Task
from mazepy.checking.trials import large_mazes, trial_mazes
from tests.checking.mutants import automatic, brute_force_mazes, first_failure, planted

RANDOM_MAZES = 3000
LARGEST = 100  # a side; larger mazes would take most of the time, and have tests of their own
JUDGES = {name: task for name, task in TASKS.items() if name not in ("standard", "meeting")}
# A name, a task, whether only the few mazes are tried, and how many mutants of each sort are made.
CASES = [
    ("default", Task(), False, 200),
    ("corners only", Task(ends="corners"), False, 150),
    ("terrain and diagonals", Task(terrain=True, moves="diagonal"), False, 80),
    ("meeting", TASKS["meeting"], False, 80),
    *((f"{name}, few", task, True, 80) for name, task in JUDGES.items()),
]


def measure(task, few, count, held_out):
    """Return, for each sort of mutant, the numbers caught, wrong and made."""
    tried = trial_mazes(task, few) + list(
        large_mazes(task._replace(most_side=min(task.most_side, LARGEST)))
    )
    others = (trial_mazes(task) if few else []) + brute_force_mazes(task, RANDOM_MAZES)
    for make in (automatic, planted):
        mutants, caught, missed = make(task, count, held_out), 0, 0
        for mutant in mutants:
            if first_failure(mutant, task, tried):
                caught += 1
            elif maze := first_failure(mutant, task, others):
                missed += 1
                print(f"Missed: {mutant.change}, on {maze}", file=sys.stderr, flush=True)
        yield caught, caught + missed, len(mutants)


def main(sets=(False, True), cases=CASES):
    print("| Task | Mutants | Automatic: caught of wrong (made) | Planted |\n|---|---|--:|--:|")
    for held_out in sets:
        for name, task, few, count in cases:
            figures = ["{} of {} ({})".format(*f) for f in measure(task, few, count, held_out)]
            print(
                "", name, "held out" if held_out else "first", *figures, "", sep=" | ", flush=True
            )
