"""What the browser provides, for tests of the page's logic. Jobs run when the test says so."""

import asyncio
import functools
import pickle
from contextlib import suppress

from app.controller import Controller, Services
from app.state.session import Session
from app.state.settings import Settings
from app.workers.jobs import Machine, Pool, WorkerError
from mazepy.drawing.pane import Screen

MACHINE = Machine(cores=2, spare_bytes=1 << 30)


class StandIn:
    def __init__(self, crew):
        self.alive, self.ready, self.busy, self.crew = True, True, False, crew

    async def call(self, job, *arguments, progress=None, **keywords):
        self.busy = True
        await self.crew.turns.acquire()
        self.busy = False
        if self.crew.is_doomed:
            self.stop()
            raise WorkerError("a worker died")
        self.crew.calls.append(arguments)
        job, arguments, keywords = pickle.loads(pickle.dumps((job, arguments, keywords)))
        return job(*arguments, **keywords, **({"progress": progress} if progress else {}))

    def stop(self):
        self.alive = False


class Crew:
    def __init__(self):
        self.turns, self.is_doomed = asyncio.Semaphore(0), False
        self.calls, self.workers = [], []
        self.pool = Pool(self._spawn, lambda: None)

    def _spawn(self):
        self.workers.append(StandIn(self))
        return self.workers[-1]

    async def allow(self, jobs):
        for _ in range(jobs):
            self.turns.release()
        for _ in range(20):
            await asyncio.sleep(0)


def in_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


class Store(dict):
    is_full = False

    def put(self, key, text):
        if text is None:
            self.pop(key, None)
        elif not self.is_full:
            self[key] = text
        return text is None or not self.is_full

    def keys_from(self, prefix):
        return [key for key in self if key.startswith(prefix)]


def controller_for(maze, crew=None, store=None, **settings):
    async def load(need):
        pass

    session = Session(maze, Settings(settings))
    session.screen = Screen(800, 600, 1)
    store = Store() if store is None else store
    services = Services((crew or Crew()).pool, MACHINE, store, lambda: None, load)
    controller = Controller(session, maze, services)
    with suppress(StopIteration):
        controller.load().send(None)
    controller.update(0)
    return controller


def layer(picture, kind):
    """A picture's layer of this class, or None."""
    return next((each for each in picture.layers if isinstance(each, kind)), None)
