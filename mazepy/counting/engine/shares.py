"""Cross a stage in *shares*, which can run in different processes and on different machines.

A share is some of a stage's blocks. Going forwards, it hands each share of the next stage a *piece*
of the next cut. Going backwards, it gets the counts of those pieces in return. A piece is bytes.
Checkpoints keep pieces, so a change in what they hold or in the order of the states needs a new
`schedule.PIECES_VERSION`.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepy.counting.engine.arrays import hashed, places_of, runs, starts_of
from mazepy.counting.engine.balance import Boxes, PathCounts, at_the_end
from mazepy.counting.engine.frontier import Frontier
from mazepy.counting.engine.stages import (
    Cut,
    Opening,
    Stage,
    count_stage,
    explore_stage,
    first_cut,
    gathered,
    joined,
    stage_cells,
)
from mazepy.counting.progress import ignore


class Share:
    """One share of stage `number`, made of the pieces that it was handed. The first needs none."""

    def __init__(
        self, frontier: Frontier[Any], opening: Opening, number: int, pieces: Sequence[bytes]
    ) -> None:
        self._frontier, self._balances = frontier, len(opening)
        cuts = [self._read_cut(piece) for piece in pieces] or [first_cut(frontier, opening)]
        self._sizes = [len(cut.states) for cut in cuts]
        cells, *self._later = stage_cells(frontier)[number:]
        self._stage = Stage(frontier, cells, joined(cuts))

    def forward(self, shares: int) -> list[bytes]:
        """Return a piece for each share of the next stage, and last a receipt for the way back."""
        if not self._later:
            shares = 0
        cut = explore_stage(self._stage, 0, ignore)[0]
        unread = self._frontier.unread_slots(cut.states, len(self._later[0]) if shares else 0)
        share_of = hashed(unread, 16) * shares >> 16
        pieces = [cut.take(places) for places in places_of(share_of, shares)[:shares]]
        return [
            *(_packed(*self._frontier.exported(states), *boxes) for states, boxes in pieces),
            _packed(np.array(self._stage.ends), share_of),
        ]

    def backward(self, receipt: bytes, pieces: Sequence[bytes]) -> PathCounts:
        """Count, given the counts of the pieces that went forwards. The last stage needs none."""
        ends, share_of = _unpacked(receipt)
        self._stage.ends = ends.tolist()
        if pieces:
            counts = map(self._read_counts, pieces)
            parts = zip(places_of(share_of, len(pieces)), counts, strict=True)
            after = gathered(parts, self._balances, len(share_of))
        else:
            after = at_the_end(len(share_of), self._balances)
        return count_stage(self._stage, after, ignore)

    def handed_back(self, counts: PathCounts) -> list[bytes]:
        """Return the counts of each piece that this share was made of."""
        pieces = []
        for states in np.split(np.arange(len(counts.first)), np.cumsum(self._sizes)[:-1]):
            boxes, first, digits = counts.take(states)
            places = runs(first, boxes.sizes())
            pieces.append(_packed(*boxes, *(digit[places] for digit in digits)))
        return pieces

    def _read_cut(self, piece: bytes) -> Cut:
        states, contexts, low, high = _unpacked(piece)
        return Cut(
            self._frontier.imported(states.astype(np.int64), contexts), self._boxes(low, high)
        )

    def _read_counts(self, piece: bytes) -> PathCounts:
        low, high, *digits = _unpacked(piece)
        boxes = self._boxes(low, high)
        return PathCounts(
            boxes, starts_of(boxes.sizes()), [each.astype(np.uint64) for each in digits]
        )

    def _boxes(self, *bounds: NDArray[Any]) -> Boxes:
        return Boxes(*(bound.astype(np.int16).reshape(self._balances, -1) for bound in bounds))


def _packed(*arrays: NDArray[Any]) -> bytes:
    """Lay arrays end to end in the narrowest integers, after the width and length of each."""
    narrow = []
    for array in arrays:
        largest = max(int(array.max(initial=0)), -int(array.min(initial=0)))
        width = np.min_scalar_type(-largest - 1).itemsize
        narrow.append(np.ascontiguousarray(array.ravel(), f"<i{width}"))
    shapes = [number for array in narrow for number in (array.itemsize, array.size)]
    return b"".join(array.data for array in (np.array([len(arrays), *shapes], "<i8"), *narrow))


def _unpacked(piece: bytes) -> list[NDArray[Any]]:
    shapes = np.frombuffer(piece, "<i8", 2 * int.from_bytes(piece[:8], "little"), 8)
    arrays, at = [], 8 + shapes.nbytes
    for width, length in shapes.reshape(-1, 2).tolist():
        arrays.append(np.frombuffer(piece, f"<i{width}", length, at))
        at += width * length
    return arrays
