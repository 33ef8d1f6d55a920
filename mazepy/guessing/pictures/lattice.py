"""Finding where a picture's cells begin and end, along each axis.

A lattice is, for the rows and for the columns, the pixel positions of the cuts between cells.
Functions for one axis find the cuts between columns; for rows they are given the transpose.
"""

from collections.abc import Iterator
from itertools import islice, pairwise, product

import numpy as np
from numpy.typing import NDArray

from mazepy.guessing.pictures.colours import Mask
from mazepy.maze import MAX_SIDE

Cuts = NDArray[np.intp]
Lattice = tuple[Cuts, Cuts]

_SAMPLED_ROWS = 300


def run_lengths(mask: Mask) -> NDArray[np.intp]:
    """Return the lengths of the runs of True, across and down, on a sample of lines."""
    lengths = []
    for lines in (mask, mask.T):
        sample = lines[:: len(lines) // _SAMPLED_ROWS | 1]
        starts, ends = runs(np.pad(sample, ((0, 0), (0, 1))).ravel())
        lengths.append(ends - starts)
    return np.concatenate(lengths)


def stroke_width(mask: Mask) -> int:
    """Return how thick the thin parts of `mask` are, overlooking a few specks."""
    lengths = np.sort(run_lengths(mask))
    return int(lengths[len(lengths) // 4]) if len(lengths) else max(mask.shape)


def thin_lattices(lines: Mask) -> Iterator[Lattice]:
    """Fit thin lines between wide rooms. Lines and rooms then take turns as cells."""
    stroke = stroke_width(lines)
    counts = _uprights(lines.T, stroke), _uprights(lines, stroke)
    for share in 0.25, 0.02:  # of the longest line; the first passes over letters and arrows
        is_line = [each > share * each.max(initial=0) for each in counts]
        for flags, each in zip(is_line, counts, strict=True):  # an outermost line may be short
            flags[:stroke], flags[-stroke:] = each[:stroke] > 0, each[-stroke:] > 0
        bands = list(map(runs, is_line))
        if lattice := _through_bands(lines, bands, stroke):
            yield lattice


def _through_bands(lines: Mask, bands: list[tuple[Cuts, Cuts]], stroke: int) -> Lattice | None:
    spacings = [np.diff(starts + ends) / 2 for starts, ends in bands]
    if not all(len(spacing) for spacing in spacings):
        return None
    periods = [_period(spacing) for spacing in spacings]
    if max(periods) > 1.4 * min(periods) and len(spacings[periods[0] < periods[1]]) < 5:
        periods = [min(periods)] * 2  # so few lines that some may well be missing
    if max(periods) > 1.15 * min(periods) and min(periods) < 5 * stroke:
        return None  # blocks that happen to line up: real rooms are square, or much wider
    cuts = []
    for (starts, ends), period, side in zip(bands, periods, (lines.T, lines), strict=True):
        length, is_solid = side.shape[1], side.mean(axis=0) > 0.6
        starts[0] *= not is_solid[: starts[0]].all()
        ends[-1] = length if is_solid[ends[-1] :].all() else ends[-1]
        inner = (ends - starts)[1:-1]
        thickness = inner.mean() if len(inner) else stroke
        is_even = not len(inner) or np.ptp(inner) <= max(2, thickness / 2)
        room = period - thickness
        found = _alternating_cuts(starts, ends, period, round(thickness), length)
        if found is None or not is_even or room < max(1.2 * thickness, thickness + 1.5):
            return None
        cuts.append(found)
    return cuts[0], cuts[1]


def _uprights(lines: Mask, stroke: int) -> Cuts:
    """Return how much of each column is upright line."""
    # Of a thick outer wall or a solid area, only the edge counts.
    near_floor, reach = ~lines, 0
    while step := min(reach + 1, stroke - reach):
        near_floor[:, step:] |= near_floor[:, :-step]
        near_floor[:, :-step] |= near_floor[:, step:]
        reach += step
    upright = lines & near_floor
    for _ in range(stroke.bit_length()):
        step = (stroke + 2) // stroke.bit_length() + 1
        upright = upright[step:] & upright[:-step] if len(upright) > step else upright
    counts = np.count_nonzero(upright, axis=0)
    padded = np.pad(counts, 1)
    nearby = np.maximum(padded[:-2], padded[2:])
    return np.where(counts > nearby / 2, counts, 0)  # which leaves out a line's ragged fringe


def _period(spacings: NDArray[np.float64]) -> float:
    """Return the distance between neighbouring lines, though some lines be missing."""
    low = np.sort(spacings)[len(spacings) // 8]
    return float(spacings.sum() / np.maximum(np.round(spacings / low), 1).sum())


def _alternating_cuts(
    starts: Cuts, ends: Cuts, period: float, thickness: int, length: int
) -> Cuts | None:
    cuts = [starts[0], ends[0]]
    for (_, before), (start, end) in pairwise(zip(starts, ends, strict=True)):
        span = start - before + thickness
        rooms = max(round(span / period), 1)
        if abs(span - rooms * period) > max(2, 0.15 * period):
            return None
        for room in range(1, rooms):  # where a line is missing altogether
            at = before + round(room * span / rooms)
            cuts += [at - thickness, at]
        cuts += [start, end]
    # A room's width before the first line or after the last is a room.
    rests = [starts[0], length - ends[-1]]
    is_room = [
        abs(rest + thickness / 2 - period) <= max(2, 0.15 * period) + thickness / 2
        for rest in rests
    ]
    if any(rest > 2 and not room for rest, room in zip(rests, is_room, strict=True)):
        return None
    found = np.array([0] * int(is_room[0]) + cuts + [length] * int(is_room[1]), np.intp)
    return found if (np.diff(found) > 0).all() else None


def block_lattices(ink: Mask) -> Iterator[Lattice]:
    """Yield lattices of equal blocks, larger than a pixel, on which the edges lie."""
    edges = [np.count_nonzero(side[:, 1:] != side[:, :-1], axis=0) for side in (ink.T, ink)]
    lengths = np.sort(np.concatenate([run_lengths(ink), run_lengths(~ink)]))
    thinnest = int(lengths[len(lengths) // 10])
    if thinnest <= 2:
        rows, cols = map(_cuts_at_every_edge, edges)
        if rows is not None and cols is not None:
            yield rows, cols
    if thinnest == 1:
        return
    height, width = ink.shape
    pairs = list(product(*(_block_counts(profile, thinnest) for profile in edges)))
    # Blocks need not be square where there are edges enough to leave no doubt.
    busy = [pair for pair in pairs[:1] if all(map(_is_busy, edges, pair))]
    square = [(rows, cols) for rows, cols in pairs if 0.88 < height * cols / (width * rows) < 1.14]
    for down, across in busy + square[:3]:
        yield even_cuts(height, down), even_cuts(width, across)


def _is_busy(profile: NDArray[np.intp], count: int) -> bool:
    """Tell whether nearly every cut has an edge of some length on it."""
    places = np.flatnonzero(profile > 0.1 * profile.max(initial=0)) + 1
    used = set(np.round(places * count / (len(profile) + 1)).tolist())
    return count >= 5 and len(used) >= 0.75 * count


def _block_counts(profile: NDArray[np.intp], thinnest: int) -> list[int]:
    """Return the numbers of blocks, fewest first, whose cuts take in the edges.

    A sharp picture fits exactly. Failing that, edges may waver, and a few may be strays.
    """
    length, places = len(profile) + 1, np.flatnonzero(profile) + 1
    if len(places) > 4 * MAX_SIDE:
        return []
    weights = profile[places - 1]

    def misses(count: int) -> NDArray[np.float64]:
        return np.abs(places - np.round(places * count / length) * length / count)

    def is_exact(count: int) -> bool:
        return bool(misses(count).max(initial=0) <= min(0.1 * length / count, 0.75))

    def is_close(count: int) -> bool:
        pitch = length / count
        astray = weights[misses(count) > min(0.3 * pitch, 1.2 + 0.07 * pitch)].sum()
        return bool(astray <= (0.03 if pitch < 8 else 0.2) * weights.sum())

    fewest = max(int(length / (2.2 * thinnest + 4)), 1)
    counts = range(fewest, min(length // 2, 4 * length // thinnest + 1, MAX_SIDE) + 1)
    exact = [count for count in counts if length / count >= thinnest / 2 and is_exact(count)]
    return exact[:12] or list(islice(filter(is_close, counts), 12))


def ruled_lattice(lines: Mask, coverage: float = 0.97, widest: int = 3) -> Lattice | None:
    """Fit squares with a fine line ruled between each and the next, as on graph paper."""
    cuts = []
    for side in (lines.T, lines):
        is_ruled = side.mean(axis=0) > coverage
        starts, ends = runs(is_ruled)
        is_inner = (starts > 0) & (ends < len(is_ruled))
        width = (ends - starts)[is_inner].min(initial=len(is_ruled))
        centres = ((starts + ends) / 2)[is_inner & (ends - starts <= min(width + 2, widest))]
        if len(centres) < 2 or np.diff(centres).min() < max(8, 4 * width):
            return None
        edge = width // 2 * is_ruled[0]
        length = len(is_ruled) - 2 * edge
        found = edge + even_cuts(length, round(length / _period(np.diff(centres))))
        if not all(
            is_ruled[max(cut - 1 - width, 0) : cut + 1 + width].any() for cut in found[1:-1]
        ):
            return None
        cuts.append(found)
    return cuts[0], cuts[1]


def _cuts_at_every_edge(profile: NDArray[np.intp]) -> Cuts | None:
    """Fit blocks of under three pixels, which are too small for a tolerance to tell."""
    length = len(profile) + 1
    cuts = np.concatenate([[0], np.flatnonzero(profile) + 1, [length]])
    count = len(cuts) - 1
    errors = cuts - np.linspace(0, length, count + 1)
    return cuts if count >= 7 and length >= 1.2 * count and np.ptp(errors) <= 1.25 else None


def even_cuts(length: int, count: int) -> Cuts:
    return np.linspace(0, length, count + 1).round().astype(np.intp)


def line_cuts(length: int, count: int, stroke: int) -> Cuts:
    """Return the cuts of an odd `count` of cells, in which lines and rooms take turns."""
    starts = even_cuts(length - stroke, count // 2)
    return np.stack([starts, starts + stroke], axis=1).ravel()


def runs(flags: Mask) -> tuple[Cuts, Cuts]:
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes[::2], changes[1::2]
