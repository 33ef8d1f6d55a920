"""The layers that several views draw: a search, a heat map, and distances."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from app.board.colours import ramp
from app.board.svg_paths import any_of, cells_in_view, stamped
from app.editor.viewport import Pane, is_detailed, pixel, shows_numbers
from mazepy.drawing.shapes import Box, Labels, Path, Pixels, Shape
from mazepy.maze import DIRECTIONS, Cell, Maze
from mazepy.messages import msg
from mazepy.search import FROM_GOAL, ORIGIN
from mazepy.timeline import FILLED, FRONTIER, VISITED

_FAR_FRONTIER, _FAR_VISITED = FRONTIER + FROM_GOAL, VISITED + FROM_GOAL
_COLOURS = {
    FRONTIER: "frontier",
    VISITED: "visited",
    FILLED: "filled",
    _FAR_FRONTIER: "frontier-far",
    _FAR_VISITED: "visited-far",
}
_STATES = {
    FRONTIER: msg("in the frontier"),
    VISITED: msg("visited"),
    FILLED: msg("filled in"),
    _FAR_FRONTIER: msg("in the goal's frontier"),
    _FAR_VISITED: msg("visited from the goal"),
}
_MARKS = tuple(_COLOURS.get(mark & 15) for mark in range(256))
_MARKS_AND_ROUTE = (*_MARKS[:16], *["route"] * 240)
_HEAT = (None, *ramp("heat-near", "heat-far", 255))

_CLEAR_EDGE = 22  # CSS pixels at the top and left of a pane, where rulers may lie

_STEPS = [f"l{across} {down}" for down, across in DIRECTIONS]
_LINKED = any_of(range(1 << 4, ORIGIN << 4))
_FRONTIER = any_of(range(FRONTIER, 256, 16))
_ROUND = any_of(range(_FAR_FRONTIER, 256, 16))
_CIRCLE = "m-.42 0a.42 .42 0 0 0 .84 0a.42 .42 0 0 0 -.84 0"
_FILLED = any_of(range(FILLED, 256, 16))


class Search(NamedTuple):
    """A search at one step, or a route alone."""

    marks: bytes  # see mazepy.search.route
    outline: str = ""  # the route as path data, which shows even when cells are specks
    head: Cell | None = None
    is_partial: bool = False  # the route stops short of the goal, and is dotted

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        marks, thin = self.marks, min(pixel(pane), 0.08)
        if is_detailed(pane):
            links = cells_in_view(_LINKED, marks, pane)
            route = "".join([f"M{col} {row}{_STEPS[(mark >> 4) - 1]}" for row, col, mark in links])
            yield Pixels(marks, _MARKS)
            yield Path(stamped("m-.4 -.4h.8v.8h-.8z", _FRONTIER, marks, pane), "ink", thin)
            yield Path(stamped(_CIRCLE, _ROUND, marks, pane), "ink", thin)
            yield Path(stamped("m-.3 .3l.6 -.6", _FILLED, marks, pane), "ink", thin)
            width = max(0.2, min(3.5 * pixel(pane), 0.6))
            yield Path(route, "route", width, dashes=(0.01, 0.49) if self.is_partial else ())
        else:
            yield Pixels(marks, _MARKS_AND_ROUTE)
            yield Path(self.outline, "route", 2 * pixel(pane))
        if self.head:
            yield Box(self.head, "route")

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        link, state = divmod(self.marks[cell[0] * maze.cols + cell[1]], 16)
        if link:
            yield msg("on the way to the nearest cell") if self.is_partial else msg("on the route")
        if state in _STATES:
            yield _STATES[state]


class Heat(NamedTuple):
    levels: bytes  # 0 out of reach, then 1 (the nearest cell) to 255 (the farthest)

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        yield Pixels(self.levels, _HEAT)

    def facts(self, maze: Maze, cell: Cell) -> tuple[str, ...]:
        return ()


class Distances(NamedTuple):
    """Numbers for the cells in view, by `row * cols + col`."""

    labels: Mapping[int, str]
    on_route: frozenset[int]
    is_told: bool = True  # among a cell's facts; False where another layer says more

    def shapes(self, maze: Maze, pane: Pane) -> Iterator[Shape]:
        if not shows_numbers(pane):
            return
        top, left = pane.place_at(
            pane.x + _CLEAR_EDGE * pane.ratio, pane.y + _CLEAR_EDGE * pane.ratio
        )
        texts = {
            at: text
            for at, text in self.labels.items()
            if at // maze.cols >= top and at % maze.cols >= left
        }
        yield Labels(texts, on_discs=self.on_route & texts.keys())

    def facts(self, maze: Maze, cell: Cell) -> Iterator[str]:
        if self.is_told and (label := self.labels.get(cell[0] * maze.cols + cell[1])):
            yield msg("distance {distance}", distance=label)


def outline(marks: bytes, cols: int, end: Cell) -> str:
    """Follow the whole route back from `end`, whether it is in view or not."""
    strides = [down * cols + across for down, across in DIRECTIONS]
    at, path = end[0] * cols + end[1], [f"M{end[1]} {end[0]}"]
    while 0 < (link := marks[at] >> 4) < ORIGIN:
        path.append(_STEPS[link - 1])
        at += strides[link - 1]
    return "".join(path)
