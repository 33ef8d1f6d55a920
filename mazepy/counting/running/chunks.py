"""Do one chunk of a plan. This is all that a worker needs."""

from mazepy.counting.census import Part
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.running.plans import Plan, check_chunk
from mazepy.errors import MazeError
from mazepy.messages import msg


def run_chunk(plan: Plan, index: int, progress: Progress | None = None) -> Part:
    """Count one chunk. A long one calls `progress` with the fraction of it that is done."""
    run = _sweep if plan.method == "sweep" else _frontier
    try:
        return run(plan, check_chunk(plan, index), progress or ignore)
    except MemoryError:
        raise MazeError(
            msg(
                "out of memory: counting {rows}x{cols} takes about {gigabytes:.1f} GB",
                rows=plan.rows,
                cols=plan.cols,
                gigabytes=plan.memory / 2**30,
            )
        ) from None


def _sweep(plan: Plan, index: int, progress: Progress) -> Part:
    from mazepy.counting.puzzle.sweep import Chunk

    return Chunk(plan.rows, plan.cols, index, plan.chunks).count(plan.rule, progress)


def _frontier(plan: Plan, index: int, progress: Progress) -> Part:
    from mazepy.counting.puzzle.questions import Grids
    from mazepy.counting.puzzle.trails import MEETINGS, REPEATS

    grids, task = Grids(plan.rows, plan.cols, plan.rule), plan.tasks[index]
    if task.question == "solvable":
        return grids.solvable(progress)
    question = MEETINGS if task.question == "meetings" else REPEATS
    return grids.meetings(question, task.measure, task.group, plan.groups, progress)
