"""A pool of processes that leaves Ctrl-C to its parent, and never outlives the count."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

from mazepy.errors import MazeError
from mazepy.messages import msg

MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


@contextmanager
def process_pool(workers: int) -> Iterator[Executor]:
    """Provide up to `workers` processes, one a core, that stop at once when the block is left.

    A chunk can take minutes, and an executor cannot stop one that has begun. So each child
    watches a pipe, which closes when the parent gives up or is killed.
    """
    watched, held = multiprocessing.Pipe(duplex=False)
    workers = usable_workers(workers)
    # A fork server would keep the signal mask below for every later pool, so spawn in its place.
    context = multiprocessing.get_context("fork" if _start_method() == "fork" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _serve_until_closed, (watched, held))
    with watched, held, _start_method_left_open():
        try:
            _start_children(pool, workers)
            yield pool
        except BrokenExecutor:
            raise MazeError(msg("a worker process died, perhaps for lack of memory")) from None
        except BaseException:
            held.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def usable_workers(wanted: int) -> int:
    """Return how many processes are worth starting, and allowed."""
    workers = min(wanted, os.cpu_count() or 1)
    return min(workers, MOST_ON_WINDOWS) if sys.platform == "win32" else workers


def _start_method() -> str:
    """Return the caller's start method, or the default, and leave the caller free to choose."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return chosen or multiprocessing.get_all_start_methods()[0]


@contextmanager
def _start_method_left_open() -> Iterator[None]:
    """Spawning a process fixes the program's start method, if it had none. Undo that."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    try:
        yield
    finally:
        multiprocessing.set_start_method(chosen, force=True)


def _start_children(pool: Executor, workers: int) -> None:
    """Start them with Ctrl-C held back, so that none hears it before it can ignore it."""
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for _ in range(workers):
                pool.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _serve_until_closed(watched: Connection, held: Connection) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            watched.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held.close()  # The child's own copy would keep the pipe open.
    threading.Thread(target=watch, daemon=True).start()
