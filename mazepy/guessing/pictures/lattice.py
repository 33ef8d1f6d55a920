"""Finding where a picture's cells begin and end, along each axis.

A lattice is, for the rows and for the columns, the pixel positions of the cuts between cells.
Functions for one axis find the cuts between columns; for rows they are given the transpose.
"""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepy.guessing.pictures.colours import Mask
from mazepy.maze import MAX_SIDE

Cuts = NDArray[np.intp]
Lattice = tuple[Cuts, Cuts]

_SAMPLED_ROWS = 300
_STROKE, _THINNEST = 0.25, 0.1  # the shares of all runs that are shorter than those
# Thin lines between rooms.
_LINE_SHARES = 0.25, 0.02  # of the longest line; the first is too long for letters and arrows
_SHORT_SPACINGS = 1 / 8  # the share of the gaps between lines that may be too short
_FEW_LINES, _UNLIKE = 5, 1.4  # with fewer lines, a spacing this much wider may hide a missing one
_SQUARE, _WIDE_ROOM = 1.15, 5  # a room's long side to its short; a room's side to a line's width
_SOLID = 0.6  # the share of a column that is ink
_ROOM_TO_LINE, _ROOM_OVER_LINE = 1.2, 1.5  # a room is this many times, and pixels, wider
_OUT_OF_PLACE = 0.15  # of the spacing, by which a line may miss its place
# Equal blocks.
_MOST_COUNTS, _MOST_SQUARES = 12, 3  # that are tried
_BLOCK_SHAPES = 0.88, 1.14  # height to width
_FEWEST_BLOCKS, _BUSY, _LONG_EDGE = 5, 0.75, 0.1  # blocks; share of the cuts; of the longest edge
_EXACT, _EXACT_PIXELS = 0.1, 0.75  # by which an edge may miss a cut: of a block, and at most
_CLOSE, _CLOSE_PIXELS, _BLUR = 0.3, 1.2, 0.07  # the same in a blurred picture, and more by block
_SMALL_BLOCK, _FEW_STRAYS, _MANY_STRAYS = 8, 0.03, 0.2  # pixels; shares of the edges
_WIDEST, _NARROWEST = 2.2, 0.5  # a block, beside the thinnest run
_BLURRED_WIDTH = 4  # pixels that smoothing may take from a run
_FIRST_EDGES = 8  # most counts of blocks miss one of these
_FEWEST_TINY, _TINY_BLOCK, _TINY_ERROR = 7, 1.2, 1.25  # blocks; pixels; pixels
_MOST_EDGES = 4 * MAX_SIDE
# Ruled squares.
_RULED, _WIDEST_RULE = 0.97, 3  # the share of a column that is drawn; pixels
_SMALLEST_SQUARE, _SQUARE_TO_RULE = 8, 4  # pixels; times the width of a line


