"""One solver's search at any step: its picture, its explanation, and its line in the listing."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app import words
from app.frames import FrameRequest
from mazepy.drawing.geometry import move_to, offset, step, tiling_for
from mazepy.drawing.layers import Distances, Layer, Picture, Search
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Badge, Labels, Path, Shape
from mazepy.maze import Cell, Maze, has_terrain
from mazepy.messages import msg
from mazepy.rooms import AnyMaze, Tiling
from mazepy.rooms.tilings.square import Square
from mazepy.search import SOLVERS
from mazepy.search.explanations import Figures, figure
from mazepy.search.replay import Explanation, Replay

LISTED = 5  # cells of the frontier


class ExplainedStep(NamedTuple):
    """A step of one solver, explained."""

    step: int
    length: int
    has_route: bool
    explanation: Explanation


def cells_asked_for(request: FrameRequest, maze: AnyMaze) -> Iterator[int]:
    """Yield the cells in view if they are large enough for numbers, or else the one pointed at."""
    if request.labelled:
        yield from (at for run in tiling_for(maze).runs(request.labelled) for at in run)
    elif cell := request.options and request.options.pointed:
        yield cell[0] * maze.cols + cell[1]


def moment_of(traced: Replay, step: int) -> ExplainedStep:
    step = min(step, traced.length)
    return ExplainedStep(
        step, traced.length, traced.route.steps is not None, traced.explain(step, LISTED)
    )


def numbered_by(traced: Replay, step: int) -> str:
    """Name the figure that the cells show: the one that the solver goes by, until it is done."""
    return "g" if step >= traced.length else SOLVERS[traced.route.algorithm].shows[-1]


def meaning_of_numbers(traced: Replay, step: int) -> str:
    name = numbered_by(traced, step)
    if name == "f":
        return msg("The numbers are f: the cost so far, plus a guess at the rest.")
    if name == "h":
        return msg("The numbers are h: a guess at the cost still to come.")
    if SOLVERS[traced.route.algorithm].adds == "steps":
        return msg("The numbers are g: the steps so far.")
    return msg("The numbers are g: the cost so far.")


def picture_of(
    traced: Replay, title: str, step: int, request: FrameRequest, moment: ExplainedStep | None
) -> Picture:
    """Draw a step; with a moment, the workings too."""
    maze, solver = traced.route.maze, SOLVERS[traced.route.algorithm]
    marks, index = traced.frame(min(step, traced.length), sides=solver.is_two_sided)
    search = Search.at(maze, marks, index)
    seen = (at for at in cells_asked_for(request, maze) if marks[at])
    figures = {at: held for at in seen if (held := traced.figures(at))}
    name = numbered_by(traced, step)
    labels = {at: words.label(getattr(held, name)) for at, held in figures.items()}
    layers: tuple[Layer, ...] = (
        search,
        Distances(labels, frozenset(at for at in labels if marks[at] >> 4), is_told=False),
        Workings(figures, solver.shows, is_drawn=moment is not None),
    )
    if moment and step < traced.length:
        layers += (Turns(tuple(each.cell for each in moment.explanation.frontier)),)
    return Picture(title, layers, search.head)


# Layers


ARROW_LENGTH = 0.16  # of a cell
SUMS_FROM = 44  # a cell's side in CSS pixels, as are the rest
SUMS_IN_OTHER_SHAPES_FROM = 64  # in a smaller room they would cross its slanting walls
RULERS_FROM = 10
EVERY_NUMBER_FROM = 18
RULER_WIDTH, RULER_TYPE = 12, 9
LARGEST_LABELLED_CELL = 52  # as the painter has it


class Workings(NamedTuple):
    """The figures of the cells in view, or of the one pointed at, by `row * cols + col`."""

    figures: Mapping[int, Figures]
    shows: tuple[str, ...]  # which of g, h and f the solver uses
    is_drawn: bool  # as arrows to parents, and sums under the numbers

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        if not (self.is_drawn and pane.shows_numbers):
            return
        arrows = (_arrow_to_parent(pane.tiling, held) for held in self.figures.values())
        yield Path("".join(arrows), "muted")
        smallest = SUMS_FROM if isinstance(pane.tiling, Square) else SUMS_IN_OTHER_SHAPES_FROM
        if "f" in self.shows and pane.cell >= smallest * pane.ratio:
            sums = {
                at: f"g{words.label(each.g)} h{words.label(each.h)}"
                for at, each in self.figures.items()
                if each.h is not None
            }
            down = (
                -0.26 if isinstance(maze, Maze) and has_terrain(maze) else 0.25
            )  # a cell's cost is written at its foot
            yield Labels(sums, size=0.17, shift=(0, down), weight=400)

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if held := self.figures.get(cell[0] * maze.cols + cell[1]):
            for name in self.shows:
                if (value := getattr(held, name)) is not None:
                    yield f"{name} = {figure(value)}"
            if held.parent:
                yield msg("reached from {cell}", cell=held.parent)


def _arrow_to_parent(tiling: Tiling, held: Figures) -> str:
    """Return a small triangle at the cell's edge, which points to its parent."""
    if held.parent is None:
        return ""
    way, around = offset(tiling, held.cell, held.parent), tiling.around(held.cell)
    centre, ahead = complex(*tiling.centre(held.cell)), ARROW_LENGTH * way / abs(way)
    if held.parent in around:
        edge = complex(*tiling.outline(held.cell)[around.index(held.parent)].middle) - centre
    else:  # a diagonal step, or a jump
        edge = way / max(abs(way.real), abs(way.imag)) / 2
    tip = centre + 0.9 * edge + ahead / 2
    sides = step("l", ahead * (0.7j - 1)) + step("l", ahead * -1.4j)
    return f"{move_to((tip.real, tip.imag))}{sides}z"


