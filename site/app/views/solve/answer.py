"""The Solve view's answer: routes, the work behind them, and what the page says of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf, isclose
from typing import Any, NamedTuple

from app import words
from app.frames import Frame, FrameRequest, Key, Progress
from app.views.solve import playback
from app.views.solve.playback import ExplainedStep, Rulers
from mazepy.drawing.layers import Distances, Heat, Picture, Search
from mazepy.maze import Cell, is_plain
from mazepy.messages import msg, paragraph, plural, sentence
from mazepy.narration import route_length
from mazepy.rooms import AnyMaze, RoomMaze
from mazepy.search import (
    SOLVERS,
    Measures,
    Route,
    count_routes,
    flat_distances,
    measure,
    route_reason,
    route_to_nearest,
    solve,
)
from mazepy.search.replay import Replay, replay
from mazepy.timeline import UNSEEN, VISITED

MOST_CELLS_TO_COUNT_ROUTES = 20_000  # past this, routes are counted only with the heat map
MOST_CELLS_TO_PLAY = 6_500_000  # over all panes; a trace takes up to 100 bytes a cell
BASELINE = "bfs"  # a solver on its own is measured against this one


@dataclass(frozen=True)
class SolveQuestion:
    maze: AnyMaze
    solvers: tuple[str, ...]
    heuristic: str | None = None
    weight: float = 1

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(SOLVERS[name].title for name in self.solvers)

    @property
    def work(self) -> float:
        return sum(SOLVERS[name].budget or len(self.maze.cells) for name in self.solvers)

    def answer(self, progress: Callable[[Progress], None]) -> SolveAnswer:
        return SolveAnswer(self, progress)

    def tuning_for(self, name: str) -> dict[str, Any]:
        """Return the options to solve with."""
        if SOLVERS[name].takes_heuristic:
            return {"heuristic": self.heuristic, "weight": self.weight}
        return {}


class SolveOptions(NamedTuple):
    """A request's options."""

    heat: str | None = None  # the end that the heat map runs from
    why: bool = False
    measures: bool = False
    pointed: Cell | None = None


class SolveReport(NamedTuple):
    """A frame's report. The moment is the first solver's."""

    scores: tuple[Score, ...]
    moment: ExplainedStep | None = None
    measures: Measures | None = None


def scored(solvers: tuple[str, ...]) -> tuple[str, ...]:
    """Return the solvers that the table lists."""
    return tuple(dict.fromkeys((*solvers, BASELINE))) if len(solvers) == 1 else solvers


