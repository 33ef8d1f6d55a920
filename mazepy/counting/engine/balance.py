"""Count the paths through the frontier engine's layers along which every balance comes to zero.

A balance is the difference between the lengths of two legs. It is dealt with by *unfolding*: each
state becomes one state for every balance that can be reached there and can still come to zero.
Those make a short range, in steps of two, since a grid's cells alternate as on a chessboard.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.engine.frontier import Layer, runs, starts_of

BATCH = 1 << 13  # edges unfolded at a time: what they become stays in the processor's cache
DIGIT_BITS = 48  # a uint64 then holds the sum of 65,536 digits; no state has so many edges in
_FAR = 1 << 14  # beyond any balance

Digits = list[NDArray[np.uint64]]  # a large number for each state, the least digit first
Tick = Callable[[], object]


class Ranges(NamedTuple):
    """The least and the greatest balance at each state. An empty range has low > high."""

    low: NDArray[np.int16]
    high: NDArray[np.int16]

    def lengths(self) -> NDArray[np.intp]:
        """Return how many balances each range holds."""
        spans: NDArray[np.intp] = self.high.astype(np.intp) - self.low
        return np.maximum(spans // 2 + 1, 0)


def count_balanced(layers: list[Layer], progress: Callable[[float], object]) -> int:
    """Return the number of paths, exactly. To save memory, this uses up `layers`."""
    balances, ticks = len(layers[0].gains), count(1)
    total = len(layers) * (1 + max(3 * balances, 1))

    def tick() -> None:
        progress(next(ticks) / total)

    _prune(layers, tick)
    if not layers[0].sources:
        return 0
    for _ in range(balances - 1):
        for index, batches in enumerate(_unfolded(layers, tick)):
            layers[index] = _joined(list(batches))
            tick()
    # The last unfolding is much the largest, so it is counted as it comes, and never stored.
    ways = [np.ones(1, np.uint64)]
    for batches in _unfolded(layers, tick) if balances else (iter([each]) for each in layers):
        ways = _carried(_pass_on(ways, batches))
        tick()
    return sum(sum(digit.tolist()) << DIGIT_BITS * place for place, digit in enumerate(ways))


def _prune(layers: list[Layer], tick: Tick) -> None:
    """Drop the states from which no path leads to the end."""
    alive = np.ones(layers[-1].targets, bool)
    numbers = _renumbered(alive)
    for index in reversed(range(len(layers))):
        layer, targets = layers[index], int(np.count_nonzero(alive))
        kept = np.flatnonzero(alive[layer.target])
        source, target = layer.source[kept], numbers[layer.target[kept]]
        alive = np.zeros(layer.sources, bool)
        alive[source] = True
        numbers, sources = _renumbered(alive), int(np.count_nonzero(alive))
        layers[index] = Layer(numbers[source], target, layer.gains[:, kept], sources, targets)
        tick()


def _renumbered(alive: NDArray[np.bool_]) -> NDArray[np.int32]:
    return np.cumsum(alive, dtype=np.int32) - np.int32(1)


def _unfolded(layers: list[Layer], tick: Tick) -> Iterator[Iterator[Layer]]:
    """Unfold the first balance. Yield each layer as batches of its edges."""
    zero = np.zeros(layers[-1].targets, np.int16)
    ranges = [Ranges(zero, zero)]
    for layer in reversed(layers):  # Which balances can still come to zero?
        needed = (bound[layer.target] - layer.gains[0] for bound in ranges[-1])
        ranges.append(_hull(layer.sources, layer.source, *needed))
        tick()
    ranges.reverse()
    ranges[0] = Ranges(np.zeros(1, np.int16), np.zeros(1, np.int16))
    for index, layer in enumerate(layers):  # Which of those can be reached?
        low, high = _arriving(layer, ranges[index], ranges[index + 1])
        used = low <= high
        ranges[index + 1] = _hull(layer.targets, layer.target[used], low[used], high[used])
        tick()
        yield _batches(layer, ranges[index], ranges[index + 1])


def _hull(
    size: int, states: NDArray[np.integer], low: NDArray[np.int16], high: NDArray[np.int16]
) -> Ranges:
    """Return, for each state, the least range that holds all the ranges given for it."""
    hull = Ranges(np.full(size, _FAR, np.int16), np.full(size, -_FAR, np.int16))
    np.minimum.at(hull.low, states, low)
    np.maximum.at(hull.high, states, high)
    return hull


def _arriving(layer: Layer, before: Ranges, after: Ranges) -> Ranges:
    """Return the balances with which each edge can arrive at its target."""
    return Ranges(
        np.maximum(before.low[layer.source] + layer.gains[0], after.low[layer.target]),
        np.minimum(before.high[layer.source] + layer.gains[0], after.high[layer.target]),
    )


def _batches(layer: Layer, before: Ranges, after: Ranges) -> Iterator[Layer]:
    """Turn each edge into one edge for each balance that it can carry."""
    (zero_before, sources), (zero_after, targets) = _numbering(before), _numbering(after)
    arriving = _arriving(layer, before, after)
    for first in range(0, max(len(layer.source), 1), BATCH):
        batch = slice(first, first + BATCH)
        low, gains = arriving.low[batch], layer.gains[:, batch]
        lengths = Ranges(low, arriving.high[batch]).lengths()
        source = runs(zero_before[layer.source[batch]] + ((low - gains[0]) >> 1), lengths)
        target = runs(zero_after[layer.target[batch]] + (low >> 1), lengths)
        yield Layer(source, target, np.repeat(gains[1:], lengths, axis=1), sources, targets)


def _numbering(ranges: Ranges) -> tuple[NDArray[np.intp], int]:
    """Number the unfolded states: a balance's number is its state's entry + balance // 2."""
    lengths = ranges.lengths()
    return starts_of(lengths) - (ranges.low >> 1), int(lengths.sum())


def _joined(batches: list[Layer]) -> Layer:
    return batches[0]._replace(
        source=np.concatenate([batch.source for batch in batches], dtype=np.int32),
        target=np.concatenate([batch.target for batch in batches], dtype=np.int32),
        gains=np.concatenate([batch.gains for batch in batches], axis=1),
    )


def _pass_on(ways: Digits, batches: Iterable[Layer]) -> Digits:
    """From the number of paths to each state before a layer, find those after it."""
    after: Digits = []
    for batch in batches:
        after = after or [np.zeros(batch.targets, np.uint64) for _ in ways]
        for digit, total in zip(ways, after, strict=True):
            np.add.at(total, batch.target, digit[batch.source])
    return after


def _carried(ways: Digits) -> Digits:
    """Bring every digit back under the base, adding a digit when the numbers have outgrown them."""
    if ways[-1].max(initial=0) >> DIGIT_BITS:
        ways.append(np.zeros_like(ways[-1]))
    for place in range(len(ways) - 1):
        ways[place + 1] += ways[place] >> DIGIT_BITS
        ways[place] &= 2**DIGIT_BITS - 1
    return ways
