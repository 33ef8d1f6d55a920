"""The frontier: fill in a grid cell by cell, merging fillings that have the same future.

The *frontier* runs between the cells that are decided and the rest. It has a *slot* under each
column and one beside the next cell. A *state* is what each slot shows, and a *context*: whatever
else the problem must remember, in 63 bits. Deciding a cell reads the context and the slots to its
left and above it, and rewrites them. So the problem is asked once for each such *window*, in plain
Python, and NumPy applies the answer to every state that has it.

A state is one integer. From the low bits up it holds the slot to the left of the next cell, the
slots above that cell and those after it, the slots below the cells before it, and a short number
for the context. Each `Frontier` numbers the contexts in the order in which it meets them.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.engine.arrays import Indices, distinct, starts_of, stored, with_room

Place = TypeVar("Place", bound=Hashable)
Context = int
States = NDArray[np.int64]
Slots = tuple[int, ...]

SLOT_BITS = 3
HINT_BITS = 2
_SLOT = 2**SLOT_BITS - 1
_CORNER_BITS = 2 * SLOT_BITS  # the two slots that the next cell reads
_CORNER = 2**_CORNER_BITS - 1
_ROW_SLOTS = 3  # how many of the newest slots are simplified together
_IMPOSSIBLE = -1


class Problem(Protocol[Place]):
    """What the engine needs to know about a puzzle."""

    cols: int
    slot_values: int
    balances: int

    def first(self) -> tuple[Context, int]:
        """Return the first context and the slot above the first cell. Other slots show 0."""

    def places(self) -> Iterable[Place]:
        """Describe each cell, row by row. Cells that are described alike share their moves."""

    def moves(
        self, place: Place, context: Context, left: int, above: int
    ) -> Iterable[tuple[Context, int, int, int, int, Sequence[int]]]:
        """Yield each way to decide a cell, of fewer than 256.

        A move is the next context, the slots below and to the right, a hint for the two methods
        below, a label by which to know it in a drawn path, and what it adds to each balance.
        """

    def simplest_row(self, hint: int, slots: Slots) -> Slots | None:
        """Return slots with the same future as these, which lie side by side; None if none has."""

    def simplest_corner(self, hint: int, slots: Slots) -> Slots | None:
        """Do the same for the slots to the left of the next cell and above it."""


class Edges(NamedTuple):
    """The ways to decide one cell: edges from the states before it, in order, to those after."""

    source: NDArray[np.integer]
    target: NDArray[np.integer]
    gains: NDArray[np.int8]  # what each edge adds to each balance: a row for each balance
    moves: Indices  # the number of each edge's move


class Frontier(Generic[Place]):
    """Applies a problem's moves to many states at once."""

    def __init__(self, problem: Problem[Place]) -> None:
        self.cols, self.places = problem.cols, list(problem.places())
        self._problem, self._book = problem, _MoveBook(problem)
        self._slot_bits = SLOT_BITS * (problem.cols + 1)
        self._context_bit = self._slot_bits + HINT_BITS
        self._simplifier = cache(self._make_simplifier)

    def first(self) -> States:
        context, above = self._problem.first()
        return np.array([self._book.encode(context, 0, 0, 0) | above << SLOT_BITS], np.int64)

    def decide(self, cell: int, states: States) -> tuple[Edges, States]:
        """Apply every move to every state, and merge the equal results into the states after."""
        windows = states >> self._context_bit << _CORNER_BITS | states & _CORNER
        first_move, moves = self._book.look_up(self.places[cell], windows)
        source = np.repeat(np.arange(len(states)), moves)
        move = (first_move - starts_of(moves))[source] + np.arange(len(source))
        unread = (states & 2**self._slot_bits - 1) >> _CORNER_BITS << SLOT_BITS
        results = self._simplified(unread[source] | self._book.written[move], cell % self.cols)
        possible = np.flatnonzero(results >= 0)
        after, target = distinct(results[possible])
        move = move[possible]
        return Edges(source[possible], target, self._book.gains.take(move, axis=1), move), after

    def label(self, move: int) -> int:
        return int(self._book.labels[move])

    def unread_slots(self, states: States, cells: int) -> States:
        """Return the part of each state that deciding so many cells does not look at."""
        slots: States = states & 2**self._slot_bits - 1
        return slots >> SLOT_BITS * (cells + 1)

    def exported(self, states: States) -> tuple[States, NDArray[np.int64]]:
        """Return the states with their contexts numbered afresh, and the contexts in that order."""
        numbers, fresh = distinct(states >> self._context_bit)
        return self._renumbered(states, fresh), self._book.contexts[numbers]

    def imported(self, states: States, contexts: NDArray[np.int64]) -> States:
        """Return what any frontier of the same problem exported, in this one's numbers."""
        numbers = np.fromiter(map(self._book.number, contexts.tolist()), np.intp)
        return self._renumbered(states, numbers[states >> self._context_bit])

    def _renumbered(self, states: States, numbers: Indices) -> States:
        slots: States = states & 2**self._slot_bits - 1
        return slots | numbers.astype(np.int64) << self._context_bit

    def _simplified(self, results: States, col: int) -> States:
        """Simplify the slots around the cell just decided, and clear the hint."""
        in_row = min(col + 1, _ROW_SLOTS)
        newest = results >> self._slot_bits - SLOT_BITS * in_row
        newest &= 2 ** (HINT_BITS + SLOT_BITS * in_row) - 1
        changes = self._simplifier(in_row, col + 1 < self.cols)
        results ^= changes[newest << _CORNER_BITS | results & _CORNER]
        return results

    def _make_simplifier(self, in_row: int, has_corner: bool) -> States:
        """Return the bits to flip, by hint, newest slots and corner: all, if it is impossible."""
        problem, row_bits = self._problem, SLOT_BITS * in_row
        rows = np.zeros((2**HINT_BITS, 2**row_bits, 1), np.int64)
        corners = np.zeros((2**HINT_BITS, 1, 2**_CORNER_BITS), np.int64)
        for hint in range(2**HINT_BITS):
            for slots in product(range(problem.slot_values), repeat=in_row):
                flips = _flips(slots, problem.simplest_row(hint, slots))
                rows[hint, _packed(slots)] = (
                    hint << row_bits | flips
                ) << self._slot_bits - row_bits
            for slots in product(range(problem.slot_values), repeat=2) if has_corner else ():
                corners[hint, 0, _packed(slots)] = _flips(
                    slots, problem.simplest_corner(hint, slots)
                )
        return np.bitwise_or(rows, corners).ravel()


