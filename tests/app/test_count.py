import json
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from app.state.session import Session
from app.state.settings import Settings
from app.views.count import CHARTS, METHOD, READING, RESULT, SIZE
from app.views.count import counter as counting
from app.views.count.counter import Counter, Kept, Means, most_workers
from app.views.count.counts import Counts, SizeTable
from app.views.count.examples import Examples, wish_for
from app.workers.jobs import Machine, Pool
from mazepy import meet
from mazepy.counting import count, plan
from mazepy.counting.running import plans
from mazepy.formats.link import pack_text, unpack_text
from mazepy.meeting import Rule
from tests.app.stand_ins import MACHINE, Crew, Store, in_loop
from tests.counting import known
from tests.counting.test_shares import GOLDEN_7X7
from tests.counting.test_tally import GOLDEN_SWEEP
from tests.helpers import drawn

pytestmark = pytest.mark.native  # asyncio.run cannot nest in Pyodide's own loop

MEETINGS_4X6 = 311_294
GOLDEN_RESULT = (
    "HYlJCoBADAT_knMzZBkR3xJyDHgZlFHw-0Yp6IIuF1hB15N5Em"
    "jOth8j28i8GxMWgW5wV2gPuEFrOyxKLmB8r0BWyB-4HPEC"
)


def counter_on(crew, store):
    return Counter(plan(4, 6), Means(crew.pool, MACHINE, Kept(store), lambda: None))


def page(crew, store, machine=MACHINE, **settings):
    session = Session(drawn("SG"), Settings(settings))
    counts = Counts(session, Means(crew.pool, machine, Kept(store), lambda: None))
    counts.update()
    return session, counts


async def run(counts, crew):
    counts.update()
    counts.start(counts.state.chosen)
    await crew.allow(counts.state.chosen.plan.chunks)
    counts.update()


@pytest.fixture
def _every_count_is_long(monkeypatch):
    monkeypatch.setattr(counting, "LONG_SECONDS", 0)
    monkeypatch.setattr(counting, "SAVE_EVERY_SECONDS", 0)


@in_loop
async def test_a_quick_count_uses_one_worker_and_has_no_total_until_its_last_chunk():
    crew = Crew()
    counter = counter_on(crew, Store())
    counter.start()
    await crew.allow(counter.plan.chunks - 1)
    assert (counter.finished, counter.running) == (None, True)
    await crew.allow(1)
    assert (counter.finished.census().meeting, len(crew.workers)) == (MEETINGS_4X6, 1)


@in_loop
async def test_a_long_count_calls_in_a_second_worker_once_the_first_is_going(monkeypatch):
    monkeypatch.setattr(counting, "SLOWDOWN", 10_000)
    crew = Crew()
    counter_on(crew, Store()).start()
    await crew.allow(0)
    assert len(crew.workers) == 1
    for _ in range(4):
        await crew.allow(1)
    assert (len(crew.workers), sorted(job.chunks[0] for job, _ in crew.calls)) == (2, [0, 1, 2, 3])


@pytest.mark.usefixtures("_every_count_is_long")
@in_loop
async def test_a_cancelled_count_resumes_in_a_new_page_and_is_timed_over_both_legs(monkeypatch):
    crew, store, clock = Crew(), Store(), SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(counting, "time", clock)
    now, counter = 100, counter_on(crew, store)
    counter.start()
    now = 107
    await crew.allow(2)
    counter.cancel()
    await crew.allow(0)
    assert (counter.is_paused, any(worker.alive for worker in crew.workers)) == (True, False)
    now, counter = 500, counter_on(crew, store)
    counter.start()
    now = 501
    await crew.allow(2)
    assert sorted(job.chunks[0] for job, _ in crew.calls) == [0, 1, 2, 3]
    kept = counter_on(crew, store).finished
    assert (kept.census().meeting, kept.seconds) == (MEETINGS_4X6, 8)


@pytest.mark.usefixtures("_every_count_is_long")
@in_loop
async def test_a_tab_that_is_behind_never_overwrites_one_that_is_ahead():
    store, crews = Store(), (Crew(), Crew())
    behind, ahead = (counter_on(crew, store) for crew in crews)
    for counter, crew, chunks in (behind, crews[0], 0), (ahead, crews[1], 3):
        counter.start()
        await crew.allow(chunks)
    await crews[0].allow(1)
    behind.cancel()
    await crews[0].allow(0)
    assert Kept(store).load(plan(4, 6)).pending() == [3]
    assert behind.secured == 3 / 4


