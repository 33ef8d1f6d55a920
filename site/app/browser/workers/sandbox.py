"""The page's handle on the sandbox, in which users' code runs. See site/sandbox/frame.html."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from app.browser import dom, files
from app.workers.jobs import WorkerError
from app.workers.sandbox import CrashError, Note, Request
from mazepy.checking.untrusted import MAX_REPLY, unreadable
from mazepy.errors import MazeError
from mazepy.messages import msg

START_SECONDS = 60
# A program that is stuck inside one call of a library cannot be stopped from within.
SILENT_SECONDS = 20
MOST_SECONDS = 180

_FILES = (
    *("pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs", "pyodide/pyodide.asm.wasm"),
    *("pyodide/pyodide-lock.json", "pyodide/python_stdlib.zip", "app.zip", "rest.zip", "numpy.zip"),
)


class FramedSandbox:
    """Keeps one interpreter warm, and replaces it after any call that did not end in a reply."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._frame, self._on_ready = _Frame(), on_ready

    @property
    def is_ready(self) -> bool:
        return self._frame.started.done()

    def renew(self) -> None:
        """Let nothing that earlier code left behind reach the next."""
        if self._frame.is_used:
            self._frame.remove()
            self._frame = _Frame()

    async def call(self, request: Request, note: Note) -> str:
        if self._frame.has_failed:
            self._frame.remove()
            self._frame = _Frame()
        frame = self._frame
        await asyncio.shield(frame.started)
        if frame.has_failed:
            raise WorkerError(frame.started.result())
        self._on_ready()
        try:
            async with asyncio.timeout(MOST_SECONDS):
                return await frame.exchange(json.dumps(request), note)
        except BaseException as error:
            if frame is self._frame:
                self.renew()
            if isinstance(error, TimeoutError):
                raise MazeError(msg("the program took too long, and was stopped")) from None
            raise


class _Frame:
    def __init__(self) -> None:
        self.is_used = self.has_failed = False
        self._inbox: asyncio.Queue[str] = asyncio.Queue()
        self._element = dom.make("iframe", hidden="", id="sandbox")
        self._channel = js.MessageChannel.new()
        self._port = self._channel.port1
        self._listener = self._port.onmessage = create_proxy(self._receive)
        self.started = asyncio.ensure_future(self._start())

    async def exchange(self, request: str, note: Note) -> str:
        self.is_used = True
        self._port.postMessage(request)
        while True:
            async with asyncio.timeout(SILENT_SECONDS):
                kind, _, text = (await self._inbox.get()).partition(" ")
            if kind == "reply":
                return text
            if kind == "note":
                note(text)
            elif text == "crash":
                raise CrashError(msg("the program brought Python down"))
            else:
                raise unreadable()

    def remove(self) -> None:
        self.started.cancel()
        self._element.remove()
        self._port.onmessage = None
        self._port.close()
        self._listener.destroy()

    def _receive(self, event: dom.Event) -> None:
        self.has_failed |= event.data.startswith("ended")
        self._inbox.put_nowait(event.data)

    async def _start(self) -> str:
        """Return why the sandbox could not start, or nothing."""
        try:
            await files.fetch("sandbox/frame.html")  # a frame does not say why it is empty
            script = await (await files.fetch("sandbox/loader.js")).text()
            parcel = js.Object.new()
            parcel.script, parcel.longest, parcel.files = script, MAX_REPLY, await _buffers()
            async with asyncio.timeout(START_SECONDS):
                await self._load()
                handed_over = js.Object.values(parcel.files).concat(self._channel.port2)
                self._element.contentWindow.postMessage(parcel, js.location.origin, handed_over)
                if await self._inbox.get() == "reply ":
                    return ""
            problem: str = msg("the sandbox could not start; the device may be short of memory")
        except TimeoutError:
            problem = msg("the sandbox took too long to start; the device may be too busy")
        except WorkerError as error:
            problem = error.args[0]
        self.has_failed = True
        return problem

    async def _load(self) -> None:
        def listen(resolve: Any, _: Any) -> None:
            self._element.onload = resolve

        loaded = js.Promise.new(listen)
        self._element.src = files.url_of("sandbox/frame.html")
        js.document.body.append(self._element)
        await loaded


async def _buffers() -> Any:
    """Not blobs, which WebKit will not read inside the sandbox."""
    buffers = js.Object.new()
    for name in _FILES:
        js.Reflect.set(buffers, name, await (await files.fetch(name)).arrayBuffer())
    return buffers
