"""What the board shows: during a game its layers, and at the goal the result and a race."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import isclose, pi
from typing import NamedTuple

from app.frames import Frame, FrameRequest, Key, Progress, Unsolved
from app.views.play import wording
from app.views.play.game import Course
from mazepy.drawing import geometry
from mazepy.drawing.layers import Layer, Picture, Search, end_radius, wall_stroke
from mazepy.drawing.pane import Pane
from mazepy.drawing.shapes import Path, Shape
from mazepy.maze import Cell
from mazepy.messages import msg, paragraph, plural
from mazepy.rooms import AnyMaze, Point, RoomMaze, Side, Tiling
from mazepy.rooms.tiling import Window
from mazepy.search import SOLVERS, route_cells, solve
from mazepy.search.replay import Replay, replay

MOST_CELLS_TO_RACE = 4_200_000  # a solver's trace takes up to 100 bytes a cell

# In the maze's units, in which a cell is about 1 across.
LINE_WIDTH, DOT_WIDTH = 0.16, 0.6
DOTS = (0.001, 0.332)  # three to a cell, so that they fall together on the way back
APART = 0.7  # of a line's width: how far from the middle two lines lie
FOG_MARGIN = 0.15  # so that it covers the outer walls too
# In CSS pixels.
THINNEST_LINE, THICKEST_LINE = 2, 8
SMALLEST_DOT, RING, HALO = 12, 4, 1.5

_PIECE = 100  # moves. A long trail is drawn in such pieces, so that a move changes only the last.
_piece_of_line = lru_cache(maxsize=1000)(geometry.through)


class _Undescribed:
    """The cell cursor does not come to this view, so a layer has no cell to describe."""

    def facts(self, maze: AnyMaze, cell: Cell) -> tuple[str, ...]:
        return ()


@dataclass(frozen=True)
class RouteLine(_Undescribed):
    """Two that are shifted opposite ways lie side by side in a corridor."""

    cells: tuple[Cell, ...]
    colour: str
    side: int = 0  # -1, 0 or 1
    is_dotted: bool = False
    tip: Point | None = None  # where it ends, part of the way through a further move

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        pieces = (self.cells[at : at + _PIECE + 1] for at in range(0, len(self.cells), _PIECE))
        data = "".join(_piece_of_line(pane.tiling, piece) for piece in pieces)
        if self.tip:
            data += f"L{self.tip[0]:.2f} {self.tip[1]:.2f}"
        width = min(max(LINE_WIDTH, THINNEST_LINE * pane.pixel), THICKEST_LINE * pane.pixel)
        yield Path(
            data, self.colour, width, self.side * width * APART, DOTS if self.is_dotted else ()
        )


@dataclass(frozen=True)
class PlayerDot(_Undescribed):
    point: Point

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        width = max(DOT_WIDTH, SMALLEST_DOT * pane.pixel)
        if self.point in map(pane.tiling.centre, (maze.start, maze.goal)):
            width = 2 * (end_radius(pane) + RING * pane.pixel)  # round the letter, which is on top
        dot = geometry.move_to(self.point) + "h.001"
        yield Path(dot, "floor", width + 2 * HALO * pane.pixel, is_cover=True)
        yield Path(dot, "player", width, is_cover=True)


@dataclass(frozen=True)
class Fog(_Undescribed):
    seen: tuple[Cell, ...]

    def shapes(self, maze: AnyMaze, pane: Pane) -> Iterator[Shape]:
        holes, walls = _seen_in_view(maze, pane.tiling, pane.surroundings, self.seen)
        yield Path(_whole_maze(pane.tiling) + holes, "fog", is_cover=True)
        yield wall_stroke(walls, pane)._replace(is_cover=True)  # the fog hid half of each


def _whole_maze(tiling: Tiling) -> str:
    """Go round the maze anticlockwise. A cell's outline is clockwise, so it makes a hole."""
    width, height = tiling.extent
    if not tiling.has_columns:
        radius = width / 2 + FOG_MARGIN
        corners = [(radius, 0), (0, -radius), (-radius, 0), (0, radius), (radius, 0)]
        quarters = (Side(begin, end, -pi / 2) for begin, end in pairwise(corners))
        return geometry.move_to((width / 2, height / 2)) + geometry.along(quarters, (0, 0)) + "z"
    near = -FOG_MARGIN
    return f"M{near} {near}V{height - near:.3f}H{width - near:.3f}V{near}z"


@lru_cache(maxsize=1)
def _seen_in_view(
    maze: AnyMaze, tiling: Tiling, window: Window, seen: tuple[Cell, ...]
) -> tuple[str, str]:
    """Return the outlines of the seen cells that are in a window, and their thin walls."""
    rows, cols = window.rows, window.cols if tiling.has_columns else range(tiling.cols)
    cells = [cell for cell in seen if cell[0] in rows and cell[1] in cols]
    walls = [_walls_of(maze, cell) for cell in cells] if isinstance(maze, RoomMaze) else []
    return geometry.outlines(tiling, map(tiling.place, cells)), "".join(walls)


