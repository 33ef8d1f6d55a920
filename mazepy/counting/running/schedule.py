"""Which jobs of a count can run now. It needs no NumPy, so the page's own thread can use it.

A short chunk is one job. A long one goes through the engine's stages, forwards and then backwards,
with a job for each share of each stage. They pass pieces to each other through a `PieceStore`.
What is in the store says how far the chunk is, so a store that lasts is a checkpoint.
"""

import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import lru_cache
from typing import NamedTuple, Protocol

from mazepy.counting.running.plans import Plan
from mazepy.counting.running.tally import Tally

PIECES_VERSION = 1
FORWARD_PART = 0.25  # of the time of a long chunk, roughly
AT_ONCE = 2  # long chunks: one has jobs while the other waits for the end of a stage
MOST_UNSAVED = 60  # seconds of work, which a kill would lose
MUCH_STORED = 8 << 30  # bytes: long chunks that store more than this run one after the other


class LostPieceError(Exception):
    """What a job put in a store is missing or damaged. The argument is the job's name."""


class PieceStore(Protocol):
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

    def inputs(self, store: PieceStore) -> Inputs:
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


class _Long:
    """A long chunk on its way through the stages."""

    def __init__(self, whole: Job, store: PieceStore) -> None:
        self.whole, self._store = whole, store
        self.stage, self.is_forward = 0, True
        self.left: list[Job] = []  # of this stage, running or not
        self.go_on()

    @property
    def fraction(self) -> float:
        """How far it is, roughly. The middle stages are the largest."""
        plan, stage = self.whole.plan, self.stage
        sizes = [min(each, plan.stages - each) for each in range(plan.stages)]
        passed = sum(sizes[:stage] if self.is_forward else sizes[stage + 1 :])
        here = sizes[stage] * (1 - len(self.left) / plan.shares)
        low, high = (0, FORWARD_PART) if self.is_forward else (FORWARD_PART, 1)
        return low + (high - low) * (passed + here) / sum(sizes)

    def go_on(self) -> None:
        """Once a stage has no jobs left, find the next one, and drop what is used up."""
        while not self.left:  # Another process may end a stage just as it is found.
            self.stage, self.is_forward = self._next_stage()
            self.left = list(self._lacking(self.stage, self.is_forward))
            if not self.is_forward:
                for stage, is_forward in (self.stage + 1, True), (self.stage + 2, False):
                    for job in self.whole.at(stage, is_forward=is_forward):
                        self._store.drop(job.name)

    def _next_stage(self) -> tuple[int, bool]:
        """Go from the last job to a stage that it lacks, and so on. Lost pieces are thus remade."""
        stage, is_forward = 0, False
        while True:
            needs = [] if is_forward else [(stage + 1, False), (stage, True)]
            lacking = (need for need in (*needs, (stage - 1, True)) if any(self._lacking(*need)))
            if not (first := next(lacking, None)):
                return stage, is_forward
            stage, is_forward = first

    def _lacking(self, stage: int, is_forward: bool) -> Iterator[Job]:
        jobs = self.whole.at(stage, is_forward=is_forward)
        return (job for job in jobs if job.name not in self._store)


def _suits_one_worker(job: Job, workers: int | None) -> bool:
    """Tell whether one of several workers can do a long chunk whole, and keep nobody waiting.

    That is cheaper than in shares, for which every worker must work out the same moves.
    """
    weights = job.plan.weights()
    part = sum(weights[index] for index in job.chunks)
    return 1 < (workers or 0) <= 1 / part and part * job.plan.seconds <= MOST_UNSAVED


class Schedule:
    """Hands out the jobs that a tally still needs, the short chunks first."""

    def __init__(self, tally: Tally, store: PieceStore | None, workers: int | None = None) -> None:
        """With no store, every chunk is done whole. `workers` is their number, if it is known."""
        self.running: set[Job] = set()
        self._tally, self._store = tally, store or InMemory()
        plan, weights = tally.plan, tally.weights
        jobs = [Job(plan, chunks) for chunks in plan.together(tally.pending())]
        long = [_Long(job, self._store) for job in jobs if store and plan.is_long(job.chunks[0])]
        self._long = {
            each.whole.chunks: each
            for each in long
            if each.fraction or not _suits_one_worker(each.whole, workers)
        }
        self._at_once = 1 if plan.stored > MUCH_STORED else AT_ONCE
        whole = [job for job in jobs if job.chunks not in self._long]
        # Of these the longest go first, so that workers end together.
        self._whole = deque(sorted(whole, key=lambda job: -weights[job.chunks[0]]))
        self._reported: dict[Job, float] = {}  # how far each running whole job is

    @property
    def secured(self) -> float:
        """The part of the work that is in the tally or the store: exactly 1 when all of it is."""
        stored = {long.whole: long.fraction for long in self._long.values()}
        return self._tally.fraction + self._weighed(stored)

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
        unfinished = [long for long in self._long.values() if not self._is_counted(long.whole)]
        jobs = (job for long in unfinished[: self._at_once] for job in long.left)
        return next((job for job in jobs if job not in self.running), None)

    def take(self) -> Job | None:
        if job := self.next_job():
            self.running.add(job)
            if job.stage is None:
                self._whole.popleft()
        return job

    def inputs(self, job: Job) -> Inputs:
        return job.inputs(self._store)

    def report(self, job: Job, fraction: float) -> None:
        """Note how far a job that does whole chunks has come."""
        if job.stage is None and job in self.running:
            self._reported[job] = fraction

    def finish(self, job: Job) -> None:
        """Note that a job has ended. A share that put nothing in the store will come again."""
        self.running.remove(job)
        self._reported.pop(job, None)
        if job.stage is not None and not self._is_counted(job):
            self._long[job.chunks].left.remove(job)
            self._long[job.chunks].go_on()

    def give_up(self, job: Job, lost: str) -> None:
        """End a share that could not read the pieces of the job named `lost`."""
        self._store.drop(lost)
        self.finish(job)

    def _weighed(self, fractions: dict[Job, float]) -> float:
        weights = self._tally.weights
        begun = [job for job in fractions if not self._is_counted(job)]
        return 0.999 * sum(fractions[job] * weights[i] for job in begun for i in job.chunks)

    def _is_counted(self, job: Job) -> bool:
        """Another process on the same checkpoint may have done it meanwhile."""
        return any(map(self._tally.has, job.chunks))
