"""The worker's side: runs each job that it is sent, and answers with a result or a problem."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy

from app.browser.workers import libraries, wire
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg

REPORT_EVERY_SECONDS = 0.1


def serve(greeting: Any) -> None:
    """Take jobs from the port that comes with the page's one message."""
    port = greeting.ports[0]
    port.onmessage = create_proxy(lambda event: _run(port, event))


def _run(port: Any, event: Any) -> None:
    """Only a job that must wait gets a task, since tasks switch stacks: see boot.js."""
    reported_at = time.monotonic()

    def report(value: object) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > REPORT_EVERY_SECONDS:
            reported_at = time.monotonic()
            wire.send(port, ("progress", value))

    def call() -> object:
        job, arguments, keywords, wants_progress = wire.receive(event)
        return job(*arguments, **keywords, **({"progress": report} if wants_progress else {}))

    _answer(port, call)


def _answer(port: Any, call: Callable[[], object]) -> None:
    try:
        if asyncio.iscoroutine(result := call()):
            asyncio.ensure_future(result).add_done_callback(lambda task: _answer(port, task.result))
        else:
            wire.send(port, ("result", result))
    except MazeError as error:
        wire.send(port, ("refused", message_of(error)))
    except ModuleNotFoundError as error:
        wire.send(port, ("lacks", libraries.forget_half_loaded(error)))
    except MemoryError:
        wire.send(port, ("failed", msg("a worker ran out of memory")))
    except Exception as error:
        wire.send(port, ("failed", msg("a worker failed: {fault}", fault=repr(error))))
