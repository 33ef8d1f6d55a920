"""Frames as differences, which is how both GIF and SVG stay small."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepy.drawing.animation.colours import UNCHANGED
from mazepy.drawing.animation.playbacks import Plane


class Patch(NamedTuple):
    """The rectangle in which a frame differs from the one before. The rest of it is UNCHANGED."""

    top: int
    left: int
    pixels: Plane


def patch(before: Plane | None, after: Plane) -> Patch:
    if before is None:
        return Patch(0, 0, after)
    changed = before != after
    changed[0, 0] |= not changed.any()  # a frame cannot be empty
    rows, cols = (np.flatnonzero(changed.any(axis)) for axis in (1, 0))
    box = slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)
    return Patch(
        int(rows[0]), int(cols[0]), np.where(changed[box], after[box], np.uint8(UNCHANGED))
    )


def runs(starts_run: NDArray[np.bool_]) -> tuple[list[int], list[int]]:
    """Return where each run begins, and its length. A flag tells if item n + 1 begins one."""
    edges = np.concatenate([[0], np.flatnonzero(starts_run) + 1, [len(starts_run) + 1]])
    return edges[:-1].tolist(), np.diff(edges).tolist()
