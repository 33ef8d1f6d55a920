"""The page's handle on the sandbox, in which users' code runs. See site/sandbox/frame.html."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

import js

from app.browser import files
from app.browser.workers import START_SECONDS, Interpreter
from app.workers.jobs import ALL_CODE, WorkerError
from app.workers.sandbox import LACKS, CrashError, Note, Request
from mazepy.checking.untrusted import MAX_REPLY, unreadable
from mazepy.errors import MazeError
from mazepy.messages import msg

MOST_SECONDS = 180


class FramedSandbox:
    """Keeps one interpreter running, and replaces it after any call that did not end in a reply."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._python, self._is_used = _InFrame(on_ready), False

    @property
    def is_ready(self) -> bool:
        return self._python.ready

    def renew(self) -> None:
        """Let nothing that earlier code left behind reach the next."""
        if self._is_used or not self._python.alive:
            self._python.stop()
            self._python, self._is_used = _InFrame(self._on_ready), False

    async def call(self, request: Request, note: Note) -> str:
        if not self._python.alive:
            self.renew()
        python = self._python
        await python.wait_until_ready()
        self._is_used = True
        at_hand = filter(files.has_arrived, files.needed_for(ALL_CODE))  # before it asks
        try:
            async with asyncio.timeout(MOST_SECONDS):
                return str(await python.ask(request, note, *at_hand))
        except BaseException as error:
            if python is self._python:
                self.renew()
            if isinstance(error, TimeoutError):
                raise MazeError(msg("the program took too long, and was stopped")) from None
            raise


class _InFrame(Interpreter):
    """All that comes from it is text, and may have been written by the user's code."""

    patience = 20  # a program that is stuck inside one call of a library cannot stop itself
    longest_reply = MAX_REPLY

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self._handle = js.mazepySandbox.take()
        super().__init__(self._handle.port, on_ready)
        self._sent.update(files.needed_for("code"))

    async def _start(self) -> None:
        await files.downloaded(self._handle.hasAll)
        async with asyncio.timeout(START_SECONDS):
            await self._inbox.get()

    def _start_failure(self, error: Exception) -> WorkerError:
        if isinstance(error, WorkerError):
            return error
        return WorkerError(msg("the sandbox took too long to start; the device may be too busy"))

    def _end_thread(self) -> None:
        self._handle.frame.remove()

    def _encode(self, request: Request) -> str:
        return json.dumps(request)

    def _decode(self, data: str) -> tuple[str, Any]:
        kind, _, text = data.partition(" ")
        if kind == "note":
            return "progress", text
        if kind == "reply" and not text.startswith(LACKS):
            return "result", text
        if kind == "reply" and files.is_archive(archive := text.removeprefix(LACKS)):
            return ("failed", unreadable()) if archive in self._sent else ("lacks", archive)
        if not self.ready:
            problem = msg("the sandbox could not start; the device may be short of memory")
            return "failed", WorkerError(problem)
        if data == "ended crash":
            return "failed", CrashError(msg("the program brought Python down"))
        return "failed", unreadable()
