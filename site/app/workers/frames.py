"""Gets the frame that the page wants: at once if it is quick, otherwise from a worker."""

import asyncio
from collections.abc import Callable
from functools import partial

from app.frames import BoardAnswer, Frame, FrameRequest, Progress, Question
from app.workers.jobs import JobRunner, Pool, Worker, explained
from mazepy.errors import MazeError
from mazepy.messages import msg

MOST_QUICK_WORK = 3_000  # what Python on the page's own thread gets through in a frame or two
MOST_LIVE_WORK = 100_000  # what a worker answers fast enough to follow a stroke
# A stale job is left to finish for about as long as it would take to replace its worker.
GRACE_SECONDS = 1.0


def is_quick(question: Question) -> bool:
    return question.work <= MOST_QUICK_WORK


class FrameLoader:
    """`frame` always answers the present question, or is None; stale answers are dropped."""

    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self.frame: Frame | None = None
        self.progress: Progress | None = None
        self.problem = ""  # why no answer is coming, until `retry`
        self._pool, self._changed = pool, changed
        self._runner = JobRunner(changed)
        self._question: Question | None = None
        self._wanted = FrameRequest()
        self._met: FrameRequest | None = None  # the request that `frame` was made for
        self._answer: BoardAnswer | None = None  # to a quick question
        self._held: tuple[Worker, Question] | None = None  # which worker holds which answer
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
            if self._runner.is_running and not self._grace:
                loop = asyncio.get_running_loop()
                self._grace = loop.call_later(GRACE_SECONDS, self._runner.cancel)
        self._wanted = request
        if question is None or request == self._met or self.problem:
            return
        if is_quick(question):
            self._answer_here(question, request)
        elif not self._runner.is_running and (not drawing or question.work <= MOST_LIVE_WORK):
            work = partial(self._ask_worker, question, request)
            self._runner.start(work, partial(self._ended, question))

    def cancel(self) -> None:
        self.problem = msg("Cancelled.")
        self._runner.cancel()

    def retry(self) -> None:
        self.progress, self.problem = None, ""

    def _answer_here(self, question: Question, request: FrameRequest) -> None:
        try:
            self._answer = self._answer or question.answer(ignore)
            self.frame, self._met = self._answer.frame(request), request
        except MazeError as error:
            self.problem = explained(error)

    async def _ask_worker(self, question: Question, request: FrameRequest) -> None:
        def report(progress: Progress) -> None:
            if question == self._question:
                self.progress = progress
                self._changed()

        with self._pool.lease() as worker:
            if self._held != (worker, question):
                self._held = None
                await worker.call(hold_answer, question, progress=report)
                self._held = worker, question
            frame = await worker.call(make_frame, request)
        if question == self._question:
            self.frame, self._met = frame, request

    def _ended(self, question: Question, error: Exception | None) -> None:
        if self._grace:
            self._grace.cancel()
            self._grace = None
        if error and question == self._question:
            self.problem = explained(error)
        if self.frame:  # the playback may have moved on, so ask for its next frame at once
            self.want(self._question, self._wanted)


# The rest runs in a worker, which holds its last answer so that a playback can use it.

_held_answers: list[tuple[Question, BoardAnswer]] = []  # one at most


def hold_answer(question: Question, progress: Callable[[Progress], None]) -> None:
    _held_answers.clear()
    _held_answers.append((question, question.answer(progress)))


def make_frame(request: FrameRequest) -> Frame:
    [(_, answer)] = _held_answers
    return answer.frame(request)


def answer_to(question: Question) -> BoardAnswer:
    """Return the answer that this worker holds already, or else work it out."""
    held = (answer for asked, answer in _held_answers if asked == question)
    return next(held, None) or question.answer(ignore)


def ignore(progress: Progress) -> None:
    """Take the progress of an answer that nobody watches."""
