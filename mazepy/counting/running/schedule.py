"""Which jobs of a count can run now. It needs no NumPy, so the page's own thread can use it.

A short chunk is one job. A long one goes through the engine's stages, forwards and then backwards,
with a job for each share of each stage. Those jobs pass pieces to each other through a `Store`.
What is in the store says how far the chunk is, so a store that lasts is a checkpoint.
"""

import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, Protocol

from mazepy.counting.running.plans import Plan
from mazepy.counting.running.tally import Tally

PIECES_VERSION = 1
FORWARD_PART = 0.25  # of the time of a long chunk, roughly
AT_ONCE = 2  # long chunks: one has jobs while the other waits for the end of a stage
MUCH_STORED = 8 << 30  # bytes: long chunks that store more than this run one after the other


class LostPieceError(Exception):
    """What a job put in a store is missing or damaged. The argument is the job's name."""


class Store(Protocol):
    """Keeps the pieces that each job made, under the job's name."""

    def __contains__(self, name: str) -> bool: ...

    def put(self, name: str, pieces: Sequence[bytes]) -> None: ...

    def piece(self, name: str, index: int) -> bytes: ...

    def drop(self, name: str) -> None: ...


class InMemory:
    """A store that ends with its process."""

    def __init__(self) -> None:
        self._pieces: dict[str, Sequence[bytes]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._pieces

    def put(self, name: str, pieces: Sequence[bytes]) -> None:
        self._pieces[name] = pieces

    def piece(self, name: str, index: int) -> bytes:
        return self._pieces[name][index]

    def drop(self, name: str) -> None:
        self._pieces.pop(name, None)


class Inputs(NamedTuple):
    """The pieces that a job needs. Only one that goes backwards has a receipt and counts."""

    states: Sequence[bytes]
    receipt: bytes = b""
    counts: Sequence[bytes] = ()


class Job(NamedTuple):
    """Chunks of one question, counted as one: all of the work, or one share of one stage."""

    plan: Plan
    chunks: tuple[int, ...]
    stage: int | None = None
    is_forward: bool = False
    share: int = 0

    @property
    def name(self) -> str:
        count = _name_of(self.plan, self.chunks, self.plan.shares)
        return f"{count}-{'forward' if self.is_forward else 'backward'}-{self.stage}-{self.share}"

    def at(self, stage: int, *, is_forward: bool) -> Iterator["Job"]:
        """Yield the jobs of a stage. The first stage has one state, and so one share."""
        if 0 <= stage < self.plan.stages:
            for share in range(self.plan.shares if stage else 1):
                yield Job(self.plan, self.chunks, stage, is_forward, share)

    def inputs(self, store: Store) -> Inputs:
        if self.stage is None:
            return Inputs([])
        before = self.at(self.stage - 1, is_forward=True)
        states = [store.piece(job.name, self.share) for job in before]
        if self.is_forward:
            return Inputs(states)
        after = self.at(self.stage + 1, is_forward=False)
        counts = [store.piece(job.name, self.share) for job in after]
        return Inputs(states, store.piece(self._replace(is_forward=True).name, len(counts)), counts)


@lru_cache
def _name_of(plan: Plan, chunks: tuple[int, ...], shares: int) -> str:
    """Name a count, so that the pieces of another are never taken for its own."""
    checksum = zlib.crc32(repr((astuple(plan), chunks, shares)).encode())
    return f"v{PIECES_VERSION}-{checksum:08x}"


class Schedule:
    """Hands out the jobs that a tally still needs, the short chunks first."""

    def __init__(self, tally: Tally, store: Store | None) -> None:
        """With no store, every chunk is done whole."""
        self.running: set[Job] = set()
        self._tally, self._store = tally, store or InMemory()
        plan, weights = tally.plan, tally.weights
        jobs = [Job(plan, chunks) for chunks in plan.together(tally.pending())]
        self._long = [job for job in jobs if store and plan.is_long(job.chunks[0])]
        whole = [job for job in jobs if job not in self._long]
        # Of these the longest go first, so that workers end together.
        self._whole = deque(sorted(whole, key=lambda job: -weights[job.chunks[0]]))
        self._reported: dict[Job, float] = {}  # how far each running whole job is
        self._stored: dict[Job, float] = {}  # how far the store has each long one
        for long in self._long:
            self._jobs_left(long)

    @property
    def secured(self) -> float:
        """The part of the work that is in the tally or the store: exactly 1 when all of it is."""
        return self._tally.fraction + self._weighed(self._stored)

    @property
    def fraction(self) -> float:
        """The same, with the work of the running jobs."""
        return self.secured + self._weighed(self._reported)

    def next_job(self) -> Job | None:
        """Return a job that could start now, if there is one. Start it with `take`."""
        while self._whole and self._is_counted(self._whole[0]):
            self._whole.popleft()
        if self._whole:
            return self._whole[0]
        at_once = 1 if self._tally.plan.stored > MUCH_STORED else AT_ONCE
        for long in [job for job in self._long if not self._is_counted(job)][:at_once]:
            for job in self._jobs_left(long):
                if job not in self.running:
                    return job
        return None

    def take(self) -> Job | None:
        if job := self.next_job():
            self.running.add(job)
            if job.stage is None:
                self._whole.popleft()
        return job

    def inputs(self, job: Job) -> Inputs:
        return job.inputs(self._store)

    def take_back(self, job: Job, lost: str) -> None:
        """Give up a share for now, and have the job named `lost` done again."""
        self.running.remove(job)
        self._store.drop(lost)

    def report(self, job: Job, fraction: float) -> None:
        """Note how far a job that does whole chunks has come."""
        if job.stage is None and job in self.running:
            self._reported[job] = fraction

    def finish(self, job: Job) -> None:
        """Note that a job's result is in the tally or the store, and drop what it has used up."""
        self.running.remove(job)
        self._reported.pop(job, None)
        if job.stage is None or job.is_forward:
            return
        if self._is_counted(job) or self._is_done(job.at(job.stage, is_forward=False)):
            forward = job.at(job.stage, is_forward=True)
            for used in chain(forward, job.at(job.stage + 1, is_forward=False)):
                self._store.drop(used.name)

    def _weighed(self, fractions: dict[Job, float]) -> float:
        weights = self._tally.weights
        begun = [job for job in fractions if not self._is_counted(job)]
        return 0.999 * sum(fractions[job] * weights[i] for job in begun for i in job.chunks)

    def _is_counted(self, job: Job) -> bool:
        """Another process on the same checkpoint may have done it meanwhile."""
        return any(map(self._tally.has, job.chunks))

    def _is_done(self, jobs: Iterable[Job]) -> bool:
        return all(job not in self.running and job.name in self._store for job in jobs)

    def _jobs_left(self, long: Job) -> list[Job]:
        """Return what is left of the stage that a long chunk is in, and note how far it is."""
        left: list[Job] = []
        while not left:  # Another process may end the stage just now.
            stage, is_forward = self._next_stage(long)
            jobs = list(long.at(stage, is_forward=is_forward))
            left = [job for job in jobs if not self._is_done([job])]
        done = 1 - len(left) / len(jobs)
        self._stored[long] = _progress(stage, is_forward, done, long.plan.stages)
        return left

    def _next_stage(self, long: Job) -> tuple[int, bool]:
        """Go from the last job to a stage that it lacks, and so on. Lost pieces are thus remade."""
        stage, is_forward = 0, False
        while True:
            needs = [] if is_forward else [(stage + 1, False), (stage, True)]
            for other, way in *needs, (stage - 1, True):
                if not self._is_done(long.at(other, is_forward=way)):
                    stage, is_forward = other, way
                    break
            else:
                return stage, is_forward


def _progress(stage: int, is_forward: bool, done: float, stages: int) -> float:
    """Return how far a chunk is, with so much of a stage done. Middle stages are the largest."""
    sizes = [min(each, stages - each) for each in range(stages)]
    passed = sum(sizes[:stage] if is_forward else sizes[stage + 1 :]) + done * sizes[stage]
    low, high = (0, FORWARD_PART) if is_forward else (FORWARD_PART, 1)
    return low + (high - low) * passed / sum(sizes)
