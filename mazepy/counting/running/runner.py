"""Run a whole count, or one chunk or job of it: here, on several cores, or on any executor."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from numbers import Integral
from types import FrameType
from typing import TYPE_CHECKING, Any

from mazepy.counting.census import Census, Part
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.running import plans
from mazepy.counting.running.checkpoint import Checkpoint
from mazepy.counting.running.plans import Plan, check_chunk, workers_that_fit
from mazepy.counting.running.schedule import AT_ONCE, Inputs, Job, LostPieceError, Schedule
from mazepy.counting.running.tally import Tally
from mazepy.errors import MazeError, check_callback
from mazepy.meeting import Rule
from mazepy.messages import msg

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from mazepy.counting.engine.frontier import Frontier
    from mazepy.counting.puzzle.trails import Lines
    from mazepy.counting.running.folder import Folder

Watch = Callable[[Job, float], None]  # is told, in the worker, how far a job has come
Result = Part | list[bytes] | None  # None if the pieces are in the folder, or were not made

LONGEST_WAIT = 0.1  # seconds for which Ctrl-C may go unanswered
IN_FLIGHT = 256  # jobs handed to an executor and not yet collected
BYTES_IN_FLIGHT = 1 << 30  # of pieces that were sent along with those jobs
MOST_MEMORY = 2 << 30  # bytes: if a lone process would need more, it keeps its cuts on disk

_thread = threading.local()  # holds the frontiers that this thread has used last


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
        run = _Run(tally, file, folder, progress or ignore, None if executor else workers)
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
        self,
        tally: Tally,
        file: Checkpoint | None,
        folder: Folder | None,
        progress: Progress,
        workers: int | None,
    ) -> None:
        self._tally, self._file, self._folder, self._progress = tally, file, folder, progress
        self._schedule = Schedule(tally, folder, workers)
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

        running: dict[Future[Result], Job] = {}
        sent: dict[Job, int] = {}  # bytes of pieces
        try:
            while True:
                while len(running) < IN_FLIGHT and sum(sent.values()) < BYTES_IN_FLIGHT:
                    if not (job := self._schedule.take()):
                        break
                    if source := self._source(job):
                        with _undisturbed():
                            tag = os.urandom(8)
                            running[executor.submit(_work, job, source, watch, tag)] = job
                        if isinstance(source, Inputs):
                            sent[job] = sum(map(len, [*source.states, *source.counts]))
                if not running:
                    return
                with _undisturbed():
                    done = wait(running, LONGEST_WAIT, FIRST_COMPLETED).done
                for future in done:
                    with _undisturbed():
                        result = future.result()
                    sent.pop(job := running.pop(future), None)
                    self._finish(job, result)
                for job in running.values():
                    meanwhile(job)
                self._report()
        finally:
            with _undisturbed():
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


def run_chunk(plan: Plan, index: int, progress: Progress | None = None) -> Part:
    """Count one chunk. A long one calls `progress` with the fraction of it that is done."""
    part = run_job(Job(plan, (check_chunk(plan, index),)), Inputs([]), progress or ignore)
    assert isinstance(part, Part)
    return part


def run_job(job: Job, inputs: Inputs, progress: Progress = ignore) -> Part | list[bytes]:
    """Return the result of the job's chunks, or else pieces for the store."""
    plan = job.plan
    try:
        return _sweep(job, progress) if plan.method == "sweep" else _frontier(job, inputs, progress)
    except MemoryError:
        raise MazeError(
            msg(
                "out of memory: counting {rows}x{cols} takes about {gigabytes:.1f} GB",
                rows=plan.rows,
                cols=plan.cols,
                gigabytes=(plan.memory if job.stage is None else plan.shared_memory) / 2**30,
            )
        ) from None


def forget_frontiers() -> None:
    """Free what this thread keeps from one job to the next."""
    vars(_thread).clear()


def _sweep(job: Job, progress: Progress) -> Part:
    from mazepy.counting.puzzle.sweep import Chunk

    plan, [index] = job.plan, job.chunks
    return Chunk(plan.rows, plan.cols, index, plan.chunks).count(plan.rule, progress)


def _frontier(job: Job, inputs: Inputs, progress: Progress) -> Part | list[bytes]:
    from mazepy.counting.engine.shares import Share
    from mazepy.counting.puzzle.questions import Grids, count_lines, opening_of
    from mazepy.counting.puzzle.trails import MEETINGS, REPEATS

    plan, tasks = job.plan, [job.plan.tasks[index] for index in job.chunks]
    grids, (asked, measure, _) = Grids(plan.rows, plan.cols, plan.rule), tasks[0]
    if asked == "solvable":
        lines = grids.solvable()
    else:
        question = MEETINGS if asked == "meetings" else REPEATS
        lines = grids.meetings(question, measure, [task.group for task in tasks], plan.groups)
    if job.stage is None:
        return grids.part(lines, count_lines(lines, progress))
    frontiers = vars(_thread).setdefault("frontiers", lru_cache(AT_ONCE)(_new_frontier))
    share = Share(frontiers(lines), opening_of(lines), job.stage, inputs.states)
    if job.is_forward:
        return share.forward(plan.shares)
    counts = share.backward(inputs.receipt, inputs.counts)
    return share.handed_back(counts) if job.stage else grids.part(lines, counts)


def _new_frontier(lines: Lines) -> Frontier[Any]:
    """A frontier remembers the moves that it has worked out, so it is kept for the next job."""
    from mazepy.counting.engine.frontier import Frontier
    from mazepy.counting.puzzle.trails import Trails

    return Frontier(Trails(lines))


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Hold Ctrl-C back until the end of the block, which must therefore be brief.

    Executors and their futures take locks. A KeyboardInterrupt at the wrong moment leaves one held,
    and shutting down then waits for it for ever.
    """
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    heard: list[FrameType | None] = []
    signal.signal(signal.SIGINT, lambda _, frame: heard.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            handler(signal.SIGINT, heard[0])
