"""Slow things that the user set going, such as reading a file. None ends without a word."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple

from app.state.notice import Action, Notice
from app.state.session import Session
from app.workers.pool import WorkerError
from mazepy.errors import MazeError, message_of
from mazepy.messages import msg, sentence

Work = Callable[[], Coroutine[Any, Any, None]]

NEW_MAZE = "maze"  # the kind of task that ends by opening a maze


class _Running(NamedTuple):
    label: str
    task: asyncio.Task[None]
    openings: int  # the session's, when it began


class Tasks:
    def __init__(self, session: Session, changed: Callable[[], None], prepare: Work) -> None:
        """Each task first awaits `prepare`, which fetches the code that start-up left for later."""
        self._session, self._changed, self._prepare = session, changed, prepare
        self._running: dict[str, _Running] = {}

    @property
    def notice(self) -> Notice | None:
        """What to show while the latest task runs."""
        for kind, running in reversed(self._running.items()):
            return Notice(
                "waiting", running.label, Action(msg("Cancel"), partial(self.cancel, kind))
            )
        return None

    def run(self, kind: str, label: str, work: Work, *, is_unasked: bool = False) -> None:
        """Start some work, in place of any other of its kind.

        Its label replaces the notice on screen, unless the page began it unasked.
        """
        self.cancel(kind)
        if not is_unasked:
            self._session.notice = None
        task = asyncio.ensure_future(self._supervise(kind, label, work))
        self._running[kind] = _Running(label, task, self._session.openings)

    def report(self, kind: str, label: str) -> None:
        """Say how far a task has got."""
        if kind in self._running:
            self._running[kind] = self._running[kind]._replace(label=label)
            self._changed()

    def cancel(self, kind: str) -> None:
        if kind in self._running:
            self._running.pop(kind).task.cancel()

    def drop_overtaken(self) -> None:
        """Stop fetching a maze once the user has opened another. An edit does not stop it."""
        running = self._running.get(NEW_MAZE)
        if running and running.openings != self._session.openings:
            self.cancel(NEW_MAZE)
            self._session.tell_briefly(
                msg("The maze that was on its way was dropped for this one.")
            )

    async def _supervise(self, kind: str, label: str, work: Work) -> None:
        try:
            await self._prepare()
            await work()
        except MazeError as error:
            self._session.warn(sentence(message_of(error)))
        except WorkerError as error:
            again = Action(msg("Try again"), partial(self.run, kind, label, work))
            self._session.warn(sentence(message_of(error)), again)
        except Exception as error:
            self._session.warn(unexpected(error))
            raise
        finally:
            if kind in self._running and self._running[kind].task is asyncio.current_task():
                del self._running[kind]
            self._changed()


def unexpected(error: Exception) -> str:
    """Own up to a fault in mazepy itself."""
    return msg("That did not work, through a fault in mazepy: {fault}", fault=repr(error))
