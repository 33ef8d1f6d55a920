"""Frames and tasks, on stand-ins for workers."""

import asyncio

import pytest

from app.editor.edits import blank
from app.frames import FrameRequest
from app.views.solve.answer import SolveQuestion
from app.workers.frames import FrameLoader
from app.workers.jobs import NEW_MAZE, JobRunner
from mazepy import MazeError, generate
from tests.app.stand_ins import Crew, controller_for, in_loop

pytestmark = pytest.mark.native  # asyncio.run cannot nest in Pyodide's own loop


def question(side):
    return SolveQuestion(blank(side, side), ("bfs",))


@in_loop
async def test_a_stale_answer_is_dropped():
    crew = Crew()
    frames = FrameLoader(crew.pool, lambda: None)
    frames.want(question(60), FrameRequest())
    await crew.allow(1)
    frames.want(question(61), FrameRequest())
    await crew.allow(1)
    assert frames.frame is None
    frames.want(question(61), FrameRequest())
    await crew.allow(2)
    assert (frames.frame.headline, len(crew.workers)) == ("120 steps", 1)


@in_loop
async def test_a_slow_stale_job_loses_its_worker(monkeypatch):
    monkeypatch.setattr("app.workers.frames.GRACE_SECONDS", 0)
    crew = Crew()
    frames = FrameLoader(crew.pool, lambda: None)
    frames.want(question(60), FrameRequest())
    await crew.allow(0)
    frames.want(question(3), FrameRequest())
    assert frames.frame.headline == "4 steps"
    await crew.allow(0)
    assert not crew.workers[0].alive


class Refused(SolveQuestion):
    def answer(self, progress):
        raise MazeError("this cannot be solved")


@pytest.mark.parametrize("side", [3, 60])
@in_loop
async def test_a_refused_question_is_asked_once_and_says_why(side):
    crew = Crew()
    frames = FrameLoader(crew.pool, lambda: None)
    for _ in range(5):
        frames.want(Refused(blank(side, side), ("bfs",)), FrameRequest())
        await crew.allow(1)
    assert (frames.problem, len(crew.calls)) == ("This cannot be solved.", int(side == 60))


def start_generating(page):
    async def make():
        with page.pool.lease() as worker:
            page.session.open(await worker.call(generate, 9, 9, seed=1))

    page.tasks.run(NEW_MAZE, "Generating", make)


@in_loop
async def test_an_edit_does_not_stop_a_maze_on_its_way():
    crew = Crew()
    page = controller_for(blank(3, 3), crew)
    start_generating(page)
    await crew.allow(0)
    page.session.invert()
    page.update(1)
    assert page.notice.text == "Generating"
    await crew.allow(1)
    page.update(2)
    assert (page.session.maze, page.notice) == (generate(9, 9, seed=1), None)


@in_loop
async def test_opening_another_maze_stops_one_on_its_way_and_says_so():
    crew = Crew()
    page = controller_for(blank(3, 3), crew)
    start_generating(page)
    await crew.allow(0)
    page.session.open(blank(4, 4))
    page.update(1)
    await crew.allow(1)
    assert page.session.maze == blank(4, 4)
    assert "dropped" in page.notice.text


class Faulty(SolveQuestion):
    def answer(self, progress):
        raise KeyError("a fault of ours")


@in_loop
async def test_a_fault_in_a_job_is_told_once_and_not_tried_again():
    crew = Crew()
    frames = FrameLoader(crew.pool, lambda: None)
    for _ in range(3):
        frames.want(Faulty(blank(60, 60), ("bfs",)), FrameRequest())
        await crew.allow(1)
    assert ("a fault of ours" in frames.problem, len(crew.calls)) == (True, 1)


@in_loop
async def test_a_job_ends_once_even_if_it_never_began_and_not_at_all_if_replaced():
    runner, ends = JobRunner(lambda: None), []
    runner.start(asyncio.Event().wait, lambda error: ends.append("replaced"))
    runner.start(asyncio.Event().wait, ends.append)
    runner.cancel()
    await runner.wait()
    assert (ends, runner.is_running) == ([None], False)
