"""Long counts, which go stage by stage. Here small sizes are treated as long."""

import errno
import os
import random
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import Executor, Future
from dataclasses import replace
from types import SimpleNamespace

import pytest

from mazepy import MazeError
from mazepy.counting import Tally, count, plan
from mazepy.counting.engine import balance, stages
from mazepy.counting.running import folder, plans, runner
from mazepy.counting.running.folder import Folder
from mazepy.counting.running.schedule import InMemory, Schedule
from mazepy.meeting import Rule
from tests.counting import known
from tests.counting.test_runner import interrupt_past

MEETINGS_5X5 = 660_148
JOBS_5X5 = 1 + 2 * 2 * (1 + 9 * 3)  # solvable, and two questions there and back in ten stages

# Version 2, cut by the cell of the meeting, as the second release cut 10x10. It wrote both.
GOLDEN_7X7 = (
    "mazepy-checkpoint 2 cc4bed1c\n"
    '{"rows":7,"cols":7,"method":"frontier","rule":{"hands":["right","right"],"until":"either",'
    '"tie":"meet","passing":false},"charts":false,"groups":12,"split":"solvable-meetings-repeats",'
    '"chunks":25,"done":"1000327","seconds":0.0,"total":{"grids":562949953421312,'
    '"solvable":9009490924794,"meeting":392890804544,"by_step":[],"by_cell":[]},'
    '"step_chunks":[],"cell_chunks":[]}\n'
)
GOLDEN_10X10 = (
    "mazepy-checkpoint 2 ca49ad1e\n"
    '{"rows":10,"cols":10,"method":"frontier","rule":{"hands":["right","right"],"until":"eith'
    'er","tie":"meet","passing":false},"charts":false,"groups":12,"split":"solvable-meetings-'
    'repeats","chunks":25,"done":"13","seconds":0.0,"total":{"grids":126765060022822940149670'
    '3205376,"solvable":6939491897974410047045467672,"meeting":36088361059333670551367250,"by'
    '_step":[],"by_cell":[]},"step_chunks":[],"cell_chunks":[]}\n'
)


@pytest.fixture(autouse=True)
def _small_is_long(monkeypatch):
    monkeypatch.setattr(plans, "LONG_SECONDS", 0)
    for side in 3, 4, 5:
        monkeypatch.setitem(plans._SHARINGS, side, plans.Sharing(3, 1, 1))


@pytest.fixture
def jobs(monkeypatch):
    """The jobs that this process has done."""
    done, run_job = [], runner.run_job

    def recording(job, *arguments):
        result = run_job(job, *arguments)
        done.append(job)
        return result

    monkeypatch.setattr(runner, "run_job", recording)
    return done


class Eager(Executor):
    def submit(self, task, *arguments):
        future = Future()
        future.set_result(task(*arguments))
        return future


def five(path, **options):
    return count(5, 5, "frontier", checkpoint=path, **options).meeting


def paused(path, fraction, size=(5, 5), **options):
    """Begin a count, and return the files of its pieces."""
    with pytest.raises(KeyboardInterrupt):
        count(*size, "frontier", checkpoint=path, progress=interrupt_past(fraction), **options)
    return sorted(path.with_name(f"{path.name}.mazepy-cuts").iterdir())


@pytest.mark.parametrize(("size", "rule"), [((4, 4), Rule(until="home")), ((3, 5), Rule())])
@pytest.mark.heavy
def test_shares_give_the_charts_of_the_sweep(monkeypatch, jobs, size, rule):
    monkeypatch.setattr(stages, "BLOCK", 20)
    census = count(*size, "frontier", rule=rule, charts=True, executor=Eager())
    assert len(set(jobs)) == len(jobs) > 100
    assert replace(census, method="sweep") == count(*size, "sweep", rule=rule)


@pytest.mark.parametrize(
    ("side", "workers", "whole"),
    [(10, 2, [0, 1]), (10, 3, [0]), (10, 1, [0]), (10, None, [0]), (11, 2, [0])],
)
def test_a_question_is_done_whole_only_if_it_is_brief_and_nobody_waits(side, workers, whole):
    schedule = Schedule(Tally(plan(side, side)), InMemory(), workers)
    first_jobs = iter(schedule.take, None)
    assert sorted(job.chunks[0] for job in first_jobs if job.stage is None) == whole


