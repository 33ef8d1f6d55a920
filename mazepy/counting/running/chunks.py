"""Do one chunk of a plan, or one job. This is all that a worker needs."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from mazepy.counting.census import Part
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.running.plans import Plan, check_chunk
from mazepy.counting.running.schedule import AT_ONCE, Inputs, Job
from mazepy.errors import MazeError
from mazepy.messages import msg

if TYPE_CHECKING:
    from mazepy.counting.engine.frontier import Frontier
    from mazepy.counting.puzzle.trails import Lines

_thread = threading.local()  # holds the frontiers that this thread has used last


def run_chunk(plan: Plan, index: int, progress: Progress | None = None) -> Part:
    """Count one chunk. A long one calls `progress` with the fraction of it that is done."""
    part = run_job(Job(plan, (check_chunk(plan, index),)), Inputs([]), progress or ignore)
    assert isinstance(part, Part)
    return part


def run_job(job: Job, inputs: Inputs, progress: Progress = ignore) -> Part | list[bytes]:
    """Return the result of the job's chunks, or else pieces for the store."""
    plan = job.plan
    try:
        return _sweep(job, progress) if plan.method == "sweep" else _frontier(job, inputs, progress)
    except MemoryError:
        raise MazeError(
            msg(
                "out of memory: counting {rows}x{cols} takes about {gigabytes:.1f} GB",
                rows=plan.rows,
                cols=plan.cols,
                gigabytes=(plan.memory if job.stage is None else plan.shared_memory) / 2**30,
            )
        ) from None


def forget_frontiers() -> None:
    """Free what this thread keeps from one job to the next."""
    vars(_thread).clear()


def _sweep(job: Job, progress: Progress) -> Part:
    from mazepy.counting.puzzle.sweep import Chunk

    plan, [index] = job.plan, job.chunks
    return Chunk(plan.rows, plan.cols, index, plan.chunks).count(plan.rule, progress)


def _frontier(job: Job, inputs: Inputs, progress: Progress) -> Part | list[bytes]:
    from mazepy.counting.engine.shares import Share
    from mazepy.counting.puzzle.questions import Grids, count_lines, opening_of
    from mazepy.counting.puzzle.trails import MEETINGS, REPEATS

    plan, tasks = job.plan, [job.plan.tasks[index] for index in job.chunks]
    grids, (asked, measure, _) = Grids(plan.rows, plan.cols, plan.rule), tasks[0]
    if asked == "solvable":
        lines = grids.solvable()
    else:
        question = MEETINGS if asked == "meetings" else REPEATS
        lines = grids.meetings(question, measure, [task.group for task in tasks], plan.groups)
    if job.stage is None:
        return grids.part(lines, count_lines(lines, progress))
    frontiers = vars(_thread).setdefault("frontiers", lru_cache(AT_ONCE)(_new_frontier))
    share = Share(frontiers(lines), opening_of(lines), job.stage, inputs.states)
    if job.is_forward:
        return share.forward(plan.shares)
    counts = share.backward(inputs.receipt, inputs.counts)
    return share.handed_back(counts) if job.stage else grids.part(lines, counts)


def _new_frontier(lines: Lines) -> Frontier[Any]:
    """A frontier remembers the moves that it has worked out, so it is kept for the next job."""
    from mazepy.counting.engine.frontier import Frontier
    from mazepy.counting.puzzle.trails import Trails

    return Frontier(Trails(lines))
