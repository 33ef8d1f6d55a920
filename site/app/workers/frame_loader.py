"""Gets the frame that the page wants: at once if it is quick, otherwise from a worker."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from app.board.frame import Answer, Frame, FrameRequest, Progress, Question
from app.workers import jobs
from app.workers.pool import Pool, Worker, WorkerError
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, sentence

# A stale job is left to finish for about as long as it would take to replace its worker.
GRACE_SECONDS = 1.0
MOST_LIVE_WORK = 100_000  # what a worker answers fast enough to follow a stroke
# Send each request before the page paints, so that the worker is busy meanwhile.
_EAGERLY: dict[str, Any] = {"eager_start": True} if sys.version_info >= (3, 12) else {}


class FrameLoader:
    """`frame` always answers the present question, or is None; stale answers are dropped."""

    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self.frame: Frame | None = None
        self.progress: Progress | None = None
        self.problem = ""  # why no answer is coming, until `retry`
        self._pool, self._changed = pool, changed
        self._question: Question | None = None
        self._wanted = FrameRequest()
        self._met: FrameRequest | None = None  # the request that `frame` was made for
        self._answer: Answer | None = None
        self._loaded: tuple[Worker, Question] | None = None
        self._fetch: asyncio.Task[None] | None = None
        self._grace: asyncio.TimerHandle | None = None

    @property
    def is_behind(self) -> bool:
        """Tell whether the frame lacks what may be slow to make, such as a trace."""
        met, wanted = self._met, self._wanted
        if met is None:
            return True
        return (met.step is None and wanted.step is not None) or met.options != wanted.options

    def want(
        self, question: Question | None, request: FrameRequest, *, drawing: bool = False
    ) -> None:
        if question != self._question:
            self._question = question
            self.frame = self._met = self._answer = None
            self.retry()
            if self._fetch and not self._grace:
                loop = asyncio.get_running_loop()
                self._grace = loop.call_later(GRACE_SECONDS, self._fetch.cancel)
        self._wanted = request
        if question is None or request == self._met or self.problem:
            return
        if jobs.is_quick(question):
            self._answer_here(question, request)
        elif not self._fetch and (not drawing or question.work <= MOST_LIVE_WORK):
            self._fetch = asyncio.Task(
                self._ask_worker(question, request), loop=asyncio.get_running_loop(), **_EAGERLY
            )
            self._fetch.add_done_callback(self._fetched)

    def cancel(self) -> None:
        self.problem = msg("Cancelled.")
        if self._fetch:
            self._fetch.cancel()

    def retry(self) -> None:
        self.progress, self.problem = None, ""

    def _answer_here(self, question: Question, request: FrameRequest) -> None:
        try:
            self._answer = self._answer or question.answer(jobs.ignore)
            self.frame, self._met = self._answer.frame(request), request
        except MazeError as error:
            self.problem = sentence(message_of(error))

    async def _ask_worker(self, question: Question, request: FrameRequest) -> None:
        def report(progress: Progress) -> None:
            if question == self._question:
                self.progress = progress
                self._changed()

        try:
            with self._pool.lease() as worker:
                if self._loaded != (worker, question):
                    self._loaded = None
                    await worker.call(jobs.load_question, question, progress=report)
                    self._loaded = worker, question
                frame = await worker.call(jobs.make_frame, request)
        except (WorkerError, MazeError) as error:
            if question == self._question:
                self.problem = sentence(message_of(error))
        else:
            if question == self._question:
                self.frame, self._met = frame, request

    def _fetched(self, _: asyncio.Task[None]) -> None:
        if self._grace:
            self._grace.cancel()
        self._fetch = self._grace = None
        if self.frame:  # playback has moved on; do not wait for the next frame
            self.want(self._question, self._wanted)
        self._changed()
