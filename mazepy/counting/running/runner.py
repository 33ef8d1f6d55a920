"""Run a whole count: here, on several cores, or on any executor."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING

from mazepy.counting.census import Census, Part
from mazepy.counting.running import plans
from mazepy.counting.running.checkpoint import resume
from mazepy.counting.running.chunks import Progress, run_chunk
from mazepy.counting.running.tally import Tally
from mazepy.errors import MazeError, check_callback
from mazepy.files import check_path, write_atomically
from mazepy.messages import msg

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Results = Generator[tuple[int, Part], None, None]

SAVE_EVERY = 2.0  # seconds
LONGEST_WAIT = 0.1  # seconds for which Ctrl-C may go unanswered
IN_FLIGHT = 256  # chunks handed to an executor and not yet collected


def count(
    rows: int,
    cols: int,
    method: str | None = None,
    *,
    jobs: int = 1,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Census:
    """Count the grids of one size that are solvable, and those in which the walkers meet.

    `method` is "sweep" or "frontier"; the default is the sweep up to 25 cells. The work runs in
    `jobs` processes, or on `executor`, which is left open. A `checkpoint` file is resumed if it
    exists, and kept up to date. `progress` is called with the fraction that is done.
    """
    plan = plans.plan(rows, cols, method)
    if not (isinstance(jobs, Integral) and jobs >= 1):
        raise MazeError(msg("jobs must be a whole number from 1 up, not {given}", given=repr(jobs)))
    if jobs > 1 and executor is not None:
        raise MazeError(msg("give jobs or an executor, not both"))
    if executor is not None and not hasattr(executor, "submit"):
        raise MazeError(
            msg(
                "the executor must be a concurrent.futures.Executor, not {given}",
                given=repr(executor),
            )
        )
    check_callback(progress)
    report = progress or (lambda fraction: None)
    with _kept(plan, checkpoint) as (tally, keep):
        report(tally.fraction)
        if executor is not None:
            results = _run_on(executor, tally)
        elif (workers := min(jobs, len(tally.pending()))) > 1:
            results = _run_in_processes(workers, tally)
        else:
            results = _run_here(tally, report)
        with closing(results):
            for index, part in results:
                tally.add(index, part)
                keep()
                report(tally.fraction)
    return tally.census()


@contextmanager
def _kept(
    plan: plans.Plan, path: str | os.PathLike[str] | None
) -> Iterator[tuple[Tally, Callable[[], None]]]:
    """Provide the tally, and a function to call after each entry to keep the file in step."""
    if path is None:
        yield Tally(plan), lambda: None
        return
    file = check_path(path)
    tally = resume(file, plan)
    # Ctrl-C can strike in the middle of an entry, so what is saved is the text after a whole one.
    text, saved_at = tally.dumps(), time.monotonic()

    def keep() -> None:
        nonlocal text, saved_at
        text = tally.dumps()
        if plan.method == "frontier" or time.monotonic() - saved_at >= SAVE_EVERY:
            write_atomically(file, text.encode())
            saved_at = time.monotonic()

    write_atomically(file, text.encode())  # An unwritable file is refused now, not after the work.
    try:
        yield tally, keep
    finally:
        write_atomically(file, text.encode())


def _run_here(tally: Tally, report: Progress) -> Results:
    def report_within(fraction: float) -> None:
        report(tally.fraction + fraction * tally.plan.weight(index))

    for index in tally.pending():
        yield index, run_chunk(tally.plan, index, report_within)


def _run_on(executor: Executor, tally: Tally, *, cancel_rest: bool = True) -> Results:
    from concurrent.futures import FIRST_COMPLETED, wait

    from mazepy.counting.running.interrupts import undisturbed

    waiting, tag = iter(tally.pending()), os.urandom(8)
    running: dict[Future[Part], int] = {}
    try:
        while True:
            for index in islice(waiting, IN_FLIGHT - len(running)):
                with undisturbed():
                    running[executor.submit(_run_tagged, tally.plan, index, tag)] = index
            if not running:
                return
            with undisturbed():
                done = wait(running, LONGEST_WAIT, FIRST_COMPLETED).done
            for future in done:
                with undisturbed():
                    part = future.result()
                yield running.pop(future), part
    finally:
        with undisturbed():
            for future in running if cancel_rest else ():
                future.cancel()


def _run_tagged(plan: plans.Plan, index: int, tag: bytes) -> Part:
    """Dask merges equal calls, so without a tag, cancelling one count would cancel the next too."""
    return run_chunk(plan, index)


def _run_in_processes(workers: int, tally: Tally) -> Results:
    from mazepy.counting.running.pool import process_pool

    with process_pool(workers) as pool:
        # It drops the rest itself. Python 3.11 prints an error if a dying pool finds any cancelled.
        yield from _run_on(pool, tally, cancel_rest=False)
