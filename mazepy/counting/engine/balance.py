"""Carry balances forwards through a layer, and numbers of paths backwards.

A *balance* is a sum over a path's moves that must end at zero. A state needs a number of paths for
every balance that can be reached there and can still come to zero. Those make a short range, in
steps of two: the problem must see to it that a state decides whether each balance is odd. The
ranges of all the balances make the state's *box*.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.engine.arrays import Indices, runs, starts_of
from mazepy.counting.engine.frontier import Layer

DIGIT_BITS = 50
CARRY_BITS = 56  # A digit may grow to this size, since a uint64 still holds the sum of 256 of them.
_FAR = 16_000  # beyond any balance

Balances = NDArray[np.int16]  # a row for each balance, and a column for each state or edge
Digits = list[NDArray[np.uint64]]  # many large numbers: an array for each digit, the least first


class Boxes(NamedTuple):
    """The least and the greatest balances. An empty box has low > high."""

    low: Balances
    high: Balances

    def take(self, columns: NDArray[np.integer]) -> "Boxes":
        return Boxes(self.low.take(columns, axis=1), self.high.take(columns, axis=1))

    def sides(self) -> Balances:
        """Return how many values each balance has."""
        return np.maximum((self.high - self.low >> 1) + 1, 0)


class Counts(NamedTuple):
    """How many paths lead to the end from each state, for each point of its box."""

    boxes: Boxes
    first: Indices  # where each state's numbers begin in `digits`; the last balance varies fastest
    digits: Digits

    def take(self, states: Indices) -> "Counts":
        return Counts(self.boxes.take(states), self.first[states], self.digits)

    def find(self, states: Indices, balances: Balances) -> Indices:
        """Return where the number for each state is, at a point of its box."""
        low, sides = self.boxes.low, self.boxes.sides()
        place: Indices = (balances[0] - low[0][states] >> 1).astype(np.intp)
        for axis in range(1, len(low)):
            place = place * sides[axis][states] + (balances[axis] - low[axis][states] >> 1)
        place += self.first[states]
        return place

    def paths(self, states: Indices, balances: Balances) -> list[int]:
        """Return the number for each state at any point, in its box or not."""
        low, high = self.boxes.take(states)
        inside = ((low <= balances) & (balances <= high) & ((balances - low) % 2 == 0)).all(axis=0)
        places, numbers = self.find(states, balances)[inside], np.zeros(len(states), object)
        for power, digit in enumerate(self.digits):
            numbers[inside] += digit[places].astype(object) << DIGIT_BITS * power
        return list(numbers)


def at_the_end(states: int, balances: int) -> Counts:
    """One path, the empty one, leads from each last state if every balance is zero."""
    zero = np.zeros((balances, states), np.int16)
    return Counts(Boxes(zero, zero), np.zeros(states, np.intp), [np.ones(1, np.uint64)])


def reach(layer: Layer, before: Boxes, targets: int) -> Boxes:
    """From the balances that can be reached before a layer, find those after it."""
    low, high = before.take(layer.source)
    return _hulls(targets, layer.target, Boxes(low + layer.gains, high + layer.gains))


def count_back(layer: Layer, reached: Boxes, after: Counts) -> Counts:
    """From the paths that lead on after a layer, find those before it, within `reached`."""
    source, target, gains, carried = _usable_edges(layer, reached, after.boxes)
    boxes = _hulls(reached.low.shape[1], source, carried)
    sizes = boxes.sides().prod(axis=0, dtype=np.intp)
    before = Counts(
        boxes, starts_of(sizes), [np.zeros(sizes.sum(), np.uint64) for _ in after.digits]
    )

    # Cut each edge's box into rows along the last balance, whose numbers lie side by side.
    sides, corner = carried.sides(), carried.low
    for axis in range(len(sides) - 1):
        edge, along = runs(sides[axis].astype(np.intp))
        source, target, gains = source[edge], target[edge], gains.take(edge, axis=1)
        sides, corner = sides.take(edge, axis=1), corner.take(edge, axis=1)
        corner[axis] += 2 * along
    writes, reads = before.find(source, corner), after.find(target, corner + gains)
    _add_rows(before.digits, writes, after.digits, reads, sides[-1])
    _carry(before.digits)
    return before


def _usable_edges(
    layer: Layer, reached: Boxes, wanted: Boxes
) -> tuple[Indices, Indices, NDArray[np.int8], Boxes]:
    """Find the balances with which each edge can be taken, and drop the edges that have none."""
    source, target = (
        layer.source.astype(np.intp, copy=False),
        layer.target.astype(np.intp, copy=False),
    )
    behind, ahead = reached.take(source), wanted.take(target)
    low = np.maximum(behind.low, ahead.low - layer.gains)
    high = np.minimum(behind.high, ahead.high - layer.gains)
    used = np.flatnonzero((low <= high).all(axis=0))
    return source[used], target[used], layer.gains.take(used, axis=1), Boxes(low, high).take(used)


def _hulls(size: int, states: NDArray[np.integer], boxes: Boxes) -> Boxes:
    """Return, for each state, the least box that holds all the boxes given for it."""
    low = np.full((len(boxes.low), size), _FAR, np.int16)
    high = -low
    for axis in range(len(low)):
        np.minimum.at(low[axis], states, boxes.low[axis])
        np.maximum.at(high[axis], states, boxes.high[axis])
    return Boxes(low, high)


def _add_rows(
    totals: Digits, writes: Indices, terms: Digits, reads: Indices, lengths: Balances
) -> None:
    """Add rows of `terms` to rows of `totals`: the first number of each, then the second..."""
    longest_first = np.argsort(-lengths, kind="stable")
    writes, reads = writes[longest_first], reads[longest_first]
    longer_than = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
    for total, term in zip(totals, terms, strict=True):
        for along, rows in enumerate(longer_than.tolist()):
            np.add.at(total[along:], writes[:rows], term[along:][reads[:rows]])


def _carry(digits: Digits) -> None:
    """Carry from any digit that has grown too large, adding a digit if that is the last."""
    for place, digit in enumerate(digits):
        if digit.max(initial=0) >> CARRY_BITS:
            if place == len(digits) - 1:
                digits.append(np.zeros_like(digit))
            digits[place + 1] += digit >> DIGIT_BITS
            digit &= 2**DIGIT_BITS - 1
