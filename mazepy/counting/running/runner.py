"""Run a whole count: here, on several cores, or on any executor."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING

from mazepy.counting.census import Census, Part
from mazepy.counting.progress import Progress
from mazepy.counting.running import plans
from mazepy.counting.running.checkpoint import Checkpoint
from mazepy.counting.running.chunks import run_chunk
from mazepy.counting.running.costs import workers_that_fit
from mazepy.counting.running.tally import Tally
from mazepy.errors import MazeError, check_callback
from mazepy.meeting import Rule
from mazepy.messages import msg

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Results = Generator[tuple[int, Part], None, None]
Report = Callable[[dict[int, float]], None]  # is told how far each running chunk has come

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
    rule: Rule | None = None,
    charts: bool = False,
) -> Census:
    """Count the grids of one size that are solvable, and those in which the walkers meet.

    `method` is "sweep" or "frontier"; the default is the best for the size and the `rule`. With
    `charts`, the frontier method too sorts the meetings by step and by cell. The work runs in
    `jobs` processes, or on `executor`, which is left open. A `checkpoint` file is resumed if it
    exists, and kept up to date. `progress` is called with the fraction that is done.
    """
    _check_workers(jobs, executor)
    check_callback(progress)
    workers = _usable(jobs)
    in_few_chunks = workers if executor is None and checkpoint is None else None
    plan = plans.plan(rows, cols, method, rule=rule, charts=charts, workers=in_few_chunks)
    file = None if checkpoint is None else Checkpoint(checkpoint, plan)
    tally = file.tally if file else Tally(plan)
    if executor is None and (pending := tally.pending()):
        workers = workers_that_fit(
            plan.rows, plan.cols, tally.plan.memory, min(workers, len(pending))
        )
    report = _reporter(tally, progress)
    if executor is not None:
        results = _run_on(executor, tally)
    elif workers > 1 and tally.pending():
        results = _run_in_processes(workers, tally, report)
    else:
        results = _run_here(tally, report)
    if file:
        file.save()  # An unwritable file is refused now, not after the work.
    try:
        with closing(results):
            report({})
            for index, part in results:
                (file or tally).add(index, part)
                report({})
    finally:
        if file:
            file.save()
    return tally.census()


def _check_workers(jobs: int, executor: Executor | None) -> None:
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


def _usable(jobs: int) -> int:
    if jobs == 1:
        return 1
    from mazepy.counting.running.pool import usable_workers

    return usable_workers(int(jobs))


def _reporter(tally: Tally, progress: Progress | None) -> Report:
    """Tell `progress` of each advance. It hears 1 only when the count is whole."""
    told = -1.0

    def report(running: dict[int, float]) -> None:
        nonlocal told
        unfinished = (tally.weights[i] * part for i, part in running.items() if not tally.has(i))
        fraction = tally.fraction + 0.999 * sum(unfinished)
        if progress and fraction > told:
            progress(told := fraction)

    return report


def _still_to_do(tally: Tally) -> Iterator[int]:
    """The longest go first, so that workers end together. Another process on the same checkpoint
    may do some of them meanwhile.
    """
    longest_first = sorted(tally.pending(), key=lambda index: -tally.weights[index])
    return (index for index in longest_first if not tally.has(index))


def _run_here(tally: Tally, report: Report) -> Results:
    def report_within(fraction: float) -> None:
        report({index: fraction})

    for index in _still_to_do(tally):
        yield index, run_chunk(tally.plan, index, report_within)


def _run_tagged(plan: plans.Plan, index: int, tag: bytes) -> Part:
    """Dask merges equal calls, so without a tag, cancelling one count would cancel the next too."""
    return run_chunk(plan, index)


def _run_on(
    executor: Executor,
    tally: Tally,
    task: Callable[[plans.Plan, int, bytes], Part] = _run_tagged,
    meanwhile: Callable[[Sequence[int]], None] = lambda running: None,
    *,
    cancel_rest: bool = True,
) -> Results:
    from concurrent.futures import FIRST_COMPLETED, wait

    from mazepy.counting.running.interrupts import undisturbed

    waiting, tag = _still_to_do(tally), os.urandom(8)
    running: dict[Future[Part], int] = {}
    try:
        while True:
            for index in islice(waiting, IN_FLIGHT - len(running)):
                with undisturbed():
                    running[executor.submit(task, tally.plan, index, tag)] = index
            if not running:
                return
            with undisturbed():
                done = wait(running, LONGEST_WAIT, FIRST_COMPLETED).done
            for future in done:
                with undisturbed():
                    part = future.result()
                yield running.pop(future), part
            meanwhile(list(running.values()))
    finally:
        with undisturbed():
            for future in running if cancel_rest else ():
                future.cancel()


def _run_in_processes(workers: int, tally: Tally, report: Report) -> Results:
    from mazepy.counting.running.pool import process_pool, run_watched

    with process_pool(workers, tally.plan.chunks) as (pool, fractions):

        def meanwhile(running: Sequence[int]) -> None:
            report({index: fractions[index] for index in running})

        # It drops the rest itself. Python 3.11 prints an error if a dying pool finds any cancelled.
        yield from _run_on(pool, tally, run_watched, meanwhile, cancel_rest=False)
