"""The sweep: put every grid of a size into some chunk, and solve and walk a chunk's grids.

Turning a grid by half a turn swaps the walkers and changes nothing else, so the cells are taken
in pairs of opposites. Three pairs run through all their 64 settings within a word. Of the other
pairs, the cells nearer the start spell a number `front`, and their opposites a number `back`.
The half turn swaps the two numbers, so a word with front < back also stands for its twin.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.census import Part
from mazepy.counting.puzzle.bitslice import Plane, Planes, meetings, pack, solvable, unpack
from mazepy.maze import Maze

PAIRS_IN_WORD = 3


@dataclass(frozen=True)
class Share:
    """Which of the `chunks` of a size's grids to take."""

    rows: int
    cols: int
    index: int
    chunks: int


class _Chunk(NamedTuple):
    """The words of a chunk that hold a solvable grid."""

    grids: int  # all that the chunk accounts for, in the other words too
    floor: Planes
    copies: NDArray[np.int32]  # for each word: 2, or 1 if it is its own twin


def count_chunk(share: Share) -> Part:
    """Count the grids of one chunk, their half-turn twins, and all these with a corner walled."""
    chunk = _lay_out(share)
    through = solvable(chunk.floor, share.cols)
    by_step: Counter[int] = Counter()
    by_cell = np.zeros(len(chunk.floor), np.int64)
    for step, cells, words, grids in meetings(chunk.floor, share.cols, through):
        found = _tally(grids, chunk.copies[words])
        if found.any():
            by_step[step] += int(found.sum())
            by_cell[cells] += found
    return Part(
        grids=chunk.grids,
        solvable=int(_tally(through, chunk.copies)),
        meeting=sum(by_step.values()),
        by_step=tuple(by_step[step] for step in range(max(by_step, default=-1) + 1)),
        by_cell=tuple(((by_cell + by_cell[::-1]) // 2).tolist()),  # Twins meet opposite.
    )


def find_in_chunk(share: Share, step: int | None, cell: int | None) -> Maze | None:
    """Return one of the chunk's mazes, or its twin, that meets at `step` or on `cell`."""
    floor = _lay_out(share).floor
    goal = share.rows - 1, share.cols - 1
    for met in meetings(floor, share.cols, solvable(floor, share.cols)):
        for place, grids in zip(met.cells, met.grids, strict=True):
            turned = cell == len(floor) - 1 - place
            if (met.step == step or place == cell or turned) and grids.any():
                cells = _most_open(floor[:, met.words], grids)
                return Maze(share.rows, share.cols, cells[::-1] if turned else cells, (0, 0), goal)
    return None


def _lay_out(share: Share) -> _Chunk:
    cells = share.rows * share.cols
    pairs = _pairs(share.rows, share.cols)
    in_word = [cell for pair in pairs[:PAIRS_IN_WORD] for cell in pair]
    most_open, copies = _words(share, pairs[PAIRS_IN_WORD:])

    # A wall never helps, so a word has a solvable grid only if its most open one is. Few have.
    hopeful = np.flatnonzero(unpack(solvable(pack(most_open), share.cols)))
    settings = range(2 ** len(in_word))
    patterns = [2 ** len(settings) - 1] * cells
    for bit, cell in enumerate(in_word):
        patterns[cell] = sum(1 << setting for setting in settings if setting >> bit & 1)
    floor = most_open.take(hopeful, axis=1) * np.array(patterns, np.uint64)[:, None]
    corner_settings = 2 ** min(cells, 2)
    return _Chunk(int(copies.sum()) * len(settings) * corner_settings, floor, copies[hopeful])


def _words(
    share: Share, pairs: list[tuple[int, int]]
) -> tuple[NDArray[np.bool_], NDArray[np.int32]]:
    """Return the most open grid of each of a chunk's words, as a column, and the word's copies."""
    # A large `back` has many fronts and a small one few, so a chunk takes them from both ends.
    fold, numbers = 2 * share.chunks, range(2 ** len(pairs))
    backs = [*numbers[share.index :: fold], *numbers[fold - 1 - share.index :: fold]]
    front = np.concatenate([np.arange(back + 1, dtype=np.uint16) for back in backs])
    back = np.repeat(np.array(backs, np.uint16), [back + 1 for back in backs])

    cells = share.rows * share.cols
    most_open = np.ones((cells, len(front)), bool)
    for bit, (cell, opposite) in enumerate(pairs):
        most_open[cell], most_open[opposite] = front & 1 << bit, back & 1 << bit
    copies = np.where(front < back, 2, 1).astype(np.int32)
    if cells % 2 and cells > 1:  # The centre has no opposite: take each word with it both ways.
        most_open, copies = np.tile(most_open, 2), np.tile(copies, 2)
        most_open[cells // 2, : len(front)] = False
    return most_open, copies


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


def _most_open(floor: Planes, grids: Plane) -> bytes:
    """Return the cells of the grid with the fewest walls, among those in the plane `grids`."""
    words = np.flatnonzero(grids)
    candidates = unpack(floor[:, words])[:, unpack(grids[words])]
    return candidates[:, candidates.sum(axis=0).argmax()].tobytes()
