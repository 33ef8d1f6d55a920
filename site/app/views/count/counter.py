"""Runs a count on the pool's workers, and keeps a checkpoint of a long one."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from app.state.storage import Store
from app.workers.pool import Machine, Pool, WorkerError
from mazepy.counting import Census, Plan, Tally, run_chunk
from mazepy.counting.samples import draw
from mazepy.errors import MazeError, message_of
from mazepy.maze import Cell, Maze
from mazepy.messages import msg, sentence

SLOWDOWN = 3  # WebAssembly against the native time that a plan states
WORKER_BYTES = 100 << 20  # Python and NumPy, before any work
WORKER_START_SECONDS = 1.5  # a count that is over sooner gains nothing from a second worker
MOST_WORKERS = 8
MOST_CHUNK_BYTES = 2 << 30
LONG_SECONDS = 3  # a shorter count is not worth a checkpoint
SAVE_EVERY_SECONDS = 1


def workers_for(plan: Plan, machine: Machine) -> int:
    if plan.seconds * SLOWDOWN < WORKER_START_SECONDS:
        return 1
    fitting = machine.spare_bytes // (WORKER_BYTES + plan.memory)
    return max(min(machine.cores, MOST_WORKERS, fitting, plan.chunks), 1)


def _seconds_for(plan: Plan, machine: Machine) -> float:
    longest_chunk = max(plan.weights())
    return plan.seconds * SLOWDOWN * max(1 / workers_for(plan, machine), longest_chunk)


class Counter:
    """One plan's count. `census` is set only when every chunk is in, so it is never partial."""

    def __init__(
        self, plan: Plan, pool: Pool, machine: Machine, store: Store, changed: Callable[[], None]
    ) -> None:
        if plan.memory > MOST_CHUNK_BYTES:
            raise MazeError(msg("this size needs more memory than a tab has; use the command line"))
        self.plan = plan
        self.census: Census | None = None
        self.note = ""  # why the last run ended early, or what is wrong with the checkpoint
        self.failed = False
        self.seconds = 0.0  # that the last run took
        self._pool, self._machine, self._store, self._changed = pool, machine, store, changed
        self._key = f"mazepy.count.{plan.rows}x{plan.cols}.{plan.method}"
        self._task: asyncio.Task[None] | None = None
        self._partial: dict[int, float] = {}  # how far each running chunk is
        self._first_news: tuple[float, float] | None = None  # when, and the fraction done then
        self._saved_at = 0.0
        self._planned_seconds = _seconds_for(plan, machine)
        self._tally = self._restored()

    @property
    def running(self) -> bool:
        return self._task is not None

    @property
    def is_paused(self) -> bool:
        return not (self.running or self.census) and self.fraction > 0

    @property
    def fraction(self) -> float:
        running = sum(self._tally.weights[index] * part for index, part in self._partial.items())
        return self._tally.fraction + running

    @property
    def seconds_left(self) -> float:
        """The plan's estimate at first, then the pace measured since the workers got going."""
        if self._first_news:
            when, fraction = self._first_news
            elapsed, gained = time.monotonic() - when, self.fraction - fraction
            if elapsed > 2 and gained > 0:
                return elapsed / gained * (1 - self.fraction)
        return self._planned_seconds * (1 - self.fraction)

    def start(self) -> None:
        """Count, going on from the checkpoint if there is one."""
        if self._task:
            return
        if self.census:
            self.forget()
        self.note, self.failed, self._first_news = "", False, None
        self._task = asyncio.ensure_future(self._run())
        self._task.add_done_callback(self._ended)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    def forget(self) -> None:
        """Drop all progress."""
        self._tally, self.census, self.note = Tally(self.plan), None, ""
        self._store.put(self._key, None)

    async def example(self, step: int | None, cell: Cell | None) -> Maze:
        """Find a maze that meets at `step`, or on `cell`."""
        chunk = self._tally.chunk_with(step=step, cell=cell)
        if chunk is None:
            raise MazeError(msg("the walkers meet there in no maze of this size"))
        with self._pool.lease() as worker:
            return (await worker.call(draw, self.plan, 1, step, cell, None, [chunk]))[0]

    async def _run(self) -> None:
        began, todo = time.monotonic(), iter(self._tally.pending())
        try:
            async with asyncio.TaskGroup() as lanes:  # one failure stops them all
                for _ in range(workers_for(self.plan, self._machine)):
                    lanes.create_task(self._lane(todo))
            self.census, self.seconds = self._tally.census(), time.monotonic() - began
        except* (WorkerError, MazeError) as errors:
            self.note, self.failed = sentence(message_of(errors.exceptions[0])), True

    async def _lane(self, todo: Iterator[int]) -> None:
        with self._pool.lease() as worker:
            for index in todo:

                def report(fraction: float, index: int = index) -> None:
                    self._partial[index] = fraction
                    self._advanced()

                part = await worker.call(run_chunk, self.plan, index, progress=report)
                self._partial.pop(index, None)
                self._tally.add(index, part)
                if time.monotonic() - self._saved_at > SAVE_EVERY_SECONDS:
                    self._save()
                self._advanced()

    def _advanced(self) -> None:
        self._first_news = self._first_news or (time.monotonic(), self.fraction)
        self._changed()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._task = None
        self._partial.clear()
        if task.cancelled():
            self.note = msg("Cancelled.")
        if self.census:
            self.note = ""
            self._store.put(self._key, None)
        elif self._is_long and self._tally.fraction < 1:
            self._save()
        else:
            self._tally = Tally(self.plan)
        # A WebAssembly heap never shrinks, and what felled one worker may hold up the others.
        if self.plan.memory > WORKER_BYTES or self.failed:
            self._pool.stop_idle()
        self._changed()

    @property
    def _is_long(self) -> bool:
        return self.plan.seconds * SLOWDOWN > LONG_SECONDS

    def _save(self) -> None:
        self._saved_at = time.monotonic()
        if self._is_long and not self._store.put(self._key, self._tally.dumps()):
            self.note = self.note or msg(
                "Storage is full or denied, so a reload would lose this count."
            )

    def _restored(self) -> Tally:
        text = self._store.get(self._key)
        if text is None:
            return Tally(self.plan)
        with suppress(MazeError):
            if (tally := Tally.loads(text)).plan == self.plan:
                return tally
        self.note = msg(
            "The saved progress is damaged or of another count, so this one starts afresh."
        )
        return Tally(self.plan)