def _packed(slots: Slots) -> int:
    return sum(slot << SLOT_BITS * place for place, slot in enumerate(slots))


def _flips(slots: Slots, simplest: Slots | None) -> int:
    return _IMPOSSIBLE if simplest is None else _packed(slots) ^ _packed(simplest)


class _MoveBook(Generic[Place]):
    """Remembers the problem's answers, as numbers. A window's moves are numbered in a row."""

    def __init__(self, problem: Problem[Place]) -> None:
        self.written = np.zeros(0, np.int64)  # the bits of the next state that each move sets
        self.labels = np.zeros(0, np.int8)
        self.gains = np.zeros((problem.balances, 0), np.int8)
        self.contexts = np.zeros(0, np.int64)
        self._problem = problem
        self._numbers: dict[Context, int] = {}
        self._answers: dict[Place, NDArray[np.int32]] = {}  # each window's number, or 0 if new
        self._ends = np.zeros(1, np.intp)  # where the moves of each answered window end
        self._answered = 0

    def number(self, context: Context) -> int:
        if (number := self._numbers.get(context)) is None:
            number = self._numbers[context] = len(self._numbers)
            self.contexts = with_room(self.contexts, number + 1)
            self.contexts[number] = context
        return number

    def encode(self, context: Context, hint: int, below: int, right: int) -> int:
        """Return what a move writes into a state."""
        high = (self.number(context) << HINT_BITS | hint) << SLOT_BITS | below
        return high << SLOT_BITS * self._problem.cols | right

    def look_up(self, place: Place, windows: States) -> tuple[Indices, Indices]:
        """Return the number of each window's first move, and how many it has."""
        table = self._answers.get(place, np.zeros(0, np.int32))
        table = self._answers[place] = with_room(table, len(self._numbers) << _CORNER_BITS)
        if not (answers := table[windows]).all():
            new = distinct(windows[answers == 0])[0]
            table[new] = self._ask(place, new.tolist())
            answers = table[windows]
        answers = answers.astype(np.intp)
        first = self._ends[answers - 1]
        return first, self._ends[answers] - first

    def _ask(self, place: Place, windows: list[int]) -> range:
        """Enter the moves of new windows, and return the windows' numbers."""
        known, fields, ends = int(self._ends[self._answered]), [], []
        for window in windows:
            context = int(self.contexts[window >> _CORNER_BITS])
            moves = self._problem.moves(place, context, window & _SLOT, window >> SLOT_BITS & _SLOT)
            for after, below, right, hint, label, gains in moves:
                fields.append((self.encode(after, hint, below, right), label, *gains))
            ends.append(known + len(fields))
        numbers = range(self._answered + 1, self._answered + 1 + len(windows))
        self._answered = numbers[-1]
        self._ends = stored(self._ends, numbers[0], np.array(ends))
        columns = np.array(fields, np.int64).reshape(-1, 2 + len(self.gains)).T
        self.written = stored(self.written, known, columns[0])
        self.labels = stored(self.labels, known, columns[1])
        self.gains = stored(self.gains, known, columns[2:])
        return numbers
