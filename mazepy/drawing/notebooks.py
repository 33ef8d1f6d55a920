"""Pictures for notebooks: the one that ends a cell, and plots on matplotlib axes."""

from __future__ import annotations

from importlib import import_module
from math import nan
from typing import Any

from mazepy.counting import Census
from mazepy.drawing.scene import COLOURS, GROUND_COLOURS, Contents, Item, contents_of
from mazepy.errors import MazeError
from mazepy.maze import Maze
from mazepy.meeting import Walk
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search import Route

Axes = Any  # matplotlib is optional, so we cannot import its types

MOST_LABELLED_SIDE = 10  # cells; in a larger census, the figures would not fit
_POINTS_PER_INCH = 72
_THINNEST_LINE, _SMALLEST_MARKER, _LARGEST_MARKER = 0.8, 6, 16  # points
_CURVE_PIXELS = 30  # curves are made smooth enough for so many pixels to a room
_LINE_LABELS = {"route": msg("Route"), "trail-a": msg("Walker A"), "trail-b": msg("Walker B")}
_MARKERS = {
    "start": (msg("Start"), "o"),
    "goal": (msg("Goal"), "s"),
    "meeting": (msg("Meeting"), "D"),
}


def show_in_notebooks() -> None:
    """Give each class the method that Jupyter looks for, since they know nothing of drawing."""

    def as_svg(item: Item) -> str | None:
        from mazepy.drawing.svg import notebook_svg

        return notebook_svg(item)

    for kind in (Maze, RoomMaze, Route, Walk):
        kind._repr_svg_ = as_svg  # type: ignore[union-attr]


def plot(item: Item | Census, ax: Axes = None) -> Axes:
    """Draw a maze, a route, a walk or a census on `ax`, or on new axes, and return the axes.

    Cell (row, col) is centred on x = col, y = row, as `imshow` has it; a tiling has its own
    coordinates. Lines and markers have labels, for `ax.legend()`.
    """
    if not isinstance(item, AnyMaze | Route | Walk | Census):
        kind = type(item).__name__
        problem = msg("plot draws a maze, a route, a walk or a census, not {kind}", kind=kind)
        raise MazeError(problem)
    if ax is not None and not hasattr(ax, "imshow"):
        raise MazeError(msg("ax must be one matplotlib Axes, not {kind}", kind=type(ax).__name__))
    # A route that cannot be drawn is refused before any figure is opened.
    contents = item if isinstance(item, Census) else contents_of(item)
    ax = _new_axes() if ax is None else ax
    if isinstance(contents, Census):
        _draw_census(contents, ax)
    else:
        _draw_maze(contents, ax)
    return ax


def _new_axes() -> Axes:
    try:
        pyplot = import_module("matplotlib.pyplot")
    except ImportError as error:
        raise MazeError(msg("a plot needs matplotlib: pip install matplotlib")) from error
    return pyplot.subplots()[1]


def _draw_maze(contents: Contents, ax: Axes) -> None:
    """Paint the shapes as matplotlib's own lines and markers, which a legend can show."""
    import numpy as np

    from mazepy.drawing import figures
    from mazepy.drawing.geometry import tiling_for
    from mazepy.drawing.paths import flattened
    from mazepy.drawing.shapes import Path

    maze = contents.maze
    if isinstance(maze, RoomMaze):
        shapes, left, top, width, height = figures.figure_of(contents)
        paths, origin = [shape for shape in shapes if isinstance(shape, Path)], 0j
        ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
        ax.set_axis_off()
    else:
        paths, origin = list(figures.lines(contents)), -0.5 - 0.5j
        width, height = maze.cols, maze.rows
        colours = np.array([list(bytes.fromhex(c[1:])) for c in GROUND_COLOURS.values()], np.uint8)
        ax.imshow(colours[np.frombuffer(maze.cells, np.uint8).reshape(height, -1)], origin="upper")
        _tick_whole_numbers(ax)
    box = ax.get_window_extent()
    unit = min(box.width / width, box.height / height) * _POINTS_PER_INCH / ax.figure.dpi
    for path in paths:
        lines = flattened(path.data, 0, _CURVE_PIXELS)
        # A point that is not a number lifts the pen.
        points = np.array([point for line in lines for point in (*line, complex(nan, nan))][:-1])
        points, colour = points / _CURVE_PIXELS + origin, COLOURS[path.colour]
        if not path.width:
            ax.fill(points.real, points.imag, color=colour, lw=0)
            continue
        ax.plot(
            points.real,
            points.imag,
            color=colour,
            lw=max(path.width * unit, _THINNEST_LINE),
            ls=(0, [length / path.width for length in path.dashes]) if path.dashes else "-",
            solid_capstyle="round",
            label=_LINE_LABELS.get(path.colour),
        )
    size = min(max(0.6 * unit, _SMALLEST_MARKER), _LARGEST_MARKER)
    for name, cell in contents.spots.items():
        (label, marker), at = _MARKERS[name], complex(*tiling_for(maze).centre(cell)) + origin
        style = {"color": COLOURS[name], "ms": size, "mec": "white"}
        ax.plot(at.real, at.imag, marker, label=label, clip_on=False, zorder=3, **style)


def _draw_census(census: Census, ax: Axes) -> None:
    """Show where the walkers meet; or the three totals, if the count kept no more."""
    if census.by_cell is None or not census.meeting:
        totals = [census.grids, census.solvable, census.meeting]
        names = [msg("Grids"), msg("Solvable"), msg("Meeting")]
        shares = [100 * total / census.grids for total in totals]
        bars = ax.bar(names, shares, color=COLOURS["meeting"])
        labels = [f"{total:,}" if total < 10**12 else f"{total:.3g}" for total in totals]
        ax.bar_label(bars, labels, size="small")
        title = msg("The {rows}x{cols} grids", rows=census.rows, cols=census.cols)
        ax.set(title=title, ylabel=msg("% of all grids"), ylim=(0, 110))
        return
    shares_by_cell = [[100 * mazes / census.meeting for mazes in row] for row in census.by_cell]
    ax.imshow(shares_by_cell, cmap="Purples", vmin=0, origin="upper")
    ax.set_title(msg("Where they meet, in % of the meetings"))
    _tick_whole_numbers(ax)
    if max(census.rows, census.cols) <= MOST_LABELLED_SIDE:
        half = max(map(max, shares_by_cell)) / 2
        for row, line in enumerate(shares_by_cell):
            for col, share in enumerate(line):
                ink = "white" if share > half else "black"
                ax.text(col, row, f"{share:.1f}", ha="center", va="center", color=ink, size="small")


def _tick_whole_numbers(ax: Axes) -> None:
    ax.locator_params(integer=True, min_n_ticks=1)
