"""How the page does slow work.

A *job* is a coroutine, which a `JobRunner` starts, cancels and sees to its end. A job borrows
workers from the `Pool`. A *task* is a job that shows as a notice, with a Cancel button.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from app.state.session import Action, Notice, Session
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, sentence

Result = TypeVar("Result")
Work = Callable[[], Coroutine[Any, Any, None]]
Load = Callable[[str], Coroutine[Any, Any, None]]  # fetches a view's code, or `ALL_CODE`
OnEnd = Callable[[Exception | None], None]

ALL_CODE = "all"
NEW_MAZE = "maze"  # the kind of task that ends by opening a maze


class WorkerError(Exception):
    """A worker did not start, died or failed. The message is a clause for the user."""


class Worker(Protocol):
    alive: bool
    ready: bool  # its Python has arrived and started
    busy: bool  # a call has not been answered yet

    async def call(
        self,
        function: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        """Run a module-level function. With `progress`, it is given that keyword too."""

    def stop(self) -> None: ...


class Machine(NamedTuple):
    """What the device can spare for workers."""

    cores: int
    spare_bytes: int


class Pool:
    """Lends out workers, and keeps them running in between."""

    def __init__(self, spawn: Callable[[], Worker], changed: Callable[[], None]) -> None:
        self._spawn, self._changed = spawn, changed
        self._idle: list[Worker] = []
        self._lent: list[Worker] = []

    @property
    def is_starting(self) -> bool:
        """Tell whether there is work, but no worker ready to do it yet."""
        return bool(self._lent) and not any(worker.ready for worker in self._lent)

    @contextmanager
    def lease(self) -> Iterator[Worker]:
        """Borrow a worker. If it comes back busy, its job was cancelled, and it is stopped."""
        self._idle = [worker for worker in self._idle if worker.alive]
        worker = self._idle.pop() if self._idle else self._spawn()
        self._lent.append(worker)
        if self.is_starting:
            self._changed()
        try:
            yield worker
        finally:
            self._lent.remove(worker)
            if worker.busy or not worker.alive:
                worker.stop()
            else:
                self._idle.append(worker)

    async def call(
        self,
        function: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        """Make one call, as `Worker.call` does, in any worker."""
        with self.lease() as worker:
            return await worker.call(function, *arguments, progress=progress, **keywords)

    def warm_up(self, count: int) -> None:
        """Start workers ahead of need, until there are `count` in all."""
        self._idle = [worker for worker in self._idle if worker.alive]
        while len(self._idle) + len(self._lent) < count:
            self._idle.insert(0, self._spawn())

    def stop_idle(self) -> None:
        while self._idle:
            self._idle.pop().stop()


def explained(error: Exception) -> str:
    """Return a sentence that tells the user what went wrong."""
    if isinstance(error, MazeError | WorkerError):
        return sentence(message_of(error))
    return msg("That did not work, through a fault in mazepy: {fault}", fault=repr(error))


class JobRunner:
    """Runs one job at a time. When the job ends, in any way, the page is rendered again."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        """A cancelled job still runs for a moment, until it has given back its workers."""
        return self._task is not None

    def start(self, work: Work, on_end: OnEnd) -> None:
        """`on_end` is given the job's error, if it had one. It is not called for a replaced job."""

        def end(error: Exception | None = None) -> None:
            if self._task is task:
                self._task = None
                on_end(error)
                self._changed()

        async def run() -> None:
            try:
                await work()
            except* (MazeError, WorkerError) as errors:
                end(errors.exceptions[0])
            except* Exception as errors:
                end(errors.exceptions[0])
                raise  # so that the console shows where the fault is
            else:
                end()

        self.cancel()
        task = self._task = asyncio.ensure_future(run())
        task.add_done_callback(lambda _: end())  # it may be cancelled before it has begun

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def wait(self) -> None:
        """Return once the job has ended."""
        if self._task:
            await asyncio.wait([self._task])


@dataclass
class _Task:
    label: str
    runner: JobRunner
    openings: int  # how many mazes the session had opened when the task began


class Tasks:
    """The slow things that the user has asked for, such as reading a file: one of each kind."""

    def __init__(self, session: Session, changed: Callable[[], None], load: Load) -> None:
        self._session, self._changed, self._load = session, changed, load
        self._running: dict[str, _Task] = {}

    @property
    def notice(self) -> Notice | None:
        """What to show while the latest task runs."""
        for kind, task in reversed(self._running.items()):
            return Notice("waiting", task.label, Action(msg("Cancel"), partial(self.cancel, kind)))
        return None

    def run(
        self, kind: str, label: str, work: Work, *, is_unasked: bool = False, needs: str = ALL_CODE
    ) -> None:
        """Start a task, in place of any other of its kind. If it fails, a notice says why.

        It first waits for the code that it `needs`. Its label replaces the notice on screen,
        unless the page began it unasked.
        """

        async def load_and_work() -> None:
            await self._load(needs)
            await work()

        def end(error: Exception | None) -> None:
            if self._running.get(kind) is task:
                del self._running[kind]
            if error:
                again = Action(msg("Try again"), partial(self.run, kind, label, work, needs=needs))
                self._session.warn(
                    explained(error), again if isinstance(error, WorkerError) else None
                )

        self.cancel(kind)
        if not is_unasked:
            self._session.notice = None
        task = self._running[kind] = _Task(label, JobRunner(self._changed), self._session.openings)
        task.runner.start(load_and_work, end)

    def is_running(self, kind: str) -> bool:
        return kind in self._running

    def report(self, kind: str, label: str) -> None:
        """Say how far a task has got."""
        if kind in self._running:
            self._running[kind].label = label
            self._changed()

    def cancel(self, kind: str) -> None:
        if kind in self._running:
            self._running.pop(kind).runner.cancel()

    def drop_overtaken(self) -> None:
        """Stop fetching a maze once the user has opened another. An edit does not stop it."""
        task = self._running.get(NEW_MAZE)
        if task and task.openings != self._session.openings:
            self.cancel(NEW_MAZE)
            self._session.tell_briefly(
                msg("The maze that was on its way was dropped for this one.")
            )