def test_a_question_that_was_begun_in_shares_goes_on_in_shares(tmp_path):
    paused(tmp_path / "c", 0.3)
    tally = Tally.loads((tmp_path / "c").read_text())
    schedule = Schedule(tally, Folder(tmp_path / "c.mazepy-cuts"), workers=2)
    assert (schedule.secured >= 0.3, schedule.take().stage is None) == (True, False)


def test_numbers_of_many_digits_cross_the_cuts(monkeypatch):
    monkeypatch.setattr(balance, "DIGIT_BITS", 3)
    monkeypatch.setattr(balance, "CARRY_BITS", 5)
    assert count(5, 5, "frontier", executor=Eager()).meeting == MEETINGS_5X5


def test_a_count_that_is_stopped_again_and_again_does_each_job_once(tmp_path, jobs):
    most_files = max(len(paused(tmp_path / "c", tenths / 10)) for tenths in range(1, 10))
    seen = []
    assert five(tmp_path / "c", progress=seen.append) == MEETINGS_5X5
    assert len(set(jobs)) == len(jobs) == JOBS_5X5
    assert (seen[0] >= 0.9, seen[-1], sorted(seen)) == (True, 1, seen)
    assert 10 < most_files <= 12 * 3  # the forward cuts of one question, and two of counts
    assert list(tmp_path.iterdir()) == [tmp_path / "c"]


@pytest.mark.parametrize("executor", [None, Eager()])
@pytest.mark.heavy
@pytest.mark.native
def test_a_full_disk_loses_nothing_that_was_saved(tmp_path, monkeypatch, jobs, executor):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved = {file: file.read_bytes() for file in [*paused(tmp_path / "c", 0.3), tmp_path / "c"]}
    before = set(jobs)
    with monkeypatch.context() as full, pytest.raises(MazeError, match="no space left"):
        five(tmp_path / "c", executor=executor, progress=lambda _: full.setattr(os, "fsync", fail))
    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == saved
    jobs.clear()
    assert five(tmp_path / "c") == MEETINGS_5X5
    assert len(jobs) == JOBS_5X5 - len(before)


def test_too_small_a_disk_is_refused_before_any_work(tmp_path, monkeypatch, jobs):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**30))
    with pytest.raises(MazeError, match=r"12x12 needs about \d+\.\d GB on the disk .* 1\.0 GB is"):
        count(12, 12, executor=Eager())
    assert jobs == []


@pytest.mark.parametrize("executor", [None, Eager()])
@pytest.mark.parametrize("harm", ["flip", "cut off", "zero", "delete", "swap"])
@pytest.mark.heavy
@pytest.mark.native
def test_damaged_pieces_are_made_again(tmp_path, harm, executor):
    files, dice = paused(tmp_path / "c", 0.3), random.Random(harm)
    for file in files[::4]:
        data = bytearray(file.read_bytes())
        data[dice.randrange(len(data))] ^= harm == "flip"
        others = {"cut off": data[:-9], "zero": bytes(len(data)), "swap": files[1].read_bytes()}
        file.write_bytes(others.get(harm, data))
        if harm == "delete":
            file.unlink()
    assert five(tmp_path / "c", executor=executor) == MEETINGS_5X5


@pytest.mark.heavy
@pytest.mark.native
def test_the_pieces_of_another_count_are_not_used(tmp_path):
    paused(tmp_path / "c", 0.4, rule=Rule(until="home"))
    (tmp_path / "c").unlink()
    assert five(tmp_path / "c") == MEETINGS_5X5


@pytest.mark.parametrize("other_goes_to", [0.4, 0.7, None])
@pytest.mark.heavy
@pytest.mark.native
def test_two_counts_on_one_checkpoint_build_on_each_other(tmp_path, jobs, other_goes_to):
    waiting = [other_goes_to]

    def overtaken(fraction):
        if fraction > 0.2 and waiting:
            paused(tmp_path / "c", other_goes_to) if waiting.pop() else five(tmp_path / "c")

    assert five(tmp_path / "c", progress=overtaken) == MEETINGS_5X5
    assert len(jobs) <= JOBS_5X5 + 3  # It may do the rest of one stage again.


