"""Gets the shot that the page wants: at once if it is quick, otherwise from a worker."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from app import jobs
from app.pool import Pool, Worker, WorkerError
from app.show.shot import Cue, Question, Shot
from app.show.studio import Studio, can_follow_a_stroke, is_quick

# A stale job is left to finish for about as long as it would take to replace its worker.
GRACE_SECONDS = 1.0
# Send each request before the page paints, so that the worker is busy meanwhile.
_EAGERLY: dict[str, Any] = {"eager_start": True} if sys.version_info >= (3, 12) else {}


class Projector:
    """`shot` always answers the present question, or is None; stale answers are dropped."""

    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self.shot: Shot | None = None
        self.progress = 0  # cells that brute force has entered
        self.problem = ""  # why no answer is coming, until `retry`
        self._pool, self._changed = pool, changed
        self._question: Question | None = None
        self._cue = Cue()
        self._shot_cue: Cue | None = None
        self._studio: Studio | None = None
        self._loaded: tuple[Worker, Question] | None = None
        self._fetch: asyncio.Task[None] | None = None
        self._grace: asyncio.TimerHandle | None = None

    @property
    def is_behind(self) -> bool:
        """Tell whether the shot lacks what is slow to make: a trace, or the heat map."""
        if self.shot is None or self._shot_cue is None:
            return True
        had, wanted = self._shot_cue, self._cue
        return (had.step is None and wanted.step is not None) or wanted.heat > had.heat

    def want(self, question: Question, cue: Cue, *, drawing: bool = False) -> None:
        if question != self._question:
            self._question = question
            self.shot = self._shot_cue = self._studio = None
            self.progress, self.problem = 0, ""
            if self._fetch and not self._grace:
                loop = asyncio.get_running_loop()
                self._grace = loop.call_later(GRACE_SECONDS, self._fetch.cancel)
        self._cue = cue
        if cue == self._shot_cue or self.problem:
            return
        if is_quick(question):
            self._studio = self._studio or Studio(question)
            self.shot, self._shot_cue = self._studio.shoot(cue), cue
        elif not self._fetch and (not drawing or can_follow_a_stroke(question)):
            self._fetch = asyncio.Task(
                self._ask_worker(question, cue), loop=asyncio.get_running_loop(), **_EAGERLY
            )
            self._fetch.add_done_callback(self._fetched)

    def cancel(self) -> None:
        self.problem = "Cancelled."
        if self._fetch:
            self._fetch.cancel()

    def retry(self) -> None:
        self.progress, self.problem = 0, ""

    async def _ask_worker(self, question: Question, cue: Cue) -> None:
        def report(cells: int) -> None:
            if question == self._question:
                self.progress = cells
                self._changed()

        try:
            with self._pool.lease() as worker:
                if self._loaded != (worker, question):
                    self._loaded = None
                    await worker.call(jobs.load_question, question, progress=report)
                    self._loaded = worker, question
                shot = await worker.call(jobs.shoot, cue)
        except WorkerError as error:
            if question == self._question:
                self.problem = str(error)
        else:
            if question == self._question:
                self.shot, self._shot_cue = shot, cue

    def _fetched(self, _: asyncio.Task[None]) -> None:
        if self._grace:
            self._grace.cancel()
        self._fetch = self._grace = None
        if self._question and self.shot:  # playback has moved on; do not wait for the next frame
            self.want(self._question, self._cue)
        self._changed()
