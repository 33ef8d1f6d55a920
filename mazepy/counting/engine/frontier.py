"""The frontier engine: fill in a grid cell by cell, merging fillings that have the same future.

It knows nothing of mazes. The *frontier* runs between the cells that are decided and the rest.
It has a *slot* under each column and one beside the next cell. A *state* is what each slot shows,
and a *context*: whatever else the rule must remember. Deciding a cell reads the context and the
slots to its left and above it, and rewrites them. So the rule is asked once for each such
*window*, in plain Python, and NumPy applies the answer to every state that has it.
"""

from collections.abc import Hashable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Context = TypeVar("Context", bound=Hashable)
Place = TypeVar("Place", bound=Hashable)

SLOT_BITS = 3
_SLOT = 2**SLOT_BITS - 1


class Layer(NamedTuple):
    """The ways to decide one cell: edges from the states before it to the states after it."""

    source: NDArray[np.integer]
    target: NDArray[np.integer]
    gains: NDArray[np.int8]  # what each edge adds to each balance: a row for each balance
    sources: int
    targets: int


class Problem(Protocol[Context, Place]):
    """What the engine needs to know about a puzzle."""

    balances: int

    def first(self) -> tuple[Context, int]:
        """Return the first context and the slot above the first cell. Other slots show 0."""

    def places(self) -> Iterable[Place]:
        """Describe each cell, row by row. Cells that are described alike share their moves."""

    def moves(
        self, place: Place, context: Context, left: int, above: int
    ) -> Iterable[tuple[Context, int, int, tuple[int, ...]]]:
        """Yield each way to decide a cell: the context, the slots below and right, the gains."""


def explore(rule: Problem[Context, Place], cols: int) -> Iterator[Layer]:
    """Yield a layer for each cell. Every path through them is one way to fill in the grid."""
    book = _MoveBook(rule)
    context, above = rule.first()
    # From the low bits up: the slot beside the next cell, the columns' slots, the context.
    context_shift = SLOT_BITS * (cols + 1)
    states = np.array([book.number(context) << context_shift | above << SLOT_BITS], np.int64)
    # In a long grid the states settle down, and then each row is the last one over again.
    row_above: dict[int, tuple[Place, NDArray[np.int64], Layer, NDArray[np.int64]]] = {}
    for cell, place in enumerate(rule.places()):
        col = cell % cols
        known = row_above.get(col)
        if known is None or known[0] != place or not np.array_equal(known[1], states):
            layer, after = _decide(book, place, states, SLOT_BITS * (col + 1), context_shift)
            known = row_above[col] = place, states, layer, after
        states = known[3]
        yield known[2]


class _MoveBook(Generic[Context, Place]):
    """Remembers the rule's answers, as numbers."""

    def __init__(self, rule: Problem[Context, Place]) -> None:
        self._rule = rule
        self._contexts: list[Context] = []
        self._numbers: dict[Context, int] = {}
        self._answers: dict[Place, dict[int, list[int]]] = {}

    def number(self, context: Context) -> int:
        """Return a context's number, giving it one if it is new."""
        number = self._numbers.setdefault(context, len(self._contexts))
        if number == len(self._contexts):
            self._contexts.append(context)
        return number

    def look_up(
        self, place: Place, windows: list[int]
    ) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """Return how many moves each window has, and a column of numbers for each move."""
        answers = self._answers.setdefault(place, {})
        numbers: list[int] = []
        lengths = []
        for window in windows:
            if (answer := answers.get(window)) is None:
                answer = answers[window] = self._ask(place, window)
            numbers += answer
            lengths.append(len(answer))
        fields = 3 + self._rule.balances
        moves = np.array(numbers, np.int64).reshape(-1, fields).T
        return np.array(lengths, np.intp) // fields, moves

    def _ask(self, place: Place, window: int) -> list[int]:
        context = self._contexts[window >> 2 * SLOT_BITS]
        moves = self._rule.moves(place, context, window & _SLOT, window >> SLOT_BITS & _SLOT)
        numbers: list[int] = []
        for after, below, right, gains in moves:
            numbers += self.number(after), below, right, *gains
        return numbers


def _decide(
    book: _MoveBook[Context, Place],
    place: Place,
    states: NDArray[np.int64],
    col_shift: int,
    context_shift: int,
) -> tuple[Layer, NDArray[np.int64]]:
    """Apply every move to every state, and merge the equal results."""
    windows = (
        states >> context_shift << 2 * SLOT_BITS
        | (states >> col_shift & _SLOT) << SLOT_BITS
        | states & _SLOT
    ).astype(np.intp)
    table = np.bincount(windows)
    seen = np.flatnonzero(table)
    table[seen] = np.arange(len(seen))
    which = table[windows]
    lengths, moves = book.look_up(place, seen.tolist())

    source = np.repeat(np.arange(len(states), dtype=np.int32), lengths[which])
    move = runs(starts_of(lengths)[which], lengths[which])
    untouched = states & (2**context_shift - 1 - (_SLOT << col_shift) - _SLOT)
    written = moves[0] << context_shift | moves[1] << col_shift | moves[2]
    after, target = np.unique(untouched[source] | written[move], return_inverse=True)
    gains = moves[3:].astype(np.int8).take(move, axis=1)
    return Layer(source, target.astype(np.int32), gains, len(states), len(after)), after


def starts_of(lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return where each run begins, when runs of these lengths are laid end to end."""
    return np.cumsum(lengths) - lengths


def runs(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Return range(start, start + length) for each pair, laid end to end."""
    joined = np.repeat(starts - starts_of(lengths), lengths)
    joined += np.arange(len(joined))
    return joined
