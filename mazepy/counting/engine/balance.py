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
from mazepy.counting.engine.frontier import Edges

DIGIT_BITS = 50
CARRY_BITS = 56  # A digit may grow to this size, since a uint64 still holds the sum of 256 of them.
_BATCH = 200_000  # numbers that are added at a time, so that they stay in the processor's cache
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

    def sizes(self) -> Indices:
        """Return how many points each box has."""
        sizes: Indices = self.sides().prod(axis=0, dtype=np.intp)
        return sizes


class PathCounts(NamedTuple):
    """How many paths lead to the end from each state, for each point of its box."""

    boxes: Boxes
    first: Indices  # where each state's numbers begin in `digits`; the last balance varies fastest
    digits: Digits

    def take(self, states: Indices) -> "PathCounts":
        return PathCounts(self.boxes.take(states), self.first[states], self.digits)

    def find(self, states: Indices, corners: Balances, sides: Balances) -> Indices:
        """Return where the numbers are for every point of some boxes, each within its state's."""
        offsets = corners - self.boxes.low.take(states, axis=1) >> 1
        first, places = self.first[states], offsets[0].astype(np.intp)
        own_sides = self.boxes.take(states).sides() if len(sides) > 1 else sides
        box: Indices | slice = slice(None)  # the box that each place is in
        for axis in range(1, len(sides)):
            places = runs(places, lengths := sides[axis - 1][box])
            box = np.repeat(np.arange(len(states))[box], lengths)
            places = places * own_sides[axis][box] + offsets[axis][box]
        return runs(first[box] + places, sides[-1][box])

    def paths(self, states: Indices, balances: Balances) -> list[int]:
        """Return the number for each state at any point, in its box or not."""
        low, high = self.boxes.take(states)
        fits = (low <= balances) & (balances <= high) & ((balances - low) % 2 == 0)
        inside, numbers = np.flatnonzero(fits.all(axis=0)), np.zeros(len(states), object)
        points = balances[:, inside]
        places = self.find(states[inside], points, np.ones_like(points))
        for power, digit in enumerate(self.digits):
            numbers[inside] += digit[places].astype(object) << DIGIT_BITS * power
        return list(numbers)


def at_the_end(states: int, balances: int) -> PathCounts:
    """One path, the empty one, leads from each last state if every balance is zero."""
    zero = np.zeros((balances, states), np.int16)
    return PathCounts(Boxes(zero, zero), np.zeros(states, np.intp), [np.ones(1, np.uint64)])


def reach(layer: Edges, before: Boxes, targets: int) -> Boxes:
    """From the balances that can be reached before a layer, find those after it."""
    low, high = before.take(layer.source)
    return _hulls(targets, layer.target, Boxes(low + layer.gains, high + layer.gains))


def count_back(layer: Edges, reached: Boxes, after: PathCounts) -> PathCounts:
    """From the paths that lead on after a layer, find those before it, within `reached`."""
    source, target, gains, carried = _usable_edges(layer, reached, after.boxes)
    boxes = _hulls(reached.low.shape[1], source, carried)
    sizes = boxes.sizes()
    before = PathCounts(
        boxes, starts_of(sizes), [np.zeros(sizes.sum(), np.uint64) for _ in after.digits]
    )
    sides, batch = carried.sides(), _BATCH * len(source) // (2 * int(sizes.sum()) + 1) + 1
    for edges in (slice(at, at + batch) for at in range(0, len(source), batch)):
        corners = carried.low[:, edges]
        writes = before.find(source[edges], corners, sides[:, edges])
        reads = after.find(target[edges], corners + gains[:, edges], sides[:, edges])
        for total, term in zip(before.digits, after.digits, strict=True):
            np.add.at(total, writes, term[reads])
    _carry(before.digits)
    return before


def _usable_edges(
    layer: Edges, reached: Boxes, wanted: Boxes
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


def _carry(digits: Digits) -> None:
    """Carry from any digit that has grown too large, adding a digit if that is the last."""
    for place, digit in enumerate(digits):
        if digit.max(initial=0) >> CARRY_BITS:
            if place == len(digits) - 1:
                digits.append(np.zeros_like(digit))
            digits[place + 1] += digit >> DIGIT_BITS
            digit &= 2**DIGIT_BITS - 1
