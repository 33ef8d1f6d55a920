import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future
from operator import attrgetter

import pytest

from mazepy import MazeError
from mazepy.counting import Part, Tally, count, plan
from mazepy.counting.running import checkpoint, plans, runner
from mazepy.meeting import Rule
from tests.counting import known


def interrupt_past(limit):
    def progress(fraction):
        if fraction >= limit:
            raise KeyboardInterrupt

    return progress


def pending_in(path):
    return Tally.loads(path.read_text()).pending()


@pytest.fixture
def chunks_run(monkeypatch):
    """The numbers of the chunks that this process has run."""
    indices, run_job = [], runner.run_job

    def recording(job, *arguments):
        indices.extend(job.chunks)
        return run_job(job, *arguments)

    monkeypatch.setattr(runner, "run_job", recording)
    return indices


@pytest.mark.parametrize("method", ["sweep", "frontier"])
def test_progress_runs_from_nothing_to_all(method):
    seen = []
    count(5, 5, method, progress=seen.append)
    assert (seen[0], seen[-1]) == (0, 1)
    assert len(seen) > 4
    assert seen == sorted(set(seen))


def test_an_interrupted_count_resumes_with_each_chunk_run_once(tmp_path, chunks_run):
    path = tmp_path / "count.checkpoint"
    with pytest.raises(KeyboardInterrupt):
        count(5, 5, checkpoint=path, progress=interrupt_past(3 / 8))
    assert pending_in(path) == [3, 4, 5, 6, 7]
    census = count(5, 5, checkpoint=str(path))
    assert (census.by_step, census.by_cell) == (known.BY_STEP_5X5, known.BY_CELL_5X5)
    assert count(5, 5, checkpoint=path) == census
    assert chunks_run == list(range(8))
    assert list(tmp_path.iterdir()) == [path]


def test_an_interruption_within_an_entry_does_not_spoil_the_file(tmp_path, monkeypatch):
    def interrupted(*_):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(Tally, "_mark_done", interrupted)
    with pytest.raises(KeyboardInterrupt):
        count(5, 5, checkpoint=tmp_path / "c")
    assert pending_in(tmp_path / "c") == list(range(1, 8))
    assert count(5, 5, checkpoint=tmp_path / "c").meeting == 660_148


def test_the_file_is_kept_up_to_date_on_the_way(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "SAVE_EVERY", 0)
    path, left = tmp_path / "c", []
    count(4, 6, checkpoint=path, progress=lambda _: left.append(len(pending_in(path))))
    assert list(dict.fromkeys(left)) == [4, 3, 2, 1, 0]


@pytest.mark.parametrize("other", [(5, 3, "sweep"), (3, 5, "frontier")])
def test_the_checkpoint_of_another_count_is_refused_and_kept(tmp_path, other):
    path = tmp_path / "c"
    count(3, 5, "sweep", checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(MazeError, match="is of a 3x5 sweep count, not of a"):
        count(*other, checkpoint=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"rule": Rule(tie="miss")}, "follows the book's reading"),
        ({"charts": True}, "without charts"),
    ],
)
def test_the_checkpoint_of_another_question_is_refused(tmp_path, other, message):
    count(3, 3, "frontier", checkpoint=tmp_path / "c")
    with pytest.raises(MazeError, match=message):
        count(3, 3, "frontier", checkpoint=tmp_path / "c", **other)


def test_a_count_that_is_behind_never_overwrites_one_that_is_ahead(tmp_path):
    path = tmp_path / "c"

    def overtaken(fraction):
        if fraction >= 1 / 8:
            with pytest.raises(KeyboardInterrupt):
                count(5, 5, checkpoint=path, progress=interrupt_past(6 / 8))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count(5, 5, checkpoint=path, progress=overtaken)
    assert pending_in(path) == [6, 7]


@pytest.mark.native
@pytest.mark.skipif(os.name != "posix", reason="Windows has no lock on a folder")
def test_counts_that_save_at_once_join_their_chunks(tmp_path):
    from concurrent.futures import ThreadPoolExecutor

    def enter(indices):
        file = checkpoint.Checkpoint(tmp_path / "c", plan(5, 6, "sweep"))
        for index in indices:
            file.add_together((index,), Part())
            file.save()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(enter, [range(first, 40, 4) for first in range(4)]))
    assert pending_in(tmp_path / "c") == list(range(40, 256))


