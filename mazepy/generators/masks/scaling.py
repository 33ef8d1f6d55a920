"""Scale a bitmap to a number of rooms."""

from itertools import accumulate

from mazepy.errors import MazeError
from mazepy.generators.options import Mask
from mazepy.messages import msg

_LEAST_COVER = 0.4  # of a room; under a half, so that thin strokes survive


def fitted(bitmap: Mask, rows: int, cols: int) -> Mask:
    """Crop a bitmap to its shape, and centre that in so many rooms.

    A bitmap that has exactly that size is kept as it is.
    """
    down, across = extent(bitmap)
    if (len(bitmap), len(bitmap[0])) == (rows, cols):
        return bitmap
    scale = min(rows / len(down), cols / len(across))
    row_spans, col_spans = _spans(down, scale), _spans(across, scale)
    lines = []
    for first, end in row_spans:
        totals = [0, *accumulate(map(sum, zip(*bitmap[first:end], strict=True)))]
        least = _LEAST_COVER * (end - first)
        line = bytes([totals[b] - totals[a] >= least * (b - a) for a, b in col_spans])
        lines.append(line.center(cols, b"\0"))
    spare = rows - len(lines)
    return [bytes(cols)] * (spare // 2) + lines + [bytes(cols)] * (spare - spare // 2)


def extent(bitmap: Mask) -> tuple[range, range]:
    """Return the rows and the columns that a shape spans."""
    used = [row for row, line in enumerate(bitmap) if 1 in line]
    if not used:
        raise MazeError(msg("the shape is blank"))
    left = min(bitmap[row].index(1) for row in used)
    return range(used[0], used[-1] + 1), range(left, max(bitmap[row].rindex(1) for row in used) + 1)


def _spans(pixels: range, scale: float) -> list[tuple[int, int]]:
    """Return the pixels that lie under each room along one axis: always one at least."""
    first, length = pixels.start, len(pixels)
    count = max(round(length * scale), 1)
    edges = [(at * length // count, (at + 1) * length // count) for at in range(count)]
    return [(first + begin, first + max(end, begin + 1)) for begin, end in edges]
