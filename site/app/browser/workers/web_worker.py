"""The page's handle on one PyScript worker."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from typing import Any, cast

import js
from pyodide.ffi import JsException, create_proxy
from pyscript import PyWorker

from app import words
from app.browser import files, rest
from app.browser.workers import libraries, life_lock, wire
from app.workers.jobs import Result, WorkerError
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg

START_SECONDS = 60  # once its files have arrived
SILENT_SECONDS = 120  # without a life lock, a worker that is silent for this long counts as dead

_PACKAGES = "/lib/python{}.{}/site-packages/*".format(*sys.version_info)
_ARCHIVES = {"app.zip": "./app.zip", "rest.zip": rest.ARCHIVE, "numpy.zip": _PACKAGES}
_DIED = msg("a worker stopped unexpectedly; the device may be short of memory")


class WebWorker:
    """Starts at once; a call waits until it is ready. Every call ends, in a result or an error."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self.alive, self.ready, self.busy = True, False, False
        self._thread: Any = None
        self._inbox: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self._settled = asyncio.Event()  # it is ready, or never will be
        self._problem: str = _DIED
        self._patience: float | None = SILENT_SECONDS
        self._libraries: set[str] = set()
        self._channel = js.MessageChannel.new()
        self._listener = create_proxy(lambda event: self._inbox.put_nowait(wire.receive(event)))
        self._channel.port1.onmessage = self._listener
        self._life = asyncio.ensure_future(self._live(on_ready))

    async def call(
        self,
        function: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        await self._settled.wait()
        return cast(Result, await self._exchange(function, arguments, keywords, progress))

    def stop(self) -> None:
        if not self.alive:
            return
        self.alive = False
        if self._thread:
            self._thread.terminate()
        self._channel.port1.onmessage = None
        self._channel.port1.close()
        self._listener.destroy()
        self._inbox.put_nowait(("failed", self._problem))
        self._settled.set()
        self._life.cancel()

    async def _live(self, on_ready: Callable[[], None]) -> None:
        try:
            lock = await self._start()
        except WorkerError as error:
            self._problem = msg("a worker could not start: {cause}", cause=message_of(error))
        except JsException as error:
            self._problem = msg("a worker could not start: {cause}", cause=str(error).rstrip("."))
        except TimeoutError:
            self._problem = msg("a worker took too long to start; the device may be too busy")
        else:
            self.ready = True
            self._settled.set()
            on_ready()
            if lock is None:
                return
            self._patience = None
            await life_lock.released(lock)
        self.stop()

    async def _start(self) -> str | None:
        # PyScript would wait for ever for some of these. Fetched here, they are in the cache.
        for name in ("worker.py", *_ARCHIVES, "pyodide/pyodide.asm.wasm"):
            await files.fetch(name)
        self._thread = PyWorker(
            files.url_of("worker.py"),
            type="pyodide",
            version=files.url_of("pyodide/pyodide.mjs"),
            config={
                "sync_main_only": True,
                "files": {files.url_of(name): target for name, target in _ARCHIVES.items()},
            },
        )
        self._thread.onerror = js.Boolean  # `ready` rejects with the same error
        async with asyncio.timeout(START_SECONDS):
            await self._thread.ready
            self._thread.postMessage(None, js.Array.of(self._channel.port2))
            await self._exchange(words.speak, (words.language,), {}, None)
            return cast(str | None, await self._exchange(life_lock.hold, (), {}, None))

    async def _exchange(
        self, job: object, arguments: object, keywords: object, progress: Callable[..., None] | None
    ) -> object:
        if not self.alive:
            raise WorkerError(self._problem)
        self.busy = self.ready
        wire.send(self._channel.port1, (job, arguments, keywords, progress is not None))
        while (message := await self._next_message())[0] == "progress" and progress:
            progress(message[1])
        self.busy = False
        kind, value = message
        if kind == "lacks":  # jobs have no side effects before their imports, so it can run again
            await self._install(value)
            return await self._exchange(job, arguments, keywords, progress)
        if kind == "refused":
            raise MazeError(value)
        if kind == "failed":
            self.stop()
            raise WorkerError(value)
        return value

    async def _install(self, library: str) -> None:
        name = f"library-{library}.zip"
        if library in self._libraries or not files.has(name):
            raise WorkerError(msg("this needs {library}, which the page lacks", library=library))
        archive = await files.fetch_bytes(name)
        await self._exchange(libraries.install, (library, archive), {}, None)
        self._libraries.add(library)

    async def _next_message(self) -> tuple[str, Any]:
        try:
            async with asyncio.timeout(self._patience):
                return await self._inbox.get()
        except TimeoutError:
            return "failed", _DIED
