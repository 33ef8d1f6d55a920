"""Runs one count on the pool's workers, and keeps its progress and its result."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.views.count.kept import Kept
from app.workers.pool import Machine, Pool, WorkerError
from mazepy.counting import Part, Plan, Tally
from mazepy.counting.running.runner import run_job
from mazepy.counting.running.schedule import InMemory, Job, PieceStore, Schedule
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, paragraph, sentence

SLOWDOWN = 2.5  # WebAssembly against the native time that a plan states
WORKER_BYTES = 100 << 20  # Python and NumPy, before any work
WORKER_START_SECONDS = 1.5
MOST_WORKERS = 8
MOST_BYTES = 1400 << 20
LONG_SECONDS = 3  # a shorter count is not worth resuming
SAVE_EVERY_SECONDS = 1
PACE_SECONDS = 2  # for which a count runs before its own pace is trusted over the plan's


class Means(NamedTuple):
    """What a count runs on."""

    pool: Pool
    machine: Machine
    kept: Kept
    changed: Callable[[], None]
    new_store: Callable[[], PieceStore] = InMemory  # for the pieces of a long count


def most_workers(plan: Plan, machine: Machine) -> int:
    fitting = (machine.spare_bytes - plan.stored) // (WORKER_BYTES + plan.shared_memory)
    return max(min(machine.cores, MOST_WORKERS, fitting, plan.most_jobs), 1)


def planned_seconds(plan: Plan, machine: Machine) -> float:
    whole = [weight for index, weight in enumerate(plan.weights()) if not plan.is_long(index)]
    return plan.seconds * SLOWDOWN * max(1 / most_workers(plan, machine), *whole)


def check_fits(plan: Plan, machine: Machine) -> None:
    needed = max(plan.shared_memory, plan.stored)  # in a worker, and beside the page
    if needed > min(MOST_BYTES, max(machine.spare_bytes - WORKER_BYTES, WORKER_BYTES)):
        raise MazeError(
            msg(
                "this count needs about {gigabytes:.1f} GB of memory, which is more than this "
                "tab can rely on; use the command line",
                gigabytes=needed / 2**30,
            )
        )


class Counter:
    """One plan's count. `finished` is set only when every chunk is in, and outlasts a recount."""

    def __init__(self, plan: Plan, means: Means) -> None:
        self.finished: Tally | None = None
        self.failed = False
        self.task: asyncio.Task[None] | None = None
        self._means = means
        self._begin(plan)
        self._ending = ""  # why the last run ended early
        self._is_unsaved = False
        self._workers = 0
        self._job_ended = asyncio.Event()
        self._first_news: tuple[float, float] | None = None  # when, and the fraction done then
        self._timed_at = self._saved_at = 0.0
        self._whole_seconds = planned_seconds(plan, means.machine)
        if means.kept.is_damaged(plan):
            self._ending = msg("The saved progress is damaged, so this count starts afresh.")
        self.catch_up()

    @property
    def plan(self) -> Plan:
        return self._tally.plan

    @property
    def running(self) -> bool:
        return self.task is not None

    @property
    def is_paused(self) -> bool:
        return not self.running and 0 < self.secured < 1

    @property
    def secured(self) -> float:
        """The share that cancelling does not lose. A reload keeps only the finished chunks."""
        return self._schedule.secured

    @property
    def fraction(self) -> float:
        return self._schedule.fraction

    @property
    def seconds_left(self) -> float:
        return self._whole_seconds * (1 - self.fraction)

    @property
    def note(self) -> str:
        unsaved = msg("Storage is full or denied, so a reload would lose this count.")
        return paragraph(self._ending, unsaved if self._is_unsaved else "")

    def catch_up(self) -> None:
        """Take in what is stored, which another tab may have added to. A recount ignores it."""
        if self.finished or not (stored := self._means.kept.load(self.plan)):
            return
        if stored.plan == self.plan:
            self._tally.catch_up(stored)
        elif stored.fraction > self.secured and not self.running:
            self._go_on_from(stored)
        if self.secured == 1 and not self.running:
            self.finished = self._tally

    def start(self) -> None:
        """Count, going on from what is kept; or count again."""
        if self.task:
            return
        self.catch_up()
        if self.secured == 1:
            self._begin(self.plan)
        self._ending, self.failed, self._first_news = "", False, None
        self._timed_at = time.monotonic()
        self.task = asyncio.ensure_future(self._run())
        self.task.add_done_callback(self._ended)

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()

    def forget(self) -> None:
        """Drop the progress and the result."""
        self.cancel()
        self._begin(self.plan)
        self.finished = None
        self._ending, self.failed, self._is_unsaved = "", False, False
        self._means.kept.forget(self.plan)

    def _begin(self, plan: Plan) -> None:
        self._store = self._means.new_store()
        self._go_on_from(Tally(plan))

    def _go_on_from(self, tally: Tally) -> None:
        self._tally, self._schedule = tally, Schedule(tally, self._store)

    async def _run(self) -> None:
        try:
            async with asyncio.TaskGroup() as workers:  # one failure stops them all
                self._workers = 1
                workers.create_task(self._work(workers))
        except* (WorkerError, MazeError) as errors:
            self._ending, self.failed = sentence(message_of(errors.exceptions[0])), True

    async def _work(self, workers: asyncio.TaskGroup) -> None:
        """Run jobs on one worker. Once it is going, it calls in one more if that would pay."""
        has_called = False

        def report(job: Job, fraction: float) -> None:
            nonlocal has_called
            self._schedule.report(job, fraction)
            self._advanced()
            if not has_called and self._needs_another_worker():
                has_called, self._workers = True, self._workers + 1
                workers.create_task(self._work(workers))

        with self._means.pool.lease() as worker:
            while job := await self._next_job():
                inputs = self._schedule.inputs(job)
                result = await worker.call(run_job, job, inputs, progress=partial(report, job))
                self._keep(job, result)
                report(job, 1)

    async def _next_job(self) -> Job | None:
        """Wait for a job, as long as the end of another may bring one."""
        while not (job := self._schedule.take()) and self._schedule.running:
            self._job_ended.clear()
            await self._job_ended.wait()
        return job

    def _keep(self, job: Job, result: Part | list[bytes]) -> None:
        if isinstance(result, Part):
            self._tally.add_together(job.chunks, result)
            if self._is_long and time.monotonic() - self._saved_at > self._save_every:
                self._save()
        else:
            self._store.put(job.name, result)
        self._schedule.finish(job)
        self._job_ended.set()

    def _needs_another_worker(self) -> bool:
        return (
            self._workers < most_workers(self.plan, self._means.machine)
            and self.seconds_left > WORKER_START_SECONDS
            and self._schedule.next_job() is not None
        )

    def _advanced(self) -> None:
        when, fraction = self._first_news = self._first_news or (time.monotonic(), self.fraction)
        elapsed, gained = time.monotonic() - when, self.fraction - fraction
        if elapsed > PACE_SECONDS and gained > 0:
            self._whole_seconds = elapsed / gained
        self._means.changed()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.task = None
        if self.secured == 1 or self._is_long:
            self._save()
            self._go_on_from(self._tally)  # without the jobs that were cancelled
        else:
            self._begin(self.plan)
        if self.secured == 1:
            self.finished, self._ending, self.failed = self._tally, "", False
        elif task.cancelled():
            self._ending = msg("Cancelled.")
        # A WebAssembly heap never shrinks, and what felled one worker may hold up the others.
        if self.plan.memory > WORKER_BYTES or self.failed:
            self._means.pool.stop_idle()
        self._means.changed()

    @property
    def _is_long(self) -> bool:
        return self.plan.seconds * SLOWDOWN > LONG_SECONDS

    @property
    def _save_every(self) -> float:
        return SAVE_EVERY_SECONDS if self.plan.method == "sweep" else 0

    def _save(self) -> None:
        self._saved_at = now = time.monotonic()
        self._tally.seconds += now - self._timed_at
        self._timed_at = now
        self.catch_up()
        if self._tally.fraction:
            self._is_unsaved = not self._means.kept.save(self._tally)
