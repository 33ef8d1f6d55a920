"""A pool of processes that leaves Ctrl-C to its parent, and never outlives the count."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeAlias

from mazepy.counting.running.machine import usable_cores
from mazepy.counting.running.schedule import Job
from mazepy.errors import MazeError
from mazepy.messages import msg

MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more

Fractions: TypeAlias = "ctypes.Array[ctypes.c_double]"  # in memory that the processes share
_shared: list[Fractions] = []  # in a child, its pool's


@contextmanager
def process_pool(workers: int, chunks: int) -> Iterator[tuple[Executor, Fractions]]:
    """Provide processes that stop at once when the block is left, and each chunk's progress.

    A chunk can take minutes, and an executor cannot stop one that has begun. So each child
    watches a pipe, which closes when the parent gives up or is killed.
    """
    watched, held = multiprocessing.Pipe(duplex=False)
    # A fork server would keep the signal mask below for every later pool, so spawn in its place.
    context = multiprocessing.get_context("fork" if _start_method() == "fork" else "spawn")
    fractions = context.RawArray("d", chunks)
    pool = ProcessPoolExecutor(workers, context, _serve_until_closed, (watched, held, fractions))
    with watched, held, _start_method_left_open():
        try:
            _start_children(pool, workers)
            yield pool, fractions
        except BrokenExecutor:
            raise MazeError(msg("a worker process died, perhaps for lack of memory")) from None
        except BaseException:
            held.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def report_to_parent(job: Job, fraction: float) -> None:
    """In a child, let the parent see how far a job is."""
    _shared[-1][job.chunks[0]] = fraction


def usable_workers(wanted: int) -> int:
    """Return how many processes are worth starting, and allowed."""
    workers = min(wanted, usable_cores())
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


def _serve_until_closed(watched: Connection, held: Connection, fractions: Fractions) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            watched.recv_bytes()
        os._exit(1)

    _shared.append(fractions)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    held.close()  # The child's own copy would keep the pipe open.
    threading.Thread(target=watch, daemon=True).start()
