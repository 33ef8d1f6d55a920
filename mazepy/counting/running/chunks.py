"""Do one chunk of a plan. This is all that a worker needs."""

from collections.abc import Callable

from mazepy.counting.census import Part
from mazepy.counting.running.plans import Plan, check_chunk
from mazepy.errors import MazeError
from mazepy.maze import Cell, Maze, check_cell
from mazepy.messages import msg

Progress = Callable[[float], object]


def run_chunk(plan: Plan, index: int, progress: Progress | None = None) -> Part:
    """Count one chunk. A long one calls `progress` with the fraction of it that is done."""
    index = check_chunk(plan, index)
    if plan.method == "sweep":
        from mazepy.counting.puzzle import sweep

        return sweep.count_chunk(sweep.Share(plan.rows, plan.cols, index, plan.chunks))
    from mazepy.counting.puzzle import trails

    question = trails.QUESTIONS[index]
    try:
        lines = trails.count_lines(question, plan.rows, plan.cols, progress or (lambda _: None))
    except MemoryError:
        needs = msg(
            "out of memory: counting {rows}x{cols} takes about {gigabytes:.1f} GB",
            rows=plan.rows,
            cols=plan.cols,
            gigabytes=plan.memory / 2**30,
        )
        raise MazeError(needs) from None
    if question == trails.SOLVABLE:
        return Part(grids=2 ** (plan.rows * plan.cols), solvable=lines)
    return Part(meeting=lines if question == trails.MEETINGS else -lines)


def find_meeting(
    plan: Plan, index: int, *, step: int | None = None, cell: Cell | None = None
) -> Maze:
    """Return a maze from a sweep's chunk whose walkers meet at `step`, or on `cell`.

    `Tally.chunk_with` knows which chunk has one.
    """
    index = check_chunk(plan, index)
    place = check_wanted(plan, step, cell)
    if plan.method != "sweep":
        raise MazeError(
            msg("only the sweep sees single mazes: the frontier method has no examples")
        )
    from mazepy.counting.puzzle import sweep

    if (
        maze := sweep.find_in_chunk(
            sweep.Share(plan.rows, plan.cols, index, plan.chunks), step, place
        )
    ) is None:
        if cell is None:
            raise MazeError(
                msg("no maze in chunk {index} meets at step {step}", index=index, step=step)
            )
        raise MazeError(msg("no maze in chunk {index} meets on {cell}", index=index, cell=cell))
    return maze


def check_wanted(plan: Plan, step: int | None, cell: Cell | None) -> int | None:
    """Insist on a step or a cell, and return the cell's place in the grid, row by row."""
    if (step is None) == (cell is None):
        raise MazeError(msg("give either a step or a cell"))
    if cell is None:
        return None
    row, col = check_cell("cell", cell, plan.rows, plan.cols)
    return row * plan.cols + col
