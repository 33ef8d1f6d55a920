"""The sweep: put every grid of a size into some chunk, and solve and walk a chunk's grids.

Turning a grid by half a turn swaps the walkers and changes nothing else, so the cells are taken
in pairs of opposites. Three pairs run through all their 64 settings within a word. Of the other
pairs, the cells nearer the start spell a number `front`, and their opposites a number `back`.
The half turn swaps the two numbers, so a word with front < back also stands for its twin.
"""

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.bitslice import Planes, meetings, solvable
from mazepy.counting.census import Part
from mazepy.counting.plans import Plan
from mazepy.maze import Maze

PAIRS_IN_WORD = 3


def count_chunk(plan: Plan, index: int) -> Part:
    """Count the grids of one chunk, their half-turn twins, and all these with a corner walled."""
    floor, copies = _lay_out(plan, index)
    through = solvable(floor, plan.cols)
    by_step: dict[int, int] = {}
    by_cell = np.zeros(len(floor), np.int64)
    for step, cells, words, grids in meetings(floor, plan.cols, through):
        found = _tally(grids, copies[words])
        by_step[step] = int(found.sum())
        by_cell[cells] += found
    corner_settings = 2 ** min(len(floor), 2)
    return Part(
        grids=int(_tally(floor[0], copies)) * corner_settings,
        solvable=int(_tally(through, copies)),
        meeting=sum(by_step.values()),
        by_step=tuple(by_step.get(step, 0) for step in range(_last_step(by_step) + 1)),
        by_cell=tuple(((by_cell + by_cell[::-1]) // 2).tolist()),  # Twins meet opposite.
    )


def find_in_chunk(plan: Plan, index: int, step: int | None, cell: int | None) -> Maze | None:
    """Return the chunk's most open maze among the earliest that meet at `step`, or on `cell`."""
    floor, _ = _lay_out(plan, index)
    goal = plan.rows - 1, plan.cols - 1
    for met in meetings(floor, plan.cols, solvable(floor, plan.cols)):
        for place, grids in zip(met.cells, met.grids, strict=True):
            turned = cell == len(floor) - 1 - place
            if (met.step == step or place == cell or turned) and grids.any():
                cells = _most_open(floor[:, met.words], grids)
                return Maze(plan.rows, plan.cols, cells[::-1] if turned else cells, (0, 0), goal)
    return None


def _lay_out(plan: Plan, index: int) -> tuple[Planes, NDArray[np.int32]]:
    """Return a chunk's grids, and how many words each word stands for: 2, or 1 if its own twin."""
    cells = plan.rows * plan.cols
    pairs = _pairs(plan.rows, plan.cols)
    in_word = [cell for pair in pairs[:PAIRS_IN_WORD] for cell in pair]
    spelled = pairs[PAIRS_IN_WORD:]
    centres = 2 if cells % 2 and cells > 1 else 1

    # A large `back` has many fronts and a small one few, so a chunk takes them from both ends.
    fold = 2 * plan.chunks
    backs = [b for b in range(2 ** len(spelled)) if b % fold in (index, fold - 1 - index)]
    front = np.tile(np.concatenate([np.arange(b + 1, dtype=np.uint64) for b in backs]), centres)
    back = np.tile(np.repeat(np.array(backs, np.uint64), [b + 1 for b in backs]), centres)

    settings = range(2 ** len(in_word))
    every = np.uint64(2 ** len(settings) - 1)
    floor = np.full((cells, len(front)), every)
    for bit, cell in enumerate(in_word):
        floor[cell] = sum(1 << setting for setting in settings if setting >> bit & 1)
    for bit, (cell, opposite) in enumerate(spelled):
        floor[cell], floor[opposite] = (front >> bit & 1) * every, (back >> bit & 1) * every
    if centres == 2:
        floor[cells // 2, : len(front) // 2] = 0
    return floor, 1 + (front < back).astype(np.int32)


def _pairs(rows: int, cols: int) -> list[tuple[int, int]]:
    """Pair each cell but the ends and the centre with its opposite, farthest from the ends first.

    Far cells matter least, so the 64 grids of a word tend to finish together and can be dropped.
    """
    last = rows * cols - 1

    def from_start(cell: int) -> tuple[int, int, int]:
        row, col = divmod(cell, cols)
        return row + col, abs(row - col), cell

    nearer = [cell for cell in range(1, last) if from_start(cell) < from_start(last - cell)]
    return [(cell, last - cell) for cell in sorted(nearer, key=from_start, reverse=True)]


def _tally(grids: Planes, copies: NDArray[np.int32]) -> NDArray[np.int32]:
    """Count the grids in each plane, twins included. A chunk has far fewer than 2**31."""
    return np.bitwise_count(grids) @ copies


def _last_step(by_step: dict[int, int]) -> int:
    return max((step for step, mazes in by_step.items() if mazes), default=-1)


def _most_open(floor: Planes, grids: Planes) -> bytes:
    """Return the cells of the grid with the fewest walls, among those in the plane `grids`."""
    words = np.flatnonzero(grids)
    bits = np.arange(64, dtype=np.uint64)
    word, bit = np.nonzero(grids[words, None] >> bits & 1)
    cells = (floor[:, words[word]] >> bits[bit] & 1).astype(np.uint8)
    return cells[:, cells.sum(axis=0).argmax()].tobytes()
