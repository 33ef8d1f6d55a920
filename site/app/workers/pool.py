"""Lends out workers, and keeps them warm in between."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

Result = TypeVar("Result")


class WorkerError(Exception):
    """A worker did not start, died or failed. The message is a clause for the user."""


class Worker(Protocol):
    alive: bool
    ready: bool  # its Python has arrived and started
    busy: bool  # a job was sent and has not answered

    async def call(
        self,
        job: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        """Run a module-level function. With `progress`, the job is given that keyword too."""

    def stop(self) -> None: ...


class Machine(NamedTuple):
    """What the device can spare for workers."""

    cores: int
    spare_bytes: int


class Pool:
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
        """Borrow a worker. One that comes back in mid-job was cancelled, and is stopped."""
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

    async def call(self, job: Callable[..., Result], *arguments: object) -> Result:
        """Run one job in any worker."""
        with self.lease() as worker:
            return await worker.call(job, *arguments)

    def warm_up(self, count: int) -> None:
        """Start workers ahead of need, until there are `count` in all."""
        self._idle = [worker for worker in self._idle if worker.alive]
        while len(self._idle) + len(self._lent) < count:
            self._idle.insert(0, self._spawn())

    def stop_idle(self) -> None:
        while self._idle:
            self._idle.pop().stop()
