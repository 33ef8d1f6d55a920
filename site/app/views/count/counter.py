"""One count: running it on the pool's workers, and keeping it in the browser's storage."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.state.work import Store
from app.views.count import spell_reading
from app.workers.jobs import JobRunner, Machine, Pool, explained
from mazepy.counting import Part, Plan, Tally
from mazepy.counting.running.runner import run_job
from mazepy.counting.running.schedule import InMemory, Job, PieceStore, Schedule
from mazepy.errors import MazeError
from mazepy.meeting import BOOK
from mazepy.messages import msg, paragraph

PREFIX = "mazepy.count."


def key_of(plan: Plan) -> str:
    parts = [f"{PREFIX}{plan.rows}x{plan.cols}", plan.method]
    if plan.rule != BOOK:
        parts.append(spell_reading(plan.rule))
    if plan.charts and plan.method != "sweep":
        parts.append("charts")
    return ".".join(parts)


class Kept:
    """The stored counts, each as its checkpoint. Any tab may change them at any time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, tuple[str, Tally | None]] = {}  # so that a text is parsed only once

    def all(self) -> dict[str, Tally]:
        """Return the counts by key, to look at. To go on with one, `load` it."""
        last_read, self._read = self._read, {}
        for key in self._store.keys_from(PREFIX):
            text = self._store.get(key) or ""
            is_unchanged = key in last_read and last_read[key][0] == text
            self._read[key] = last_read[key] if is_unchanged else (text, _parsed(key, text))
        return {key: tally for key, (_, tally) in self._read.items() if tally}

    def load(self, plan: Plan) -> Tally | None:
        return _parsed(key_of(plan), self._store.get(key_of(plan)) or "")

    def is_damaged(self, plan: Plan) -> bool:
        return self._store.get(key_of(plan)) is not None and self.load(plan) is None

    def save(self, tally: Tally) -> bool:
        """Store a count, unless more of it is stored already. Tell whether the store works."""
        stored = self.load(tally.plan)
        if stored and stored.fraction > tally.fraction:
            return True
        return self._store.put(key_of(tally.plan), tally.dumps())

    def forget(self, plan: Plan) -> None:
        self._store.put(key_of(plan), None)


def _parsed(key: str, text: str) -> Tally | None:
    try:
        tally = Tally.loads(text)
        if tally.fraction == 1:
            tally.census()
    except MazeError:
        return None
    return tally if key_of(tally.plan) == key else None


SLOWDOWN = 2.5  # how many times slower than native Python a worker counts
WORKER_BYTES = 100 << 20  # Python and NumPy, before any work
WORKER_START_SECONDS = 1.5
MOST_WORKERS = 8
MOST_BYTES = 1400 << 20
LONG_SECONDS = 3  # a shorter count is not worth resuming
SAVE_EVERY_SECONDS = 1
PACE_SECONDS = 2  # after this long, the time left is estimated from the speed so far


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
    """One plan's count. `finished` is set once every chunk is done, and stays in a recount."""

    def __init__(self, plan: Plan, means: Means) -> None:
        self.finished: Tally | None = None
        self.failed = False
        self.runner = JobRunner(means.changed)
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
        return self.runner.is_running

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
        """Add what another tab has stored meanwhile. A recount ignores what is stored."""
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
        if self.running:
            return
        self.catch_up()
        if self.secured == 1:
            self._begin(self.plan)
        self._ending, self.failed, self._first_news = "", False, None
        self._timed_at = time.monotonic()
        self.runner.start(self._run, self._ended)

    def cancel(self) -> None:
        self.runner.cancel()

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
        async with asyncio.TaskGroup() as workers:  # one failure stops them all
            self._workers = 1
            workers.create_task(self._work(workers))

    async def _work(self, workers: asyncio.TaskGroup) -> None:
        """Run jobs on one worker. Once it works, add one more worker if that saves time."""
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
        """Return the next job. If there is none, wait: the end of another may make one ready."""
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

    def _ended(self, error: Exception | None) -> None:
        if self.secured == 1 or self._is_long:
            self._save()
            self._go_on_from(self._tally)  # without the jobs that were cancelled
        else:
            self._begin(self.plan)
        if self.secured == 1:
            self.finished, self._ending = self._tally, ""
        elif error:
            self._ending, self.failed = explained(error), True
        else:
            self._ending = msg("Cancelled.")
        # A WebAssembly heap never shrinks, so give a large one back. After a failure, start afresh.
        if self.plan.memory > WORKER_BYTES or self.failed:
            self._means.pool.stop_idle()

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
