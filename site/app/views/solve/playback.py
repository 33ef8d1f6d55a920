"""One solver's search at any step: its picture, and its explanation."""

from collections.abc import Iterator
from typing import NamedTuple

from app import words
from app.frames import FrameRequest
from app.views.solve.layers import Turns, Workings
from mazepy.drawing.geometry import tiling_for
from mazepy.drawing.layers import Distances, Layer, Picture, Search
from mazepy.messages import msg
from mazepy.rooms import AnyMaze
from mazepy.search import SOLVERS
from mazepy.search.replay import Explanation, Replay

LISTED = 5  # cells of the frontier


class Moment(NamedTuple):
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


def moment_of(traced: Replay, step: int) -> Moment:
    step = min(step, traced.length)
    return Moment(step, traced.length, traced.route.steps is not None, traced.explain(step, LISTED))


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
    traced: Replay, title: str, step: int, request: FrameRequest, moment: Moment | None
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
