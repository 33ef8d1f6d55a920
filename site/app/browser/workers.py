"""The page's handle on a Python interpreter that runs on another thread."""

import asyncio
import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Any, cast

import js
from pyodide.ffi import JsException, create_proxy

from app import archives, words
from app.browser import files, in_worker
from app.workers.jobs import ALL_CODE, Result, WorkerError
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg

START_SECONDS = 60  # once its files have arrived

_DIED = msg("a worker stopped unexpectedly; the device may be short of memory")


class Interpreter(ABC):
    """It starts at once. Each request ends in a result or an error.

    The interpreter answers with any number of "progress" messages, and then with one of these:
    a "result"; "refused" and why; "lacks" and an archive; or "failed" and an error, which ends it.
    """

    patience: float | None  # the seconds for which it may be silent during a request
    longest_reply = 0  # for the sandbox's frame to enforce

    def __init__(self, port: Any, on_ready: Callable[[], None]) -> None:
        self.alive, self.ready, self.busy = True, False, False
        self._port = port
        self._inbox: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self._listener = port.onmessage = create_proxy(self._receive)
        self._error: Exception = WorkerError(_DIED)  # why it is not alive
        self._sent: set[str] = set()  # archives
        self._started = asyncio.ensure_future(self._become_ready(on_ready))

    def stop(self, error: Exception | None = None) -> None:
        if self.alive:
            self.alive, self._error = False, error or self._error
            self._end_thread()
            self._port.onmessage = None
            self._port.close()
            self._listener.destroy()
            self._inbox.put_nowait(("failed", self._error))
            self._started.cancel()

    async def wait_until_ready(self) -> None:
        if not self.ready:
            await asyncio.wait([self._started])
        if not self.alive:
            raise self._error

    async def _become_ready(self, on_ready: Callable[[], None]) -> None:
        try:
            await self._start()
        except (MazeError, WorkerError, JsException, TimeoutError) as error:
            self.stop(self._start_failure(error))
        else:
            self.ready = True
            on_ready()

    async def ask(self, request: Any, progress: Callable[[Any], object] | None, *send: str) -> Any:
        """Send a request, with the archives named in `send`, and return its result."""
        message, names = js.Object.new(), set(send) - self._sent
        message.archives = await files.buffers(names) if names else js.Object.new()
        if not self.alive:
            raise self._error
        message.request, message.longest = self._encode(request), self.longest_reply
        self._sent |= names
        self.busy = self.ready
        handed_over = (
            js.Array.new() if isinstance(message.request, str) else js.Array.of(message.request)
        )
        self._port.postMessage(message, handed_over)
        while (answer := await self._next_message())[0] == "progress":
            if progress:
                progress(answer[1])
        self.busy = False
        kind, value = answer
        if kind == "lacks":  # the request is made again from its start
            return await self.ask(request, progress, value)
        if kind == "refused":
            raise MazeError(value)
        if kind == "failed":
            raise self._error
        return value

    def _receive(self, event: Any) -> None:
        kind, value = self._decode(event.data)
        if kind == "failed":
            self.stop(value)
        else:
            self._inbox.put_nowait((kind, value))

    async def _next_message(self) -> tuple[str, Any]:
        async with asyncio.timeout(self.patience):
            return await self._inbox.get()

    @abstractmethod
    async def _start(self) -> None: ...

    @abstractmethod
    def _start_failure(self, error: Exception) -> WorkerError: ...

    @abstractmethod
    def _end_thread(self) -> None: ...

    @abstractmethod
    def _encode(self, request: Any) -> Any: ...

    @abstractmethod
    def _decode(self, data: Any) -> tuple[str, Any]: ...


class WebWorker(Interpreter):
    """One of PyScript's workers. in_worker.py is its other end.

    Browsers have no event for a worker's death. So the worker holds a Web Lock for life, and the
    page waits for the same lock. Without locks, a long silence counts as death.
    """

    patience: float | None = 120

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._thread: Any = None
        self._channel = js.MessageChannel.new()
        super().__init__(self._channel.port1, on_ready)

    async def call(
        self,
        function: Callable[..., Result | Coroutine[Any, Any, Result]],
        *arguments: object,
        progress: Callable[[Any], None] | None = None,
        **keywords: object,
    ) -> Result:
        await self.wait_until_ready()
        try:
            return cast(Result, await self.ask((function, arguments, keywords, progress), progress))
        except TimeoutError:
            self.stop()
            raise self._error from None

    async def _start(self) -> None:
        self._sent.add("app.zip")
        needed = [*files.needed_for(ALL_CODE), archives.NUMPY]
        # PyScript would wait for ever for a missing file. So make sure of them first.
        for name in ("worker.py", "pyodide/pyodide.asm.wasm"):
            await files.downloaded(js.mazepyFiles.downloadAgain(name))
        await files.load(ALL_CODE)
        from pyscript import PyWorker  # which is slow to import, and needs some of that code

        self._thread = PyWorker(
            files.url_of("worker.py"),
            type="pyodide",
            version=files.url_of("pyodide/pyodide.mjs"),
            config={
                "sync_main_only": True,
                "files": {files.url_of("app.zip"): str(archives.FOLDER / "app.zip")},
            },
        )
        self._thread.onerror = js.Boolean  # `ready` rejects with the same error
        await files.fetch(archives.NUMPY)
        async with asyncio.timeout(START_SECONDS):
            await self._thread.ready
            self._thread.postMessage(None, js.Array.of(self._channel.port2))
            await self.ask((in_worker.prepare, [words.language], {}, None), None, *needed)
            lock = await self.ask((in_worker.hold_lock, [], {}, None), None)
        if lock:
            self.patience = None
            released = js.navigator.locks.request(lock, js.Boolean)  # which returns at once
            self._watch = released.then(lambda _: self.stop())

    def _start_failure(self, error: Exception) -> WorkerError:
        if isinstance(error, TimeoutError):
            return WorkerError(msg("a worker took too long to start; the device may be too busy"))
        cause = str(error).rstrip(".") if isinstance(error, JsException) else message_of(error)
        return WorkerError(msg("a worker could not start: {cause}", cause=cause))

    def _end_thread(self) -> None:
        if self._thread:
            self._thread.terminate()

    def _encode(self, request: Any) -> Any:
        *call, progress = request
        return files.to_buffer(pickle.dumps((*call, progress is not None)))

    def _decode(self, data: Any) -> tuple[str, Any]:
        return cast(tuple[str, Any], pickle.loads(data.to_bytes()))
