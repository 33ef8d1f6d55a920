"""Count a problem's paths in two passes, without ever holding the whole graph.

The first pass goes forwards, to find the states and the balances that can be reached. The second
goes backwards, and counts. Both go by *stages* of half a row, and keep the states at the *cuts*
between stages. States that differ in slots that a stage does not read have little to merge within
it, so a stage falls into *blocks*, each small enough to explore in the processor's cache. A block's
edges are kept for the second pass while they fit a small budget, and otherwise found again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mazepy.counting.engine.arrays import Indices, hashed
from mazepy.counting.engine.balance import Boxes, Counts, at_the_end, count_back, reach
from mazepy.counting.engine.frontier import Frontier, Layer, States
from mazepy.counting.progress import Progress, within

BLOCK = 10_000  # states, roughly
KEPT_BYTES = 150 << 20
FORWARD_SHARE = 0.45  # of the time, roughly

Opening = Sequence[tuple[int, int]]  # the least and greatest value that each balance may begin with
Layers = list[tuple[Layer, Boxes]]  # each with the balances that can be reached before it


class Cut(NamedTuple):
    """States, and the balances that can be reached there."""

    states: States
    boxes: Boxes

    def take(self, which: Indices) -> "Cut":
        return Cut(self.states[which], self.boxes.take(which))


@dataclass
class Stage:
    """Some cells, and the cut before them. Block i leads to states `ends[i]` on of the next cut."""

    frontier: Frontier[Any, Any]
    cells: range
    cut: Cut
    ends: list[int] = field(default_factory=lambda: [0])
    kept: dict[int, Layers] = field(default_factory=dict)

    def blocks(self) -> list[Indices]:
        """Share out the cut's states, in the same way every time."""
        blocks = len(self.cut.states) // BLOCK + 1
        unread = self.frontier.unread_slots(self.cut.states, len(self.cells))
        block_of = (hashed(unread, 30) % blocks).astype(np.uint16)
        sizes = np.bincount(block_of, minlength=blocks)
        return np.split(np.argsort(block_of, kind="stable"), np.cumsum(sizes)[:-1])

    def explore(self, block: Indices) -> tuple[Layers, Cut]:
        """Return a block's layers, and what lies after them."""
        layers, cut = [], self.cut.take(block)
        for cell in self.cells:
            layer, after = self.frontier.decide(cell, cut.states)
            layers.append((layer, cut.boxes))
            cut = Cut(after, reach(layer, cut.boxes, len(after)))
        return layers, cut

    def after_block(self, number: int, after: Counts) -> Counts:
        """Pick one block's states out of the next cut's."""
        return after.take(np.arange(self.ends[number], self.ends[number + 1]))


def count_paths(frontier: Frontier[Any, Any], opening: Opening, progress: Progress) -> Counts:
    """Return how many paths lead from the first state to the end, for each opening balance."""
    stages = forward_pass(frontier, opening, within(progress, 0, FORWARD_SHARE))
    counts = at_the_end(stages[-1].ends[-1], len(opening))
    for report in backward_progress(stages, progress):
        counts = count_stage(stages.pop(), counts, report)
    return counts


def forward_pass(frontier: Frontier[Any, Any], opening: Opening, progress: Progress) -> list[Stage]:
    cells, cols = len(frontier.places), frontier.cols
    cuts = [cell for cell in range(cells + 1) if cell % cols in (0, cols // 2)]
    cut = Cut(frontier.first(), Boxes(*np.array(opening, np.int16).T[:, :, None]))
    stages, spare_bytes = [], KEPT_BYTES
    for first, end in pairwise(cuts):
        stage, pieces = Stage(frontier, range(first, end), cut), []
        for number, block in enumerate(blocks := stage.blocks()):
            layers, piece = stage.explore(block)
            pieces.append(piece)
            stage.ends.append(stage.ends[-1] + len(piece.states))
            if spare_bytes > 0:
                stage.kept[number], size = _shrunk(layers)
                spare_bytes -= size
            progress((first + (end - first) * (number + 1) / len(blocks)) / cells)
        stages.append(stage)
        cut = _joined(pieces)
    return stages


def count_stage(stage: Stage, after: Counts, progress: Progress) -> Counts:
    """From the paths that lead on after a stage, find those before it."""
    boxes = Boxes(*map(np.empty_like, stage.cut.boxes))
    first = np.empty(len(stage.cut.states), np.intp)
    digits: list[bytearray] = []  # Unlike an array, one can grow without being copied.
    stored = 0
    for number, block in enumerate(blocks := stage.blocks()):
        counts = stage.after_block(number, after)
        layers = stage.kept.pop(number) if number in stage.kept else stage.explore(block)[0]
        for layer, reached in reversed(layers):
            counts = count_back(layer, reached, counts)
        boxes.low[:, block], boxes.high[:, block] = counts.boxes
        first[block] = stored + counts.first
        digits += [bytearray(8 * stored) for _ in counts.digits[len(digits) :]]
        stored += len(counts.digits[0])
        for whole, part in zip(digits, counts.digits, strict=False):
            whole += part.data
        for whole in digits[len(counts.digits) :]:
            whole += bytes(8 * stored - len(whole))
        progress((number + 1) / len(blocks))
    return Counts(boxes, first, [np.frombuffer(digit, np.uint64) for digit in digits])


def backward_progress(stages: list[Stage], progress: Progress) -> list[Progress]:
    """Share the second pass among the stages, from the last to the first, by their sizes."""
    done = np.cumsum([0, *(len(stage.cut.states) + 1 for stage in reversed(stages))])
    shares = np.interp(done, [0, done[-1]], [FORWARD_SHARE, 1]).tolist()
    return [within(progress, low, high) for low, high in pairwise(shares)]


def _joined(cuts: list[Cut]) -> Cut:
    bounds = zip(*(cut.boxes for cut in cuts), strict=True)
    boxes = Boxes(*(np.concatenate(bound, axis=1) for bound in bounds))
    return Cut(np.concatenate([cut.states for cut in cuts]), boxes)


def _shrunk(layers: Layers) -> tuple[Layers, int]:
    """Return what counting needs of some layers, in narrow integers, and its size in bytes."""
    shrunk, size = [], 0
    for (source, target, gains, moves), boxes in layers:
        source, target = (
            each.astype(np.min_scalar_type(each.max(initial=0))) for each in (source, target)
        )
        shrunk.append((Layer(source, target, gains, moves[:0].copy()), boxes))
        size += sum(array.nbytes for array in (source, target, gains, *boxes))
    return shrunk, size