class Turns(NamedTuple):
    """The first cells of the frontier, numbered as its table numbers them."""

    cells: tuple[Cell, ...]

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        radius = max(0.16, 7 * pane.pixel)
        aside = 0.36 if pane.shows_numbers else 0
        for turn, cell in reversed(list(enumerate(self.cells, 1))):
            x, y = pane.tiling.centre(cell)
            yield Badge((x - aside, y - aside), radius, str(turn), "turn")

    def facts(self, maze: AnyMaze, cell: Cell) -> Iterator[str]:
        if cell in self.cells:
            yield msg("number {turn} in line", turn=self.cells.index(cell) + 1)


class Rulers(NamedTuple):
    """Row and column numbers: in the margin, or along the pane's edge where that is out of view."""

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        side = pane.cell / pane.ratio
        if side < RULERS_FROM or not isinstance(pane.tiling, Square):
            return
        rows, cols = pane.window
        every = 1 if side >= EVERY_NUMBER_FROM else 5
        high = RULER_WIDTH / side
        wide = high * max(len(str(rows[-1])) / 2, 1)
        left, top = pane.point_at(pane.x, pane.y)
        top, left = max(top, -pane.pixel - high), max(left, -pane.pixel - wide)
        across, down = cols.stop - left, rows.stop - top
        if max(top + high, left + wide) > pane.pixel:  # they lie over the maze
            strips = f"M{left} {top}h{across}v{high}h{wide - across}v{down - high}h{-wide}z"
            yield Path(strips, "card")
        size = RULER_TYPE / min(side, LARGEST_LABELLED_CELL)
        over = {col: str(col) for col in cols if col % every == 0}
        beside = {row * maze.cols: str(row) for row in rows if row % every == 0}
        yield Labels(over, size, (0, top + high / 2 - 0.5), "muted", 400)
        yield Labels(beside, size, (left + wide / 2 - 0.5, 0), "muted", 400)

    def facts(self, maze: AnyMaze, cell: Cell) -> tuple[str, ...]:
        return ()


# The listing


# By listing: the line that takes a cell, and those that end the search with and without a route.
_ENDS = ("return route_to(cell, came_from)", "return None")
_FROM_HEAP = ("cell = heappop(heap)", *_ENDS)
LINES = {
    "bfs": ("cell = queue.popleft()", *_ENDS),
    "dfs": ("cell, parent = stack.pop()", *_ENDS),
    "dijkstra": _FROM_HEAP,
    "astar": _FROM_HEAP,
    "greedy": _FROM_HEAP,
    "brute-force": ("route.append(cell)", "return best", "return best"),
    "wall-follower": ("cell = beside(cell, heading)", "return route", "return None"),
}


def listing_for(maze: AnyMaze, name: str, source: str) -> str:
    """Return a solver's listing in the form that takes the solver's own route in this maze.

    A room lists its neighbours clockwise, but solvers try them in reading order. A heap puts them
    in order by itself.
    """
    if isinstance(maze, Maze) or SOLVERS[name].frontier == "heap":
        return source
    return source.replace("maze.neighbors(cell)", "sorted(maze.neighbors(cell))")


def lit_line(name: str, source: str, step: int, length: int, *, has_route: bool) -> int:
    """Return the index of the line that the listing is on after `step` of `length` steps."""
    takes, succeeds, fails = LINES[name]
    if step >= length:
        wanted = succeeds if has_route else fails
    else:
        wanted = takes if step else "def solve("
    lines = enumerate(source.splitlines())
    return next(index for index, line in lines if line.strip().startswith(wanted))
