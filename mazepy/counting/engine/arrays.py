"""Small things that NumPy lacks."""

from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Array = TypeVar("Array", bound=NDArray[Any])

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


def starts_of(lengths: Indices) -> Indices:
    """Return where each run begins, when runs of these lengths are laid end to end."""
    return np.cumsum(lengths) - lengths


def runs(firsts: Indices, lengths: NDArray[np.integer]) -> Indices:
    """Return runs of consecutive numbers, end to end, given where each begins and its length."""
    lengths = lengths.astype(np.intp, copy=False)
    numbers = np.repeat(firsts - starts_of(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers


def places_of(kinds: NDArray[np.integer], number: int) -> list[Indices]:
    """Return where each kind occurs, for a `number` of kinds up to 65,536."""
    sizes = np.bincount(kinds, minlength=number)
    return np.split(np.argsort(kinds.astype(np.uint16), kind="stable"), np.cumsum(sizes)[:-1])


def hashed(keys: NDArray[np.int64], bits: int) -> Indices:
    """Spread keys evenly over the numbers of so many bits."""
    products = keys.view(np.uint64) * _SCRAMBLE
    products >>= np.uint64(64 - bits)
    return products.view(np.int64).astype(np.intp, copy=False)


def distinct(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], Indices]:
    """Return each key once, and where each of `keys` is among them: `np.unique`, but unsorted."""
    everyone = np.arange(len(keys), dtype=np.int32)
    leader = _leaders(keys, everyone)
    leaders = np.flatnonzero(leader == everyone)
    number = np.empty(len(keys), np.intp)
    number[leaders] = everyone[: len(leaders)]
    return keys[leaders], number.take(leader)


def _leaders(keys: NDArray[np.int64], everyone: NDArray[np.int32]) -> NDArray[np.int32]:
    """Pick one place for each key. All write theirs into a hash table, and the last one wins."""
    bits = len(keys).bit_length() + 2
    buckets, table = hashed(keys, bits), np.empty(1 << bits, np.int32)
    table[buckets] = everyone
    leader = table.take(buckets)
    clashed = np.flatnonzero(keys.take(leader) != keys)
    if len(clashed):
        leader[clashed] = clashed.take(_leaders(keys[clashed] * 3, everyone[: len(clashed)]))
    return leader


def with_room(array: Array, length: int) -> Array:
    """Return `array`, padded with zeros if its last axis is shorter than `length`."""
    if length <= array.shape[-1]:
        return array
    longer = np.zeros_like(array, shape=(*array.shape[:-1], length * 3 // 2))
    longer[..., : array.shape[-1]] = array
    return cast(Array, longer)


def stored(array: Array, at: int, values: NDArray[Any]) -> Array:
    """Write `values` along the last axis from `at` on. Return `array`, or a longer copy."""
    end = at + values.shape[-1]
    array = with_room(array, end)
    array[..., at:end] = values
    return array