@pytest.mark.native
def test_a_size_that_will_not_fit_is_refused_before_it_starts(tmp_path, monkeypatch, chunks_run):
    from mazepy.counting.running import machine

    assert 0 < machine.spare_memory() < 2**50
    monkeypatch.setattr(machine, "spare_memory", lambda: 2**29)
    with pytest.raises(MazeError, match=r"11x11 needs about \d\.\d GB of memory, and 0\.5 GB is"):
        count(11, 11, checkpoint=tmp_path / "c")
    assert (chunks_run, list(tmp_path.iterdir())) == ([], [])
    assert plans.workers_that_fit(9, 9, 200 << 20, wanted=8) == 2


@pytest.mark.native
@pytest.mark.skipif(os.cpu_count() == 1, reason="needs two cores")
@pytest.mark.heavy
def test_processes_report_progress_within_their_chunks(monkeypatch):
    monkeypatch.setattr(runner, "LONGEST_WAIT", 0.005)
    seen = []
    count(7, 7, jobs=2, progress=seen.append)
    assert len(seen) > 10
    assert seen == sorted(seen)


def test_a_file_that_is_no_checkpoint_is_refused_and_kept(tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(b"\x89PNG\xff")
    with pytest.raises(MazeError, match=r"photo\.png: this is not a mazepy checkpoint"):
        count(3, 3, checkpoint=path)
    assert path.read_bytes() == b"\x89PNG\xff"


def test_a_path_that_cannot_be_used_is_refused_before_any_work(tmp_path, chunks_run):
    with pytest.raises(MazeError, match=r"cannot write .*missing"):
        count(5, 5, checkpoint=tmp_path / "missing" / "c")
    with pytest.raises(MazeError, match="cannot read the checkpoint"):
        count(5, 5, checkpoint=tmp_path)
    assert chunks_run == []


@pytest.mark.parametrize(
    "options", [{"jobs": 0}, {"jobs": 1.5}, {"jobs": 2, "executor": Executor()}]
)
def test_bad_jobs_are_refused(options):
    with pytest.raises(MazeError, match="jobs"):
        count(3, 3, **options)


class Stalling(Executor):
    """Does the first task, fails the fourth, and never begins the others."""

    def __init__(self):
        self.futures = []

    def submit(self, task, *arguments):
        self.futures.append(future := Future())
        if len(self.futures) == 1:
            future.set_result(task(*arguments))
        elif len(self.futures) == 4:
            future.set_exception(ConnectionError("worker lost"))
        return future


def test_a_failure_keeps_what_is_done_and_cancels_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "IN_FLIGHT", 3)
    executor = Stalling()
    with pytest.raises(ConnectionError, match="worker lost"):
        count(5, 5, executor=executor, checkpoint=tmp_path / "c")
    assert [future.cancelled() for future in executor.futures] == [False, True, True, False]
    assert pending_in(tmp_path / "c") == list(range(1, 8))


@pytest.mark.native
@pytest.mark.parametrize("method", ["sweep", "frontier"])
@pytest.mark.heavy
def test_threads_and_processes_give_the_same(method):
    from concurrent.futures import ThreadPoolExecutor

    census = count(5, 5, method)
    assert count(5, 5, method, jobs=2) == census
    with ThreadPoolExecutor(3) as threads:
        assert count(5, 5, method, executor=threads) == census
        assert threads.submit(int, "7").result() == 7  # It is still open.


def local_cluster(folder):
    """Two Dask workers, which only this machine can reach."""
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(folder),
    )


