"""What Run, Check and Race do. Nothing else ever starts a user's code."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Literal, cast

from app.board.frame import Progress
from app.state import counterexample
from app.state.session import Session
from app.state.settings import VIEW, whole_number
from app.views.code import outcomes
from app.views.code.choices import AGAINST, CHECK_FLAGS, ROLE
from app.views.code.race import RaceQuestion
from app.views.code.run import RunQuestion
from app.views.code.state import CodeState, Outcome
from app.workers.pool import WorkerError
from app.workers.sandbox import CrashError, Request, Sandbox
from mazepy.checking.answers import question
from mazepy.checking.check import Finding, verdict
from mazepy.checking.conventions import Brief, Loaded
from mazepy.checking.racing import Race
from mazepy.checking.tasks import Moves, Task
from mazepy.checking.tracing.run import Run
from mazepy.checking.untrusted import parse
from mazepy.checking.walking import Role
from mazepy.errors import MazeError, message_of
from mazepy.maze import Maze
from mazepy.messages import msg, sentence

MOST_CELLS = 512 * 512
SAFE_DEPTH = 120  # calls


class Runner:
    def __init__(self, session: Session, sandbox: Sandbox, changed: Callable[[], None]) -> None:
        self._session, self._sandbox, self._changed = session, sandbox, changed
        self._state = session.part(CodeState)
        self.task: asyncio.Task[None] | None = None

    def run(self, source: str) -> None:
        self._begin(source, msg("Running…"), lambda: self._run(source, self._small_maze(), "run"))

    def check(self, source: str) -> None:
        self._begin(source, msg("Checking…"), lambda: self._check(source))

    def race(self, source: str) -> None:
        self._begin(source, msg("Racing…"), lambda: self._race(source))

    def stop(self) -> None:
        if self.task:
            self.task.cancel()
            self.task = self._state.doing = None
            self._state.outcome = Outcome("plain", msg("Stopped"))

    def _begin(
        self, source: str, label: str, work: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        if self.task:
            return
        state = self._state
        state.source, state.question, state.outcome, state.failed_on = source, None, None, None
        state.doing, state.showing = Progress(label, 0), state.showing._replace(depth=0)
        self.task = asyncio.ensure_future(self._supervise(work))

    async def _supervise(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await work()
        except (MazeError, WorkerError) as error:
            stopped = Outcome("wrong", msg("Stopped"), sentence(message_of(error)))
            self._state.outcome = self._state.outcome or stopped
        finally:
            if self.task is asyncio.current_task():
                self.task = self._state.doing = None
            self._changed()

    async def _run(self, source: str, maze: Maze, action: Literal["run", "trial"]) -> None:
        is_counterexample = action == "trial" or bool(counterexample.displaced(self._session))
        role = "alone" if action == "trial" else cast(Role, self._session.settings[ROLE])
        run = parse(Run, await self._call(Request(action, source, question(maze), role)))
        self._state.question = RunQuestion(maze, source, run, is_counterexample)

    async def _race(self, source: str) -> None:
        maze = self._small_maze()
        reply = await self._call(Request("race", source, question(maze)))
        loaded, race = parse(tuple[Loaded, Race], reply)
        self._state.question = RaceQuestion(maze, loaded, race, self._session.settings[AGAINST])

    async def _check(self, source: str) -> None:
        state, session = self._state, self._session
        terrain, diagonal, any_route, small = (
            session.settings[each] for each in CHECK_FLAGS.values()
        )
        moves: Moves = "diagonal" if diagonal else "four"
        task = Task(terrain=terrain, moves=moves, shortest=not any_route, small=small)
        finding = parse(Finding, await self._call(Request("check", source, brief=Brief(task))))
        said = verdict(finding, task)
        state.outcome, state.failed_on = outcomes.of_verdict(finding, said), said.maze
        if session.settings[VIEW] != "code":  # the board is in other use by now
            state.failed_on = None
            return
        if said.passed:
            counterexample.restore(session)
        elif said.maze:
            counterexample.show(session, said.maze)
            self._changed()
            await self._run(source, said.maze, "trial")

    async def _call(self, request: Request) -> str:
        def note(text: str) -> None:
            if self._state.doing and (percent := whole_number(text)) is not None:
                self._state.doing = self._state.doing._replace(fraction=min(percent, 100) / 100)
                self._changed()

        try:
            return await self._sandbox.call(request, note)
        except CrashError:
            # Recursion through C, as in any(...) or @cache, overflows the browser's stack long
            # before Python's limit. Under a low limit it ends in an error that has a line.
            return await self._sandbox.call(request._replace(depth=SAFE_DEPTH), note)

    def _small_maze(self) -> Maze:
        if len(self._session.maze.cells) > MOST_CELLS:
            raise MazeError(msg("code runs on mazes of up to {most:,} cells", most=MOST_CELLS))
        return self._session.maze