@in_loop
async def test_a_count_that_the_first_release_paused_resumes():
    crew = Crew()
    _, counts = page(crew, Store({"mazepy.count.4x6.sweep": GOLDEN_SWEEP}), size="4x6")
    assert [entry.percent for entry in counts.state.entries.values()] == [50]
    await run(counts, crew)
    assert (counts.shown.meeting, [job.chunks[0] for job, _ in crew.calls]) == (
        MEETINGS_4X6,
        [1, 3],
    )


@in_loop
async def test_a_count_that_the_second_release_cut_by_cells_resumes_in_two_jobs():
    crew = Crew()
    _, counts = page(crew, Store({"mazepy.count.7x7.frontier": GOLDEN_7X7}), size="7x7")
    await run(counts, crew)
    assert (counts.shown.meeting, len(crew.calls)) == (known.LARGE[7, 7][1], 2)


@in_loop
async def test_workers_share_the_stages_of_a_long_count_and_a_pause_keeps_them(monkeypatch):
    monkeypatch.setattr(plans, "LONG_SECONDS", 0)
    monkeypatch.setattr(counting, "SLOWDOWN", 10_000)
    monkeypatch.setitem(plans._SHARINGS, 4, plans.Sharing(3, 1, 1))
    crew, store = Crew(), Store()
    counter = Counter(plan(4, 6, "frontier"), Means(crew.pool, MACHINE, Kept(store), lambda: None))
    counter.start()
    while counter.secured < 0.3:
        await crew.allow(1)
    counter.cancel()
    await crew.allow(0)
    assert (counter.is_paused, counter.secured >= 0.3, len(crew.workers)) == (True, True, 2)
    counter.start()
    while counter.running:
        await crew.allow(1)
    jobs = [job for job, _ in crew.calls]
    assert len(set(jobs)) == len(jobs) > 100
    assert Kept(store).load(counter.plan).census().meeting == MEETINGS_4X6


def test_the_page_is_told_when_work_begins_to_wait_for_a_worker():
    told = []
    starting = SimpleNamespace(alive=True, ready=False, busy=False)
    pool = Pool(lambda: starting, lambda: told.append(pool.is_starting))
    with pool.lease():
        assert told == [True]


@in_loop
async def test_a_dead_worker_gives_a_message_and_a_retry_gives_the_total():
    crew = Crew()
    counter = counter_on(crew, Store())
    crew.pool.warm_up(3)
    counter.start()
    await crew.allow(2)
    crew.is_doomed = True
    await crew.allow(1)
    assert (counter.finished, counter.failed, counter.note) == (None, True, "A worker died.")
    assert not any(worker.alive for worker in crew.workers)
    crew.is_doomed = False
    counter.start()
    await crew.allow(counter.plan.chunks)
    assert counter.finished.census().meeting == MEETINGS_4X6


@pytest.mark.usefixtures("_every_count_is_long")
@in_loop
async def test_bad_storage_is_reported_even_after_a_cancel():
    crew, store = Crew(), Store({"mazepy.count.4x6.sweep": "mazepy-checkpoint 1 0 {}"})
    counter = counter_on(crew, store)
    assert "damaged" in counter.note
    store.is_full = True
    counter.start()
    await crew.allow(1)
    counter.cancel()
    await crew.allow(0)
    assert counter.note.startswith("Cancelled. Storage is full or denied")


@in_loop
async def test_results_outlast_other_choices_a_cancelled_recount_and_the_page():
    crew, store = Crew(), Store()
    session, counts = page(crew, store, size="4x4")
    await run(counts, crew)
    session.choose(METHOD, "frontier")
    counts.update()
    assert (counts.shown, session.settings[RESULT]) == (None, None)
    await run(counts, crew)
    counts.start(counts.state.chosen)
    counts.cancel()
    await crew.allow(0)
    _, counts = page(crew, store, size="4x4", method="frontier")
    assert (counts.shown, counts.state.shared) == (count(4, 4, "frontier"), None)
    assert [each.method for each in counts.results((4, 4), Rule())] == ["sweep", "frontier"]
    counts.start_over()
    assert list(store) == ["mazepy.count.4x4.sweep"]


