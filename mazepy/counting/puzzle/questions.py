"""The frontier method's answers, for grids either way round and the readings that it can take."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from mazepy.counting.census import Part
from mazepy.counting.engine.balance import PathCounts
from mazepy.counting.engine.frontier import Frontier
from mazepy.counting.engine.sampling import Sampler
from mazepy.counting.engine.stages import Opening, count_paths
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.puzzle.trails import (
    MEETINGS,
    REPEATS,
    SOLVABLE,
    Lines,
    Measure,
    TrailQuestion,
    Trails,
    read_label,
)
from mazepy.maze import Cell, Maze
from mazepy.meeting import Rule, meet
from mazepy.walker import Hand

SPARE_DRAWS = 4  # besides those that are wanted, since a few are turned down


@dataclass(frozen=True)
class Grids:
    """The grids of one size, under a reading in which both walkers use the same hand.

    The frontier should span the shorter side, so a wide grid is flipped over its diagonal, which
    changes the hand. Half a turn takes a meeting to the opposite cell, so only meetings in the
    first half of the cells are drawn.
    """

    rows: int
    cols: int
    rule: Rule

    def solvable(self) -> Lines:
        return replace(self._lines(SOLVABLE), cells=range(1), turned=False, may_go_home=True)

    def meetings(
        self, question: TrailQuestion, measure: Measure | None, wanted: Iterable[int], groups: int
    ) -> Lines:
        """Return the meetings or the repeats on the `wanted` ones of so many `groups` of cells."""
        lines = self._lines(question)
        ends = [len(lines.cells) * group // groups for group in range(groups + 1)]
        cells = (cell for group in wanted for cell in lines.cells[ends[group] : ends[group + 1]])
        return replace(lines, cells=tuple(cells), measure=measure)

    def part(self, lines: Lines, counts: PathCounts) -> Part:
        """Return what the counts of some lines add to the census. Repeats are taken off."""
        found = _by_measure(lines, counts)
        if lines.question == SOLVABLE:
            return Part(grids=2 ** (self.rows * self.cols), solvable=found[0])
        if lines.question == REPEATS:
            found = [-number for number in found]
        if lines.measure != "cell":
            return Part(meeting=sum(found), by_step=tuple(found) if lines.measure else ())
        found += [0] * (self.rows * self.cols - len(found))
        halves = [(here + opposite) // 2 for here, opposite in zip(found, found[::-1], strict=True)]
        return Part(by_cell=tuple(self._unflipped(halves)))

    def draw(
        self, number: int, step: int | None, cell: Cell | None, dice: Random, progress: Progress
    ) -> list[Maze]:
        """Draw mazes that first meet at `step` and on `cell`, uniformly; none if there are none."""
        lines, opening = self._lines(MEETINGS), [0]
        last, turn = self.rows * self.cols - 1, None
        if cell is not None:
            place = (
                cell[1] * self.rows + cell[0] if self._flipped else cell[0] * self.cols + cell[1]
            )
            place, turn = min(place, last - place), 2 * place > last
            if place not in lines.cells:
                return []
            lines = replace(lines, cells=range(place, place + 1))
        if step is not None:
            lines, opening = replace(lines, measure="step"), [0, -2 * step]
        sampler = Sampler(Frontier(Trails(lines)), opening, progress)
        mazes: list[Maze] = []
        checked = step is None
        while sampler.total and len(mazes) < number:
            wanted = number - len(mazes) + SPARE_DRAWS
            mazes += self._first_meetings(sampler.draw(wanted, dice), turn, dice)
            if step is not None and not (mazes or checked):  # Perhaps all of them are repeats.
                twice = replace(lines, question=REPEATS)
                repeats = _by_measure(twice, count_lines(twice, ignore))
                if repeats[step : step + 1] == [sampler.total]:
                    break
                checked = True
        return mazes[:number]

    def _first_meetings(
        self, paths: list[list[int]], turn: bool | None, dice: Random
    ) -> Iterator[Maze]:
        """A maze that meets twice has two paths. Only that of its first meeting stands for it."""
        for labels in paths:
            floor, steps = zip(*map(read_label, labels), strict=True)
            cells = bytes(self._unflipped(list(floor)))
            if dice.getrandbits(1) if turn is None else turn:
                cells = cells[::-1]
            maze = Maze(self.rows, self.cols, cells, (0, 0), (self.rows - 1, self.cols - 1))
            if meet(maze, rule=self.rule).step == sum(steps) // 2:
                yield maze

    @property
    def _flipped(self) -> bool:
        return self.cols > self.rows

    def _unflipped(self, values: list[int]) -> list[int]:
        if not self._flipped:
            return values
        return [value for row in range(self.rows) for value in values[row :: self.rows]]

    def _lines(self, question: TrailQuestion) -> Lines:
        rows, cols = max(self.rows, self.cols), min(self.rows, self.cols)
        hand: Hand = "right" if (self.rule.hands[0] == "right") != self._flipped else "left"
        # A meeting on the start is a tie, since B has just arrived. A repeat is never on the rim.
        first = cols if question == REPEATS else int(self.rule.tie == "miss" and rows > 1)
        cells = range(first, (rows * cols + 1) // 2)
        return Lines(question, rows, cols, hand, cells, True, self.rule.until != "home")


def opening_of(lines: Lines) -> Opening:
    balanced = [(0, 0)] * len(lines.question.equal)
    most = 2 * lines.rows * lines.cols  # No lane is walked twice.
    return [*balanced, (-2 * most, 0)] if lines.measure else balanced


def count_lines(lines: Lines, progress: Progress) -> PathCounts:
    return count_paths(Frontier(Trails(lines)), opening_of(lines), progress)


def _by_measure(lines: Lines, counts: PathCounts) -> list[int]:
    """Return how many lines have each measure, from 0 up. With no measure, there is one number."""
    opening = opening_of(lines)
    measures = np.arange(-opening[-1][0] // 2 + 1, dtype=np.int16)
    balances = np.zeros((len(opening), len(measures)), np.int16)
    balances[-1] -= 2 * measures
    found = counts.paths(np.zeros(len(measures), np.intp), balances)
    while len(found) > 1 and not found[-1]:
        found.pop()
    return found