@pytest.mark.parametrize("has_same_path", [False, True])
@pytest.mark.heavy
@pytest.mark.native
def test_workers_with_disks_of_their_own_are_sent_their_pieces(tmp_path, jobs, has_same_path):
    class Elsewhere(Eager):
        def submit(self, task, job, source, *rest):
            source = Folder(tmp_path / "theirs") if isinstance(source, Folder) else source
            return super().submit(task, job, source, *rest)

    if has_same_path:
        (tmp_path / "theirs").mkdir()
    assert five(tmp_path / "c", executor=Elsewhere()) == MEETINGS_5X5
    assert len(jobs) <= JOBS_5X5 + 2


@pytest.mark.parametrize("long_seconds", [0, 10])
@pytest.mark.heavy
def test_the_cells_that_an_old_checkpoint_lacks_are_counted_as_one(
    tmp_path, monkeypatch, jobs, long_seconds
):
    monkeypatch.setattr(plans, "LONG_SECONDS", long_seconds)
    (tmp_path / "c").write_text(GOLDEN_7X7)
    assert count(7, 7, checkpoint=tmp_path / "c").meeting == known.LARGE[7, 7][1]
    assert {job.chunks for job in jobs} == {(3, 7, *range(11, 24, 2)), (4, 6, *range(10, 23, 2))}
    assert Tally.loads((tmp_path / "c").read_text()).pending() == []


def test_an_old_10x10_checkpoint_keeps_its_finished_chunks():
    tally = Tally.loads(GOLDEN_10X10)
    assert tally.plan.together(tally.pending()) == [(2, *range(6, 25, 2)), tuple(range(3, 25, 2))]
    assert (tally.plan.counts_as(plan(10, 10)), tally.dumps()) == (True, GOLDEN_10X10)


@pytest.mark.slow
@pytest.mark.native
def test_an_old_10x10_checkpoint_ends_in_the_right_count(tmp_path):
    (tmp_path / "c").write_text(GOLDEN_10X10)
    assert count(10, 10, jobs=2, checkpoint=tmp_path / "c").meeting == known.HUGE[10, 10][1]


@pytest.mark.heavy
def test_pieces_of_version_1_never_change(tmp_path, monkeypatch):
    """Stored pieces resume only as long as the engine makes the very same ones."""
    assert stages.BLOCK == 30_000
    monkeypatch.setattr(stages, "BLOCK", 1_000)  # so that a share of 7x7 has several blocks
    files, write = {}, folder.write_atomically

    def recording(path, data):
        files[path.name] = data
        write(path, data)

    monkeypatch.setattr(folder, "write_atomically", recording)
    assert count(7, 7, checkpoint=tmp_path / "c").meeting == known.LARGE[7, 7][1]
    stored = b"".join(name.encode() + files[name] for name in sorted(files))
    assert (len(files), zlib.crc32(stored)) == (210, 4_085_047_875)
    assert [plan(side, side).shares for side in range(7, 13)] == [4, 4, 8, 8, 32, 64]


@pytest.mark.native
def test_threads_share_a_count():
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(3) as threads:
        assert count(5, 5, "frontier", executor=threads).meeting == MEETINGS_5X5


KILLED_COUNT = """
import sys
from mazepy.counting import count
from mazepy.counting.running import plans, schedule
plans.LONG_SECONDS = schedule.MOST_UNSAVED = 0
count(7, 7, jobs=2, checkpoint=sys.argv[1], progress=lambda fraction: print(fraction, flush=True))
"""


@pytest.mark.native
@pytest.mark.heavy
def test_a_killed_count_goes_on_from_its_last_cut(tmp_path):
    command = [sys.executable, "-c", KILLED_COUNT, tmp_path / "c"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while (reached := float(process.stdout.readline())) < 0.3:
            pass
        process.kill()
        process.stdout.read()  # until the workers are gone too
    seen = []
    census = count(7, 7, jobs=2, checkpoint=tmp_path / "c", progress=seen.append)
    assert (census.meeting, seen[0] >= reached) == (known.LARGE[7, 7][1], True)
