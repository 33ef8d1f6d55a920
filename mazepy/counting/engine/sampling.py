"""Draw paths uniformly: at each cell, take an edge in proportion to the paths through it."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np

from mazepy.counting.engine.balance import Balances, PathCounts, at_the_end, count_back
from mazepy.counting.engine.frontier import Edges, Frontier
from mazepy.counting.engine.stages import (
    FORWARD_SHARE,
    Stage,
    backward_progress,
    count_stage,
    forward_pass,
)
from mazepy.counting.progress import Progress, within


@dataclass
class _Draw:
    """A path so far. Its own dice make it the same however the states are numbered."""

    dice: Random
    balances: Balances
    state: int = 0
    labels: list[int] = field(default_factory=list)


class Sampler:
    """The paths that begin with some balances. `total` is how many there are."""

    def __init__(self, frontier: Frontier[Any], opening: Sequence[int], progress: Progress) -> None:
        self._opening = np.array(opening, np.int16)[:, None]
        ranges = [(balance, balance) for balance in opening]
        self._stages = forward_pass(frontier, ranges, within(progress, 0, FORWARD_SHARE))
        self._counts = [at_the_end(self._stages[-1].ends[-1], len(opening))]  # at each cut
        reports = backward_progress(self._stages, progress)
        for stage, report in zip(reversed(self._stages), reports, strict=True):
            self._counts.insert(0, count_stage(stage, self._counts[0], report))
        [self.total] = self._counts[0].paths(np.zeros(1, np.intp), self._opening)

    def draw(self, number: int, dice: Random) -> list[list[int]]:
        """Return the labels along so many paths, drawn independently."""
        draws = [_Draw(Random(dice.getrandbits(64)), self._opening) for _ in range(number)]
        for stage, after in zip(self._stages, self._counts[1:], strict=True):
            _cross(stage, after, draws)
        return [draw.labels for draw in draws]


def _cross(stage: Stage, after: PathCounts, draws: list[_Draw]) -> None:
    """Take every draw through a stage, counting again within the blocks that any is in."""
    states = np.array([draw.state for draw in draws])
    for number, block in enumerate(stage.blocks()):
        inside = np.flatnonzero(np.isin(states, block, kind="table")).tolist()
        if not inside:
            continue
        layers, counts = stage.explore(block)[0], [stage.after_block(number, after)]
        for layer, reached in reversed(layers[1:]):
            counts.insert(0, count_back(layer, reached, counts[0]))
        for draw in (draws[index] for index in inside):
            draw.state = int(np.searchsorted(block, draw.state))
            for (layer, _), ahead in zip(layers, counts, strict=True):
                draw.labels.append(stage.frontier.label(_take_edge(draw, layer, ahead)))
            draw.state += stage.ends[number]


def _take_edge(draw: _Draw, layer: Edges, ahead: PathCounts) -> int:
    """Move a draw on by one cell, and return the number of its move."""
    edges = slice(*np.searchsorted(layer.source, [draw.state, draw.state + 1]))
    targets, balances = layer.target[edges].astype(np.intp), draw.balances + layer.gains[:, edges]
    paths = list(accumulate(ahead.paths(targets, balances)))
    chosen = bisect(paths, draw.dice.randrange(paths[-1]))
    draw.state, draw.balances = int(targets[chosen]), balances[:, chosen : chosen + 1]
    return int(layer.moves[edges][chosen])
