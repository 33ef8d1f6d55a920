"""The worker's side: runs each job that it is sent, and answers with a result or a problem."""

import asyncio
import time
from inspect import isawaitable
from typing import Any

from pyodide.ffi import create_proxy

from app.browser import wire
from mazepy.errors import MazeError

REPORT_EVERY_SECONDS = 0.1

_running: set[asyncio.Task[None]] = set()


def serve(greeting: Any) -> None:
    """Take jobs from the port that comes with the page's one message."""
    port = greeting.ports[0]

    def on_job(event: Any) -> None:
        task = asyncio.ensure_future(_answer(port, event))
        _running.add(task)
        task.add_done_callback(_running.discard)

    port.onmessage = create_proxy(on_job)


async def _answer(port: Any, event: Any) -> None:
    reported_at = time.monotonic()

    def report(value: object) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > REPORT_EVERY_SECONDS:
            reported_at = time.monotonic()
            wire.send(port, ("progress", value))

    try:
        job, arguments, keywords, wants_progress = wire.receive(event)
        result = job(*arguments, **keywords, **({"progress": report} if wants_progress else {}))
        wire.send(port, ("result", await result if isawaitable(result) else result))
    except MazeError as error:
        wire.send(port, ("refused", str(error)))
    except MemoryError:
        wire.send(port, ("failed", "A worker ran out of memory."))
    except Exception as error:
        wire.send(port, ("failed", f"A worker failed: {error!r}."))