class SolveAnswer:
    """Solves at once; a trace, the distances and the counts wait until they are wanted."""

    def __init__(self, question: SolveQuestion, progress: Callable[[Progress], None]) -> None:
        self._question = question
        self._maze, self._solvers = maze, solvers = question.maze, question.solvers
        self._heats: dict[str, tuple[Heat, Sequence[float]]] = {}
        # A solver with a budget is too slow to run twice, so it is recorded the first time.
        self._replays: dict[str, Replay] = {
            name: replay(maze, name, progress=partial(_report, progress, name, budget))
            for name in solvers
            if (budget := SOLVERS[name].budget)
        }
        self._routes = [
            self._replays[name].route
            if name in self._replays
            else solve(maze, name, **question.tuning_for(name))
            for name in solvers
        ]
        can_play = len(maze.cells) * len(solvers) <= MOST_CELLS_TO_PLAY
        self._length = max(route.explored for route in self._routes) if can_play else 0
        best = next((route for route in self._routes if route.shortest), None)
        self._best = best or solve(maze)

    @property
    def item(self) -> Route[AnyMaze]:
        return self._routes[0]

    def replays(self) -> list[tuple[str, Replay]]:
        """Return each pane's title and search, to save as an animation."""
        return [(SOLVERS[name].title, self._replay(name)) for name in self._solvers]

    def frame(self, request: FrameRequest) -> Frame:
        showing: SolveOptions = request.options or SolveOptions()
        step = None if request.step is None else min(request.step, self._length)
        heat = showing.heat if step in (None, self._length) else None
        moment = None
        if showing.why and step is not None and self._length:
            moment = playback.moment_of(self._replay(self._solvers[0]), step)
        if heat:
            pictures = [self._heated(answer, heat, request) for answer in self._answers]
        elif step is None or not self._length:
            pictures = [Picture(title, (search,)) for title, search in self._answers]
        else:
            pictures = [self._traced(route, step, request, moment) for route in self._routes]
        if step is not None and len(pictures) == 1:  # the caption names cells by their numbers
            pictures = [pictures[0]._replace(layers=(*pictures[0].layers, Rulers()))]
        return Frame(
            headline=headline(self.item, self._best),
            detail=self._detail(showing),
            caption=paragraph(self._caption(step, pictures[0]), self._numbers(step, heat, request)),
            length=self._length,
            pictures=tuple(pictures),
            legend=tuple(self._legend(heat, is_traced=step is not None)),
            report=SolveReport(self._scores, moment, self._measures if showing.measures else None),
        )

    # Words

    def _detail(self, showing: SolveOptions) -> str:
        if self._best.steps is None:
            return without_route(self._best, self._nearest)
        if not is_best(self.item, self._best):
            return short_of_best(self.item, self._best)
        is_counted = showing.heat or len(self._maze.cells) <= MOST_CELLS_TO_COUNT_ROUTES
        return among_best(self.item, self._route_count if is_counted else None)

    def _caption(self, step: int | None, picture: Picture) -> str:
        if not self._length:
            too_many = msg("The maze is too large to play the search back.")
            return too_many if self.item.explored else ""
        if step is None:
            return msg("Press play to watch the search.")
        if picture.focus is None or len(self._routes) > 1:
            return msg("Step {step:,}.", step=step)
        return msg("Step {step:,}: working on {cell}.", step=step, cell=picture.focus)

    def _numbers(self, step: int | None, heat: str | None, request: FrameRequest) -> str:
        """Say what the numbers in the cells are, or how to get them."""
        if not heat and (step is None or not self._length):
            return ""
        if request.labelled is None:
            return msg("Zoom in to see the numbers.")
        if heat or step is None:
            return ""
        if len(self._routes) > 1:
            return msg("The numbers are what each solver goes by.")
        return playback.meaning_of_numbers(self._replay(self._solvers[0]), step)

    def _legend(self, heat: str | None, *, is_traced: bool) -> Iterator[Key]:
        solvers = [SOLVERS[name] for name in self._solvers]
        if heat:
            yield Key("heat", msg("near to far"))
        elif is_traced:
            yield Key("frontier", msg("frontier"))
            yield Key("visited", msg("visited"))
            if any(solver.is_two_sided for solver in solvers):
                yield Key("visited-far", msg("from G"))
            if any(solver.fills for solver in solvers):
                yield Key("filled", msg("filled"))
        if self._best.steps is None and (heat or not is_traced):
            yield Key("partial", msg("as near as it gets"))
        else:
            yield Key("route", msg("route"))

    @cached_property
    def _scores(self) -> tuple[Score, ...]:
        beside = [solve(self._maze, name) for name in scored(self._solvers)[len(self._routes) :]]
        return tuple(score(route, self._best) for route in self._routes + beside)

    # Pictures

    @cached_property
    def _answers(self) -> list[tuple[str, Search]]:
        return [(SOLVERS[route.algorithm].title, self._answer(route)) for route in self._routes]

    def _answer(self, route: Route[AnyMaze]) -> Search:
        return self._reachable if self._best.steps is None else Search.of_route(route)

    def _heated(self, answer: tuple[str, Search], end: str, request: FrameRequest) -> Picture:
        (title, search), (heat, costs) = answer, self._heat_from(end)
        cells = playback.cells_asked_for(request, self._maze)
        labels = {at: words.label(costs[at]) for at in cells if costs[at] < inf}
        on_route = frozenset(at for at in labels if search.marks[at] >> 4)
        return Picture(title, (heat, search, Distances(labels, on_route)))

    def _traced(
        self, route: Route[AnyMaze], step: int, request: FrameRequest, moment: ExplainedStep | None
    ) -> Picture:
        traced = self._replay(route.algorithm)
        is_over = step >= traced.length
        title = finished_title(route, self._best) if is_over else SOLVERS[route.algorithm].title
        return playback.picture_of(
            traced, title, step, request, moment if route is self.item else None
        )

    def _replay(self, name: str) -> Replay:
        if name not in self._replays:
            self._replays[name] = replay(self._maze, name, **self._question.tuning_for(name))
        return self._replays[name]

    def _heat_from(self, end: str) -> tuple[Heat, Sequence[float]]:
        if end not in self._heats:
            origin = getattr(self._maze, end)
            costs = (
                flat_distances(self._maze, origin)
                if self._maze.is_open(origin)
                else [inf] * len(self._maze.cells)
            )
            scale = 254 / max(max((cost for cost in costs if cost < inf), default=0), 1)
            levels = bytes([1 + int(cost * scale) if cost < inf else 0 for cost in costs])
            self._heats[end] = Heat(levels), costs
        return self._heats[end]

    @cached_property
    def _nearest(self) -> Route[AnyMaze]:
        return route_to_nearest(self._maze)

    @cached_property
    def _reachable(self) -> Search:
        """All that the start can reach, and the way to the cell nearest the goal."""
        shading = bytes([VISITED if cost < inf else UNSEEN for cost in flat_distances(self._maze)])
        way = Search.of_route(self._nearest)
        marks = (int.from_bytes(shading) | int.from_bytes(way.marks)).to_bytes(len(shading))
        head = self._nearest.maze.goal if self._nearest.steps else None
        return Search(marks, way.line, head, is_partial=True)

    @cached_property
    def _measures(self) -> Measures:
        return measure(self._maze)

    @cached_property
    def _route_count(self) -> int:
        return count_routes(self._maze)


