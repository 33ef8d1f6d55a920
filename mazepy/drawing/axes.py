"""Mazes, routes, walks and censuses on matplotlib axes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from mazepy.counting import Census
from mazepy.drawing.scene import (
    COLOURS,
    GOAL_COLOUR,
    GROUND_COLOURS,
    LINE_COLOURS,
    MEETING_COLOUR,
    START_COLOUR,
    Item,
    Scene,
    scene_of,
)
from mazepy.drawing.shapes import Figure, FigureShape, Group, Path
from mazepy.errors import MazeError
from mazepy.maze import Cell
from mazepy.messages import msg
from mazepy.rooms import RoomMaze

Axes = Any  # matplotlib is optional, so its types are not to be had

MOST_LABELLED_SIDE = 10  # cells; in a larger census, the figures would not fit
_NAMES = {"route": msg("Route"), "a": msg("Walker A"), "b": msg("Walker B")}
_LABELS = {  # by a shape's colour
    "route": _NAMES["route"],
    "trail-a": _NAMES["a"],
    "trail-b": _NAMES["b"],
    "start": msg("Start"),
    "goal": msg("Goal"),
    "meeting": msg("Meeting"),
}
_SHIFTS = {"route": 0, "a": -0.14, "b": 0.14}  # so that one trail does not hide the other


def plot(item: Item | RoomMaze | Census, ax: Axes = None) -> Axes:
    """Draw a maze, a route, a walk or a census on `ax`, or on new axes, and return the axes.

    Cell (row, col) is centred on x = col, y = row, as `imshow` has it; a tiling has its own
    coordinates. Lines and markers have labels, for `ax.legend()`.
    """
    from mazepy.drawing.tiled import tiled_figure, tiled_scene

    if not isinstance(item, Item | RoomMaze | Census):
        kind = type(item).__name__
        problem = msg("plot draws a maze, a route, a walk or a census, not {kind}", kind=kind)
        raise MazeError(problem)
    if ax is not None and not hasattr(ax, "imshow"):
        raise MazeError(msg("ax must be one matplotlib Axes, not {kind}", kind=type(ax).__name__))
    # A route that cannot be drawn is refused before any figure is opened.
    draw: Callable[[Axes], None]
    if isinstance(item, Census):
        draw = partial(_draw_census, item)
    elif tiled := tiled_scene(item):
        draw = partial(_paint_figure, tiled_figure(tiled))
    else:
        draw = partial(_draw_scene, scene_of(item))
    ax = _new_axes() if ax is None else ax
    draw(ax)
    return ax


def _new_axes() -> Axes:
    try:
        pyplot = import_module("matplotlib.pyplot")
    except ImportError as error:
        raise MazeError(msg("a plot needs matplotlib: pip install matplotlib")) from error
    return pyplot.subplots()[1]


def _paint_figure(figure: Figure, ax: Axes) -> None:
    _, left, top, width, height = figure
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal")
    ax.set_axis_off()
    box = ax.get_window_extent()
    points = min(box.width / width, box.height / height) * 72 / ax.figure.dpi  # to a unit
    _paint_paths(figure.shapes, ax, ax.transData, points)


def _paint_paths(shapes: Iterable[FigureShape], ax: Axes, transform: Any, points: float) -> None:
    from mazepy.drawing.paths import segments

    mpl = import_module("matplotlib")  # the axes have loaded its parts
    outline = mpl.path.Path
    codes = {"M": outline.MOVETO, "L": outline.LINETO, "C": outline.CURVE4, "Z": outline.CLOSEPOLY}
    for shape in shapes:
        if isinstance(shape, Group):
            placed = mpl.transforms.Affine2D().scale(shape.scale).translate(shape.x, shape.y)
            _paint_paths(shape.shapes, ax, placed + transform, points * shape.scale)
        elif isinstance(shape, Path) and shape.data:
            steps = [
                (point, codes[kind])
                for kind, values in segments(shape.data)
                for point in list(zip(values[::2], values[1::2], strict=True)) or [(0, 0)]
            ]
            dashes = (0, [length / shape.width for length in shape.dashes])
            patch = mpl.patches.PathPatch(
                outline(*zip(*steps, strict=True)),
                color=COLOURS[shape.colour],
                fill=not shape.width,
                linewidth=shape.width * points,
                linestyle=dashes if shape.dashes else "solid",
                capstyle="round" if shape.cap == "round" else "butt",
                joinstyle="round",
                label=_LABELS.get(shape.colour),
                transform=transform,
            )
            ax.add_artist(patch)


def _draw_scene(scene: Scene, ax: Axes) -> None:
    import numpy as np

    maze = scene.maze
    colours = np.array([list(bytes.fromhex(each[1:])) for each in GROUND_COLOURS.values()], "u1")
    ax.imshow(colours[np.frombuffer(maze.cells, np.uint8).reshape(maze.rows, -1)], origin="upper")
    _tick_whole_numbers(ax)
    box = ax.get_window_extent()
    points = min(box.width / maze.cols, box.height / maze.rows) * 72 / ax.figure.dpi  # a cell
    for name, line in scene.lines.items():
        rows, cols = divmod(_corners(line), maze.cols)
        shift, width = _SHIFTS[name], min(max(points / 4 / len(scene.lines) ** 0.5, 0.8), 4)
        ax.plot(cols + shift, rows + shift, color=LINE_COLOURS[name], lw=width, label=_NAMES[name])

    def mark(cell: Cell, label: str, marker: str, colour: str) -> None:
        style = {"color": colour, "ms": min(max(0.6 * points, 6), 16), "mec": "white"}
        ax.plot(cell[1], cell[0], marker, label=label, clip_on=False, zorder=3, **style)

    mark(maze.start, msg("Start"), "o", START_COLOUR)
    mark(maze.goal, msg("Goal"), "s", GOAL_COLOUR)
    if scene.meeting:
        mark(scene.meeting, msg("Meeting"), "D", MEETING_COLOUR)


def _corners(line: Sequence[int]) -> Any:
    """Keep a line's two ends, and the cells at which it turns."""
    import numpy as np

    cells = np.asarray(line)
    is_kept = np.ones(len(cells), bool)
    is_kept[1:-1] = np.diff(cells, 2) != 0
    return cells[is_kept]


def _draw_census(census: Census, ax: Axes) -> None:
    """Show where the walkers meet; or the three totals, if the count kept no more."""
    if census.by_cell is None or not census.meeting:
        totals = [census.grids, census.solvable, census.meeting]
        names = [msg("Grids"), msg("Solvable"), msg("Meeting")]
        shares = [100 * total / census.grids for total in totals]
        bars = ax.bar(names, shares, color=MEETING_COLOUR)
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
