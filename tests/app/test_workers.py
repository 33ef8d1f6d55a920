"""The logic around workers, on stand-ins that run each job when the test says so."""

import asyncio
import functools
import pickle

import pytest

from app import counter as counting
from app.counter import Counter, Machine
from app.editor.edits import blank
from app.pool import Pool, WorkerError
from app.show import projector as projecting
from app.show.projector import Projector
from app.show.shot import Cue, Question
from mazepy import meet
from mazepy.counting import plan

pytestmark = pytest.mark.native  # asyncio.run cannot nest in Pyodide's own loop
MACHINE = Machine(cores=2, spare_bytes=1 << 30)


class StandIn:
    def __init__(self, crew):
        self.alive, self.busy, self.crew = True, False, crew

    async def call(self, job, *arguments, progress=None, **keywords):
        self.busy = True
        await self.crew.turns.acquire()
        self.busy = False
        if self.crew.is_doomed:
            self.stop()
            raise WorkerError("A worker died.")
        self.crew.calls.append(arguments)
        job, arguments, keywords = pickle.loads(pickle.dumps((job, arguments, keywords)))
        return job(*arguments, **keywords, **({"progress": progress} if progress else {}))

    def stop(self):
        self.alive = False


class Crew:
    def __init__(self):
        self.turns, self.is_doomed = asyncio.Semaphore(0), False
        self.calls, self.workers = [], []
        self.pool = Pool(self._spawn)

    def _spawn(self):
        self.workers.append(StandIn(self))
        return self.workers[-1]

    async def allow(self, jobs):
        for _ in range(jobs):
            self.turns.release()
        for _ in range(20):
            await asyncio.sleep(0)


class Store(dict):
    is_full = False

    def put(self, key, text):
        if not self.is_full:
            self[key] = text
        return not self.is_full


def in_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def counter_on(crew, store):
    return Counter(plan(5, 5), crew.pool, MACHINE, store, lambda: None)


@pytest.fixture
def _every_count_is_long(monkeypatch):
    monkeypatch.setattr(counting, "LONG_SECONDS", 0)


@in_loop
async def test_a_count_has_no_total_until_its_last_chunk():
    crew = Crew()
    counter = counter_on(crew, Store())
    counter.start()
    await crew.allow(counter.plan.chunks - 1)
    assert (counter.census, counter.running) == (None, True)
    await crew.allow(2)
    assert (counter.census.meeting, counter.running, len(crew.workers)) == (660_148, False, 2)
    assert meet(await counter.example(13, None)).step == 13


@pytest.mark.usefixtures("_every_count_is_long")
@in_loop
async def test_a_cancelled_count_resumes_in_a_new_page_with_each_chunk_once():
    crew, store = Crew(), Store()
    counter = counter_on(crew, store)
    counter.start()
    await crew.allow(3)
    counter.cancel()
    await crew.allow(0)
    assert not any(worker.alive for worker in crew.workers)
    counter = counter_on(crew, store)
    counter.start()
    await crew.allow(counter.plan.chunks)
    assert sorted(index for _, index in crew.calls) == list(range(counter.plan.chunks))
    assert (counter.census.meeting, store) == (660_148, {"mazepy.count.5x5.sweep": None})


@in_loop
async def test_a_dead_worker_gives_a_message_and_a_retry_gives_the_total():
    crew = Crew()
    counter = counter_on(crew, Store())
    crew.pool.warm_up(3)
    counter.start()
    await crew.allow(2)
    crew.is_doomed = True
    await crew.allow(1)
    assert (counter.census, counter.failed, counter.note) == (None, True, "A worker died.")
    assert not any(worker.alive for worker in crew.workers)
    crew.is_doomed = False
    counter.start()
    await crew.allow(counter.plan.chunks)
    assert counter.census.meeting == 660_148


@pytest.mark.usefixtures("_every_count_is_long")
@in_loop
async def test_bad_storage_is_reported():
    crew, store = Crew(), Store({"mazepy.count.5x5.sweep": "mazepy-checkpoint 1 0 {}"})
    counter = counter_on(crew, store)
    assert "damaged" in counter.note
    store.is_full = True
    counter.start()
    await crew.allow(1)
    assert "full or denied" in counter.note


def test_workers_are_capped_by_cores_and_by_memory():
    sweep = plan(6, 6, "sweep")
    machines = Machine(3, 1 << 32), Machine(64, 1 << 32), Machine(8, 1 << 20)
    assert [machine.workers_for(sweep) for machine in machines] == [3, 8, 1]


def question(side):
    return Question(blank(side, side), ("bfs",), ("right", "right"))


@in_loop
async def test_a_stale_answer_is_dropped():
    crew = Crew()
    projector = Projector(crew.pool, lambda: None)
    projector.want(question(60), Cue())
    await crew.allow(1)
    projector.want(question(61), Cue())
    await crew.allow(1)
    assert projector.shot is None
    projector.want(question(61), Cue())
    await crew.allow(2)
    assert (projector.shot.headline, len(crew.workers)) == ("120 steps", 1)


@in_loop
async def test_a_slow_stale_job_loses_its_worker(monkeypatch):
    monkeypatch.setattr(projecting, "GRACE_SECONDS", 0)
    crew = Crew()
    projector = Projector(crew.pool, lambda: None)
    projector.want(question(60), Cue())
    await crew.allow(0)
    projector.want(question(3), Cue())
    assert projector.shot.headline == "4 steps"
    await crew.allow(0)
    assert not crew.workers[0].alive
