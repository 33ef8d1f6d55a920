"""The frontier method's answers, for grids either way round and the readings that it can take."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from mazepy.counting.census import Part
from mazepy.counting.engine.frontier import Frontier
from mazepy.counting.engine.sampling import Sampler
from mazepy.counting.engine.stages import count_paths
from mazepy.counting.progress import Progress, ignore
from mazepy.counting.puzzle.trails import (
    MEETINGS,
    REPEATS,
    SOLVABLE,
    Lines,
    Measure,
    Question,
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

    def solvable(self, progress: Progress) -> Part:
        lines = replace(self._lines(SOLVABLE), cells=range(1), turned=False, may_go_home=True)
        return Part(grids=2 ** (self.rows * self.cols), solvable=_count(lines, progress)[0])

    def meetings(
        self,
        question: Question,
        measure: Measure | None,
        group: int,
        groups: int,
        progress: Progress,
    ) -> Part:
        """Count the meetings, or take off the repeats, on one of so many `groups` of cells."""
        lines = self._lines(question)
        first, end = (
            lines.cells.start + len(lines.cells) * at // groups for at in (group, group + 1)
        )
        found = _count(replace(lines, cells=range(first, end), measure=measure), progress)
        if question == REPEATS:
            found = [-number for number in found]
        if measure != "cell":
            return Part(meeting=sum(found), by_step=tuple(found) if measure else ())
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
                repeats = _count(replace(lines, question=REPEATS), ignore)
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

    def _lines(self, question: Question) -> Lines:
        rows, cols = max(self.rows, self.cols), min(self.rows, self.cols)
        hand: Hand = "right" if (self.rule.hands[0] == "right") != self._flipped else "left"
        # A meeting on the start is a tie, since B has just arrived. A repeat is never on the rim.
        first = cols if question == REPEATS else int(self.rule.tie == "miss" and rows > 1)
        cells = range(first, (rows * cols + 1) // 2)
        return Lines(question, rows, cols, hand, cells, True, self.rule.until != "home")


def _count(lines: Lines, progress: Progress) -> list[int]:
    """Count lines by their measure, from 0 up. With no measure, there is one number."""
    balanced = [(0, 0)] * len(lines.question.equal)
    most = 2 * lines.rows * lines.cols if lines.measure else 0  # No lane is walked twice.
    opening = [*balanced, (-2 * most, 0)] if lines.measure else balanced
    counts = count_paths(Frontier(Trails(lines)), opening, progress)
    balances = np.zeros((len(opening), most + 1), np.int16)
    balances[-1] -= 2 * np.arange(most + 1, dtype=np.int16)
    found = counts.paths(np.zeros(most + 1, np.intp), balances)
    while len(found) > 1 and not found[-1]:
        found.pop()
    return found