@pytest.mark.native
@pytest.mark.heavy
def test_a_local_dask_cluster_that_loses_a_worker(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    with local_cluster(tmp_path) as cluster, distributed.Client(cluster) as client:
        executor, path = client.get_executor(), tmp_path / "c"
        with pytest.raises(KeyboardInterrupt):
            count(5, 5, executor=executor, checkpoint=path, progress=interrupt_past(0.5))
        assert len(pending_in(path)) == 4
        assert count(5, 5, executor=executor, checkpoint=path) == count(5, 5)

        def kill_a_busy_worker(fraction):
            if fraction > 0.1 and not killed:
                for busy in [worker for worker, tasks in client.processing().items() if tasks][:1]:
                    killed.append(client.run(os.getpid, workers=[busy])[busy])
                    os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

        killed = []
        monkeypatch.setattr(plans, "LONG_SECONDS", 0)
        census = count(7, 7, executor=executor, progress=kill_a_busy_worker)
        assert (census.meeting, len(killed)) == (known.LARGE[7, 7][1], 1)


@pytest.mark.native
def test_a_dead_worker_is_explained():
    from mazepy.counting.running.pool import process_pool

    with pytest.raises(MazeError, match="worker process died"), process_pool(2, 1) as (pool, _):
        pool.submit(os._exit, 1).result()


@pytest.mark.native
@pytest.mark.parametrize("name", ["wait", "Future.result", "ThreadPoolExecutor.submit"])
def test_ctrl_c_waits_until_the_executor_has_let_go_of_its_locks(monkeypatch, name):
    import concurrent.futures

    original, finished = attrgetter(name)(concurrent.futures), []

    def interrupted(*args):
        signal.raise_signal(signal.SIGINT)
        finished.append(original(*args))
        return finished[-1]

    monkeypatch.setattr(f"concurrent.futures.{name}", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
            count(3, 3, executor=pool)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, before)
    assert len(finished) == 1


LONG_COUNT = """
import multiprocessing, signal, sys
from mazepy.counting import count
from mazepy.counting.running import checkpoint
checkpoint.SAVE_EVERY = 0
signal.signal(signal.SIGINT, signal.default_int_handler)
multiprocessing.set_start_method(sys.argv[2])
try:
    count(6, 6, "sweep", jobs=2, checkpoint=sys.argv[1], progress=lambda f: print(f, flush=True))
except KeyboardInterrupt:
    print("interrupted")
"""


@pytest.mark.native
@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize(("start_method", "how"), [("spawn", "Ctrl-C"), ("fork", "killed")])
@pytest.mark.heavy
def test_workers_stop_with_their_parent_and_say_nothing(tmp_path, start_method, how):
    command = [sys.executable, "-c", LONG_COUNT, tmp_path / "c", start_method]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        while float(process.stdout.readline()) < 4 / 4096:  # two may be under way
            pass
        if how == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The workers hold the same pipes, so this returns only once they are gone too.
        try:
            output, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert errors == ""
    assert output.endswith("interrupted\n") == (how == "Ctrl-C")
    assert 0 < len(pending_in(tmp_path / "c")) < 4096


@pytest.mark.native
@pytest.mark.parametrize("default", ["fork", "spawn"])
@pytest.mark.heavy
def test_jobs_leave_the_start_method_for_the_caller_to_choose(default):
    script = (
        f"import multiprocessing as m, mazepy; m.get_all_start_methods = lambda: [{default!r}];"
        "mazepy.count(4, 6, jobs=2); print(m.get_start_method(allow_none=True))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None\n"


@pytest.mark.native
def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    from mazepy.counting.running.pool import usable_workers

    monkeypatch.setattr("mazepy.counting.running.pool.usable_cores", lambda: 128)
    monkeypatch.setattr(sys, "platform", "win32")
    assert [usable_workers(wanted) for wanted in (2, 61, 100)] == [2, 61, 61]


def report_and_wait(connection):
    connection.send("begun")
    connection.recv()


@pytest.mark.native
def test_leaving_the_pool_does_not_wait_for_a_long_chunk():
    import multiprocessing

    from mazepy.counting.running.pool import process_pool

    def interrupted():
        with process_pool(1, 1) as (pool, _):
            ours, theirs = multiprocessing.Pipe()
            futures.append(pool.submit(report_and_wait, theirs))
            assert ours.recv() == "begun"
            raise KeyboardInterrupt

    futures = []
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert futures[0].exception() is not None