def _report(progress: Callable[[Progress], None], solver: str, budget: int, cells: int) -> None:
    text = plural(
        "{solver} has taken {count:,} step.",
        "{solver} has taken {count:,} steps.",
        cells,
        solver=SOLVERS[solver].title,
    )
    progress(Progress(text, cells / budget))


# What the page says of a route, knowing the best one


class Score(NamedTuple):
    """A row in the table of solvers. Each of its two cells has a line or two."""

    solver: str
    work: tuple[str, ...] = ("…",)
    result: tuple[str, ...] = ("…",)


def is_best(route: Route[AnyMaze], best: Route[AnyMaze]) -> bool:
    return route.cost is not None and best.cost is not None and isclose(route.cost, best.cost)


def headline(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    """Where there is no route, say so even of a solver that gave up."""
    return route_length(best if best.steps is None else route)


def finished_title(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    solver = SOLVERS[route.algorithm].title
    if is_best(route, best):
        return msg("{solver} ✓", solver=solver)
    if route.steps is None:
        return msg("{solver} ✗", solver=solver)
    return msg("{solver}: not the best", solver=solver)


def score(route: Route[AnyMaze], best: Route[AnyMaze]) -> Score:
    work, result = [f"{route.explored:,}"], [headline(route, best)]
    if route.routes is not None:
        work.append(plural("{count:,} route tried", "{count:,} routes tried", route.routes))
    if route.steps is not None and not is_best(route, best):
        result.append(msg("not the best"))
    return Score(SOLVERS[route.algorithm].title, tuple(work), tuple(result))


def without_route(best: Route[AnyMaze], nearest: Route[AnyMaze]) -> str:
    if nearest.steps is None:
        return _reason(best)
    if nearest.steps == 0:
        return paragraph(_reason(best), msg("The start can reach only the shaded part."))
    way = msg(
        "The start can reach only the shaded part, in which {cell} is nearest the goal.",
        cell=nearest.maze.goal,
    )
    return paragraph(_reason(best), way)


def short_of_best(route: Route[AnyMaze], best: Route[AnyMaze]) -> str:
    length = route_length(best)
    if route.steps is None:
        verdict = msg("There is a route: {length}.", length=length)
    elif _is_plain(route.maze):
        verdict = msg("This is not the shortest route, which takes {length}.", length=length)
    else:
        verdict = msg("This is not the cheapest route, which takes {length}.", length=length)
    return paragraph(_reason(route), verdict)


def among_best(route: Route[AnyMaze], best_routes: int | None) -> str:
    """Place a route among the best ones, which may not have been counted."""
    plain = _is_plain(route.maze)
    if best_routes is None:
        rank = msg("This is a shortest route.") if plain else msg("This is a cheapest route.")
    elif best_routes == 1:
        shortest = msg("This is the only shortest route.")
        rank = shortest if plain else msg("This is the only cheapest route.")
    else:
        number = words.large_number(best_routes)
        shortest = msg("This is one of {number} shortest routes.", number=number)
        rank = shortest if plain else msg("This is one of {number} cheapest routes.", number=number)
    caveat = "" if route.shortest else msg("The solver does not promise that.")
    return paragraph(_reason(route), rank, caveat)


def _is_plain(maze: AnyMaze) -> bool:
    return isinstance(maze, RoomMaze) or is_plain(maze)


def _reason(route: Route[AnyMaze]) -> str:
    reason = route_reason(route)
    return sentence(reason) if reason else ""
