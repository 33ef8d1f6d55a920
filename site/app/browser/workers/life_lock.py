"""Notices a worker's death, for which browsers have no event.

The worker holds a Web Lock for life, and the page queues for the same lock.
"""

import asyncio
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable


async def hold() -> str | None:
    """In the worker: take a new lock and return its name, or None where locks are unavailable."""
    granted = asyncio.get_running_loop().create_future()

    def keep(_: object) -> Any:
        granted.set_result(None)
        return js.Promise.race(js.Array.new())  # never settles, so the lock is never released

    try:
        name = f"mazepy {js.crypto.randomUUID()}"
        request = asyncio.ensure_future(
            js.navigator.locks.request(name, create_once_callable(keep))
        )
    except (AttributeError, JsException):  # plain HTTP
        return None
    await asyncio.wait([granted, request], return_when=asyncio.FIRST_COMPLETED)
    return None if request.done() and request.exception() else name  # denied along with storage


async def released(name: str) -> None:
    """In the page: return once the worker that held this lock is gone."""
    await js.navigator.locks.request(name, js.Boolean)  # any function that returns at once
