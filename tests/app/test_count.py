import pytest

from app.views.count import counter as counting
from app.views.count.counter import Counter, workers_for
from app.workers.pool import Machine
from mazepy import meet
from mazepy.counting import plan
from tests.app.stand_ins import MACHINE, Crew, Store, in_loop

pytestmark = pytest.mark.native  # asyncio.run cannot nest in Pyodide's own loop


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
    assert (counter.census.meeting, counter.running, len(crew.workers)) == (660_148, False, 1)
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
    assert (counter.census.meeting, store) == (660_148, {})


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
    assert [workers_for(sweep, machine) for machine in machines] == [3, 8, 1]
