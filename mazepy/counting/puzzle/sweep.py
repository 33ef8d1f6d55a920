"""The sweep: put every grid of a size into some chunk, and solve and walk a chunk's grids.

Turning a grid by half a turn swaps the walkers and changes nothing else, so the cells are taken
in pairs of opposites. Three pairs run through all their 64 settings within a word. Of the other
pairs, the cells nearer the start spell a number `front`, and their opposites a number `back`.
The half turn swaps the two numbers, so a word with front < back also stands for its twin.
Only where the walkers use different hands must the twin be walked too.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.census import Part
from mazepy.counting.progress import Progress
from mazepy.counting.puzzle.bitslice import Meetings, Planes, meetings, pack, solvable, unpack
from mazepy.maze import Cell, Maze
from mazepy.meeting import BOOK, Rule

PAIRS_IN_WORD = 3


class Lottery:
    """Draws `number` mazes uniformly, and independently, from batches that come one at a time."""

    def __init__(self, number: int, dice: Random) -> None:
        self.winners: list[Maze] = []
        self._number, self._dice, self._entered = number, dice, 0

    def enter(self, mazes: int, maze_at: Callable[[int], Maze]) -> None:
        """Each draw goes to the new batch with the chance that is its share of all so far."""
        self._entered += mazes
        for draw in range(self._number):
            if (place := self._dice.randrange(self._entered)) < mazes:
                self.winners[draw : draw + 1] = [maze_at(place)]


class Chunk:
    """One of a size's chunks: its grids, their twins, and all these with a corner walled.

    Only the words that hold a solvable grid are laid out.
    """

    def __init__(self, rows: int, cols: int, index: int, chunks: int) -> None:
        self._rows, self._cols, cells = rows, cols, rows * cols
        pairs = _pairs(rows, cols)
        in_word = [cell for pair in pairs[:PAIRS_IN_WORD] for cell in pair]
        most_open, copies = _words(cells, index, chunks, pairs[PAIRS_IN_WORD:])

        # A wall never helps, so a word has a solvable grid only if its most open one is. Few have.
        hopeful = np.flatnonzero(unpack(solvable(pack(most_open), cols)))
        settings = range(2 ** len(in_word))
        patterns = [2 ** len(settings) - 1] * cells
        for bit, cell in enumerate(in_word):
            patterns[cell] = sum(1 << setting for setting in settings if setting >> bit & 1)
        self._floor = most_open.take(hopeful, axis=1) * np.array(patterns, np.uint64)[:, None]
        self._copies = copies[hopeful]  # for each word: 2, or 1 if it is its own twin
        self._solvable = solvable(self._floor, cols)
        self.grids: int = int(copies.sum()) * len(settings) * 2 ** min(cells, 2)
        self.solvable = int(_tally(self._solvable, self._copies))

    def count(self, rule: Rule, progress: Progress) -> Part:
        by_step: Counter[int] = Counter()
        by_cell = np.zeros(len(self._floor), np.int64)  # twice over
        for met, copies in self._walk(rule):
            found = _tally(met.counted(rule), copies[met.words])
            if found.any():
                by_step[met.step] += int(found.sum())
                np.add.at(by_cell, met.cells_of_a, found)
                if _twins_end_alike(rule):  # In a twin, A stands opposite to where B stands here.
                    np.add.at(by_cell[::-1], met.cells_of_b, found)
                else:
                    np.add.at(by_cell, met.cells_of_a, found)
            if len(met.words):
                progress(int(met.words[0]) / len(copies))
        steps = tuple(by_step[step] for step in range(max(by_step, default=-1) + 1))
        return Part(self.grids, self.solvable, sum(steps), steps, tuple((by_cell // 2).tolist()))

    def meetings_by_tie(self, rule: Rule) -> Counter[str]:
        """Count the meetings under a reading with each setting of `tie`. The walk is the same."""
        found: Counter[str] = Counter()
        for met, copies in self._walk(rule):
            found["meet"] += int(_tally(met.grids, copies[met.words]).sum())
            found["miss"] += int(_tally(met.grids & ~met.over, copies[met.words]).sum())
        return found

    def enter(self, lottery: Lottery, rule: Rule, step: int | None, cell: Cell | None) -> None:
        """Enter the mazes that meet at `step` and on `cell`, if those are given."""
        floor, through = self._with_twins()
        for met in meetings(floor, self._cols, through, rule):
            there = [cell in (None, divmod(place, self._cols)) for place in met.cells_of_a]
            grids = np.bitwise_or.reduce(met.counted(rule)[there])
            if step in (None, met.step) and grids.any():
                places = np.flatnonzero(unpack(grids))
                lottery.enter(len(places), partial(self._nth_maze, floor[:, met.words], places))

    def partings(self, rules: list[Rule]) -> Iterator[tuple[Rule, Maze]]:
        """Yield the most open maze, if any, in which each reading and the book's disagree."""
        floor, through = self._with_twins()

        def meets(rule: Rule) -> Planes:
            grids = np.zeros_like(through)
            for met in meetings(floor, self._cols, through, rule):
                grids[met.words] |= np.bitwise_or.reduce(met.counted(rule))
            return grids

        by_the_book, openness = meets(BOOK), unpack(floor).sum(axis=0)
        for rule in rules:
            if (parting := unpack(meets(rule) ^ by_the_book)).any():
                yield rule, self._maze(floor, int(np.where(parting, openness, 0).argmax()))

    def _nth_maze(self, floor: Planes, places: NDArray[np.intp], nth: int) -> Maze:
        return self._maze(floor, int(places[nth]))

    def _maze(self, floor: Planes, place: int) -> Maze:
        cells = unpack(floor[:, place // 64, None])[:, place % 64].tobytes()
        return Maze(self._rows, self._cols, cells, (0, 0), (self._rows - 1, self._cols - 1))

    def _walk(self, rule: Rule) -> Iterator[tuple[Meetings, NDArray[np.int32]]]:
        """Yield the meetings, each with how many grids a bit of each word stands for."""
        floor, through, copies = self._floor, self._solvable, self._copies
        if not _twins_end_alike(rule):
            floor, through = self._with_twins()
            copies = np.ones(len(through), np.int32)
        return ((met, copies) for met in meetings(floor, self._cols, through, rule))

    def _with_twins(self) -> tuple[Planes, Planes]:
        """Return the floor and the solvable grids, with every twin laid out too."""
        twinned = np.flatnonzero(self._copies == 2)
        floor = np.concatenate([self._floor, self._floor[::-1].take(twinned, axis=1)], axis=1)
        return floor, np.concatenate([self._solvable, self._solvable[twinned]])


def _twins_end_alike(rule: Rule) -> bool:
    return rule.hands[0] == rule.hands[1]


def _words(
    cells: int, index: int, chunks: int, pairs: list[tuple[int, int]]
) -> tuple[NDArray[np.bool_], NDArray[np.int32]]:
    """Return the most open grid of each of a chunk's words, as a column, and the word's copies."""
    # A large `back` has many fronts and a small one few, so a chunk takes them from both ends.
    fold, numbers = 2 * chunks, range(2 ** len(pairs))
    backs = [*numbers[index::fold], *numbers[fold - 1 - index :: fold]]
    front = np.concatenate([np.arange(back + 1, dtype=np.uint16) for back in backs])
    back = np.repeat(np.array(backs, np.uint16), [back + 1 for back in backs])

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
