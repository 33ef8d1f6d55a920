"""Mazes in which the walkers meet, drawn uniformly."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from random import Random

from mazepy.counting.progress import Progress, ignore
from mazepy.counting.running.plans import Plan, may_meet, plan, workers_that_fit
from mazepy.errors import MazeError, check_callback
from mazepy.maze import Cell, Maze, check_cell
from mazepy.meeting import Rule
from mazepy.messages import Message, msg

MOST_EXAMPLES = 100_000
MEMORY_FACTOR = 3  # Drawing keeps the numbers at every cut, where counting keeps two cuts'.


def examples(
    rows: int,
    cols: int,
    number: int = 1,
    *,
    step: int | None = None,
    cell: Cell | None = None,
    seed: int | None = None,
    rule: Rule | None = None,
    progress: Progress | None = None,
) -> list[Maze]:
    """Draw `number` mazes in which the walkers meet: at `step` and on `cell`, if those are given.

    Every such maze is equally likely, and the draws are independent, so one may come twice.
    """
    planned = plan(rows, cols, rule=rule, charts=step is not None, workers=1)
    check_callback(progress)
    if not (isinstance(number, Integral) and 0 <= number <= MOST_EXAMPLES):
        raise MazeError(
            msg(
                "the number of examples must be from 0 to {limit:,}, not {given}",
                limit=MOST_EXAMPLES,
                given=repr(number),
            )
        )
    for name, value in ("step", step), ("seed", seed):
        if not (value is None or isinstance(value, Integral)):
            raise MazeError(
                msg("{name} must be a whole number, not {given}", name=name, given=repr(value))
            )
    if cell is not None:
        cell = check_cell("cell", cell, planned.rows, planned.cols)
    return draw(
        planned, int(number), None if step is None else int(step), cell, seed, progress=progress
    )


def draw(
    plan: Plan,
    number: int,
    step: int | None,
    cell: Cell | None,
    seed: int | None,
    chunks: Sequence[int] | None = None,
    progress: Progress | None = None,
) -> list[Maze]:
    """Draw by a plan's method. A sweep looks only in `chunks`, if they are given."""
    rows, cols, report = plan.rows, plan.cols, progress or ignore
    dice = Random(None if seed is None else int(seed))
    if not number:
        return []
    if not may_meet(rows, cols, plan.rule) or not 0 <= (step or 0) <= 4 * rows * cols:
        mazes = []
    elif plan.method == "sweep":
        from mazepy.counting.puzzle import sweep

        indices = range(plan.chunks) if chunks is None else chunks
        lottery = sweep.Lottery(number, dice)
        for done, index in enumerate(indices, 1):
            sweep.Chunk(rows, cols, index, plan.chunks).enter(lottery, plan.rule, step, cell)
            report(done / len(indices))
        mazes = lottery.winners
    else:
        from mazepy.counting.puzzle.questions import Grids

        workers_that_fit(rows, cols, MEMORY_FACTOR * replace(plan, groups=1).memory, 1)
        mazes = Grids(rows, cols, plan.rule).draw(number, step, cell, dice, report)
    if not mazes:
        raise MazeError(_none_meets(f"{rows}x{cols}", step, cell))
    return mazes


def _none_meets(size: str, step: int | None, cell: Cell | None) -> Message:
    if step is None and cell is None:
        return msg("the walkers meet in no {size} maze", size=size)
    if cell is None:
        return msg("in no {size} maze do the walkers meet at step {step}", size=size, step=step)
    if step is None:
        return msg("in no {size} maze do the walkers meet on {cell}", size=size, cell=cell)
    return msg(
        "in no {size} maze do the walkers meet on {cell} at step {step}",
        size=size,
        cell=cell,
        step=step,
    )