def run_lengths(mask: Mask) -> NDArray[np.intp]:
    """Return the lengths of the runs of True, across and down, on a sample of lines."""
    lengths = []
    for lines in (mask, mask.T):
        sample = lines[:: len(lines) // _SAMPLED_ROWS | 1]
        starts, ends = runs(np.hstack([sample, np.zeros((len(sample), 1), bool)]).ravel())
        lengths.append(ends - starts)
    return np.concatenate(lengths)


def stroke_width(mask: Mask) -> int:
    """Return how thick the thin parts of `mask` are, overlooking a few specks."""
    lengths = np.sort(run_lengths(mask))
    return int(lengths[int(_STROKE * len(lengths))]) if len(lengths) else max(mask.shape)


def thin_lattices(lines: Mask) -> Iterator[Lattice]:
    """Fit thin lines between wide rooms. Lines and rooms then take turns as cells."""
    stroke = stroke_width(lines)
    counts = _uprights(lines.T, stroke), _uprights(lines, stroke)
    for share in _LINE_SHARES:
        is_line = [each > share * each.max(initial=0) for each in counts]
        for flags, each in zip(is_line, counts, strict=True):  # an outermost line may be short
            flags[:stroke], flags[-stroke:] = each[:stroke] > 0, each[-stroke:] > 0
        bands = list(map(runs, is_line))
        if lattice := _through_bands(lines, bands, stroke):
            yield lattice


def _through_bands(lines: Mask, bands: list[tuple[Cuts, Cuts]], stroke: int) -> Lattice | None:
    """Fit a lattice to where the level lines, and the upright ones, start and end."""
    spacings = [np.diff(starts + ends) / 2 for starts, ends in bands]
    if not all(len(spacing) for spacing in spacings):
        return None
    periods = [_period(spacing) for spacing in spacings]
    if (
        max(periods) > _UNLIKE * min(periods)
        and len(spacings[periods[0] < periods[1]]) < _FEW_LINES
    ):
        periods = [min(periods)] * 2  # so few lines that some may well be missing
    if max(periods) > _SQUARE * min(periods) and min(periods) < _WIDE_ROOM * stroke:
        return None  # blocks that happen to line up: real rooms are square, or much wider
    cuts = []
    for (starts, ends), period, side in zip(bands, periods, (lines.T, lines), strict=True):
        length, is_solid = side.shape[1], side.mean(axis=0) > _SOLID
        # The outer wall may be thicker than the others, but not so thick as to hide a room.
        before, after = is_solid[: starts[0]], is_solid[ends[-1] :]
        starts[0] = 0 if before.all() and len(before) < period else starts[0]
        ends[-1] = length if after.all() and len(after) < period else ends[-1]
        inner = (ends - starts)[1:-1]
        thickness = inner.mean() if len(inner) else stroke
        is_even = not len(inner) or np.ptp(inner) <= max(2, thickness / 2)
        is_wide = period - thickness >= max(_ROOM_TO_LINE * thickness, thickness + _ROOM_OVER_LINE)
        found = _alternating_cuts(starts, ends, period, round(thickness), length)
        if found is None or not is_even or not is_wide:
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
    """Return the distance between neighbouring lines, even if some lines are missing."""
    low = np.sort(spacings)[int(_SHORT_SPACINGS * len(spacings))]
    return float(spacings.sum() / np.maximum(np.round(spacings / low), 1).sum())


def _alternating_cuts(
    starts: Cuts, ends: Cuts, period: float, thickness: int, length: int
) -> Cuts | None:
    """Return the cuts on both sides of each line, or None if the lines are not evenly spaced."""
    cuts, slack = [starts[0], ends[0]], max(2, _OUT_OF_PLACE * period)
    for (_, before), (start, end) in pairwise(zip(starts, ends, strict=True)):
        span = start - before + thickness
        rooms = max(round(span / period), 1)
        if abs(span - rooms * period) > slack:
            return None
        for room in range(1, rooms):  # where a line is missing altogether
            at = before + round(room * span / rooms)
            cuts += [at - thickness, at]
        cuts += [start, end]
    # A room's width before the first line or after the last is a room.
    rests = [starts[0], length - ends[-1]]
    is_room = [abs(rest + thickness / 2 - period) <= slack + thickness / 2 for rest in rests]
    if any(rest > 2 and not room for rest, room in zip(rests, is_room, strict=True)):
        return None
    found = np.array([0] * int(is_room[0]) + cuts + [length] * int(is_room[1]), np.intp)
    return found if (np.diff(found) > 0).all() else None


def block_lattices(ink: Mask) -> Iterator[Lattice]:
    """Yield lattices of equal blocks, larger than a pixel, on which the edges lie."""
    edges = [np.count_nonzero(side[:, 1:] != side[:, :-1], axis=0) for side in (ink.T, ink)]
    lengths = np.sort(np.concatenate([run_lengths(ink), run_lengths(~ink)]))
    thinnest = int(lengths[int(_THINNEST * len(lengths))])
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
    low, high = _BLOCK_SHAPES
    square = [(rows, cols) for rows, cols in pairs if low < height * cols / (width * rows) < high]
    for down, across in busy + square[:_MOST_SQUARES]:
        yield even_cuts(height, down), even_cuts(width, across)


def _is_busy(profile: NDArray[np.intp], count: int) -> bool:
    """Tell whether nearly every cut has an edge of some length on it."""
    places = np.flatnonzero(profile > _LONG_EDGE * profile.max(initial=0)) + 1
    used = set(np.round(places * count / (len(profile) + 1)).tolist())
    return count >= _FEWEST_BLOCKS and len(used) >= _BUSY * count


def _block_counts(profile: NDArray[np.intp], thinnest: int) -> list[int]:
    """Return the numbers of blocks, fewest first, whose cuts take in the edges.

    A sharp picture fits exactly. Failing that, edges may waver, and a few may be strays.
    """
    length, places = len(profile) + 1, np.flatnonzero(profile) + 1
    weights = profile[places - 1]

    def misses(edges: Cuts, pitch: Any) -> NDArray[np.float64]:
        return np.asarray(abs(edges - np.round(edges / pitch) * pitch))

    def is_exact(edges: Cuts, pitch: Any) -> Any:
        return (misses(edges, pitch) <= np.minimum(_EXACT * pitch, _EXACT_PIXELS)).all(axis=-1)

    def is_close(count: int) -> bool:
        pitch = length / count
        is_astray = misses(places, pitch) > min(_CLOSE * pitch, _CLOSE_PIXELS + _BLUR * pitch)
        most = _FEW_STRAYS if pitch < _SMALL_BLOCK else _MANY_STRAYS
        return bool(weights[is_astray].sum() <= most * weights.sum())

    if len(places) > _MOST_EDGES:
        return []
    fewest = max(int(length / (_WIDEST * thinnest + _BLURRED_WIDTH)), 1)
    most = min(length // 2, int(2 * length / (_NARROWEST * thinnest)) + 1, MAX_SIDE)
    counts = np.arange(fewest, most + 1)
    pitches = length / counts
    may_fit = (pitches >= _NARROWEST * thinnest) & is_exact(places[:_FIRST_EDGES], pitches[:, None])
    exact = [count for count in counts[may_fit].tolist() if is_exact(places, length / count)]
    return exact[:_MOST_COUNTS] or list(islice(filter(is_close, counts.tolist()), _MOST_COUNTS))


def ruled_lattice(
    lines: Mask, coverage: float = _RULED, widest: int = _WIDEST_RULE
) -> Lattice | None:
    """Fit squares with a fine line ruled between each and the next, as on graph paper."""
    cuts = []
    for side in (lines.T, lines):
        is_ruled = side.mean(axis=0) > coverage
        starts, ends = runs(is_ruled)
        is_inner = (starts > 0) & (ends < len(is_ruled))
        width = (ends - starts)[is_inner].min(initial=len(is_ruled))
        centres = ((starts + ends) / 2)[is_inner & (ends - starts <= min(width + 2, widest))]
        if len(centres) < 2 or np.diff(centres).min() < max(
            _SMALLEST_SQUARE, _SQUARE_TO_RULE * width
        ):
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
    is_enlarged = count >= _FEWEST_TINY and length >= _TINY_BLOCK * count
    return cuts if is_enlarged and np.ptp(errors) <= _TINY_ERROR else None


def even_cuts(length: int, count: int) -> Cuts:
    return np.linspace(0, length, count + 1).round().astype(np.intp)


def line_cuts(length: int, count: int, stroke: int) -> Cuts:
    """Return the cuts of an odd `count` of cells, in which lines and rooms take turns."""
    starts = even_cuts(length - stroke, count // 2)
    return np.stack([starts, starts + stroke], axis=1).ravel()


def runs(flags: Mask) -> tuple[Cuts, Cuts]:
    """Return where each run of True starts, and where each ends."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return changes[::2], changes[1::2]
