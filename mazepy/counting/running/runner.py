"""Run a whole count: here, on several cores, or on any executor."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING

from mazepy.counting.census import Census, Part
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.running import plans
from mazepy.counting.running.checkpoint import Checkpoint
from mazepy.counting.running.chunks import forget_frontiers, run_job
from mazepy.counting.running.costs import workers_that_fit
from mazepy.counting.running.schedule import Inputs, Job, LostPieceError, Schedule
from mazepy.counting.running.tally import Tally
from mazepy.errors import MazeError, check_callback
from mazepy.meeting import Rule
from mazepy.messages import msg

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from mazepy.counting.running.folder import Folder

Watch = Callable[[Job, float], None]  # is told, in the worker, how far a job has come
Result = Part | list[bytes] | None  # None if the pieces are in the folder, or were not made

LONGEST_WAIT = 0.1  # seconds for which Ctrl-C may go unanswered
IN_FLIGHT = 256  # jobs handed to an executor and not yet collected
BYTES_IN_FLIGHT = 1 << 30  # of pieces that were sent along with those jobs
MOST_MEMORY = 2 << 30  # bytes: if a lone process would need more, it keeps its cuts on disk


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
    is_plain = workers == 1 and executor is None and checkpoint is None
    plan = plans.plan(rows, cols, method, rule=rule, charts=charts, workers=1 if is_plain else None)
    file = None if checkpoint is None else Checkpoint(checkpoint, plan)
    tally = file.tally if file else Tally(plan)
    plan, pending = tally.plan, tally.pending()
    is_shared = pending and plan.stored and not (is_plain and plan.memory < MOST_MEMORY)
    if executor is None and pending:
        memory = plan.shared_memory if is_shared else plan.memory
        wanted = min(workers, plan.most_jobs if is_shared else len(pending))
        workers = workers_that_fit(plan.rows, plan.cols, memory, wanted)
    with ExitStack() as stack:
        folder = None
        if file:
            file.save()  # An unwritable file is refused now, not after the work.
            stack.callback(file.save)
        if is_shared:
            from mazepy.counting.running.folder import folder_for

            folder = stack.enter_context(folder_for(plan, file.folder if file else None))
        run = _Run(tally, file, folder, progress or ignore)
        if executor is not None:
            run.on(executor)
        elif workers > 1 and pending:
            run.in_processes(workers)
        else:
            run.here()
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


class _Run:
    """Has a schedule's jobs done, and keeps what they make."""

    def __init__(
        self, tally: Tally, file: Checkpoint | None, folder: Folder | None, progress: Progress
    ) -> None:
        self._tally, self._file, self._folder, self._progress = tally, file, folder, progress
        self._schedule = Schedule(tally, folder)
        self._told = -1.0
        self._workers_see_folder = True  # until one of them does not
        self._report()

    def here(self) -> None:
        def watch(job: Job, fraction: float) -> None:
            self._schedule.report(job, fraction)
            self._report()

        try:
            while job := self._schedule.take():
                if inputs := self._inputs(job):
                    self._finish(job, run_job(job, inputs, partial(watch, job)))
        finally:
            forget_frontiers()

    def in_processes(self, workers: int) -> None:
        from mazepy.counting.running.pool import process_pool, report_to_parent

        with process_pool(workers, self._tally.plan.chunks) as (pool, fractions):

            def meanwhile(job: Job) -> None:
                self._schedule.report(job, fractions[job.chunks[0]])

            # It drops the rest itself. Python 3.11 prints an error if a dying pool finds any
            # cancelled.
            self.on(pool, report_to_parent, meanwhile, cancel_rest=False)

    def on(
        self,
        executor: Executor,
        watch: Watch | None = None,
        meanwhile: Callable[[Job], None] = lambda job: None,
        *,
        cancel_rest: bool = True,
    ) -> None:
        from concurrent.futures import FIRST_COMPLETED, wait

        from mazepy.counting.running.interrupts import undisturbed

        running: dict[Future[Result], Job] = {}
        sent: dict[Job, int] = {}  # bytes of pieces
        try:
            while True:
                while len(running) < IN_FLIGHT and sum(sent.values()) < BYTES_IN_FLIGHT:
                    if not (job := self._schedule.take()):
                        break
                    if source := self._source(job):
                        with undisturbed():
                            tag = os.urandom(8)
                            running[executor.submit(_work, job, source, watch, tag)] = job
                        if isinstance(source, Inputs):
                            sent[job] = sum(map(len, [*source.states, *source.counts]))
                if not running:
                    return
                with undisturbed():
                    done = wait(running, LONGEST_WAIT, FIRST_COMPLETED).done
                for future in done:
                    with undisturbed():
                        result = future.result()
                    sent.pop(job := running.pop(future), None)
                    self._finish(job, result)
                for job in running.values():
                    meanwhile(job)
                self._report()
        finally:
            with undisturbed():
                for future in running if cancel_rest else ():
                    future.cancel()

    def _source(self, job: Job) -> Folder | Inputs | None:
        """Say where a worker is to find a job's pieces: in the folder, or sent along with it."""
        if job.stage is not None and self._workers_see_folder:
            return self._folder
        return self._inputs(job)

    def _inputs(self, job: Job) -> Inputs | None:
        """Read a job's pieces. If one is lost, end the job: the schedule has both done again."""
        try:
            return self._schedule.inputs(job)
        except LostPieceError as error:
            self._schedule.give_up(job, *error.args)
            return None

    def _finish(self, job: Job, result: Result) -> None:
        if isinstance(result, Part):
            (self._file or self._tally).add_together(job.chunks, result)
        elif self._folder and result:
            self._folder.make()  # Another process may have ended the count, and cleared up.
            self._folder.put(job.name, result)
        elif self._folder and job.name not in self._folder:
            if self._inputs(job):  # Nothing is lost, so the worker has another disk.
                self._workers_see_folder = False
                self._schedule.finish(job)
            return
        if self._file and job.stage is not None and job.share == 0:
            self._file.save()  # This takes in the chunks that other processes have done.
        self._schedule.finish(job)
        self._report()

    def _report(self) -> None:
        """Tell of each advance. The caller hears 1 only when the count is whole."""
        if (fraction := self._schedule.fraction) > self._told:
            self._told = fraction
            self._progress(fraction)


def _work(job: Job, source: Folder | Inputs, watch: Watch | None, _tag: bytes) -> Result:
    """Do a job in a worker. If it cannot use the folder, the caller does that for it.

    Dask merges equal calls, so without a tag, cancelling one count would cancel the next too.
    """
    if isinstance(source, Inputs):
        return run_job(job, source, partial(watch, job) if watch else ignore)
    try:
        inputs = job.inputs(source)
    except (LostPieceError, MazeError):
        return None
    if not isinstance(result := run_job(job, inputs), Part):
        with suppress(MazeError):
            source.put(job.name, result)
            return None
    return result