@in_loop
async def test_a_shared_result_is_marked_until_it_is_counted_here(monkeypatch):
    crew = Crew()
    session, counts = page(crew, Store(), size="4x4", method="frontier")
    session.choose(CHARTS, True)
    session.choose(READING, Rule(tie="miss"))
    await run(counts, crew)
    link, census = session.settings.texts, counts.shown
    assert (census.meeting, counts.state.shared) == (2_268, None)

    _, quick = page(crew, Store(), **link)
    assert (quick.state.shared, quick.state.chosen.running) == (census, True)
    await run(quick, crew)
    assert (quick.shown, quick.state.shared, quick.state.doubted) == (census, None, None)

    monkeypatch.setattr(counting, "SLOWDOWN", 10_000)
    forged = replace(census, solvable=3_000)
    session, slow = page(crew, Store(), **{**link, "result": RESULT.spell(forged)})
    assert (slow.state.shared, slow.running) == (forged, None)
    await run(slow, crew)
    assert (slow.shown, slow.state.doubted, session.settings[RESULT]) == (census, forged, census)
    session.choose(SIZE, (3, 3))
    slow.update()
    assert (slow.shown, slow.state.doubted) == (None, None)


@in_loop
async def test_a_count_that_was_sent_outlasts_ones_own_and_a_reload(monkeypatch):
    monkeypatch.setattr(counting, "SLOWDOWN", 10_000)
    crew, store, sent = Crew(), Store(), count(4, 4)
    session, counts = page(crew, store, view="count", size="4x4", result=RESULT.spell(sent))
    session.choose(SIZE, (3, 3))
    await run(counts, crew)
    assert session.settings[RESULT] == count(3, 3)
    assert "sent" not in session.settings.for_others().texts
    _, reloaded = page(crew, store, **session.settings.texts)
    assert (reloaded.shown, [*reloaded.state.sent.values()]) == (count(3, 3), [sent])


def test_a_result_as_a_link_holds_it():
    assert RESULT.parse(GOLDEN_RESULT) == count(3, 3, rule=Rule(until="home"))
    assert READING.parse("rl.wait.miss.1") == Rule(("right", "left"), "wait", "miss", True)


@pytest.mark.parametrize("junk", [None, -1, 0.5, "x", [], [[]], [[1, 2, 3]], {}, 10**30])
def test_a_link_with_any_field_of_its_result_spoilt_has_none(junk):
    fields = json.loads(unpack_text(GOLDEN_RESULT))
    spoilt = [[*fields[:at], junk, *fields[at + 1 :]] for at in range(len(fields))]
    if junk is None:
        del spoilt[7]  # a result without charts
    assert {RESULT.parse(pack_text(json.dumps(each))) for each in spoilt} == {None}


@in_loop
async def test_another_example_is_another_maze():
    crew, examples = Crew(), Examples()
    wish = wish_for(count(3, 3), 4, None, None)
    await crew.allow(30)
    mazes = [await examples.next_maze(wish, crew.pool, print) for _ in range(30)]
    assert {meet(maze).step for maze in mazes} == {4}
    assert all(one != other for one, other in pairwise(mazes))


@in_loop
async def test_the_table_counts_what_is_missing_and_stops_at_a_limit():
    crew, table = Crew(), SizeTable()
    session, counts = page(crew, Store(), size="3x3", growing="cols", upto="4")
    await run(counts, crew)
    table.update(session, counts)
    assert ([each.cols for each in table.missing], table.counted) == ([1, 2, 4], [])
    table.fill(counts)
    for _ in range(3):
        await crew.allow(1)
    counts.update()
    table.update(session, counts)
    assert [each.meeting for each in table.counted] == [1, 0, 33, 0]
    session.settings = Settings({"upto": "13"})
    table.update(session, counts)
    assert (len(table.rows), "memory" in table.refusal) == (10, True)


def test_workers_and_sizes_are_capped_by_cores_and_by_memory():
    sweep = plan(6, 6, "sweep")
    machines = Machine(3, 1 << 32), Machine(64, 1 << 32), Machine(8, 1 << 20)
    assert [most_workers(sweep, machine) for machine in machines] == [3, 8, 1]
    refusals = [
        page(Crew(), Store(), Machine(2, 600 << 20), size=size)[1].state.refusal
        for size in ("10x10", "11x11")
    ]
    assert ["GB of memory" in refusal for refusal in refusals] == [False, True]
