"""Finding the cells in view that need a line, for SVG path data.

One path costs the canvas one call from Python, where a call for each cell would cost the frame.
"""

import re
from collections.abc import Iterable, Iterator

from app.editor.viewport import Pane, Window

Values = re.Pattern[bytes]


def any_of(values: Iterable[int]) -> Values:
    return re.compile(b"[%s]" % re.escape(bytes(values)))


def cells_in_view(wanted: Values, plane: bytes, pane: Pane) -> Iterator[tuple[int, int, int]]:
    """Yield the row, column and byte of each match, in view or so near that a line may reach in."""
    window, cols = pane.window, pane.cols
    left, right = max(window.cols.start - 1, 0), min(window.cols.stop + 1, cols)
    for row in range(max(window.rows.start - 1, 0), window.rows.stop + 1):
        for match in wanted.finditer(plane, row * cols + left, row * cols + right):
            yield row, match.start() - row * cols, plane[match.start()]


def stamped(figure: str, wanted: Values, plane: bytes, pane: Pane) -> str:
    """Repeat a figure, drawn from a cell's centre in relative steps, on each match."""
    return "".join([f"M{col} {row}{figure}" for row, col, _ in cells_in_view(wanted, plane, pane)])


def grid_lines(window: Window, size: int) -> str:
    """Unlike other paths, this is in pixels from the maze's corner, so that the lines are sharp."""
    rows, cols = window
    top, bottom, left, right = (size * at for at in (rows.start, rows.stop, cols.start, cols.stop))
    across = [f"M{left} {row * size + 0.5}H{right}" for row in rows[1:]]
    return "".join(across + [f"M{col * size + 0.5} {top}V{bottom}" for col in cols[1:]])