@lru_cache(maxsize=4096)
def _walls_of(maze: RoomMaze, room: Cell) -> str:
    doors, centre = maze.doors[maze.tiling.place(room)], maze.tiling.centre(room)
    shut = (side for k, side in enumerate(maze.tiling.outline(room)) if not (doors >> k) & 1)
    return geometry.move_to(centre) + geometry.along(shut, centre)


class GameScene(NamedTuple):
    layers: tuple[Layer, ...]
    is_cut_off: bool  # it is known that no route leads to the goal


class UnderwayQuestion(Unsolved):
    """It solves nothing, so it is instant at any size. A request's options are a `GameScene`."""

    def frame(self, request: FrameRequest) -> Frame:
        layers, is_cut_off = request.options
        headline, detail = wording.task(self.maze, is_cut_off=is_cut_off)
        return Frame(headline, detail, "", 0, (Picture(layers=layers),))


@dataclass(frozen=True)
class FinishedQuestion:
    maze: AnyMaze
    cells: tuple[Cell, ...]
    seconds: int
    hints: int
    opponent: str
    titles: tuple[str, ...] = ("",)

    @property
    def work(self) -> float:
        return len(self.maze.cells)

    def answer(self, progress: Callable[[Progress], None]) -> FinishedAnswer:
        return FinishedAnswer(self)


class FinishedAnswer:
    """The player's route beside a best one, and a race against a solver."""

    def __init__(self, game: FinishedQuestion) -> None:
        self._game, self._maze, self._course = game, game.maze, Course(game.maze)
        self._cells, self._moves = game.cells, len(game.cells) - 1
        self._solver = SOLVERS[game.opponent].title
        self._can_race = len(game.maze.cells) <= MOST_CELLS_TO_RACE
        self.item = solve(game.maze)

    def frame(self, request: FrameRequest) -> Frame:
        length = max(self._moves, self._search.length) if self._can_race else 0
        yours = Key("player", msg("your route"))
        if request.step is None or not length:
            best = msg("cheapest route") if wording.has_costs(self._maze) else msg("shortest route")
            picture, caption = self._routes(), self._invitation()
            legend = (yours, Key("best", best))
        else:
            step = min(request.step, length)
            picture, caption = self._race(step), self._standing(step)
            legend = (yours, Key("visited", self._solver))
        return Frame(*self._verdict, caption, length, (picture,), legend)

    @cached_property
    def _search(self) -> Replay:
        return replay(self._maze, self._game.opponent)

    def _routes(self) -> Picture:
        best = RouteLine(tuple(route_cells(self.item)), "route", side=1, is_dotted=True)
        return Picture(layers=(RouteLine(self._cells, "player", side=-1), best))

    def _race(self, step: int) -> Picture:
        search = Search.at(self._maze, *self._search.frame(min(step, self._search.length)))
        cells = self._cells[: step + 1]
        dot = PlayerDot(self._course.tiling.centre(cells[-1]))
        return Picture(layers=(search, RouteLine(cells, "player", side=-1), dot), focus=cells[-1])

    @cached_property
    def _verdict(self) -> tuple[str, str]:
        game, has_costs = self._game, wording.has_costs(self._maze)
        cost, best_cost = self._course.cost(self._cells), self.item.cost or 0
        yours = wording.length(self._maze, self._moves, cost)
        best = wording.length(self._maze, self.item.steps or 0, best_cost)
        if isclose(cost, best_cost):
            rank = msg("No route is cheaper.") if has_costs else msg("No route is shorter.")
        elif has_costs:
            rank = msg("The cheapest route takes {length}.", length=best)
        else:
            rank = msg("The shortest route takes {length}.", length=best)
        time = wording.clock_face(game.seconds)
        helped = plural(
            "Your time is {time}, with {count:,} hint.",
            "Your time is {time}, with {count:,} hints.",
            game.hints,
            time=time,
        )
        alone = msg("Your time is {time}, without a hint.", time=time)
        detail = paragraph(rank, helped if game.hints else alone)
        return msg("Solved in {length}", length=yours), detail

    def _invitation(self) -> str:
        if not self._can_race:
            return msg("The maze is too large for a race against a solver.")
        return msg("Press play to watch your race against {solver}.", solver=self._solver)

    def _standing(self, step: int) -> str:
        yours, theirs, solver = self._moves, self._search.length, self._solver
        if step >= theirs and self._search.route.steps is None:
            return msg("Step {step:,}. {solver} gave up, so you win.", step=step, solver=solver)
        if step < min(yours, theirs):
            return msg("Step {step:,}. In each, you move once and it explores once.", step=step)
        if yours == theirs:
            return msg("A tie: you both arrive on step {step:,}.", step=yours)
        if yours < theirs:
            return msg(
                "You win: you arrive on step {yours:,}, and {solver} on step {theirs:,}.",
                yours=yours,
                solver=solver,
                theirs=theirs,
            )
        return msg(
            "{solver} wins: it arrives on step {theirs:,}, and you on step {yours:,}.",
            solver=solver,
            theirs=theirs,
            yours=yours,
        )
