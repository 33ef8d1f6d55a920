"""Count a problem's paths in two passes, without ever holding the whole graph.

The first pass goes forwards, to find the states and the balances that can be reached. The second
goes backwards, and counts. Both go by *stages* of half a row, and keep the states at the *cuts*
between stages. States that differ in slots that a stage does not read have little to merge within
it, so a stage falls into *blocks*, each small enough to explore in the processor's cache. A block's
edges are kept for the second pass while they fit a small budget, and otherwise found again.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mazepy.counting.engine.arrays import Indices, hashed, places_of
from mazepy.counting.engine.balance import Boxes, PathCounts, at_the_end, count_back, reach
from mazepy.counting.engine.frontier import Edges, Frontier, States
from mazepy.counting.progress import Progress, within

BLOCK = 30_000  # states, roughly
KEPT_BYTES = 150 << 20
FORWARD_SHARE = 0.45  # of the time, roughly

Opening = Sequence[tuple[int, int]]  # the least and greatest value that each balance may begin with
Layers = list[tuple[Edges, Boxes]]  # each with the balances that can be reached before it


class Cut(NamedTuple):
    """States, and the balances that can be reached there."""

    states: States
    boxes: Boxes

    def take(self, which: Indices) -> "Cut":
        return Cut(self.states[which], self.boxes.take(which))


@dataclass
class Stage:
    """Some cells, and the cut before them. Block i leads to states `ends[i]` on of the next cut."""

    frontier: Frontier[Any]
    cells: range
    cut: Cut
    ends: list[int] = field(default_factory=lambda: [0])
    kept: dict[int, Layers] = field(default_factory=dict)

    def blocks(self) -> list[Indices]:
        """Share out the cut's states, in the same way every time."""
        blocks = len(self.cut.states) // BLOCK + 1
        unread = self.frontier.unread_slots(self.cut.states, len(self.cells))
        return places_of(hashed(unread, 30) % blocks, blocks)

    def explore(self, block: Indices) -> tuple[Layers, Cut]:
        """Return a block's layers, and what lies after them."""
        layers, cut = [], self.cut.take(block)
        for cell in self.cells:
            layer, after = self.frontier.decide(cell, cut.states)
            layers.append((layer, cut.boxes))
            cut = Cut(after, reach(layer, cut.boxes, len(after)))
        return layers, cut

    def after_block(self, number: int, after: PathCounts) -> PathCounts:
        """Pick one block's states out of the next cut's."""
        return after.take(np.arange(self.ends[number], self.ends[number + 1]))


def count_paths(frontier: Frontier[Any], opening: Opening, progress: Progress) -> PathCounts:
    """Return how many paths lead from the first state to the end, for each opening balance."""
    stages = forward_pass(frontier, opening, within(progress, 0, FORWARD_SHARE))
    counts = at_the_end(stages[-1].ends[-1], len(opening))
    for report in backward_progress(stages, progress):
        counts = count_stage(stages.pop(), counts, report)
    return counts


def stage_cells(frontier: Frontier[Any]) -> list[range]:
    cells, cols = len(frontier.places), frontier.cols
    cuts = [cell for cell in range(cells + 1) if cell % cols in (0, cols // 2)]
    return [range(first, end) for first, end in pairwise(cuts)]


def first_cut(frontier: Frontier[Any], opening: Opening) -> Cut:
    return Cut(frontier.first(), Boxes(*np.array(opening, np.int16).T[:, :, None]))


def forward_pass(frontier: Frontier[Any], opening: Opening, progress: Progress) -> list[Stage]:
    stages, cut, spare_bytes = [], first_cut(frontier, opening), KEPT_BYTES
    for cells in stage_cells(frontier):
        stages.append(stage := Stage(frontier, cells, cut))
        begun, ended = (cell / len(frontier.places) for cell in (cells.start, cells.stop))
        cut, spare_bytes = explore_stage(stage, spare_bytes, within(progress, begun, ended))
    return stages


def explore_stage(stage: Stage, spare_bytes: int, progress: Progress) -> tuple[Cut, int]:
    """Return the cut after a stage, and how many bytes are left for keeping edges."""
    cuts = []
    for number, block in enumerate(blocks := stage.blocks()):
        layers, cut = stage.explore(block)
        cuts.append(cut)
        stage.ends.append(stage.ends[-1] + len(cut.states))
        if spare_bytes > 0:
            stage.kept[number], size = _shrunk(layers)
            spare_bytes -= size
        progress((number + 1) / len(blocks))
    return joined(cuts), spare_bytes


def count_stage(stage: Stage, after: PathCounts, progress: Progress) -> PathCounts:
    """From the paths that lead on after a stage, find those before it."""

    def count_blocks() -> Iterator[tuple[Indices, PathCounts]]:
        for number, block in enumerate(blocks := stage.blocks()):
            counts = stage.after_block(number, after)
            layers = stage.kept.pop(number) if number in stage.kept else stage.explore(block)[0]
            while layers:
                counts = count_back(*layers.pop(), counts)
            yield block, counts
            progress((number + 1) / len(blocks))

    return gathered(count_blocks(), *stage.cut.boxes.low.shape)


def gathered(parts: Iterable[tuple[Indices, PathCounts]], balances: int, states: int) -> PathCounts:
    """Join the counts of a whole cut. Each part comes with the places of its states."""
    boxes, first = Boxes(*np.empty((2, balances, states), np.int16)), np.empty(states, np.intp)
    digits: list[bytearray] = []  # Unlike an array, one can grow without being copied.
    stored = 0
    for places, counts in parts:
        boxes.low[:, places], boxes.high[:, places] = counts.boxes
        first[places] = stored + counts.first
        digits += [bytearray(8 * stored) for _ in counts.digits[len(digits) :]]
        stored += len(counts.digits[0])
        for whole, part in zip(digits, counts.digits, strict=False):
            whole += part.data
        for whole in digits[len(counts.digits) :]:
            whole += bytes(8 * stored - len(whole))
    return PathCounts(boxes, first, [np.frombuffer(digit, np.uint64) for digit in digits])


def backward_progress(stages: list[Stage], progress: Progress) -> list[Progress]:
    """Share the second pass among the stages, from the last to the first, by their sizes."""
    done = np.cumsum([0, *(len(stage.cut.states) + 1 for stage in reversed(stages))])
    shares = np.interp(done, [0, done[-1]], [FORWARD_SHARE, 1]).tolist()
    return [within(progress, low, high) for low, high in pairwise(shares)]


def joined(cuts: list[Cut]) -> Cut:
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
        shrunk.append((Edges(source, target, gains, moves[:0].copy()), boxes))
        size += sum(array.nbytes for array in (source, target, gains, *boxes))
    return shrunk, size
