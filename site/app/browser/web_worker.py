"""The page's handle on one PyScript worker."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, cast

import js
from pyodide.ffi import JsException, create_proxy
from pyscript import PyWorker

from app.browser import lifeline, wire
from app.pool import Result, WorkerError
from mazepy.errors import MazeError

START_SECONDS = 60  # once its files have arrived
SILENT_SECONDS = 120  # without a lifeline, a worker that is silent for this long counts as dead
_DIED = "A worker stopped unexpectedly; the device may be short of memory."


class WebWorker:
    """Starts at once; a call waits until it is ready. Every call ends, in a result or an error."""

    def __init__(self) -> None:
        self.alive, self.busy = True, False
        self._thread: Any = None
        self._inbox: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self._settled = asyncio.Event()  # it is ready, or never will be
        self._problem = _DIED
        self._patience: float | None = SILENT_SECONDS
        self._channel = js.MessageChannel.new()
        self._listener = create_proxy(lambda event: self._inbox.put_nowait(wire.receive(event)))
        self._channel.port1.onmessage = self._listener
        self._life = asyncio.ensure_future(self._live())

    async def call(
        self,
        job: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        await self._settled.wait()
        return cast(Result, await self._exchange(job, arguments, keywords, progress))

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

    async def _live(self) -> None:
        try:
            lock = await self._start()
        except (JsException, TimeoutError, WorkerError) as error:
            cause = str(error).removesuffix(".") or "it did not answer in time"
            self._problem = f"A worker failed to load ({cause}). Check your connection."
        else:
            self._settled.set()
            if lock is None:
                return
            self._patience = None
            await lifeline.released(lock)
        self.stop()

    async def _start(self) -> str | None:
        site = js.document.getElementById("worker-files").dataset
        wasm = site.pyodide.replace(".mjs", ".asm.wasm")
        for name in (site.script, site.app, site.numpy, wasm):
            await _check_file(name)  # PyScript would wait for ever for some of these
        self._thread = PyWorker(
            site.script,
            type="pyodide",
            version=js.URL.new(site.pyodide, js.location.href).href,
            config={"sync_main_only": True, "files": {site.app: "./*", site.numpy: site.packages}},
        )
        self._thread.onerror = js.Boolean  # `ready` rejects with the same error
        async with asyncio.timeout(START_SECONDS):
            await self._thread.ready
            self._thread.postMessage(None, js.Array.of(self._channel.port2))
            return cast(str | None, await self._exchange(lifeline.hold, (), {}, None))

    async def _exchange(
        self, job: object, arguments: object, keywords: object, progress: Callable[..., None] | None
    ) -> object:
        if not self.alive:
            raise WorkerError(self._problem)
        self.busy = self._settled.is_set()
        wire.send(self._channel.port1, (job, arguments, keywords, progress is not None))
        while (message := await self._next_message())[0] == "progress" and progress:
            progress(message[1])
        self.busy = False
        kind, value = message
        if kind == "refused":
            raise MazeError(value)
        if kind == "failed":
            self.stop()
            raise WorkerError(value)
        return value

    async def _next_message(self) -> tuple[str, Any]:
        try:
            async with asyncio.timeout(self._patience):
                return await self._inbox.get()
        except TimeoutError:
            return "failed", _DIED


async def _check_file(name: str) -> None:
    response = await js.fetch(name)
    if not response.ok:
        raise WorkerError(f"{name.rpartition('/')[2]} is missing")
    await response.blob()
