"""A set of mazes as one print job: numbered sheets first, and their keys at the end."""

from collections.abc import Sequence

from mazepy.generators import GENERATORS
from mazepy.messages import msg
from mazepy.printing.sets import DIFFICULTIES, Puzzle, SetRequest
from mazepy.printing.sheets import Sheet, Task, key, play_link, worksheet

_MOST_ROOMS_IN_A_SMALL_KEY = 50  # along a side


def booklet_sheets(
    request: SetRequest, puzzles: Sequence[Puzzle], base: str
) -> tuple[list[Sheet], list[Sheet]]:
    """Return the pupils' sheets and the keys. Each QR code leads to the page at `base`."""
    tasks = [
        Task(
            puzzle.maze,
            number=number,
            link=play_link(puzzle.maze, base),
            origin=msg(
                "{difficulty} · {rows}×{cols} rooms · {generator} · seed {seed}",
                difficulty=DIFFICULTIES[request.difficulty].title,
                rows=request.rows,
                cols=request.cols,
                generator=GENERATORS[puzzle.algorithm].title,
                seed=puzzle.seed,
            ),
        )
        for number, puzzle in enumerate(puzzles, 1)
    ]
    return [worksheet(task) for task in tasks], [key(task) for task in tasks]


def keys_per_page(request: SetRequest, per_page: int) -> int:
    """Keys are only read, so they can be smaller than the sheets."""
    if request.mazes == 1 or max(request.rows, request.cols) > _MOST_ROOMS_IN_A_SMALL_KEY:
        return per_page
    return max(per_page, 4)
