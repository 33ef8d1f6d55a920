"""What runs in a worker: it makes each call that it is sent, and sends back how that went.

Calls and answers are pickles, on a port that only the page and this worker hold.
"""

import asyncio
import pickle
import time
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy

import mazepy
from app import archives, words
from app.browser import files
from app.workers.jobs import WorkerError
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg

REPORT_EVERY_SECONDS = 0.1


def serve(greeting: Any) -> None:
    """Take calls from the port that comes with the page's one message."""
    port = greeting.ports[0]
    port.onmessage = create_proxy(lambda event: _run(port, event.data))


def prepare(language: words.Language) -> None:
    words.speak(language)
    mazepy.count(4, 4)  # which imports NumPy, so that the first real call is quick


async def hold_lock() -> str | None:
    """Hold a new Web Lock for life. Return its name, or None where the browser has no locks."""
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


def _run(port: Any, message: Any) -> None:
    reported_at = time.monotonic()

    def report(value: object) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > REPORT_EVERY_SECONDS:
            reported_at = time.monotonic()
            _send(port, "progress", value)

    def call() -> object:
        files.store(message.archives)
        function, arguments, keywords, wants_progress = pickle.loads(message.request.to_bytes())
        return function(*arguments, **keywords, **({"progress": report} if wants_progress else {}))

    _answer(port, call)


def _answer(port: Any, call: Callable[[], object]) -> None:
    """Only a call that must wait gets a task, since tasks switch stacks: see boot.js."""
    try:
        if asyncio.iscoroutine(result := call()):
            asyncio.ensure_future(result).add_done_callback(lambda task: _answer(port, task.result))
        else:
            _send(port, "result", result)
    except archives.MissingArchive:
        _send(port, "lacks", archives.take_missed())
    except MazeError as error:
        _send(port, "refused", message_of(error))
    except MemoryError:
        _send(port, "failed", WorkerError(msg("a worker ran out of memory")))
    except Exception as error:
        _send(port, "failed", WorkerError(msg("a worker failed: {fault}", fault=repr(error))))


def _send(port: Any, kind: str, value: object) -> None:
    buffer = files.to_buffer(pickle.dumps((kind, value)))
    port.postMessage(buffer, js.Array.of(buffer))
