"""The Solve view's answer: routes, the work behind them, and each solver's trace."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf

from app import words
from app.board.frame import Frame, FrameRequest, Key, Picture, Progress
from app.board.layers import Distances, Heat, Search, outline
from app.views.solve import verdict
from app.views.solve.verdict import Score
from mazepy.maze import Maze
from mazepy.messages import msg, plural
from mazepy.search import SOLVERS, Route, count_routes, flat_distances, solve
from mazepy.search.marks import UNSEEN, VISITED, route_marks
from mazepy.search.replay import Replay, replay

MOST_CELLS_TO_COUNT_ROUTES = 20_000  # past this, routes are counted only with the heat map
MOST_CELLS_TO_PLAY = 6_500_000  # over all panes; a trace takes up to 100 bytes a cell
LONGEST_OUTLINE = 10_000  # cells of a route; a longer one shows well enough as pixels
LONGEST_MOVING_OUTLINE = 2_500
YARDSTICK = "bfs"  # a solver on its own is measured against this one


@dataclass(frozen=True)
class SolveQuestion:
    maze: Maze
    solvers: tuple[str, ...]

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(SOLVERS[name].title for name in self.solvers)

    @property
    def work(self) -> float:
        return sum(SOLVERS[name].budget or len(self.maze.cells) for name in self.solvers)

    def answer(self, progress: Callable[[Progress], None]) -> SolveAnswer:
        return SolveAnswer(self.maze, self.solvers, progress)


def scored(solvers: tuple[str, ...]) -> tuple[str, ...]:
    """Return the solvers that the table lists."""
    return tuple(dict.fromkeys((*solvers, YARDSTICK))) if len(solvers) == 1 else solvers


class SolveAnswer:
    """Solves at once; a trace, the distances and the route count wait until they are wanted.

    A request's options say whether to show the heat map. A frame's report is the table's rows.
    """

    def __init__(
        self, maze: Maze, solvers: tuple[str, ...], progress: Callable[[Progress], None]
    ) -> None:
        self._maze, self._solvers = maze, solvers
        # A solver with a budget is too slow to run twice, so it is recorded the first time.
        self._replays: dict[str, Replay] = {
            name: replay(maze, name, progress=partial(_report, progress, name, budget))
            for name in solvers
            if (budget := SOLVERS[name].budget)
        }
        self._routes = [
            self._replays[name].route if name in self._replays else solve(maze, name)
            for name in solvers
        ]
        can_play = len(maze.cells) * len(solvers) <= MOST_CELLS_TO_PLAY
        self._length = max(route.explored for route in self._routes) if can_play else 0
        self._best = next((route for route in self._routes if route.shortest), None) or solve(maze)

    @property
    def item(self) -> Route:
        return self._routes[0]

    def frame(self, request: FrameRequest) -> Frame:
        step = None if request.step is None else min(request.step, self._length)
        has_heat = request.options and step in (None, self._length)
        if has_heat:
            pictures = [self._heated(picture, request) for picture in self._answers]
        elif step is None:
            pictures = [self._picture_of(answer) for answer in self._answers]
        else:
            pictures = [self._traced(route, step, request) for route in self._routes]
        return Frame(
            headline=verdict.headline(self.item, self._best),
            detail=self._detail(counts_all=request.options),
            caption=self._caption(step, pictures[0]),
            length=self._length,
            pictures=tuple(pictures),
            legend=tuple(self._legend(has_heat, is_traced=step is not None)),
            report=self._scores,
        )

    # Words

    def _detail(self, *, counts_all: bool) -> str:
        if self._best.steps is None:
            return verdict.without_route(self._best)
        if not verdict.is_best(self.item, self._best):
            return verdict.short_of_best(self.item, self._best)
        is_counted = counts_all or len(self._maze.cells) <= MOST_CELLS_TO_COUNT_ROUTES
        return verdict.among_best(self.item, self._route_count if is_counted else None)

    def _caption(self, step: int | None, picture: Picture) -> str:
        if not self._length:
            too_many = msg("There are too many cells to play the search back.")
            return too_many if self.item.explored else ""
        if step is None:
            return msg("Press play to watch the search.")
        if picture.focus is None or len(self._routes) > 1:
            return msg("Step {step:,}.", step=step)
        return msg("Step {step:,}: working on {cell}.", step=step, cell=picture.focus)

    def _legend(self, has_heat: bool, *, is_traced: bool) -> Iterator[Key]:
        if has_heat:
            yield Key("heat", msg("near to far"))
        elif is_traced:
            yield Key("frontier", msg("frontier"))
            yield Key("visited", msg("visited"))
            if any(SOLVERS[name].fills for name in self._solvers):
                yield Key("filled", msg("filled"))
        yield Key("route", msg("route"))

    @cached_property
    def _scores(self) -> tuple[Score, ...]:
        beside = [solve(self._maze, name) for name in scored(self._solvers)[len(self._routes) :]]
        return tuple(verdict.score(route, self._best) for route in self._routes + beside)

    # Pictures

    @cached_property
    def _answers(self) -> list[tuple[str, Search]]:
        return [(SOLVERS[route.algorithm].title, self._answer(route)) for route in self._routes]

    def _answer(self, route: Route) -> Search:
        if self._best.steps is None:
            return self._reachable
        marks, is_short = route_marks(route), 0 < len(route.path) <= LONGEST_OUTLINE
        return Search(marks, outline(marks, self._maze.cols, self._maze.goal) if is_short else "")

    def _picture_of(self, answer: tuple[str, Search]) -> Picture:
        return Picture(answer[0], (answer[1],))

    def _heated(self, answer: tuple[str, Search], request: FrameRequest) -> Picture:
        title, search = answer
        return Picture(title, (self._heat, search, self._labels(request, self._distance, search)))

    def _traced(self, route: Route, step: int, request: FrameRequest) -> Picture:
        name, cols = route.algorithm, self._maze.cols
        if name not in self._replays:
            self._replays[name] = replay(self._maze, name)
        traced = self._replays[name]
        frame = traced.frame(min(step, traced.length))
        search = Search(frame.marks)
        if frame.head is not None:
            head = divmod(frame.head, cols)
            is_short = (traced.distance(frame.head) or inf) <= LONGEST_MOVING_OUTLINE
            search = Search(frame.marks, outline(frame.marks, cols, head) if is_short else "", head)
        is_over = step >= traced.length
        title = verdict.finished_title(route, self._best) if is_over else SOLVERS[name].title
        return Picture(title, (search, self._labels(request, traced.distance, search)), search.head)

    def _labels(
        self, request: FrameRequest, distance: Callable[[int], float | None], search: Search
    ) -> Distances:
        rows, cols = request.labelled or ((), ())
        indices = (row * self._maze.cols + col for row in rows for col in cols)
        labels = {at: words.label(cost) for at in indices if (cost := distance(at)) is not None}
        return Distances(labels, frozenset(at for at in labels if search.marks[at] >> 4))

    def _distance(self, index: int) -> float | None:
        return self._distances[index] if self._distances[index] < inf else None

    @cached_property
    def _distances(self) -> Sequence[float]:
        return flat_distances(self._maze)

    @cached_property
    def _reachable(self) -> Search:
        return Search(bytes([VISITED if cost < inf else UNSEEN for cost in self._distances]))

    @cached_property
    def _heat(self) -> Heat:
        scale = 254 / max(max((cost for cost in self._distances if cost < inf), default=0), 1)
        return Heat(bytes([1 + int(cost * scale) if cost < inf else 0 for cost in self._distances]))

    @cached_property
    def _route_count(self) -> int:
        return count_routes(self._maze)


def _report(progress: Callable[[Progress], None], solver: str, budget: int, cells: int) -> None:
    text = plural(
        "{solver} has entered {count:,} cell.",
        "{solver} has entered {count:,} cells.",
        cells,
        solver=SOLVERS[solver].title,
    )
    progress(Progress(text, cells / budget))
